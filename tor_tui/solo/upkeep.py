"""Rest and upkeep: the arguments that games share, and the events of a long rest."""

from dataclasses import dataclass
from typing import Annotated, Literal

from tor_tui.engine.params import Args, Number, Text
from tor_tui.solo.canon import fronts_ahead
from tor_tui.solo.clock import pass_days, wait_days
from tor_tui.solo.moments import Moment
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.fronts import front_here, tell_of_front
from tor_tui.solo.travel.position import surroundings
from tor_tui.solo.writing.annal import record_rest
from tor_tui.world.calendar import new_year, year_of
from tor_tui.world.history import Front


class Rest(Args):
    length: Literal["short", "prolonged"] = "prolonged"
    safe: bool = False


class Dread(Args):
    points: Annotated[int, Number("POINTS", 1, 99)]
    source: Annotated[str, Text("SOURCE")] = ""


class Stay(Args):
    yule: bool = False


def cannot_stay(ctx: SoloContext) -> str | None:
    """Why a long rest cannot begin. An adventure does not block one, since it may request it."""
    busy = [frame.doing for frame in ctx.state.stack if frame.doing]
    return f"First finish the /{busy[-1]}, or /abandon it." if busy else None


def _days_to_new_year(ctx: SoloContext) -> int:
    return new_year(year_of(ctx.state.day) + 1) - ctx.state.day


def becomes_yule(ctx: SoloContext, days: int) -> bool:
    """Whether the year would turn during a rest of `days`, which makes it Yule.

    A script's rest stays as it was written, since its author may keep Yule in the next passage.
    """
    return days >= _days_to_new_year(ctx) and not ctx.scripted


def _first_to_close(ctx: SoloContext, days: int) -> Front | None:
    """The front that will hold or besiege the hero's place within so many days, if any will."""
    coming = (one for one in fronts_ahead(ctx.state, days) if one.days.start > ctx.state.day)
    closing = [one for one in coming if one.is_closed and one.covers(surroundings(ctx))]
    return min(closing, key=lambda one: one.days.start, default=None)


def stay(ctx: SoloContext, args: Stay, days: int, told: str) -> None:
    if yule := args.yule or becomes_yule(ctx, days):
        wait_days(ctx, _days_to_new_year(ctx), safe=True)
    elif front := _first_to_close(ctx, days):
        wait_days(ctx, front.days.start - ctx.state.day, safe=True)
        tell_of_front(ctx, front, "The rest is cut short.")
    else:
        pass_days(ctx, days, safe=True, told=told)
    ctx.announce(Moment("yule" if yule else "rest"))
    if yule or not front_here(ctx):
        record_rest(ctx, yule=yule)


@dataclass(frozen=True)
class LongRestBegan:
    """Announced when a long rest has begun, and its scene is open."""

    yule: bool


@dataclass(frozen=True)
class YuleCame:
    """Announced at the Yule that ends `year`."""

    year: int


@dataclass(frozen=True)
class LongRestEnded:
    """Announced when a long rest is over, and a new chapter is open."""

    yule: bool
