"""The `narrator` house rule, and the one time that the player is asked about it."""

from collections.abc import Iterator
from typing import cast

from tor_tui.engine import settings
from tor_tui.engine.driver import LinePlayed, Settled
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import Setting
from tor_tui.engine.shapes import Item, Offer, Rank, Reply
from tor_tui.engine.state import Part
from tor_tui.solo.moments import Narrator, Voice, narrator
from tor_tui.solo.state import SoloContext

rules = Rules()

VOICES = {
    "asks": (
        "Tell me a story, and ask me questions",
        "The world offers episodes and starts schemes of its own, with questions to write from.",
    ),
    "tells": ("Just tell me a story", "The same episodes and schemes, without the questions."),
    "silent": (
        "Say nothing: the plot is mine",
        "Nothing is offered unasked. Your own schemes and reminders still run.",
    ),
}
# The question goes by if it is still unanswered after this many lines of play.
_LINES_ON_OFFER = 8


class NarratorQuestion(Part):
    saved_as = "narrator question"

    lines_left: int = 0
    was_asked: bool = False


def start_silent(ctx: SoloContext) -> None:
    """Turn the narrator off, for a campaign that already has a story of its own."""
    ctx.state.part(Narrator).voice = "silent"
    _ask_once(ctx)


def _ask_once(ctx: SoloContext) -> None:
    question = ctx.state.part(NarratorQuestion)
    if not question.was_asked:
        question.lines_left, question.was_asked = _LINES_ON_OFFER, True


def _stop_asking(ctx: SoloContext) -> None:
    question = ctx.state.part(NarratorQuestion)
    question.lines_left, question.was_asked = 0, True


@rules.settings
def _setting(ctx: SoloContext) -> Iterator[Setting]:
    def put(voice: str) -> None:
        ctx.state.part(Narrator).voice = cast(Voice, voice)
        _stop_asking(ctx)

    about = "The world's own story: it asks questions too, only tells, or is silent"
    yield settings.choice("narrator", narrator(ctx), put, list(VOICES), about)


@rules.command("narrator", anytime=True, private=True)
def narrator_(ctx: SoloContext) -> None:
    """Choose how much story the world brings of its own accord."""
    if ctx.state.part(NarratorQuestion).lines_left:
        _stop_asking(ctx)
    items = [
        Item(f"{label} ✓" if voice == narrator(ctx) else label, detail, f"/set narrator {voice}")
        for voice, (label, detail) in VOICES.items()
    ]
    ctx.reply(Reply("Shall the world bring stories of its own?", items=items))


@rules.on(Settled)
def _ask_after_guide(ctx: SoloContext, _: Settled) -> None:
    if ctx.innermost and ctx.innermost.guided:
        _ask_once(ctx)


@rules.on(LinePlayed)
def _count_lines(ctx: SoloContext, _: LinePlayed) -> None:
    question = ctx.state.part(NarratorQuestion)
    if question.lines_left and ctx.entries and not ctx.state.stack:
        question.lines_left -= 1


@rules.offers
def _offer_question(ctx: SoloContext) -> Iterator[Offer]:
    if not ctx.state.stack and ctx.state.part(NarratorQuestion).lines_left:
        detail = "Episodes, villains and questions: all, some or none"
        yield Offer("Choose the narrator", "/narrator", Rank.SPARE, detail=detail, gives_way=True)
