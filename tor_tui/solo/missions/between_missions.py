"""What is offered first between two missions: a rest, Yule, and then the next thing to do."""

from collections.abc import Iterator

from tor_tui.engine.driver import Settled
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.engine.state import Part
from tor_tui.solo.memory.subjects import Memory
from tor_tui.solo.missions.state import MissionState
from tor_tui.solo.moments import Moment
from tor_tui.solo.state import SoloContext
from tor_tui.solo.upkeep import LongRestBegan
from tor_tui.solo.writing.scenes import unless_writing
from tor_tui.world.calendar import new_year, year_of

rules = Rules()

# A rest that begins within this many days of the year's end lasts until Yule.
_YULE_NEAR = 75


class Phases(Part):
    saved_as = "phases"

    since_yule: int = 0
    # The year that the last Yule ended.
    last_yule: int = 0
    on_a_mission: bool = False
    # A mission has ended, and the hero has not rested since.
    mission_over: bool = False
    ended_on: int | None = None


@rules.on(Settled)
def _watch_the_mission(ctx: SoloContext, _: Settled) -> None:
    phases, taken = ctx.state.part(Phases), bool(ctx.state.part(Memory).mission)
    if ctx.entries or ctx.records.changes:
        phases.mission_over = not taken and (phases.mission_over or phases.on_a_mission)
        phases.on_a_mission = taken


@rules.on(LongRestBegan)
@rules.on(Moment)
def _note_rest(ctx: SoloContext, event: object) -> None:
    if not isinstance(event, Moment) or event.when in ("rest", "yule"):
        phases = ctx.state.part(Phases)
        phases.mission_over = phases.on_a_mission = False
        ctx.state.part(MissionState).homeward = None


def rest_rank(ctx: SoloContext) -> Rank:
    """The rank of the offer to rest.

    It leads after a mission, once the hero is home and has no other on offer.
    """
    missions = ctx.state.part(MissionState)
    if not ctx.state.part(Phases).mission_over:
        return Rank.SPARE
    if missions.homeward or missions.proposed:
        return Rank.OPTIONAL
    return unless_writing(ctx, Rank.LEAD)


def is_yule_near(ctx: SoloContext) -> bool:
    day = ctx.state.day
    return new_year(year_of(day) + 1) - day <= _YULE_NEAR


def long_rest_offers(ctx: SoloContext) -> Iterator[Offer]:
    """Offer a long rest after a mission, in a game whose Yule ends with the year."""
    if ctx.state.stack or not ctx.state.part(Phases).mission_over:
        return
    rank = rest_rank(ctx)
    if is_yule_near(ctx):
        yield Offer("Keep Yule", "/fellowship yule", rank, detail="Rest until the year turns.")
    else:
        yield Offer("Take a long rest", "/fellowship", rank, detail="Rest between missions.")
