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


class Shield(Model):
    name: str
    kind: Literal["shield"] = "shield"
    load: int
    parry: int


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
