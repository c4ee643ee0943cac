"""The guide, which takes the journal's room while a procedure leads the player step by step."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from tor_tui.core.entry import Entry
from tor_tui.core.shapes import Offer
from tor_tui.play.view import View
from tor_tui.ui.entries import set_entry
from tor_tui.ui.typeset import hang, ink, named, wrap
from tor_tui.ui.widgets.board import Chosen, Pointed
from tor_tui.ui.widgets.choices import label_of, numbered


class Guide(Vertical):
    _view: View | None = None
    _news: Sequence[Entry] = ()
    _offers: Sequence[tuple[Offer, int | None]] = ()

    def compose(self) -> ComposeResult:
        yield Static(id="news")
        yield Static(id="asked")
        yield OptionList()

    @property
    def options(self) -> OptionList:
        return self.query_one(OptionList)

    def show(self, view: View, news: Sequence[Entry]) -> None:
        """`news` is what the last step put in the journal, which is out of sight."""
        at = self.options.highlighted
        last = self._offers[at][0].line if at is not None else None
        same = self._view is not None and self._view.question == view.question
        self._view, self._news, self._offers = view, news, numbered(view.choices, view.drafts)
        self.border_title = ink(view.doing[-1].capitalize() if view.doing else "")
        self.border_subtitle = "↑↓ weigh · Enter take · ^Z back"
        self.query_one("#asked", Static).update(ink(view.question))
        lines = [offer.line for offer, _ in self._offers]
        self._fill(lines.index(last) if same and last in lines else 0)

    def on_resize(self) -> None:
        self._fill(self.options.highlighted or 0)

    def _fill(self, highlighted: int) -> None:
        if self._view is None:
            return
        width = max(self.size.width - 4, 20)
        told = [line for e in self._news for line in set_entry(e, width, self._view.months)]
        news = self.query_one("#news", Static)
        news.update(Content("\n").join(told[-max(self.size.height // 4, 2) :]))
        news.display = bool(told)
        self.options.set_options(self._prompt(*offer, width) for offer in self._offers)
        self.options.highlighted = highlighted

    def _prompt(self, offer: Offer, number: int | None, width: int) -> Content:
        label = label_of(offer, number).pad_left(1 if (number or 0) < 10 else 0)
        detail = wrap(named(offer.detail, "not bold $quiet"), width - 3) if offer.detail else []
        return Content("\n").join([label, *hang(Content("   "), detail)])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        if (at := self.options.highlighted) is not None:
            self.post_message(Pointed(self._offers[at][0]))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option in self.options.options:
            self.post_message(Chosen(self._offers[event.option_index][0].line))
