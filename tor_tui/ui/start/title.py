"""The picture on the start screen: two ranges of hills under the stars."""

from random import Random

from textual.content import Content

from tor_tui.ui.render.typeset import BLANK, centred, ink
from tor_tui.ui.sizes import tall
from tor_tui.ui.widgets.selectable import Cell, Lines, SelectableText

_NAME = (
    "▀▀█▀▀  ▄▀▀▀▄  █▀▀▀▄       ▀▀█▀▀  █   █  ▀█▀",
    "  █    █   █  █▄▄▄▀   ◆     █    █   █   █ ",
    "  █    ▀▄▄▄▀  █  ▀▄         █    ▀▄▄▄▀  ▄█▄",
)
_EIGHTHS = " ▁▂▃▄▅▆▇█"
# Each summit's distance in columns from the middle, and its share of the picture's height.
_FAR = ((-88, 0.8), (-70, 0.6), (-52, 0.9), (-33, 0.7), (-19, 0.56), (-3, 0.45), (17, 0.98))
_FAR_EAST = ((31, 0.66), (47, 0.8), (66, 0.6), (85, 0.9))
_NEAR = ((-80, 0.4), (-42, 0.42), (-24, 0.3), (4, 0.2), (38, 0.4), (72, 0.36))


def _height(summits: tuple[tuple[int, float], ...], x: int, slope: float) -> float:
    return max(0.04, *(top - abs(x - at) * slope for at, top in summits))


def hills(width: int, rows: int) -> list[Content]:
    stars, lines = Random(7), []
    for level in reversed(range(rows)):
        cells = []
        for x in range(-(width // 2), width - width // 2):
            far, near = (
                min(max(round((height * rows - level) * 8), 0), 8)
                for height in (_height(_FAR + _FAR_EAST, x, 0.034), _height(_NEAR, x, 0.011))
            )
            if near == 8 or (far == 8 and not near):
                cells.append(ink(" ", "on $near" if near else "on $far"))
            elif near:
                cells.append(ink(_EIGHTHS[near], "$near on $far" if far > near else "$near"))
            elif far:
                cells.append(ink(_EIGHTHS[far], "$far"))
            elif (x, level) == (-11, rows - 1):
                cells.append(ink("✦", "$primary"))
            else:
                cells.append(ink("·", "$faint") if stars.random() < 0.035 else Content(" "))
        lines.append(BLANK.join(cells))
    return lines


class Title(SelectableText, can_focus=False):
    # The rows that the rest of the screen needs. The hills are lowered to leave them.
    _rows_below = 0

    def leave_room(self, rows: int) -> None:
        self._rows_below = rows
        self.redraw()

    def lay_out(self, width: int) -> Lines:
        margin = max(width - len(_NAME[0]), 0) // 2
        name = [ink(line, "$primary").pad_left(margin) for line in _NAME]
        motto = ink("A journal, a hero and dice, for the long road", "italic $quiet")
        height = self.app.size.height
        air = [BLANK] if tall(self) else []
        words = [BLANK, *air, *name, BLANK, *centred([motto], width), *air]
        room = height - self._rows_below - len(air) - len(words) - self.styles.margin.height
        lines = [*air, *hills(width, max(min(height // 2 - 5, room, 14), 2)), *words]
        return [[Cell(line)] for line in lines]
