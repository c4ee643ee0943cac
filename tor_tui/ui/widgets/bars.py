"""The lines at the head and the foot of the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from tor_tui.core.shapes import Meter, Offer, Panel
from tor_tui.ui.typeset import fit, flow, ink
from tor_tui.ui.widgets.board import Board, Cell, Lines


class Shortcut(NamedTuple):
    key: str
    label: str
    command: str
    # The hint with the greatest goes first when there is too little room.
    spare: int = 0


SHORTCUTS = (
    Shortcut("f1", "Help", "help"),
    Shortcut("f2", "Sheet", "sheet"),
    Shortcut("f3", "Map", "map"),
    Shortcut("f4", "People", "people"),
    Shortcut("f5", "Tale", "tale"),
    Shortcut("f6", "Outline", "outline", 2),
    Shortcut("f7", "Story", "story", 3),
    Shortcut("f8", "Settings", "settings", 5),
    Shortcut("f9", "Campaigns", "campaigns", 6),
    Shortcut("ctrl+f", "Find", "find", 1),
    Shortcut("ctrl+p", "Book", "export", 7),
    Shortcut("ctrl+z", "Undo", "undo"),
    Shortcut("ctrl+y", "Redo", "redo", 4),
    Shortcut("ctrl+q", "Quit", "quit"),
)


class Masthead(Board, can_focus=False):
    _title = ""
    _parts: Sequence[str] = ()

    def show(self, title: str, parts: Sequence[str]) -> None:
        """`parts` come with the most needed first. The title yields to the first two."""
        self._title, self._parts = title, parts
        self.redraw()

    def lay_out(self, width: int) -> Lines:
        title, dot = ink(self._title, "bold $primary"), ink("  ·  ", "$faint")
        parts = [ink(part, "$quiet") for part in self._parts if part]
        tries = [[title, *parts[:kept]] for kept in range(len(parts), 1, -1)]
        line = next((t for t in tries if dot.join(t).cell_length <= width), parts[:2])
        return [[Cell(fit(dot.join(line), width))]]


class Vitals(Board, can_focus=False):
    """The hero in one line, for when the sidebar has given up its room."""

    _hero: Panel | None = None

    def show(self, hero: Panel | None) -> None:
        self._hero = hero
        self.redraw()

    def lay_out(self, width: int) -> Lines:
        if (hero := self._hero) is None:
            return []
        meters = (row for row in hero.rows if isinstance(row, Meter))
        parts = [ink(hero.title), *(ink(badge.upper(), "bold $warning") for badge in hero.badges)]
        parts += [ink(f"{m.label} ", "$quiet") + ink(f"{m.value}/{m.most}") for m in meters]
        return [[Cell(flow(parts, width, "  ·  ")[0], Offer("Sheet", "/sheet"))]]


class KeyBar(Board, can_focus=False):
    def __init__(self, shortcuts: Sequence[Shortcut]) -> None:
        super().__init__()
        self.shortcuts = shortcuts

    def lay_out(self, width: int) -> Lines:
        def hint(shortcut: Shortcut) -> Content:
            key = shortcut.key.upper().replace("CTRL+", "^")
            return ink(f" {key} ", "$quiet") + ink(f"{shortcut.label} ", "$faint")

        kept = list(self.shortcuts)
        while kept and sum(hint(shortcut).cell_length for shortcut in kept) > width:
            kept.remove(max(reversed(kept), key=lambda shortcut: shortcut.spare))
        return [[Cell(hint(s), Offer(s.label, f"/{s.command}")) for s in kept]]
