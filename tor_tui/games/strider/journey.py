"""A journey: marching tests, the events between them, the days, and the arrival."""

from collections.abc import Iterator

from tor_tui.core.commands import answer
from tor_tui.core.procedure import Ask, Call, Done, Outcome, Procedure, Step
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Figures, Meter, Offer, Panel, Preview, Rank, Words
from tor_tui.core.text import count
from tor_tui.games.one_ring.pool import Result
from tor_tui.games.one_ring.roll import Options, Roll
from tor_tui.games.one_ring.rolling import Prompt, roll_offers
from tor_tui.games.one_ring.state import Ring
from tor_tui.games.one_ring.upkeep import change_fatigue, unable
from tor_tui.games.strider.event import Befallen, Event
from tor_tui.games.strider.milestones import earn
from tor_tui.story import travel
from tor_tui.story.clock import pass_days
from tor_tui.story.travel import Destination, Way
from tor_tui.world.calendar import season

rules = Rules()


def _half(days: int) -> int:
    return -(-days // 2)


def _travel_roll(purpose: str) -> Roll:
    return Roll(ability="travel", purpose=purpose, kinds=[purpose, "icons spent"])


def _preview(journey: "Journey", play: Ring, args: Options) -> Preview:
    return _travel_roll("marching").using(args).preview(play)


@rules.procedure
class Journey(Procedure):
    saved_as = "journey"
    doing = "journey"
    tags = frozenset({"journey"})
    calm_at = ("road",)

    way: Way
    forced: bool = False
    riding: bool = False
    # Days that events have added or saved, and days already on the calendar.
    delay: int = 0
    elapsed: int = 0

    def days(self, hexes: int) -> int:
        """The days that the first `hexes` of the way take."""
        days = (_half(hexes) if self.forced else hexes) + sum(
            g.hard for g in self.way.hexes[:hexes]
        )
        return max((_half(days) if self.riding else days) + self.delay, 1)

    @property
    def whole_days(self) -> int:
        return self.days(len(self.way.hexes))

    def start(self, play: Ring) -> Step:
        pace = ", by forced marches" * self.forced + ", on horseback" * self.riding
        travel.set_out(play, self.way, f"About {count(self.whole_days, 'day')}{pace}.")
        return Ask("road")

    def status(self, play: Ring) -> str:
        return self.way.status()

    def panel(self, play: Ring) -> Panel:
        rows = (
            Meter("Hexes", self.way.done, len(self.way.hexes)),
            Figures([("Day", f"{self.elapsed} of {self.whole_days}")]),
            Words(str(self.way.underfoot)),
        )
        return Panel(f"To {self.way.goal}", rows)

    def question(self, play: Ring) -> str:
        return f"{count(self.way.left, 'hex', 'hexes')} to {self.way.goal}."

    def offers(self, play: Ring) -> Iterator[Offer]:
        yield from roll_offers(play, _travel_roll("marching"), "March on", "/march")
        if play.state.scene is None:
            yield Offer("Pause for a scene", "/scene", Rank.SPARE)
        yield Offer("Stay some days", "/wait ", Rank.SPARE, draft=True)

    @answer("march", "road", unless=lambda self, play: unable(play), preview=_preview)
    def march(self, play: Ring, args: Options) -> Step:
        """Make the marching test: Travel decides how far you go before the next event."""
        return Call(_travel_roll("marching").using(args), self.marched)

    def marched(self, play: Ring, result: Result) -> Step:
        slow = 2 if season(play.state.day) in ("spring", "summer") else 1
        hexes = travel.go_on(play, self.way, 3 + result.icons if result.success else slow)
        told = f"{count(hexes, 'hex', 'hexes')} on, {self.way.done} of {len(self.way.hexes)}"
        self._spend_days(play, told)
        if self.way.left:
            return Call(Event(ground=self.way.underfoot), self.befallen)
        return self._arrive(play)

    def befallen(self, play: Ring, event: Befallen) -> Step:
        self.delay += event.days
        self._spend_days(play)
        return Ask("road")

    def _spend_days(self, play: Ring, told: str = "") -> None:
        due = self.days(self.way.done)
        if self.way.left:
            # A day is held back, since a Short Cut cannot take one off the calendar.
            due = min(due, self.whole_days - 1)
        days = max(due - self.elapsed, 0)
        self.elapsed += days
        pass_days(play, days, told=told)

    def _arrive(self, play: Ring) -> Step:
        hero = play.state.hero
        if self.forced:
            change_fatigue(play, self.elapsed, "forced march")
        change_fatigue(play, -hero.vigour, "the mount's Vigour")
        if not hero.fatigue:
            return self.arrived(play, Result())
        asked = f"{self.way.goal} is in sight. Travel may shed some of your Fatigue."
        return Call(Prompt(wanted=_travel_roll("arriving"), asked=asked), self.arrived)

    def arrived(self, play: Ring, result: Result) -> Step:
        change_fatigue(play, -result.score, "journey's end")
        travel.arrive(play, self.way)
        earn(play, "journey")
        return Done(Outcome(success=True))

    def leave(self, play: Ring) -> None:
        if self.forced and self.way.left:
            change_fatigue(play, self.elapsed, "forced march")
        travel.stop_short(play, self.way)


class Expedition(Destination):
    forced: bool = False
    riding: bool = False


@rules.command(
    "journey", throws=True, unless=lambda play: travel.cannot_set_out(play) or unable(play)
)
def journey(play: Ring, args: Expedition) -> Procedure:
    """Set out for a place so many hexes away, through Wild Land unless you say otherwise.

    `hard` makes every hex hard terrain, and `rough N` only N of them. A `forced` march covers two
    hexes a day at a cost in Fatigue; `riding` horses on good ways halves the days.
    """
    return Journey(way=travel.plan(play, args), forced=args.forced, riding=args.riding)


@rules.offers
def _set_out(play: Ring) -> Iterator[Offer]:
    yield Offer("Journey", "/journey ", Rank.NATURAL, draft=True)
