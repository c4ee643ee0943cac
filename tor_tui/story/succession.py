"""After a hero's end, another takes up the same tale."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from tor_tui.core.commands import answer
from tor_tui.core.game import HeroChoice
from tor_tui.core.params import Args, Name
from tor_tui.core.play import Play
from tor_tui.core.procedure import Ask, Done, Procedure, Step
from tor_tui.core.shapes import Offer
from tor_tui.story.scenes import open_chapter
from tor_tui.story.state import Story


def hero_names(choices: Sequence[HeroChoice]) -> dict[str, str]:
    """Each choice's key, by that key and by each part of its label."""
    return {name: c.key for c in choices for name in (c.key, *c.label.split(", "))}


def _successors(play: Story) -> dict[str, str]:
    frame = play.innermost
    return hero_names(frame.choices()) if isinstance(frame, Succession) else {}


class Successor(Args):
    hero: Annotated[str, Name("HERO", _successors)]


class Succession(Procedure):
    """A game saves its own kind of this, and queues it whenever its hero's tale is over."""

    binding = "The hero's tale is over. Take up a new /hero, or /undo."

    @abstractmethod
    def choices(self) -> Sequence[HeroChoice]: ...

    @abstractmethod
    def begin(self, play: Play[Any], key: str) -> None: ...

    def start(self, play: Story) -> Step:
        return Ask("successor")

    def question(self, play: Story) -> str:
        return f"The tale of {play.state.hero.name} is over. Who takes it up?"

    def offers(self, play: Story) -> Iterator[Offer]:
        played = {hero.name for hero in play.state.heroes}
        named = [(choice.label.split(", ")[0], choice) for choice in self.choices()]
        for name, choice in sorted(named, key=lambda pair: pair[0] in played):
            yield Offer(name, f"/hero {choice.key}", detail=choice.blurb)
        yield Offer("Undo", "/undo")

    @answer("hero", "successor")
    def hero(self, play: Story, args: Successor) -> Step:
        """Go on with a new hero, in the same world and the same Tale of Years."""
        open_chapter(play)
        self.begin(play, args.hero)
        return Done()
