"""The ways to begin: at the tale's start, or after a hero's end."""

from collections.abc import Iterator

from tor_tui.core.driver import Settled
from tor_tui.core.game import HeroChoice
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Offer
from tor_tui.core.text import pick
from tor_tui.games.first_edition.hero import Hero
from tor_tui.games.first_edition.making import Making, introduce, ready_made, usual_hero
from tor_tui.games.first_edition.state import Wild
from tor_tui.story.succession import Succession, offer_of

rules = Rules()

NEW = HeroChoice("new", "Make a hero", "A question at a time, each with a default.")
BLANK = HeroChoice("blank", "A blank sheet", "To fill from paper, with /set, /take and /grant.")
# So many ready-made heroes stand before NEW, which a small screen would otherwise hide.
FOREMOST = 3


def choices() -> list[HeroChoice]:
    ready = [
        HeroChoice(key, "{name[0]}, {culture[0]} {calling[0]}".format(**made.answers), made.blurb)
        for key, made in ready_made().items()
    ]
    return [*ready[:FOREMOST], NEW, *ready[FOREMOST:], BLANK]


def begin(play: Wild, typed: str) -> None:
    names = {name: way.key for way in choices() for name in (way.key, *way.label.split(", "))}
    key, state = pick(typed, names, "ready-made hero"), play.state
    if key in ready_made():
        hero = usual_hero(ready_made()[key].answers["culture"][0])
    else:
        hero = Hero(name="A new hero" if key == NEW.key else "Wanderer", home=state.place)
    state.heroes.append(hero)
    state.acting = len(state.heroes) - 1
    if key == NEW.key:
        play.queue(Making(before=hero))
    else:
        introduce(play)


@rules.procedure
class NextHero(Succession):
    saved_as = "first edition: succession"

    def choices(self) -> list[HeroChoice]:
        return choices()

    def foremost(self, play: Wild) -> Iterator[Offer]:
        played = {hero.name for hero in play.state.heroes}
        ready = (way for way in choices() if way.key in ready_made())
        way = min(ready, key=lambda way: way.label.split(",")[0] in played)
        yield from map(offer_of, (way, NEW))

    def begin(self, play: Wild, typed: str) -> None:
        begin(play, typed)


@rules.on(Settled)
def _mourn(play: Wild, _: Settled) -> None:
    if play.state.hero.ended:
        NextHero.call_for(play)
