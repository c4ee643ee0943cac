"""The values on a hero's sheet that `/set` and scripts can reach by key."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from tor_tui.common.errors import Refusal
from tor_tui.common.text import matches, pick
from tor_tui.engine import settings
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import Setting
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.state import Hero, RingContext, Wound
from tor_tui.games.one_ring.tables.abilities import ATTRIBUTES, HIGHEST_RANK, RANKED, SKILLS
from tor_tui.games.one_ring.tables.folk import callings, cultures, patrons, standards

rules = Rules()


def _derived(hero: Hero, key: str, value: int, least: int = 0, stat: str = "") -> Setting:
    def overrule(wanted: int) -> None:
        hero.overruled[stat or key] = hero.overruled.get(stat or key, 0) + wanted - value

    return settings.number(key, value, overrule, least, 999)


def _named(hero: Hero, key: str, known: Mapping[str, object]) -> Setting:
    """A setting that takes the first rulebook name that matches, or else the text as typed.

    “none” clears it.
    """

    def put(typed: str) -> None:
        found = list(matches(typed, {name: name for name in known}))
        setattr(hero, key, "" if typed.lower() == "none" else found[0] if found else typed)

    return Setting(key, getattr(hero, key), put, known)


def _several(hero: Hero, key: str, known: tuple[str, ...] = ()) -> Setting:
    def put(typed: str) -> None:
        words = typed.replace(",", " ").split() if known else typed.split(",")
        names = [word.strip() for word in words if word.strip() and typed.lower() != "none"]
        if known:
            names = [pick(name, {skill: skill for skill in known}, "Skill") for name in names]
        setattr(hero, key, list(dict.fromkeys(names)))

    return Setting(key, ", ".join(getattr(hero, key)), put, known)


def _not_yet(typed: str) -> None:
    raise Refusal("Finish making the hero first. After that, anything on the sheet can be set.")


@rules.settings
def _sheet(ctx: RingContext) -> Iterator[Setting]:
    # During creation the hero is rebuilt at each step, which would lose the change.
    making = "creation" in ctx.active_tags()
    return (replace(key, put=_not_yet) if making else key for key in _keys(ctx))


def _keys(ctx: RingContext) -> Iterator[Setting]:
    state, hero = ctx.state, ctx.state.hero
    max_endurance, max_hope = scores.max_endurance(hero), scores.max_hope(hero)

    def set_wounded(wounded: bool) -> None:
        hero.wound = (hero.wound or Wound()) if wounded else None

    def set_days(days: int) -> None:
        hero.wound = (
            Wound(days=days, tended=bool(hero.wound and hero.wound.tended)) if days else None
        )

    yield _named(hero, "culture", cultures())
    yield _named(hero, "calling", callings())
    yield _named(hero, "patron", patrons())
    yield settings.text_of(hero, "haven")
    living = scores.standard_of_living(hero).name
    yield settings.choice("living", living, partial(setattr, hero, "living"), list(standards()))
    for name in ATTRIBUTES:
        put = partial(hero.attributes.__setitem__, name)
        yield settings.number(name, hero.attributes[name], put, 1, 17)
        yield _derived(hero, f"{name}_tn", scores.target_number(state, hero, name))
    for name in RANKED:
        put = partial(hero.ranks.__setitem__, name)
        yield settings.number(name, hero.rank(name), put, 0, HIGHEST_RANK)
    yield _several(hero, "favoured", SKILLS)
    yield _several(hero, "features")
    yield _several(hero, "flaws")
    yield settings.number_of(hero, "endurance", 0, max_endurance)
    yield _derived(hero, "max_endurance", max_endurance, least=1)
    yield settings.number_of(hero, "hope", 0, max_hope)
    yield _derived(hero, "max_hope", max_hope, least=1)
    yield settings.number_of(hero, "shadow", 0, max_hope - hero.scars)
    yield settings.number_of(hero, "scars", 0, max_hope - hero.shadow)
    yield _derived(hero, "load", scores.load(hero))
    yield _derived(hero, "parry", scores.parry(hero))
    for name in ("weary", "miserable"):
        held = name in scores.conditions(hero)
        yield settings.switch(name, held, partial(hero.ruled.__setitem__, name))
    yield settings.switch("wounded", hero.wound is not None, set_wounded)
    yield settings.number("wound_days", hero.wound.days if hero.wound else 0, set_days, 0, 999)
    yield settings.number_of(hero, "fatigue", 0, 999)
    for name in ("skill_points", "adventure_points", "treasure", "vigour", "age"):
        yield settings.number_of(hero, name, 0, 99_999)
    yield settings.number_of(state, "fellowship", 0, 99)
    yield _derived(hero, "max_fellowship", scores.company_fellowship(state), stat="fellowship")
