"""Looking at the map."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Annotated

from tor_tui.common.errors import Refusal
from tor_tui.common.text import count
from tor_tui.engine import driver
from tor_tui.engine.entry import Entry
from tor_tui.engine.params import Args, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Reply
from tor_tui.solo.canon import fronts_ahead
from tor_tui.solo.state import Land, SoloContext, whereabouts
from tor_tui.solo.travel.find_route import ground_at
from tor_tui.solo.travel.fronts import names_of
from tor_tui.solo.travel.movement import current_route, trails
from tor_tui.solo.travel.position import (
    Position,
    Spot,
    atlas_of,
    find_spot,
    hex_name,
    lands_called,
    last_known,
    place_names,
)
from tor_tui.world.history import Front
from tor_tui.world.map.geometry import Hex, Point, centre
from tor_tui.world.places import place_in_sentence

if TYPE_CHECKING:
    from tor_tui.world.chart.canvas import Chart
    from tor_tui.world.chart.viewport import Viewport
    from tor_tui.world.map.atlas import Atlas
    from tor_tui.world.map.survey import Place

rules = Rules()

_COLUMNS, _ROWS = 78, 20
# Miles shown to either side when the map opens with no route to display.
_DEFAULT_RADIUS = 130
_DEFAULT_CENTRE = "Bree"


def point_of(spot: Spot) -> Point:
    return spot.place.point if spot.place else centre(spot.at)


@dataclass
class MarkedPlacesQuery:
    """Asks which places to mark on the map.

    Listeners add those that foes hold to `held`, and rumours to `leads`, keyed by the place's name.
    """

    held: list[str] = field(default_factory=list)
    leads: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class MapState:
    """What the map draws of a campaign: the hero, their tracks and the marked places."""

    atlas: "Atlas"
    # Where the map opens: on the hero, unless they have never been `placed` on it.
    hero: Spot
    placed: bool
    travelled: Sequence[Sequence[Hex]]
    ahead: Sequence[Hex]
    # A short status: the journey in progress, or that the hero is off the map.
    bound: str
    # The game's names for one of the map's lands: in a hex, or in general.
    lands: Callable[[Land, Hex | None], list[str]]
    held_by_foes: Sequence["Place"] = ()
    # Each open rumour, by the name of the place that it points to.
    leads: Mapping[str, str] = field(default_factory=dict)
    # The places and regions that history's war has closed today.
    fronts: Sequence[Front] = ()

    @classmethod
    def of(cls, ctx: SoloContext) -> "MapState":
        way = current_route(ctx)
        track, done = (way.track, way.done) if way else ([], 0)
        bound = (
            f"{count(way.left, 'hex', 'hexes')} still to {place_in_sentence(way.goal)}"
            if way
            else ""
        )
        if way and not way.left:
            bound = "The journey's end is in sight"
        hero = last_known(ctx)
        if hero is None:
            bound = f"{ctx.state.hero.name} is off this map, {whereabouts(ctx)}"
        elif not ctx.state.part(Position).sure:
            bound = f"Last known here; now {whereabouts(ctx)}"
        travelled = [*trails(ctx), track[: done + 1]]
        home = hero or find_spot(ctx, _DEFAULT_CENTRE)
        lands = partial(lands_called, ctx)
        atlas = atlas_of(ctx)
        marked = ctx.announce(MarkedPlacesQuery())
        held = [p for name in marked.held if (p := atlas.called(name))]
        fronts = [front for front in fronts_ahead(ctx.state) if front.is_closed]
        ahead = track[done:]
        return cls(
            atlas, home, bool(hero), travelled, ahead, bound, lands, held, marked.leads, fronts
        )

    def framed(self, columns: int, rows: int, spot: Spot | None = None) -> "Viewport":
        """A viewport that holds the hero and `spot`, or else the route or the nearby land."""
        from tor_tui.world.chart.viewport import Viewport

        x, y = point_of(spot or self.hero)
        reach = _DEFAULT_RADIUS if spot is None and not self.ahead else _DEFAULT_RADIUS / 3
        points = [(x - reach, y - reach / 2), (x + reach, y + reach / 2)]
        points += [point_of(self.hero)] if spot else map(centre, self.ahead)
        return Viewport.fitting(points, columns, rows).filled()

    def draw(
        self,
        view: "Viewport",
        spot: Spot | None = None,
        route: Sequence[Hex] = (),
        cursor: Point | None = None,
    ) -> "Chart":
        from tor_tui.world.chart.draw import draw

        return draw(
            self.atlas,
            view,
            hero=(self.hero.place or self.hero.at) if self.placed else None,
            travelled=self.travelled,
            route=route or self.ahead,
            cursor=cursor,
            named=[spot.place] if spot and spot.place else [],
            held=self.held_by_foes,
            leads=[place for name in self.leads if (place := self.atlas.called(name))],
        )

    def facts(self, spot: Spot) -> list[str]:
        """Short phrases that describe a hex."""
        ground = self.atlas.ground(spot.at)
        shut = {"water": "open water", "mountain": "sheer mountain", None: "impassable"}
        going = ground_at(self.atlas, spot.at).called(*self.lands(ground.land, spot.at))
        lead = self.leads.get(spot.place.name) if spot.place else None
        described = (
            f"rumour: {lead}" if lead else "",
            *(f"{one.state} by {one.by}" for one in self.fronts if one.covers(names_of(ground))),
            "held by foes" if spot.place in self.held_by_foes else "",
            "haven" if spot.place and spot.place.haven else "",
            ground.region if spot.place and ground.region != spot.name else "",
            going if ground.passable else shut[ground.obstacle],
            ground.way,
            f"Peril {ground.peril.rating}" if ground.peril else "",
            f"hex {hex_name(spot.at)}" if spot.place else "",
            "corrected" if spot.at in self.atlas.changes else "",
        )
        return [words for words in described if words]


def journey_line(ctx: SoloContext, spot: Spot, manner: str, calls: Sequence[Spot] = ()) -> str:
    """The command that travels to a spot: `/journey`, or `/divert` during a journey."""
    turning = current_route(ctx) and "divert" in ctx.rules.commands
    goal = spot.place.name if spot.place else f"hex {hex_name(spot.at)}"
    if through := [hex_name(call.at) for call in calls if call.at != spot.at]:
        goal += f" via {', '.join(through)}"
    return f"/{'divert' if turning else 'journey'} {goal}" + (
        f" {manner}" if manner != "road" else ""
    )


def preview_journey(
    look: Callable[[], SoloContext], spot: Spot, manner: str, calls: Sequence[Spot] = ()
) -> tuple[Entry, list[Hex]]:
    """The entry and the track that a journey to a spot would have, by the game's own rules.

    `look` returns a throwaway copy of the campaign to run it on.
    """
    ctx = look()
    try:
        driver.run(ctx, journey_line(ctx, spot, manner, calls))
    except Refusal:
        # Show the distance even while another procedure blocks the journey.
        ctx = look()
        ctx.state.stack.clear()
        driver.run(ctx, journey_line(ctx, spot, manner, calls))
    described = next((entry for entry in ctx.entries if entry.kind == "journey"), None)
    if described is None:
        raise Refusal("No journey can begin just now.")
    way = current_route(ctx)
    return described, way.track if way else []


@dataclass
class LocalMapQuery:
    """Asks for a map to show in place of the world's.

    A listener sets `reply` if the hero is in a site.
    """

    reply: Reply | None = None


class MapArgs(Args):
    place: Annotated[str, Text("PLACE", place_names)] = ""


@rules.command("map", anytime=True, private=True)
def map_(ctx: SoloContext, args: MapArgs) -> None:
    """Open the map, at a place or a hex if you name one. In a site, it is the site's map."""
    if not args.place and (local := ctx.announce(LocalMapQuery()).reply):
        ctx.reply(local)
        return
    map_state = MapState.of(ctx)
    spot = find_spot(ctx, args.place) if args.place else None
    chart = map_state.draw(
        map_state.framed(_COLUMNS, _ROWS, spot), spot, cursor=point_of(spot) if spot else None
    )
    about = spot or map_state.hero
    note = about.place.note if about.place else ""
    described = (" · ".join(map_state.facts(about)), note) if spot or map_state.placed else ()
    text = "\n".join(filter(None, (str(chart), *described)))
    ctx.reply(
        Reply(
            about.name if described else map_state.bound,
            text,
            screen="map",
            subject=spot.name if spot else "",
        )
    )
