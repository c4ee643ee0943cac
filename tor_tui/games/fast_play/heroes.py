"""The ways to begin: at the tale's start, or after a death."""

from collections.abc import Iterator

from tor_tui.core.driver import Settled
from tor_tui.core.game import HeroChoice
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Offer
from tor_tui.core.text import pick
from tor_tui.games.fast_play.making import Making
from tor_tui.games.fast_play.ready import introduce, ready_made, take_up
from tor_tui.games.fast_play.state import Fast, Hero
from tor_tui.games.fast_play.wounds import Death
from tor_tui.story.annal import chronicle
from tor_tui.story.succession import Succession, offer_of

rules = Rules()

NEW = HeroChoice("new", "Make a hero", "Seven steps, each with a suggestion.")
BLANK = HeroChoice(
    "blank", "A blank sheet", "Middling and untrained, to fill from paper with /set."
)


def choices() -> list[HeroChoice]:
    ready = (
        HeroChoice(r.key, f"{r.hero.name}, {r.calling}", r.blurb) for r in ready_made().values()
    )
    return [*ready, NEW, BLANK]


def begin(play: Fast, hero: str) -> None:
    names = {way.key: way.key for way in choices()}
    names |= {name: r.key for r in ready_made().values() for name in (r.hero.name, r.hero.folk)}
    key = pick(hero, names, "ready-made hero")
    if key == NEW.key:
        take_up(play, Hero(name="A new hero"))
        play.queue(Making())
        return
    ready = ready_made().get(key)
    take_up(play, ready.hero.model_copy(deep=True) if ready else Hero(name="The Messenger"))
    introduce(play)


@rules.procedure
class NextHero(Succession):
    saved_as = "fast play: succession"

    def choices(self) -> list[HeroChoice]:
        return choices()

    def foremost(self, play: Fast) -> Iterator[Offer]:
        fallen = [hero.name for hero in play.state.heroes]
        for ready in sorted(ready_made().values(), key=lambda r: fallen.count(r.hero.name))[:2]:
            yield Offer(ready.hero.name, f"/hero {ready.key}", detail=ready.blurb)
        yield offer_of(NEW)

    def begin(self, play: Fast, typed: str) -> None:
        begin(play, typed)


@rules.on(Settled)
def _life_and_death(play: Fast, _: Settled) -> None:
    """Death follows from the damage on the sheet, however that came there or went."""
    hero = play.state.hero
    if hero.dead and not hero.mourned:
        play.queue(Death())
    elif hero.dead:
        NextHero.call_for(play)
    elif isinstance(play.innermost, NextHero):
        play.state.stack.pop()
        hero.mourned = False
        chronicle(play, f"{hero.name}, who was taken for dead, lives.")
