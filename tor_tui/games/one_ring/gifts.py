"""Blessings, Virtues and Rewards. A rule asks what bears on a stat, never for a gift by name."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache
from typing import Literal, NamedTuple

from tor_tui.core.assets import asset
from tor_tui.core.model import Model
from tor_tui.games.one_ring.hero import Held, Hero, Item, Make, Wonder

# The commonest first: a file is read only when a name is not in those before it.
_FILES = ("gifts", "virtues", "enchanted", "treasures")


class Effect(Model):
    stat: str
    add: int = 1
    or_rank: str = ""
    when: list[str] = []
    either: list[str] = []
    unless: list[str] = []

    def holds(self, tags: Set[str], choice: Iterable[str]) -> bool:
        chosen = not tags.isdisjoint(choice)
        met = all(chosen if tag == "choice" else tag in tags for tag in self.when)
        return (
            met
            and not (self.either and tags.isdisjoint(self.either))
            and tags.isdisjoint(self.unless)
        )

    def amount(self, hero: Hero | None) -> int:
        size = max(abs(self.add), hero.rank(self.or_rank) if hero and self.or_rank else 0)
        return size if self.add > 0 else -size


class Choose(Model):
    """What must be chosen on gaining a gift."""

    what: Literal["attribute", "unfavoured skill", "rated skill", "strength skill"]
    count: int = 1


class Gift(Model):
    name: str
    kind: Literal["blessing", "drawback", "virtue", "reward", "enchanted", "boon", "curse"]
    text: str
    effects: list[Effect] = []
    choose: Choose | None = None
    # The keys of the cultures whose own Virtue it is. A common Virtue has none.
    open_to: list[str] = []
    # Worth little to a hero who travels alone.
    company: bool = False
    # Gear that the hero cannot use.
    bars: list[str] = []
    # For a Reward: the sorts of gear that it goes on, as `gear.sorts` names them.
    on: list[str] = []
    # For an Enchanted Reward: who could make it, and the plain Reward that it stands in for.
    makes: list[Make] = []
    betters: str = ""


class Gifts(Model):
    gifts: list[Gift]


class Bonus(NamedTuple):
    source: str
    add: int


@cache
def _file(name: str) -> dict[str, Gift]:
    return {gift.name: gift for gift in asset(f"one_ring/{name}", Gifts).gifts}


class _EveryGift(Mapping[str, Gift]):
    def __getitem__(self, name: str) -> Gift:
        for file in _FILES:
            if name in _file(file):
                return _file(file)[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for file in _FILES for name in _file(file))

    def __len__(self) -> int:
        return sum(len(_file(file)) for file in _FILES)


def gifts() -> Mapping[str, Gift]:
    return _EveryGift()


def common(kind: str) -> list[Gift]:
    """The Virtues or Rewards that anyone may have."""
    return [gift for gift in _file("gifts").values() if gift.kind == kind]


def cursed_with(thing: Item | Wonder, stat: str) -> bool:
    """Whether a curse is awake in it that bears on this stat."""
    curse = thing.curse
    return bool(curse and curse.awake and any(e.stat == stat for e in gifts()[curse.name].effects))


def _borne(hero: Hero) -> Iterator[tuple[str, Held]]:
    """All that works on a hero, each with the name that it is shown under."""
    yield from ((gift.name, gift) for gift in (*hero.gifts, *hero.boons))
    for wonder in hero.wonders:
        if wonder.carried and not cursed_with(wonder, "powerless"):
            yield wonder.title, Held(name="Blessed", choice=wonder.blessings)
    things: list[Item | Wonder] = [*hero.gear, *hero.wonders]
    yield from ((t.curse.name, t.curse) for t in things if t.curse and t.curse.awake and t.carried)


def bonuses(
    bearer: Hero | Item, stat: str, tags: Set[str] = frozenset(), owner: Hero | None = None
) -> list[Bonus]:
    """What a hero's gifts, or an item's Rewards, add to a stat in these circumstances.

    Some Enchanted Rewards grow with the Valour of the item's `owner`.
    """
    if isinstance(bearer, Hero):
        held, owner = list(_borne(bearer)), bearer
    else:
        working = [] if cursed_with(bearer, "powerless") else bearer.rewards
        held = [(reward, Held(name=reward)) for reward in working]
        tags = {*tags, bearer.make or "plain", *([] if tags.isdisjoint(bearer.banes) else ["bane"])}
    return [
        Bonus(source, effect.amount(owner))
        for source, gift in held
        for effect in gifts()[gift.name].effects
        if effect.stat == stat and effect.holds(tags, gift.choice)
    ]


def bonus(
    bearer: Hero | Item, stat: str, tags: Set[str] = frozenset(), owner: Hero | None = None
) -> int:
    return sum(found.add for found in bonuses(bearer, stat, tags, owner))
