"""A journey: a day for each hex, and an event for every few days in dangerous land."""

from collections.abc import Iterator

from tor_tui.common.model import Model
from tor_tui.content.catalogue import catalogue
from tor_tui.engine.commands import answer
from tor_tui.engine.procedure import Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Preview
from tor_tui.games.fast_play.dice import Damage
from tor_tui.games.fast_play.rest import shift_courage
from tor_tui.games.fast_play.rolls.commands import AskedRoll
from tor_tui.games.fast_play.rolls.procedure import Roll
from tor_tui.games.fast_play.state import FastPlayContext
from tor_tui.games.fast_play.wounds import Harm
from tor_tui.solo.eye.awareness import shift_eye
from tor_tui.solo.travel import movement
from tor_tui.solo.travel.event import BaseEvent, EventOutcome
from tor_tui.solo.travel.event_table import consequence_of
from tor_tui.solo.travel.journey import offer_journey
from tor_tui.solo.travel.movement import Destination, TravelRoute
from tor_tui.solo.travel.simple_journey import SimpleJourney, days_in, shift_days

rules = Rules()


class JourneyTable(Model):
    days_an_event: int
    tn: int
    road: int
    hard: int
    misfortune: Damage
    skills: dict[str, str]


def table() -> JourneyTable:
    return catalogue().table("fast_play/journey", JourneyTable)


@rules.procedure
class Event(BaseEvent):
    saved_as = "fast play: event"

    def stakes(self) -> str:
        consequence = consequence_of(self.name)
        outcomes = (
            (consequence.wound, f"Failure brings {table().misfortune} damage."),
            (consequence.dread, f"Failure costs {consequence.dread} Courage."),
            (consequence.days > 0, "Failure costs a day."),
            (consequence.days < 0, "Success saves a day."),
            (consequence.meeting, "Success wins a friend."),
            (consequence.hope, f"Success restores {consequence.hope} Courage."),
        )
        return " ".join(words for holds, words in outcomes if holds)

    def _roll(self, args: AskedRoll) -> Roll:
        numbers, ground = table(), self.ground
        tn = numbers.tn + numbers.road * ground.road + numbers.hard * ground.hard
        ability = args.ability or numbers.skills[self.detail.skill or "awareness"]
        return args.applied(Roll(ability=ability, tn=tn, purpose=self.name))

    def offers(self, ctx: FastPlayContext) -> Iterator[Offer]:
        if self.at == "roll":
            roll = self._roll(AskedRoll())
            yield roll.offer(ctx, f"Test {roll.ability.title()}", f"/roll {roll.ability}")
            yield Offer("Another skill", "/roll ", draft=True)
        yield from super().offers(ctx)

    def _odds(self, ctx: FastPlayContext, args: AskedRoll) -> Preview:
        return self._roll(args).preview(ctx)

    @answer("roll", "roll", preview=_odds)
    def roll(self, ctx: FastPlayContext, args: AskedRoll) -> Step:
        """Meet the event, with the skill that it calls for or another that you can argue for."""
        return Call(self._roll(args), self.rolled)

    def encountered(self, ctx: FastPlayContext, *, well: bool) -> Step:
        self.close_encounter(ctx)
        return self.rolled(ctx, Outcome(well))

    @continuation("rolled")
    def rolled(self, ctx: FastPlayContext, result: Outcome) -> Step:
        consequence = consequence_of(self.name)
        if (consequence.on == "success") != bool(result.success):
            return Done(EventOutcome())
        if consequence.wound:
            return Call(Harm(damage=table().misfortune, source=self.name), self.suffered)
        if (change := shift_courage(ctx, consequence.hope - consequence.dread, self.name)) < 0:
            shift_eye(ctx, -change, self.name)
        if consequence.meeting:
            ctx.tell("You have made a friend.", mark="⚑", tone="good")
            ctx.offer("Who is it?", "/stranger", "soon")
        return shift_days(ctx, consequence.days)

    @continuation("suffered")
    def suffered(self, ctx: FastPlayContext, outcome: Outcome) -> Step:
        return Done(EventOutcome())


def _eventful(way: TravelRoute) -> list[int]:
    """The indexes of the hexes that get an event, spread evenly over the days in dangerous land."""
    days = [n for n, g in enumerate(way.hexes) if g.land != "border" for _ in range(days_in(g))]
    events = -(-len(days) // table().days_an_event)
    return [days[(2 * event + 1) * len(days) // (2 * events)] for event in range(events)]


@rules.procedure
class Journey(SimpleJourney):
    saved_as = "fast play: journey"

    def stops(self, way: TravelRoute) -> list[int]:
        # An event in the last hex is met on the edge of it, before the goal is reached.
        return [min(at + 1, len(way.hexes) - 1) for at in _eventful(way)]

    def event(self) -> Procedure:
        return Event(ground=self.way.hexes[_eventful(self.way)[self.events]])


@rules.command(
    "journey", throws=True, unless=movement.cannot_set_out, check=movement.check_destination
)
def journey(ctx: FastPlayContext, args: Destination) -> Procedure:
    """Set out for a place on the map, or any other so many hexes away.

    A hex is twenty miles and a day's march, or two days if it is hard. There is an event for
    every 5 days in Wild or Dark Lands.
    """
    return Journey(way=movement.plan(ctx, args))


rules.offers(offer_journey)
