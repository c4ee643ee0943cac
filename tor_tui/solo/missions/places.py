"""Where a mission leads, and the way home from it."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.solo.canon import closed_front, fronts_ahead
from tor_tui.solo.missions.state import MissionState, TravelTimeQuery, draw
from tor_tui.solo.missions.tables import AMONG_FOLK, Errand
from tor_tui.solo.state import Land, SoloContext
from tor_tui.solo.travel.find_route import ground_at, perils_on
from tor_tui.solo.travel.fronts import Router, names_of
from tor_tui.solo.travel.position import (
    atlas_of,
    current_spot,
    last_known,
    names_around,
    surroundings,
)
from tor_tui.solo.travel.route import TravelRoute
from tor_tui.world.history import Front
from tor_tui.world.map.geometry import hexes_apart
from tor_tui.world.places import DWELLINGS, secret_places

if TYPE_CHECKING:
    from tor_tui.world.map.survey import Place

_NEAREST, _FARTHEST = 2, 9
_ENOUGH = 4
_MOST_DAYS = 14
_LONGEST_WAY = 15
# A lone hero is not sent where the peril is this great, unless the player chooses it.
_TOO_PERILOUS = 4
# Nor through peril this great, to a place that lies beyond it.
_TOO_PERILOUS_TO_CROSS = 3


class MissionPlace(NamedTuple):
    """A place, and how far it is from where the hero stands."""

    name: str
    kind: str
    cover: str
    land: Land
    hexes: int


def _route_to(ctx: SoloContext, place: Place) -> TravelRoute:
    """The way that /journey would take. Refused if there is none."""
    atlas, here = atlas_of(ctx), current_spot(ctx)
    hexes = [ground_at(atlas, at) for at in Router(ctx, here.at).route(place.hex, "road")]
    start = ground_at(atlas, here.at)
    return TravelRoute(origin=here.name, goal=place.name, start=start, hexes=hexes, manner="road")


def describe_place(ctx: SoloContext, typed: str) -> MissionPlace:
    """Look up a place, with its terrain and its distance from the hero.

    Refuses if no route leads there.
    """
    place = atlas_of(ctx).place(typed)
    ground, hexes = atlas_of(ctx).ground(place.hex), len(_route_to(ctx, place).hexes)
    return MissionPlace(place.name, place.kind, ground.cover, ground.land, hexes)


def place_called(ctx: SoloContext, typed: str) -> str:
    """The full name of a place on the map. Refused if there is none."""
    return atlas_of(ctx).place(typed).name


def fronts_before(ctx: SoloContext, place: Place, days: int = _MOST_DAYS) -> list[Front]:
    """The war fronts that cover a place within `days`: by default, a mission's longest journey."""
    names = (place.region, *names_of(atlas_of(ctx).ground(place.hex)))
    return [front for front in fronts_ahead(ctx.state, days) if front.covers(names)]


def has_armies(ctx: SoloContext, place: Place, days: int = _MOST_DAYS) -> bool:
    return any(front.state != "at war" for front in fronts_before(ctx, place, days))


def crosses_a_front(ctx: SoloContext, place: Place) -> bool:
    """Whether the way to a place enters land that is held or besieged."""
    return bool(Router(ctx, current_spot(ctx).at).crossed(_route_to(ctx, place).track[1:]))


def _is_perilous(ctx: SoloContext, place: Place) -> bool:
    peril = atlas_of(ctx).ground(place.hex).peril
    return peril is not None and peril.rating >= _TOO_PERILOUS_TO_CROSS


def _places_for_errands(ctx: SoloContext) -> list[Place]:
    """The places to which the world may send the hero unasked.

    None is secret, since the world cannot come visiting there. The South is far from the other
    lands and unlike them, so a hero in Gondor is kept there, and one in Rohan to those two.
    """
    atlas, here = atlas_of(ctx), last_known(ctx)
    places = [place for place in atlas.places if place.name not in secret_places()]
    around = names_around(atlas, here.at, "") if here else []
    lands = {"Gondor"} if "Gondor" in around else {"Gondor", "Rohan"} if "Rohan" in around else None
    if lands is None:
        return places
    return [place for place in places if lands.intersection(names_around(atlas, place.hex, ""))]


def nearest_places(ctx: SoloContext, sort: str) -> list[str]:
    """Other places that are "a settlement", "a wild place" or "a haven", the nearest first."""
    if not (here := last_known(ctx)):
        return []
    places = _places_for_errands(ctx)
    if sort == "a wild place":
        places = [p for p in places if not (_is_perilous(ctx, p) or has_armies(ctx, p))]
    found = [(hexes_apart(here.at, p.hex), p.name, p.kind, p.haven) for p in places]
    return [
        name
        for _, name, kind, haven in sorted(found)
        if name != ctx.state.place
        and (haven if sort == "a haven" else (kind in DWELLINGS) == (sort == "a settlement"))
    ]


def _hardship(ctx: SoloContext, place: Place) -> tuple[bool, float]:
    """How hard a place is to reach: whether the route crosses great peril, and its length.

    A length of 1 is the longest that a mission should ask.
    """
    way = _route_to(ctx, place)
    crossed = (peril for peril in perils_on(atlas_of(ctx), way.track) if peril.last < way.left)
    length = max(ctx.announce(TravelTimeQuery(way)).days / _MOST_DAYS, way.left / _LONGEST_WAY)
    return any(peril.rating >= _TOO_PERILOUS_TO_CROSS for peril in crossed), length


def _reached_directly(ctx: SoloContext, place: Place) -> bool:
    """Whether the route to a place crosses no front, and takes no long way round the terrain."""
    from tor_tui.world.map.routes import find_route

    here = current_spot(ctx).at
    try:
        hexes = len(find_route(atlas_of(ctx), here, place.hex).hexes)
    except Refusal:
        return False
    return hexes <= 1.5 * hexes_apart(here, place.hex) + 2 and not crosses_a_front(ctx, place)


def destination(ctx: SoloContext, errand: Errand, other_than: str = "") -> MissionPlace:
    barred = {other_than, *ctx.state.part(MissionState).visited}
    return describe_place(ctx, _on_the_map(ctx, errand, barred).name)


def _suits(errand: Errand, kind: str) -> bool:
    return (kind in DWELLINGS) == (errand.aim in AMONG_FOLK)


def _on_the_map(ctx: SoloContext, errand: Errand, barred: set[str]) -> Place:
    atlas, here = atlas_of(ctx), current_spot(ctx).at

    def apart(place: Place) -> int:
        return hexes_apart(here, place.hex)

    def fits(place: Place) -> bool:
        ground = atlas.ground(place.hex)
        if place.name in barred or (ground.peril and ground.peril.rating >= _TOO_PERILOUS):
            return False
        # The great households have their own tales, and common troubles do not suit them.
        if place.kind == "house" and "house" not in errand.near:
            return False
        is_apt = apart(place) >= _NEAREST and _suits(errand, place.kind)
        return is_apt and not has_armies(ctx, place)

    ranked = sorted(filter(fits, _places_for_errands(ctx)), key=apart)
    near = [place for n, place in enumerate(ranked) if n < _ENOUGH or apart(place) <= _FARTHEST]
    apt = [p for p in near if {p.kind, atlas.ground(p.hex).cover} & set(errand.near)]
    for pool in (apt, near):
        while pool:
            place = draw(ctx, pool, lambda place: place.name)
            if _reached_directly(ctx, place) and _hardship(ctx, place) <= (False, 1):
                return place
            pool.remove(place)
    reached = (place for place in ranked if _reached_directly(ctx, place))
    if nearest := list(islice(reached, _ENOUGH)):
        return min(nearest, key=lambda place: _hardship(ctx, place))
    raise Refusal("The map shows no way out of here. /accept takes a mission in your own words.")


def is_without_shelter(ctx: SoloContext) -> bool:
    """Whether the map shows no haven or settlement here, or only one that the Enemy holds."""
    around = surroundings(ctx)
    front = closed_front(ctx.state, around)
    is_wild = {"haven", *DWELLINGS}.isdisjoint(around)
    return bool(around) and (is_wild or (front is not None and front.state == "held"))


def nearest_haven(ctx: SoloContext) -> str:
    """The name of the nearest haven, or "" if the hero is in one or can reach none."""

    def is_open(place: Place) -> bool:
        return place.haven and not closed_front(ctx.state, (place.name, place.region))

    here = last_known(ctx)
    if not here or (here.place and is_open(here.place)):
        return ""
    havens = filter(is_open, _places_for_errands(ctx))
    ranked = sorted(havens, key=lambda place: hexes_apart(here.at, place.hex))[:_ENOUGH]
    # One in the same country comes first, so that missions do not drift over a border unasked.
    around = set(names_around(atlas_of(ctx), here.at, ""))
    ranked.sort(key=lambda place: around.isdisjoint(names_around(atlas_of(ctx), place.hex, "")))
    # A haven in the midst of a perilous wood is no place to send the weary.
    ranked.sort(key=lambda place: atlas_of(ctx).ground(place.hex).peril is not None)
    return next((place.name for place in ranked if _reached_directly(ctx, place)), "")
