"""A reply of text and panels, such as the hero's whole sheet."""

from textual.app import ComposeResult

from tor_tui.ui.screens.reply import ReplyScreen
from tor_tui.ui.widgets.panels import PanelColumns
from tor_tui.ui.widgets.prose import Prose


class PanelsScreen(ReplyScreen):
    HINT = "↑↓←→ move · Enter choose · Esc close"

    def body(self) -> ComposeResult:
        if self.reply.text:
            prose = Prose(self.reply.text)
            prose.can_focus = not self.reply.panels
            yield prose
        if self.reply.panels:
            yield PanelColumns(self.reply.panels)

    def on_mount(self) -> None:
        if not self.reply.panels:
            self.add_class("-slim")
            self.query_one("#frame").border_subtitle = ReplyScreen.HINT
