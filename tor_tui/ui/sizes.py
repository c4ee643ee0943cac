"""The sizes of terminal that are laid out differently, and their classes in the stylesheet."""

from textual.geometry import Size
from textual.widget import Widget

WIDTHS = [(0, "-narrow"), (100, "-wide"), (130, "-vast")]
HEIGHTS = [(0, "-short"), (30, "-tall")]


def classes_for(size: Size) -> list[str]:
    steps = (WIDTHS, size.width), (HEIGHTS, size.height)
    return [max(step for step in some if step[0] <= cells)[1] for some, cells in steps]


def small(widget: Widget) -> bool:
    return classes_for(widget.app.size) == ["-narrow", "-short"]


def tall(widget: Widget) -> bool:
    return "-tall" in classes_for(widget.app.size)
