"""The tables of war gear."""

from functools import cache
from typing import Literal

from tor_tui.core.assets import asset
from tor_tui.core.model import Model


class Weapon(Model):
    name: str
    kind: Literal["weapon"] = "weapon"
    proficiency: str
    load: int
    damage: int
    injury: list[int]
    two_handed: bool = False
    reach: Literal["close", "thrown", "ranged"] = "close"


class Armour(Model):
    name: str
    kind: Literal["leather", "mail", "helm"]
    load: int
    protection: int
    living: str = "Poor"


class Shield(Model):
    name: str
    kind: Literal["shield"] = "shield"
    load: int
    parry: int
    living: str = "Poor"


class Armoury(Model):
    weapons: list[Weapon]
    armour: list[Armour]
    shields: list[Shield]


Gear = Weapon | Armour | Shield


@cache
def armoury() -> dict[str, Gear]:
    tables = asset("one_ring/gear", Armoury)
    pieces: list[Gear] = [*tables.weapons, *tables.armour, *tables.shields]
    return {piece.name: piece for piece in pieces}


def sorts(piece: Gear) -> set[str]:
    """What a piece counts as, for the Rewards that it can bear."""
    if not isinstance(piece, Weapon):
        return {piece.kind, slot(piece)}
    found = {
        "weapon": True,
        "close weapon": piece.reach != "ranged",
        "ranged weapon": piece.reach != "close",
        "bow": piece.reach == "ranged",
    }
    return {sort for sort, holds in found.items() if holds and piece.injury}


def slot(piece: Gear) -> str:
    """A hero wears one armour, one helm and one shield, and may bear any number of weapons."""
    return "armour" if piece.kind in ("leather", "mail") else piece.kind
