"""The full-screen app: its themes, its two main screens, and leaving without losing a word."""

import asyncio
import gc
import os
import signal
import sys
from typing import TYPE_CHECKING

from textual.app import App
from textual.screen import Screen

from tor_tui.play.campaign import Campaign
from tor_tui.ui import sizes
from tor_tui.ui.screens.desk import Desk
from tor_tui.ui.themes import NIGHT, PARCHMENT
from tor_tui.ui.widgets.board import Board

if TYPE_CHECKING:
    from tor_tui.ui.screens.start import Start


class TorApp(App[None]):
    TITLE = "tor-tui"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = sizes.WIDTHS
    VERTICAL_BREAKPOINTS = sizes.HEIGHTS

    def __init__(self, campaign: Campaign | None = None) -> None:
        super().__init__()
        self.desk = Desk(campaign) if campaign else None
        # Drafts that the disk would not take, to be handed back on leaving.
        self.unsaved: list[str] = []
        self.register_theme(NIGHT)
        self.register_theme(PARCHMENT)
        self._begin_in(campaign.view.theme if campaign else NIGHT.name)

    def _begin_in(self, theme: str) -> None:
        """Setting `theme` in the usual way would have the stylesheet parsed twice at launch."""
        self.set_reactive(App.theme, theme)
        self.stylesheet.set_variables(self.get_css_variables())
        dark = self.current_theme.dark
        self.update_classes({"-dark-mode": dark, "-light-mode": not dark}, update=False)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return NIGHT.variables

    def on_mount(self) -> None:
        self.push_screen(self.desk or self._start())
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
            loop.add_signal_handler(signal.SIGTERM, self._terminate)
        if not gc.isenabled():
            self.set_timer(1, self._collect_again)

    def _collect_again(self) -> None:
        gc.freeze()
        gc.enable()

    def on_resize(self) -> None:
        # Some boards are laid out by the height of the screen as well as by their own width.
        for screen in self.screen_stack:
            for board in screen.query(Board):
                board.call_later(board.redraw)

    def on_start_opened(self, event: "Start.Opened") -> None:
        self.desk = Desk(event.campaign)
        self.switch_screen(self.desk)

    def on_desk_left(self) -> None:
        if self.desk:
            self.put_away()
            self.switch_screen(self._start())

    def put_away(self) -> None:
        """Keep the draft and let go of the campaign."""
        if self.desk:
            self.desk.keep_draft()
            self.unsaved += [self.desk.unsaved] * bool(self.desk.unsaved)
            self.desk.campaign.close()
            self.desk = None

    async def action_quit(self) -> None:
        self._terminate()

    def _terminate(self) -> None:
        if self.desk:
            self.desk.keep_draft()
        self.exit()

    def _hang_up(self) -> None:
        # With the terminal gone, an orderly exit can block for ever on writing to it.
        try:
            self.put_away()
        finally:
            os._exit(128 + signal.SIGHUP)

    def _start(self) -> Screen[None]:
        from tor_tui.ui.screens.start import Start

        return Start()
