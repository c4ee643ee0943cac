"""Adapts missions and episodes to this game: their foes, and the commands for their actions."""

from tor_tui.engine.rules import Rules
from tor_tui.games.there_and_back_again.foes import haunts, read_foes
from tor_tui.games.there_and_back_again.growth import offer_xp
from tor_tui.games.there_and_back_again.rolls.procedure import BASE, Roll
from tor_tui.games.there_and_back_again.state import ThereAndBackContext
from tor_tui.solo.foes import describe_foes
from tor_tui.solo.missions.state import (
    FoesQuery,
    ThreatQuery,
)
from tor_tui.solo.moments import ActionQuery, HeroQuery, Rewarded

rules = Rules()

# The Trait that each skill of a stage falls under, and the Skills that would fit as well.
_ROLLED_FOR = {
    "athletics": ("fighting", "feats of strength"),
    "awareness": ("foraging", "scouting"),
    "awe": ("fighting",),
    "battle": ("fighting", "outwitting"),
    "courtesy": ("carousing", "charming"),
    "craft": ("crafting", "building", "repairing"),
    "enhearten": ("rhyming", "storytelling", "charming"),
    "explore": ("foraging", "guiding", "scouting"),
    "healing": ("foraging", "healing", "herbalism"),
    "hunting": ("foraging", "tracking"),
    "insight": ("riddling", "logic"),
    "lore": ("riddling", "runes", "storytelling"),
    "persuade": ("carousing", "charming", "haggling"),
    "riddle": ("riddling", "outwitting", "puzzles"),
    "scan": ("foraging", "scouting"),
    "song": ("rhyming", "singing", "instruments", "poetry"),
    "stealth": ("sneaking", "hiding", "moving quietly"),
    "travel": ("foraging", "surviving", "guiding"),
}
_LINES = {
    "hurt": ("/wound 1", "/wound 1", "/wound 2"),
    "hearten": ("/set fate +1",),
    "loot": ("/treasure 1", "/treasure 1", "/treasure 2"),
    "dread": ("/withstand 1",) * 3,
    "greed": ("/withstand 1 greed",) * 3,
    "misdeed": ("/shadow 1 a misdeed",) * 3,
}
# The most Toughness, all told, that even an unhurt hero should stand against alone.
# One who attacks with a single die can face half as much.
_A_MATCH = 3


@rules.on(FoesQuery)
def _find_foes(ctx: ThereAndBackContext, query: FoesQuery) -> None:
    query.answer_from(haunts(), lambda band: describe_foes(read_foes(band)))


@rules.on(ThreatQuery)
def _measure_threat(ctx: ThereAndBackContext, query: ThreatQuery) -> None:
    toughness = sum(foe.toughness for foe in read_foes(query.band))
    hero = ctx.state.hero
    attacks = [hero.best("fighting"), *(["shooting"] if hero.can_shoot else [])]
    is_fighter = any(Roll(ability=attack).weigh(ctx).dice >= BASE for attack in attacks)
    query.measure(toughness, min(_A_MATCH if is_fighter else _A_MATCH / 2, hero.toughness))


@rules.on(ActionQuery)
def _translate(ctx: ThereAndBackContext, query: ActionQuery) -> None:
    hero = ctx.state.hero
    if query.skill:
        best = max(_ROLLED_FOR[query.skill], key=lambda name: Roll(ability=name).odds(ctx))
        query.line = f"/roll {best} {('disadvantage', '', 'advantage')[query.edge + 1]}".strip()
    elif query.verb != "hearten" or hero.fate < hero.max_fate:
        query.answer_from(_LINES)


@rules.on(HeroQuery)
def _describe_hero(ctx: ThereAndBackContext, query: HeroQuery) -> None:
    hero, query.tone = ctx.state.hero, "light"
    query.describe(
        hero.concept,
        wounded=hero.toughness < hero.max_toughness,
        weary=2 * hero.toughness < hero.max_toughness,
        shadowed=not hero.fate,
        dead=hero.dead,
    )


@rules.on(Rewarded)
def _reward(ctx: ThereAndBackContext, rewarded: Rewarded) -> None:
    if rewarded.what != "discovery":
        offer_xp(ctx, "danger")
