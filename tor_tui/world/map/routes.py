"""Finding the way from one hex to another."""

from collections import Counter
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import groupby, pairwise
from math import inf
from typing import Literal, NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.world.map.atlas import Atlas, Ground
from tor_tui.world.map.geometry import HEX_MILES, Hex, hexes_apart
from tor_tui.world.map.survey import Land, Peril, Place

Manner = Literal["road", "shortest", "safest"]
# Given a step from one hex to the next, and the hex that is being made for.
Barred = Callable[[Ground, Ground, Ground], bool]
# The longest way round a barred step, in hexes of good road.
_LONGEST_DETOUR = 40


class Route(NamedTuple):
    start: Hex
    # Each hex entered, in order. The start is left out, so a way within one hex has none.
    steps: tuple[Ground, ...]

    @property
    def hexes(self) -> list[Hex]:
        return [step.at for step in self.steps]

    @property
    def miles(self) -> int:
        return HEX_MILES * len(self.steps)

    @property
    def via(self) -> list[Place]:
        """Every place in the hexes entered, in order."""
        return list(dict.fromkeys(place for step in self.steps for place in step.places))

    @property
    def lands(self) -> Counter[Land]:
        return Counter(step.land for step in self.steps)

    @property
    def perils(self) -> list[Peril]:
        """Each perilous area, once for every time that it is entered."""
        return [peril for peril, _ in groupby(step.peril for step in self.steps) if peril]


def find_route(
    atlas: Atlas,
    start: Hex,
    goal: Hex,
    manner: Manner = "road",
    through: Sequence[Hex] = (),
    is_barred: Barred | None = None,
) -> Route:
    """The best way in the given manner, calling at each of `through` in turn.

    It takes a step that `is_barred` only if there is no way round, or none but a very long one.
    """
    steps: list[Ground] = []
    for here, there in pairwise((start, *through, goal)):
        steps += _leg(atlas, atlas.ground(here), atlas.ground(there), manner, is_barred)
    return Route(start, tuple(steps))


_DANGER: dict[Land, float] = {"border": 1, "wild": 1.6, "dark": 2.6}


def _peril_met(here: Ground, there: Ground) -> int:
    return there.peril.rating if there.peril and there.peril != here.peril else 0


def _by_road(here: Ground, there: Ground, on_way: bool) -> float:
    if on_way:
        return 1 if there.road else 1.2
    # Leaving a way has a price of its own, or every bend would be cut.
    leaving = 2 if here.way else 0
    rough = 0.6 * there.hard + 0.2 * _DANGER[there.land] + 2 * _peril_met(here, there)
    return 1.8 + leaving + rough


def _safest(here: Ground, there: Ground, on_way: bool) -> float:
    # An event falls about every third hex, so each one that a peril forces is worth three.
    danger = _DANGER[there.land] * (1 + 3 * _peril_met(here, there))
    # Otherwise avoiding every peril would send the route through weeks of snow.
    danger *= 2 if there.cover == "snow" else 1
    return danger * (1.3 + 0.4 * there.hard - 0.3 * there.road) + (0 if on_way else 0.01)


def _shortest(here: Ground, there: Ground, on_way: bool) -> float:
    # The fraction only chooses among ways of equal length.
    return 1 + (_safest(here, there, on_way) + 2 * there.hard) / 10_000


# No step costs less than 1, which lets the count of hexes guide the search.
_COSTS: dict[Manner, Callable[[Ground, Ground, bool], float]] = {
    "road": _by_road,
    "shortest": _shortest,
    "safest": _safest,
}


def _leg(
    atlas: Atlas, start: Ground, goal: Ground, manner: Manner, is_barred: Barred | None
) -> list[Ground]:
    if not goal.passable and goal.at != start.at:
        why = {"water": "is open water", "mountain": "is sheer mountain", None: "is impassable"}
        raise Refusal(f"That hex {why[goal.obstacle]}. Choose another, or correct the map.")
    cost = _COSTS[manner]
    (aq, ar), (bq, br) = start.at, goal.at
    best, came_from, done = {start.at: 0.0}, dict[Hex, Ground](), set[Hex]()
    frontier = [(0.0, start.at)]
    while frontier and (at := heappop(frontier)[1]) != goal.at:
        if at in done:
            continue
        done.add(at)
        here, so_far = atlas.ground(at), best[at]
        for there, on_way in atlas.exits(at):
            if (step := there.at) in done:
                continue
            # Of ways that are otherwise alike, this prefers the one nearest the straight line.
            stray = abs((step[0] - aq) * (br - ar) - (step[1] - ar) * (bq - aq)) * 3e-10
            total = so_far + cost(here, there, on_way) + stray
            if is_barred and is_barred(here, there, goal):
                total += _LONGEST_DETOUR
            if total < best.get(step, inf):
                best[step], came_from[step] = total, here
                heappush(frontier, (total + hexes_apart(step, goal.at), step))
    if goal.at not in best:
        names = atlas.whereabouts(start.at), atlas.whereabouts(goal.at)
        raise Refusal(f"No way leads from {names[0]} to {names[1]}.")
    steps = []
    while goal.at != start.at:
        steps.append(goal)
        goal = came_from[goal.at]
    return steps[::-1]
