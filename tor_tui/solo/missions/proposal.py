"""A mission on offer: changing it part by part, and taking it or leaving it."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import Annotated, Any, Literal

from tor_tui.common.errors import Refusal
from tor_tui.common.text import name_key
from tor_tui.engine.driver import Settled
from tor_tui.engine.offers import helpless
from tor_tui.engine.params import Args, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Item, Offer, Rank, Reply
from tor_tui.solo.memory.subjects import Memory, Subject, as_name, subject_named
from tor_tui.solo.memory.threads import open_thread, touch_thread
from tor_tui.solo.missions import generate, places
from tor_tui.solo.missions.generate import as_errand
from tor_tui.solo.missions.state import (
    FoesQuery,
    Mission,
    MissionAccepted,
    MissionState,
    note_drawn,
    strike_proposal,
)
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import Arrived, place_names
from tor_tui.solo.writing.annal import record_deed
from tor_tui.solo.writing.scenes import AdventureBegan
from tor_tui.solo.writing.sentences import sentence

rules = Rules()

PartName = Literal["errand", "place", "site", "reason", "lore", "foe"]
# The kinds of entry that tell of a mission on offer. The asker's greeting is "author".
_PROPOSAL_KINDS = ("quest", "woven", "prompt")
# What must be drawn afresh to suit a part that has changed.
_FOLLOWING = {"place": ("site", "foe")}


def _nothing_proposed(ctx: SoloContext) -> str | None:
    return (
        None
        if ctx.state.part(MissionState).proposed
        else "No mission is on offer. /quest seeks one."
    )


def _proposed(ctx: SoloContext) -> Mission:
    mission = ctx.state.part(MissionState).proposed
    assert mission
    return mission


def already_sent(ctx: SoloContext) -> str | None:
    taken = ctx.state.part(Memory).mission
    if taken and taken.patron:
        return f"You are still sworn to {as_errand(taken.name)}. /complete it or /forsake it."
    return None


def cannot_take_mission(ctx: SoloContext) -> str | None:
    return already_sent(ctx) or helpless(ctx)


def free_to_seek(ctx: SoloContext) -> bool:
    return not (ctx.state.part(Memory).mission or ctx.state.part(MissionState).proposed)


def _tell_change(ctx: SoloContext, mission: Mission, part: str) -> None:
    following = [name for name in _FOLLOWING.get(part, ()) if name not in mission.own]
    for name in following:
        generate.DRAW_PART[name](ctx, mission)
    # A written plot cannot follow a change to its parts, so the plain one takes over.
    mission.plot, mission.against = None, ""
    generate.fill_parts(ctx, mission)
    parts = generate.describe_parts(ctx, mission)
    if part == "errand":
        generate.offer_mission(ctx, mission)
    else:
        strike_proposal(ctx, keep=["author", "quest"])
        generate.tell_parts(ctx, mission)
    ctx.reply(Reply(" · ".join(f"{name.title()}: {parts[name][0]}" for name in (part, *following))))


@rules.on(Settled)
def _note_proposal_entries(ctx: SoloContext, _: Settled) -> None:
    missions = ctx.state.part(MissionState)
    if missions.proposed and any(entry.kind == "woven" for entry in ctx.entries):
        since = list(dropwhile(lambda entry: entry.kind not in ("quest", "woven"), ctx.entries))
        # Where an author's line sought the mission, what follows is their story and must stay.
        sought = ctx.entries[0].kind in ("quest", "undertaking")
        kinds = (*_PROPOSAL_KINDS, "author") if sought else _PROPOSAL_KINDS
        told = (entry for entry in since if entry.kind in kinds)
        missions.proposal_entries |= {entry.id: entry.kind for entry in told}


class Which(Args):
    part: PartName


def _wordings(ctx: SoloContext, given: Any) -> list[str]:
    return place_names(ctx) if given.get("part") == "place" else []


class Rewording(Which):
    words: Annotated[str, Text("WORDS", _wordings)]


class Acceptance(Args):
    mission: Annotated[str, Text("MISSION")] = ""


@rules.command("rethrow", unless=_nothing_proposed)
def rethrow(ctx: SoloContext, args: Which) -> None:
    """Throw again for one part of the mission on offer. Another errand brings a new mission."""
    mission = _proposed(ctx)
    if args.part == "errand":
        generate.propose(ctx, mission.sender)
        return
    generate.DRAW_PART[args.part](ctx, mission)
    mission.own = [part for part in mission.own if part != args.part]
    _tell_change(ctx, mission, args.part)


@rules.command("rewrite", unless=_nothing_proposed)
def rewrite(ctx: SoloContext, args: Rewording) -> None:
    """Put one part of the mission on offer in your own words, as in /rewrite site a burnt mill.

    The place must be on the map, and the foe such as /fight would take.
    """
    mission, words = _proposed(ctx), as_name(args.words)
    assert mission.site
    match args.part:
        case "errand":
            mission.errand = mission.errand.model_copy(update={"title": words, "text": ""})
        case "place":
            place = places.describe_place(ctx, words)
            mission.place, mission.hexes = place.name, place.hexes
        case "site":
            mission.site = mission.site.model_copy(update={"name": words, "text": ""})
        case "foe":
            (mission.foe,) = ctx.announce(FoesQuery(ctx.state.land, set(), words)).found
        case _:
            setattr(mission, args.part, words)
    mission.own = sorted({*mission.own, args.part})
    _tell_change(ctx, mission, args.part)


def _no_woven_mission(ctx: SoloContext) -> str | None:
    return None if ctx.state.part(MissionState).taken else _nothing_proposed(ctx)


@rules.command("mission", anytime=True, private=True, unless=_no_woven_mission)
def mission_(ctx: SoloContext) -> None:
    """Look over a woven mission: one on offer, to change its parts, or the one in hand."""
    missions = ctx.state.part(MissionState)
    if mission := missions.taken:
        parts = generate.describe_parts(ctx, mission) | {"place": (mission.place, "")}
        if not mission.is_plain:
            del parts["foe"]
        items = [Item(f"{name.title()}: {text}", more) for name, (text, more) in parts.items()]
        items.append(Item("Go on without prompts", "It stays your mission.", "/unweave"))
        ctx.reply(Reply("The mission in hand", items=items))
        return
    items, mission = [], _proposed(ctx)
    parts = generate.describe_parts(ctx, mission)
    if mission.plot:
        parts["foe"] = "Not yet known", ""
    for name, (text, more) in parts.items():
        now = f"{text.rstrip('.')}. {more}".strip()
        items.append(Item(f"{name.title()}: throw again", now, f"/rethrow {name}"))
        items.append(Item(f"{name.title()}: write your own", now, f"/rewrite {name} "))
    ctx.reply(Reply("The mission on offer", items=items))


@rules.command("decline", unless=_nothing_proposed)
def decline(ctx: SoloContext) -> None:
    """Turn down the mission on offer. It leaves no trace in the journal."""
    ctx.state.part(MissionState).proposed = None
    strike_proposal(ctx)
    ctx.reply(Reply("The errand is left for another."))


@rules.on(AdventureBegan)
def _decline_for_adventure(ctx: SoloContext, _: AdventureBegan) -> None:
    missions = ctx.state.part(MissionState)
    missions.homeward = None
    if missions.proposed:
        decline(ctx)


@rules.on(Arrived)
def _decline_on_leaving(ctx: SoloContext, arrived: Arrived) -> None:
    """Decline the mission on offer when the hero travels away, unless towards its own place."""
    mission = ctx.state.part(MissionState).proposed
    if mission and arrived.goal != mission.place:
        decline(ctx)


def _split_sender(words: str, senders: Iterable[str]) -> tuple[str, str]:
    """Split “Gandalf: Find the drover”, if what stands before the colon is one of `senders`."""
    name, _, errand = map(str.strip, words.partition(":"))
    sender = next((one for one in senders if name_key(one) == name_key(name)), "")
    return (sender, errand) if sender and errand else ("", words)


def _take_up(ctx: SoloContext, title: str, sender: str) -> Subject | None:
    """Make a mission of the open rumour or plain thread with this title, if there is one."""
    thread = None if ctx.scripted else subject_named(ctx, title, "thread")
    if not (thread and thread.open and thread.mark in ("", "rumour")):
        return None
    thread.mark, thread.patron, thread.authored = "mission", sender, False
    ctx.tell(f"Mission · {thread.name}", kind="prompt", mark="❖")
    touch_thread(ctx, thread)
    return thread


def accept_mission(ctx: SoloContext, words: str, senders: Iterable[str] = ()) -> Subject:
    """Accept the mission on offer, under the player's `words` if any, and return its thread.

    With none on offer the words are the hero's own mission, unless they name one of `senders`.
    """
    missions = ctx.state.part(MissionState)
    mission, missions.proposed, missions.homeward = missions.proposed, None, None
    if mission is None and not words:
        raise Refusal("No mission has been proposed. /quest seeks one, or give your own words.")
    sender, words = (mission.sender, words) if mission else _split_sender(words, senders)
    missions.proposal_entries = {}
    title = as_name(generate.thread_title(mission) if mission and not words else words)
    note = f"{mission.errand.text} {mission.reason}".strip() if mission else ""
    thread = (_take_up(ctx, title, sender) if words else None) or open_thread(
        ctx, title, "mission", patron=sender, note=note
    )
    if sender:
        record_deed(ctx, sentence(ctx, "sent", sender=sender, errand=as_errand(thread.name)))
    else:
        record_deed(ctx, ctx.state.they(f"resolves to {as_errand(thread.name)}."))
    if mission:
        note_drawn(ctx, mission.errand.title)
        begin_mission(ctx, mission, thread)
    return thread


def begin_mission(ctx: SoloContext, mission: Mission, thread: Subject) -> None:
    missions = ctx.state.part(MissionState)
    strike_proposal(ctx)
    mission.thread, mission.hero = thread.id, ctx.state.acting
    missions.taken, missions.proposed, missions.homeward = mission, None, None
    ctx.announce(MissionAccepted(mission))


@rules.offers
def _on_offer(ctx: SoloContext) -> Iterator[Offer]:
    if ctx.state.part(MissionState).proposed and not already_sent(ctx):
        yield Offer("Accept the mission", "/accept", Rank.LEAD)
        yield Offer("Change a part", "/mission", Rank.LEAD)
        yield Offer("Hear another", "/quest", Rank.LEAD)
        yield Offer("Not now", "/decline", Rank.LEAD)
