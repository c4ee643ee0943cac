"""The days that a journey takes."""

from collections.abc import Sequence

from tor_tui.core.model import Model
from tor_tui.story.way import Ground


def _half(days: int) -> int:
    return -(-days // 2)


class Pace(Model):
    forced: bool = False
    riding: bool = False

    def __str__(self) -> str:
        return ", by forced marches" * self.forced + ", on horseback" * self.riding

    def days(self, hexes: Sequence[Ground]) -> int:
        """Horses halve the days only where they can be ridden."""
        ridden = [ground for ground in hexes if self.riding and ground.rideable]
        return self._on_foot(hexes) - self._on_foot(ridden) // 2

    def _on_foot(self, hexes: Sequence[Ground]) -> int:
        return (_half(len(hexes)) if self.forced else len(hexes)) + sum(g.hard for g in hexes)
