"""`/weave`: making a mission of one of the player's own threads."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import name_key, shorten
from tor_tui.engine.params import Args, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.solo.memory.people.presence import can_be_at, is_free
from tor_tui.solo.memory.scheme_record import Scheme, villain_of
from tor_tui.solo.memory.subjects import (
    Memory,
    Subject,
    SubjectOffersQuery,
    only_subject,
    open_threads,
    save_subject,
    subjects,
)
from tor_tui.solo.memory.threads import check_open, open_thread
from tor_tui.solo.missions import generate, places
from tor_tui.solo.missions.proposal import already_sent, begin_mission
from tor_tui.solo.missions.state import Mission, MissionState, Opposition
from tor_tui.solo.missions.tables import Aim, Errand
from tor_tui.solo.state import SoloContext, in_a_fight
from tor_tui.world.places import DWELLINGS

rules = Rules()

# The words in a thread that say what sort of mission it makes. With none, it is one to learn.
_SIGNS: dict[Aim, str] = {
    "hunt": "hunt kill slay avenge destroy drive defeat",
    "seek": "find seek search rescue free missing lost where",
    "fetch": "fetch recover retrieve steal stolen win",
    "carry": "carry deliver bring take return",
    "guard": "guard defend protect escort save",
    "parley": "persuade ask beg convince peace parley",
    "mend": "mend heal cure restore rebuild",
}
_CLAUSE = re.compile(r"(.+)\s(at|against)\s(.+)", re.I)


def _aim_of(thread: Subject) -> Aim:
    words = re.findall(r"\w+", name_key(thread.name))
    return next(
        (aim for w in words for aim, signs in _SIGNS.items() if w in signs.split()), "learn"
    )


def _thread_names(ctx: SoloContext, given: Any) -> Iterator[str]:
    return (thread.name for thread in open_threads(ctx))


class Weaving(Args):
    text: Annotated[
        str, Text("THREAD [at PLACE] [against PERSON]", _thread_names, most=3 * limits.TITLE)
    ]


def _parse(ctx: SoloContext, text: str) -> tuple[Subject, dict[str, str]]:
    """Split `/weave`'s text into its thread and its “at” and “against” clauses.

    A thread's name may hold those words, so clauses are taken from the end until a thread matches.
    """
    clauses: dict[str, str] = {}
    while True:
        try:
            return only_subject(text, open_threads(ctx), "open thread"), clauses
        except Refusal:
            found = _CLAUSE.fullmatch(text)
            if not found or found[2].lower() in clauses:
                raise
            text, clauses[found[2].lower()] = found[1], found[3]


def _cannot_weave(ctx: SoloContext) -> str | None:
    if ctx.state.part(MissionState).taken:
        return "A woven mission is in hand. /complete it, /forsake it or /unweave it first."
    return in_a_fight(ctx)


def _check_thread(ctx: SoloContext, args: Weaving) -> None:
    """Refuse a closed thread, and any but the errand itself while the hero is on one."""
    thread = check_open(ctx, args) or _parse(ctx, args.text)[0]
    if not thread.patron and (reason := already_sent(ctx)):
        raise Refusal(reason)
    if not _CLAUSE.fullmatch(args.text):
        _enemy(ctx, thread, {})


def _enemy(ctx: SoloContext, thread: Subject, clauses: dict[str, str]) -> Subject | None:
    """Whom the mission is against. Refuses someone who cannot act."""
    scheme = ctx.records.get(Scheme, thread.id)
    enemy = villain_of(ctx, scheme) if scheme else None
    if "against" in clauses:
        enemy = only_subject(clauses["against"], subjects(ctx, "person"), "person")
    if enemy and not is_free(enemy.model_dump()):
        raise Refusal(
            f"{enemy.name} is {enemy.fate}. /about {enemy.name}: fate alive says otherwise."
        )
    return enemy


@rules.command("weave", private=True, unless=_cannot_weave, check=_check_thread)
def weave(ctx: SoloContext, args: Weaving) -> None:
    """Make a mission of any thread, with the road to it, stages and a turn.

    Say where it lies and whom it is against, if you know: /weave Find Hador at Fornost against Grol
    """
    thread, clauses = _parse(ctx, args.text)
    scheme, enemy = ctx.records.get(Scheme, thread.id), _enemy(ctx, thread, clauses)
    errand = Errand(
        title=thread.name, text="", question="", aim="learn" if scheme else _aim_of(thread)
    )
    mission = Mission(sender=thread.patron, errand=errand, against=enemy.id if enemy else "")
    # A person's errands are run by those who can be given orders.
    errand.foes = ["Evil Men", "Orcs"] if enemy else []
    if at := clauses.get("at"):
        place = places.describe_place(ctx, ctx.state.place if at.lower() == "here" else at)
        mission.place, mission.hexes = place.name, place.hexes
        errand.setting = "dwelling" if place.kind in DWELLINGS else ""
    generate.fill_parts(ctx, mission, without=("reason", "lore"))
    if enemy and enemy.fights and can_be_at(enemy.model_dump(), [mission.place], ctx.state.day):
        mission.foe = Opposition(name=enemy.name, band=enemy.fights, speaks=True)
    if scheme:
        # One mission sets a scheme back. To close the scheme's own thread would foil it outright.
        whose = f"{enemy.name}'s" if enemy else "a"
        errand.title = shorten(f"Hinder {whose} scheme: {scheme.aim}", limits.TITLE)
        thread = open_thread(ctx, errand.title, "mission")
    else:
        thread.mark = "mission"
        save_subject(ctx, thread)
        ctx.tell(f"Mission · {thread.name}", kind="prompt", mark="❖")
    generate.tell_parts(ctx, mission)
    begin_mission(ctx, mission, thread)


@rules.on(SubjectOffersQuery)
def _offer_to_weave(ctx: SoloContext, query: SubjectOffersQuery) -> None:
    if query.subject.open:
        query.offers.append(Offer("Weave a mission", f"/weave #{query.subject.id}"))


@rules.offers
def _lead_on(ctx: SoloContext) -> Iterator[Offer]:
    """Offer to `/weave` the current mission while the open scene is still blank.

    A mission of the player's own has no next step otherwise.
    """
    scene, in_hand = ctx.state.scene, ctx.state.part(Memory).mission
    if in_hand and scene and not scene.written and not ctx.state.stack:
        detail = "The program supplies the road, the stages and a turn."
        yield Offer("Have the mission told", f"/weave #{in_hand.id}", Rank.NATURAL, detail=detail)
