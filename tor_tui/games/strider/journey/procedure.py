"""A journey: marching tests, the events between them, the days, and the arrival."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Annotated

from pydantic import field_validator

from tor_tui.common.errors import Refusal
from tor_tui.common.text import count, join_words
from tor_tui.engine.commands import answer
from tor_tui.engine.params import Args, Number
from tor_tui.engine.procedure import Ask, Call, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Item, Offer, Preview, Rank, Row, TextRow
from tor_tui.games.one_ring.harm.injuries import PoisonedDays, poisoned_heroes
from tor_tui.games.one_ring.hero.company import CompanyProcedure, each_hero, for_heroes
from tor_tui.games.one_ring.hero.upkeep import cannot_act_reason, tire
from tor_tui.games.one_ring.rolls.commands import roll_offers
from tor_tui.games.one_ring.rolls.modifiers import Options
from tor_tui.games.one_ring.rolls.pool import Result
from tor_tui.games.one_ring.state import RingContext
from tor_tui.games.strider.journey.arrival import ArrivalFatigue, travel_roll
from tor_tui.games.strider.journey.event import Event
from tor_tui.games.strider.journey.pace import Pace
from tor_tui.games.strider.journey.trips import (
    TRIP_FATIGUE,
    is_lesser_trip,
    needs_no_roll,
    note_way_home,
)
from tor_tui.games.strider.milestones import earn
from tor_tui.solo.travel import find_route, movement
from tor_tui.solo.travel.journey import BaseJourney, offer_journey
from tor_tui.solo.travel.movement import Destination, TravelRoute
from tor_tui.solo.travel.route import Peril
from tor_tui.world.calendar import season
from tor_tui.world.places import place_in_sentence

# A shorter journey earns its milestone only if an event befell.
_MEANINGFUL_HEXES = 3

rules = Rules()

# The rules make separate journeys of a longer route.
LONGEST_STAGE = 20


def _preview(journey: "Journey", ctx: RingContext, args: Options) -> Preview:
    return travel_roll("marching").using(args).preview(ctx)


def _unable(journey: "Journey", ctx: RingContext) -> str | None:
    return cannot_act_reason(ctx)


def _cannot_make_trip(journey: "Journey", ctx: RingContext) -> str | None:
    return "That is chosen before setting out." if journey.way.begun else cannot_act_reason(ctx)


class TripArgs(Options):
    safe: bool = False


class PaceArgs(Args):
    forced: bool = False
    riding: bool = False
    walking: bool = False


class PerilArgs(Args):
    rating: Annotated[int, Number("RATING", 1, 9)]


def _event(ctx: RingContext, ground: movement.RouteHex) -> Procedure:
    """A journey event. With two heroes, it goes to a random one who is able to act."""
    event = Event(ground=ground)
    if not ctx.state.company:
        return event
    able = [ctx.state.acting for _ in each_hero(ctx) if not cannot_act_reason(ctx)]
    return for_heroes(ctx, event, ctx.rng().choice(able or ctx.state.present))


@rules.procedure
class Journey(BaseJourney, CompanyProcedure):
    saved_as = "journey"
    pauses = ("peril",)
    interruptible_at = either_at = ("road", "peril")

    pace: Pace = Pace()
    # The halts still ahead that end a stage, by hex of the way, and whether the hero is at one.
    stages: list[tuple[int, str]] = []
    halted: bool = False
    # Days are counted from this hex, which resets at each stage and change of route or pace.
    since: int = 0
    # Before that hex: days on the road, and forced-march Fatigue not yet applied.
    earlier: int = 0
    strain: int = 0
    # The hexes covered before the route last changed.
    earlier_hexes: int = 0
    # Events faced so far in the current perilous area.
    faced: int = 0
    # The current march: its length, the hexes covered, and the id of the next continuation.
    leg: int = 0
    gone: int = 0
    after: str = ""

    @field_validator("after")
    @classmethod
    def _is_declared(cls, after: str) -> str:
        if after:
            cls.check_id(after, cls.continuations())
        return after

    @property
    def end(self) -> int:
        """The position on the route, in hexes, at which the current stage ends."""
        return self.stages[0][0] if self.stages else len(self.way.hexes)

    @property
    def whole_days(self) -> int:
        ends = [*(n for n, _ in self.stages), len(self.way.hexes)]
        later = sum(self.pace.days(self.way.hexes[a:b]) for a, b in pairwise(ends))
        return self.earlier + self.days(self.end) + later

    @property
    def owed(self) -> int:
        """The Fatigue of forced marches so far, which is applied on arrival."""
        return self.strain + (self.elapsed if self.pace.forced else 0)

    def days(self, hexes: int) -> int:
        """The days of travel from the hex `since` to this position on the route."""
        stretch = self.way.hexes[self.since : hexes]
        return max(self.pace.days(stretch) + self.delay, 1) if stretch else 0

    def current_tags(self) -> frozenset[str]:
        return frozenset() if self.halted else self.tags

    def outlook(self, ctx: RingContext, way: TravelRoute) -> str:
        stages = find_route.stages(ctx, way, LONGEST_STAGE)
        parts = pairwise((0, *stages, len(way.hexes)))
        days = sum(self.pace.days(way.hexes[a:b]) for a, b in parts)
        halts = f", halting at {join_words(stages.values())}" if stages else ""
        return f"About {count(days, 'day')}{self.pace}{halts}."

    def measure(self, ctx: RingContext) -> None:
        self.stages = list(find_route.stages(ctx, self.way, LONGEST_STAGE).items())

    def close_way(self, ctx: RingContext, new: TravelRoute) -> None:
        self._restart_day_count(ctx)
        self.since = 0
        self.earlier_hexes += self.way.done

    def paces(self) -> Iterator[Item]:
        forced = " forced" if self.pace.forced else ""
        riding = " riding" if self.pace.riding else ""
        if forced:
            yield Item("Ease the pace", "One hex a day.", f"/pace{riding or ' walking'}")
        else:
            cost = "Two hexes a day, at 1 Fatigue a day."
            yield Item("Go by forced marches", cost, f"/pace forced{riding}")
        if riding:
            yield Item("Go on foot", line=f"/pace{forced or ' walking'}")
        else:
            gain = "A horse halves the days on a road. A pony does not."
            yield Item("Ride", gain, f"/pace riding{forced}")

    def status(self, ctx: RingContext) -> str:
        return f"at {place_in_sentence(ctx.state.place)}" if self.halted else super().status(ctx)

    def figures(self) -> list[tuple[str, str]]:
        return [("Day", f"{self.earlier + self.elapsed} of {self.whole_days}")]

    def notes(self) -> Iterator[Row]:
        way = self.way
        yield from super().notes()
        yield TextRow(str(way.underfoot))
        if self.owed:
            yield TextRow(f"{self.owed} more Fatigue on arriving", "bad")
        if peril := way.peril_here:
            yield TextRow(f"{peril.name}: {self.faced} of {peril.rating} faced", "dire")
        elif way.perils and way.clear <= self.end - way.done:
            yield TextRow(f"{way.perils[0].name} in {way.clear}", "bad")

    def badges(self) -> list[str]:
        badges = {"FORCED": self.pace.forced, "RIDING": self.pace.riding}
        return [badge for badge, holds in badges.items() if holds]

    def question(self, ctx: RingContext) -> str:
        if peril := self.way.peril_here:
            return f"{peril.name}: {count(peril.rating - self.faced, 'event')} still to face."
        if self.stages:
            halt = f"{self.end - self.way.done} to the halt at {self.stages[0][1]}"
            return f"{self.distance_left()}, {halt}."
        return super().question(ctx)

    def offers(self, ctx: RingContext) -> Iterator[Offer]:
        if self.at == "peril":
            yield Offer("Press on", "/press-on")
        yield from super().offers(ctx)

    def march_offers(self, ctx: RingContext, label: str) -> Iterator[Offer]:
        yield from roll_offers(ctx, travel_roll("marching"), label, "/march")
        if self.way.begun:
            return
        if needs_no_roll(ctx, self.way):
            detail = "A safe way, or the same road home: the days pass, with no events."
            yield Offer("Go without rolls", "/trip safe", Rank.OPTIONAL, detail=detail)
        elif is_lesser_trip(self.way):
            detail = "A short way: one Travel roll, and no events."
            yield Offer("Go on one roll", "/trip", Rank.OPTIONAL, detail=detail)

    def halt_offers(self, ctx: RingContext) -> Iterator[Offer]:
        if self.halted and "haven" in ctx.active_tags() and ctx.state.hero.fatigue:
            nights = ctx.state.hero.fatigue
            yield Offer(f"Rest {count(nights, 'day')}", f"/wait {nights} safe", Rank.OPTIONAL)
        yield from super().halt_offers(ctx)
        yield Offer("Stay some days", "/wait ", Rank.SPARE, draft=True)

    @answer("march", "road", unless=_unable, preview=_preview)
    def march(self, ctx: RingContext, args: Options) -> Step:
        """Make the marching test: Travel decides how far you go before the next event."""
        self.halted = False
        movement.depart(ctx, self.way)
        return Call(travel_roll("marching").using(args), self.marched)

    @answer("trip", "road", unless=_cannot_make_trip)
    def trip(self, ctx: RingContext, args: TripArgs) -> Step:
        """Cover a lesser trip with one Travel roll, or a `safe` one or the road home with none.

        There are no events and no milestone. A failure costs a day and 2 Fatigue.
        """
        movement.depart(ctx, self.way)
        self.stages, self.way.perils = [], []
        if args.safe:
            return self._go(ctx, self.way.left, self._end_trip)
        options = Options(**args.model_dump(exclude={"safe"}))
        return Call(travel_roll("marching").using(options), self.tripped)

    @continuation("tripped")
    def tripped(self, ctx: RingContext, result: Result) -> Step:
        if not result.success:
            self.delay += 1
            ctx.tell("The journey is a day longer.")
            for _ in each_hero(ctx):
                tire(ctx, TRIP_FATIGUE, "a hard road")
        return self._go(ctx, self.way.left, self._end_trip)

    @continuation("trip ended")
    def _end_trip(self, ctx: RingContext) -> Step:
        for _ in each_hero(ctx):
            tire(ctx, self.owed, "forced march")
        return self.reach_goal(ctx)

    def after_arrival(self, ctx: RingContext) -> None:
        note_way_home(ctx, self.way)

    @answer("press-on", "peril", unless=_unable, throws=True)
    def press_on(self, ctx: RingContext) -> Step:
        """Face the next event in a perilous area."""
        peril = self.way.peril_here
        assert peril is not None
        # The events are spread over the area's hexes.
        reached = peril.first + self.faced * (peril.last - peril.first + 1) // peril.rating
        self.faced += 1
        return self._go(ctx, min(reached, self.end) - self.way.done, self._meet)

    @answer("pace", "road")
    def change_pace(self, ctx: RingContext, args: PaceArgs) -> None:
        """From here on, go by `forced` marches, `riding`, both, or `walking`."""
        if not args.model_fields_set:
            raise Refusal("Say which: /pace forced, /pace riding or /pace walking.")
        self._restart_day_count(ctx)
        self.pace = Pace(forced=args.forced, riding=args.riding and not args.walking)
        left = count(self.whole_days - self.earlier, "day")
        ctx.tell(f"Onward{str(self.pace) or ', on foot'}: about {left} to go.", mark="➤")

    @answer("peril", "road")
    def peril(self, ctx: RingContext, args: PerilArgs) -> None:
        """Make the next hex a perilous area, as your own map may show it."""
        way, ahead = self.way, self.way.done + 1
        others = [peril for peril in way.perils if peril.first != ahead]
        new = Peril(name="Perilous ground", rating=args.rating, first=ahead, last=ahead)
        way.perils = [new, *others]
        ctx.tell(f"{new} lies in the next hex.", mark="!", tone="bad")

    @continuation("marched")
    def marched(self, ctx: RingContext, result: Result) -> Step:
        slow = 2 if season(ctx.state.day) in ("spring", "summer") else 1
        reach = 3 + result.icons if result.success else slow
        return self._go(ctx, min(reach, self.way.clear, self.end - self.way.done), self._halt)

    @continuation("halt")
    def _halt(self, ctx: RingContext) -> Step:
        if self.way.peril_here or self.way.done == self.end:
            return self._onward(ctx)
        return self._meet(ctx)

    @continuation("meet")
    def _meet(self, ctx: RingContext) -> Step:
        return self.meet(ctx, _event(ctx, self.way.underfoot))

    def after_event(self, ctx: RingContext, outcome: Outcome) -> Step:
        return self._go(ctx, 0, self._recover)

    @continuation("recover")
    def _recover(self, ctx: RingContext) -> Step:
        if (peril := self.way.peril_here) is None:
            return self.wait_on_road(ctx)
        if self.faced < peril.rating:
            return Ask("peril")
        self.way.perils.remove(peril)
        self.faced = 0
        if peril.last < self.end:
            ctx.tell(f"The peril is past: {peril.name}.", kind="peril", mark="!", tone="good")
        return self._go(ctx, min(peril.last + 1, self.end) - self.way.done, self._onward)

    @continuation("onward")
    def _onward(self, ctx: RingContext) -> Step:
        if peril := self.way.peril_here:
            text = f"A perilous area halts the march: {peril}."
            ctx.tell(text, kind="peril", mark="!", tone="dire", data=peril.model_dump())
            return Ask("peril")
        return self.arrive(ctx) if self.way.done == self.end else self.wait_on_road(ctx)

    def _go(self, ctx: RingContext, hexes: int, then: Callable[[RingContext], Step]) -> Step:
        self.leg, self.gone, self.after = hexes, 0, self.id_of(then)
        return self.trudged(ctx, Outcome())

    @continuation("trudged")
    def trudged(self, ctx: RingContext, _: Outcome) -> Step:
        way, text = self.way, ""
        # Poison is thrown for each day, so that a death has its own date and hex.
        while poisoned_heroes(ctx) and (self._days_due() or self.gone < self.leg):
            if self._days_due():
                self.elapsed += 1
                return Call(PoisonedDays(days=1, tended=True), self.trudged)
            movement.advance_along(ctx, way, 1)
            self.gone += 1
        if self.leg:
            movement.advance_along(ctx, way, self.leg - self.gone)
            text = f"{count(self.leg, 'hex', 'hexes')} on, {way.done} of {len(way.hexes)}"
            if way.where:
                text += f" ({way.where})"
        self.spend_days(ctx, self._days_due(), text)
        return self.method_for(self.after)(ctx)

    def _days_due(self) -> int:
        """The days of travel that are not yet on the calendar and can be added to it now."""
        due = self.days(self.way.done)
        if self.way.done < self.end or self.way.peril_here:
            # Days are held back, since a Short Cut cannot take one off the calendar.
            peril = self.way.peril_here
            due = min(due, self.days(self.end) - (peril.rating - self.faced + 1 if peril else 1))
        return self.days_owed(due)

    def _restart_day_count(self, ctx: RingContext) -> None:
        """Pass the days due, and restart the count of days from this hex."""
        self.spend_days(ctx, self.days_owed(self.days(self.way.done)))
        # A Short Cut's day that could not yet be taken off is carried forward.
        self.delay = min(self.days(self.way.done) - self.elapsed, 0)
        self.strain = self.owed
        self.earlier, self.elapsed, self.since = self.earlier + self.elapsed, 0, self.way.done

    def arrive(self, ctx: RingContext) -> Step:
        if not self.way.hexes and (self.halted or not self.way.begun):
            # A short walk from where the hero was resting calls for no roll.
            return self.reach_goal(ctx)
        self._restart_day_count(ctx)
        strain, self.strain, self.delay = self.strain, 0, 0
        place = self.stages[0][1] if self.stages else self.way.goal
        return Call(for_heroes(ctx, ArrivalFatigue(place=place, strain=strain)), self.arrived)

    @continuation("arrived")
    def arrived(self, ctx: RingContext, _: Outcome) -> Step:
        if self.stages:
            self.halted, self.home = True, self.stages.pop(0)[1]
            movement.call_at(ctx, self.way, self.home)
            return self.wait_on_road(ctx)
        done = self.reach_goal(ctx)
        if self._was_meaningful(ctx):
            earn(ctx, "journey")
        return done

    def _was_meaningful(self, ctx: RingContext) -> bool:
        is_long = self.earlier_hexes + len(self.way.hexes) >= _MEANINGFUL_HEXES
        return is_long or any(entry.kind == "journey_event" for entry in self.entries(ctx))

    def leave(self, ctx: RingContext) -> None:
        for _ in each_hero(ctx):
            tire(ctx, self.owed, "forced march")
        super().leave(ctx)


class JourneyArgs(Destination):
    forced: bool = False
    riding: bool = False


@rules.command(
    "journey",
    throws=True,
    unless=lambda ctx: movement.cannot_set_out(ctx) or cannot_act_reason(ctx),
    check=movement.check_destination,
)
def journey(ctx: RingContext, args: JourneyArgs) -> Procedure:
    """Set out for a place: by the map, or so many hexes away if you have measured it yourself.

    The map goes by road unless you say `shortest`, `safest` or `via` other places. A way measured
    by hand is Wild Land unless you say otherwise; `hard` makes every hex hard terrain, and
    `rough N` only N of them. A `forced` march covers two hexes a day at a cost in Fatigue;
    `riding` horses halves the days on a road.
    """
    return Journey(way=movement.plan(ctx, args), pace=Pace(forced=args.forced, riding=args.riding))


rules.offers(offer_journey)
