"""Planning a journey and moving along its route. Each game handles its own events."""

from dataclasses import dataclass, field
from typing import Annotated
from zlib import crc32

from tor_tui.common import limits
from tor_tui.common.errors import Incomplete, Refusal
from tor_tui.common.text import count, join_words
from tor_tui.engine.entry import Fact
from tor_tui.engine.params import Args, Keyed, Number, Text
from tor_tui.engine.records import Record
from tor_tui.solo.state import Land, SoloContext, in_a_fight
from tor_tui.solo.travel import find_route, position
from tor_tui.solo.travel.position import Arrived, Position, atlas_of, hex_name, place_names
from tor_tui.solo.travel.route import MANNERS, Manner
from tor_tui.solo.travel.route import RouteHex as RouteHex
from tor_tui.solo.travel.route import TravelRoute as TravelRoute
from tor_tui.solo.writing.scenes import leave_scene, move_on
from tor_tui.world.calendar import year_of
from tor_tui.world.map.geometry import Hex
from tor_tui.world.places import place_in_sentence

_LANDMARKS = 4
_HALT = "a halt on the way to "


class Destination(Args):
    place: Annotated[str, Text("PLACE", place_names, joins=("via",))]
    hexes: Annotated[int | None, Number("HEXES", 1, limits.HEXES)] = None
    land: Land = "wild"
    road: bool = False
    hard: bool = False
    # How many of the hexes are hard, where not all are.
    rough: Annotated[int, Keyed("rough", 0, limits.HEXES)] = 0
    shortest: bool = False
    safest: bool = False


class SetOut(Fact):
    kind = "journey"
    mark = "➤"

    origin: str
    goal: str
    hexes: int
    via: list[str]
    outlook: str

    def as_text(self) -> str:
        length = count(self.hexes, "hex", "hexes") if self.hexes else "a short walk"
        if self.origin == self.goal and not self.hexes:
            return f"Already at {place_in_sentence(self.goal)}"
        return f"From {place_in_sentence(self.origin)} to {place_in_sentence(self.goal)}: {length}"

    def as_detail(self) -> str:
        return self.outlook


@dataclass
class AwaitedQuery:
    """Asks for the places at which a story waits. Such a name is never short for another."""

    places: list[str] = field(default_factory=list)


class Trail(Record):
    """A route that was travelled. A repeated route is stored once."""

    kind = "trail"

    hexes: str
    years: list[int] = []


def trails(ctx: SoloContext, years: range | None = None) -> list[list[Hex]]:
    return [
        [at for word in trail.hexes.split() if (at := position.numbered_hex(word))]
        for trail in ctx.records.all(Trail)
        if years is None or any(year in years for year in trail.years)
    ]


def current_route(ctx: SoloContext) -> TravelRoute | None:
    ways = (getattr(frame, "way", None) for frame in ctx.state.stack)
    return next((way for way in ways if isinstance(way, TravelRoute)), None)


def cannot_set_out(ctx: SoloContext) -> str | None:
    if any(frame.doing == "journey" for frame in ctx.state.stack):
        divert = " /divert it to another goal," if "divert" in ctx.rules.commands else ""
        return f"A journey is already under way. Finish it,{divert} or /abandon it."
    if "fellowship" in ctx.active_tags():
        return "The road must wait until the Fellowship phase is over."
    return in_a_fight(ctx)


def check_destination(ctx: SoloContext, args: Destination) -> None:
    """Ask for the hexes if the map cannot measure the way. It finds no route, which is slow."""
    if args.hexes is not None:
        return
    hint = f"For a place off the map, give its hexes too: /journey {args.place} 9"
    is_charted = atlas_of(ctx).called(args.place) or position.numbered_hex(args.place)
    if not is_charted and args.place in ctx.announce(AwaitedQuery()).places:
        raise Incomplete(f"The map does not show {args.place}. {hint}")
    try:
        find_route.read_goal(ctx, args.place)
        position.current_spot(ctx)
    except Refusal as refusal:
        is_unknown = str(refusal).startswith("There is no place")
        raise Incomplete(f"{refusal} {hint}" if is_unknown else str(refusal)) from None


def plan(ctx: SoloContext, args: Destination) -> TravelRoute:
    """Plan a route. One found on the map has no hexes if the goal is in the current hex."""
    if args.hexes is not None:
        return _by_hand(ctx, args, args.hexes)
    return _by_the_map(ctx, args)


def _by_hand(ctx: SoloContext, args: Destination, total: int) -> TravelRoute:
    if args.shortest or args.safest:
        raise Refusal("Leave out the hexes, and the map will find that way.")
    if args.rough > total:
        raise Refusal(f"Of {total} hexes, {args.rough} cannot be hard.")
    rough = total if args.hard else args.rough
    # The hard hexes are spread evenly along the way.
    hard = ((n + 1) * rough // total > n * rough // total for n in range(total))
    hexes = [RouteHex(land=args.land, road=args.road, hard=is_hard) for is_hard in hard]
    start = RouteHex(land=ctx.state.land)
    return TravelRoute(origin=ctx.state.place, goal=args.place, hexes=hexes, start=start)


def _by_the_map(ctx: SoloContext, args: Destination) -> TravelRoute:
    if args.rough:
        raise Refusal("The map knows which hexes are hard. Give HEXES to measure the way by hand.")
    if args.road + args.shortest + args.safest > 1:
        raise Refusal("Choose one of road, shortest and safest.")
    goal, calls = find_route.read_goal(ctx, args.place)
    manner: Manner = "shortest" if args.shortest else "safest" if args.safest else "road"
    way = find_route.find_way(ctx, goal, manner, calls)
    # Terrain that the player typed overrides the map.
    for ground in way.hexes:
        ground.hard |= args.hard
        if "land" in args.model_fields_set:
            ground.land = args.land
    return way


def set_out(ctx: SoloContext, way: TravelRoute, outlook: str, lands: str = "") -> None:
    """Record the start of a journey. `outlook` is the game's summary, such as its days."""
    move_on(ctx)
    places = find_route.places_on(ctx, way)
    sentences = [outlook] if way.hexes else []
    if way.manner and way.hexes:
        passed = [p for p in places if p.hex != way.track[-1] and p.name not in outlook]
        chief = sorted(passed, key=lambda place: (place.hex not in way.through, not place.haven))
        named = join_words(
            place_in_sentence(place.name) for place in passed if place in chief[:_LANDMARKS]
        )
        roadless = way.manner == "road" and not any(ground.road for ground in way.hexes)
        manner = "Across country" if roadless else MANNERS[way.manner]
        sentences.append(manner + (f", past {named}" if named else "") + ".")
        sentences.append(f"Hexes: {lands or way.lands()}.")
    if warning := way.warning():
        sentences.append(warning)
    if way.manner and not ctx.state.part(Position).sure:
        origin = place_in_sentence(way.origin)
        sentences.append(f"The map does not show where you are, so this is reckoned from {origin}.")
    via = [place.name for place in places]
    ctx.record(
        SetOut(
            origin=way.origin,
            goal=way.goal,
            hexes=len(way.hexes),
            via=via,
            outlook=" ".join(sentences),
        )
    )
    if not way.manner:
        ctx.state.land = way.underfoot.land


def advance_along(ctx: SoloContext, way: TravelRoute, hexes: int) -> int:
    """Move along the route. Returns the hexes covered."""
    depart(ctx, way)
    hexes = min(hexes, way.left)
    way.done += hexes
    if at := way.underfoot.at:
        position.stand(ctx, at)
        # The goal may share its hex with another place.
        way.where = find_route.described(atlas_of(ctx), at) if way.left else way.goal
    else:
        position.stray(ctx)
    ctx.state.land = way.underfoot.land
    return hexes


def call_at(ctx: SoloContext, way: TravelRoute, name: str) -> None:
    """Arrive at a place on the route, or at its end."""
    position.move_to_place(ctx, name)
    known = atlas_of(ctx).called(name)
    if name != way.goal:
        ctx.tell(ctx.state.they(f"comes to {place_in_sentence(name)}."), kind="waypoint", mark="➤")
    leave_scene(ctx, f"at {place_in_sentence(name)}")
    ctx.announce(Arrived(name, known, way.goal))


def arrive(ctx: SoloContext, way: TravelRoute) -> None:
    depart(ctx, way)
    way.done = len(way.hexes)
    leave_trail(ctx, way)
    call_at(ctx, way, way.goal)


def stop_short(ctx: SoloContext, way: TravelRoute) -> None:
    if not way.begun:
        if not way.manner:
            ctx.state.land = way.start.land
        return
    leave_trail(ctx, way)
    if not way.left:
        position.move_to_place(ctx, way.goal)
        return
    name, at = f"{_HALT}{place_in_sentence(way.goal)}", way.underfoot.at
    if at and (halt := find_route.halt_at(ctx, at)).place:
        position.move_to_place(ctx, halt.name)
    elif at:
        ctx.state.place = name
        position.stand(ctx, at)
    else:
        position.move_to_place(ctx, name)


def leave_trail(ctx: SoloContext, way: TravelRoute) -> None:
    if len(track := way.track[: way.done + 1]) > 1:
        hexes = " ".join(map(hex_name, min(track, track[::-1])))
        key = f"{crc32(hexes.encode()):x}"
        trail = ctx.records.get(Trail, key) or Trail(id=key, hexes=hexes)
        trail.years = sorted({*trail.years, year_of(ctx.state.day)})
        ctx.records.put(trail)


def depart(ctx: SoloContext, way: TravelRoute) -> None:
    """Mark the journey as begun.

    A game whose march opens with a roll calls this before the roll.
    """
    if way.hexes:
        leave_scene(ctx, way.status())
    way.begun, way.others = True, {}


def is_nameless(place: str) -> bool:
    """Whether a place's name is only a hex number or a halt, and so unfit for the tale."""
    return bool(position.numbered_hex(place)) or place.startswith(_HALT)
