"""A list whose mark follows the pointer, so that a row can be weighed before it is clicked."""

from textual import events
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tor_tui.ui.typeset import ink


def heading(group: str) -> Option:
    """A row that names those below it, and that the mark passes over."""
    return Option(ink(group.upper(), "$quiet"), disabled=True)


class Picker(OptionList):
    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (at := event.style.meta.get("option")) is not None and at < self.option_count:
            self.highlighted = at
