"""Where a mission leads, and the way home from it."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from tor_tui.core.errors import Refusal
from tor_tui.story.missions.state import Loom, Pacing, draw
from tor_tui.story.missions.tables import AMONG_FOLK, Errand
from tor_tui.story.position import atlas_of, standing
from tor_tui.story.state import Story
from tor_tui.story.way import Way
from tor_tui.story.wayfinding import ground_at
from tor_tui.world.geometry import hexes_apart

if TYPE_CHECKING:
    from tor_tui.world.survey import Place

DWELLINGS = ("town", "village", "inn", "house", "camp", "port", "hall")
_NEAREST, _FARTHEST = 2, 9
_ENOUGH = 4
_MOST_DAYS = 14
# A lone hero is not sent where the peril is this great, unless the player chooses it.
_TOO_PERILOUS = 4


def _way_to(play: Story, place: Place) -> Way:
    """The way that /journey would take. Refused if there is none."""
    from tor_tui.world.routes import find_route

    atlas, here = atlas_of(play), standing(play)
    hexes = [ground_at(atlas, at) for at in find_route(atlas, here.at, place.hex, "road").hexes]
    start = ground_at(atlas, here.at)
    return Way(origin=here.name, goal=place.name, start=start, hexes=hexes, manner="road")


def hexes_to(play: Story, place: Place) -> int:
    return len(_way_to(play, place).hexes)


def _days_to(play: Story, place: Place) -> float:
    return play.announce(Pacing(_way_to(play, place))).days


def _reached_directly(play: Story, place: Place) -> bool:
    """False for a place that looks near, but lies over water or behind a range."""
    try:
        return hexes_to(play, place) <= 1.5 * hexes_apart(standing(play).at, place.hex) + 2
    except Refusal:
        return False


def destination(play: Story, errand: Errand, other_than: str = "") -> Place:
    atlas, here = atlas_of(play), standing(play).at
    barred = {other_than, *play.state.part(Loom).visited}

    def apart(place: Place) -> int:
        return hexes_apart(here, place.hex)

    def fits(place: Place) -> bool:
        ground = atlas.ground(place.hex)
        if place.name in barred or (ground.peril and ground.peril.rating >= _TOO_PERILOUS):
            return False
        # The great households have their own tales, and common troubles do not suit them.
        if place.kind == "house" and "house" not in errand.near:
            return False
        return apart(place) >= _NEAREST and (place.kind in DWELLINGS) == (errand.aim in AMONG_FOLK)

    ranked = sorted(filter(fits, atlas.places), key=apart)
    near = [place for n, place in enumerate(ranked) if n < _ENOUGH or apart(place) <= _FARTHEST]
    apt = [p for p in near if {p.kind, atlas.ground(p.hex).cover} & set(errand.near)]
    for pool in (apt, near):
        while pool:
            place = draw(play, pool, lambda place: place.name)
            if _reached_directly(play, place) and _days_to(play, place) <= _MOST_DAYS:
                return place
            pool.remove(place)
    reached = (place for place in ranked if _reached_directly(play, place))
    if nearest := list(islice(reached, _ENOUGH)):
        return min(nearest, key=lambda place: _days_to(play, place))
    raise Refusal("The map shows no way out of here. /accept takes a mission in your own words.")


def nearest_haven(play: Story) -> str:
    """Nothing, if the hero is in one or can reach none."""
    here = standing(play)
    if here.place and here.place.haven:
        return ""
    havens = (place for place in atlas_of(play).places if place.haven)
    ranked = sorted(havens, key=lambda place: hexes_apart(here.at, place.hex))[:_ENOUGH]
    # A haven in the midst of a perilous wood is no place to send the weary.
    ranked.sort(key=lambda place: atlas_of(play).ground(place.hex).peril is not None)
    return next((place.name for place in ranked if _reached_directly(play, place)), "")
