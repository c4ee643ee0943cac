"""The Textual app: themes, switching screens, ordering key input, and saving the draft on exit."""

import asyncio
import gc
import os
import signal
import sys
import time
from collections import deque
from typing import TYPE_CHECKING

from textual.app import App
from textual.driver import Driver
from textual.events import Event, InputEvent, Key, Paste
from textual.screen import Screen
from textual.widget import Widget

from tor_tui.campaign.campaign import Campaign
from tor_tui.common.errors import Refusal
from tor_tui.common.faults import log_fault
from tor_tui.ui import keyboard, sizes
from tor_tui.ui.desk.screen import Desk
from tor_tui.ui.textual_private import RecoveringApp
from tor_tui.ui.themes import NIGHT, PARCHMENT
from tor_tui.ui.widgets.notice import Notice
from tor_tui.ui.widgets.selectable import SelectableText

if TYPE_CHECKING:
    from tor_tui.ui.start.screen import Start

# Stop trying to recover after this many faults within this many seconds.
_MAX_FAULTS, _FAULT_WINDOW_SECONDS = 3, 5
# The longest that a queued key waits for the screen to become idle.
_MAX_KEY_WAIT_SECONDS = 2


class TorApp(RecoveringApp):
    TITLE = "tor-tui"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = sizes.WIDTHS
    VERTICAL_BREAKPOINTS = sizes.HEIGHTS

    def __init__(self, campaign: Campaign | None = None) -> None:
        super().__init__(self.recover_from)
        self.desk = Desk(campaign) if campaign else None
        # Drafts that could not be written to disk. They are printed on exit.
        self.unsaved: list[str] = []
        self._faults: list[float] = []
        self._recovering = False
        # Queued keys and pastes, and whether the focused field consumed the last key.
        self.typed_ahead: deque[Key | Paste] = deque()
        self._in_a_word = False
        self.register_theme(NIGHT)
        self.register_theme(PARCHMENT)
        self._set_initial_theme(campaign.view.theme if campaign else NIGHT.name)

    def _set_initial_theme(self, theme: str) -> None:
        """Apply the theme at launch. Assigning to `theme` would parse the stylesheet twice."""
        self.set_reactive(App.theme, theme)
        self.stylesheet.set_variables(self.get_css_variables())
        dark = self.current_theme.dark
        self.update_classes({"-dark-mode": dark, "-light-mode": not dark}, update=False)

    def get_driver_class(self) -> type[Driver]:
        return keyboard.without_kitty_protocol(super().get_driver_class())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return NIGHT.variables

    def on_mount(self) -> None:
        self.push_screen(self.desk or self._start())
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up, signal.SIGHUP)
            loop.add_signal_handler(signal.SIGTERM, self._terminate)
        if not gc.isenabled():
            self.set_timer(1, self._enable_gc)

    def _enable_gc(self) -> None:
        gc.freeze()
        gc.enable()

    def on_resize(self) -> None:
        # Some panes depend on the screen's height as well as on their own width.
        for screen in self.screen_stack:
            for pane in screen.query(SelectableText):  # type: ignore[type-abstract]
                pane.call_later(pane.redraw)

    def on_start_opened(self, event: "Start.Opened") -> None:
        self.desk = Desk(event.campaign)
        self.switch_screen(self.desk)

    def on_desk_left(self) -> None:
        if self.desk:
            self.close_campaign()
            self.switch_screen(self._start())

    async def on_event(self, event: Event) -> None:
        """Queue keys until the screen is idle, since an earlier key may still move the focus."""
        if isinstance(event, Key) and not event.is_forwarded:
            event = keyboard.corrected(event)
        if not isinstance(event, Key | Paste) or event.is_forwarded:
            await self._handle_safely(event)
        elif isinstance(event, Key) and self._hides_escape(event):
            await self.on_event(Key("escape", None))
            await self.on_event(Key(event.key.removeprefix("alt+"), event.character))
        elif self.typed_ahead or self._must_wait(event):
            self.typed_ahead.append(event)
            if len(self.typed_ahead) == 1:
                self._waiting = asyncio.create_task(self._wait_until_idle())
        else:
            await self._dispatch_input(event)

    def _hides_escape(self, key: Key) -> bool:
        """Whether an Alt+letter in a modal screen should be taken as Esc and then the letter.

        A terminal sends the same bytes for both.
        """
        return key.is_printable and key.key.startswith("alt+") and self.screen.is_modal

    def _must_wait(self, event: Key | Paste) -> bool:
        if self._in_a_word and isinstance(event, Key) and event.is_printable:
            return False
        return self.message_queue_size > 0 or any(
            widget.message_queue_size or not widget.is_mounted
            for screen in self.screen_stack
            for widget in screen.walk_children(Widget, with_self=True)
        )

    async def _wait_until_idle(self) -> None:
        until = time.monotonic() + _MAX_KEY_WAIT_SECONDS
        while self._must_wait(self.typed_ahead[0]) and time.monotonic() < until:
            await asyncio.sleep(0)
        self.call_later(self._dispatch_queued)

    async def _dispatch_queued(self) -> None:
        await self._dispatch_input(self.typed_ahead.popleft())
        while self.typed_ahead and not self._must_wait(self.typed_ahead[0]):
            await self._dispatch_input(self.typed_ahead.popleft())
        if self.typed_ahead:
            self._waiting = asyncio.create_task(self._wait_until_idle())

    async def _dispatch_input(self, event: Key | Paste) -> None:
        field = self.focused
        self._in_a_word = bool(
            isinstance(event, Key) and field and field.check_consume_key(event.key, event.character)
        )
        await self._handle_safely(event)

    async def _handle_safely(self, event: Event) -> None:
        # Priority bindings run here, where an exception would stop the app itself.
        try:
            await super().on_event(event)
        except Exception as error:
            if not (isinstance(event, InputEvent) and self.recover_from(error)):
                raise

    def recover_from(self, error: Exception) -> bool:
        """Rebuild the screen after an exception in a widget, instead of ending the program."""
        self._faults = [at for at in self._faults if at > time.monotonic() - _FAULT_WINDOW_SECONDS]
        if self.is_exiting or len(self._faults) >= _MAX_FAULTS:
            return False
        if not self._recovering:
            self._recovering = True
            self._faults.append(time.monotonic())
            self.call_later(self._recover, error)
        return True

    async def _recover(self, error: Exception) -> None:
        message = str(error)
        if not isinstance(error, Refusal):
            message = (
                f"A fault in the program stopped this. Your play is saved ({log_fault(error)})."
            )
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        if desk := self.desk:
            self._keep_draft(desk)
            desk.campaign.notices = [message]
            self.desk = Desk(desk.campaign)
        self._recovering = False
        await self.switch_screen(self.desk or self._start())
        if not self.desk:
            self.screen.query_one(Notice).say(message, trouble=True)

    def _keep_draft(self, desk: Desk) -> None:
        desk.submit_queued_lines()
        desk.keep_draft()
        if desk.unsaved:
            self.unsaved.append(desk.unsaved)

    def close_campaign(self) -> None:
        """Save the draft and close the campaign."""
        if self.desk:
            self._keep_draft(self.desk)
            self.desk.campaign.close()
            self.desk = None

    async def action_quit(self) -> None:
        self._terminate()

    def _terminate(self) -> None:
        if self.desk:
            self.desk.keep_draft()
        self.exit()

    def _hang_up(self, number: int) -> None:
        # With the terminal gone, an orderly exit can block for ever on writing to it.
        try:
            self.close_campaign()
        finally:
            os._exit(128 + number)

    def _start(self) -> Screen[None]:
        from tor_tui.ui.start.screen import Start

        return Start()
