"""The story so far, as labelled lines."""

from textual.content import Content

from tor_tui.story.memory.recap import Recap
from tor_tui.ui.typeset import BLANK, fit, hang, ink, named, wrap
from tor_tui.ui.widgets.board import Board, Cell, Lines

_LABELS = 9


class RecapPanel(Board, can_focus=False):
    """A `brief` one stands under the journal on return, and leaves that most of the room."""

    DEFAULT_CSS = """
    RecapPanel { max-height: 75vh; }
    RecapPanel.-brief { display: none; border: round $edge; padding: 0 1; }
    """

    def __init__(self, recap: Recap | None = None, *, brief: bool = False) -> None:
        super().__init__()
        self.recap, self._brief = recap, brief
        self.set_class(brief, "-brief")

    def show(self, recap: Recap) -> None:
        self.recap, self.border_title, self.display = recap, "The story so far", True
        self.redraw()

    def lay_out(self, width: int) -> Lines:
        lines: list[Content] = []
        room, tall = width - _LABELS, self.app.size.height >= 30
        for label, text in self.recap.rows() if self.recap else ():
            last, most = label == "Last", 1 + (tall or label == "Threads")
            words = named(text, "italic" if last else "")
            body = wrap(words, room)
            if self._brief and len(body) > most:
                # Of a paragraph it is the end that one takes up from.
                kept = (room - 6) * most if most > 1 else room - 1
                tail = ink("…" + text[-kept:].split(" ", 1)[-1], "italic")
                cut = [*body[: most - 1], fit(body[most - 1].rstrip() + ink("…"), room)]
                body = wrap(tail, room)[-most:] if last else cut
            lines += [BLANK] * bool(lines and not self._brief)
            lines += hang(fit(ink(label, "$quiet"), _LABELS), body)
        return [[Cell(line)] for line in lines]
