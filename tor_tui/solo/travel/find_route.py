"""Finding a route on the map, and splitting a long one into stages."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.fronts import Router
from tor_tui.solo.travel.position import Spot, atlas_of, current_spot, find_spot, spot_at
from tor_tui.solo.travel.route import MANNERS, Manner, Peril, RouteHex, TravelRoute
from tor_tui.world.map.geometry import Hex

if TYPE_CHECKING:
    from tor_tui.world.map.atlas import Atlas
    from tor_tui.world.map.survey import Place

_MOST_CALLS = 12


def read_goal(ctx: SoloContext, typed: str) -> tuple[Spot, list[Hex]]:
    """Parse a destination, such as “Erebor via Rivendell”, into its goal and waypoints."""
    if atlas_of(ctx).called(typed):
        return find_spot(ctx, typed), []
    typed = re.sub(r"^to | (by|the)$", "", typed, flags=re.I)
    goal, *calls = re.split(r"(?:^|,? )via(?: |$)", typed, maxsplit=1, flags=re.I)
    if not goal:
        raise Refusal("Name the goal first, as in: Erebor via Rivendell")
    return find_spot(ctx, goal), read_calls(ctx, calls[0]) if calls else []


def read_calls(ctx: SoloContext, typed: str) -> list[Hex]:
    names = [n for n in re.split(r",|\b(?:and|via)\b(?!-)", typed, flags=re.I) if n.strip()]
    if atlas_of(ctx).called(typed):
        names = [typed]
    if not names:
        raise Refusal("Name a place to go through, as in: via Rivendell")
    limits.within(len(names), _MOST_CALLS, "places to go through")
    return [find_spot(ctx, name).at for name in names]


def find_way(
    ctx: SoloContext, goal: Spot, manner: Manner, through: Sequence[Hex] = ()
) -> TravelRoute:
    atlas, start = atlas_of(ctx), current_spot(ctx)
    router = Router(ctx, start.at)
    routes = {m: router.route(goal.at, m, through) for m in MANNERS}
    chosen = routes[manner]
    limits.within(len(chosen), limits.HEXES, "hexes")
    others: dict[Manner, int] = {}
    for other, hexes in routes.items():
        if hexes not in (chosen, *(routes[m] for m in others)):
            others[other] = len(hexes)
    return TravelRoute(
        origin=start.name,
        goal=goal.name,
        start=ground_at(atlas, start.at),
        hexes=[ground_at(atlas, at) for at in chosen],
        perils=perils_on(atlas, [start.at, *chosen]),
        fronts=router.warnings(chosen, routes["shortest"]),
        manner=manner,
        through=list(through),
        where=described(atlas, start.at),
        others=others,
    )


def ground_at(atlas: Atlas, at: Hex) -> RouteHex:
    ground = atlas.ground(at)
    return RouteHex(land=ground.land, road=ground.road, hard=ground.hard, at=at)


def perils_on(atlas: Atlas, track: Sequence[Hex], done: int = 0) -> list[Peril]:
    """The perilous areas that a track enters after hex `done`.

    One that the hero is in is left out.
    """
    found = []
    for peril, run in groupby(enumerate(track), key=lambda step: atlas.ground(step[1]).peril):
        numbers = [number for number, _ in run]
        if peril and numbers[0] > done:
            found.append(
                Peril(name=peril.name, rating=peril.rating, first=numbers[0], last=numbers[-1])
            )
    return found


def described(atlas: Atlas, at: Hex) -> str:
    """A hex in a few words: its place or else its road, and its region."""
    ground = atlas.ground(at)
    landmark = ground.places[0].name if ground.places else ground.way
    return ", ".join(dict.fromkeys(filter(None, (landmark, ground.region))))


def places_on(ctx: SoloContext, way: TravelRoute) -> list[Place]:
    """Every place in the way's hexes, in order."""
    if not way.manner:
        return []
    atlas = atlas_of(ctx)
    return list(dict.fromkeys(p for at in way.track[1:] for p in atlas.ground(at).places))


def halt_at(ctx: SoloContext, at: Hex) -> Spot:
    """Where a traveller would stop in a hex: at its haven, if it has one."""
    atlas = atlas_of(ctx)
    haven = next((place for place in atlas.ground(at).places if place.haven), None)
    return Spot(haven.name, at, haven) if haven else spot_at(atlas, at)


def stages(ctx: SoloContext, way: TravelRoute, longest: int) -> dict[int, str]:
    """Split a route into stages of at most `longest` hexes.

    Returns each halt's name by its index.

    Havens are best, then other places, and the parts are kept as even as that allows.
    """
    track, total = way.track, len(way.hexes)
    if not track or total <= longest:
        return {}
    halts = [halt_at(ctx, at) for at in track]

    def price(n: int) -> float:
        place = halts[n].place
        perilous = any(peril.first <= n <= peril.last for peril in way.perils)
        return (5 if place is None else 2 if place.haven else 3.5) + 100 * perilous

    best: list[tuple[float, list[int]]] = [(0, [])]
    for end in range(1, total + 1):
        cost, stops = min(
            (best[start][0] + ((end - start) / longest) ** 2, best[start][1])
            for start in range(max(end - longest, 0), end)
        )
        best.append((cost + price(end), [*stops, end]))
    return {n: halts[n].name for n in best[total][1][:-1]}
