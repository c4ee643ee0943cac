"""The further changes to a sheet that follow when the player changes a value with `/set`."""

from tor_tui.common.text import capital, join_words
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import items_in
from tor_tui.games.first_edition.hero import scores
from tor_tui.games.first_edition.state import FirstEditionContext, Hero
from tor_tui.games.first_edition.tables.gifts import gift_named
from tor_tui.games.first_edition.tables.numbers import folk
from tor_tui.solo.overrule import SheetChanged

rules = Rules()


def _change_culture(ctx: FirstEditionContext, was: str) -> list[str]:
    """Update the sheet after its culture is changed, and return a list of what that brought.

    A maximum that the player has set by hand stays as it is.
    """
    hero, old = ctx.state.hero, folk().cultures.get(was)
    new = folk().cultures[hero.culture]
    brought = [new.blessing]
    for score in ("endurance", "hope"):
        change = getattr(new, score) - getattr(hero, f"base_{score}")
        setattr(hero, f"base_{score}", getattr(new, score))
        if hero.overruled.get(f"max_{score}"):
            hero.overruled[f"max_{score}"] -= change
        elif getattr(hero, score):
            setattr(hero, score, max(getattr(hero, score) + change, 1))
    brought += [f"Endurance {scores.max_endurance(hero)}", f"Hope {scores.max_hope(hero)}"]
    if hero.living == (old.living if old else Hero.model_fields["living"].default):
        hero.living = new.living
        brought.append(f"a {capital(new.living)} living")
    if hero.home == (old.home if old else ctx.state.sanctuaries[0]):
        hero.home = new.home
        brought.append(f"a home at {new.home}")
    return brought


def _change_calling(ctx: FirstEditionContext, was: str) -> list[str]:
    hero, old = ctx.state.hero, folk().callings.get(was)
    new = folk().callings[hero.calling]
    hero.specialities = [name for name in hero.specialities if not (old and name in old.traits)]
    if any(name in hero.traits for name in new.traits):
        return []
    hero.specialities.append(new.traits[0])
    return [f"the Trait {new.traits[0]}"]


def _change_virtues(ctx: FirstEditionContext, was: str) -> list[str]:
    hero = ctx.state.hero
    old, new = ([gift_named(name) for name in names] for names in (items_in(was), hero.virtues))
    lost = [gift for gift in old if gift not in new]
    hero.specialities = [name for name in hero.specialities if all(g.trait != name for g in lost)]
    unlearnt = {lesson.name for gift in lost for lesson in gift.lessons}
    hero.lessons = [name for name in hero.lessons if name not in unlearnt]
    traits = [gift.trait for gift in new if gift.trait and gift.trait not in hero.traits]
    hero.specialities += traits
    lessons = [
        free[0]
        for gift in new
        if (free := [lesson.name for lesson in gift.lessons if lesson.first])
        and not set(free) & set(hero.lessons)
    ]
    hero.lessons += lessons
    _keep_full(hero, hero.model_copy(update={"virtues": items_in(was)}))
    return [*(f"the Trait {trait}" for trait in traits), *lessons]


def _change_heart(ctx: FirstEditionContext, was: str) -> list[str]:
    hero = ctx.state.hero
    _keep_full(hero, hero.model_copy(update={"basic": hero.basic | {"heart": int(was)}}))
    return []


def _keep_full(hero: Hero, before: Hero) -> None:
    """Raise Endurance and Hope with their maximums, if they were full."""
    if hero.endurance == scores.max_endurance(before):
        hero.endurance = scores.max_endurance(hero)
    if hero.hope == scores.max_hope(before):
        hero.hope = scores.max_hope(hero)


_CHANGES = {
    "culture": _change_culture,
    "calling": _change_calling,
    "virtues": _change_virtues,
    "heart": _change_heart,
}


@rules.on(SheetChanged)
def _follow_up(ctx: FirstEditionContext, changed: SheetChanged) -> None:
    if changed.key not in _CHANGES:
        return
    state, hero, was = ctx.state, ctx.state.hero, str(changed.was)
    former = {changed.key: items_in(was) if changed.key == "virtues" else was}
    gained = scores.fellowship_pool(hero) - scores.fellowship_pool(hero.model_copy(update=former))
    state.fellowship = max(state.fellowship + gained, 0)
    if brought := _CHANGES[changed.key](ctx, was):
        ctx.tell(f"With it: {join_words(brought)}.", kind="sheet", mark="✎")
    hero.endurance = min(hero.endurance, scores.max_endurance(hero))
    hero.hope = min(hero.hope, scores.max_hope(hero))
