"""Rest, healing, the Fellowship pool and the end of a sitting."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from tor_tui.engine.offers import HelplessQuery
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import Setting
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.games.first_edition.harm.wounds import LeftSenseless
from tor_tui.games.first_edition.hero import scores
from tor_tui.games.first_edition.hero.effects import fatigue_of, grant
from tor_tui.games.first_edition.hero.upkeep import (
    change_hope,
    gain_experience,
    regain_endurance,
    unable,
)
from tor_tui.games.first_edition.rolls.procedure import Options, Roll
from tor_tui.games.first_edition.state import FirstEditionContext, Hero
from tor_tui.games.first_edition.tables.numbers import house
from tor_tui.solo import milestones as solo_milestones
from tor_tui.solo.clock import DaysPassed, check_safe, pass_days
from tor_tui.solo.eye.awareness import EyeStartQuery
from tor_tui.solo.milestones import (
    MilestonesDue,
    experience_rule,
    take_waiting,
    tell_paid,
    was_just_paid,
)
from tor_tui.solo.state import in_a_fight
from tor_tui.solo.travel.fronts import in_a_haven
from tor_tui.solo.upkeep import Rest

rules = Rules(solo_milestones)


def _a_nights_rest(hero: Hero) -> int:
    if hero.wounded:
        return 1 + hero.treated + grant(hero, "rest") + grant(hero, "dreams")
    heart = hero.favoured_score("heart") if grant(hero, "favoured_rest") else hero.basic["heart"]
    return 2 + heart + grant(hero, "rest") + grant(hero, "dreams")


@rules.on(DaysPassed)
def _recover_overnight(ctx: FirstEditionContext, passed: DaysPassed) -> None:
    hero, safe = ctx.state.hero, passed.safe or in_a_haven(ctx, passed.days)
    if hero.ended:
        return
    if hero.dying:
        ctx.queue(LeftSenseless())
        return
    most, was = scores.max_endurance(hero), (scores.weary(hero), hero.wounded)
    gain, hero.unslept = 0, 0
    for _ in range(passed.days):
        gain = min(gain + _a_nights_rest(hero), max(most - hero.endurance, 0))
        hero.poison_days = max(hero.poison_days - 1, 0)
        if hero.endurance + gain >= most:
            hero.wound = False
            if not hero.poison_days:
                break
    regain_endurance(ctx, gain, "rest")
    if safe:
        _in_safety(ctx, passed.days)
    hero.still_weary, hero.treated = False, hero.treated and hero.wounded
    hero.renew("day", "harm")
    # The short rest after a fight cannot be taken on a later day.
    hero.done["breather"] = "harm"
    hero.marks = [m for m in hero.marks if m not in ("senseless", "braced", "daunted", "lit")]
    for state, before, now in zip(
        ("Weary", "Wounded"), was, (scores.weary(hero), hero.wounded), strict=True
    ):
        if before and not now:
            ctx.tell(f"{hero.name} is no longer {state}.", kind="mended", tone="good")


def _in_safety(ctx: FirstEditionContext, nights: int) -> None:
    hero = ctx.state.hero
    if eased := min(nights * house().fatigue_a_night, hero.travel_fatigue):
        hero.travel_fatigue -= eased
        ctx.tell(f"Fatigue -{eased} (a safe bed): {fatigue_of(hero)}", kind="fatigue", tone="good")
    for item in hero.gear:
        if item.broken:
            item.broken = False
            ctx.tell(f"The broken {item.name} is made good.", kind="gear")


def _short_rest_gain(hero: Hero) -> int:
    return 0 if hero.wounded or "breather" in hero.done else hero.basic["heart"]


@rules.command("rest", unless=in_a_fight, check=check_safe)
def rest_command(ctx: FirstEditionContext, args: Rest) -> None:
    """Rest for the night, or take a `short` half hour after a fight.

    A night gives 2 + Heart in Endurance: 2 with a treated Wound, 1 with one untreated. A half hour
    gives Heart, once, to the unwounded. A `safe` night also eases 1 Fatigue from travel.
    """
    hero = ctx.state.hero
    if args.length == "prolonged":
        safe = args.safe or in_a_haven(ctx)
        pass_days(ctx, 1, safe=safe, told="A night's rest" + (" in safety" if safe else ""))
        return
    gain = _short_rest_gain(hero)
    ctx.tell(
        "Half an hour's rest.", detail="" if gain else "Only a night's rest can do more.", mark="☾"
    )
    regain_endurance(ctx, gain, "a short rest")
    hero.done["breather"] = "harm"


class WoundTreatment(Procedure):
    saved_as = "first edition: treating"

    roll: Roll

    def start(self, ctx: FirstEditionContext) -> Step:
        return Call(self.roll, self.rolled)

    @continuation("rolled")
    def rolled(self, ctx: FirstEditionContext, result: Outcome) -> Step:
        ctx.state.hero.done["treating"] = "day"
        if result.success:
            ctx.state.hero.treated = True
            ctx.tell("The Wound is treated.", kind="treated", tone="good")
        return Done(result)


def _cannot_treat(ctx: FirstEditionContext) -> str | None:
    hero = ctx.state.hero
    if not hero.wounded or hero.treated:
        return "You have no untreated Wound."
    tried = "You have tried today. Try again tomorrow." if "treating" in hero.done else None
    return in_a_fight(ctx) or unable(ctx) or tried


def _treatment(args: Options) -> Roll:
    return Roll(ability="healing", purpose="treating a Wound").using(args)


@rules.command(
    "heal", unless=_cannot_treat, preview=lambda ctx, args: _treatment(args).preview(ctx)
)
def heal(ctx: FirstEditionContext, args: Options) -> Procedure:
    """Treat your Wound with a Healing roll. You have one try a day."""
    return WoundTreatment(roll=_treatment(args))


def _cannot_draw(ctx: FirstEditionContext) -> str | None:
    if not ctx.state.fellowship:
        return "The Fellowship pool is empty until the next /sitting."
    return "Your Hope is full." if ctx.state.hero.hope >= scores.max_hope(ctx.state.hero) else None


@rules.command("draw", anytime=True, unless=_cannot_draw)
def draw(ctx: FirstEditionContext) -> None:
    """Turn a point of the Fellowship pool into 1 Hope."""
    ctx.state.fellowship -= 1
    change_hope(ctx, 1, f"Fellowship, {ctx.state.fellowship} left")


@rules.command("sitting", unless=in_a_fight)
def sitting(ctx: FirstEditionContext) -> None:
    """End a sitting of play: gain 1 Experience, and fill the Fellowship pool again."""
    state, hero = ctx.state, ctx.state.hero
    gain_experience(ctx, "a sitting")
    hero.mark("played", False)
    state.fellowship = scores.fellowship_pool(hero)
    ctx.tell(f"Fellowship pool: {state.fellowship}", kind="fellowship_points")
    if "hound mending" in hero.marks:
        hero.marks = [mark for mark in hero.marks if not mark.startswith("hound")]
        ctx.tell("The hound is on its feet again.", tone="good")


class Progress(Args):
    name: Annotated[str, Text("NAME")] = "progress towards your aim"
    again: bool = False


@rules.command("milestone")
def milestone(ctx: FirstEditionContext, args: Progress) -> None:
    """Gain 1 Experience for progress towards your stated aim. A /sitting gives 1 more."""
    if args.again or not was_just_paid(ctx, args.name):
        take_waiting(ctx, args.name)
        gain_experience(ctx, args.name)


@rules.on(MilestonesDue)
def _pay_milestones(ctx: FirstEditionContext, due: MilestonesDue) -> None:
    hero, keys = ctx.state.hero, [key for key, _ in due.waiting]
    if not hero.ended:
        hero.experience += len(keys)
        causes = ", ".join(dict.fromkeys(keys))
        tell_paid(ctx, f"Experience +{len(keys)} ({causes}): {hero.experience}", keys)


@rules.settings
def _house_rules(ctx: FirstEditionContext) -> Iterator[Setting]:
    yield experience_rule(ctx, key="earning")


@rules.on(EyeStartQuery)
def _starting_eye(ctx: FirstEditionContext, eye: EyeStartQuery) -> None:
    hero = ctx.state.hero
    eye.value = house().noticed.get(hero.culture, 0) + (hero.rank("valour") >= house().famous)


@rules.on(HelplessQuery)
def _helpless(ctx: FirstEditionContext, query: HelplessQuery) -> None:
    if not ctx.state.hero.ended:
        query.reason, query.helps = unable(ctx), ("rest",)


@rules.offers
def _offers(ctx: FirstEditionContext) -> Iterator[Offer]:
    hero = ctx.state.hero
    # A roll that is called for waits until the hero wakes.
    ready = ctx.interruptible or (ctx.innermost is not None and ctx.innermost.at == "roll")
    if hero.unconscious and ready and not hero.ended:
        yield Offer("Lie until you wake", "/rest prolonged", Rank.DUE)
    if not ctx.interruptible or hero.ended or hero.unconscious:
        return
    if not _cannot_treat(ctx):
        treating = _treatment(Options()).offer(ctx, "Treat the Wound", "/heal")
        yield replace(treating, rank=Rank.CARE)
    hurt = hero.endurance < scores.max_endurance(hero)
    if hurt and _short_rest_gain(hero):
        yield Offer("Catch your breath", "/rest short", Rank.OPTIONAL)
    if hurt or hero.wounded or hero.still_weary or (hero.travel_fatigue and in_a_haven(ctx)):
        yield Offer("Rest the night", "/rest prolonged", Rank.OPTIONAL)
    yield Offer(f"Draw on Fellowship ({ctx.state.fellowship})", "/draw", Rank.SPARE)
    if not ctx.state.stack and not ctx.state.scene and "played" in hero.marks:
        yield Offer("End the sitting", "/sitting", Rank.SPARE)
