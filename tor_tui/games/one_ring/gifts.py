"""Blessings, Virtues and Rewards. A rule asks what bears on a stat, never for a gift by name."""

from collections.abc import Iterable, Set
from functools import cache
from typing import Literal, NamedTuple

from tor_tui.core.assets import asset
from tor_tui.core.model import Model
from tor_tui.games.one_ring.hero import Held, Hero, Item


class Effect(Model):
    stat: str
    add: int = 1
    when: list[str] = []
    unless: list[str] = []

    def holds(self, tags: Set[str], choice: Iterable[str]) -> bool:
        chosen = not tags.isdisjoint(choice)
        met = all(chosen if tag == "choice" else tag in tags for tag in self.when)
        return met and tags.isdisjoint(self.unless)


class Gift(Model):
    name: str
    kind: Literal["blessing", "virtue", "reward"]
    text: str
    effects: list[Effect]


class Gifts(Model):
    gifts: list[Gift]


class Bonus(NamedTuple):
    source: str
    add: int


@cache
def gifts() -> dict[str, Gift]:
    return {gift.name: gift for gift in asset("one_ring/gifts", Gifts).gifts}


def bonuses(bearer: Hero | Item, stat: str, tags: Set[str] = frozenset()) -> list[Bonus]:
    """What a hero's gifts, or an item's Rewards, add to a stat in these circumstances."""
    held = bearer.gifts if isinstance(bearer, Hero) else [Held(name=r) for r in bearer.rewards]
    return [
        Bonus(gift.name, effect.add)
        for gift in held
        for effect in gifts()[gift.name].effects
        if effect.stat == stat and effect.holds(tags, gift.choice)
    ]


def bonus(bearer: Hero | Item, stat: str, tags: Set[str] = frozenset()) -> int:
    return sum(found.add for found in bonuses(bearer, stat, tags))
