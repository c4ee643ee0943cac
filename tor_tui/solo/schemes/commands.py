"""`/scheme` and `/tick`, and the sidebar's most pressing scheme."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import count, fold
from tor_tui.engine.params import Args, Text, whole_number
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Panel, Reply, TextRow, Tone
from tor_tui.markup.links import unlinked
from tor_tui.solo.canon import has_sauron_fallen
from tor_tui.solo.memory.cards import card, clock_face
from tor_tui.solo.memory.people.lookup import find_or_make, split_at_colon
from tor_tui.solo.memory.scheme_record import (
    USUAL_PACE,
    Scheme,
    clocks,
    file_dangers,
    open_schemes,
    save_scheme,
    scheme_with_aim,
    villain_of,
)
from tor_tui.solo.memory.subjects import Subject, as_name, only_subject
from tor_tui.solo.memory.threads import Neglected, check_open
from tor_tui.solo.schemes.progress import (
    MOST_STEPS,
    begin_scheme,
    hasten,
    restart_clock,
    set_back,
    take_step,
    tell_of,
    title_of,
    warn_if_last,
)
from tor_tui.solo.schemes.proposals import proposed_steps
from tor_tui.solo.state import SoloContext, in_a_fight

rules = Rules()

_NONE_OPEN = "No scheme is open. /scheme gives someone a plan."

_THE_ENEMY = ("sauron", "the enemy", "the dark lord")
_LONGEST = 4_000
_EXAMPLE = "/scheme Grol: Take the ford; scouts are seen; a farm burns; the ford is held"


class Plan(Args):
    text: Annotated[str, Text("VILLAIN: AIM[; STEP]…", most=_LONGEST)]


def _open_names(ctx: SoloContext, given: Any) -> Iterator[str]:
    return (clock.name for clock in clocks(ctx))


class Ticking(Args):
    text: Annotated[str, Text("NAME [+N|-N]", _open_names, most=limits.TITLE + 10)] = ""


def _pace_in(part: str) -> int | None:
    """Parse “every N days” as N, and “by hand” as 0. Any other text gives None."""
    words = fold(part).rstrip(".")
    if words == "by hand":
        return 0
    found = re.fullmatch(r"every (-?[0-9][0-9,.]*) days?", words)
    return whole_number(found[1], 1, limits.DAYS, "The days between steps") if found else None


def _says_for_the_enemy(part: str) -> bool:
    return fold(part).rstrip(".") == "for the enemy"


@rules.command("scheme", anytime=True)
def scheme_(ctx: SoloContext, args: Plan) -> None:
    """Give someone a plan that moves while you are elsewhere.

    For example: /scheme Grol: Take the ford

    Add its steps with semicolons between, or fitting ones are proposed. It takes a step every 90
    days, unless you end with `every N days` or `by hand`. Give the same aim again to change its
    steps, its pace or its villain. /close foils it. One that you end with `for the Enemy` fails
    when Sauron falls.
    """
    name, plan = split_at_colon(ctx, args.text)
    parts = [part.strip() for part in unlinked(plan).split(";") if part.strip()]
    if not (name and parts):
        raise Refusal(f"Give a villain and an aim, as in: {_EXAMPLE}")
    for_the_enemy = any(map(_says_for_the_enemy, parts[1:])) or fold(name) in _THE_ENEMY
    parts[1:] = [part for part in parts[1:] if not _says_for_the_enemy(part)]
    if for_the_enemy and has_sauron_fallen(ctx.state):
        raise Refusal("Sauron has fallen, and no scheme serves him. /set canon off undoes that.")
    aim, paces = parts[0], [pace for pace in map(_pace_in, parts[1:]) if pace is not None]
    steps = [part for part in parts[1:] if _pace_in(part) is None]
    limits.within(len(steps), MOST_STEPS, "steps in a scheme")
    file_dangers(ctx)
    villain = find_or_make(ctx, name, ["person"], "person")
    if villain.sort != "person":
        raise Refusal(f"{villain.name} is a {villain.sort}. A scheme needs a person behind it.")
    if villain.has_fallen:
        raise Refusal(f"{villain.name} is {villain.fate}, and can pursue no scheme.")
    is_numbered = re.fullmatch(r"#[0-9]+", aim)
    known = ctx.records.get(Scheme, aim[1:]) if is_numbered else scheme_with_aim(ctx, aim)
    if known and not known.ending:
        known.for_the_enemy |= for_the_enemy
        _revise(ctx, known, villain, steps, paces[-1] if paces else None)
    elif is_numbered:
        raise Refusal(f"No open scheme has the number {aim}.")
    # An author who gives no steps means to hand a scheme over, and this one has ended.
    elif steps or not (known and ctx.scripted):
        every = paces[-1] if paces else USUAL_PACE
        _begin(ctx, villain, as_name(aim), steps, every, for_the_enemy=for_the_enemy)


def _begin(
    ctx: SoloContext,
    villain: Subject,
    aim: str,
    steps: list[str],
    every: int,
    *,
    for_the_enemy: bool,
) -> None:
    steps = steps or proposed_steps(ctx, aim)
    scheme = Scheme(
        id="",
        aim=aim,
        villain=villain.id,
        steps=steps,
        every=every,
        authored=ctx.scripted,
        for_the_enemy=for_the_enemy,
    )
    begin_scheme(ctx, scheme)
    _regard_as_foe(ctx, villain)
    pace = f"one every {count(every, 'day')}" if every else "moved by hand"
    text = f"Scheme · {villain.name}: {aim}"
    tell_of(ctx, scheme, "begun", text, f"{count(len(steps), 'step')}, {pace}.")
    warn_if_last(ctx, scheme)
    if not ctx.scripted:
        # The steps are the player's plans, so they are shown and kept out of the journal.
        listed = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
        ctx.reply(Reply("Its steps (F4 changes them)", listed))


def _regard_as_foe(ctx: SoloContext, villain: Subject) -> None:
    """Mark the villain as a foe, unless the player has marked them as a friend."""
    if not villain.mark:
        villain.mark = "foe"
        ctx.records.put(villain)


def _revise(
    ctx: SoloContext, scheme: Scheme, villain: Subject, steps: list[str], every: int | None
) -> None:
    if steps and not ctx.scripted:
        if len(steps) <= scheme.step:
            raise Refusal(f"It has taken {count(scheme.step, 'step')}: give those and one more.")
        scheme.steps, scheme.authored, scheme.warned_on = steps, False, None
    is_handed_over, scheme.villain = scheme.villain != villain.id, villain.id
    if is_handed_over or every not in (None, scheme.every):
        scheme.every = scheme.every if every is None else every
        restart_clock(ctx, scheme)
    save_scheme(ctx, scheme)
    if is_handed_over:
        _regard_as_foe(ctx, villain)
        ctx.withdraw_offer(f"/close #{scheme.id}:")
        text = f"Scheme · {villain.name} takes it up: {title_of(ctx, scheme)}"
        tell_of(ctx, scheme, "handed over", text)
    elif not ctx.scripted and (thread := ctx.records.get(Subject, scheme.id)):
        ctx.reply(card(ctx, thread)._replace(screen=""))


def scheme_named(ctx: SoloContext, typed: str) -> Scheme:
    """Find an open scheme by its name or its villain's.

    With no name, the least advanced, Dangers first.
    """
    file_dangers(ctx)
    if not (schemes := {scheme.id: scheme for scheme in open_schemes(ctx)}):
        raise Refusal(_NONE_OPEN)
    if not typed:
        return min(schemes.values(), key=lambda s: (not s.is_danger, s.step, int(s.id)))
    pool = []
    for scheme in schemes.values():
        if thread := ctx.records.get(Subject, scheme.id):
            villain = villain_of(ctx, scheme)
            if villain and typed == f"#{villain.id}":
                return scheme
            thread.also += villain.names if villain else []
            pool.append(thread)
    return schemes[only_subject(typed, pool, "open scheme").id]


def _tick_for_author(ctx: SoloContext, name: str, steps: int) -> None:
    """Run a script's `/tick`.

    A scheme that has ended or never began is ignored, and one that moves with time never takes its
    last step this way.
    """
    numbered = ctx.records.get(Scheme, name[1:]) if name.startswith("#") else None
    scheme = numbered or scheme_with_aim(ctx, name)
    if scheme is None:
        try:
            scheme = scheme_named(ctx, name)
        except Refusal:
            return
    if scheme.ending:
        return
    if steps < 0:
        set_back(ctx, scheme, -steps)
    elif scheme.every:
        for _ in range(min(steps, scheme.steps_left)):
            hasten(ctx, scheme)
    else:
        _advance(ctx, scheme, steps)


def _advance(ctx: SoloContext, scheme: Scheme, steps: int) -> None:
    for _ in range(min(steps, scheme.steps_left)):
        take_step(ctx, scheme)


def _check_running(ctx: SoloContext, args: Ticking) -> None:
    if not (ctx.scripted or clocks(ctx)):
        raise Refusal(_NONE_OPEN)
    check_open(ctx, args)


@rules.command("tick", anytime=True, throws=True, check=_check_running)
def tick(ctx: SoloContext, args: Ticking) -> None:
    """Move a scheme or a Danger on by a step, or back with -1. Its villain's name will do."""
    name, steps = args.text, 1
    if signed := re.search(r"(?:^|\s)([-+−][0-9]+)$", name):
        name = name[: signed.start()].removesuffix(":")
        steps = whole_number(signed[1], -MOST_STEPS, MOST_STEPS, "The number of steps")
    if not steps:
        raise Refusal("Give +1 to move it on, or -1 to set it back.")
    if ctx.scripted:
        _tick_for_author(ctx, name, steps)
        return
    scheme = scheme_named(ctx, name)
    ctx.withdraw_offer("/tick")
    if steps < 0:
        set_back(ctx, scheme, -steps)
    else:
        _advance(ctx, scheme, steps)


@rules.on(Neglected)
def _never_neglected(ctx: SoloContext, neglected: Neglected) -> None:
    """Keep a scheme from being offered as a neglected thread, since its steps make their own
    offers.
    """
    neglected.led |= any(clock.id == neglected.thread for clock in clocks(ctx))


@rules.sidebar
def _most_pressing(ctx: SoloContext) -> Iterator[Panel]:
    # A game that has Dangers lists them with the hero.
    clock = next((one for one in clocks(ctx) if not one.is_danger), None)
    if clock and not in_a_fight(ctx):
        text = f"{clock_face(clock.step, clock.steps)} {clock.name}"
        tone: Tone = "dire" if clock.steps - clock.step == 1 else "plain"
        yield Panel(clock.villain or "Scheme", [TextRow(text, tone, f"/people #{clock.id}")])
