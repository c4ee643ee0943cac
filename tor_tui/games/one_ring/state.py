from pydantic import NonNegativeInt

from tor_tui.core.play import Play
from tor_tui.games.one_ring.hero import Hero
from tor_tui.story.state import StoryState

# The kinds of entry that tell of one hero.
_PERSONAL = frozenset(
    {"roll", "endurance", "hope", "fatigue", "shadow", "scar", "hurt", "injury", "wound", "mended"}
    | {"cured", "treasure", "living", "find", "rank", "reward", "reserve", "undertaking", "gear"}
)


class RingState(StoryState):
    heroes: list[Hero] = []
    fellowship: NonNegativeInt = 0
    # Less an Attribute, this is its Target Number.
    tn_base: int = 18

    @property
    def hero(self) -> Hero:
        return self.heroes[self.acting]

    def whose(self, kind: str) -> str:
        return self.hero.name if self.company and kind in _PERSONAL else ""


Ring = Play[RingState]
