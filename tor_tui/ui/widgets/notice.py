"""A one-line status message or error."""

from dataclasses import dataclass

from textual.message import Message
from textual.timer import Timer
from textual.widgets import Static

from tor_tui.ui.render.typeset import ink

_SECONDS = 8


@dataclass
class Said(Message):
    text: str
    trouble: bool = False


class Notice(Static):
    """An error stays until the next message. Other messages disappear after a few seconds."""

    _fading: Timer | None = None

    @property
    def is_cut_off(self) -> bool:
        """Whether the message has more lines than are shown."""
        size = self.size
        return bool(size) and self.get_content_height(size, self.app.size, size.width) > size.height

    def say(self, text: str = "", *, trouble: bool = False, fades: bool = True) -> None:
        if self._fading:
            self._fading.stop()
            self._fading = None
        if text:
            self.update(ink(f"✕ {text}", "$warning") if trouble else ink(text, "$secondary"))
            if fades and not trouble:
                self._fading = self.set_timer(_SECONDS, self.say)
        self.display = bool(text)
