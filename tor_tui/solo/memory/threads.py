"""Threads: the missions, rumours and promises that a story has yet to settle."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from tor_tui.common.errors import Refusal
from tor_tui.common.text import shorten, with_definite_article
from tor_tui.engine.params import Args, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Panel, Rank, TextRow, Tone
from tor_tui.solo.eye.revelation import Revealed
from tor_tui.solo.memory.cards import card
from tor_tui.solo.memory.scheme_record import Scheme, file_dangers, scheme_with_aim
from tor_tui.solo.memory.subjects import (
    Mark,
    Memory,
    Subject,
    as_name,
    make_subject,
    only_subject,
    open_threads,
    save_subject,
    subject_named,
    subjects,
    take_subject,
)
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.annal import LONGEST, record_oath
from tor_tui.solo.writing.scenes import open_scene

rules = Rules()
_VERBS = {
    ("rumour", "opened"): "heard",
    ("promise", "opened"): "made",
    ("scheme", "closed"): "foiled",
    ("scheme", "advanced"): "looked into",
}


@dataclass(frozen=True)
class ThreadFulfilled:
    """Announced when the player completes a thread: once for each, even if it is reopened."""

    thread: Subject


@dataclass(frozen=True)
class ThreadClosed:
    """Announced every time that a thread is closed or let go, by anyone."""

    thread: Subject
    fulfilled: bool


@dataclass(frozen=True)
class ThreadReopened:
    thread: Subject


@dataclass
class AuthorsThreadClosing:
    """Announced as the player closes a thread that a script opened.

    A listener sets `left_to_author` if the adventure gives the reward itself.
    """

    left_to_author: bool = False


def mission(ctx: SoloContext) -> Subject | None:
    """The current mission: a Patron's if there is one, or else the newest."""
    mark = ctx.state.part(Memory).mission
    return ctx.records.get(Subject, mark.id) if mark else None


def touch_thread(ctx: SoloContext, thread: Subject) -> None:
    """Save a thread, noting that the player has just attended to it."""
    thread.heeded = ctx.past.next_entry + len(ctx.entries)
    save_subject(ctx, thread)


def _tell(
    ctx: SoloContext, thread: Subject, verb: str, detail: str = "", tone: Tone = "plain"
) -> None:
    said = _VERBS.get((thread.mark, verb), verb)
    text = f"{(thread.mark or 'thread').title()} {said} · {thread.name}"
    data = {"name": thread.name, "change": verb, "open": thread.open}
    ctx.tell(text, detail=detail, kind="thread", mark="❧", tone=tone, data=data)
    touch_thread(ctx, thread)


def unused_name(ctx: SoloContext, stem: str) -> str:
    """A name that no thread has: `stem`, with a number if need be."""
    name, number = stem, 1
    while subject_named(ctx, name, "thread"):
        number += 1
        name = f"{stem} ({number})"
    return name


def open_thread(
    ctx: SoloContext, name: str, mark: Mark = "", *, patron: str = "", note: str = ""
) -> Subject:
    """Open a new thread. If its name is taken, it is told apart by a number."""
    thread = make_subject(ctx, unused_name(ctx, name), "thread", mark)
    thread.patron, thread.note, thread.authored = patron, note, ctx.scripted
    _tell(ctx, thread, "opened")
    return thread


def close_thread(
    ctx: SoloContext, thread: Subject, how: str = "", *, fulfilled: bool = True
) -> None:
    first_time = fulfilled and not thread.rewarded
    thread.closed, thread.rewarded = True, thread.rewarded or fulfilled
    _tell(ctx, thread, "closed" if fulfilled else "let go", how, "good" if fulfilled else "plain")
    ctx.announce(ThreadClosed(thread, fulfilled))
    # An adventure gives its own milestones.
    authors = ctx.scripted or (
        thread.authored and ctx.announce(AuthorsThreadClosing()).left_to_author
    )
    if first_time and not authors:
        ctx.announce(ThreadFulfilled(thread))


def _open_names(ctx: SoloContext, given: Any) -> Iterator[str]:
    return (thread.name for thread in open_threads(ctx))


def _closed_names(ctx: SoloContext, given: Any) -> Iterator[str]:
    return (thread.name for thread in subjects(ctx, "thread") if thread.closed)


class Matter(Args):
    text: Annotated[str, Text("TEXT", _open_names)]


class Telling(Args):
    text: Annotated[str, Text("THREAD[: WHAT BEFELL]", _open_names, most=LONGEST - 100)]


class Closed(Args):
    text: Annotated[str, Text("THREAD", _closed_names)]


class Pursuit(Args):
    text: Annotated[str, Text("THREAD", _open_names)] = ""


def _name_thread(ctx: SoloContext, typed: str, mark: Mark) -> None:
    known = subject_named(ctx, as_name(typed), "thread")
    if known is None:
        open_thread(ctx, as_name(typed), mark)
        if mark == "promise":
            record_oath(ctx, as_name(typed))
    elif ctx.scripted:
        known.authored = True
        touch_thread(ctx, known)
    else:
        if mark and not known.mark:
            known.mark = mark
            save_subject(ctx, known)
        ctx.reply(card(ctx, known))


@rules.command("thread", anytime=True)
def thread_(ctx: SoloContext, args: Matter) -> None:
    """Open a thread, a matter that the story has yet to settle; or look one up."""
    _name_thread(ctx, args.text, "")


@rules.command("rumour", anytime=True)
def rumour(ctx: SoloContext, args: Matter) -> None:
    """Open a thread for something heard."""
    _name_thread(ctx, args.text, "rumour")


@rules.command("promise", anytime=True)
def promise(ctx: SoloContext, args: Matter) -> None:
    """Open a thread for a word given."""
    _name_thread(ctx, args.text, "promise")


def _numbered_or_scheme(ctx: SoloContext, typed: str) -> tuple[Subject, str] | None:
    """Find a script's thread by `#ID` or by a scheme's aim.

    Returns it with the words after the colon.
    """
    name, _, rest = map(str.strip, typed.partition(":"))
    scheme = None if name.startswith("#") else scheme_with_aim(ctx, name)
    key = scheme.id if scheme else name[1:] if name.startswith("#") else ""
    thread = ctx.records.get(Subject, key) if key else None
    return (thread, rest) if thread and thread.sort == "thread" else None


def _is_doomed(ctx: SoloContext, thread: Subject) -> bool:
    scheme = ctx.records.get(Scheme, thread.id)
    return scheme is not None and scheme.ending == "doom"


def _refuse_closed(ctx: SoloContext, thread: Subject, *, ending: bool) -> None:
    if thread.closed and not (ending and _is_doomed(ctx, thread)):
        raise Refusal(f"“{shorten(thread.name)}” is closed. /reopen takes it up again.")


def check_open(ctx: SoloContext, args: Any, *, ending: bool = False) -> Subject | None:
    """Refuse a thread that is closed, if `args.text` begins with its number. Else return it.

    Offers name a thread by its number, which needs no search. A typed name is left to the command.
    """
    numbered = None if ctx.scripted else re.match(r"#([0-9]+)\b", args.text)
    thread = ctx.records.get(Subject, numbered[1]) if numbered else None
    if not (thread and thread.sort == "thread"):
        return None
    _refuse_closed(ctx, thread, ending=ending)
    return thread


def still_open(ctx: SoloContext, typed: str, *, ending: bool = False) -> tuple[Subject, str] | None:
    """The open thread that `typed` begins with, and the remaining words.

    An adventure is never stopped because the player has closed or forgotten its thread: it gets
    None. For `ending` one, a scheme that has come to its doom counts as open: it can be undone.
    """
    file_dangers(ctx)
    if ctx.scripted and (exact := _numbered_or_scheme(ctx, typed)):
        return exact if exact[0].open or (ending and _is_doomed(ctx, exact[0])) else None
    threads = subjects(ctx, "thread")
    if ctx.scripted:
        # Only its whole text closes a thread of the player's, which the author cannot know.
        whole = subject_named(ctx, typed, "thread")
        try:
            pool = [whole] if whole else [t for t in threads if t.authored]
            thread, rest = take_subject(typed, pool, "thread")
        except Refusal as refusal:
            ctx.warnings.append(str(refusal))
            return None
        return (thread, rest) if thread.open else None
    thread, rest = take_subject(typed, threads, "thread")
    _refuse_closed(ctx, thread, ending=ending)
    return thread, rest


@rules.command("progress", anytime=True)
def progress(ctx: SoloContext, args: Telling) -> None:
    """Advance a thread, saying how. Its beginning, or one of its words, is enough to name it."""
    if found := still_open(ctx, args.text):
        _tell(ctx, found[0], "advanced", found[1])


def _end(ctx: SoloContext, typed: str, *, fulfilled: bool) -> None:
    if not (found := still_open(ctx, typed, ending=fulfilled)):
        return
    thread, how = found
    close_thread(ctx, thread, how, fulfilled=fulfilled)
    if not ctx.scripted:
        line = _annal_line(ctx, thread, how, fulfilled=fulfilled)
        ctx.offer("Add it to the Tale", f"/annal {shorten(line, LONGEST)}", "scene")


def _annal_line(ctx: SoloContext, thread: Subject, how: str, *, fulfilled: bool) -> str:
    matter = thread.name if thread.name[-1] in ".?!" else f"{thread.name}."
    if how and thread.mark != "scheme":
        return f"{matter} {how[0].upper()}{how[1:]}{'.' if how[-1].isalnum() else ''}"
    deeds = {
        "mission": "fulfils a mission",
        "promise": "keeps a promise",
        "scheme": "foils a scheme",
    }
    deed = deeds.get(thread.mark, "settles a matter") if fulfilled else "lets a matter go"
    return ctx.state.they(f"{deed}: {matter}")


@rules.command("close", anytime=True, check=partial(check_open, ending=True))
def close(ctx: SoloContext, args: Telling) -> None:
    """Close a thread, saying how if you wish. Its annal line and milestone are then on offer.

    Its beginning, or one of its words, is enough to name it.
    """
    _end(ctx, args.text, fulfilled=True)


@rules.command("let-go", anytime=True)
def let_go(ctx: SoloContext, args: Telling) -> None:
    """Close a thread that has failed or come to nothing. It earns no milestone."""
    _end(ctx, args.text, fulfilled=False)


@rules.command("reopen", anytime=True)
def reopen(ctx: SoloContext, args: Closed) -> None:
    """Take up a closed thread again. It will not earn its milestone twice."""
    closed = [thread for thread in subjects(ctx, "thread") if thread.closed]
    thread = only_subject(args.text, closed, "closed thread")
    thread.closed = False
    _tell(ctx, thread, "reopened")
    ctx.announce(ThreadReopened(thread))


def _no_thread(ctx: SoloContext) -> str | None:
    return None if ctx.state.part(Memory).neglected else "No thread is open. /thread opens one."


@rules.command("pursue", anytime=True, unless=_no_thread, check=check_open)
def pursue(ctx: SoloContext, args: Pursuit) -> None:
    """Open a scene framed from a thread: the one longest neglected, if you name none."""
    neglected = ctx.state.part(Memory).neglected
    assert neglected
    thread = only_subject(args.text or f"#{neglected.id}", open_threads(ctx), "open thread")
    open_scene(ctx, thread.name.rstrip("."))
    _tell(ctx, thread, "taken up", shorten(thread.note, 300))


@rules.on(Revealed)
def _offstage(ctx: SoloContext, revealed: Revealed) -> None:
    if revealed.offstage:
        name = f"{shorten(revealed.omen.name, 180).rstrip('.')}, far away"
        open_thread(ctx, name, "revelation", note=revealed.omen.text)


@dataclass
class Neglected:
    """Announced before a neglected thread is offered.

    A listener sets `led` to prevent the offer.
    """

    thread: str
    led: bool = False


@rules.offers
def _neglected(ctx: SoloContext) -> Iterator[Offer]:
    thread = ctx.state.part(Memory).neglected
    if ctx.state.scene is None and thread and not ctx.announce(Neglected(thread.id)).led:
        label = f"Take up: {shorten(thread.name, 32)}"
        yield Offer(label, "/pursue", Rank.NATURAL, detail=thread.name, gives_way=True)


@rules.sidebar
def _mission(ctx: SoloContext) -> Iterator[Panel]:
    if mark := ctx.state.part(Memory).mission:
        title = f"For {with_definite_article(mark.patron)}" if mark.patron else "Mission"
        yield Panel(title, [TextRow(mark.name, line=f"/people #{mark.id}")])
