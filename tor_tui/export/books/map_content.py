"""What a book's map has to show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from tor_tui.export.privacy.filter import Privacy
from tor_tui.sites.model import known_sites
from tor_tui.sites.plan import Plan, plan_of
from tor_tui.solo.map.view import MarkedPlacesQuery, point_of
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.movement import current_route, trails
from tor_tui.solo.travel.position import Position, Spot, atlas_of, current_spot
from tor_tui.world.calendar import year_of
from tor_tui.world.map.atlas import Additions, Atlas
from tor_tui.world.map.corrections import Corrections
from tor_tui.world.map.geometry import Hex, Point, centre
from tor_tui.world.map.survey import Place, survey
from tor_tui.world.places import place_in_sentence


def site_plans(ctx: SoloContext, years: range, privacy: Privacy) -> Iterator[Plan]:
    """Yield a plan of each site explored in these years, showing what was known by their end."""
    for site in known_sites(ctx):
        first_seen = {at: year_of(a.seen) for at, a in enumerate(site.areas) if a.seen is not None}
        if any(year in years for year in first_seen.values()) and not privacy.hides(site.name):
            yield plan_of(
                site, [at for at in site.seen if first_seen[at] < years.stop], privacy.text
            )


class Roads(NamedTuple):
    atlas: Atlas
    tracks: Sequence[Sequence[Hex]]
    # None for a hero who has never been anywhere that the map shows.
    hero: Spot | None
    caption: str
    held_by_foes: Sequence[Place] = ()

    @classmethod
    def of(cls, ctx: SoloContext, years: range) -> Self:
        route, position = current_route(ctx), ctx.state.part(Position)
        tracks = [*trails(ctx, years), route.track[: route.done + 1] if route else []]
        tracks = [track for track in tracks if len(track) > 1]
        hero = current_spot(ctx) if position.at else None
        preface = "" if tracks else "No journey has been made by the map. "
        where = route.status() if route else f"at {place_in_sentence(ctx.state.place)}"
        where += "" if position.sure else ", which the map does not show"
        atlas = atlas_of(ctx)
        # Who holds a place is known only as of today, so a book of earlier years does not say.
        names = ctx.announce(MarkedPlacesQuery()).held if year_of(ctx.state.day) in years else []
        held = list(filter(None, map(atlas.called, names)))
        return cls(atlas, tracks, hero, f"{preface}These pages leave the hero {where}.", held)

    def within(self, privacy: Privacy) -> Self:
        """A copy of this map without the names and player-added places that `privacy` hides."""
        places = [place for place in self.atlas.added if not privacy.hides(place.name)]
        corrections = Corrections(places=places, hexes=list(self.atlas.changes.values()))
        regions = Additions(regions=self.atlas.additions.regions)
        atlas = Atlas(corrections, regions, self.atlas.hidden)
        hero = self.hero
        if hero and privacy.hides(hero.name):
            hero = Spot("", hero.at, None)
        held = [place for place in self.held_by_foes if not privacy.hides(place.name)]
        legend = " A cross marks a place that is held by foes." if held else ""
        caption = privacy.text(self.caption) + legend
        return self._replace(atlas=atlas, hero=hero, caption=caption, held_by_foes=held)

    @property
    def halts(self) -> list[Place]:
        """The hero's current place, then the places at which a journey began or ended."""
        ends = (self.atlas.ground(at).places for t in self.tracks for at in (t[0], t[-1]))
        places = [self.hero and self.hero.place, *(found[0] for found in ends if found)]
        return list(dict.fromkeys(place for place in places if place))

    @property
    def points(self) -> list[Point]:
        """The points that the map must include: all of it, if the hero has been nowhere on it."""
        if self.hero is None:
            return list(survey().corners)
        trodden = (centre(at) for track in self.tracks for at in track)
        return [point_of(self.hero), *trodden, *(place.point for place in self.held_by_foes)]
