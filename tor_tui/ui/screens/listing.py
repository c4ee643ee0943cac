"""A reply of items: a list to filter, with the detail of the marked one beside it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, OptionList

from tor_tui.core.shapes import Item
from tor_tui.core.text import fold, one_line
from tor_tui.ui.screens.reply import ReplyScreen
from tor_tui.ui.typeset import named
from tor_tui.ui.widgets.panels import PanelColumns
from tor_tui.ui.widgets.prose import Prose


class ListScreen(ReplyScreen):
    """Typing filters, and the arrows move. Subclasses change `items`, `prompt` and `take`."""

    HINT = "↑↓ move · Enter choose · Esc close"
    PLACEHOLDER = "Type to filter"
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("up", "list('cursor_up')"),
        Binding("down", "list('cursor_down')"),
        Binding("pageup", "list('page_up')"),
        Binding("pagedown", "list('page_down')"),
        Binding("shift+up", "read(-3)"),
        Binding("shift+down", "read(3)"),
    ]
    shown: Sequence[Item] = ()

    def items(self) -> Sequence[Item]:
        return self.reply.items

    def introduction(self) -> str:
        return self.reply.text

    def prompt(self, item: Item) -> Content:
        return named(one_line(item.label))

    def take(self, item: Item) -> None:
        if item.line or item.entry is not None:
            self.finish(item)

    def body(self) -> ComposeResult:
        if text := self.introduction():
            yield Prose(text, id="introduction")
        if self.reply.panels:
            yield PanelColumns(self.reply.panels)
        yield Input(placeholder=self.PLACEHOLDER, select_on_focus=False)
        with Horizontal(id="listing"):
            options = OptionList()
            options.can_focus = False
            yield options
            yield Prose(id="detail")

    @property
    def options(self) -> OptionList:
        return self.query_one(OptionList)

    @property
    def marked(self) -> Item | None:
        at = self.options.highlighted
        return None if at is None or at >= len(self.shown) else self.shown[at]

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self.set_class(not any(item.detail for item in self.items()), "-bare")
        self.fill()

    def fill(self, at: int = 0) -> None:
        """List the items that hold every typed word, those that hold it in their label first."""
        words = fold(self.query_one(Input).value).split()
        found = [i for i in self.items() if all(w in fold(f"{i.label} {i.detail}") for w in words)]
        self.shown = self.ordered(found, words)
        self.options.set_options(map(self.prompt, self.shown))
        self.options.highlighted = min(at, len(found) - 1) if found else None
        if not found:
            self.query_one("#detail", Prose).show("*Nothing matches.*" if words else "")

    def ordered(self, found: list[Item], words: Sequence[str]) -> list[Item]:
        def distance(item: Item) -> tuple[bool, bool]:
            label = fold(item.label).lstrip("/")
            return not label.startswith(" ".join(words)), not all(w in label for w in words)

        return sorted(found, key=distance)

    async def action_list(self, action: str) -> None:
        await self.options.run_action(action)

    def action_read(self, lines: int) -> None:
        self.query_one("#detail").scroll_relative(y=lines, animate=False)

    def on_input_changed(self) -> None:
        self.fill()

    def on_input_submitted(self) -> None:
        if self.marked:
            self.take(self.marked)

    def on_option_list_option_highlighted(self) -> None:
        if item := self.marked:
            self.query_one("#detail", Prose).show(item.detail, named(item.label).plain)

    def on_option_list_option_selected(self) -> None:
        self.on_input_submitted()
