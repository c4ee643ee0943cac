"""Resting, nightly recovery, and spending Fellowship points."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from tor_tui.common.errors import Refusal
from tor_tui.common.text import count
from tor_tui.engine.offers import HelplessQuery
from tor_tui.engine.params import Args, Number
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.hero.company import each_hero, for_each_hero
from tor_tui.games.one_ring.hero.effects import bonus, bonuses
from tor_tui.games.one_ring.hero.gift_use import tell_gift
from tor_tui.games.one_ring.hero.upkeep import (
    cannot_act_reason,
    change_fatigue,
    regain_endurance,
    regain_hope,
)
from tor_tui.games.one_ring.state import RingContext, poisoned
from tor_tui.games.one_ring.tables.vocabulary import GiftStat
from tor_tui.solo.clock import DaysPassed, check_safe, pass_days
from tor_tui.solo.state import in_a_fight

rules = Rules()

_HOPE_OFFER = "Fellowship for Hope", "/hope 1"


@dataclass(frozen=True)
class SittingEnded:
    """Announced when the player declares a sitting over."""


def _begin_rest(ctx: RingContext) -> None:
    hero = ctx.state.hero
    hero.rested_on = ctx.state.day
    if hero.wound and hero.wound.moderate:
        _heal_wound(ctx)


def _heal_wound(ctx: RingContext) -> None:
    ctx.state.hero.wound = None
    ctx.tell("The Wound has mended.", kind="mended", mark="✚", tone="good")


def _recover(ctx: RingContext, rests: int, source: str, *stats: GiftStat) -> None:
    """Restore Endurance for `rests` rests: the hero's Strength for each, plus gifts' bonuses."""
    hero = ctx.state.hero
    found = bonuses(hero, "any_rest") + [gift for stat in stats for gift in bonuses(hero, stat)]
    points = hero.attributes["strength"] + sum(gift.add for gift in found)
    regain_endurance(ctx, rests * points, "; ".join((source, *(g.source for g in found))))


def rest_nights(ctx: RingContext, passed: DaysPassed) -> None:
    """Apply a prolonged rest for each night that has passed, even on the road, and heal a Wound."""
    hero = ctx.state.hero
    if hero.end:
        return
    _begin_rest(ctx)
    wound = hero.wound
    wounded_nights = min(wound.days or passed.days, passed.days) if wound else 0
    if not poisoned(ctx):
        sleep(ctx, passed.days, wounded=wounded_nights, safe=passed.safe)
    if wound and wound.days:
        wound.days -= wounded_nights
        if not wound.days:
            _heal_wound(ctx)


rules.on(DaysPassed)(for_each_hero(rest_nights))


def sleep(ctx: RingContext, nights: int, *, wounded: int, safe: bool) -> None:
    """Apply `nights` prolonged rests, of which `wounded` were taken with a Wound."""
    hero = ctx.state.hero
    if nights > wounded:
        regain_endurance(ctx, scores.max_endurance(hero), "rest")
    else:
        _recover(ctx, wounded, "rest")
    if not hero.hope:
        regain_hope(ctx, 1, "rest")
    if waybread := bonuses(hero, "nightly_fatigue"):
        change_fatigue(ctx, -nights * waybread[0].add, waybread[0].source)
    elif safe and "journey" not in ctx.active_tags():
        change_fatigue(ctx, -nights, "rest in a refuge")
    elif safe and hero.fatigue:
        ctx.tell("Fatigue stays until the journey is over.")


class RestArgs(Args):
    length: Literal["short", "prolonged"] | None = None
    safe: bool = False


@rules.command("rest", unless=in_a_fight, check=check_safe)
def rest(ctx: RingContext, args: RestArgs) -> None:
    """Rest for an hour or a night, and regain Endurance. A `safe` night also sheds 1 Fatigue."""
    if args.length == "prolonged" or (args.safe and not args.length):
        text = "A night's rest" + (" in safety" if args.safe else "")
        pass_days(ctx, 1, safe=args.safe, told=text)
    else:
        _short_rest(ctx, safe=args.safe)
    ctx.offer(*_HOPE_OFFER, "soon")


def _short_rest(ctx: RingContext, *, safe: bool) -> None:
    if ctx.state.hero.paused_on == ctx.state.day:
        raise Refusal("There is one short rest in a day. /rest prolonged passes the night.")
    for hero in each_hero(ctx):
        if hero.paused_on == ctx.state.day:
            continue
        hero.paused_on = ctx.state.day
        _begin_rest(ctx)
        dreams = bonuses(hero, "waking_sleep")
        ailing = "Wounded" if hero.wound and not dreams else "poisoned" if poisoned(ctx) else ""
        text = "An hour's rest" + (f" for {hero.name}" if ctx.state.company else "")
        ctx.tell(f"{text}." + (f" It does nothing for the {ailing}." if ailing else ""), mark="☾")
        if dreams and not ailing:
            tell_gift(ctx, dreams[0].source, "it does the good of a night's sleep.")
            sleep(ctx, 1, wounded=int(bool(hero.wound)), safe=safe)
        elif not ailing:
            _recover(ctx, 1, "short rest", "short_rest")


def _awake(ctx: RingContext) -> str | None:
    return "The hero is awake." if ctx.state.hero.endurance else in_a_fight(ctx)


@rules.command("wake", unless=_awake)
def wake(ctx: RingContext) -> None:
    """Come to, from 0 Endurance: after an hour, or after a night if Wounded."""
    hero = ctx.state.hero
    if hero.wound:
        pass_days(ctx, 1, told=f"{hero.name} lies senseless through the night")
    else:
        regain_endurance(ctx, 1, "an hour passes")


class HopeArgs(Args):
    points: Annotated[int, Number("POINTS", 1, 99)] = 1


def _cannot_spend_fellowship(ctx: RingContext) -> str | None:
    state, hero = ctx.state, ctx.state.hero
    if not state.fellowship:
        return "No Fellowship points are left. They return when you end a /sitting."
    if hero.hope >= scores.max_hope(hero):
        return "Hope is already full."
    if poisoned(ctx):
        return "The poisoned cannot rest."
    if hero.rested_on != state.day:
        return "Fellowship is spent during a rest. /rest first."
    return in_a_fight(ctx)


@rules.command("hope", unless=_cannot_spend_fellowship)
def hope(ctx: RingContext, args: HopeArgs) -> None:
    """While resting, spend Fellowship points for as much Hope."""
    state = ctx.state
    if args.points > state.fellowship:
        raise Refusal(f"You have only {count(state.fellowship, 'Fellowship point')}.")
    room = scores.max_hope(state.hero) - state.hero.hope
    spent = min(args.points, max(room - bonus(state.hero, "hope_regained"), 1))
    state.fellowship -= spent
    regain_hope(ctx, spent, f"Fellowship, {state.fellowship} left")
    ctx.offer(*_HOPE_OFFER, "soon")


@rules.command("sitting", unless=in_a_fight)
def sitting(ctx: RingContext) -> None:
    """Declare this sitting over, which refills the Fellowship points."""
    ctx.state.fellowship = scores.company_fellowship(ctx.state)
    ctx.tell(f"The sitting ends. Fellowship points: {ctx.state.fellowship}", kind="sitting")
    ctx.announce(SittingEnded())


@rules.on(HelplessQuery)
def _helpless(ctx: RingContext, query: HelplessQuery) -> None:
    if not ctx.state.hero.end:
        query.reason = cannot_act_reason(ctx)
        query.helps = ("wake", "rest", "wait", "switch", "tend")


def _sheltered(ctx: RingContext) -> bool:
    """Whether it is safe to rest here. Off the map, that means a Border Land or the haven."""
    state = ctx.state
    if state.terrain:
        return "wilderness" not in state.terrain
    return state.land == "border" or state.place == state.hero.haven


def _days_to_recover(ctx: RingContext) -> int:
    """The days of rest that a badly hurt hero needs to get back to half their Endurance.

    It is 0 unless they are below a third, are not poisoned, and have nothing under way.
    """
    hero, most = ctx.state.hero, scores.max_endurance(ctx.state.hero)
    if ctx.state.stack or poisoned(ctx) or not 0 < 3 * hero.endurance < most:
        return 0
    nightly = max(hero.attributes["strength"], 1) if hero.wound else most
    return -((hero.endurance - most // 2) // nightly)


@rules.offers
def _rests(ctx: RingContext) -> Iterator[Offer]:
    state, hero = ctx.state, ctx.state.hero
    if not ctx.interruptible:
        return
    yield Offer("Come to", "/wake", Rank.DUE)
    # It is allowed all day after a rest, but offered during a scene only when Hope is low.
    if not state.scene or hero.hope * 2 <= scores.max_hope(hero):
        yield Offer(*_HOPE_OFFER, Rank.SPARE)
    # For each hero who lacks Endurance, whether an hour would restore any.
    hurt = [
        (not one.wound or bonus(one, "waking_sleep")) and not poisoned(ctx)
        for one in each_hero(ctx)
        if one.endurance < scores.max_endurance(one)
    ]
    if hero.paused_on != state.day and any(hurt):
        yield Offer("Rest an hour", "/rest short", Rank.SPARE)
    if days := _days_to_recover(ctx):
        detail = "You are in no state to go on."
        yield Offer(f"Lie up for {count(days, 'day')}", f"/wait {days}", Rank.CARE, detail=detail)
        yield Offer("Give up the mission", "/forsake", Rank.OPTIONAL, detail=detail)
    if hurt:
        yield Offer("Rest a night", "/rest prolonged", Rank.SPARE)
    fatigue = max(state.heroes[n].fatigue for n in state.present)
    if fatigue and not (state.stack or state.scene) and _sheltered(ctx):
        label = f"Rest {count(fatigue, 'night')} in safety"
        yield Offer(label, f"/wait {fatigue} safe", Rank.SPARE)
    if state.fellowship < scores.company_fellowship(state) and not (state.stack or state.scene):
        yield Offer("End the sitting", "/sitting", Rank.SPARE)
