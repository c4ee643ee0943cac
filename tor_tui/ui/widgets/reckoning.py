"""A line that is slow to work out, such as the danger of a fight. The screen never waits for it."""

import logging

from textual.widgets import Static
from textual.worker import get_current_worker

from tor_tui.core.shapes import Later
from tor_tui.ui.typeset import ink

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())


class Reckoning(Static):
    DEFAULT_CSS = "Reckoning { display: none; height: auto; padding: 0 2; color: $secondary; }"

    _wanted: Later | None = None
    _about = ""
    _known: tuple[Later, str] | None = None

    def show(self, later: Later | None, about: str = "") -> None:
        working, self._wanted, self._about = self._wanted, later, about
        self.display = later is not None
        if later != working:
            self.workers.cancel_node(self)
        if later and self._known and self._known[0] == later:
            self._say(self._known[1])
        elif later:
            self._say(later.meanwhile)
            if later != working:
                self.run_worker(lambda: self._work(later), thread=True)

    def _work(self, later: Later) -> None:
        worker = get_current_worker()
        try:
            line = later.work(lambda: worker.is_cancelled)
        except Exception:
            log.exception("A reckoning failed")
            line = "This could not be worked out."
        if not worker.is_cancelled:
            self.app.call_from_thread(self._done, later, line)

    def _done(self, later: Later, line: str) -> None:
        self._known = later, line
        if later == self._wanted:
            self._say(line)

    def _say(self, line: str) -> None:
        self.update(ink(f"{self._about}. {line}" if self._about else line))
