"""The guide, which replaces the journal during a step-by-step procedure such as hero creation."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from tor_tui.campaign.view import View
from tor_tui.common.text import count, one_line
from tor_tui.engine.entry import Entry
from tor_tui.engine.readings import narration_in
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.ui.desk.choices import label_of, numbered
from tor_tui.ui.render.entries import render_entry
from tor_tui.ui.render.typeset import BLANK, fit, hang, ink, named, wrap
from tor_tui.ui.widgets.picker import Picker
from tor_tui.ui.widgets.selectable import Chosen, Pointed

_DETAIL = "not bold $quiet"
# The rows that long news must leave for the list, and for the highlighted choice's detail.
_LEAST_ROWS, _DETAIL_ROWS = 5, 2


def _gist(detail: str, room: int) -> Content:
    """Shorten a choice's detail to `room` cells, at the end of a word.

    It never cuts inside a change such as “22% → 50%”, since half of one would mislead.
    """
    gist = named(one_line(detail), "not bold $faint")
    if gist.cell_length <= room:
        return gist
    start = wrap(gist, room - 1)[0].plain.rstrip(" →")
    if gist.plain[len(start) :].startswith(" →"):
        start = start.rpartition(" ")[0]
    return gist[: len(start.rstrip(" .,:;·"))] + ink("…", "not bold $faint")


def _with_gists(offers: Sequence[Offer], labels: Sequence[Content], width: int) -> list[Content]:
    """Each label with the start of its detail beside it, in a column for each group."""
    columns: dict[str, int] = {}
    for offer, label in zip(offers, labels, strict=True):
        columns[offer.group] = max(columns.get(offer.group, 0), label.cell_length + 2)
    rows = []
    for offer, label in zip(offers, labels, strict=True):
        room = width - columns[offer.group]
        row = fit(label, width - room) + _gist(offer.detail, room) if room > 20 else label
        rows.append(fit(row, width))
    return rows


def _grouped(choices: Sequence[Offer]) -> list[Offer]:
    """Give ungrouped optional offers a heading, so that they do not look part of the last group."""
    headed = any(offer.group for offer in choices)
    return [
        replace(offer, group="Besides")
        if headed and not offer.group and offer.rank >= Rank.OPTIONAL
        else offer
        for offer in choices
    ]


class Guide(Vertical):
    """Lists offers with their details.

    If space is short, only the highlighted one has it in full.
    """

    class Ready(Message):
        """The guide is mounted and can take the focus."""

    def __init__(self, view: View, news: Sequence[Entry]) -> None:
        super().__init__()
        self.options = Picker()
        self._news_label, self._question_label, self._detail_label = (
            Static(id=n) for n in ("news", "asked", "weighed")
        )
        self._view, self._news = view, news
        # The id of the first entry of the news, if they do not all fit.
        self.cut_from: int | None = None
        # The offer on each row of the list. A group's heading has none.
        self._rows: list[Offer | None] = []
        self.border_subtitle = "↑↓ weigh · Enter take · ^Z back"

    def compose(self) -> ComposeResult:
        yield from (self._news_label, self._question_label, self.options, self._detail_label)

    def show(self, view: View, news: Sequence[Entry]) -> None:
        """Show the view's question and choices, with `news`, the last step's entries.

        They are shown here because the guide hides the journal.
        """
        if view.question != self._view.question:
            self.options.highlighted = None
        self._view, self._news = view, news
        self._fill()

    def on_mount(self) -> None:
        self._fill()
        self.post_message(self.Ready())

    def on_resize(self) -> None:
        self._fill()

    def _marked(self) -> Offer | None:
        at = self.options.highlighted
        return None if at is None else self._rows[at]

    def _news_lines(self, width: int, room: int) -> list[Content]:
        """The news in at most `room` lines. If it is cut, the last of them says so."""
        rendered = [render_entry(entry, width, self._view.months) for entry in self._news]
        starts = list(accumulate(map(len, rendered), initial=0))
        lines = [line for entry_lines in rendered for line in entry_lines]
        self.cut_from = self._news[0].id if len(lines) > room else None
        if self.cut_from is None:
            return lines
        # Begin where an entry does: the first passage of story, or else as late as is needed.
        start = next(
            at
            for at, entry in zip(starts, self._news, strict=False)
            if entry.kind == "author"
            or narration_in(entry)
            or len(lines) - at < room
            or entry is self._news[-1]
        )
        shown = lines[start : start + room - 1]
        more = f"… {count(len(lines) - len(shown), 'more line')}: PgUp reads it all"
        return [*shown, ink(f"  {more}", "bold $primary")]

    def _fill(self) -> None:
        view, last, width = self._view, self._marked(), max(self.size.width - 3, 20)
        offers = numbered(_grouped(view.choices), view.drafts)
        asked = wrap(ink(view.question), width)
        headings = len({offer.group for offer, _ in offers} - {""})
        # The choices can spare their details, and a long list can scroll.
        needed = min(len(offers) + headings, _LEAST_ROWS) + _DETAIL_ROWS
        spare = self.size.height - len(asked) - 2 - needed
        news_lines = self._news_lines(width, max(spare, self.size.height // 4, 2))
        self._news_label.update(Content("\n").join(news_lines))
        self._news_label.display = bool(news_lines)
        self._question_label.update(Content("\n").join(asked))

        labels = [label_of(o, n).pad_left(int((n or 0) < 10)) for o, n in offers]
        details = [
            (wrap(named(o.detail, _DETAIL), width - 3) if o.detail else []) for o, _ in offers
        ]
        room = self.size.height - len(news_lines) - bool(news_lines) - len(asked) - 1
        room -= headings
        crowded = len(labels) + sum(map(len, details)) > room and any(details)
        self._detail_label.display = crowded
        if crowded:
            longest = max(map(len, details))
            self._detail_label.styles.height = min(
                longest + 1, max(room // 2, room - len(labels), 2)
            )
            prompts = _with_gists([offer for offer, _ in offers], labels, width)
        else:
            prompts = [
                Content("\n").join([label, *hang(Content("   "), detail)])
                for label, detail in zip(labels, details, strict=True)
            ]
        self._rows = self.options.set_grouped((offer for offer, _ in offers), prompts)
        lines = {offer.line: at for at, offer in enumerate(self._rows) if offer}
        self.options.highlighted = lines.get(last.line if last else "", min(lines.values()))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        offer = self._marked()
        self._detail_label.update(named(offer.detail) if offer else BLANK)
        # Hiding the guide also resizes it, which highlights a choice that is no longer offered.
        if self.display:
            self.post_message(Pointed(offer))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option in self.options.options and (offer := self._rows[event.option_index]):
            self.post_message(Chosen(offer.line))
