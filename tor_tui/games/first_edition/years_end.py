"""Year's End: age, Standing, and a hand in the homeland's affairs."""

from collections.abc import Iterator

from tor_tui.engine.procedure import Procedure
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.engine.state import Part
from tor_tui.games.first_edition.gear import pay
from tor_tui.games.first_edition.hero.effects import grant
from tor_tui.games.first_edition.hero.upkeep import unable
from tor_tui.games.first_edition.rolls.commands import FreeRoll
from tor_tui.games.first_edition.rolls.procedure import Roll
from tor_tui.games.first_edition.state import FirstEditionContext
from tor_tui.solo.clock import DaysPassed
from tor_tui.solo.state import in_a_fight
from tor_tui.world.calendar import year_of

rules = Rules()


class YearsEnd(Part):
    saved_as = "first edition: year's end"

    # The Standing that was just lost, which Treasure can still keep.
    owed: int = 0
    may_sway: bool = False


@rules.on(DaysPassed)
def _years_end(ctx: FirstEditionContext, passed: DaysPassed) -> None:
    state, hero, ending = ctx.state, ctx.state.hero, ctx.state.part(YearsEnd)
    years = year_of(state.day) - year_of(state.day - passed.days)
    if not years or hero.ended:
        return
    hero.age += years
    ctx.tell(f"{hero.name} is {hero.age} as {year_of(state.day)} begins.", kind="yule", mark="★")
    ctx.offer("The year's news", "/lore What news has the year brought?", "scene")
    at_home = state.place == hero.home and "journey" not in ctx.active_tags()
    ending.owed = 0
    if hero.standing and not at_home and not grant(hero, "lasting_standing"):
        ending.owed, hero.standing = (
            hero.standing if years == 1 else 0,
            max(hero.standing - years, 0),
        )
        ctx.tell(f"Standing falls to {hero.standing}, far from home.", kind="standing", tone="bad")
        if 0 < ending.owed <= hero.hoard + hero.treasure:
            ctx.offer(f"Send {ending.owed} Treasure home", "/dues", "scene")
    ending.may_sway = bool(hero.standing)


def _nothing_owed(ctx: FirstEditionContext) -> str | None:
    return None if ctx.state.part(YearsEnd).owed else "You lost no Standing at the last Year's End."


@rules.command("dues", unless=_nothing_owed)
def dues(ctx: FirstEditionContext) -> None:
    """Keep the Standing that a Year's End away from home would cost, for as much Treasure."""
    hero, ending = ctx.state.hero, ctx.state.part(YearsEnd)
    pay(ctx, ending.owed, "Keeping your Standing")
    hero.standing, ending.owed, ending.may_sway = hero.standing + 1, 0, True
    ctx.tell(f"Standing is {hero.standing} again.", kind="standing", tone="good")


def _no_sway(ctx: FirstEditionContext) -> str | None:
    message = "A hero with Standing may do that once after each Year's End."
    return in_a_fight(ctx) or unable(ctx) if ctx.state.part(YearsEnd).may_sway else message


@rules.command("sway", unless=_no_sway)
def sway(ctx: FirstEditionContext, args: FreeRoll) -> Procedure:
    """Make one skill roll to bend an event of the year's news in your homeland."""
    ctx.state.part(YearsEnd).may_sway = False
    return args.applied(Roll(ability=args.ability, purpose="bending events"))


@rules.offers
def _offers(ctx: FirstEditionContext) -> Iterator[Offer]:
    if "fellowship" in ctx.active_tags():
        yield Offer("Bend the year's events", "/sway ", Rank.SPARE, draft=True)
