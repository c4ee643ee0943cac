"""Every private name of Textual that the app uses. Check these when Textual is upgraded.

Textual ends the program at any exception in a widget, and has no public hook before it does.
The app would rather keep the draft and rebuild the screen, so it overrides the private one.
"""

from collections.abc import Callable

from textual._context import active_message_pump
from textual.app import App


class RecoveringApp(App[None]):
    def __init__(self, recover: Callable[[Exception], bool]) -> None:
        """`recover` is given any exception in a widget, and returns True if the app can go on."""
        super().__init__()
        self._recover_with = recover

    @property
    def is_exiting(self) -> bool:
        return self._exit

    def _handle_exception(self, error: Exception) -> None:
        # If the app's own message loop has failed, nothing is left to run a recovery.
        if active_message_pump.get(self) is self or not self._recover_with(error):
            super()._handle_exception(error)
