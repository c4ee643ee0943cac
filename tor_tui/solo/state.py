"""The state that every game shares: the heroes, their location and the date."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

from tor_tui.common.model import Model
from tor_tui.engine.context import Context
from tor_tui.engine.state import State
from tor_tui.world.calendar import MonthNames, format_date
from tor_tui.world.places import place_in_sentence

Land = Literal["border", "wild", "dark"]
LANDS: tuple[Land, ...] = ("border", "wild", "dark")


class Character(Model):
    name: str


class SoloState(State):
    # A game narrows this to its own kind of hero.
    heroes: Sequence[Character] = []
    acting: int = 0
    # The heroes who travel together; empty while one goes alone.
    company: list[int] = []
    # The first hero of a company. It stays the same while any member of the company is left.
    founder: int | None = None
    place: str = ""
    land: Land = "border"
    # Tags of the current hex, cached here so that a roll need not load the map.
    terrain: list[str] = []
    chapter: int = 0
    months: MonthNames = "shire"
    theme: Literal["night", "parchment"] = "night"

    @property
    def hero(self) -> Character:
        return self.heroes[self.acting]

    def add_hero(self, hero: Character) -> None:
        """Add one of the game's own kind of hero, as the acting one."""
        cast("list[Character]", self.heroes).append(hero)
        self.acting = len(self.heroes) - 1

    @property
    def present(self) -> list[int]:
        return self.company or [self.acting]

    @property
    def band(self) -> int:
        """An id for the current party. It changes only when play passes to an unrelated hero."""
        return self.acting if self.founder is None else self.founder

    @property
    def names(self) -> str:
        return " and ".join(self.heroes[n].name for n in self.present)

    def they(self, does: str) -> str:
        """The present heroes' names followed by `does`, with its verb made plural if needed."""
        verb, _, rest = does.partition(" ")
        plural = "are" if verb == "is" else verb.removesuffix("s")
        return f"{self.names} {plural if len(self.present) > 1 else verb} {rest}".rstrip()

    @property
    def date(self) -> str:
        return format_date(self.day, self.months)

    def environment_tags(self) -> set[str]:
        return {*super().environment_tags(), *self.terrain, f"{self.land}-land"}


SoloContext = Context[SoloState]


def status(ctx: SoloContext) -> str:
    """A running procedure's header text, such as “on the way to Bree”, or an empty string."""
    return next(filter(None, (frame.status(ctx) for frame in ctx.state.stack)), "")


@dataclass
class DepartureQuery:
    """Asks whether a story has taken the hero onto the road before its journey is played."""

    bound_for: str = ""


def whereabouts(ctx: SoloContext) -> str:
    if doing := status(ctx):
        return doing
    if goal := ctx.announce(DepartureQuery()).bound_for:
        return f"on the way to {place_in_sentence(goal)}"
    return f"at {place_in_sentence(ctx.state.place)}"


@dataclass
class SiteQuery:
    """Asks for the site that the hero is inside, named as it stands in a sentence."""

    name: str = ""


def exact_whereabouts(ctx: SoloContext) -> str:
    """Where something befalls the hero: as `whereabouts`, but “in the Ochre Mound” in a site."""
    site = "" if status(ctx) else ctx.announce(SiteQuery()).name
    return f"in {site}" if site else whereabouts(ctx)


def is_authored(ctx: SoloContext) -> bool:
    """Whether what is under way was begun by a line of an adventure or an episode."""
    return any(frame.wait and frame.wait.on == "line" for frame in ctx.state.stack)


def in_a_fight(ctx: SoloContext) -> str | None:
    return "Not in the middle of a fight." if "combat" in ctx.active_tags() else None
