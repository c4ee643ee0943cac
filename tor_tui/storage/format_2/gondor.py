"""Upgrades Fast Play's places in Gondor, which were off the map in format 1 and are now on it."""

from math import floor, sqrt
from typing import Any

from tor_tui.storage.format_2.frames import frames

_OSGILIATH = (720, -590)
# Miles east and north of Osgiliath in format 1, and each place's hex on the map.
_PLACES = {
    "Osgiliath": ((0, 0), (53, -34)),
    "Minas Tirith": ((-18, -6), (52, -34)),
    "Lossarnach": ((-45, -30), (52, -36)),
    "Pelargir": ((-55, -125), (54, -41)),
    "The Crossings of Erui": ((-45, -65), (53, -38)),
    "Amon Dîn": ((-30, 28), (51, -33)),
    "The Drúadan Forest": ((-62, 35), (49, -32)),
    "Nardol": ((-95, 45), (47, -32)),
    "Cair Andros": ((-5, 55), (51, -31)),
    "Cormallen": ((10, 55), (52, -31)),
    "Henneth Annûn": ((25, 70), (52, -30)),
    "Nindalf": ((-25, 125), (49, -28)),
    "The Cross-roads": ((30, 0), (54, -34)),
    "Emyn Arnen": ((5, -32), (54, -36)),
    "South Ithilien": ((15, -85), (56, -39)),
    "The Crossings of Poros": ((20, -160), (58, -43)),
}
_REFUGE = "Henneth Annûn"
_SAFE = ("Minas Tirith", _REFUGE)


def _hex_at(east: float, north: float) -> list[int]:
    row = floor((_OSGILIATH[1] + north) / (10 * sqrt(3)) + 0.5)
    return [floor((_OSGILIATH[0] + east - 10 * row) / 20 + 0.5), row]


def put_on_the_map(state: dict[str, Any]) -> None:
    # The opening errand names the refuge, which is now off the map until it has been heard of.
    was_sent = state.get("parts", {}).get("fast play: opening", {}).get("thread")
    knows_refuge = state.get("game") == "fast-play" and (was_sent or _REFUGE in repr(state))
    _place_the_hero(state)
    if knows_refuge:
        state.setdefault("parts", {}).setdefault("position", {})["secrets"] = [_REFUGE]


def _place_the_hero(state: dict[str, Any]) -> None:
    parts = state.get("parts", {})
    last = parts.pop("fast play: bearings", {}).get("at")
    for key in ("proposed", "taken"):
        (parts.get("missions", {}).get(key) or {}).pop("outland", None)
    position = parts.get("position", {})
    if state.get("game") != "fast-play" or position.get("sure"):
        return
    ways = (frame["fields"]["way"] for frame in frames(state, "fast play: journey"))
    way = next((way for way in ways if way.get("begun")), None)
    if not way and (name := state.get("place", "")) in _PLACES:
        # With no `place`, the next line reads the rest of the ground from the map.
        parts["position"] = {"at": list(_PLACES[name][1]), "name": name, "place": "", "sure": True}
        state["terrain"] = ["haven"] if name in _SAFE else []
        return
    if last is None and position.get("at") is not None:
        return
    east, north = last or (0, 0)
    if way and way["hexes"] and way["goal"] in _PLACES:
        goal, share = _PLACES[way["goal"]][0], way["done"] / len(way["hexes"].split())
        east, north = east + share * (goal[0] - east), north + share * (goal[1] - north)
    at = _hex_at(east, north)
    name = next((n for n, (_, hex_) in _PLACES.items() if list(hex_) == at), None)
    parts["position"] = position | {"at": at, "name": name or f"Gondor (hex {at[0]}:{at[1]})"}
