"""Clues, filed under a thread's question, and theories that are put to the Telling table."""

from collections.abc import Iterator
from typing import Annotated, Any

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import shorten
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Preview, Reply
from tor_tui.solo.memory.subjects import (
    Subject,
    Theory,
    as_name,
    key_of,
    open_threads,
    subjects,
    take_subject,
)
from tor_tui.solo.memory.threads import check_open, open_thread, still_open, touch_thread
from tor_tui.solo.oracles.telling import Chance, Telling, preview
from tor_tui.solo.state import SoloContext

rules = Rules()

MOST_CLUES = 50
_LONGEST = 1_000
_ODDS_BY_CLUES: tuple[Chance, ...] = ("unthinkable", "doubtful", "middling", "likely", "certain")


def chance_of_theory(thread: Subject) -> Chance:
    """The Telling table's chance for a theory on this thread.

    Each clue makes it a step likelier.
    """
    return _ODDS_BY_CLUES[min(len(thread.clues), len(_ODDS_BY_CLUES) - 1)]


def is_unsolved(thread: Subject) -> bool:
    """Whether a thread has clues, but no theory that has proved true."""
    return bool(thread.clues) and not any(theory.holds for theory in thread.theories)


def offer_theory(ctx: SoloContext, thread: Subject) -> None:
    ctx.offer("Give your answer", f"/theory #{thread.id}: ", "scene")


def _open_names(ctx: SoloContext, given: Any) -> Iterator[str]:
    return (thread.name for thread in open_threads(ctx))


class Filing(Args):
    text: Annotated[str, Text("THREAD: TEXT", _open_names, most=_LONGEST)]


def _is_new_question(ctx: SoloContext, name: str) -> bool:
    """Whether `name` matches no existing thread, so that `/clue` should open one."""
    if name.startswith("#"):
        return False
    key = key_of(name)
    names = [key_of(one) for thread in subjects(ctx, "thread") for one in thread.names]
    if ctx.scripted:
        return key not in names
    return not any(f" {key}" in f" {one}" or key.startswith(f"{one} ") for one in names)


@rules.command("clue", anytime=True)
def clue(ctx: SoloContext, args: Filing) -> None:
    """File a clue under a question.

    For example: /clue Who took the bell?: the rope was neatly coiled

    A question that is not yet a thread becomes one. Closing it puts its clues away.
    """
    name, _, text = map(str.strip, args.text.partition(":"))
    if text and _is_new_question(ctx, name):
        limits.within(len(name), limits.TITLE, "characters for a question")
        thread = open_thread(ctx, as_name(name))
    elif found := still_open(ctx, args.text):
        thread, text = found
    else:
        return
    if not text:
        raise Refusal(f"Give the clue after a colon, as in: /clue {thread.name}: a wet footprint")
    if key_of(text) in map(key_of, thread.clues):
        if ctx.scripted:
            return
        raise Refusal("That clue is filed already.")
    limits.within(len(thread.clues) + 1, MOST_CLUES, "clues under one question")
    thread.clues.append(text)
    data = {"name": thread.name, "clue": text, "clues": len(thread.clues)}
    title = f"Clue {len(thread.clues)} · {thread.name}"
    ctx.tell(title, detail=text, kind="clue", mark="❧", data=data)
    touch_thread(ctx, thread)
    if not ctx.scripted:
        ctx.reply(Reply(f"A /theory is now {chance_of_theory(thread)}"))


class TheoryTest(Procedure):
    saved_as = "theory"

    thread: str
    text: str
    chance: Chance

    def start(self, ctx: SoloContext) -> Step:
        asked = f"Theory: {self.text.rstrip('.?!')}?"
        return Call(Telling(asked=asked, chance=self.chance), self.answered)

    @continuation("answered")
    def answered(self, ctx: SoloContext, outcome: Outcome) -> Step:
        thread = ctx.records.get(Subject, self.thread)
        if thread and not outcome.abandoned:
            thread.theories.append(Theory(text=self.text, holds=bool(outcome.success)))
            touch_thread(ctx, thread)
            if outcome.success and thread.open:
                ctx.withdraw_offer(f"/theory #{thread.id}:")
                ctx.offer("Close the question", f"/close #{thread.id}: {self.text}", "scene")
        return Done(outcome)


def _preview(ctx: SoloContext, args: Filing) -> Preview:
    return preview(chance_of_theory(take_subject(args.text, open_threads(ctx), "open thread")[0]))


@rules.command("theory", anytime=True, throws=True, check=check_open, preview=_preview)
def theory(ctx: SoloContext, args: Filing) -> Procedure | None:
    """Put an answer to the Telling table.

    For example: /theory Who took the bell?: the eel-man has it

    It is unthinkable with no clue, and each clue makes it a step likelier: four make it certain.
    """
    if not (found := still_open(ctx, args.text)):
        return None
    thread, text = found
    if not text:
        raise Refusal(f"Give your answer after a colon: /theory {shorten(thread.name)}: …")
    limits.within(len(thread.theories) + 1, MOST_CLUES, "theories on one question")
    return TheoryTest(thread=thread.id, text=text, chance=chance_of_theory(thread))
