"""Ending a mission, woven or not, and the road home."""

from collections.abc import Iterator
from typing import Annotated

from tor_tui.common.text import name_key, with_definite_article
from tor_tui.engine.driver import Settled
from tor_tui.engine.params import Args, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.solo.memory.clues import is_unsolved, offer_theory
from tor_tui.solo.memory.memories import remember
from tor_tui.solo.memory.subjects import Memory, Subject, make_subject, save_subject, subject_named
from tor_tui.solo.memory.threads import Neglected, ThreadFulfilled, close_thread, mission
from tor_tui.solo.missions.between_missions import Phases
from tor_tui.solo.missions.generate import asker_role, errand_words
from tor_tui.solo.missions.places import is_without_shelter, nearest_haven
from tor_tui.solo.missions.state import Mission, MissionState
from tor_tui.solo.moments import MissionEnded, Moment, Role
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.annal import LONGEST, record_deed
from tor_tui.solo.writing.scenes import close_scene, move_on
from tor_tui.solo.writing.sentences import sentence
from tor_tui.world.places import place_in_sentence

rules = Rules()

# A key of a deed's `data`. If the plot ends on the same line, this deed stands for its own.
OF_MISSION = "of_mission"

_MOST_SENDERS_KEPT = 12


class Report(Args):
    line: Annotated[str, Text("ANNAL LINE", most=LONGEST)] = ""


def _no_mission(ctx: SoloContext) -> str | None:
    return None if ctx.state.part(Memory).mission else "No mission is in hand. /quest seeks one."


def end_mission(
    ctx: SoloContext, line: str = "", *, fulfilled: bool, by_plot: bool = False
) -> None:
    """End the current mission: close its thread, record the deed, and announce `MissionEnded`."""
    woven = ctx.state.part(MissionState).taken
    thread = (ctx.records.get(Subject, woven.thread) if woven else None) or mission(ctx)
    assert thread
    # An adventure gives its own rewards, but a plot's mission earns what any mission does.
    scripted, ctx.scripted = ctx.scripted, ctx.scripted and not by_plot
    thread.authored = thread.authored and not woven
    if woven and woven.is_plain and not thread.patron and is_unsolved(thread):
        _leave_question_open(ctx, thread, fulfilled=fulfilled)
    else:
        close_thread(ctx, thread, fulfilled=fulfilled)
    ctx.scripted = scripted
    what = errand_words(thread.patron, thread.name)
    if fulfilled:
        text = sentence(ctx, "fulfilled", mission=what)
    else:
        text = ctx.state.they(f"{'fails in' if by_plot else 'gives up'} {what}.")
    if what.endswith((".", "?", "!")):
        text = text.removesuffix(".")
    if not (by_plot and any(OF_MISSION in entry.data for entry in ctx.entries)):
        record_deed(ctx, line or text, ask=not line)
    move_on(ctx)
    _after_mission(ctx, thread, fulfilled=fulfilled)
    if thread.open:
        offer_theory(ctx, thread)


def _leave_question_open(ctx: SoloContext, thread: Subject, *, fulfilled: bool) -> None:
    """End a mission but keep its thread open, since its clues are unsolved.

    Success still earns the milestone.
    """
    if fulfilled and not thread.rewarded:
        thread.rewarded = True
        ctx.announce(ThreadFulfilled(thread))
    thread.mark = ""
    save_subject(ctx, thread)
    ctx.tell(f"Still to be answered · {thread.name}", kind="prompt", mark="❧")


def _after_mission(ctx: SoloContext, thread: Subject, *, fulfilled: bool) -> None:
    missions, here = ctx.state.part(MissionState), ctx.state.place
    woven, missions.taken = missions.taken, None
    missions.ended += 1
    cast = {"place": Role(name=woven.place if woven else here, sort="place")}
    if thread.patron:
        cast["asker"] = asker_role(thread.patron)
        sender = name_key(with_definite_article(thread.patron)).removeprefix("the ")
        others = [item for item in missions.last_errands.items() if item[0] != sender]
        missions.last_errands = dict([*others, (sender, fulfilled)][-_MOST_SENDERS_KEPT:])
    if woven and woven.place == here:
        _remember_place(ctx, woven, fulfilled=fulfilled)
        _point_home(ctx)
    elif not ctx.scripted and is_without_shelter(ctx):
        _point_home(ctx)
    ctx.announce(MissionEnded(fulfilled, woven.against if woven else ""))
    ctx.announce(Moment("report", cast))


def _point_home(ctx: SoloContext) -> None:
    if haven := nearest_haven(ctx):
        ctx.state.part(MissionState).homeward = ctx.state.place, haven


def _remember_place(ctx: SoloContext, woven: Mission, *, fulfilled: bool) -> None:
    """Remember that the hero saved or failed a settlement, after a mission with no written plot.

    A written plot makes its own memories.
    """
    is_peopled = woven.site and woven.site.setting == "dwelling"
    if woven.is_plain and is_peopled and (woven.errand.aim != "carry" or not fulfilled):
        place = subject_named(ctx, woven.place, "place") or make_subject(ctx, woven.place, "place")
        remember(ctx, "saved" if fulfilled else "failed", [place.id])


def _is_by_plot(ctx: SoloContext) -> bool:
    return ctx.scripted and ctx.state.part(MissionState).taken is not None


@rules.command("complete", unless=_no_mission)
def complete(ctx: SoloContext, args: Report) -> None:
    """Mark the mission as done."""
    end_mission(ctx, args.line, fulfilled=True, by_plot=_is_by_plot(ctx))


@rules.command("forsake", unless=_no_mission)
def forsake(ctx: SoloContext, args: Report) -> None:
    """Give the mission up, or own that it has failed."""
    end_mission(ctx, args.line, fulfilled=False, by_plot=_is_by_plot(ctx))


def not_woven(ctx: SoloContext) -> str | None:
    taken = ctx.state.part(MissionState).taken
    return None if taken else "No woven mission is in hand. /quest seeks one."


@rules.command("unweave", unless=not_woven)
def unweave(ctx: SoloContext) -> None:
    """Keep the mission, but find your own way through it, with no more prompts."""
    ctx.state.part(MissionState).taken = None
    ctx.tell("The rest of the mission is yours to find.", kind="prompt", mark="❖")


@rules.on(Settled)
def _track_mission(ctx: SoloContext, _: Settled) -> None:
    missions, state = ctx.state.part(MissionState), ctx.state
    needs_rest = missions.homeward or state.part(Phases).mission_over
    if has_moved := missions.visited[-1:] != [state.place]:
        missions.visited = [*missions.visited[-1:], state.place]
    if missions.homeward and missions.homeward[0] != state.place:
        scene = state.scene
        if missions.homeward[1] == state.place and scene and scene.id < ctx.past.next_entry:
            # The mission's last scene was left open to be written in.
            close_scene(ctx)
        missions.homeward = None
    if has_moved and needs_rest and is_without_shelter(ctx):
        _point_home(ctx)
    if not (woven := missions.taken):
        return
    in_hand = state.part(Memory).mission
    if not (in_hand and in_hand.id == woven.thread):
        thread = ctx.records.get(Subject, woven.thread)
        if thread is None:
            missions.taken = None
        elif not thread.open:
            _after_mission(ctx, thread, fulfilled=thread.rewarded)
    elif woven.hero not in state.present and not state.stack:
        woven.hero = state.acting
        told = f"A mission lies unfinished. {state.hero.name} may take it up, or /forsake it."
        ctx.tell(told, detail=in_hand.name, kind="prompt", mark="❧")


@rules.on(Neglected)
def _is_led(ctx: SoloContext, neglected: Neglected) -> None:
    if (woven := ctx.state.part(MissionState).taken) and woven.thread == neglected.thread:
        neglected.led = True


@rules.offers
def _afterwards(ctx: SoloContext) -> Iterator[Offer]:
    missions = ctx.state.part(MissionState)
    if ctx.state.part(Memory).mission:
        rank = Rank.SPARE if missions.taken else Rank.NATURAL
        if not ctx.innermost:
            yield Offer("Mission done", "/complete ", rank, draft=True)
    elif missions.homeward and not missions.proposed:
        haven = missions.homeward[1]
        label = f"Make for {place_in_sentence(haven)}"
        yield Offer(label, f"/journey {haven}", Rank.LEAD, detail="The nearest haven.")
