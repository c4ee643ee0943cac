"""Deeds: the lines of the Tale of Years."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from tor_tui.engine.entry import SUMMARY, Entry
from tor_tui.engine.params import Args, Text
from tor_tui.engine.records import Record
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Item, Offer, Rank, Reply
from tor_tui.engine.state import Part
from tor_tui.solo.state import SoloContext, in_a_fight, whereabouts
from tor_tui.solo.writing import sentences
from tor_tui.solo.writing.edit import Edited
from tor_tui.solo.writing.sentences import sentence
from tor_tui.world.calendar import MonthNames, format_date, year_of

rules = Rules(sentences)
LONGEST = 2_000


class Deed(Record):
    """One line of the Tale of Years. Its id is that of its entry in the journal."""

    kind = "deed"

    day: int
    text: str
    scene: int | None = None
    # True for a historical event, as opposed to something that the hero did.
    world: bool = False
    # False where only the year is known.
    dated: bool = True
    # True for the keeping of Yule, which closes a year's deeds.
    yule: bool = False

    def when(self, months: MonthNames) -> str:
        return format_date(self.day, months) if self.dated else str(year_of(self.day))


class DraftLine(Part):
    """The deed that the player is asked to put in their own words, until its day is over."""

    saved_as = "draft line"

    entry: int = 0
    day: int = 0
    text: str = ""


def record_deed(
    ctx: SoloContext,
    text: str,
    day: int | None = None,
    *,
    dated: bool = True,
    ask: bool = False,
    yule: bool = False,
) -> Entry:
    """Add a deed to the Tale of Years, under today's date unless another is given.

    With `ask`, the player is offered it as a draft for a line of their own.
    """
    day = ctx.state.day if day is None else day
    deed = Deed(id="", day=day, text=text, dated=dated, yule=yule)
    other = day != ctx.state.day or not dated
    data = {"when": deed.when(ctx.state.months)} if other else {}
    entry = ctx.tell(text, kind="deed", mark="§", data=data)
    deed.id, deed.scene = str(entry.id), entry.scene
    ctx.records.put(deed)
    if ask:
        ctx.state.parts[DraftLine.saved_as] = DraftLine(entry=entry.id, day=day, text=text)
    return entry


def record_moment(ctx: SoloContext, key: Literal["wound", "death", "rescue"]) -> None:
    """Add a deed for the acting hero's wound, death or rescue."""
    record_deed(ctx, sentence(ctx, key, alone=True), ask=True)


def record_yule(ctx: SoloContext, year: int) -> None:
    text = sentence(ctx, "yule", year=str(year), where=whereabouts(ctx))
    record_deed(ctx, text, ask=True, yule=True)


def record_rest(ctx: SoloContext, *, yule: bool) -> None:
    """Write the sentence for a long rest that was just taken.

    Only Yule enters the Tale of Years.
    """
    if yule:
        record_yule(ctx, year_of(ctx.state.day) - 1)
    else:
        ctx.tell(sentence(ctx, "rest", where=whereabouts(ctx)), kind=SUMMARY, mark="☾")


def record_oath(ctx: SoloContext, words: str) -> None:
    ended = words if words.endswith((".", "!", "?")) else f"{words}."
    record_deed(ctx, sentence(ctx, "oath", words=ended), ask=True)


def record_fate(ctx: SoloContext, name: str, was: str, now: str, *, friend: bool) -> None:
    """Record a person's death or rescue. Other changes of fate stay out of the Tale."""
    if now == "dead" and was != "dead":
        key = "friend dead" if friend else "other dead"
    elif now == "alive" and was in ("captive", "missing"):
        key = "freed" if was == "captive" else "found"
    else:
        return
    record_deed(ctx, sentence(ctx, key, name=name), ask=True)


@dataclass(frozen=True)
class AnnalWritten:
    """Announced when `/annal` has added a deed, for the player or for a script."""

    entry: Entry


class Annal(Args):
    line: Annotated[str, Text("LINE", most=LONGEST)]


@rules.command("annal", anytime=True)
def annal(ctx: SoloContext, args: Annal) -> None:
    """Write a line in the Tale of Years, under today's date."""
    ctx.announce(AnnalWritten(record_deed(ctx, args.line, ask=ctx.scripted)))


@rules.command("tale", anytime=True, private=True)
def tale(ctx: SoloContext) -> None:
    """Read the Tale of Years."""
    deeds = sorted(ctx.records.all(Deed), key=lambda deed: deed.day)
    items = [
        Item(("❧ " if d.world else "") + d.text, d.when(ctx.state.months), entry=int(d.id))
        for d in deeds
    ]
    ctx.reply(Reply("The Tale of Years", items=items, screen="tale"))


@rules.offers
def _own_line(ctx: SoloContext) -> Iterator[Offer]:
    draft = ctx.state.part(DraftLine)
    if draft.entry and draft.day == ctx.state.day and not in_a_fight(ctx):
        line = f"/edit {draft.entry} {draft.text} "
        yield Offer("Your own line for the Tale", line, Rank.DUE, draft=True, detail=draft.text)


@rules.on(Edited)
def _reword(ctx: SoloContext, edited: Edited) -> None:
    if edited.entry.number == str(ctx.state.part(DraftLine).entry):
        del ctx.state.parts[DraftLine.saved_as]
    if deed := ctx.records.get(Deed, edited.entry.number):
        if edited.text:
            ctx.records.put(deed.model_copy(update={"text": edited.text}))
        else:
            ctx.records.remove(deed)
