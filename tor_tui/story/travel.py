"""The way that a journey takes, hex by hex. What befalls on it is each game's own affair."""

from typing import Annotated

from tor_tui.core import limits
from tor_tui.core.entry import Fact
from tor_tui.core.errors import Refusal
from tor_tui.core.model import Model
from tor_tui.core.params import Args, Keyed, Number, Text
from tor_tui.core.text import count
from tor_tui.story.annal import chronicle
from tor_tui.story.state import Land, Story, in_a_fight


class Ground(Model):
    """One hex of the way."""

    land: Land = "wild"
    road: bool = False
    hard: bool = False

    def __str__(self) -> str:
        return f"{self.land.title()} Land" + ", road" * self.road + ", hard going" * self.hard


class Way(Model):
    """`hexes` leaves out the one set out from; `done` of them lie behind."""

    origin: str
    goal: str
    hexes: list[Ground]
    done: int = 0

    @property
    def left(self) -> int:
        return len(self.hexes) - self.done

    @property
    def underfoot(self) -> Ground:
        return self.hexes[max(self.done - 1, 0)]

    def status(self) -> str:
        return f"on the way to {self.goal}"


class Destination(Args):
    place: Annotated[str, Text("PLACE")]
    hexes: Annotated[int | None, Number("HEXES", 1, limits.HEXES)] = None
    land: Land = "wild"
    road: bool = False
    hard: bool = False
    # How many of the hexes are hard, where not all are.
    rough: Annotated[int, Keyed("rough", 0, limits.HEXES)] = 0


class SetOut(Fact):
    kind = "journey"
    mark = "➤"

    origin: str
    goal: str
    hexes: int
    via: list[str]
    outlook: str

    def words(self) -> str:
        return f"From {self.origin} to {self.goal}: {count(self.hexes, 'hex', 'hexes')}"

    def more(self) -> str:
        return self.outlook


def cannot_set_out(play: Story) -> str | None:
    if any(frame.doing == "journey" for frame in play.state.stack):
        return "A journey is already under way. Finish it, or /abandon it."
    return in_a_fight(play)


def plan(play: Story, args: Destination) -> Way:
    if args.hexes is None:
        raise Refusal(f"How far is it? Give the hexes too, as in: /journey {args.place} 9")
    if args.rough > args.hexes:
        raise Refusal(f"Of {args.hexes} hexes, {args.rough} cannot be hard.")
    total, rough = args.hexes, args.hexes if args.hard else args.rough
    # The hard hexes are spread evenly along the way.
    hard = ((n + 1) * rough // total > n * rough // total for n in range(total))
    hexes = [Ground(land=args.land, road=args.road, hard=is_hard) for is_hard in hard]
    return Way(origin=play.state.place, goal=args.place, hexes=hexes)


def set_out(play: Story, way: Way, outlook: str) -> None:
    """`outlook` is the game's word on what lies ahead, such as the days that it will take."""
    fact = SetOut(origin=way.origin, goal=way.goal, hexes=len(way.hexes), via=[], outlook=outlook)
    play.record(fact)
    chronicle(play, f"{play.state.hero.name} sets out from {way.origin} for {way.goal}.")
    play.state.land = way.underfoot.land


def go_on(play: Story, way: Way, hexes: int) -> int:
    """Move along the way. Returns the hexes covered."""
    hexes = min(hexes, way.left)
    way.done += hexes
    play.state.land = way.underfoot.land
    return hexes


def arrive(play: Story, way: Way) -> None:
    play.state.place = way.goal
    chronicle(play, f"{play.state.hero.name} comes to {way.goal}.")


def stop_short(play: Story, way: Way) -> None:
    if not way.left:
        play.state.place = way.goal
    elif way.done:
        play.state.place = f"a halt on the way to {way.goal}"
