"""A list whose mark follows the pointer, so that a row can be weighed before it is clicked."""

from textual import events
from textual.widgets import OptionList


class Picker(OptionList):
    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (at := event.style.meta.get("option")) is not None and at < self.option_count:
            self.highlighted = at
