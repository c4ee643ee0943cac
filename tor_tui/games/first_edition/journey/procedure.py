"""A journey: planning, then a Fatigue test for every few days, with events and Hazards between."""

from collections.abc import Iterator
from itertools import accumulate
from math import ceil
from typing import Annotated, Literal, NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.common.text import capital, count
from tor_tui.engine.commands import answer
from tor_tui.engine.dice import EYE
from tor_tui.engine.params import Args, Name
from tor_tui.engine.procedure import Ask, Call, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Row, TextRow
from tor_tui.games.first_edition.harm.shadow import SOURCES, Corruption
from tor_tui.games.first_edition.hero import scores
from tor_tui.games.first_edition.hero.effects import fatigue_of
from tor_tui.games.first_edition.hero.upkeep import tell_weary, unable
from tor_tui.games.first_edition.journey.event import Event, Toll
from tor_tui.games.first_edition.rolls.commands import CallsForRolls
from tor_tui.games.first_edition.rolls.pool import Result
from tor_tui.games.first_edition.rolls.procedure import Modifier, Options, Roll
from tor_tui.games.first_edition.state import FirstEditionContext, Hero
from tor_tui.games.first_edition.tables.abilities import USUAL_TN
from tor_tui.games.first_edition.tables.numbers import LIVINGS, house, numbers
from tor_tui.games.first_edition.terrain import Realm, Terrain, chief_realm, days_on_foot, realm_of
from tor_tui.solo.state import Land
from tor_tui.solo.travel import movement
from tor_tui.solo.travel.journey import BaseJourney, offer_journey
from tor_tui.solo.travel.movement import Destination
from tor_tui.solo.travel.position import atlas_of, surroundings
from tor_tui.solo.travel.route import TravelRoute
from tor_tui.solo.upkeep import LongRestBegan
from tor_tui.world.calendar import season
from tor_tui.world.places import DWELLINGS, place_in_sentence

rules = Rules()

Mount = Literal["foot", "pony", "boat", "horse"]
BOONS = {"shorter": "A day less", "rested": "One test passed", "easier": "Travel TNs -2"}


class Route(Destination):
    terrain: Terrain | None = None
    realm: Realm | None = None
    mount: Mount = "foot"


class PlanArgs(Options):
    known: bool = False


class Boon(Args):
    boon: Annotated[str, Name("BOON", lambda ctx: BOONS.keys())]


class MountArgs(Args):
    mount: Mount


class JourneyEstimate(NamedTuple):
    hex_days: list[float]
    realm: str
    tests: int

    def __str__(self) -> str:
        return (
            f"About {count(ceil(sum(self.hex_days)), 'day')}, and "
            f"{count(self.tests, 'Fatigue test')} at TN {house().travel_tn[self.realm]} "
            f"({capital(self.realm)} Land)."
        )


def _why_no_mount(ctx: FirstEditionContext, mount: Mount) -> str | None:
    hero, living, around = ctx.state.hero, scores.living(ctx), surroundings(ctx)
    if mount == "foot" or f"came by {mount}" in hero.marks:
        return None
    if LIVINGS.index(living) < LIVINGS.index("martial"):
        return f"A {capital(living)} hero can neither pay for a {mount} nor borrow one."
    if living == "martial" and not _is_in_homeland(ctx):
        home = place_in_sentence(hero.home)
        return f"A Martial hero cannot pay for a {mount}, and can borrow one only near {home}."
    # A place that the map does not show may be a settlement.
    is_wild = around and {"haven", *DWELLINGS}.isdisjoint(around)
    return f"A {mount} is had at a settlement, and this is none." if is_wild else None


def _is_in_homeland(ctx: FirstEditionContext) -> bool:
    if ctx.state.place == ctx.state.hero.home:
        return True
    home = atlas_of(ctx).called(ctx.state.hero.home)
    return bool(home and home.region in surroundings(ctx))


def _require_mount(ctx: FirstEditionContext, mount: Mount) -> None:
    if reason := _why_no_mount(ctx, mount):
        raise Refusal(reason)


def _keep_mount(hero: Hero, mount: Mount) -> None:
    """Remember the mount that the hero arrived by, so that the next journey can use it too."""
    hero.marks = [mark for mark in hero.marks if not mark.startswith("came by ")]
    if mount != "foot":
        hero.mark(f"came by {mount}")


@rules.on(LongRestBegan)
def _return_mount(ctx: FirstEditionContext, _: LongRestBegan) -> None:
    _keep_mount(ctx.state.hero, "foot")


def _already_set_out(journey: "Journey", ctx: FirstEditionContext) -> str | None:
    return "That is done before setting out." if journey.way.begun else None


def _cannot_plan(journey: "Journey", ctx: FirstEditionContext) -> str | None:
    return (
        "The journey is planned."
        if journey.planned
        else _already_set_out(journey, ctx) or unable(ctx)
    )


@rules.procedure
class Journey(BaseJourney, CallsForRolls):
    saved_as = "first edition: journey"
    pauses = ("boon", "roll")

    # Given by the player, overriding the map.
    terrain: Terrain | None = None
    realm: Realm | Land | None = None
    mount: Mount = "foot"
    hex_days: list[float] = []
    tn: int = USUAL_TN
    tests: int = 0
    tested: int = 0
    planned: bool = False
    boons_due: int = 0
    boons: list[str] = []
    # Accumulated on the way, and applied on arrival.
    fatigue: int = 0
    # What must be resolved before the hero can march on.
    due: list[Literal["hazard", "event", "blight"]] = []

    @property
    def days(self) -> int:
        return max(ceil(sum(self.hex_days)) + self.delay, 1)

    def _estimate(self, ctx: FirstEditionContext, way: TravelRoute) -> JourneyEstimate:
        speed = 2 if self.mount == "horse" else 1
        days = [taken / speed for taken in days_on_foot(ctx, way, self.terrain)]
        tests = ceil(ceil(sum(days)) / numbers().test_every[season(ctx.state.day)])
        return JourneyEstimate(days, self.realm or chief_realm(ctx, way, days), tests)

    def measure(self, ctx: FirstEditionContext) -> None:
        estimate = self._estimate(ctx, self.way)
        self.hex_days, self.tests = estimate.hex_days, estimate.tests
        self.tn = house().travel_tn[estimate.realm]

    def outlook(self, ctx: FirstEditionContext, way: TravelRoute) -> str:
        return str(self._estimate(ctx, way))

    def lands(self, ctx: FirstEditionContext, way: TravelRoute) -> str:
        return way.lands(lambda ground: self.realm or realm_of(ctx, ground))

    def close_way(self, ctx: FirstEditionContext, new: TravelRoute) -> None:
        self.carry_days(ceil(sum(self.hex_days[: self.way.done])))
        self.tested = 0
        if new.goal not in (self.way.goal, self.home):
            # What the player said of the old way does not hold for a new goal.
            self.terrain = self.realm = None

    def heading(self) -> str:
        return f"To {self.way.goal}"

    def figures(self) -> list[tuple[str, str]]:
        return [("Day", f"{self.elapsed}/{self.days}"), ("Tests", f"{self.tested}/{self.tests}")]

    def notes(self) -> Iterator[Row]:
        if self.fatigue:
            yield TextRow(f"Fatigue +{self._arrival_fatigue} on arrival", "bad")
        yield from super().notes()

    def question(self, ctx: FirstEditionContext) -> str:
        if self.at == "boon":
            return f"Your plan is a good one. Choose {count(self.boons_due, 'boon')}."
        if self.at == "roll":
            cost = numbers().test_fatigue[season(ctx.state.day)]
            return f"Fatigue test {self.tested + 1} of {self.tests}. Failure adds {cost} Fatigue."
        return super().question(ctx)

    def offers(self, ctx: FirstEditionContext) -> Iterator[Offer]:
        if self.at == "boon":
            yield from (
                Offer(BOONS[b], f"/boon {b}") for b in reversed(BOONS) if b not in self.boons
            )
        elif self.at == "roll":
            yield from self.roll_offers(ctx, 1)
        else:
            yield from super().offers(ctx)

    def march_offers(self, ctx: FirstEditionContext, label: str) -> Iterator[Offer]:
        yield from super().march_offers(ctx, label)
        yield self._plan(PlanArgs()).offer(ctx, "Plan", "/plan")
        if self.mount == "foot" and not self.way.begun and not _why_no_mount(ctx, "pony"):
            yield Offer("Take a pony", "/mount pony", detail="It halves the journey's Fatigue.")

    def halt_offers(self, ctx: FirstEditionContext) -> Iterator[Offer]:
        if self.way.begun:
            yield from super().halt_offers(ctx)

    @answer("mount", "road", unless=_already_set_out)
    def take_mount(self, ctx: FirstEditionContext, args: MountArgs) -> Step:
        """A `pony` or a `boat` halves the Fatigue of a journey, and a `horse` its days too.

        It is had at a settlement. The Prosperous and the Rich pay, and the Martial can borrow one
        in their homeland. It stays with you until you walk or take a Fellowship phase.
        """
        _require_mount(ctx, args.mount)
        self.mount = args.mount
        how = "on foot" if self.mount == "foot" else f"by {self.mount}"
        self.measure(ctx)
        outlook = self.outlook(ctx, self.way)
        ctx.tell(f"{ctx.state.hero.name} will go {how}.", detail=outlook, mark="➤")
        return self.wait_on_road(ctx)

    def _plan(self, args: PlanArgs) -> Roll:
        free = "A known route" if args.known else ""
        return Roll(ability="lore", purpose="planning", free_bonus=free).using(args)

    @answer(
        "plan",
        "road",
        unless=_cannot_plan,
        preview=lambda self, ctx, a: self._plan(a).preview(ctx),
    )
    def plan(self, ctx: FirstEditionContext, args: PlanArgs) -> Step:
        """Plan the journey with Lore: success wins boons, and failure adds a day.

        On a route that is `known` to you, the Attribute bonus is free.
        """
        return Call(self._plan(args), self.was_planned)

    @continuation("was_planned")
    def was_planned(self, ctx: FirstEditionContext, result: Result) -> Step:
        self.planned, self.boons_due = True, result.degree
        if not result.success:
            self.delay += 1
            ctx.tell("The journey is a day longer.")
        return Ask("boon") if self.boons_due else self.wait_on_road(ctx)

    @answer("boon", "boon")
    def boon(self, ctx: FirstEditionContext, args: Boon) -> Step:
        """Take a boon of good planning: `shorter` by a day, one test `rested`, or `easier` TNs."""
        if args.boon in self.boons:
            raise Refusal("Each boon can be taken only once.")
        self.boons.append(args.boon)
        self.boons_due -= 1
        self.delay -= args.boon == "shorter"
        ctx.tell(f"Good planning: {BOONS[args.boon]}", tone="good")
        return Ask("boon") if self.boons_due else self.wait_on_road(ctx)

    @answer("march", "road", unless=lambda self, ctx: unable(ctx))
    def march(self, ctx: FirstEditionContext) -> Step:
        """Travel on, to the next Fatigue test or to the journey's end."""
        ctx.expire_offers("soon")
        _keep_mount(ctx.state.hero, self.mount)
        way, last = self.way, self.tested >= self.tests
        # The tests divide the days into equal stretches.
        share = (self.tested + 1) / (self.tests + 1)
        reached = sum(day <= share * sum(self.hex_days) for day in accumulate(self.hex_days))
        before = way.done
        movement.advance_along(
            ctx, way, way.left if last else max(min(reached, len(way.hexes) - 1) - before, 0)
        )
        # A day is held back, since a Short Cut cannot take one off the calendar.
        due = self.days if last else min(round(share * self.days), self.days - 1)
        days = self.days_owed(due)
        message = f"{count(days, 'day')} on, {way.done} of {count(len(way.hexes), 'hex', 'hexes')}"
        self.spend_days(ctx, days, message if days else "")
        for peril in way.perils:
            if before < peril.first <= way.done:
                ctx.tell(
                    f"{capital(place_in_sentence(peril.name))} is a blighted place.",
                    mark="⚑",
                    tone="dire",
                )
                self.due += ["blight"] * peril.rating
        if last:
            return self._onward(ctx)
        if "rested" in self.boons:
            self.boons.remove("rested")
            ctx.tell("Good planning passes this Fatigue test.", tone="good")
            return self.rolled(ctx, Result(success=True))
        return Ask("roll")

    def wanted(self, ctx: FirstEditionContext) -> list[Roll]:
        easier = [Modifier(source="Good planning", tn=-2)] if "easier" in self.boons else []
        test = Roll(ability="travel", purpose="Fatigue test", tn=self.tn, kinds=["fatigue"])
        test.modifiers = easier
        return [test]

    def rolled(self, ctx: FirstEditionContext, result: Result) -> Step:
        if not result.success:
            self._tire(ctx, numbers().test_fatigue[season(ctx.state.day)])
            if result.feat == EYE:
                self.due.append("hazard")
        if self.tested % house().tests_an_event == 0:
            self.due.append("event")
        self.tested += 1
        return self._onward(ctx)

    def _tire(self, ctx: FirstEditionContext, fatigue: int) -> None:
        if fatigue:
            self.fatigue += fatigue
            ctx.tell(f"The road wears you down: {self.fatigue} Fatigue so far.", tone="bad")

    def _onward(self, ctx: FirstEditionContext) -> Step:
        if self.due and not ctx.state.hero.unconscious:
            if (met := self.due.pop(0)) == "blight":
                return self.meet(ctx, Corruption(source=SOURCES["blight"]))
            if met == "hazard":
                ctx.tell("A Hazard.", kind="hazard", mark="⚑", tone="dire")
            event = Event(ground=self.way.underfoot, tn=self.tn, hazard=met == "hazard")
            return self.meet(ctx, event)
        return self.wait_on_road(ctx) if self.way.left else self.arrive(ctx)

    def after_event(self, ctx: FirstEditionContext, outcome: Outcome) -> Step:
        if isinstance(outcome, Toll):
            self._tire(ctx, outcome.fatigue)
        return self._onward(ctx)

    @property
    def _arrival_fatigue(self) -> int:
        return self.fatigue if self.mount == "foot" else ceil(self.fatigue / 2)

    def _apply_fatigue(self, ctx: FirstEditionContext) -> None:
        hero, was = ctx.state.hero, scores.weary(ctx.state.hero)
        if self._arrival_fatigue:
            hero.travel_fatigue += self._arrival_fatigue
            cause = "the journey" + (
                f", halved by the {self.mount}" if self.mount != "foot" else ""
            )
            message = f"Fatigue +{self._arrival_fatigue} ({cause}): {fatigue_of(hero)}"
            ctx.tell(
                message,
                kind="fatigue",
                mark="▲",
                tone="bad",
                data={"change": self._arrival_fatigue},
            )
        if scores.weary(hero) and not was:
            tell_weary(ctx)

    def after_arrival(self, ctx: FirstEditionContext) -> None:
        self._apply_fatigue(ctx)

    def leave(self, ctx: FirstEditionContext) -> None:
        super().leave(ctx)
        if not ctx.state.hero.ended:
            self._apply_fatigue(ctx)


@rules.command(
    "journey",
    throws=True,
    unless=lambda ctx: movement.cannot_set_out(ctx) or unable(ctx),
    check=movement.check_destination,
)
def journey_command(ctx: FirstEditionContext, args: Route) -> Procedure:
    """Set out for a place: by the map, or so many ten-mile hexes away by your own measure.

    By hand, a `road` halves the days and `hard` going doubles them; or name the ground, from
    `trackless` to `mountainous`. `free` and `shadow` are the two lands that the map lacks.
    """
    _require_mount(ctx, args.mount)
    said = args.land if "land" in args.model_fields_set else None
    if args.realm:
        args.land = "border" if args.realm == "free" else "dark"
    way = movement.plan(ctx, args)
    return Journey(way=way, terrain=args.terrain, realm=args.realm or said, mount=args.mount)


rules.offers(offer_journey)
