"""The ways to begin: at the tale's start, or after a death."""

from collections.abc import Iterator

from tor_tui.core.driver import Settled
from tor_tui.core.game import HeroChoice
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Offer
from tor_tui.core.text import pick
from tor_tui.games.there_and_back_again.making import Making
from tor_tui.games.there_and_back_again.ready import introduce, ready_made, take_up
from tor_tui.games.there_and_back_again.state import Hero, Tale
from tor_tui.story.succession import Succession, offer_of

rules = Rules()

NEW = HeroChoice("new", "Make a hero", "A dozen choices, each with a default.")


def choices() -> list[HeroChoice]:
    *ready, blank = (
        HeroChoice(key, ", ".join(filter(None, (r.hero.name, r.hero.concept))), r.blurb)
        for key, r in ready_made().items()
    )
    return [*ready, NEW, blank]


def begin(play: Tale, hero: str) -> None:
    names = {name: way.key for way in choices() for name in (way.key, *way.label.split(", "))}
    key = pick(hero, names, "ready-made hero")
    if key == NEW.key:
        take_up(play, Hero(name="A new hero"))
        play.queue(Making())
    else:
        take_up(play, ready_made()[key].hero.model_copy(deep=True))
        introduce(play)


@rules.procedure
class NextHero(Succession):
    saved_as = "there and back: succession"

    def choices(self) -> list[HeroChoice]:
        return choices()

    def foremost(self, play: Tale) -> Iterator[Offer]:
        played = {hero.name for hero in play.state.heroes}
        ready = min(ready_made().values(), key=lambda ready: ready.hero.name in played)
        yield Offer(ready.hero.name, f"/hero {ready.key}", detail=ready.blurb)
        yield offer_of(NEW)

    def begin(self, play: Tale, typed: str) -> None:
        begin(play, typed)


@rules.on(Settled)
def _mourn(play: Tale, _: Settled) -> None:
    if play.state.hero.dead:
        NextHero.call_for(play)
