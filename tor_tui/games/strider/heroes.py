"""Ready-made heroes, and how a hero enters the tale: at its start, or after another's end."""

from collections.abc import Iterator
from typing import Annotated

from tor_tui.core.assets import asset
from tor_tui.core.commands import answer
from tor_tui.core.driver import Settled
from tor_tui.core.game import HeroChoice
from tor_tui.core.model import Model
from tor_tui.core.params import Args, Name
from tor_tui.core.procedure import Ask, Done, Procedure, Step
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Offer
from tor_tui.core.text import pick
from tor_tui.games.one_ring import scores
from tor_tui.games.one_ring.folk import cultures
from tor_tui.games.one_ring.hero import Hero
from tor_tui.games.one_ring.state import Ring
from tor_tui.story.annal import chronicle
from tor_tui.story.eye import EyeAtRest, rest_eye
from tor_tui.story.scenes import open_chapter

rules = Rules()


class Ready(Model):
    key: str
    blurb: str
    hero: Hero


class ReadyHeroes(Model):
    ready: list[Ready]


def ready_made() -> dict[str, Ready]:
    return {ready.key: ready for ready in asset("strider/heroes", ReadyHeroes).ready}


def choices() -> list[HeroChoice]:
    return [
        HeroChoice(key, ", ".join(filter(None, (r.hero.name, r.hero.culture))), r.blurb)
        for key, r in ready_made().items()
    ]


def _names(play: object) -> dict[str, str]:
    ready = ready_made().items()
    return {name: key for key, r in ready for name in (key, r.hero.name, r.hero.culture) if name}


def enter(play: Ring, hero: Hero) -> None:
    """Make a hero the acting one, hale and unnoticed."""
    state = play.state
    hero.endurance, hero.hope = scores.max_endurance(hero), scores.max_hope(hero)
    state.heroes.append(hero)
    state.acting = len(state.heroes) - 1
    state.fellowship = scores.fellowship_score(hero)
    rest_eye(play)
    folk = f" of the {hero.culture}" if hero.culture else ""
    chronicle(play, f"{hero.name}{folk} comes into the tale, at {state.place}.")


def begin(play: Ring, hero: str) -> None:
    enter(
        play, ready_made()[pick(hero, _names(play), "ready-made hero")].hero.model_copy(deep=True)
    )


class Successor(Args):
    hero: Annotated[str, Name("HERO", _names)]


@rules.procedure
class Succession(Procedure):
    saved_as = "succession"
    binding = "The hero's tale is over. Take up a new /hero, or /undo."

    def start(self, play: Ring) -> Step:
        return Ask("successor")

    def question(self, play: Ring) -> str:
        return f"The tale of {play.state.hero.name} is over. Who takes it up?"

    def offers(self, play: Ring) -> Iterator[Offer]:
        played = {hero.name for hero in play.state.heroes}
        for key, ready in sorted(
            ready_made().items(), key=lambda item: item[1].hero.name in played
        ):
            yield Offer(ready.hero.name, f"/hero {key}", detail=ready.blurb)
        yield Offer("Undo", "/undo")

    @answer("hero", "successor")
    def hero(self, play: Ring, args: Successor) -> Step:
        """Go on with a new hero, in the same world and the same Tale of Years."""
        open_chapter(play)
        begin(play, args.hero)
        return Done()


@rules.on(Settled)
def _mourn(play: Ring, _: Settled) -> None:
    if play.state.hero.end and not play.under_way(Succession):
        play.queue(Succession())


@rules.on(EyeAtRest)
def _starting_eye(play: Ring, at_rest: EyeAtRest) -> None:
    hero = play.state.hero
    at_rest.value += cultures()[hero.culture].eye if hero.culture in cultures() else 0
    at_rest.value += hero.rank("valour") >= 4
