"""The map that a campaign travels: the survey, under the player's packs and corrections."""

from collections.abc import Collection, Iterator
from functools import cached_property
from math import dist
from typing import NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import join_words, matches, name_key, pick
from tor_tui.world.map.corrections import Corrections, HexChange
from tor_tui.world.map.geometry import DIRECTIONS, Hex, Point, hexes_within
from tor_tui.world.map.grid import Obstacle
from tor_tui.world.map.survey import Cover, Land, Peril, Place, Region, survey


class Ground(NamedTuple):
    """The terrain and features of one hex."""

    at: Hex
    region: str
    cover: Cover
    land: Land
    hard: bool
    road: bool
    # The name of the road or path that runs here, or nothing. A path gives no bonus.
    way: str
    peril: Peril | None
    places: tuple[Place, ...]
    arnor: bool
    obstacle: Obstacle | None
    passable: bool


class Additions(Model):
    """What the player's packs add to the survey."""

    places: tuple[Place, ...] = ()
    regions: tuple[Region, ...] = ()


class Atlas:
    """A campaign's map: the survey, with the player's packs and corrections applied.

    It is cheap to make, since hexes are worked out on first use. Make another after a
    correction.

    The survey's `hidden` places are in no listing and no hex, but can be looked up by name.
    """

    def __init__(
        self,
        corrections: Corrections | None = None,
        additions: Additions | None = None,
        hidden: Collection[str] = (),
    ) -> None:
        self.survey, self.hidden = survey(), hidden
        self.additions = additions or Additions()
        # The places that the player has marked in play, and then those with their packs' too.
        self.marked = tuple(corrections.places) if corrections else ()
        moved = {name_key(place.name) for place in self.marked}
        unmoved = (place for place in self.additions.places if name_key(place.name) not in moved)
        self.added = (*unmoved, *self.marked)
        # A later region lies over an earlier one.
        self.regions = (*self.survey.regions, *self.additions.regions)
        self.changes = {change.at: change for change in corrections.hexes} if corrections else {}
        self._grounds: dict[Hex, Ground] = {}
        self._exits: dict[Hex, list[tuple[Ground, bool]]] = {}

    @cached_property
    def places(self) -> tuple[Place, ...]:
        places = {
            name_key(place.name): place
            for place in self.survey.places
            if place.name not in self.hidden
        }
        for place in self.added:
            key = name_key(place.name)
            if key in places and not place.aliases:
                place = place.model_copy(update={"aliases": places[key].aliases})
            places[key] = place
        return tuple(places.values())

    @cached_property
    def names(self) -> dict[str, Place]:
        """Every place, keyed by its name and by each of its aliases."""
        names = {place.name: place for place in self.places}
        taken = set(map(name_key, names))
        for place in self.places:
            names |= {alias: place for alias in place.aliases if name_key(alias) not in taken}
        return names

    def place(self, typed: str) -> Place:
        """Find a place by its name, an alias, the start of either, or its region if unique."""
        return self.called(typed) or self._pick(typed)

    def called(self, name: str) -> Place | None:
        """The place with exactly this name or alias, ignoring case and spacing, or None."""
        return self._bare_names.get(_bare(name))

    def nearest(self, point: Point) -> Place:
        return min(self.places, key=lambda place: dist(place.point, point))

    def holds(self, at: Hex) -> bool:
        return at in self.survey.grid.regions

    def ground(self, at: Hex) -> Ground:
        if at not in self._grounds:
            self.survey.grid.require(at)
            ground, change = self._surveyed(at), self.changes.get(at)
            self._grounds[at] = _corrected(ground, change) if change else ground
        return self._grounds[at]

    def whereabouts(self, at: Hex) -> str:
        """A short name for a hex: its first place, or else its region."""
        ground = self.ground(at)
        return ground.places[0].name if ground.places else ground.region

    def steps(self, here: Hex) -> Iterator[Ground]:
        """The neighbours that can be walked to."""
        surveyed = self.survey.grid
        for dq, dr in DIRECTIONS:
            there = here[0] + dq, here[1] + dr
            if there not in surveyed.regions or not (ground := self.ground(there)).passable:
                continue
            if not surveyed.river_bars(here, there) or self._players_road(here, there):
                yield ground

    def exits(self, here: Hex) -> list[tuple[Ground, bool]]:
        """The neighbours that can be walked to, each with whether a road or path leads there.

        It is cached, since every search for a route asks again.
        """
        if here not in self._exits:
            on_way = bool(self.ground(here).way)
            self._exits[here] = [
                (there, (on_way or bool(there.way)) and self.follows_way(here, there.at))
                for there in self.steps(here)
            ]
        return self._exits[here]

    def follows_way(self, here: Hex, there: Hex) -> bool:
        """Whether a step keeps to a road or path."""
        if (here, there) in self.survey.grid.links:
            return bool(self.ground(there).way)
        return self._players_road(here, there)

    def _players_road(self, here: Hex, there: Hex) -> bool:
        """Whether a step follows a road that the player has drawn.

        Such a road joins any road or path beside it, bridging a river if need be.
        """
        if here not in self.changes and there not in self.changes:
            return False
        drawn = any(at in self.changes and self.changes[at].road for at in (here, there))
        return drawn and bool(self.ground(here).way and self.ground(there).way)

    def _pick(self, typed: str) -> Place:
        first, _, rest = typed.strip().partition(" ")
        name = rest if first.lower() == "the" and rest else typed
        ending = f" {name_key(name)}"
        if not matches(name, self.names) and matches(name, self._hidden_names):
            return pick(name, self._hidden_names, "place")
        within = [place for place in self.places if f" {name_key(place.region)}".endswith(ending)]
        if not within or not name_key(name) or matches(name, self.names):
            return pick(name, self.names, "place")
        if len(within) > 1:
            some = join_words((place.name for place in within[:8]), "or")
            raise Refusal(f"“{typed}” is a wide land. Name a place in it, such as {some}.")
        return within[0]

    @cached_property
    def _hidden_names(self) -> dict[str, Place]:
        return {place.name: place for place in self.survey.places if place.name in self.hidden}

    @cached_property
    def _bare_names(self) -> dict[str, Place]:
        return {_bare(name): place for name, place in (self._hidden_names | self.names).items()}

    @cached_property
    def _places_by_hex(self) -> dict[Hex, tuple[Place, ...]]:
        found: dict[Hex, tuple[Place, ...]] = {}
        for place in self.places:
            found[place.hex] = (*found.get(place.hex, ()), place)
        return found

    @cached_property
    def _added_regions(self) -> dict[Hex, Region]:
        return {at: one for one in self.additions.regions for at in hexes_within(one.points)}

    def _surveyed(self, at: Hex) -> Ground:
        surveyed = self.survey.grid
        region, way = self._added_regions.get(at) or surveyed.regions[at], surveyed.ways.get(at)
        obstacle = surveyed.obstacles.get(at)
        places = self._places_by_hex.get(at, ())
        opened = bool(way or places)
        return Ground(
            at=at,
            region=region.name,
            cover=region.cover,
            land=region.land,
            hard=region.hard or obstacle is not None,
            road=way is not None and way.kind == "road",
            way=way.name if way else "",
            peril=surveyed.perils.get(at),
            places=places,
            arnor=at in surveyed.arnor,
            obstacle=None if opened else obstacle,
            passable=opened or obstacle is None,
        )


def _bare(name: str) -> str:
    """Normalise a place's name for lookup, so that “laketown” and “beorns house” are found."""
    return name_key(name).removeprefix("the ").replace(" ", "").replace("'", "")


def _corrected(ground: Ground, change: HexChange) -> Ground:
    if change.land is not None:
        ground = ground._replace(land=change.land)
    if change.hard is not None:
        ground = ground._replace(hard=change.hard)
    if change.road:
        ground = ground._replace(road=True, way=ground.way or "Road", passable=True)
    elif change.road is False:
        ground = ground._replace(road=False, way="")
    if change.passable is not None:
        ground = ground._replace(passable=change.passable)
    if change.peril is not None:
        name = ground.peril.name if ground.peril else ground.region
        peril = Peril(name=name, rating=change.peril) if change.peril else None
        ground = ground._replace(peril=peril)
    return ground._replace(obstacle=None) if ground.passable else ground
