"""Adapts missions and episodes to this game: their foes, and the commands for their actions."""

from tor_tui.engine.rules import Rules
from tor_tui.games.fast_play.combat.field import damage_added
from tor_tui.games.fast_play.dice import chance
from tor_tui.games.fast_play.foes import HAUNTS, Foe, bestiary, read_foes
from tor_tui.games.fast_play.rolls.procedure import total_of
from tor_tui.games.fast_play.state import FastPlayContext, Hero
from tor_tui.games.fast_play.tables import FIST, Weapon, tables
from tor_tui.solo.foes import describe_foes
from tor_tui.solo.missions.state import FoesQuery, ThreatQuery
from tor_tui.solo.moments import ActionQuery, HeroQuery
from tor_tui.solo.travel.position import surroundings

rules = Rules()

# The hero's best of these is tested. Any other skill has the same name here.
_SKILL_NAMES = {
    "athletics": ("acrobatics", "climb", "run"),
    "awareness": ("observe",),
    "awe": ("intimidate", "inspire"),
    "battle": ("wits", "survival"),
    "courtesy": ("persuade",),
    "enhearten": ("inspire",),
    "explore": ("survival",),
    "hunting": ("track", "survival"),
    "riddle": ("wits", "lore", "insight"),
    "scan": ("search",),
    "song": ("perform",),
    "travel": ("survival",),
}
_LINES = {
    "hurt": ("/wound 2", "/wound 5", "/wound 9"),
    "hearten": ("/set courage +1",),
    "dread": ("/withstand 1", "/withstand 1", "/withstand 2"),
    "greed": ("/withstand 1 greed", "/withstand 1 greed", "/withstand 2 greed"),
    "misdeed": ("/shadow 1 a misdeed", "/shadow 1 a misdeed", "/shadow 2 a misdeed"),
}
# What an easy test takes from the TN, and a hard one adds.
_STEP = 2
# The most that a hero can face is a band that, on average dice, costs this share of the damage that
# they can still take. In simulated fights, with no Courage spent and no flight, such a band kills
# about one time in twenty. Wounds weaken as they mount, so beyond it the risk climbs steeply.
_A_MATCH = 0.27


@rules.on(FoesQuery)
def _find_foes(ctx: FastPlayContext, query: FoesQuery) -> None:
    query.tags |= {"gondor"} if "Gondor" in surroundings(ctx) else set()
    haunts = HAUNTS.added_to(bestiary().haunts)
    query.answer_from(haunts, lambda band: describe_foes(read_foes(band)))


def _rounds_to_fell(hero: Hero, foe: Foe) -> float:
    """The rounds that the hero needs to bring a foe down hand to hand, on average dice."""
    weapons = [tables().weapons[name] for name in (*hero.weapons, FIST)]

    def rounds(weapon: Weapon) -> float:
        hits = chance(foe.defence - hero.level(weapon.skill) - hero.wounds.penalty)
        blow = weapon.damage.shifted(total_of(damage_added(hero, weapon, foe))).usual
        # Half of the last blow is wasted, and a foe who parries turns one blow a round.
        blows = max(foe.most / blow + 0.5, 1)
        return blows / (hits * (tables().fights.actions - foe.parries))

    return min(rounds(weapon) for weapon in weapons if not weapon.range)


def _harm_a_round(hero: Hero, foe: Foe) -> float:
    attack = max(filter(None, (foe.blade, foe.bow)), key=lambda attack: attack.damage.usual)
    attacks = min(foe.attacks, tables().fights.actions - foe.parries)
    blow = max(attack.damage.shifted(-hero.protection).usual, 1)
    return attacks * chance(hero.defence - attack.bonus) * blow


@rules.on(ThreatQuery)
def _measure_threat(ctx: FastPlayContext, query: ThreatQuery) -> None:
    """Weigh a band by the damage that it would deal while the hero fells its members in turn."""
    hero, rounds, harm = ctx.state.hero, 0.0, 0.0
    for foe in read_foes(query.band):
        rounds += _rounds_to_fell(hero, foe)
        harm += rounds * _harm_a_round(hero, foe)
    query.measure(harm, (hero.mortal - hero.damage) * _A_MATCH)


@rules.on(ActionQuery)
def _translate(ctx: FastPlayContext, query: ActionQuery) -> None:
    hero = ctx.state.hero
    if query.skill:
        best = max(_SKILL_NAMES.get(query.skill, (query.skill,)), key=hero.level)
        tn = f" tn {tables().tests.tn - _STEP * query.edge}" if query.edge else ""
        query.line = f"/roll {best}{tn}"
    elif query.verb != "hearten" or hero.courage < hero.max_courage:
        query.answer_from(_LINES)


@rules.on(HeroQuery)
def _describe_hero(ctx: FastPlayContext, query: HeroQuery) -> None:
    hero = ctx.state.hero
    wounded, shadowed = hero.wounds.penalty < 0, not hero.courage
    query.describe(hero.folk, wounded=wounded, weary=wounded, shadowed=shadowed, dead=hero.dead)
