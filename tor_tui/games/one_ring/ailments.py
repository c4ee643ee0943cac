"""Poison as it is saved, for the rules that it hinders to ask about."""

from typing import Literal

from tor_tui.core.model import Model
from tor_tui.core.state import Part
from tor_tui.games.one_ring.state import Ring

Level = Literal["moderate", "severe", "grievous"]
LEVELS: tuple[Level, ...] = ("moderate", "severe", "grievous")


class Poison(Model):
    level: Level
    paralysed: bool = False
    tried_on: int | None = None


class Poisons(Part):
    saved_as = "poisons"

    by_hero: dict[int, Poison] = {}


def poisoned(play: Ring) -> Poison | None:
    return play.state.part(Poisons).by_hero.get(play.state.acting)
