"""Seeking a mission in a game where the hero need not have a Patron."""

from collections.abc import Iterator
from dataclasses import dataclass

from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.solo.missions import between_missions, generate
from tor_tui.solo.missions.proposal import (
    Acceptance,
    accept_mission,
    cannot_take_mission,
    free_to_seek,
)
from tor_tui.solo.missions.tables import Errand
from tor_tui.solo.moments import HeroQuery
from tor_tui.solo.state import SoloContext, in_a_fight
from tor_tui.solo.writing.scenes import unless_writing

rules = Rules(between_missions)
rules.offers(between_missions.long_rest_offers)


@dataclass
class ErrandQuery:
    """Asks the game for an errand from this sender's own table, if it has one."""

    sender: str
    errand: Errand | None = None


@rules.command("quest", unless=lambda ctx: in_a_fight(ctx) or cannot_take_mission(ctx))
def quest(ctx: SoloContext) -> None:
    """Hear of a mission: an errand, a place, a reason and a foe."""
    sender = ctx.announce(HeroQuery()).patron or generate.some_sender(ctx)
    generate.propose(ctx, sender, ctx.announce(ErrandQuery(sender)).errand)


@rules.command("accept", unless=cannot_take_mission)
def accept(ctx: SoloContext, args: Acceptance) -> None:
    """Take the mission on offer, or one in your own words, such as “Find the lost drover”."""
    accept_mission(ctx, args.mission)


@rules.offers
def _seek(ctx: SoloContext) -> Iterator[Offer]:
    if free_to_seek(ctx):
        patron = ctx.announce(HeroQuery()).patron
        # The label names nobody, since a written plot may bring an asker of its own.
        detail = f"From {patron} or another in need." if patron else ""
        yield Offer("Seek a mission", "/quest", unless_writing(ctx, Rank.ONWARD), detail=detail)
