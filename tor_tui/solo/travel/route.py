"""A journey's route, hex by hex, as it is saved."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, PlainSerializer

from tor_tui.common.model import Model
from tor_tui.common.text import join_words
from tor_tui.solo.state import LANDS, Land
from tor_tui.solo.travel.position import hex_name, numbered_hex
from tor_tui.world.map.geometry import Hex
from tor_tui.world.places import place_in_sentence

Manner = Literal["road", "shortest", "safest"]
MANNERS: dict[Manner, str] = {
    "road": "By road",
    "shortest": "The shortest way",
    "safest": "The safest way",
}
LABELS: dict[Manner, str] = {"road": "By road", "shortest": "Shortest", "safest": "Safest"}


class RouteHex(Model):
    """One hex of a route. `at` is None if the route was measured by hand."""

    land: Land = "wild"
    road: bool = False
    hard: bool = False
    at: Hex | None = None

    def __str__(self) -> str:
        return self.called(self.land.title())

    def called(self, *lands: str) -> str:
        return (
            f"{' or '.join(lands)} Land"
            + (", road" if self.road else "")
            + (", hard going" if self.hard else "")
        )

    @property
    def rideable(self) -> bool:
        """Whether a mount can be ridden here: on a road, or on a route measured by hand."""
        return self.road or self.at is None


def _pack(hexes: list[RouteHex]) -> str:
    """Encode hexes as one short word each, such as wr@6:0.

    They are kept small because the route is saved with every line.
    """
    return " ".join(
        g.land[0]
        + ("r" if g.road else "")
        + ("h" if g.hard else "")
        + (f"@{hex_name(g.at)}" if g.at else "")
        for g in hexes
    )


def _unpack(saved: Any) -> Any:
    if not isinstance(saved, str):
        return saved
    lands = {land[0]: land for land in LANDS}
    return [
        {"land": lands.get(kind[:1]), "road": "r" in kind, "hard": "h" in kind}
        | {"at": numbered_hex(at)}
        for kind, _, at in (word.partition("@") for word in saved.split())
    ]


class Peril(Model):
    """A perilous area over the hexes `first` to `last` of a route, counted from 1."""

    name: str
    rating: int
    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.name} (Peril {self.rating})"


class TravelRoute(Model):
    """A route. `hexes` excludes the `start` hex, and `done` of them have been travelled."""

    origin: str
    goal: str
    hexes: Annotated[list[RouteHex], BeforeValidator(_unpack), PlainSerializer(_pack)]
    done: int = 0
    start: RouteHex = RouteHex()
    # The perilous areas that the hero is in or has yet to reach.
    perils: list[Peril] = []
    # A sentence on each front of the war that the route crosses or avoids.
    fronts: list[str] = []
    # False until the first step is taken. Until then, giving up leaves no trace.
    begun: bool = False
    # Only for a route found on the map: its manner, its waypoints and the current location.
    manner: Manner | None = None
    through: list[Hex] = []
    where: str = ""
    # The length of each alternative route, until the journey begins.
    others: dict[Manner, int] = {}

    @property
    def left(self) -> int:
        return len(self.hexes) - self.done

    @property
    def underfoot(self) -> RouteHex:
        if self.done:
            return self.hexes[self.done - 1]
        return self.start if self.manner or not self.hexes else self.hexes[0]

    @property
    def track(self) -> list[Hex]:
        """The route's map coordinates, including the start."""
        return [g.at for g in (self.start, *self.hexes) if g.at] if self.manner else []

    @property
    def peril_here(self) -> Peril | None:
        return next((p for p in self.perils if p.first <= self.done <= p.last), None)

    @property
    def clear(self) -> int:
        """The number of hexes to the next perilous area, or else to the goal."""
        return min(
            (p.first - self.done for p in self.perils if p.first > self.done), default=self.left
        )

    def status(self) -> str:
        return f"on the way to {place_in_sentence(self.goal)}"

    def warning(self) -> str:
        perils = [f"Perilous: {join_words(map(str, self.perils))}."] if self.perils else []
        return " ".join((*self.fronts, *perils))

    def lands(self, land_of: Callable[[RouteHex], str] | None = None) -> str:
        """Count the hexes by land. `land_of` gives a game's own lands, listed in the order met."""
        order = () if land_of else LANDS
        tally = Counter[str](dict.fromkeys(order, 0))
        tally.update(land_of(g) if land_of else g.land for g in self.hexes)
        text = join_words(f"{n} {land.title()}" for land, n in tally.items() if n)
        roads, hard = sum(g.road for g in self.hexes), sum(g.hard for g in self.hexes)
        return text + (f"; {roads} on a road" if roads else "") + (f"; {hard} hard" if hard else "")
