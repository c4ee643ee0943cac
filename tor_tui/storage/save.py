"""A campaign's history: an append-only list of steps, read from the newest end."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tor_tui.common.errors import Refusal
from tor_tui.common.files import failure_reason
from tor_tui.engine.entry import Entry, entry_id
from tor_tui.engine.records import Changes, Edit, Fields, ReadIn, with_edits
from tor_tui.storage import index, played
from tor_tui.storage.identity import mark_of
from tor_tui.storage.migrations import FORMAT
from tor_tui.storage.old_states import OldStates
from tor_tui.storage.other_passages import OtherPassages, Reclaimed
from tor_tui.storage.patch import Patch, difference, patched
from tor_tui.storage.search_filter import SearchFilter
from tor_tui.storage.volume import (
    FOREIGN,
    Damaged,
    Head,
    Step,
    Volume,
    marks_in,
    newest_number,
    volume_path,
)

# The kind of record that marks a step as taken back.
UNDONE = "undone"
SPOILT_STEP = "That line cannot be taken back: its record is spoilt."


class Save:
    """A campaign's saved history, read and written through its volumes.

    It implements `engine.records.Past`. It may write only if the caller holds the campaign's
    lock, and says so with `holds_lock`.
    """

    def __init__(self, folder: Path, *, holds_lock: bool, new: bool = False) -> None:
        self.folder, self.holds_lock = folder, holds_lock
        number = 1 if new else newest_number(folder)
        self.newest = Volume(volume_path(folder, number), new=new)
        if len(self.head.volumes) != number:
            raise Damaged(self.newest.path, "it is another volume under the wrong name")
        self._records: dict[str, dict[str, Fields]] = {}
        self._filling = False
        self.other_passages = OtherPassages(self)
        self._rebuilt: dict[str, dict[str, Fields]] = {}
        self._old_marks = lru_cache(maxsize=2)(self._marks)
        self._older = lru_cache(maxsize=2)(self._read_older)
        self._old_states = lru_cache(maxsize=1)(lambda volume: OldStates(volume, self.step))

    @property
    def head(self) -> Head:
        return self.newest.head

    @property
    def next_entry(self) -> int:
        return self.head.entries + 1

    @cached_property
    def follows(self) -> list[str]:
        """The mark of the last step in each full volume, oldest first."""
        marks = list(self.head.follows)
        for number in range(len(marks) + 1, self.newest.number):
            marks.append(marks_in(volume_path(self.folder, number), marks[-1] if marks else "")[-1])
        return marks

    @property
    def identity(self) -> str:
        """An id for this history, which is the same on every machine."""
        return self.identity_at(self.head.steps)

    def identity_at(self, step: int) -> str:
        return f"{step}-{self.mark_at(step)}"

    def descends_from(self, identity: str) -> bool:
        """Whether this history is at `identity`, or passed through it earlier."""
        with suppress(ValueError, Damaged):
            step = int(identity.partition("-")[0])
            return 0 < step <= self.head.steps and self.identity_at(step) == identity
        return False

    def mark_at(self, step: int) -> str:
        if not step:
            return ""
        number = bisect_right(self.head.volumes, step, key=lambda firsts: firsts[0])
        if number < self.newest.number and self.head.volumes[number][0] == step + 1:
            return self.follows[number - 1]
        volume = self.volume(number)
        at = step - volume.steps[0].number
        return self._old_marks(volume)[at] if volume.outdated else volume.steps[at].mark

    def _marks(self, volume: Volume) -> list[str]:
        return volume.marks(["", *self.follows][volume.number - 1])

    def refuse_if_foreign(self, number: int) -> None:
        """Raise if an old volume is from another history. Other damage is reported when read."""
        try:
            self.volume(number)
        except Damaged as damaged:
            if damaged.why == FOREIGN:
                raise

    def volume(self, number: int) -> Volume:
        return self.newest if number == len(self.head.volumes) else self._older(number)

    @contextmanager
    def keeping_volumes(self) -> Iterator[None]:
        """Cache every volume read inside the block, for work that scans the save repeatedly."""
        usual, self._older = self._older, cache(self._read_older)
        try:
            yield
        finally:
            self._older = usual

    def _read_older(self, number: int) -> Volume:
        volume = Volume(volume_path(self.folder, number))
        volume.check_place(number, self.head)
        return volume

    def step(self, number: int) -> Step:
        volume = self._volume_of_step(number)
        return volume.steps[number - volume.steps[0].number]

    def _volume_of_step(self, number: int) -> Volume:
        return self.volume(bisect_right(self.head.volumes, number, key=lambda firsts: firsts[0]))

    def patch(self, step: Step) -> Patch:
        """What a step did to the state, in the current format."""
        volume = self._volume_of_step(step.number)
        return self._old_states(volume).patch(step) if volume.outdated else step.patch

    def old_state_after(self, number: int) -> dict[str, Any] | None:
        """The state that a step left, upgraded, if the step was saved in an older format."""
        volume = self._volume_of_step(number)
        return self._old_states(volume).after(number) if volume.outdated else None

    def records(self, kind: str) -> Mapping[str, Fields]:
        if kind not in self._records:
            records = self._indexed(kind)
            index.replay(records, kind, self.newest.steps)
            self._records[kind] = records
        return self._records[kind]

    def after(self, entry: int = 0) -> Iterator[Entry]:
        for number in range(self._volume_of(entry + 1), len(self.head.volumes) + 1):
            volume = self.volume(number)
            for step in volume.steps:
                yield from self._live(volume, step, [e for e in step.entries if e["id"] > entry])

    def before(self, entry: int | None = None) -> Iterator[Entry]:
        limit = self.next_entry if entry is None else entry
        for number in range(self._volume_of(limit - 1), 0, -1):
            volume = self.volume(number)
            for step in reversed(volume.steps):
                saved = [e for e in reversed(step.entries) if e["id"] < limit]
                yield from self._live(volume, step, saved, -1)

    def saved(self, first: int, end: int) -> Iterator[tuple[int, Entry]]:
        """Entries as they were first written, undone or not, each with the number of its step."""
        for number in range(self._volume_of(first), self._volume_of(end - 1) + 1):
            volume = self.volume(number)
            for step in volume.steps:
                wanted = (fields for fields in step.entries if first <= fields["id"] < end)
                yield from ((step.number, _entry(volume, fields)) for fields in wanted)

    def search(
        self, groups: Sequence[Sequence[str]], *, oldest_first: bool = False
    ) -> Iterator[Entry]:
        word_filter, edits = SearchFilter(groups), dict(self.records(Edit.kind))
        # An edit is saved in a later volume than its entry.
        reworded = {
            entry_id(key) for key, edit in edits.items() if word_filter.passes(edit["text"])
        }
        certain = {*map(self._volume_of, reworded), len(self.head.volumes)}
        order = 1 if oldest_first else -1
        for number in range(1, len(self.head.volumes) + 1)[::order]:
            if number in certain or word_filter.may_pass(volume_path(self.folder, number)):
                volume = self.volume(number)
                for step in volume.steps[::order]:
                    saved = [
                        e
                        for e in step.entries[::order]
                        if e["id"] in reworded
                        or word_filter.passes(
                            edits.get(str(e["id"]), e)["text"], e.get("detail", "")
                        )
                    ]
                    found = self._live(volume, step, saved, order)
                    yield from (e for e in found if word_filter.passes(e.text, e.detail))

    def commit(
        self,
        line: str,
        state: dict[str, Any],
        summary: dict[str, str],
        entries: Sequence[Entry],
        changes: Changes,
        *,
        final: bool = False,
    ) -> Step | None:
        """Store one line's outcome, unless it changed nothing. A `final` one cannot be undone."""
        step = Step(
            number=self.head.steps + 1,
            line=line,
            parent=None if final else self.head.tip,
            entries=[entry.model_dump(mode="json", exclude_defaults=True) for entry in entries],
            patch=[] if final else difference(self.head.state or state, state),
            records=self._paired(changes),
        )
        if not (step.entries or step.patch or step.records):
            return None
        self._add(step, state=state, summary=summary, tip=step.number, redo=[])
        return step

    def retitle(self, title: str) -> None:
        """Change the title. It follows the folder's name, so undo and redo do not affect it."""
        state, summary = self.head.state | {"title": title}, self.head.summary | {"title": title}
        if patch := difference(self.head.state, state):
            step = Step(number=self.head.steps + 1, line="rename", patch=patch)
            self._add(step, state=state, summary=summary)

    @contextmanager
    def filling(self) -> Iterator[None]:
        """Put off writing the indexes until the block ends, for bulk writes such as an import."""
        self._filling = True
        try:
            yield
        finally:
            self._filling = False
        for kind, through in self.head.indexed.items():
            index.write_records(self.folder, kind, self.identity_at(through), self.records(kind))

    def to_rewind(self, *, back: bool) -> tuple[Step, dict[str, Any]]:
        """The step that an undo or a redo would act on, and the state that it would leave."""
        number = self.head.tip if back else next(reversed(self.head.redo), None)
        if number is None or (step := self.step(number)).parent is None:
            raise Refusal(f"There is nothing to {'undo' if back else 'redo'}.")
        try:
            return step, patched(self.head.state, self.patch(step), "old" if back else "new")
        except (LookupError, TypeError, ValueError) as error:
            raise Refusal(SPOILT_STEP) from error

    def rewind(self, summary: dict[str, str], *, back: bool) -> None:
        target, state = self.to_rewind(back=back)
        changes: Changes = {
            kind: {key: pair[0 if back else 1] for key, pair in pairs.items()}
            for kind, pairs in target.records.items()
            if kind != ReadIn.kind
        }
        changes[UNDONE] = {str(target.number): {} if back else None}
        step = Step(
            number=self.head.steps + 1,
            line="/undo" if back else "/redo",
            target=target.number,
            records=self._paired(changes),
        )
        redo = [*self.head.redo, target.number] if back else self.head.redo[:-1]
        tip = target.parent if back else target.number
        self._add(step, state=state, summary=summary, tip=tip, redo=redo)

    def _paired(
        self, changes: Changes
    ) -> dict[str, dict[str, tuple[Fields | None, Fields | None]]]:
        paired = {
            kind: {
                key: (old, new)
                for key, new in changed.items()
                if (old := self.records(kind).get(key)) != new
            }
            for kind, changed in changes.items()
        }
        return {kind: pairs for kind, pairs in paired.items() if pairs}

    def _add(self, step: Step, **changed: Any) -> None:
        if not self.holds_lock:
            raise Refusal("This campaign is open only for reading.")
        volume, head = self.newest, self.head
        changed |= {"steps": step.number, "entries": head.entries + len(step.entries)}
        before = self.mark_at(head.steps)
        step.mark = mark_of(step.model_dump(mode="json", exclude_defaults=True), before)
        if self._overtaken():
            raise Refusal(
                "The save has changed since it was opened, perhaps on another machine, so this "
                "was not played. Open the campaign again."
            )
        if volume.full:
            # A kill may have left its twin a line behind, and it is never written again.
            volume.keep_copy()
            if not self._filling:
                played.write(volume, self.identity)
            kinds = {kind for earlier in volume.steps for kind in earlier.records}
            for kind in () if self._filling else kinds:
                index.write_records(self.folder, kind, self.identity, self.records(kind))
            changed["indexed"] = head.indexed | dict.fromkeys(sorted(kinds), head.steps)
            changed["format"] = FORMAT
            self._rebuilt.clear()
            changed["follows"] = [*self.follows, before]
            changed["volumes"] = [*head.volumes, (step.number, self.next_entry)]
            volume = Volume(volume_path(self.folder, len(head.volumes) + 1), new=True)
        try:
            volume.add([step], head.model_copy(update=changed))
        except OSError as error:
            raise Refusal(
                f"This could not be saved: {failure_reason(error)}. Nothing was changed; "
                "try it again once that is mended."
            ) from error
        self.newest, self.follows = volume, list(volume.head.follows)
        if Reclaimed.kind in step.records:
            self.other_passages.forget()
        for kind in step.records.keys() & self._records.keys():
            index.replay(self._records[kind], kind, [step])

    def _overtaken(self) -> bool:
        """Whether the save on disk has been replaced or extended since it was opened."""
        number = self.newest.number
        if self.newest.overtaken or volume_path(self.folder, number + 1).exists():
            return True
        if number > 1 and not self.newest.path.exists():
            # An older game has been put back, unless the volume before is as it was.
            try:
                self._read_older(number - 1)
            except Damaged:
                return True
        return False

    def _indexed(self, kind: str) -> dict[str, Fields]:
        if (through := self.head.indexed.get(kind)) is None:
            return {}
        records = index.read_records(self.folder, kind, self.identity_at(through))
        if records is None and kind not in self._rebuilt:
            self._rebuild_indexes()
        return self._rebuilt.pop(kind) if records is None else records

    def _rebuild_indexes(self) -> None:
        """Rebuild every index in one pass, since they are usually invalidated together."""
        kinds: dict[str, dict[str, Fields]] = {kind: {} for kind in self.head.indexed}
        for number in range(1, self.newest.number):
            for kind, records in kinds.items():
                index.replay(records, kind, self.volume(number).steps)
        for kind, records in kinds.items():
            if self.holds_lock:
                through = self.identity_at(self.head.indexed[kind])
                index.write_records(self.folder, kind, through, records)
            if kind not in self._records:
                self._rebuilt[kind] = records

    def _volume_of(self, entry: int) -> int:
        return max(bisect_right(self.head.volumes, entry, key=lambda firsts: firsts[1]), 1)

    def _live(
        self, volume: Volume, step: Step, saved: list[dict[str, Any]], order: int = 1
    ) -> Iterator[Entry]:
        if not saved or str(step.number) in self.records(UNDONE):
            return
        edits = self.records(Edit.kind)
        for fields in saved:
            yield from [*with_edits(_entry(volume, fields), edits)][::order]


def _entry(volume: Volume, fields: dict[str, Any]) -> Entry:
    try:
        return Entry.model_validate(fields)
    except ValidationError as error:
        raise Damaged(volume.path, f"entry {fields['id']} cannot be read") from error
