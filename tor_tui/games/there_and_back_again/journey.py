"""A journey: one to three events along the way, and a day for each hex."""

from collections.abc import Iterator
from typing import Literal

from tor_tui.core.assets import asset
from tor_tui.core.commands import answer
from tor_tui.core.model import Model
from tor_tui.core.procedure import Ask, Call, Done, Outcome, Procedure, Step
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Figures, Meter, Offer, Panel, Rank, Row, Words
from tor_tui.core.text import count
from tor_tui.games.there_and_back_again.goods import lose_gear
from tor_tui.games.there_and_back_again.growth import offer_xp
from tor_tui.games.there_and_back_again.harm import Wounding, lose_fate, regain, unable
from tor_tui.games.there_and_back_again.roll import Roll
from tor_tui.games.there_and_back_again.rolling import AskedRoll, TakesRolls
from tor_tui.games.there_and_back_again.state import Tale
from tor_tui.story import travel
from tor_tui.story.clock import pass_days
from tor_tui.story.happening import Befallen, Happening
from tor_tui.story.road import OnTheRoad
from tor_tui.story.travel import Destination, Way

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
    return asset("there_and_back_again/journey", JourneyTable)


@rules.procedure
class Event(Happening, TakesRolls):
    saved_as = "there and back: event"

    def stakes(self) -> str:
        return table().consequences[self.name].told

    def meant(self, play: Tale, args: AskedRoll) -> Roll:
        if self.at != "roll" and args.ability:
            return Roll(ability=args.ability).using(args)
        ability = args.ability or table().skills[self.detail.skill or "awareness"]
        return Roll(ability=ability, purpose=self.name).using(args)

    def offers(self, play: Tale) -> Iterator[Offer]:
        if self.at == "roll":
            roll = self.meant(play, AskedRoll())
            yield roll.offer(play, f"Roll {roll.ability.capitalize()}", f"/roll {roll.ability}")
            yield Offer("With a verse", f"/roll {roll.ability} verse ", draft=True)
            yield Offer("Another Trait", "/roll ", draft=True)
        yield from super().offers(play)

    @answer("roll", "roll", preview=lambda self, play, args: self.meant(play, args).preview(play))
    def roll(self, play: Tale, args: AskedRoll) -> Step:
        """Meet the event, with the Skill that it calls for or any other that you can argue for."""
        return Call(self.meant(play, args), self.rolled)

    def encountered(self, play: Tale, *, well: bool) -> Step:
        self.close_encounter(play)
        return self.rolled(play, Outcome(well))

    def rolled(self, play: Tale, result: Outcome) -> Step:
        brought = table().consequences[self.name]
        if result.success and brought.wounds:
            offer_xp(play, "danger")
        if brought.on != ("success" if result.success else "failure"):
            return Done(Befallen())
        if brought.wounds:
            return Call(Wounding(wounds=brought.wounds, source=self.name), self.suffered)
        if brought.fate < 0:
            lose_fate(play, self.name)
        regain(play, self.name, fate=brought.fate)
        if brought.gear:
            lose_gear(play, self.name)
        if brought.friend:
            told = "You have made a friend."
            play.tell(told, detail="/companion takes them along.", mark="⚑", tone="good")
            play.offer("Who is it?", "/stranger", "soon")
        if brought.days:
            play.tell(f"The journey is a day {'longer' if brought.days > 0 else 'shorter'}.")
        return Done(Befallen(days=brought.days))

    def suffered(self, play: Tale, outcome: Outcome) -> Step:
        return Done(Befallen())


def _events(way: Way) -> int:
    return 1 + (len(way.hexes) > table().short) + (len(way.hexes) > table().long)


def _days(way: Way, hexes: int | None = None) -> int:
    return sum(1 + ground.hard for ground in way.hexes[:hexes])


@rules.procedure
class Journey(OnTheRoad):
    saved_as = "there and back: journey"
    doing = "journey"
    tags = frozenset({"journey"})
    calm_at = ("road",)

    events: int = 0
    # Days that events have added or saved, and days already on the calendar.
    delay: int = 0
    elapsed: int = 0

    def days(self, hexes: int | None = None) -> int:
        """The days that the first `hexes` of the way take."""
        return max(_days(self.way, hexes) + self.delay, 1)

    def outlook(self, play: Tale, way: Way) -> str:
        return f"About {count(_days(way), 'day')}, and {count(_events(way), 'event')}."

    def start(self, play: Tale) -> Step:
        play.lapse("soon")
        travel.set_out(play, self.way, self.outlook(play, self.way))
        return Ask("road") if self.way.hexes else self._arrive(play)

    def take(self, play: Tale, way: Way) -> Step:
        # What events have added or saved, and the calendar does not show yet, goes with the hero.
        self.delay += _days(self.way, self.way.done) - self.elapsed
        self.way, self.events, self.elapsed = way, 0, 0
        return self.start(play)

    def _arrive(self, play: Tale) -> Step:
        travel.arrive(play, self.way)
        return Done(self.outcome)

    def status(self, play: Tale) -> str:
        return self.way.status()

    def panel(self, play: Tale) -> Panel:
        rows: list[Row] = [
            Meter("Hexes", self.way.done, len(self.way.hexes)),
            Figures([("Day", f"{self.elapsed} of {self.days()}")]),
            *([Words(self.way.where, line="/map")] if self.way.where else []),
            Words(str(self.way.underfoot)),
        ]
        return Panel(f"To {self.way.goal}", rows)

    def question(self, play: Tale) -> str:
        return f"{count(self.way.left, 'hex', 'hexes')} to {self.way.goal}."

    def offers(self, play: Tale) -> Iterator[Offer]:
        yield Offer("March on" if self.way.begun else "Set out", "/march")
        yield from self.other_ways()
        if play.state.scene is None:
            yield Offer("Pause for a scene", "/scene", Rank.SPARE)

    @answer("march", "road", unless=lambda self, play: unable(play))
    def march(self, play: Tale) -> Step:
        """Travel on, to the next event or to the journey's end."""
        play.lapse("soon")
        way = self.way
        # The events divide the way into equal stretches.
        stop = len(way.hexes) * (self.events + 1) // (_events(way) + 1)
        hexes = travel.go_on(play, way, max(stop - way.done, 0))
        told = f"{count(hexes, 'hex', 'hexes')} on, {way.done} of {len(way.hexes)}"
        # A day is held back, since a Short Cut cannot take one off the calendar.
        due = min(self.days(way.done), self.days() - bool(way.left))
        days = max(due - self.elapsed, 0)
        self.elapsed += days
        pass_days(play, days, told=told * bool(hexes))
        if not way.left:
            return self._arrive(play)
        self.events += 1
        return Call(Event(ground=way.underfoot), self.befallen)

    def befallen(self, play: Tale, event: Befallen) -> Step:
        self.delay += event.days
        return Ask("road")

    def leave(self, play: Tale) -> None:
        travel.stop_short(play, self.way)


@rules.command(
    "journey", throws=True, unless=lambda play: travel.cannot_set_out(play) or unable(play)
)
def journey(play: Tale, args: Destination) -> Procedure:
    """Set out for a place: by the map, or so many hexes away by your own measure.

    A trip of up to 6 hexes has one event, one of up to 15 has two, and a longer one three.
    """
    return Journey(way=travel.plan(play, args))


@rules.offers
def _set_out(play: Tale) -> Iterator[Offer]:
    yield Offer("Journey", "/journey ", Rank.NATURAL, draft=True)
