"""The journey that every game extends: departure, marches, events, rerouting and arrival.

A game supplies its `/march`, which decides how far the hero goes and what they meet. Every event
goes through `meet`, every pause between marches through `wait_on_road`, and every journey that
reaches its goal through `reach_goal`.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar

from tor_tui.common.errors import Refusal
from tor_tui.common.text import count
from tor_tui.engine.commands import answer
from tor_tui.engine.context import Context
from tor_tui.engine.entry import Entry
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Ask, Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.shapes import Figures, Item, Meter, Offer, Panel, Rank, Reply, Row, TextRow
from tor_tui.engine.summary import Summarised
from tor_tui.solo.clock import pass_days
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel import find_route, movement, reroute
from tor_tui.solo.travel.event import EventOutcome
from tor_tui.solo.travel.movement import Destination
from tor_tui.solo.travel.position import place_names
from tor_tui.solo.travel.route import LABELS, MANNERS, Manner, TravelRoute
from tor_tui.solo.travel.summary import sum_up_arrival, sum_up_halt
from tor_tui.world.places import place_in_sentence


class WayChoice(Args):
    manner: Manner | None = None
    via: Annotated[str, Text("via PLACE", place_names, joins=("via",))] = ""


def _not_begun(journey: "BaseJourney", ctx: SoloContext) -> str | None:
    return None if journey.way.begun else "You have not left yet. /abandon gives up the journey."


class BaseJourney(Summarised):
    """The base procedure for a journey.

    It pauses at "road" between marches, where the route or the goal may be changed.
    """

    doing = "journey"
    tags = frozenset({"journey"})
    pauses: ClassVar[tuple[str, ...]] = ("road",)
    interruptible_at: ClassVar[tuple[str, ...]] = ("road",)

    way: TravelRoute
    # Where `/turn-back` leads, and the original goal. Both are set when the route changes.
    home: str = ""
    meant: str = ""
    # Since the days were last settled: those that events have added or saved, and those that are
    # already on the calendar.
    delay: int = 0
    elapsed: int = 0

    # What a game supplies.

    @abstractmethod
    def outlook(self, ctx: Context[Any], way: TravelRoute) -> str:
        """A short summary of a route's cost, such as its days."""

    @abstractmethod
    def close_way(self, ctx: Context[Any], new: TravelRoute) -> None:
        """Apply the days and other costs of the route so far, before `new` replaces it."""

    @abstractmethod
    def figures(self) -> list[tuple[str, str]]:
        """The panel's running totals, such as the days."""

    def measure(self, ctx: Context[Any]) -> None:
        """Recompute whatever depends on the route. Called each time that a route is chosen."""

    def lands(self, ctx: Context[Any], way: TravelRoute) -> str:
        return way.lands()

    def paces(self) -> Iterable[Item]:
        """The game's own options for going faster or slower, which `/way` lists."""
        return ()

    # From setting out to arrival.

    def start(self, ctx: Context[Any]) -> Step:
        self.measure(ctx)
        movement.set_out(ctx, self.way, self.outlook(ctx, self.way), self.lands(ctx, self.way))
        return self.wait_on_road(ctx) if self.way.hexes else self.arrive(ctx)

    def wait_on_road(self, ctx: Context[Any]) -> Step:
        """Pause between marches, so that the player decides how to go on."""
        return Ask("road")

    def days_owed(self, due: int) -> int:
        """How many of the `due` days are not yet on the calendar."""
        return max(due - self.elapsed, 0)

    def spend_days(self, ctx: Context[Any], days: int, told: str = "") -> None:
        self.elapsed += days
        pass_days(ctx, days, told=told)

    def carry_days(self, taken: int) -> None:
        """Start a new count after a stretch of `taken` days, carrying over any not yet passed."""
        self.delay += taken - self.elapsed
        self.elapsed = 0

    def meet(self, ctx: Context[Any], event: Procedure) -> Step:
        """Run an event. If it ends with an `EventOutcome`, that may add or save days."""
        return Call(event, self.event_ended)

    @continuation("befallen")
    def event_ended(self, ctx: Context[Any], outcome: Outcome) -> Step:
        if isinstance(outcome, EventOutcome):
            self.delay += outcome.days
        return self.after_event(ctx, outcome)

    def after_event(self, ctx: Context[Any], outcome: Outcome) -> Step:
        return self.wait_on_road(ctx)

    def arrive(self, ctx: Context[Any]) -> Step:
        """Finish the journey once the marching is over.

        A game may override it to roll before `reach_goal`.
        """
        return self.reach_goal(ctx)

    def reach_goal(self, ctx: Context[Any]) -> Step:
        # A journey that was diverted to another goal does not count as a success.
        outcome = Outcome(success=self.meant in ("", self.way.goal))
        movement.depart(ctx, self.way)
        # The sentence comes before whatever is told of the place.
        self.sum_up(ctx, outcome)
        movement.arrive(ctx, self.way)
        self.after_arrival(ctx)
        return Done(outcome)

    def tell_summary(self, ctx: Context[Any], outcome: Outcome | None) -> Entry | None:
        way = self.way
        if outcome is None:
            return sum_up_halt(ctx, way)
        return sum_up_arrival(
            ctx,
            way,
            self.entries(ctx),
            days=ctx.state.day - self.first_day if self.first_entry else None,
            home=self.home or way.origin,
            meant=self.meant or way.goal,
        )

    def after_arrival(self, ctx: Context[Any]) -> None:
        """Apply whatever the game's rules give or take once the hero is at the goal."""

    def leave(self, ctx: Context[Any]) -> None:
        movement.stop_short(ctx, self.way)

    # What the player sees.

    def status(self, ctx: Context[Any]) -> str:
        return self.way.status()

    def panel(self, ctx: Context[Any]) -> Panel:
        progress = Meter("Hexes", self.way.done, len(self.way.hexes))
        rows: list[Row] = [progress, Figures(self.figures()), *self.notes()]
        return Panel(self.heading(), rows, self.badges())

    def heading(self) -> str:
        return f"To {place_in_sentence(self.way.goal)}"

    def notes(self) -> Iterator[Row]:
        """The panel's rows below its figures."""
        if self.way.where:
            yield TextRow(self.way.where, line="/map")

    def badges(self) -> list[str]:
        return []

    def distance_left(self) -> str:
        return f"{count(self.way.left, 'hex', 'hexes')} to {place_in_sentence(self.way.goal)}"

    def question(self, ctx: Context[Any]) -> str:
        return f"{self.distance_left()}."

    def offers(self, ctx: Context[Any]) -> Iterator[Offer]:
        if self.at == "road":
            yield from self.march_offers(ctx, "March on" if self.way.begun else "Set out")
            for manner, hexes in self.way.others.items():
                label = f"{LABELS[manner]}, {count(hexes, 'hex', 'hexes')}"
                yield Offer(label, f"/way {manner}", Rank.OPTIONAL)
            yield Offer("Change course", "/way", Rank.SPARE)
        yield from self.halt_offers(ctx)

    def march_offers(self, ctx: Context[Any], label: str) -> Iterator[Offer]:
        yield Offer(label, "/march")

    def halt_offers(self, ctx: Context[Any]) -> Iterator[Offer]:
        """The offers that do not move the journey on, such as pausing for a scene."""
        if ctx.state.scene is None:
            yield Offer("Pause for a scene", "/scene", Rank.SPARE)

    # Changing the route.

    @answer("way", "road")
    def choose_way(self, ctx: SoloContext, args: WayChoice) -> Step | None:
        """Compare the ways to your goal, or take another: `/way safest`, `/way via Weathertop`."""
        way = self.way
        if not (args.manner or args.via):
            ctx.reply(
                Reply(f"The way to {place_in_sentence(way.goal)}", items=list(self._courses(ctx)))
            )
            return None
        if not way.manner:
            raise Refusal("This way was measured by hand. /divert PLACE HEXES measures it anew.")
        calls = find_route.read_calls(ctx, args.via) if args.via else None
        return self._change_way(ctx, reroute.way_on(ctx, way, args.manner or way.manner, calls))

    def _courses(self, ctx: SoloContext) -> Iterator[Item]:
        if self.way.manner:
            for manner, label in MANNERS.items():
                way = reroute.way_on(ctx, self.way, manner)
                told = (
                    self.outlook(ctx, way),
                    f"Hexes: {self.lands(ctx, way)}.",
                    way.warning() or "No peril.",
                )
                length = count(len(way.hexes), "hex", "hexes")
                yield Item(f"{label}: {length}", " ".join(told).strip(), f"/way {manner}")
            yield Item("Go through other places", "Name them in order.", "/way via ")
        yield from self.paces()
        yield Item("Make for another goal", "From where you stand.", "/divert ")
        if self.way.begun:
            yield Item("Turn back", f"To {self.home or self.way.origin}.", "/turn-back")
        yield Item("Give up the journey", "You stay where you are.", "/abandon")

    @answer("divert", "road", check=lambda _, ctx, args: movement.check_destination(ctx, args))
    def divert(self, ctx: SoloContext, args: Destination) -> Step:
        """Make for another goal from where you stand, by the map or so many hexes away."""
        way = movement.plan(ctx, args)
        if self.way.begun and not way.manner:
            way.origin = reroute.place_on(self.way)
        if self.way.begun and way.goal != self.way.goal:
            ctx.tell(ctx.state.they(f"turns aside for {place_in_sentence(way.goal)}."), mark="➤")
        return self._change_way(ctx, way)

    @answer("turn-back", "road", unless=_not_begun)
    def turn_back(self, ctx: SoloContext) -> Step:
        """Go back the way you came, to where this journey or this stage of it began."""
        home = self.home or self.way.origin
        way = reroute.way_back(ctx, self.way, home)
        ctx.tell(ctx.state.they(f"turns back towards {place_in_sentence(home)}."), mark="➤")
        return self._change_way(ctx, way)

    def _change_way(self, ctx: SoloContext, way: TravelRoute) -> Step:
        old = self.way
        self.meant = self.meant or old.goal
        if old.begun:
            movement.leave_trail(ctx, old)
            self.home = self.home or old.origin
            way.begun, way.others = True, {}
        else:
            movement.stop_short(ctx, old)
            if not way.manner:
                way.start.land = ctx.state.land
        self.close_way(ctx, way)
        self.way = way
        return self.start(ctx)


def offer_journey(ctx: SoloContext) -> Iterator[Offer]:
    """The offer to begin a journey. Each game places it among its own offers."""
    yield Offer("Journey", "/journey ", Rank.NATURAL, draft=True)
