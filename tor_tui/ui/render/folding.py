"""Which entries the journal pane shows, and in what form, for the chosen reading."""

from itertools import takewhile

from tor_tui.engine.entry import HEADINGS, SUMS_UP, Entry
from tor_tui.engine.readings import Reading, as_read, fills_a_scene
from tor_tui.engine.records import Past
from tor_tui.markup.comments import without_comments

# How many of the open scene's last entries keep their lines of rules in the tale.
_IN_PLAY = 60
_SCENE_BOUNDS = (*HEADINGS, "scene_end")


class Folding:
    """Decides which entries the journal pane shows, and which it folds into a summary.

    It follows the same rules as a book, except that whatever is still in play is shown in full: a
    procedure that is running or has just ended, and the open scene's other lines.
    """

    def __init__(self, past: Past) -> None:
        self._past = past
        self.reading: Reading = "tale"
        # The first entries of the procedures that the player has opened.
        self.opened: set[int] = set()
        self._newest = past.next_entry
        self._in_play: tuple[int, set[int]] | None = None
        self._empty: dict[tuple[Reading, int], bool] = {}

    def reset_caches(self, newest: int | None = None) -> None:
        """Reset the caches after the journal changes. `newest` is the last line's first entry."""
        self._newest = self._past.next_entry if newest is None else newest
        self._in_play = None
        self._empty.clear()

    def is_open(self, first: int) -> bool:
        return first in self.opened or first in self._playing()[1]

    def toggle(self, first: int) -> None:
        self._empty.clear()
        if self.is_open(first):
            self.opened.discard(first)
            self._playing()[1].discard(first)
        else:
            self.opened.add(first)

    def reveal(self, entry: Entry) -> None:
        """Make an entry visible, by unfolding its procedure or switching to a fuller reading."""
        if self.reading == "story" and not self.shown(entry):
            self.reading = "tale"
        if entry.within and not self.shown(entry):
            self.toggle(entry.within[-1])
        if not self.shown(entry):
            self.reading = "full"

    def shown(self, entry: Entry) -> Entry | None:
        if self.reading == "full":
            return entry
        if entry.kind in ("scene", "scene_end"):
            return None if entry.scene and self._is_empty(entry.scene) else entry
        if self.reading == "story":
            return _story(entry)
        if entry.within and SUMS_UP not in entry.data:
            whole = self.is_open(entry.within[-1])
        else:
            whole = entry.id >= self._playing()[0]
        return entry if whole else as_read(entry, "tale")

    def _playing(self) -> tuple[int, set[int]]:
        """The id of the first entry still in play, and the ids of the procedures in play."""
        if self._in_play is None:
            first, procedures = self._newest, set()
            for number, entry in enumerate(e for e in self._past.before() if not e.added):
                if entry.id >= self._newest:
                    procedures.update(entry.within)
                    continue
                if not number:
                    procedures.update(set(entry.within) - {entry.data.get(SUMS_UP)})
                first = entry.id
                if entry.kind in _SCENE_BOUNDS or self._newest - first >= _IN_PLAY:
                    break
            self._in_play = first, procedures
        return self._in_play

    def _is_empty(self, scene: int) -> bool:
        if (self.reading, scene) not in self._empty:
            entries = (e for e in self._past.after(scene - 1) if e.id > scene or e.added)
            inside = takewhile(lambda entry: entry.kind not in _SCENE_BOUNDS, entries)
            shown = filter(None, map(self.shown, inside))
            self._empty[self.reading, scene] = not any(
                fills_a_scene(e, self.reading) for e in shown
            )
        return self._empty[self.reading, scene] and scene < self._playing()[0]


def _story(entry: Entry) -> Entry | None:
    read = None if entry.kind in ("note", "deed") else as_read(entry, "story")
    if read is None or (text := without_comments(read.text)) == read.text:
        return read
    return read.model_copy(update={"text": text}) if text else None
