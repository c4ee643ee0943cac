"""A journey: one to three events along the way, and a day for each hex."""

from collections.abc import Iterator
from typing import Literal

from tor_tui.common.model import Model
from tor_tui.content.catalogue import catalogue
from tor_tui.engine.commands import answer
from tor_tui.engine.procedure import Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer
from tor_tui.games.there_and_back_again.gear import lose_gear
from tor_tui.games.there_and_back_again.growth import offer_xp
from tor_tui.games.there_and_back_again.harm import Wounding, lose_fate, regain, unable
from tor_tui.games.there_and_back_again.rolls.commands import AskedRoll, TakesRolls
from tor_tui.games.there_and_back_again.rolls.procedure import Roll
from tor_tui.games.there_and_back_again.state import ThereAndBackContext
from tor_tui.solo.travel import movement
from tor_tui.solo.travel.event import BaseEvent, EventOutcome
from tor_tui.solo.travel.journey import offer_journey
from tor_tui.solo.travel.movement import Destination, TravelRoute
from tor_tui.solo.travel.simple_journey import SimpleJourney, shift_days

rules = Rules()


class Consequence(Model):
    on: Literal["success", "failure"]
    told: str
    wounds: int = 0
    fate: int = 0
    gear: bool = False
    days: int = 0
    friend: bool = False


class JourneyTable(Model):
    short: int
    long: int
    skills: dict[str, str]
    consequences: dict[str, Consequence]


def table() -> JourneyTable:
    return catalogue().table("there_and_back_again/journey", JourneyTable)


@rules.procedure
class Event(BaseEvent, TakesRolls):
    saved_as = "there and back: event"

    def stakes(self) -> str:
        return table().consequences[self.name].told

    def roll_for(self, ctx: ThereAndBackContext, args: AskedRoll) -> Roll:
        if self.at != "roll" and args.ability:
            return Roll(ability=args.ability).using(args)
        ability = args.ability or table().skills[self.detail.skill or "awareness"]
        return Roll(ability=ability, purpose=self.name).using(args)

    def offers(self, ctx: ThereAndBackContext) -> Iterator[Offer]:
        if self.at == "roll":
            roll = self.roll_for(ctx, AskedRoll())
            yield roll.offer(ctx, f"Roll {roll.ability.capitalize()}", f"/roll {roll.ability}")
            yield Offer("With a verse", f"/roll {roll.ability} verse ", draft=True)
            yield Offer("Another Trait", "/roll ", draft=True)
        yield from super().offers(ctx)

    @answer("roll", "roll", preview=lambda self, ctx, args: self.roll_for(ctx, args).preview(ctx))
    def roll(self, ctx: ThereAndBackContext, args: AskedRoll) -> Step:
        """Meet the event, with the Skill that it calls for or any other that you can argue for."""
        return Call(self.roll_for(ctx, args), self.rolled)

    def encountered(self, ctx: ThereAndBackContext, *, well: bool) -> Step:
        self.close_encounter(ctx)
        return self.rolled(ctx, Outcome(well))

    @continuation("rolled")
    def rolled(self, ctx: ThereAndBackContext, result: Outcome) -> Step:
        consequence = table().consequences[self.name]
        if result.success and consequence.wounds:
            offer_xp(ctx, "danger")
        if consequence.on != ("success" if result.success else "failure"):
            return Done(EventOutcome())
        if consequence.wounds:
            return Call(Wounding(wounds=consequence.wounds, source=self.name), self.suffered)
        if consequence.fate < 0:
            lose_fate(ctx, self.name)
        regain(ctx, self.name, fate=consequence.fate)
        if consequence.gear:
            lose_gear(ctx, self.name)
        if consequence.friend:
            message = "You have made a friend."
            ctx.tell(message, detail="/companion takes them along.", mark="⚑", tone="good")
            ctx.offer("Who is it?", "/stranger", "soon")
        return shift_days(ctx, consequence.days)

    @continuation("suffered")
    def suffered(self, ctx: ThereAndBackContext, outcome: Outcome) -> Step:
        return Done(EventOutcome())


@rules.procedure
class Journey(SimpleJourney):
    saved_as = "there and back: journey"

    def stops(self, way: TravelRoute) -> list[int]:
        hexes = len(way.hexes)
        events = 1 + (hexes > table().short) + (hexes > table().long)
        # The events divide the way into equal stretches.
        return [hexes * (event + 1) // (events + 1) for event in range(events)]

    def event(self) -> Procedure:
        return Event(ground=self.way.underfoot)

    def halted(self, ctx: ThereAndBackContext) -> str | None:
        return unable(ctx)


@rules.command(
    "journey",
    throws=True,
    unless=lambda ctx: movement.cannot_set_out(ctx) or unable(ctx),
    check=movement.check_destination,
)
def journey(ctx: ThereAndBackContext, args: Destination) -> Procedure:
    """Set out for a place: by the map, or so many hexes away by your own measure.

    A trip of up to 6 hexes has one event, one of up to 15 has two, and a longer one three.
    """
    return Journey(way=movement.plan(ctx, args))


rules.offers(offer_journey)
