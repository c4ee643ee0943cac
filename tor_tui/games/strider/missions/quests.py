"""Missions from Patrons."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import count
from tor_tui.content.catalogue import catalogue
from tor_tui.engine.dice import Dice, Faces, dice_to_show
from tor_tui.engine.offers import helpless
from tor_tui.engine.params import Args, Name, Number
from tor_tui.engine.procedure import Done, Procedure, Step, Throw, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.games.one_ring.state import RingContext
from tor_tui.games.one_ring.tables.folk import MOST_QUESTS, patrons
from tor_tui.games.strider.milestones import earn, waiting_offers
from tor_tui.games.strider.missions.lost_patrons import remind
from tor_tui.games.strider.missions.quest_order import next_quest, note_offer
from tor_tui.solo.memory.threads import ThreadFulfilled
from tor_tui.solo.missions import generate
from tor_tui.solo.missions.proposal import (
    Acceptance,
    accept_mission,
    cannot_take_mission,
    free_to_seek,
)
from tor_tui.solo.missions.state import drawn_lately
from tor_tui.solo.missions.tables import Errand
from tor_tui.solo.moments import Rewarded
from tor_tui.solo.state import in_a_fight
from tor_tui.solo.writing.scenes import unless_writing

rules = Rules()


class PatronQuests(Model):
    name: str
    quests: list[Errand]


class Quests(Model):
    patrons: list[PatronQuests]


# The milestone that a thread of each kind earns, where it is not a personal goal.
_MILESTONES = {"rumour": "discovery", "revelation": "revelation"}


def quests_of(patron: str) -> list[Errand]:
    """A Patron's own table of quests.

    It is empty if they have none, and general errands are used.
    """
    shipped = catalogue().table("strider/quests", Quests).patrons
    if found := next((one.quests for one in shipped if one.name == patron), None):
        return found
    return patrons()[patron].quests if patron in patrons() else []


def patron_of(ctx: RingContext) -> str:
    """The hero's Patron, or Gandalf for a hero who has none."""
    return ctx.state.hero.patron or "Gandalf"


def _patron_names(ctx: RingContext) -> list[str]:
    return list(dict.fromkeys((*patrons(), patron_of(ctx))))


class Audience(Procedure):
    saved_as = "quest"

    patron: str
    number: int | None = None
    # Whoever throws a die by hand expects the quest that it shows, so no plot replaces that.
    by_hand: bool = False

    def start(self, ctx: RingContext) -> Step:
        remind(ctx, self.patron)
        total = len(quests_of(self.patron))
        if self.number and self.number > total:
            raise Refusal(f"{self.patron} has {count(total, 'numbered quest')}.")
        if not total:
            generate.propose(ctx, self.patron)
            return Done()
        self.number = self.number or next_quest(ctx, self.patron, total)
        if self.number:
            return self._propose(ctx, self.number, Faces())
        self.by_hand = ctx.faces is not None or ctx.state.own_dice
        return Throw(Dice(success=1), f"{self.patron}'s quest", self.thrown)

    @continuation("thrown")
    def thrown(self, ctx: RingContext, faces: Faces) -> Step:
        return self._propose(ctx, faces.six[0], faces)

    def _propose(self, ctx: RingContext, number: int, faces: Faces) -> Step:
        table = quests_of(self.patron)
        if number > len(table):
            generate.propose(ctx, self.patron, dice=dice_to_show(faces))
            return Done()
        quest = table[number - 1]
        # Six quests would soon wear thin, so one lately run gives way to another errand.
        errand = quest if self.number or not drawn_lately(ctx, quest.title) else None
        dice, chosen = dice_to_show(faces), bool(self.number or (errand and self.by_hand))
        generate.propose(
            ctx, self.patron, errand, dice, number if errand else None, keep_errand=chosen
        )
        note_offer(ctx, self.patron, number, quest.title)
        return Done()


class Seeking(Args):
    patron: Annotated[str | None, Name("PATRON", _patron_names)] = None
    number: Annotated[int | None, Number("QUEST", 1, MOST_QUESTS)] = None


@rules.command("quest", unless=lambda ctx: in_a_fight(ctx) or helpless(ctx))
def quest(ctx: RingContext, args: Seeking) -> Procedure:
    """Hear what a Patron wants of you: thrown, or picked by its number.

    A place, a reason and a foe are woven round it, for you to accept or change.
    """
    return Audience(patron=args.patron or patron_of(ctx), number=args.number)


@rules.command("accept", unless=cannot_take_mission)
def accept(ctx: RingContext, args: Acceptance) -> None:
    """Take the Patron's mission. With none on offer, words make one of your own.

    Name a Patron first to make it theirs: /accept Gandalf: Find the lost drover
    """
    if accept_mission(ctx, args.mission, _patron_names(ctx)).patron:
        earn(ctx, "accepted")


@rules.on(Rewarded)
def _earned(ctx: RingContext, rewarded: Rewarded) -> None:
    earn(ctx, rewarded.what)


@rules.on(ThreadFulfilled)
def _reward(ctx: RingContext, fulfilled: ThreadFulfilled) -> None:
    thread = fulfilled.thread
    earn(ctx, "completed" if thread.patron else _MILESTONES.get(thread.mark, "goal"))


@rules.offers
def _next_mission(ctx: RingContext) -> Iterator[Offer]:
    for offer in waiting_offers(ctx):
        # A mission's own milestones stand ahead of the other optional offers.
        if offer.line in ("/milestone accepted", "/milestone completed"):
            yield replace(offer, rank=Rank.NATURAL)
    if free_to_seek(ctx):
        # The label names nobody, since a written plot may bring an asker of its own.
        detail = f"From {patron_of(ctx)} or another in need. You hear of it before you accept."
        yield Offer("Seek a mission", "/quest", unless_writing(ctx, Rank.ONWARD), detail=detail)
