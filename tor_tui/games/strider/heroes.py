"""The ways in which a hero enters the tale: at its start, or after another's end."""

from collections.abc import Iterator
from typing import Annotated

from tor_tui.core.commands import answer
from tor_tui.core.driver import Settled
from tor_tui.core.game import HeroChoice
from tor_tui.core.params import Args, Text
from tor_tui.core.procedure import Ask, Call, Done, Outcome, Procedure, Step
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Item, Offer, Reply
from tor_tui.core.text import pick
from tor_tui.games.one_ring.folk import cultures
from tor_tui.games.one_ring.hero import Hero
from tor_tui.games.one_ring.state import Ring
from tor_tui.games.strider.creation import procedure
from tor_tui.games.strider.creation.draft import Draft, blank, hale
from tor_tui.games.strider.creation.entrance import enter
from tor_tui.games.strider.creation.nature import STRIDER
from tor_tui.games.strider.creation.procedure import Creation
from tor_tui.games.strider.creation.questions import Terms
from tor_tui.games.strider.creation.ready import ready_made
from tor_tui.story.eye import EyeAtRest
from tor_tui.story.scenes import open_chapter

rules = Rules(procedure.rules)

NEW = HeroChoice("new", "Make a hero", "Twelve steps, with a suggestion at each and a way back.")
SURPRISE = HeroChoice("surprise", "Surprise me", "A hero of any people and Calling, by chance.")
BLANK = HeroChoice("blank", "The wanderer", "An empty sheet, to fill from paper with /set.")
# So many ready-made heroes stand before the other ways to begin.
FOREMOST = 3


def choices() -> list[HeroChoice]:
    ready = [HeroChoice(r.key, f"{r.name}, {r.culture}", r.blurb) for r in ready_made().values()]
    return [*ready[:FOREMOST], NEW, SURPRISE, *ready[FOREMOST:], BLANK]


def _key(typed: str) -> str:
    names = {name: r.key for r in ready_made().values() for name in (r.key, r.name, r.culture)}
    names |= {name: way.key for way in (NEW, SURPRISE, BLANK) for name in (way.key, way.label)}
    return pick(typed, names, "ready-made hero")


def _finished(play: Ring, key: str) -> Hero:
    if key == BLANK.key:
        return hale(blank(BLANK.label).model_copy(update={"features": [STRIDER]}))
    if key == SURPRISE.key:
        draft = Draft(Terms())
        draft.surprise(play.chance())
        return hale(draft.hero)
    return ready_made()[key].make()


def begin(play: Ring, hero: str) -> None:
    if (key := _key(hero)) == NEW.key:
        play.queue(Creation())
    else:
        enter(play, _finished(play, key))


class Successor(Args):
    hero: Annotated[str, Text("HERO", lambda play, given: [way.key for way in choices()])] = ""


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
        ready = min(ready_made().values(), key=lambda ready: ready.name in played)
        yield Offer(ready.name, f"/hero {ready.key}", detail=ready.blurb)
        for way in (NEW, SURPRISE):
            yield Offer(way.label, f"/hero {way.key}", detail=way.blurb)
        yield Offer("Someone else", "/hero")
        yield Offer("Undo", "/undo")

    @answer("hero", "successor", private=True)
    def hero(self, play: Ring, args: Successor) -> Step | None:
        """Go on with a new hero, in the same world and the same Tale of Years.

        Name a ready-made hero, `new` to make one, `surprise`, or a hero file. Alone, it lists them.
        """
        if not args.hero:
            items = [Item(way.label, way.blurb, f"/hero {way.key}") for way in choices()]
            items.append(Item("From a file", "Type where the file is.", "/hero "))
            play.reply(Reply("Who takes up the tale?", items=items))
            return None
        if _key(args.hero) == NEW.key:
            return Call(Creation(chapter=True), self.made)
        open_chapter(play)
        begin(play, args.hero)
        return Done()

    def made(self, play: Ring, outcome: Outcome) -> Step:
        return self.start(play) if outcome.abandoned else Done()


@rules.on(Settled)
def _mourn(play: Ring, _: Settled) -> None:
    if play.state.hero.end and not play.under_way(Succession):
        play.queue(Succession())


@rules.on(EyeAtRest)
def _starting_eye(play: Ring, at_rest: EyeAtRest) -> None:
    hero = play.state.hero
    at_rest.value += cultures()[hero.culture].eye if hero.culture in cultures() else 0
    at_rest.value += hero.rank("valour") >= 4
