"""Which file of the journal holds which entries: a file a chapter, and several for a long one."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

from tor_tui.core.play import Play
from tor_tui.core.records import Fields, Record
from tor_tui.core.text import slug

# A file is written whole at every line, so it is kept short. It ends between scenes if it can.
_LONG = 200
_TOO_LONG = 400


class Leaf(Record):
    """A file of the journal. Its id is its first entry's; it runs to the next leaf's."""

    kind = "leaf"

    stem: str
    part: int = 1

    @property
    def name(self) -> str:
        return f"{self.stem}.md" if self.part == 1 else f"{self.stem}_{self.part:03}.md"


class Leaves:
    def __init__(self, records: Mapping[str, Fields]) -> None:
        self._records = records
        self.firsts = sorted(map(int, records))

    def holding(self, entry: int) -> Leaf:
        first = str(self.firsts[max(bisect_right(self.firsts, entry) - 1, 0)])
        return Leaf(id=first, **self._records[first])

    def end_of(self, leaf: Leaf) -> int | None:
        """The first entry after it."""
        at = bisect_right(self.firsts, int(leaf.id))
        return self.firsts[at] if at < len(self.firsts) else None


def turn_leaves(play: Play[Any]) -> None:
    """Begin new files where this line's entries call for them."""
    if not play.entries:
        return
    saved = play.records.raw(Leaf)
    leaf = Leaves(saved).holding(play.past.next_entry) if saved else None
    for entry in play.entries:
        if entry.kind == "chapter":
            stem = f"{entry.data['number']:03}-{slug(entry.text) or 'chapter'}"
            leaf = Leaf(id=str(entry.id), stem=stem)
        elif leaf and entry.id - int(leaf.id) >= (_LONG if entry.kind == "scene" else _TOO_LONG):
            leaf = Leaf(id=str(entry.id), stem=leaf.stem, part=leaf.part + 1)
        else:
            continue
        play.records.put(leaf)
