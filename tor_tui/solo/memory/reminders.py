"""Reminders: the player's notes that are shown on a given day."""

import re
from typing import Annotated

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import count
from tor_tui.engine.driver import Settled
from tor_tui.engine.params import Args, Number, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Reply
from tor_tui.engine.state import Part
from tor_tui.solo.clock import DayReached, DaysPassed, DaysQuery, day_meant
from tor_tui.solo.state import SoloContext
from tor_tui.world.calendar import format_date

rules = Rules()

REMINDER = "reminder"
MOST_REMINDERS = 100
_LONGEST = 500


class Reminder(Model):
    number: int
    day: int
    text: str


class Reminders(Part):
    saved_as = "reminders"

    made: int = 0
    # Soonest first.
    waiting: list[Reminder] = []


def waiting_reminders(ctx: SoloContext) -> list[Reminder]:
    return ctx.state.part(Reminders).waiting


def due_text(ctx: SoloContext, day: int) -> str:
    """Describe when something is due, as in “12 Rethe 2966, in 40 days”."""
    days = day - ctx.state.day
    ahead = "due now" if days <= 0 else "tomorrow" if days == 1 else f"in {days:,} days"
    return f"{format_date(day, ctx.state.months)}, {ahead}"


class Reminding(Args):
    text: Annotated[str, Text("WHEN: TEXT", most=_LONGEST)]


class Numbered(Args):
    number: Annotated[int, Number("NUMBER", 1, 10**7)]


@rules.command("remind", anytime=True)
def remind(ctx: SoloContext, args: Reminding) -> None:
    """Be reminded of something on a day to come.

    For example: /remind full moon: Hador waits at the ford

    Give a date, a number of days, `new moon` or `full moon`.
    """
    when, _, text = map(str.strip, args.text.partition(":"))
    if not (when and re.search(r"\w", text)):
        raise Refusal("Give a day and some words, as in: /remind 10 days: the ferry leaves")
    reminders = ctx.state.part(Reminders)
    limits.within(len(reminders.waiting) + 1, MOST_REMINDERS, "reminders waiting")
    reminders.made += 1
    new = Reminder(number=reminders.made, day=day_meant(ctx, when), text=text)
    reminders.waiting = sorted([*reminders.waiting, new], key=lambda one: one.day)
    if not ctx.scripted:
        ctx.reply(Reply(f"Reminder for {due_text(ctx, new.day)}: {text}"))


@rules.command("unremind", anytime=True, private=True)
def unremind(ctx: SoloContext, args: Numbered) -> None:
    """Drop a reminder, by the number that /people gives it."""
    waiting = waiting_reminders(ctx)
    if (found := next((one for one in waiting if one.number == args.number), None)) is None:
        raise Refusal(f"There is no reminder {args.number}. /people lists them.")
    waiting.remove(found)
    ctx.reply(Reply(f"Dropped: {found.text}"))


@rules.on(DaysQuery)
def _days_of_reminders(ctx: SoloContext, query: DaysQuery) -> None:
    query.days += (one.day for one in waiting_reminders(ctx))


@rules.on(DayReached)
@rules.on(DaysPassed)
@rules.on(Settled)
def _tell_those_due(ctx: SoloContext, event: object) -> None:
    """Tell each reminder on its day. Only one that `/set date` has skipped is late."""
    waiting, today = waiting_reminders(ctx), ctx.state.day
    while waiting and waiting[0].day <= today:
        due = waiting.pop(0)
        date = format_date(due.day, ctx.state.months)
        when = f"On {date}." if isinstance(event, DayReached) else ""
        if due.day < today:
            when = f"It was for {date}, {count(today - due.day, 'day')} ago."
        data = {"reminder": due.text, "due": date}
        ctx.tell(f"Reminder · {due.text}", detail=when, kind=REMINDER, mark="☾", data=data)
