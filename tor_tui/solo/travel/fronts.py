"""Places that the Enemy holds or besieges: going round them, and telling the hero who is there."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from tor_tui.common.errors import Refusal
from tor_tui.engine.rules import Rules
from tor_tui.solo.canon import News, closed_front, fronts_ahead
from tor_tui.solo.clock import DaysPassed, DaysQuery, RefugeQuery
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import Arrived, atlas_of, surroundings
from tor_tui.solo.travel.route import Manner
from tor_tui.world.history import Front, fronts
from tor_tui.world.map.geometry import Hex, hexes_apart

if TYPE_CHECKING:
    from tor_tui.world.map.atlas import Ground

rules = Rules()

# No journey is reckoned further ahead than this.
_MOST_DAYS = 180


def names_of(ground: Ground) -> list[str]:
    """The names by which a front may take in a hex."""
    return [ground.region, *(place.name for place in ground.places)]


def front_here(ctx: SoloContext) -> Front | None:
    """The front that holds or besieges the place where the hero is."""
    return closed_front(ctx.state, surroundings(ctx))


def closed_spells(ctx: SoloContext) -> list[Front]:
    """Every front that holds or besieges the hero's place, at any date."""
    names = surroundings(ctx) if ctx.state.part(News).canon else []
    return [one for one in fronts() if one.is_closed and one.covers(names)] if names else []


def is_beset(ctx: SoloContext, nights: int = 0) -> bool:
    """Whether the Enemy is at the hero's place today, or was for all of the last `nights`."""
    today = ctx.state.day
    first, last = today - nights, today - min(nights, 1)
    return any(first in one.days and last in one.days for one in closed_spells(ctx))


def in_a_haven(ctx: SoloContext, nights: int = 0) -> bool:
    """Whether the hero is at a free haven on the map, or was for any of the last `nights`."""
    tags = ctx.active_tags()
    return "haven" in tags and "journey" not in tags and not is_beset(ctx, nights)


def days_until_beset(ctx: SoloContext, days: int) -> int | None:
    """The days before the Enemy comes to the hero's place, if that is within `days`."""
    ahead = (one.days.start - ctx.state.day for one in closed_spells(ctx))
    return min((n for n in ahead if 0 < n <= days), default=None)


def no_refuge(ctx: SoloContext) -> str | None:
    """Why the player can have no safe rest here. An author's line may still give one."""
    front = None if ctx.scripted else front_here(ctx)
    return f"{front.sentence(ctx.state.day)} There is no safe rest here." if front else None


def check_refuge(ctx: SoloContext) -> None:
    if reason := no_refuge(ctx):
        raise Refusal(reason)


@rules.on(RefugeQuery)
def _deny_refuge(ctx: SoloContext, query: RefugeQuery) -> None:
    query.denied = no_refuge(ctx)


@rules.on(DaysQuery)
def _stop_when_the_enemy_comes(ctx: SoloContext, query: DaysQuery) -> None:
    query.days += (one.days.start for one in closed_spells(ctx))


@rules.on(DaysPassed)
def _say_that_the_enemy_has_come(ctx: SoloContext, passed: DaysPassed) -> None:
    front = None if "journey" in ctx.active_tags() else front_here(ctx)
    if front and front.days.start > ctx.state.day - passed.days:
        tell_of_front(ctx, front, "There is no safe rest here until that ends.")


def tell_of_front(ctx: SoloContext, front: Front, detail: str = "") -> None:
    ctx.tell(front.sentence(ctx.state.day), detail=detail, kind="prompt", mark="!", tone="dire")


class Router:
    """Finds routes that keep clear of closed fronts, for a hero who leaves `start` today."""

    def __init__(self, ctx: SoloContext, start: Hex) -> None:
        self._atlas, self._start, self._today = atlas_of(ctx), start, ctx.state.day
        self._fronts = [one for one in fronts_ahead(ctx.state, _MOST_DAYS) if one.is_closed]
        self._regions = {name for front in self._fronts for name in front.where}

    def route(self, goal: Hex, manner: Manner, through: Sequence[Hex] = ()) -> list[Hex]:
        """The hexes of a route. The shortest goes straight through, for a player who means to."""
        from tor_tui.world.map.routes import find_route

        is_barred = None if manner == "shortest" else self._is_barred
        return find_route(self._atlas, self._start, goal, manner, through, is_barred).hexes

    def crossed(self, hexes: Sequence[Hex]) -> list[Front]:
        """The closed fronts that a route enters, in order."""
        steps = pairwise(map(self._atlas.ground, (self._start, *hexes)))
        found = [front for here, there in steps for front in self._entered(here, there)]
        return [front for at, front in enumerate(found) if front not in found[:at]]

    def warnings(self, hexes: Sequence[Hex], shortest: Sequence[Hex]) -> list[str]:
        """A sentence for each front on a route, or else for each on the shortest way."""
        if crossed := self.crossed(hexes):
            return [front.sentence(self._today) for front in crossed]
        return [
            f"This way avoids {front.name}, which {front.predicate(self._today)}."
            for front in self.crossed(shortest)
        ]

    def _is_barred(self, here: Ground, there: Ground, goal: Ground) -> bool:
        # Most steps are nowhere near a front, and this is asked of every one that is tried.
        if not (there.places or there.region in self._regions):
            return False
        return any(not front.covers(names_of(goal)) for front in self._entered(here, there))

    def _entered(self, here: Ground, there: Ground) -> list[Front]:
        # A hex takes from half a day, riding, to two days.
        hexes = hexes_apart(self._start, there.at)
        first, last = self._today + hexes // 2, self._today + 2 * hexes
        return [
            front
            for front in self._fronts
            if front.is_active(first, last) and _enters(front, here, there)
        ]


def _enters(front: Front, here: Ground, there: Ground) -> bool:
    if not front.crossing:
        return front.covers(names_of(there)) and not front.covers(names_of(here))
    ends = ((here, there), (there, here))
    return any(front.crossing in names_of(a) and b.region in front.where for a, b in ends)


@rules.on(Arrived)
def _say_who_holds_it(ctx: SoloContext, _: Arrived) -> None:
    if front := front_here(ctx):
        tell_of_front(ctx, front)
