from pydantic import NonNegativeInt

from tor_tui.core.play import Play
from tor_tui.games.one_ring.hero import Hero
from tor_tui.story.state import StoryState


class RingState(StoryState):
    heroes: list[Hero] = []
    fellowship: NonNegativeInt = 0
    # Less an Attribute, this is its Target Number.
    tn_base: int = 18

    @property
    def hero(self) -> Hero:
        return self.heroes[self.acting]


Ring = Play[RingState]
