"""The card of the F4 screen. Clicking a row changes it, or goes to what it names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from tor_tui.common.text import join_words
from tor_tui.engine.shapes import Offer
from tor_tui.solo.memory.cards import CardRow, card_rows, clock_face, when_and_where
from tor_tui.solo.memory.memories import Remembered, sentence_of
from tor_tui.solo.memory.reminders import Reminder, due_text
from tor_tui.solo.memory.scheme_record import Scheme
from tor_tui.solo.memory.search.text import Hit
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.state import SoloContext
from tor_tui.ui.render.typeset import BLANK, fit, hang, ink, markdown, named, wrap
from tor_tui.ui.screens.people_actions import Action, ActionChosen, fact_action, pace_action
from tor_tui.ui.widgets.selectable import Cell, Lines, SelectableText

_LABELS = 12


class Card(NamedTuple):
    title: str = ""
    about: str = ""
    note: str = ""
    rows: Sequence[tuple[CardRow, Action | None]] = ()


def subject_card(ctx: SoloContext, subject: Subject) -> Card:
    scheme = ctx.records.get(Scheme, subject.id)

    def action(row: CardRow) -> Action | None:
        if row.key == "pace" and scheme:
            return pace_action(scheme)
        if row.key:
            return fact_action(subject, row.key)
        is_link = row.subject or row.entry is not None
        return Action(row.text, "", entry=row.entry, subject=row.subject) if is_link else None

    about = subject.standing
    if scheme:
        about += f"  {clock_face(scheme.step, len(scheme.steps))}"
    if subject.also:
        about += f" · also called {join_words(subject.also)}"
    return Card(
        subject.name, about, subject.note, [(r, action(r)) for r in card_rows(ctx, subject)]
    )


def memory_card(ctx: SoloContext, memory: Remembered) -> Card:
    about = filter(None, (ctx.records.get(Subject, key) for key in memory.about))
    rows = [
        (CardRow("About", f"{one.name} ({one.standing})"), Action(one.name, "", subject=one.id))
        for one in about
    ]
    when = when_and_where(ctx, memory.day, memory.on_road or memory.place)
    return Card(f"{sentence_of(ctx, memory).rstrip('.')}.", when, rows=rows)


def reminder_card(ctx: SoloContext, reminder: Reminder) -> Card:
    return Card(reminder.text, f"reminder · {due_text(ctx, reminder.day)}")


def _wrapped(text: str, width: int) -> list[Content]:
    """Wrap a line of the card, with any leading bullet or number hanging in the margin."""
    if mark := re.match(r"([●○✓✕]|[0-9]{1,2}\.) ", text):
        return hang(ink(mark[0], "$quiet"), wrap(named(text[mark.end() :]), width - mark.end()))
    return wrap(named(text), width)


class CardView(SelectableText, can_focus=False):
    MARGIN = 2

    card = Card()
    # The first and last mentions, once they have been found.
    ends: tuple[Hit, Hit] | None = None

    def show(self, card: Card) -> None:
        self.card, self.ends = card, None
        self.scroll_home(animate=False)
        self.redraw()

    def lay_out(self, width: int) -> Lines:
        card = self.card
        text = wrap(ink(card.title, "bold $primary"), width) if card.title else []
        text += wrap(ink(card.about, "italic $quiet"), width)
        text += [BLANK, *markdown(card.note, width)] if card.note else []
        rows = list(card.rows)
        # The last mention heads the list below.
        if self.ends and (first := self.ends[0]).entry != self.ends[1].entry:
            rows.append((CardRow("First named", first.heading), Action("", "", entry=first.entry)))
        lines: Lines = [[Cell(line)] for line in (*text, *([BLANK] if rows else []))]
        for row, action in rows:
            for at, line in enumerate(_wrapped(row.text, max(width - _LABELS, 8))):
                label = fit(ink("" if at else row.label, "$faint"), _LABELS)
                lines.append([Cell(label + line, action)])
        return lines

    def choose(self, offer: Offer) -> None:
        self.post_message(ActionChosen(offer))
