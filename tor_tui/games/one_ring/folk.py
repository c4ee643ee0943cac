"""Heroic Cultures, Callings and Patrons."""

from tor_tui.core.assets import asset
from tor_tui.core.model import Model


class Culture(Model):
    name: str
    eye: int


class Calling(Model):
    name: str
    path: str
    flaws: list[str]


class Patron(Model):
    name: str
    fellowship: int


class Folk(Model):
    cultures: list[Culture]
    callings: list[Calling]
    patrons: list[Patron]


def cultures() -> dict[str, Culture]:
    return {culture.name: culture for culture in asset("one_ring/folk", Folk).cultures}


def callings() -> dict[str, Calling]:
    return {calling.name: calling for calling in asset("one_ring/folk", Folk).callings}


def patrons() -> dict[str, Patron]:
    return {patron.name: patron for patron in asset("one_ring/folk", Folk).patrons}
