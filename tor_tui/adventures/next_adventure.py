"""Offering the next written adventure by name, once one has ended."""

from collections.abc import Iterator

from tor_tui.adventures.bookmark import AdventureEnded
from tor_tui.adventures.shipped import available
from tor_tui.adventures.situation import unmet_condition
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.engine.state import Part
from tor_tui.solo.missions.proposal import free_to_seek
from tor_tui.solo.missions.state import MissionAccepted
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.scenes import AdventureBegan, Heading, unless_writing

rules = Rules()


class NextAdventure(Part):
    saved_as = "next adventure"

    key: str = ""
    title: str = ""
    blurb: str = ""
    needs: list[str] = []
    # The player has chosen a mission instead, so it no longer comes first.
    passed_over: bool = False


@rules.on(AdventureEnded)
def _pick_next(ctx: SoloContext, ended: AdventureEnded) -> None:
    """Pick the next unplayed adventure to offer.

    One counts as played if a chapter has its title.
    """
    chapters = (fields for fields in ctx.records.raw(Heading).values() if fields.get("chapter"))
    begun = {ended.title, *(fields["title"] for fields in chapters)}
    unplayed = (one for one in available(ctx.state.game) if one.title not in begun)
    if found := next((one for one in unplayed if not unmet_condition(ctx, one.needs)), None):
        ctx.state.parts[NextAdventure.saved_as] = NextAdventure(
            key=found.key, title=found.title, blurb=found.blurb, needs=list(found.needs)
        )


@rules.on(AdventureBegan)
def _forget(ctx: SoloContext, _: AdventureBegan) -> None:
    ctx.state.parts.pop(NextAdventure.saved_as, None)


@rules.on(MissionAccepted)
def _give_way(ctx: SoloContext, _: MissionAccepted) -> None:
    following = ctx.state.part(NextAdventure)
    following.passed_over = bool(following.key)


@rules.offers
def _offer(ctx: SoloContext) -> Iterator[Offer]:
    following = ctx.state.part(NextAdventure)
    if following.key and not unmet_condition(ctx, following.needs):
        leads = free_to_seek(ctx) and not following.passed_over
        rank = unless_writing(ctx, Rank.LEAD) if leads else Rank.OPTIONAL
        line = f"/adventure {following.key}"
        yield Offer(f"Begin {following.title}", line, rank, detail=following.blurb)
