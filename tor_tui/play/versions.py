"""Each text that a Markdown file has had, newest first, worked back from the save's steps."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tor_tui.core.entry import Entry, entry_id
from tor_tui.core.records import Edit, Fields, edited
from tor_tui.storage.save import UNDONE, Save
from tor_tui.storage.volume import Step
from tor_tui.story.annal import Deed
from tor_tui.tale.leaves import Leaf, Leaves
from tor_tui.tale.markdown import Row, annal_rows, entry_rows

ANNAL = "tale-of-years.md"
# Each is the whole annal made again, so an older file than this is kept aside instead.
_ANNALS = 60
_SHOWN = (["months"], ["title"])


def bearing(save: Save, step: Step) -> tuple[set[int], bool]:
    """The entries that a step bears on, and whether it changes how all of them are shown."""
    line = step if step.target is None else save.step(step.target)
    edits = map(entry_id, step.records.get(Edit.kind, {}))
    ids = {*(entry["id"] for entry in line.entries), *edits}
    return ids, any(change["path"] in _SHOWN for change in line.patch)


class _Then:
    """Some of the records and the state, as they stood after an earlier step."""

    def __init__(self, save: Save, *kinds: str) -> None:
        self.save, self.step = save, save.head.steps
        self.records: dict[str, dict[str, Fields]] = {k: dict(save.records(k)) for k in kinds}
        self.state: dict[str, Any] = dict(save.head.state)

    def go_back(self) -> Step:
        step = self.save.step(self.step)
        self.step -= 1
        for kind, records in self.records.items():
            for key, (old, _) in step.records.get(kind, {}).items():
                if old is None:
                    records.pop(key, None)
                else:
                    records[key] = old
        line = step if step.target is None else self.save.step(step.target)
        for change in line.patch:
            if change["path"] in _SHOWN:
                self.state[change["path"][0]] = change["new" if step.undoes else "old"]
        return step


def journal_versions(save: Save, first: int, end: int) -> Iterator[list[Row]]:
    then, saved = _Then(save, Edit.kind, UNDONE, Leaf.kind), list(save.saved(first, end))
    made: dict[tuple[str, str, str], list[Row]] = {}

    def rows_of(entry: Entry) -> list[Row]:
        key = entry.number, entry.text, then.state["months"]
        if key not in made:
            made[key] = [*entry_rows(entry, then.state["months"]), Row("")]
        return made[key]

    while saved and then.step >= saved[0][0]:
        stop = min((n for n in map(int, then.records[Leaf.kind]) if n > first), default=end)
        yield [
            row
            for step, entry in saved
            if step <= then.step and entry.id < stop and str(step) not in then.records[UNDONE]
            for shown in edited(entry, then.records[Edit.kind])
            for row in rows_of(shown)
        ]
        while then.step >= saved[0][0]:
            ids, everything = bearing(save, then.go_back())
            if everything or any(first <= number < end for number in ids):
                break


def annal_versions(save: Save) -> Iterator[list[Row]]:
    return islice(_annals(save), _ANNALS)


def _annals(save: Save) -> Iterator[list[Row]]:
    then = _Then(save, Deed.kind, Leaf.kind)
    while then.step and then.records[Leaf.kind]:
        file_of = Leaves(then.records[Leaf.kind]).path_holding
        yield annal_rows(
            then.state["title"], then.records[Deed.kind], then.state["months"], file_of
        )
        while then.step:
            step = then.go_back()
            if Deed.kind in step.records or bearing(save, step)[1]:
                break
