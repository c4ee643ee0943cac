"""The further changes to a sheet that follow when the player changes a value with `/set`."""

from tor_tui.common.text import join_words
from tor_tui.engine.rules import Rules
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.state import HeldGift, Hero, RingContext
from tor_tui.games.one_ring.tables.abilities import ATTRIBUTES
from tor_tui.games.one_ring.tables.folk import callings, cultures
from tor_tui.solo.overrule import SheetChanged

rules = Rules()


def _change_culture(hero: Hero, was: str) -> list[str]:
    """Update the sheet after its culture is changed, and return a list of what that brought.

    Attributes are left alone, since a sheet on paper has counted a Blessing's extra point.
    """
    old, new = cultures().find(was), cultures().find(hero.culture)
    hero.gifts = [held for held in hero.gifts if not (old and held.name in old.gifts)]
    if new is None:
        return []
    held_names = {held.name for held in hero.gifts}
    hero.gifts += [HeldGift(name=name) for name in new.gifts if name not in held_names]
    for score, base in new.bases.items():
        change, stat = base - hero.bases[score], score if score == "parry" else f"max_{score}"
        hero.bases[score] = base
        if hero.overruled.get(stat):
            # A figure that the player has set for themselves stays as it is.
            hero.overruled[stat] -= change
        elif score != "parry" and getattr(hero, score):
            setattr(hero, score, max(getattr(hero, score) + change, 1))
    figures = f"Endurance {scores.max_endurance(hero)}", f"Hope {scores.max_hope(hero)}"
    brought = [*new.gifts, *figures, f"Parry {scores.parry(hero)}"]
    if hero.living == (old.living if old else Hero.model_fields["living"].default):
        hero.living = new.living
        brought.append(f"a {new.living} living")
    return brought


def _change_calling(hero: Hero, was: str) -> list[str]:
    old, new = callings().get(was), callings().get(hero.calling)
    # Enemy-lore is written with its kind of foe after it.
    hero.features = [name for name in hero.features if not (old and name.startswith(old.feature))]
    if new is None or any(name.startswith(new.feature) for name in hero.features):
        return []
    hero.features.append(new.feature)
    return [f"the Feature {new.feature}"]


_CHANGES = {"culture": _change_culture, "calling": _change_calling}
# The offers made to an imported hero who lacks these.
_ASKED_BY = {"patron": "/serve", "haven": "/haven"}


@rules.on(SheetChanged)
def _follow_up(ctx: RingContext, changed: SheetChanged) -> None:
    state, hero, was = ctx.state, ctx.state.hero, str(changed.was)
    before = hero.model_copy(update={"patron": was} if changed.key == "patron" else {}, deep=True)
    if changed.key in _CHANGES and (brought := _CHANGES[changed.key](hero, was)):
        ctx.tell(f"With it: {join_words(brought)}.", kind="sheet", mark="✎")
    if changed.key in _ASKED_BY:
        ctx.withdraw_offer(_ASKED_BY[changed.key])
    if changed.key in ATTRIBUTES:
        # A score that was full stays full.
        before.attributes[changed.key] = int(was)
        if hero.endurance == scores.max_endurance(before):
            hero.endurance = scores.max_endurance(hero)
        if hero.hope == scores.max_hope(before):
            hero.hope = scores.max_hope(hero)
    gained = scores.fellowship_score(hero) - scores.fellowship_score(before)
    if gained:
        state.fellowship = min(max(state.fellowship + gained, 0), scores.company_fellowship(state))
    hero.endurance = min(hero.endurance, scores.max_endurance(hero))
    hero.hope = min(hero.hope, scores.max_hope(hero))
