"""The errand that opens a tale, and the skills that a finished mission raises."""

from collections.abc import Iterator
from typing import Annotated

from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import count, name_key, slug, with_definite_article
from tor_tui.content.catalogue import catalogue
from tor_tui.engine.params import Args, Name, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Item, Offer, Rank, Reply
from tor_tui.engine.state import Part
from tor_tui.games.fast_play.state import FastPlayContext, Hero
from tor_tui.games.fast_play.tables import tables
from tor_tui.solo.canon import News
from tor_tui.solo.memory.subjects import Memory
from tor_tui.solo.memory.threads import (
    Neglected,
    ThreadFulfilled,
    close_thread,
    mission,
    open_thread,
)
from tor_tui.solo.missions.proposal import already_sent, free_to_seek
from tor_tui.solo.missions.state import MissionState
from tor_tui.solo.state import in_a_fight
from tor_tui.solo.writing.annal import record_deed
from tor_tui.solo.writing.scenes import AdventureGivenUp, unless_writing
from tor_tui.world.calendar import parse_date

rules = Rules()


class Errand(Model):
    origin: str
    patron: str
    title: str
    text: str
    goal: str
    # The written adventure that tells it, and the day after which it would come too late.
    adventure: str
    until: str
    # The day on which the errand itself loses its purpose.
    overtaken: str


class Opening(Part):
    saved_as = "fast play: opening"

    # The errand's thread, once it is taken up.
    thread: str = ""
    # The adventure that tells it was given up, so it is offered no more.
    given_up: bool = False


def errand() -> Errand:
    return catalogue().table("fast_play/errand", Errand)


def _at(ctx: FastPlayContext, place: str) -> bool:
    return name_key(ctx.state.place) == name_key(place)


def _no_errand(ctx: FastPlayContext) -> str | None:
    if ctx.state.part(Opening).thread:
        return "That errand has been given already. /quest seeks another."
    if ctx.state.day >= parse_date(errand().overtaken) and ctx.state.part(News).canon:
        return "The bridge has fallen, and it is too late for that errand. /quest seeks another."
    if not _at(ctx, errand().origin):
        return f"It is given at {errand().origin}."
    return in_a_fight(ctx) or already_sent(ctx)


@rules.command("errand", unless=_no_errand)
def take_errand(ctx: FastPlayContext) -> None:
    """Take up the opening errand, from Osgiliath to Faramir, and tell it in your own words."""
    given = errand()
    ctx.tell("The errand", detail=given.text, kind="quest", mark="❖")
    thread = open_thread(ctx, given.title, "mission", patron=given.patron, note=given.text)
    ctx.state.part(Opening).thread = thread.id
    record_deed(
        ctx,
        f"{ctx.state.hero.name} is sent to {given.goal} by {with_definite_article(given.patron)}.",
    )


@rules.on(AdventureGivenUp)
def _given_up(ctx: FastPlayContext, event: AdventureGivenUp) -> None:
    ctx.state.part(Opening).given_up |= slug(event.title) == errand().adventure


def _reward(ctx: FastPlayContext) -> None:
    gain = tables().growth.skills_a_mission
    ctx.state.hero.advances += gain
    message = f"A mission is done: raise {count(gain, 'skill')} by 1"
    ctx.tell(message, kind="milestone", mark="★", tone="good")


@rules.on(ThreadFulfilled)
def _fulfilled(ctx: FastPlayContext, fulfilled: ThreadFulfilled) -> None:
    if fulfilled.thread.mark == "mission":
        _reward(ctx)


class MilestoneArgs(Args):
    name: Annotated[str, Text("MISSION")] = ""


@rules.command("milestone", unless=in_a_fight)
def milestone(ctx: FastPlayContext, args: MilestoneArgs) -> None:
    """Finish the mission in hand, or name another that is done. Each raises two skills by 1."""
    taken, typed = mission(ctx), name_key(args.name)
    in_hand = taken and typed in ("", "mission", name_key(taken.name))
    name = taken.name if taken and in_hand else "" if typed == "mission" else args.name
    what = f": {name.rstrip('.')}" if name else ""
    record_deed(ctx, f"{ctx.state.hero.name} fulfils a mission{what}.")
    if taken and in_hand:
        close_thread(ctx, taken)
    if not in_hand or ctx.scripted:
        _reward(ctx)


def _raisable(hero: Hero) -> list[str]:
    highest = tables().growth.highest_level
    able = (s for s in tables().skills if hero.level(s) < highest and s not in hero.raised)
    return sorted(able, key=hero.level, reverse=True)


def _no_advance(ctx: FastPlayContext) -> str | None:
    if not ctx.state.hero.advances:
        return "Skills rise when a mission is finished: see /milestone."
    return in_a_fight(ctx) if _raisable(ctx.state.hero) else "No skill can rise further."


class Advance(Args):
    skill: Annotated[str | None, Name("SKILL", lambda ctx: list(tables().skills))] = None


@rules.command("advance", unless=_no_advance)
def advance(ctx: FastPlayContext, args: Advance) -> None:
    """Raise a skill by 1, for a finished mission. Alone, it lists those that can rise."""
    hero, skill, growth = ctx.state.hero, args.skill, tables().growth
    if skill is None:
        items = [
            Item(s.title(), f"From {hero.level(s)} to {hero.level(s) + 1}", f"/advance {s}")
            for s in _raisable(hero)
        ]
        ctx.reply(Reply(f"{count(hero.advances, 'skill')} to raise", items=items))
        return
    if skill in hero.raised:
        raise Refusal(f"This mission has raised {skill.title()} already. Choose another skill.")
    if skill not in _raisable(hero):
        raise Refusal(f"No skill rises past {growth.highest_level}.")
    hero.skills[skill] = hero.level(skill) + 1
    hero.advances -= 1
    hero.raised = [*hero.raised, skill] if hero.advances % growth.skills_a_mission else []
    ctx.tell(f"{skill.title()} rises to {hero.level(skill)}", kind="advance", mark="★")


@rules.offers
def _offers(ctx: FastPlayContext) -> Iterator[Offer]:
    if not ctx.interruptible:
        return
    given, in_hand = errand(), ctx.state.part(Memory).mission
    # An open scene comes first.
    lead = Rank.NATURAL if ctx.state.scene else Rank.LEAD
    if not _no_advance(ctx):
        hero = ctx.state.hero
        best, rank = _raisable(hero)[0], unless_writing(ctx, Rank.LEAD)
        yield Offer(
            f"Raise {best.title()} to {hero.level(best) + 1}", f"/advance {best}", rank, spends=True
        )
        yield Offer("Raise another skill", "/advance", Rank.OPTIONAL)
    is_open = not ctx.state.part(Opening).given_up and ctx.state.day < parse_date(given.until)
    if is_open and free_to_seek(ctx) and not _no_errand(ctx):
        # Once another mission has been preferred, it does not come before the rest that follows.
        rank = Rank.OPTIONAL if ctx.state.part(MissionState).ended else lead
        yield Offer("Take up the errand", f"/adventure {given.adventure}", rank)
    if not (in_hand and in_hand.id == ctx.state.part(Opening).thread):
        return
    if _at(ctx, given.goal):
        yield Offer("Deliver your message", "/milestone mission", lead)
    else:
        yield Offer(f"To {given.goal}", f"/journey {given.goal}", lead)


@rules.on(Neglected)
def _led(ctx: FastPlayContext, neglected: Neglected) -> None:
    neglected.led |= neglected.thread == ctx.state.part(Opening).thread
