"""Keeps a campaign's Markdown level with its save, rewriting only what the new steps touched."""

from functools import cache
from pathlib import Path

from tor_tui.core.records import Edit, between
from tor_tui.storage import index
from tor_tui.storage.save import Save
from tor_tui.story.annal import Deed
from tor_tui.tale.leaves import Leaf, Leaves
from tor_tui.tale.markdown import annal_markdown, journal_markdown
from tor_tui.tale.sealed import untouched, write_sealed

ANNAL = "tale-of-years.md"
JOURNAL = "journal"


class Mirror:
    def __init__(self, folder: Path, save: Save) -> None:
        self.folder, self.save = folder, save
        kept = index.read(save.folder, "markdown")
        self.step: int = kept.get("step", 0)
        # Where writing went on, for each file that the player has changed.
        self.moved: dict[str, str] = kept.get("moved", {})

    def catch_up(self, *, opening: bool = False) -> list[str]:
        """Raises OSError if a file cannot be written. Returns what the player should be told."""
        save, state = self.save, self.save.head.state
        leaves = Leaves(save.records(Leaf.kind))
        touched, annal = self._touched(leaves)
        if opening:
            present = {f"{JOURNAL}/{path.name}" for path in (self.folder / JOURNAL).glob("*.md")}
            touched |= {n for n in leaves.firsts if self._path(leaves.holding(n)) not in present}
            annal = annal or not (self.folder / self.moved.get(ANNAL, ANNAL)).exists()
        notices = []
        for first in sorted({int(leaves.holding(entry).id) for entry in touched}):
            leaf = leaves.holding(first)
            end = leaves.end_of(leaf) or save.next_entry
            entries = between(save, first, end)
            notices += self._write(
                f"{JOURNAL}/{leaf.name}", journal_markdown(entries, state["months"])
            )
        if annal or notices:
            file_of = cache(lambda entry: self._path(leaves.holding(entry)))
            text = annal_markdown(state["title"], save.records(Deed.kind), state["months"], file_of)
            notices += self._write(ANNAL, text)
        if self.step != save.head.steps or notices:
            self.step = save.head.steps
            index.keep(save.folder, "markdown", {"step": self.step, "moved": self.moved})
        return notices

    def _touched(self, leaves: Leaves) -> tuple[set[int], bool]:
        """The entries that the steps not yet written bear on, and whether the annal changed."""
        if not 0 < self.step <= self.save.head.steps:
            return set(leaves.firsts), True
        touched: set[int] = set()
        annal = False
        for number in range(self.step + 1, self.save.head.steps + 1):
            step = self.save.step(number)
            line = step if step.target is None else self.save.step(step.target)
            touched |= {entry["id"] for entry in line.entries}
            touched |= {int(key) for key in step.records.get(Edit.kind, {})}
            annal = annal or Deed.kind in step.records
            if any(change["path"] in (["months"], ["title"]) for change in line.patch):
                touched, annal = touched | set(leaves.firsts), True
            for key, (old, new) in step.records.get(Leaf.kind, {}).items():
                if old and not new:
                    path = self.folder / self._path(Leaf(id=key, **old))
                    if untouched(path):
                        path.unlink(missing_ok=True)
        return touched, annal

    def _path(self, leaf: Leaf) -> str:
        name = f"{JOURNAL}/{leaf.name}"
        return self.moved.get(name, name)

    def _write(self, name: str, text: str) -> list[str]:
        was = self.moved.get(name, name)
        now = write_sealed(self.folder / name, text).relative_to(self.folder).as_posix()
        if now == was:
            return []
        self.moved[name] = now
        if now == name:
            return [f"Writing goes on in {name} again."]
        return [f"You have changed {was}, so it stays as it is. Writing goes on in {now}."]
