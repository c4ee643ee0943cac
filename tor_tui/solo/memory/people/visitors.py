"""Friends who are met far from home, and the sentence that says why."""

from collections.abc import Iterable

from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import atlas_of, last_known
from tor_tui.solo.writing.sentences import sentence
from tor_tui.world.map.geometry import hexes_apart
from tor_tui.world.places import place_in_sentence

# Anyone may be this many hexes from home without remark.
_NEIGHBOURHOOD = 4
# Someone who was seen in these parts within so many days has not had time to go home.
_DAYS_OF_A_VISIT = 60


def is_visitor(ctx: SoloContext, person: Subject, places: Iterable[str] = ()) -> bool:
    """Whether this is a friend with no known reason to be here, or at one of `places`."""
    # Asked first, so that most episodes need not load the map.
    if person.mark != "friend" or person.at or not person.home:
        return False
    atlas, spot = atlas_of(ctx), last_known(ctx)
    if not (spot and atlas.called(person.home)):
        return False
    is_lately_seen = person.seen is not None and ctx.state.day - person.seen <= _DAYS_OF_A_VISIT
    haunts = [person.home, person.seen_at] if is_lately_seen else [person.home]
    meetings = [spot.at, *(place.hex for place in map(atlas.called, places) if place)]
    return all(
        hexes_apart(haunt.hex, meeting) > _NEIGHBOURHOOD
        for haunt in filter(None, map(atlas.called, haunts))
        for meeting in meetings
    )


def reason_for_visit(ctx: SoloContext, name: str, home: str) -> str:
    return sentence(ctx, "visitor", name=name, home=place_in_sentence(home))
