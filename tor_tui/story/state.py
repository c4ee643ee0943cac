"""The state that every game shares: where and when the story stands, and whose it is."""

from collections.abc import Sequence
from typing import Literal

from tor_tui.core.model import Model
from tor_tui.core.play import Play
from tor_tui.core.state import State
from tor_tui.world.calendar import MonthNames, format_date

Land = Literal["border", "wild", "dark"]
LANDS: tuple[Land, ...] = ("border", "wild", "dark")


class Character(Model):
    name: str


class StoryState(State):
    # A game narrows this to its own kind of hero.
    heroes: Sequence[Character] = []
    acting: int = 0
    place: str = ""
    land: Land = "border"
    # Tags of the hex underfoot, kept here so that a roll need not load the map.
    terrain: list[str] = []
    chapter: int = 0
    months: MonthNames = "shire"
    theme: Literal["night", "parchment"] = "night"

    @property
    def hero(self) -> Character:
        return self.heroes[self.acting]

    @property
    def date(self) -> str:
        return format_date(self.day, self.months)

    def surroundings(self) -> set[str]:
        return {*super().surroundings(), *self.terrain, f"{self.land}-land"}


Story = Play[StoryState]


def whereabouts(play: Story) -> str:
    told = (frame.status(play) for frame in play.state.stack)
    return next((status for status in told if status), f"at {play.state.place}")


def in_a_fight(play: Story) -> str | None:
    return "Not in the middle of a fight." if "combat" in play.circumstances() else None
