"""A woven mission as it is saved, and what it asks of the game that it is played in.

Its plot is played by `adventures`, which answers `PlotQuery` and `MissionAccepted`.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from zlib import crc32

from tor_tui.common.model import Model
from tor_tui.engine.records import Edit
from tor_tui.engine.state import Part
from tor_tui.solo.missions.tables import Errand, Haunt, Site
from tor_tui.solo.moments import Casting
from tor_tui.solo.state import Land, SoloContext
from tor_tui.solo.travel.route import TravelRoute
from tor_tui.world.places import place_in_sentence

T = TypeVar("T")

_MOST_DRAWS_KEPT = 400


class Opposition(Model):
    # As it is spoken of, and as /fight takes it.
    name: str
    band: str
    kind: str = ""
    text: str = ""
    speaks: bool = False


class Mission(Model):
    """A mission on offer or under way: its errand, its place, its foes and its plot."""

    # Empty for a thread of the hero's own.
    sender: str
    errand: Errand
    place: str = ""
    hexes: int = 0
    site: Site | None = None
    reason: str = ""
    lore: str = ""
    foe: Opposition | None = None
    # The parts that the player has written, which no change to another may replace.
    own: list[str] = []
    # While it is on offer: the written plot that it will follow, if any.
    plot: Casting | None = None
    # The id of the person whom it is against.
    against: str = ""
    # The rest is set once it is accepted.
    thread: str = ""
    hero: int = 0
    is_plain: bool = True

    @property
    def where(self) -> str:
        within = self.site and self.site.setting == "dwelling"
        return f"{'at' if within else 'near'} {place_in_sentence(self.place)}"


class MissionState(Part):
    saved_as = "missions"

    proposed: Mission | None = None
    # The entries that tell of it, with their kinds. They are struck out unless it is accepted.
    proposal_entries: dict[int, str] = {}
    taken: Mission | None = None
    # Hashes of the rows lately drawn and of the errands lately run, each with its turn.
    drawn: dict[str, int] = {}
    # The last places that the hero has stood in, the present one last.
    visited: list[str] = []
    # Where the hero is after a mission, and the haven to make for from there.
    homeward: tuple[str, str] | None = None
    # Where the hero last sought a mission in vain, because the Enemy was there.
    shut_in_at: str | None = None
    # How many missions have ended, and whether the last errand of each recent sender was done.
    ended: int = 0
    last_errands: dict[str, bool] = {}


@dataclass
class PlotQuery:
    """Asks for a written plot for a mission that has only a sender and an errand, as `plotted`.

    Unless told to `keep_errand`, it may bring an errand of its own.
    """

    mission: Mission
    keep_errand: bool
    plotted: Mission | None = None


@dataclass(frozen=True)
class MissionAccepted:
    mission: Mission


@dataclass
class FoesQuery:
    """Asks the game for the foes that live in this country, or to parse those that were `typed`.

    Asked for a `kind`, it gives those wherever they live. A game that can size a band makes it as
    near as it can to `share` of the hero's strength.
    """

    land: Land
    tags: set[str]
    typed: str = ""
    kind: str = ""
    share: float = 1
    found: list[Opposition] = field(default_factory=list)

    def answer_from(self, haunts: Sequence[Haunt], name: Callable[[str], str]) -> None:
        """Fill `found` from a table of where foes live.

        `name` turns a band into its name for display.
        """
        if self.typed:
            self.found = [Opposition(name=name(self.typed), band=self.typed)]
            return
        self.found = [
            Opposition(name=name(haunt.band), band=haunt.band, kind=haunt.kind, speaks=haunt.speaks)
            for haunt in haunts
            if self._suits(haunt)
        ]

    def _suits(self, haunt: Haunt) -> bool:
        if self.kind:
            # Those who belong to a game's own country do not stray from it.
            is_at_home = "gondor" in self.tags and self.land in haunt.lands
            return haunt.kind == self.kind and (is_at_home or "gondor" not in haunt.near)
        return self.land in haunt.lands and (not haunt.near or bool(self.tags & set(haunt.near)))


@dataclass
class CompanionsQuery:
    """Asks the game for the ids of the hero's companions, who cannot be met elsewhere."""

    present: set[str] = field(default_factory=set)


@dataclass
class TravelTimeQuery:
    """Asks the game how many `days` a route would take.

    Only one with very slow terrain need answer.
    """

    way: TravelRoute
    days: float = 0


@dataclass
class ThreatQuery:
    """Asks the game for a band's strength, as a `share` of the most that the hero can now face.

    It is `slight` if it is too little to be a mission's opposition.
    """

    band: str
    share: float = 0
    slight: bool = False
    # The share up to which the hero usually wins, and up to which only /danger can tell.
    safe_share: float = 1
    doubtful_share: float = 1

    @property
    def too_strong(self) -> bool:
        return self.share > self.safe_share

    @property
    def verdict(self) -> str:
        if not self.too_strong:
            return "within your strength"
        if self.share <= self.doubtful_share:
            return "a hard match: /danger gives the odds"
        return "too strong: flee or outwit"

    def measure(self, might: float, most: float) -> None:
        self.share = might / most if most > 0 else float("inf")


def _hashed(name: str) -> str:
    return f"{crc32(name.encode()) >> 8:x}"


def drawn_lately(ctx: SoloContext, name: str) -> bool:
    return _hashed(name) in ctx.state.part(MissionState).drawn


def note_drawn(ctx: SoloContext, name: str) -> None:
    drawn = ctx.state.part(MissionState).drawn
    drawn[_hashed(name)] = max(drawn.values(), default=0) + 1
    if len(drawn) > _MOST_DRAWS_KEPT:
        del drawn[min(drawn, key=drawn.__getitem__)]


def draw(ctx: SoloContext, rows: Sequence[T], name: Callable[[T], str] = str) -> T:
    """Pick a random row, avoiding those that were picked lately, and record the pick."""
    ages = ctx.state.part(MissionState).drawn
    fresh = [row for row in rows if _hashed(name(row)) not in ages]
    pool = fresh or sorted(rows, key=lambda row: ages[_hashed(name(row))])[: (len(rows) + 2) // 3]
    row = pool[int(ctx.rng().random() * len(pool))]
    note_drawn(ctx, name(row))
    return row


def strike_proposal(ctx: SoloContext, keep: Container[str] = ()) -> None:
    """Delete the proposed mission's journal entries, except those whose kinds are in `keep`."""
    entries = ctx.state.part(MissionState).proposal_entries
    for number in [number for number, kind in entries.items() if kind not in keep]:
        del entries[number]
        ctx.records.put(Edit(id=str(number), text=""))
