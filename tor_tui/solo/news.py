"""Historical events, reported to the hero as news at Yule, in havens, and where they happen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from tor_tui.engine import settings
from tor_tui.engine.driver import Settled
from tor_tui.engine.params import Args, Number
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import Setting
from tor_tui.engine.shapes import Item, Reply
from tor_tui.solo.canon import News
from tor_tui.solo.clock import DaysPassed
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import Arrived, surroundings
from tor_tui.solo.writing.annal import Deed
from tor_tui.world.calendar import LAST_YEAR, format_date, new_year, year_of
from tor_tui.world.places import DWELLINGS

if TYPE_CHECKING:
    from tor_tui.world.history import Event

rules = Rules()

# The days that news takes to reach a haven.
_NEWS_DELAY_DAYS = 14
_NEAR_GONDOR = ("Gondor", "Mordor")


@dataclass(frozen=True)
class WorldMoved:
    """Announced when the date has passed these historical events. Hidden ones are included."""

    events: Sequence["Event"]


def _follow_date(news: News, day: int) -> int:
    """Adjust to a date set by hand, skipping the news of any years jumped over. Returns `heard`."""
    if news.heard is None:
        news.heard = day
    elif year_of(day) > year_of(news.today) + 1:
        news.heard = new_year(year_of(day)) - 1
    news.heard, news.today = min(news.heard, day), day
    return news.heard


def _report_news(ctx: SoloContext, until: int) -> None:
    news = ctx.state.part(News)
    heard = _follow_date(news, ctx.state.day)
    if until <= heard:
        return
    news.heard = until
    if not news.canon:
        return
    from tor_tui.world.history import events_between

    if events := events_between(heard, until, hidden=True):
        _tell_events(ctx, events)
        ctx.announce(WorldMoved(events))


def _report_local_news(ctx: SoloContext) -> None:
    """Report Gondor's and Mordor's events with no delay, in a settlement of Gondor."""
    around, news, day = surroundings(ctx), ctx.state.part(News), ctx.state.day
    if not (news.canon and "Gondor" in around and any(kind in around for kind in DWELLINGS)):
        return
    from tor_tui.world.history import events_between

    since = max(_follow_date(news, day), min(news.heard_in_gondor or 0, day))
    news.heard_in_gondor = day
    if events := [event for event in events_between(since, day) if event.where in _NEAR_GONDOR]:
        _tell_events(ctx, events)


def _tell_events(ctx: SoloContext, events: Sequence["Event"]) -> None:
    lands = ("", *surroundings(ctx))
    # Avoid repeating news if the date was set back.
    reported = {deed["text"] for deed in ctx.records.raw(Deed).values() if deed.get("world")}
    for event in events:
        if event.public and event.heard_in in lands and event.text not in reported:
            entry = ctx.tell(
                event.text,
                kind="news",
                mark="❧",
                detail=_source(ctx, event),
                data={"event": event.id},
            )
            ctx.records.put(
                Deed(
                    id=str(entry.id),
                    day=event.day,
                    text=event.text,
                    scene=entry.scene,
                    world=True,
                    dated=bool(event.date),
                )
            )


def _when(ctx: SoloContext, event: "Event") -> str:
    return format_date(event.day, ctx.state.months) if event.date else str(event.year)


def _source(ctx: SoloContext, event: "Event") -> str:
    return " · ".join(filter(None, ("News", event.where, _when(ctx, event))))


@rules.on(Settled)
def _watch_the_date(ctx: SoloContext, _: Settled) -> None:
    _follow_date(ctx.state.part(News), ctx.state.day)


@rules.on(DaysPassed)
def _days_passed(ctx: SoloContext, passed: DaysPassed) -> None:
    news, day = ctx.state.part(News), ctx.state.day
    _follow_date(news, day - passed.days)
    news.today = day
    # Yuletide opens on 29 Foreyule, three days before the year's first.
    year = year_of(day + 3)
    if year > year_of(day - passed.days + 3) or year_of(day) > year_of(day - passed.days):
        _report_news(ctx, min(day, new_year(year) - 1))
    tags = ctx.active_tags()
    if "journey" not in tags and (passed.safe or "haven" in tags):
        _report_news(ctx, day - _NEWS_DELAY_DAYS)
    if "journey" not in tags:
        _report_local_news(ctx)


@rules.on(Arrived)
def _in_a_haven(ctx: SoloContext, arrived: Arrived) -> None:
    if arrived.known and arrived.known.haven:
        _report_news(ctx, ctx.state.day - _NEWS_DELAY_DAYS)
    _report_local_news(ctx)


class HistoryArgs(Args):
    year: Annotated[int | None, Number("YEAR", 1, LAST_YEAR)] = None
    hidden: bool = False


@rules.command("history", anytime=True, private=True)
def history(ctx: SoloContext, args: HistoryArgs) -> None:
    """Recall what has happened in the wide world until today, or look up any one year.

    `hidden` adds what few or none knew at the time.
    """
    from tor_tui.world.history import events_between

    span = (
        (new_year(args.year) - 1, new_year(args.year + 1) - 1) if args.year else (0, ctx.state.day)
    )
    items = [
        Item(
            " · ".join(
                filter(None, (_when(ctx, event), event.where, "" if event.public else "hidden"))
            ),
            event.text,
        )
        for event in reversed(events_between(*span, hidden=args.hidden))
    ]
    title = f"The world in {args.year}" if args.year else "The world until now"
    ctx.reply(Reply(title, "" if items else "Nothing is recorded.", items))


@rules.settings
def _settings(ctx: SoloContext) -> Iterator[Setting]:
    yield settings.switch_of(
        ctx.state.part(News),
        "canon",
        "The history of the books goes on, as news and as war",
    )
