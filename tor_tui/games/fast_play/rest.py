"""Rest, safe houses, and gaining and losing Courage."""

from collections.abc import Iterator

from tor_tui.common.text import count
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.games.fast_play.state import FastPlayContext
from tor_tui.games.fast_play.tables import tables
from tor_tui.games.fast_play.wounds import mend
from tor_tui.solo.clock import DaysPassed, check_safe, pass_days
from tor_tui.solo.eye.awareness import Eye, EyeStartQuery, reset_eye
from tor_tui.solo.state import in_a_fight
from tor_tui.solo.travel.fronts import in_a_haven
from tor_tui.solo.upkeep import Dread, Rest, Stay, cannot_stay, stay

rules = Rules()


def shift_courage(ctx: FastPlayContext, change: int, source: str) -> int:
    """Change the hero's Courage, keeping it between 0 and its maximum. Returns the change made."""
    hero = ctx.state.hero
    change = min(max(change, -hero.courage), max(hero.max_courage - hero.courage, 0))
    if change:
        hero.courage += change
        message = f"Courage {change:+} ({source}): {hero.courage}"
        ctx.tell(message, kind="courage", tone="good" if change > 0 else "bad")
    return change


@rules.on(EyeStartQuery)
def _starting_eye(ctx: FastPlayContext, query: EyeStartQuery) -> None:
    query.value += ctx.state.hero.kind.eye


@rules.on(DaysPassed)
def _recover_overnight(ctx: FastPlayContext, passed: DaysPassed) -> None:
    hero = ctx.state.hero
    if passed.safe or in_a_haven(ctx, passed.days):
        mend(ctx, hero.health * passed.days, "a safe house")
        reset_eye(ctx, "a safe house")
    else:
        nightly = max(tables().wounds.night + hero.modifier("vitality"), 1)
        mend(ctx, nightly * passed.days, count(passed.days, "night's rest", "nights' rest"))


@rules.command("rest", unless=in_a_fight, check=check_safe)
def rest(ctx: FastPlayContext, args: Rest) -> None:
    """Rest for a night, which removes 1 damage and your Vitality modifier more.

    A day in a `safe` house removes your whole Health, and resets Eye Awareness. A `short` rest
    mends nothing.
    """
    if args.length == "short":
        ctx.tell("An hour's rest.", detail="Wounds need tending, or a night's sleep.", mark="☾")
        return
    safe = args.safe or in_a_haven(ctx)
    pass_days(ctx, 1, safe=safe, told="A day in a safe house" if safe else "A night's rest")


@rules.command("sitting", unless=in_a_fight)
def sitting(ctx: FastPlayContext) -> None:
    """End this sitting. The next begins with all your Courage."""
    ctx.tell("The sitting ends.", kind="sitting")
    shift_courage(ctx, ctx.state.hero.max_courage, "a new sitting")


@rules.command("fellowship", unless=cannot_stay)
def fellowship(ctx: FastPlayContext, args: Stay) -> None:
    """Stay in a safe house between missions, for a fortnight or until `yule`. Courage returns."""
    days = tables().growth.days_of_respite
    stay(ctx, args, days, f"{days} days pass in a safe house")
    shift_courage(ctx, ctx.state.hero.max_courage, "a respite")


@rules.command("shadow")
def shadow(ctx: FastPlayContext, args: Dread) -> None:
    """Lose Courage to dread or despair. This game keeps no count of Shadow."""
    if not shift_courage(ctx, -args.points, args.source or "dread"):
        ctx.tell(f"{ctx.state.hero.name} has no Courage left to lose.", kind="courage")


@rules.offers
def _rests(ctx: FastPlayContext) -> Iterator[Offer]:
    state, hero = ctx.state, ctx.state.hero
    if not ctx.interruptible:
        return
    if in_a_haven(ctx):
        if hero.damage or state.part(Eye).awareness > hero.kind.eye:
            yield Offer("Rest a day in safety", "/rest prolonged safe", Rank.OPTIONAL)
    elif hero.damage:
        yield Offer("Rest a night", "/rest prolonged", Rank.SPARE)
    if hero.courage < hero.max_courage and not state.scene:
        yield Offer("End the sitting", "/sitting", Rank.SPARE)
