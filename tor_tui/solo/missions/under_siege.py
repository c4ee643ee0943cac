"""Seeking a mission in a place that the Enemy holds or besieges."""

from collections.abc import Iterator

from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.solo.memory.subjects import Memory
from tor_tui.solo.missions.places import nearest_haven
from tor_tui.solo.missions.state import MissionState, strike_proposal
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.fronts import front_here, tell_of_front
from tor_tui.world.history import Front

rules = Rules()


def say_no_errand(ctx: SoloContext, front: Front) -> None:
    """Answer a search for a mission by naming the front, and offer a way to leave or outlast it."""
    missions, state = ctx.state.part(MissionState), ctx.state
    strike_proposal(ctx)
    missions.proposed = None
    detail = "No errand is to be had here until that ends. /accept takes a mission of your own."
    tell_of_front(ctx, front, detail)
    if front.state == "held" and (haven := nearest_haven(ctx)):
        missions.homeward = state.place, haven
    else:
        missions.shut_in_at = state.place


@rules.offers
def _wait_it_out(ctx: SoloContext) -> Iterator[Offer]:
    state = ctx.state
    if state.part(MissionState).shut_in_at != state.place or state.part(Memory).mission:
        return
    if not state.part(MissionState).proposed and (front := front_here(ctx)):
        label = "Hold out to the end of the siege" if front.state == "besieged" else "Lie hidden"
        days = front.days.stop - state.day
        yield Offer(label, f"/wait {days}", Rank.LEAD, detail=front.sentence(state.day))
