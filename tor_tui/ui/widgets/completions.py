"""What the line being typed might become."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message

from tor_tui.core.shapes import Completion, Offer
from tor_tui.ui.sizes import tall
from tor_tui.ui.typeset import fit, ink, wrap
from tor_tui.ui.widgets.board import Board, Cell, Lines


class Completions(Board, can_focus=False):
    """The composer keeps the keys, and moves the mark."""

    @dataclass
    class Taken(Message):
        text: str

    found: Sequence[Completion] = ()
    at = 0
    # Enter takes a completion only once the player has moved to one.
    moved = False

    def show(self, found: Sequence[Completion]) -> None:
        if found or self.found:
            self.found, self.at, self.moved = found, 0, False
            self.display = bool(found)
            if self.parent:
                self.parent.set_class(bool(found), "-completing")
            self.redraw()

    def move(self, step: int) -> None:
        self.at, self.moved = (self.at + step) % len(self.found), True
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def lay_out(self, width: int) -> Lines:
        if not self.found:
            return []
        rows = 7 if tall(self) else 4
        first = max(min(self.at - rows // 2, len(self.found) - rows), 0)
        lines: Lines = []
        for number, found in enumerate(self.found[first : first + rows], first):
            name, _, rest = found.label.partition(" ") if found.label[:1] == "/" else ("", "", "")
            text = ink(name or found.label) + ink(f" {rest}", "$faint")
            if number == self.at:
                text = fit(ink("› ") + text, width).stylize_before("bold $primary on $lit")
            else:
                text = fit(text.pad_left(2), width)
            lines.append([Cell(text, Offer(found.label, found.text))])
        if any(found.detail for found in self.found):
            detail = [*wrap(ink(self.found[self.at].detail, "italic $quiet"), width - 2), ink("")]
            lines += [[Cell(line.pad_left(2))] for line in detail[:2]]
        self.border_title = f"Tab completes · {self.at + 1} of {len(self.found)}"
        return lines

    def choose(self, offer: Offer) -> None:
        self.post_message(self.Taken(offer.line))
