"""The passing of days."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Protocol

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import count, fold
from tor_tui.engine.params import Args, Number, Text, whole_number
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.solo.state import SoloContext, in_a_fight
from tor_tui.world.calendar import LAST_DAY, format_date, next_moon, parse_date, season, year_of

rules = Rules()


@dataclass(frozen=True)
class DaysPassed:
    """Announced when the date has advanced. `safe` means that the nights were spent in a refuge."""

    days: int
    safe: bool


@dataclass(frozen=True)
class DayReached:
    """Announced with the date at a day that a listener to `DaysQuery` asked for.

    The rest of the days are still to pass, so a listener may only write in the journal.
    """


@dataclass
class Waiting:
    """Announced when the player asks to wait.

    A listener that passes the days itself sets `taken`.
    """

    days: int
    safe: bool
    taken: bool = False


@dataclass
class DaysQuery:
    """Asks for the days to come on which something is due, such as a reminder."""

    days: list[int] = field(default_factory=list)


@dataclass
class RefugeQuery:
    """Asks whether a night here can be called safe. `denied` is the reason why not."""

    denied: str | None = None


class Sheltered(Protocol):
    @property
    def safe(self) -> bool: ...


def check_safe(ctx: SoloContext, args: Sheltered) -> None:
    """Refuse a rest or a wait that says `safe` where no night is."""
    if args.safe and (reason := ctx.announce(RefugeQuery()).denied):
        raise Refusal(reason)


def _days_due(ctx: SoloContext, days: int) -> list[int]:
    """The days on which something is due, between today and the last of `days` more."""
    today = ctx.state.day
    return sorted({day for day in ctx.announce(DaysQuery()).days if today < day < today + days})


def pass_days(ctx: SoloContext, days: int, *, safe: bool = False, told: str = "") -> None:
    """Advance the date.

    If `told` is given, it is written to the journal, followed by the new date.
    """
    state = ctx.state
    limits.within(days, limits.DAYS, "days at a time")
    if state.day + days > LAST_DAY:
        raise Refusal(f"The calendar ends with the year {year_of(LAST_DAY)}.")
    was, last = season(state.day), state.day + days
    for day in _days_due(ctx, days):
        state.day = day
        ctx.announce(DayReached())
    state.day = last
    if told:
        ctx.tell(f"{told}: {state.date}", kind="time", mark="☾", data={"days": days})
    if season(state.day) != was:
        ctx.tell(f"It is {season(state.day)} now.", kind="season", mark="☾")
    if days:
        # A line that was offered for an earlier day would now stand under the wrong date.
        ctx.withdraw_offer("/annal")
        ctx.announce(DaysPassed(days, safe))


def wait_days(ctx: SoloContext, days: int, *, safe: bool) -> None:
    told = count(days, "day passes", "days pass") + (" in safety" if safe else "")
    pass_days(ctx, days, safe=safe, told=told)


def day_meant(ctx: SoloContext, typed: str) -> int:
    """A day after today, from a date, a number of days or weeks, “new moon” or “full moon”."""
    today, words = ctx.state.day, re.sub(r"^(in|at|on)\s+|\b(the|next)\s+", "", fold(typed))
    if words in ("new moon", "full moon"):
        return next_moon(today, full=words == "full moon")
    if words == "tomorrow":
        return today + 1
    if span := re.fullmatch(r"(\S*[0-9]) (day|week)s?", words):
        number = whole_number(span[1], 1, limits.DAYS, f"The number of {span[2]}s")
        return today + number * (7 if span[2] == "week" else 1)
    day = parse_date(typed, year=year_of(today))
    if day <= today:
        day = parse_date(typed, year=year_of(today) + 1)
    if day <= today:
        raise Refusal(f"It is already {ctx.state.date}. /set date turns the calendar back.")
    return day


class WaitArgs(Args):
    days: Annotated[int, Number("DAYS", 1, limits.DAYS)]
    safe: bool = False


class Until(Args):
    safe: bool = False
    date: Annotated[str, Text("DATE")]


@rules.command("wait", unless=in_a_fight, check=check_safe)
def wait(ctx: SoloContext, args: WaitArgs) -> None:
    """Let days pass, resting each night. `safe` spends them in a refuge.

    The wait stops on the day of a reminder or of a siege, and the rest of it is offered.
    """
    stops = [] if ctx.scripted else _days_due(ctx, args.days)
    days = stops[0] - ctx.state.day if stops else args.days
    last = format_date(ctx.state.day + args.days, ctx.state.months) if days < args.days else ""
    ctx.withdraw_offer("/until")
    if not ctx.announce(Waiting(days, args.safe)).taken:
        wait_days(ctx, days, safe=args.safe)
    if last:
        safe = args.safe and not ctx.announce(RefugeQuery()).denied
        line = f"/until safe {last}" if safe else f"/until {last}"
        ctx.offer(f"Wait on until {last}", line, "scene")


@rules.offers
def _rest_of_the_wait(ctx: SoloContext) -> Iterator[Offer]:
    # The player asked for these days, so they rank above the optional offers that get folded.
    for standing in ctx.state.standing:
        if standing.line.startswith("/until "):
            yield Offer(standing.label, standing.line, Rank.ONWARD)


def _check_until(ctx: SoloContext, args: Until) -> None:
    day_meant(ctx, args.date)
    check_safe(ctx, args)


@rules.command("until", unless=in_a_fight, check=_check_until)
def until(ctx: SoloContext, args: Until) -> None:
    """Let the days pass until a date, such as 2 May 2966, or until the new moon or full moon."""
    today, day = ctx.state.day, day_meant(ctx, args.date)
    limits.within(day - today, limits.DAYS, "days at a time")
    wait(ctx, WaitArgs(days=day - today, safe=args.safe))
