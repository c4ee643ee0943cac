"""The values on a hero's sheet that `/set` and scripts can reach by key."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from tor_tui.common.text import capital, join_words, pick
from tor_tui.engine import settings
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import Setting
from tor_tui.games.there_and_back_again.creation import native_tongues
from tor_tui.games.there_and_back_again.havens import in_haven, set_haven
from tor_tui.games.there_and_back_again.state import Armour, Hero, ThereAndBackContext
from tor_tui.games.there_and_back_again.traits import SKILLS, TRAITS, trait_of
from tor_tui.solo.overrule import SheetChanged

rules = Rules()

_MOST = 99


def _score(hero: Hero, key: str, least_maximum: int) -> Iterator[Setting]:
    now, most = getattr(hero, key), getattr(hero, f"max_{key}")

    def put(value: int, maximum: int) -> None:
        setattr(hero, key, value)
        setattr(hero, f"max_{key}", maximum)
        hero.tended &= key != "toughness" or value >= now

    return settings.score(key, now, most, put, least_maximum, _MOST)


def _hold(held: list[str], name: str, wanted: bool) -> None:
    held[:] = [other for other in held if other != name] + ([name] if wanted else [])


@rules.settings
def _sheet(ctx: ThereAndBackContext) -> Iterator[Setting]:
    state, hero = ctx.state, ctx.state.hero

    def wear(typed: str) -> None:
        kinds: dict[str, Armour] = {kind: kind for kind in get_args(Armour)}
        kinds |= {"yes": "armour", "no": "none"}
        hero.armour = pick(typed, kinds, "armour called")

    yield settings.text_of(hero, "concept")
    yield from _score(hero, "toughness", 1)
    yield from _score(hero, "fate", 0)
    yield Setting("incapacitated", hero.incapacitated)
    yield Setting("dead", hero.dead)
    for names, held in ((TRAITS, hero.traits), (SKILLS, hero.skills)):
        for name in names:
            yield settings.switch(name.replace(" ", "_"), name in held, partial(_hold, held, name))
    yield settings.list_of(hero, "weapons")
    yield settings.switch_of(hero, "shield")
    yield Setting("armour", hero.armour, wear, get_args(Armour))
    yield settings.list_of(hero, "tongues")
    yield settings.number_of(hero, "gear", 0, _MOST)
    yield settings.number_of(hero, "xp", 0, 9_999)
    yield settings.number_of(state, "resources", 0, 9_999)
    yield settings.switch("haven", in_haven(ctx), partial(set_haven, ctx))


@rules.on(SheetChanged)
def _follow_up(ctx: ThereAndBackContext, changed: SheetChanged) -> None:
    """A Skill brings its Trait, the languages Skill a beast tongue, and a concept its tongues."""
    hero, name, brought = ctx.state.hero, changed.key.replace("_", " "), []
    if name == "languages":
        hero.tongues_due = 0 if changed.was else hero.tongues_due + 1
    if name in hero.skills and trait_of(name) not in hero.traits:
        hero.traits.append(trait_of(name))
        brought = [f"the Trait {capital(trait_of(name))}"]
    if name == "concept":
        old = native_tongues(hero.model_copy(update={"concept": changed.was}))
        new = native_tongues(hero)
        brought = [f"the tongue {tongue}" for tongue in new if tongue not in hero.tongues]
        hero.tongues = [*new, *(tongue for tongue in hero.tongues if tongue not in (*old, *new))]
    if brought:
        ctx.tell(f"With it: {join_words(brought)}.", kind="sheet", mark="✎")
