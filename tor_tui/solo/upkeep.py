"""Rest and upkeep: the arguments that games share, and the events of a long rest."""

from dataclasses import dataclass
from typing import Annotated, Literal

from tor_tui.engine.params import Args, Number, Text
from tor_tui.solo.clock import pass_days, wait_days
from tor_tui.solo.moments import Moment
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.fronts import days_until_beset, front_here, no_refuge
from tor_tui.solo.writing.annal import record_rest
from tor_tui.world.calendar import new_year, year_of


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
    return f"First finish the /{busy[-1]}, or /abandon it." if busy else no_refuge(ctx)


def _days_to_new_year(ctx: SoloContext) -> int:
    return new_year(year_of(ctx.state.day) + 1) - ctx.state.day


def becomes_yule(ctx: SoloContext, days: int) -> bool:
    """Whether the year would turn during a rest of `days`, which makes it Yule.

    A script's rest stays as it was written, since its author may keep Yule in the next passage.
    """
    return days >= _days_to_new_year(ctx) and not ctx.scripted


def cut_short(ctx: SoloContext, last_day: int, *, yule: bool) -> int | None:
    """The days that a rest until `last_day` will have, if the Enemy comes by then.

    Such a rest is no Yule. A script's Yule is kept as it was written.
    """
    return None if yule and ctx.scripted else days_until_beset(ctx, last_day - ctx.state.day)


def say_if_cut_short(ctx: SoloContext) -> None:
    if front_here(ctx):
        ctx.tell("The rest is cut short.", mark="☾")


def stay(ctx: SoloContext, args: Stay, days: int, told: str) -> None:
    yule = args.yule or becomes_yule(ctx, days)
    days = _days_to_new_year(ctx) if yule else days
    if left := cut_short(ctx, ctx.state.day + days, yule=yule):
        yule = False
        wait_days(ctx, left, safe=True)
        say_if_cut_short(ctx)
    elif yule:
        wait_days(ctx, days, safe=True)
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
