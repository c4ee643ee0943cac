"""How a scheme begins, moves and ends: by time, by missions, and by its villain's fate."""

from collections.abc import Iterator
from typing import Literal

from tor_tui.common import limits
from tor_tui.common.text import capital, shorten
from tor_tui.engine.driver import Settled
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Tone
from tor_tui.solo.canon import has_sauron_fallen
from tor_tui.solo.clock import DaysPassed
from tor_tui.solo.eye.revelation import Revealed
from tor_tui.solo.memory.memories import tell_and_remember
from tor_tui.solo.memory.people.about import FateChanged
from tor_tui.solo.memory.people.lookup import find_or_make
from tor_tui.solo.memory.scheme_record import (
    Scheme,
    Schemes,
    clocks,
    file_dangers,
    open_schemes,
    refresh_clocks,
    save_scheme,
    villain_of,
)
from tor_tui.solo.memory.subjects import (
    Forgotten,
    Merged,
    Renamed,
    Subject,
    key_of,
    make_subject,
    save_subject,
    subject_named,
)
from tor_tui.solo.memory.threads import ThreadClosed, ThreadReopened, close_thread, unused_name
from tor_tui.solo.moments import MissionEnded, Moment, narrator
from tor_tui.solo.oracles.lore import LoreThrow
from tor_tui.solo.schemes.proposals import sign_text
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import atlas_of
from tor_tui.solo.writing.annal import record_deed

rules = Rules()

MOST_OPEN = 20
MOST_STEPS = 20
# A scheme that is hastened on its last step falls within this many days.
_LAST_CHANCE = 14


def title_of(ctx: SoloContext, scheme: Scheme) -> str:
    thread = ctx.records.get(Subject, scheme.id)
    return (thread.name if thread else scheme.aim).rstrip(".")


def tell_of(
    ctx: SoloContext, scheme: Scheme, change: str, text: str, detail: str = "", tone: Tone = "dire"
) -> None:
    villain = villain_of(ctx, scheme)
    data = {
        "name": title_of(ctx, scheme),
        "villain": villain.name if villain else None,
        "change": change,
        "step": scheme.step,
        "steps": len(scheme.steps),
    }
    kind = "danger" if scheme.is_danger else "scheme"
    ctx.tell(text, detail=detail, kind=kind, mark="!", tone=tone, data=data)


def restart_clock(ctx: SoloContext, scheme: Scheme) -> None:
    """Count the days to the next step from today, and save the scheme."""
    scheme.due = ctx.state.day + scheme.every if scheme.every else None
    scheme.moved_at = ctx.past.next_entry
    save_scheme(ctx, scheme)


def begin_scheme(ctx: SoloContext, scheme: Scheme) -> None:
    """Open a thread for a new scheme, or reuse an open thread of the same name."""
    file_dangers(ctx)
    limits.within(len(clocks(ctx)) + 1, MOST_OPEN, "open schemes")
    limits.within(len(scheme.aim), limits.TITLE, "characters for an aim")
    limits.within(len(scheme.steps), MOST_STEPS, "steps in a scheme")
    thread = subject_named(ctx, scheme.aim, "thread")
    if not (thread and thread.open and thread.mark != "mission"):
        thread = make_subject(ctx, unused_name(ctx, scheme.aim), "thread")
    thread.mark, thread.authored, thread.heeded = "scheme", scheme.authored, ctx.past.next_entry
    save_subject(ctx, thread)
    scheme.id = thread.id
    restart_clock(ctx, scheme)


def warn_if_last(ctx: SoloContext, scheme: Scheme) -> None:
    if scheme.steps_left == 1 and not scheme.is_danger:
        scheme.warned_on = ctx.state.day
        save_scheme(ctx, scheme)
        text = f"Time is short · {title_of(ctx, scheme)}: one step remains"
        tell_of(ctx, scheme, "warning", text)


def take_step(ctx: SoloContext, scheme: Scheme) -> None:
    words = scheme.steps[scheme.step]
    scheme.step, scheme.checked = scheme.step + 1, False
    scheme.furthest = max(scheme.furthest, scheme.step)
    scheme.ending = None if scheme.steps_left else "doom"
    restart_clock(ctx, scheme)
    text = f"{title_of(ctx, scheme)}, step {scheme.step} of {len(scheme.steps)}"
    text = f"{text}: {words}" if words else text
    tell_of(ctx, scheme, scheme.ending or "step", text, _sign_of(ctx, scheme))
    if not words:
        ctx.queue(LoreThrow(asked="What does it do?"))
    if scheme.ending:
        _doom(ctx, scheme)
    else:
        warn_if_last(ctx, scheme)
    if not scheme.is_danger:
        moment = ctx.announce(Moment("doom" if scheme.ending else "sign", scheme=scheme.id))
        if not (scheme.ending or ctx.scripted or (scheme.authored and moment.answered)):
            _offer_answer(ctx, scheme)
    if not scheme.authored:
        _touch_place(ctx, scheme, words)


def _sign_of(ctx: SoloContext, scheme: Scheme) -> str:
    if (villain := villain_of(ctx, scheme)) is None:
        return "What sign of it reaches you?"
    if scheme.ending:
        return f"It is as {villain.name} meant it to be."
    if scheme.authored:
        return ""
    return sign_text(ctx, villain.name, int(scheme.id) + scheme.step)


def end_quietly(
    ctx: SoloContext, scheme: Scheme, ending: Literal["foiled", "doom", "dropped"]
) -> None:
    """End a scheme and close its thread, with no entry and no milestone."""
    scheme.ending = ending
    save_scheme(ctx, scheme)
    if thread := ctx.records.get(Subject, scheme.id):
        thread.closed = True
        save_subject(ctx, thread)


def _doom(ctx: SoloContext, scheme: Scheme) -> None:
    end_quietly(ctx, scheme, "doom")
    title, villain = title_of(ctx, scheme), villain_of(ctx, scheme)
    if scheme.is_danger:
        record_deed(ctx, f"A danger runs its course: {title}.")
    else:
        whose = f"The scheme of {villain.name}" if villain else "A scheme"
        record_deed(ctx, f"{whose} comes to pass: {title}.")


def _offer_answer(ctx: SoloContext, scheme: Scheme) -> None:
    villain = villain_of(ctx, scheme)
    label = f"Move against {shorten(villain.name if villain else title_of(ctx, scheme), 26)}"
    can_weave = "weave" in ctx.rules.commands
    ctx.offer(label, f"/{'weave' if can_weave else 'pursue'} #{scheme.id}", "scene")


def _places_named(ctx: SoloContext, words: str) -> Iterator[str]:
    text = f" {key_of(words)} "
    known = (f["name"] for f in ctx.records.raw(Subject).values() if f["sort"] == "place")
    for name in dict.fromkeys((*known, *atlas_of(ctx).names)):
        # With its capital, so that "the stock dies" is not about the village of Stock.
        if name.removeprefix("The ") in words and f" {key_of(name).removeprefix('the ')} " in text:
            yield name


def _touch_place(ctx: SoloContext, scheme: Scheme, words: str) -> None:
    """Offer to mark the place that a step names. A doom there is also remembered.

    A doom that names no place falls on the one in the scheme's aim.
    """
    named = list(_places_named(ctx, words))
    if scheme.ending and not named:
        named = list(_places_named(ctx, scheme.aim))
    if name := max(named, key=len, default=""):
        place = find_or_make(ctx, name, (), "place")
        if scheme.ending:
            tell_and_remember(ctx, "failed", [place])
        if place.sort == "place" and place.mark != "foe":
            label = f"Mark {shorten(place.name, 20)} as held by foes"
            ctx.offer(label, f"/regard #{place.id} as foe", "scene")


def _can_be_foiled(scheme: Scheme) -> bool:
    """Whether one more successful mission would foil a scheme: it has been set back to its start.

    A script's scheme never is, since it has endings of its own.
    """
    return scheme.checked and not (scheme.step or scheme.authored)


def set_back(ctx: SoloContext, scheme: Scheme, steps: int = 1) -> None:
    """Take steps back from a scheme, and restart the count of days to its next."""
    scheme.step, scheme.warned_on = max(scheme.step - steps, 0), None
    scheme.checked = True
    restart_clock(ctx, scheme)
    text = f"Set back · {title_of(ctx, scheme)}, to step {scheme.step} of {len(scheme.steps)}"
    is_frail = _can_be_foiled(scheme) and not scheme.is_danger
    detail = "One more mission against it, before it moves again, will foil it." if is_frail else ""
    tell_of(ctx, scheme, "set back", text, detail, tone="good")
    warn_if_last(ctx, scheme)


def hasten(ctx: SoloContext, scheme: Scheme) -> None:
    """Take the next step now. If it is the last, only bring its date forward."""
    if scheme.steps_left > 1:
        take_step(ctx, scheme)
    elif scheme.due:
        scheme.due = min(scheme.due, ctx.state.day + _LAST_CHANCE)
        scheme.moved_at = ctx.past.next_entry
        save_scheme(ctx, scheme)
        text = f"Only days are left · {title_of(ctx, scheme)}"
        tell_of(ctx, scheme, "warning", text)
        _offer_answer(ctx, scheme)


def _is_running(ctx: SoloContext, scheme: Scheme) -> bool:
    villain = villain_of(ctx, scheme)
    is_silenced = scheme.authored and narrator(ctx) == "silent"
    return not (is_silenced or (villain and villain.has_fallen))


def _hasten_or_offer(ctx: SoloContext, scheme: Scheme) -> None:
    if not scheme.every:
        label = f"{shorten(title_of(ctx, scheme), 26)} moves"
        ctx.offer(label, f"/tick #{scheme.id}", "scene")
    elif scheme.moved_at != ctx.past.next_entry:
        hasten(ctx, scheme)


@rules.on(DaysPassed)
def _fall_with_sauron(ctx: SoloContext, _: DaysPassed) -> None:
    for scheme in open_schemes(ctx) if clocks(ctx) and has_sauron_fallen(ctx.state) else ():
        if scheme.for_the_enemy:
            end_quietly(ctx, scheme, "dropped")
            text = f"Ended · {title_of(ctx, scheme)}: the master whom it served has fallen"
            tell_of(ctx, scheme, "dropped", text, tone="good")


@rules.on(DaysPassed)
def _move_with_time(ctx: SoloContext, _: DaysPassed) -> None:
    today = ctx.state.day
    for clock in clocks(ctx):
        # A date that was turned back leaves the next step too far ahead.
        if clock.due is None or today < clock.due <= today + clock.every:
            continue
        scheme = ctx.records.get(Scheme, clock.id)
        # However many days one line skips, a scheme takes one step in it.
        if scheme is None or scheme.ending or scheme.moved_at == ctx.past.next_entry:
            continue
        if clock.due > today or not _is_running(ctx, scheme):
            restart_clock(ctx, scheme)
        elif scheme.steps_left == 1 and scheme.warned_on is None:
            restart_clock(ctx, scheme)
            warn_if_last(ctx, scheme)
        else:
            take_step(ctx, scheme)


@rules.on(MissionEnded)
def _after_mission(ctx: SoloContext, ended: MissionEnded) -> None:
    if not clocks(ctx):
        return
    file_dangers(ctx)
    schemes = open_schemes(ctx)
    theirs = [one for one in schemes if ended.against and one.villain == ended.against]
    if not ended.fulfilled:
        if scheme := next((one for one in theirs or schemes if _is_running(ctx, one)), None):
            _hasten_or_offer(ctx, scheme)
    # A plot that has just moved the scheme with a line of its own is not counted twice.
    elif theirs and theirs[0].moved_at != ctx.past.next_entry:
        if _can_be_foiled(theirs[0]):
            foil(ctx, theirs[0])
        else:
            set_back(ctx, theirs[0])


@rules.on(Revealed)
def _name_the_villain(ctx: SoloContext, _: Revealed) -> None:
    for scheme in open_schemes(ctx) if clocks(ctx) else ():
        if (villain := villain_of(ctx, scheme)) and _is_running(ctx, scheme):
            tell_of(ctx, scheme, "revealed", f"The hand of {villain.name} is in this.")
            _hasten_or_offer(ctx, scheme)
            return


def foil(ctx: SoloContext, scheme: Scheme) -> None:
    if thread := ctx.records.get(Subject, scheme.id):
        close_thread(ctx, thread)


@rules.on(ThreadClosed)
def _end_with_thread(ctx: SoloContext, closed: ThreadClosed) -> None:
    if (scheme := ctx.records.get(Scheme, closed.thread.id)) is None:
        return
    scheme.ending = "foiled" if closed.fulfilled else "dropped"
    save_scheme(ctx, scheme)


@rules.on(ThreadReopened)
def _resume_with_thread(ctx: SoloContext, reopened: ThreadReopened) -> None:
    if scheme := ctx.records.get(Scheme, reopened.thread.id):
        scheme.ending, scheme.step = None, min(scheme.step, len(scheme.steps) - 1)
        restart_clock(ctx, scheme)
        warn_if_last(ctx, scheme)


@rules.on(FateChanged)
def _note_fall(ctx: SoloContext, changed: FateChanged) -> None:
    for scheme in open_schemes(ctx) if clocks(ctx) else ():
        if scheme.villain == changed.person.id:
            refresh_clocks(ctx)
            ctx.state.part(Schemes).fallen.append(scheme.id)


@rules.on(Settled)
def _settle_falls(ctx: SoloContext, _: Settled) -> None:
    """Resolve each scheme whose villain has fallen, by an offer, an episode or foiling it.

    This waits for the end of the line, since a script's next command may end the scheme itself.
    """
    part = ctx.state.part(Schemes)
    if part.unfiled and ctx.entries:
        file_dangers(ctx)
    while part.fallen and not ctx.state.stack:
        scheme = ctx.records.get(Scheme, part.fallen.pop(0))
        villain = villain_of(ctx, scheme) if scheme and not scheme.ending else None
        if not (scheme and villain and villain.has_fallen):
            continue
        if not scheme.authored:
            how = f"{capital(villain.name)} is {villain.fate}"
            ctx.offer("The scheme is foiled", f"/close #{scheme.id}: {how}", "scene")
        elif not ctx.announce(Moment("fall", scheme=scheme.id)).answered:
            foil(ctx, scheme)


@rules.on(Renamed)
def _follow_rename(ctx: SoloContext, _: Renamed) -> None:
    if clocks(ctx):
        refresh_clocks(ctx)


def _replace_villain(ctx: SoloContext, old: Subject, new_id: str) -> None:
    for scheme in ctx.records.all(Scheme):
        if scheme.villain == old.id:
            scheme.villain = new_id
            ctx.records.put(scheme)
    refresh_clocks(ctx)


@rules.on(Merged)
def _follow_merge(ctx: SoloContext, merged: Merged) -> None:
    if scheme := ctx.records.get(Scheme, merged.gone.id):
        ctx.records.remove(scheme)
        if ctx.records.get(Scheme, merged.kept.id) is None:
            scheme.id, merged.kept.mark = merged.kept.id, "scheme"
            save_subject(ctx, merged.kept)
            ctx.records.put(scheme)
    _replace_villain(ctx, merged.gone, merged.kept.id)


@rules.on(Forgotten)
def _forget_with_subject(ctx: SoloContext, forgotten: Forgotten) -> None:
    if scheme := ctx.records.get(Scheme, forgotten.subject.id):
        ctx.records.remove(scheme)
    _replace_villain(ctx, forgotten.subject, "")
