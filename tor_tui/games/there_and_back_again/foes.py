"""Foes, and reading a list of them."""

import re
from collections.abc import Iterable
from typing import Literal

from tor_tui.core import limits
from tor_tui.core.assets import asset
from tor_tui.core.errors import Refusal
from tor_tui.core.model import Model
from tor_tui.core.params import whole
from tor_tui.core.text import capital, count, listed, pick
from tor_tui.games.there_and_back_again.names import sayable

Power = Literal["poison", "webs", "summons", "dragon-spell", "scales"]
Aim = Literal["opening", "free", "patch", "disarm", "fire", "sunrise"]

_SCORE = re.compile(r"\b(toughness|harm)\s*(\S+)", re.I)


class Foe(Model):
    name: str
    plural: str = ""
    also: list[str] = []
    toughness: int
    harm: int = 1
    fate: int = 0
    powers: list[Power] = []
    # The ploy that is the end of it.
    weakness: Aim | None = None
    note: str = ""
    hits: int = 0
    # Its name is its own, as Smaug's is, and takes no article.
    proper: bool = False

    @property
    def left(self) -> int:
        return max(self.toughness - self.hits, 0)

    def several(self, number: int) -> str:
        return count(number, self.name, self.plural) if number > 1 else self.name


class Bestiary(Model):
    foes: list[Foe]


def bestiary() -> list[Foe]:
    return asset("there_and_back_again/foes", Bestiary).foes


def by_name(foes: Iterable[Foe]) -> dict[str, str]:
    return {n: f.name for f in foes for n in (f.name, f.plural or f"{f.name}s", *f.also)}


def summon(typed: str) -> Foe:
    name = pick(typed, by_name(bestiary()), "foe")
    return next(foe for foe in bestiary() if foe.name == name).model_copy(deep=True)


def read_foes(text: str) -> list[Foe]:
    """`3 goblins, warg`. A score may be overruled, and a Toughness makes a foe of any name."""
    foes: list[Foe] = []
    for part in filter(None, map(str.strip, re.split(r",|\band\b", text))):
        scores = {k.lower(): whole(v, 1, 99, k.capitalize()) for k, v in _SCORE.findall(part)}
        words = re.sub(r"^(an?|the)\s", "", _SCORE.sub("", part), flags=re.I).split()
        number = 1
        if words and re.match(r"[-+]?[0-9]", words[0]):
            number = whole(words.pop(0), 1, limits.FOES, "The number of foes")
        if not words:
            raise Refusal("Name each foe, as in: /fight 3 goblins, warg")
        foe = _foe(" ".join(words), scores)
        limits.within(len(foes) + number, limits.FOES, "foes")
        foes += [foe.model_copy(update=scores, deep=True) for _ in range(number)]
    if not foes:
        raise Refusal("Name a foe, as in: /fight 3 goblins, warg")
    return foes


def _foe(name: str, scores: dict[str, int]) -> Foe:
    try:
        return summon(name)
    except Refusal as unknown:
        if "toughness" not in scores:
            raise Refusal(
                f"{unknown} For your own, give scores: bandit toughness 2 harm 1"
            ) from None
        plural = capital(name) if name.endswith("s") else ""
        return Foe(
            name=capital(sayable(name)), plural=plural, toughness=1, proper=name[0].isupper()
        )


def kinds(foes: Iterable[Foe]) -> dict[str, list[Foe]]:
    grouped: dict[str, list[Foe]] = {}
    for foe in foes:
        grouped.setdefault(foe.name, []).append(foe)
    return grouped


def roll_call(foes: Iterable[Foe]) -> str:
    """As in “a Troll and 3 Goblins”."""
    return listed(_told(alike[0], len(alike)) for alike in kinds(foes).values())


def _told(foe: Foe, number: int) -> str:
    if number > 1 or foe.proper:
        return foe.several(number)
    return f"{'an' if foe.name[0] in 'AEIOU' else 'a'} {foe.name}"
