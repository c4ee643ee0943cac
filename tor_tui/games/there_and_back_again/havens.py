"""Havens and the Wild, and what rest brings in each."""

from collections.abc import Iterator

from tor_tui.engine.driver import Settled
from tor_tui.engine.offers import HelplessQuery
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.games.there_and_back_again.harm import regain, unable
from tor_tui.games.there_and_back_again.state import FULL_GEAR, ThereAndBackContext
from tor_tui.solo.clock import DaysPassed, check_safe, pass_days
from tor_tui.solo.eye.awareness import Eye, reset_eye
from tor_tui.solo.state import in_a_fight
from tor_tui.solo.travel.fronts import is_beset
from tor_tui.solo.upkeep import Rest, Stay, cannot_stay, stay

rules = Rules()

_STAY = 14


def in_haven(ctx: ThereAndBackContext, nights: int = 0) -> bool:
    """Whether the hero is in a Haven, or was for any of the last `nights`."""
    return ctx.state.haven and "journey" not in ctx.active_tags() and not is_beset(ctx, nights)


def set_haven(ctx: ThereAndBackContext, haven: bool) -> None:
    state = ctx.state
    state.haven, state.judged = haven, (state.place, state.land)


@rules.on(Settled)
def _update_haven(ctx: ThereAndBackContext, _: Settled) -> None:
    """Update whether the hero is in a Haven, after the place or the land changes.

    The map decides for a new place. Setting the land to anything but a Border Land ends a Haven.
    """
    state, (place, land) = ctx.state, ctx.state.judged
    if "journey" in ctx.active_tags():
        return
    if state.place != place:
        set_haven(ctx, "haven" in state.terrain)
    elif state.land != land:
        set_haven(ctx, state.haven and state.land == "border")


@rules.on(DaysPassed)
def _recover_overnight(ctx: ThereAndBackContext, passed: DaysPassed) -> None:
    hero = ctx.state.hero
    if hero.dead:
        return
    if not (passed.safe or in_haven(ctx, passed.days)):
        if hero.incapacitated:
            regain(ctx, "a night undisturbed", toughness=1)
        return
    if "journey" not in ctx.active_tags():
        set_haven(ctx, True)
    regain(ctx, "a Haven", toughness=hero.max_toughness, fate=hero.max_fate)
    if hero.gear < FULL_GEAR:
        hero.gear = FULL_GEAR
        ctx.tell(f"The pack is filled again: Adventuring Gear {hero.gear}", kind="gear")
    reset_eye(ctx, "rest in a Haven")


@rules.command("rest", unless=in_a_fight, check=check_safe)
def rest(ctx: ThereAndBackContext, args: Rest) -> None:
    """Rest for the night. In a Haven, Toughness, Fate and Adventuring Gear all return.

    `safe` says that this is a Haven, whatever the map says. In the Wild an Incapacitated hero
    wakes with 1 Toughness, and nothing else returns. A `short` rest mends nothing anywhere.
    """
    if args.length == "short":
        ctx.tell("An hour's rest.", detail="Only a long rest in a Haven mends.", mark="☾")
        return
    safe = args.safe or in_haven(ctx)
    pass_days(ctx, 1, safe=safe, told="A long rest in a Haven" if safe else "A night in the Wild")


@rules.command("fellowship", unless=cannot_stay)
def fellowship(ctx: ThereAndBackContext, args: Stay) -> None:
    """Stay a fortnight in a Haven between adventures, or until `yule`. XP can be spent there."""
    stay(ctx, args, _STAY, "A fortnight passes in a Haven")


@rules.on(HelplessQuery)
def _helpless(ctx: ThereAndBackContext, query: HelplessQuery) -> None:
    if not ctx.state.hero.dead:
        query.reason, query.helps = unable(ctx), ("rest", "heal")


@rules.offers
def _rests(ctx: ThereAndBackContext) -> Iterator[Offer]:
    hero = ctx.state.hero
    if not ctx.interruptible:
        return
    worn = (hero.toughness, hero.fate) != (hero.max_toughness, hero.max_fate)
    if hero.incapacitated:
        yield Offer("Lie still for a night", "/rest prolonged", Rank.DUE)
    elif in_haven(ctx) and (worn or hero.gear < FULL_GEAR or ctx.state.part(Eye).awareness):
        rank = Rank.CARE if hero.toughness < hero.max_toughness else Rank.OPTIONAL
        yield Offer("Rest in the Haven", "/rest prolonged", rank)
