"""The state of a first-edition campaign."""

from pydantic import NonNegativeInt

from tor_tui.core.play import Play
from tor_tui.games.first_edition.combat.field import Battlefield
from tor_tui.games.first_edition.hero import Hero
from tor_tui.story.state import StoryState


class WildState(StoryState):
    heroes: list[Hero] = []
    companion_options: bool = True
    fellowship: NonNegativeInt = 0
    # Won by Battle before a fight, or Insight before an encounter.
    bonus_dice: NonNegativeInt = 0
    sanctuaries: list[str] = ["Lake-town"]
    # A Virtue left to the next hero.
    bequest: str = ""
    battlefield: Battlefield | None = None

    @property
    def hero(self) -> Hero:
        return self.heroes[self.acting]

    @property
    def field(self) -> Battlefield:
        """For rules that run only in a fight."""
        assert self.battlefield
        return self.battlefield

    def surroundings(self) -> set[str]:
        return super().surroundings() | (self.field.tags() if self.battlefield else {"peace"})


Wild = Play[WildState]
