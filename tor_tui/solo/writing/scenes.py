"""The scene loop: frame a scene, write in it, close it. Chapters gather scenes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import capital
from tor_tui.engine.entry import Entry
from tor_tui.engine.params import Args, Text
from tor_tui.engine.records import Record, entry_at
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank, Reply
from tor_tui.engine.state import Scene
from tor_tui.solo.state import SoloContext, whereabouts
from tor_tui.solo.writing.annal import LONGEST, record_deed
from tor_tui.solo.writing.edit import Edited, reword

rules = Rules()


class Heading(Record):
    """A scene or a chapter in the outline. Its id is that of its entry."""

    kind = "heading"

    title: str
    day: int
    chapter: bool = False


@dataclass(frozen=True)
class Written:
    entry: Entry


@dataclass(frozen=True)
class SceneClosing:
    scene: Scene


@dataclass(frozen=True)
class MovedOn:
    """Announced when the story advances, so that offers about the last roll can be withdrawn."""


@dataclass(frozen=True)
class AdventureGivenUp:
    """Announced when the player ends a written adventure unfinished."""

    title: str


@dataclass(frozen=True)
class AdventureBegan:
    """Announced when the player begins a written adventure."""


def move_on(ctx: SoloContext) -> None:
    """Expire the offers about the last action, and announce `MovedOn`."""
    ctx.expire_offers("soon")
    ctx.announce(MovedOn())


def open_scene(ctx: SoloContext, title: str = "", *, of_the_place: bool = False) -> Scene:
    """Open a scene. If it is untitled or `of_the_place`, it closes when the hero leaves."""
    close_scene(ctx)
    ctx.expire_offers("scene")
    where = whereabouts(ctx)
    entry = ctx.tell(title or where[0].upper() + where[1:], kind="scene", data={"where": where})
    entry.scene = entry.id
    named_for = where if of_the_place or not title else ""
    ctx.state.scene = Scene(id=entry.id, title=entry.text, named_for=named_for)
    ctx.records.put(Heading(id=str(entry.id), title=entry.text, day=entry.day))
    return ctx.state.scene


def close_scene(ctx: SoloContext) -> None:
    if scene := ctx.state.scene:
        ctx.announce(SceneClosing(scene))
        ctx.tell("The scene closes.", kind="scene_end")
        ctx.state.scene = None
        ctx.expire_offers("soon")


def leave_scene(ctx: SoloContext, where: str) -> None:
    """Close the open scene if it is tied to a location other than `where`."""
    if (scene := ctx.state.scene) and scene.named_for not in ("", where):
        close_scene(ctx)


def scene_here(ctx: SoloContext) -> Scene:
    """The scene for what happens now, opened if need be."""
    if ctx.interruptible:
        leave_scene(ctx, whereabouts(ctx))
    return ctx.state.scene or open_scene(ctx)


def unless_writing(ctx: SoloContext, rank: Rank) -> Rank:
    """`rank`, or only NATURAL while the player has opened or written in the current scene.

    An offer that moves the story on should not interrupt them.
    """
    scene = ctx.state.scene
    return Rank.NATURAL if scene and (scene.written or scene.by_player) else rank


def _empty_chapter(ctx: SoloContext) -> Entry | None:
    """The current chapter's heading entry, if it is still untitled and empty."""
    last = None if ctx.entries else next(ctx.past.before(), None)
    untitled = last and last.kind == "chapter" and last.text == f"Chapter {ctx.state.chapter}"
    return last if untitled else None


def open_chapter(ctx: SoloContext, title: str = "") -> None:
    if title and (heading := _empty_chapter(ctx)):
        reword(ctx, heading, title)
        ctx.reply(Reply(f"Chapter {ctx.state.chapter} is now called {title}"))
        return
    close_scene(ctx)
    ctx.state.chapter += 1
    number = ctx.state.chapter
    entry = ctx.tell(title or f"Chapter {number}", kind="chapter", data={"number": number})
    ctx.records.put(Heading(id=str(entry.id), title=entry.text, day=entry.day, chapter=True))


class Passage(Args):
    text: Annotated[str, Text("TEXT", most=limits.PASSAGE, lines=True)]


class Titled(Args):
    title: Annotated[str, Text("TITLE")] = ""


class Retitled(Args):
    title: Annotated[str, Text("TITLE")]


class Ending(Args):
    line: Annotated[str, Text("ANNAL LINE", most=LONGEST)] = ""


def _no_scene(ctx: SoloContext) -> str | None:
    return None if ctx.state.scene else "No scene is open. Write, or open one with /scene."


@rules.command("write", anytime=True)
def write(ctx: SoloContext, args: Passage) -> None:
    """Add a passage. Plain text does the same; this is for one that would pass for a number."""
    before, scene = ctx.state.scene, scene_here(ctx)
    scene.written, scene.by_player = True, scene.by_player or scene is not before
    ctx.expire_offers("soon")
    ctx.announce(Written(ctx.tell(args.text, kind="prose")))


@rules.command("note", anytime=True)
def note(ctx: SoloContext, args: Passage) -> None:
    """Make an aside of your own, which no book holds unless you ask for it."""
    ctx.announce(Written(ctx.tell(args.text, kind="note")))


@rules.command("scene", anytime=True)
def scene(ctx: SoloContext, args: Titled) -> None:
    """Open a scene, closing any that is open."""
    open_scene(ctx, args.title).by_player = not ctx.scripted


@rules.command("end", anytime=True)
def end(ctx: SoloContext, args: Ending) -> None:
    """Close the scene, with a line for the Tale of Years if you give one."""
    if args.line:
        record_deed(ctx, args.line)
        ctx.withdraw_offer("/annal")
    elif not ctx.scripted and (reason := _no_scene(ctx)):
        raise Refusal(reason)
    close_scene(ctx)
    ctx.offer("Let a day pass", "/wait 1", "soon")


@rules.command("title", anytime=True, private=True, unless=_no_scene)
def title(ctx: SoloContext, args: Retitled) -> None:
    """Give the open scene another title."""
    if ctx.state.scene and (entry := entry_at(ctx.past, ctx.state.scene.id)):
        reword(ctx, entry, args.title)
        ctx.reply(Reply(f"The scene is now called {args.title}"))


@rules.command("chapter", anytime=True)
def chapter(ctx: SoloContext, args: Titled) -> None:
    """Begin a new chapter of the journal. If one has only just begun, this gives it its title."""
    open_chapter(ctx, args.title)


@rules.on(Edited)
def _retitle(ctx: SoloContext, edited: Edited) -> None:
    if (heading := ctx.records.get(Heading, edited.entry.number)) is None:
        return
    if edited.text:
        ctx.records.put(heading.model_copy(update={"title": edited.text}))
    else:
        ctx.records.remove(heading)
    if (scene := ctx.state.scene) and scene.id == edited.entry.id:
        scene.title, scene.named_for = edited.text or capital(whereabouts(ctx)), ""


@rules.offers
def _next_step(ctx: SoloContext) -> Iterator[Offer]:
    if ctx.state.scene is None:
        yield Offer("Open a scene", "/scene", Rank.NATURAL, gives_way=True)
        yield Offer("Title a scene", "/scene ", Rank.NATURAL, draft=True)
    else:
        scene = ctx.state.scene
        if scene.written or (scene.by_player and not ctx.innermost):
            yield Offer("Close the scene", "/end", Rank.NATURAL if scene.written else Rank.OPTIONAL)
        yield Offer("Close with an annal line", "/end ", Rank.NATURAL, draft=True)
