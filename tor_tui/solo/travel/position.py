"""Where on the map the hero stands. The map is loaded only when that changes."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.common.text import fold
from tor_tui.engine.driver import Settled
from tor_tui.engine.records import Record
from tor_tui.engine.rules import Rules
from tor_tui.engine.state import Part
from tor_tui.solo.state import Land, SoloContext
from tor_tui.solo.travel.pack_places import pack_map
from tor_tui.world.map.geometry import Hex, centre, spans
from tor_tui.world.places import secret_places

if TYPE_CHECKING:
    from tor_tui.world.map.atlas import Atlas
    from tor_tui.world.map.survey import Place

rules = Rules()

_HEX = re.compile(r"(?:^|.*\(|^hex )(?:hex )?(-?[0-9]{1,4}):(-?[0-9]{1,4})\)?", re.I)
_WIDE_LANDS = ("Eriador", "Wilderland", "Gondor")
_BREE_LAND = ("Bree-land", "Chetwood")


class Position(Part):
    saved_as = "position"

    # The last known hex, and what it is called.
    at: Hex | None = None
    name: str = ""
    # The `place` that this was worked out for, and whether the map knows it.
    place: str = ""
    sure: bool = False
    # The regions round the hex, and its place's names and kind, so that asking loads no map.
    within: list[str] = []
    # The secret places that the hero has learnt of.
    secrets: list[str] = []


class OwnMap(Record):
    """The player's corrections, as `world.map.corrections.Corrections` saves them."""

    kind = "map"

    corrections: dict[str, Any] = {}


class Spot(NamedTuple):
    """Somewhere on the map: a place, or a bare hex."""

    name: str
    at: Hex
    place: Place | None = None


@dataclass(frozen=True)
class Arrived:
    """Announced when a journey or a stage reaches a place.

    `known` is the map's place, if it has one.
    """

    place: str
    known: Place | None
    goal: str


@dataclass(frozen=True)
class Charted:
    """Announced when the player has put a place on the map."""

    place: Place


@dataclass
class LandsQuery:
    """Asks a game for its own names for a hex's land, or with no hex, for that type of land."""

    land: Land
    at: Hex | None
    names: list[str]


def lands_called(ctx: SoloContext, land: Land, at: Hex | None = None) -> list[str]:
    return [name.title() for name in ctx.announce(LandsQuery(land, at, [land])).names]


def hex_name(at: Hex) -> str:
    return f"{at[0]}:{at[1]}"


def unknown_places(ctx: SoloContext) -> tuple[str, ...]:
    known = ctx.state.part(Position).secrets
    return tuple(name for name in secret_places() if name not in known)


def atlas_of(ctx: SoloContext) -> Atlas:
    """This campaign's map."""
    own = ctx.records.get(OwnMap, "map")
    with ctx.scope():
        from_packs = json.dumps(pack_map())
    return _atlas(json.dumps(own.corrections if own else {}), from_packs, unknown_places(ctx))


@lru_cache(maxsize=4)
def _atlas(corrections: str, from_packs: str, hidden: tuple[str, ...]) -> Atlas:
    from tor_tui.world.map.atlas import Additions, Atlas
    from tor_tui.world.map.corrections import Corrections

    additions = Additions.model_validate_json(from_packs)
    return Atlas(Corrections.model_validate_json(corrections), additions, hidden)


def spot_at(atlas: Atlas, at: Hex) -> Spot:
    ground = atlas.ground(at)
    if ground.places:
        return Spot(ground.places[0].name, at, ground.places[0])
    return Spot(f"{ground.region} (hex {hex_name(at)})", at)


def numbered_hex(typed: str) -> Hex | None:
    """The hex in “12:3”, “hex 12:3” or a name that ends “(hex 12:3)”."""
    found = _HEX.fullmatch(typed.strip())
    return (int(found[1]), int(found[2])) if found else None


def find_spot(ctx: SoloContext, typed: str) -> Spot:
    """Resolve a place's name or its start, a hex number, or “here” to a spot on the map."""
    atlas = atlas_of(ctx)
    if typed.strip().lower() == "here":
        return current_spot(ctx)
    if at := numbered_hex(typed):
        return spot_at(atlas, at)
    place = atlas.place(typed.strip(' "“”'))
    return Spot(place.name, place.hex, place)


def last_known(ctx: SoloContext) -> Spot | None:
    """The hero's last position on the map, if they have ever been on it."""
    position, atlas = ctx.state.part(Position), atlas_of(ctx)
    if position.at is None:
        place = atlas.called(ctx.state.place)
        return Spot(place.name, place.hex, place) if place else None
    place = atlas.called(position.name)
    return Spot(position.name, position.at, place if place and place.hex == position.at else None)


def current_spot(ctx: SoloContext) -> Spot:
    if spot := last_known(ctx):
        return spot
    raise Refusal(
        f"The map does not show {ctx.state.place}. Measure the way by hand, with "
        "/journey PLACE HEXES, or /set place to somewhere on the map."
    )


def place_names(ctx: SoloContext, given: object = None) -> list[str]:
    return list(atlas_of(ctx).names)


def stand(ctx: SoloContext, at: Hex, name: str = "") -> None:
    """Put the hero in a hex, and update the state's land and terrain tags to match."""
    state, atlas = ctx.state, atlas_of(ctx)
    position, ground = state.part(Position), atlas.ground(at)
    position.at, position.name = at, name or spot_at(atlas, at).name
    position.place, position.sure = state.place, True
    here = [place for place in ground.places if place.name == position.name]
    position.within = names_around(atlas, at, position.name)
    tags = {
        ground.cover: True,
        "arnor": ground.arnor,
        "bree-land": ground.region in _BREE_LAND,
        "withywindle": ground.region in ("Old Forest", "Barrow-downs"),
        "lórien": ground.region == "Lórien",
        "haven": any(place.haven for place in here),
        "wilderness": ground.land != "border" and not any(place.shelters for place in here),
    }
    state.land, state.terrain = ground.land, [tag for tag, holds in tags.items() if holds]


def names_around(atlas: Atlas, at: Hex, name: str) -> list[str]:
    ground, (x, y) = atlas.ground(at), centre(at)
    wide = (region for region in atlas.survey.regions if region.name in _WIDE_LANDS)
    names = [r.name for r in wide if any(west <= x <= east for west, east in spans(r.points, y))]
    names += [ground.region, "Arnor"] if ground.arnor else [ground.region]
    for place in ground.places:
        if place.name == name:
            names += (place.name, *place.aliases, place.region, place.kind)
            names += ["haven"] if place.haven else []
    return list(dict.fromkeys(filter(None, names)))


def surroundings(ctx: SoloContext) -> list[str]:
    """Every name for where the hero is on the map: regions, and a place with its kind."""
    position = ctx.state.part(Position)
    if not (position.sure and position.at):
        return []
    return list(position.within) or names_around(atlas_of(ctx), position.at, position.name)


def stray(ctx: SoloContext) -> None:
    """Mark the hero as being somewhere that the map does not show."""
    position = ctx.state.part(Position)
    position.place, position.sure, ctx.state.terrain = ctx.state.place, False, []


def move_to_place(ctx: SoloContext, name: str) -> None:
    """Put the hero at a place, on the map if it is there."""
    ctx.state.place, atlas = name, atlas_of(ctx)
    if place := atlas.called(name):
        if place.name in atlas.hidden:
            ctx.state.part(Position).secrets.append(place.name)
        stand(ctx, place.hex, place.name)
    elif (at := numbered_hex(name)) and atlas.holds(at):
        stand(ctx, at)
    else:
        stray(ctx)


@rules.on(Settled)
def _learn_of_secret_places(ctx: SoloContext, _: Settled) -> None:
    """Put a secret place on the map once the journal names it."""
    for name in unknown_places(ctx):
        if any(fold(name) in fold(f"{entry.text} {entry.detail}") for entry in ctx.entries):
            ctx.state.part(Position).secrets.append(name)


@rules.on(Settled)
def _follow_the_place(ctx: SoloContext, _: Settled) -> None:
    if ctx.state.place != ctx.state.part(Position).place:
        move_to_place(ctx, ctx.state.place)
