"""The player's place in each script under way. Bookmarks stand beside the stack of procedures,
so other play goes on freely.

A bookmark and those of the episodes that it has called form a chain. Its first is the root.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from tor_tui.adventures.syntax.script import Passage, Script
from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import name_key
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Ask, Procedure, Step
from tor_tui.engine.rules import Rules
from tor_tui.engine.state import Part
from tor_tui.solo.memory.threads import AuthorsThreadClosing
from tor_tui.solo.moments import Role
from tor_tui.solo.state import DepartureQuery, SoloContext

rules = Rules()

# The tag of a role whose being far from home has yet to be explained.
VISITOR = "visitor"


class Bookmark(Model):
    """The player's place in a running adventure or episode, with its flags and its cast."""

    # A written adventure's is 0. An episode has a number, an id, and the moment that it came at.
    serial: int = 0
    episode: str = ""
    when: str = ""
    title: str = ""
    # What its own chances are decided from, since they throw none of the campaign's dice.
    salt: str = ""
    cast: dict[str, Role] = {}
    facts: dict[str, list[str]] = {}
    # Passages that are in no file, for a mission that was under way in a save of format 1.
    passages: dict[str, Passage] = {}

    passage: str = ""
    # How many of the passage's beats have been played, and whether that is all of them.
    beat: int = 0
    arrived: bool = False
    flags: list[str] = []
    # The passages that it has left, and the rows of the secrets that have been revealed.
    visited: list[str] = []
    revealed: list[int] = []
    # How its last roll or call went, and how it has said that it comes back.
    went_well: bool | None = None
    outcome: bool | None = None
    # The player has taken one of its choices; has passed it with no roll.
    acted: bool = False
    waved_through: bool = False
    # A site's bookmark stays when it has no choice left, since the site offers its exits.
    held: bool = False
    # The scene that it opened.
    scene: int | None = None

    # The bookmark that called it, and the words that it was called by.
    caller: int | None = None
    called_as: str = ""
    # The links of the choice whose call is under way.
    returns_to: list[str] = []

    # The rest is kept by a root. Which hero was last on the path:
    hero: int | None = None
    away: Literal["", "by choice", "hero gone"] = ""
    # It began within another procedure, such as a journey.
    inside: bool = False
    # The thread of the mission that it is the plot of.
    thread: str = ""
    # Where it is played, and whether the hero has yet to get there.
    place: str = ""
    travelling: bool = False
    # After `/depart`, until the hero arrives: the place that was left, and the one ahead.
    departed_from: str = ""
    bound_for: str = ""
    # What went well, less what went ill, and whether that now bears on every roll.
    footing: int = 0
    climax: bool = False
    stages: int = 0
    # The episode that has been picked for each kind of call.
    foreshadowed: dict[str, str] = {}

    def go_to(self, passage: str) -> None:
        if self.episode and self.passage not in self.visited:
            self.visited.append(self.passage)
        self.passage, self.beat, self.arrived = passage, 0, False


class Bookmarks(Part):
    saved_as = "bookmarks"

    marks: list[Bookmark] = []


@dataclass(frozen=True)
class EpisodeEnded:
    """Announced when an episode ends. `went_well` is None if nothing was won or lost in it."""

    mark: Bookmark
    went_well: bool | None


@dataclass(frozen=True)
class AdventureEnded:
    """Announced when a written adventure has been played to its end."""

    title: str


class Interlude(Procedure):
    """Holds back a journey or a Fellowship phase while an episode is played in the midst of it."""

    saved_as = "interlude"
    pauses = ("choice",)
    interruptible_at = ("choice",)

    def start(self, ctx: SoloContext) -> Step:
        return Ask("choice")


def marks(ctx: SoloContext) -> list[Bookmark]:
    # Most lines have no script under way, and need not have the model built.
    return ctx.state.part(Bookmarks).marks if Bookmarks.saved_as in ctx.state.parts else []


def by_serial(ctx: SoloContext, serial: int | None) -> Bookmark | None:
    return next((mark for mark in marks(ctx) if mark.serial == serial), None)


def adventure(ctx: SoloContext) -> Bookmark | None:
    return by_serial(ctx, 0)


def plot(ctx: SoloContext) -> Bookmark | None:
    """The root bookmark of the current mission's plot, if there is one."""
    return next((mark for mark in marks(ctx) if mark.thread), None)


def chain(ctx: SoloContext, mark: Bookmark) -> Iterator[Bookmark]:
    """A bookmark, then its caller, and so on to the root."""
    current: Bookmark | None = mark
    while current:
        yield current
        current = by_serial(ctx, current.caller)


def root_of(ctx: SoloContext, mark: Bookmark) -> Bookmark:
    *_, root = chain(ctx, mark)
    return root


def callee(ctx: SoloContext, mark: Bookmark) -> Bookmark | None:
    return next((other for other in marks(ctx) if other.caller == mark.serial), None)


def tip_of(ctx: SoloContext, mark: Bookmark) -> Bookmark:
    """The innermost bookmark that this one has called, whose passage is being played."""
    while called := callee(ctx, mark):
        mark = called
    return mark


def is_elsewhere(ctx: SoloContext, root: Bookmark) -> bool:
    return bool(root.place) and root.place != ctx.state.place


@rules.on(DepartureQuery)
def _find_departure(ctx: SoloContext, query: DepartureQuery) -> None:
    for mark in marks(ctx):
        if mark.bound_for and mark.departed_from == ctx.state.place and not mark.away:
            query.bound_for = mark.bound_for


def current(ctx: SoloContext) -> Bookmark | None:
    """The bookmark of the script being played, even while a roll or a fight is under way.

    Of several scripts the latest is chosen, but a mission gives way to any other.
    """
    roots = [m for m in marks(ctx) if m.caller is None and not (m.away or is_elsewhere(ctx, m))]
    roots.sort(key=lambda root: (root.inside, not root.thread))
    return tip_of(ctx, roots[-1]) if roots else None


def leading(ctx: SoloContext) -> Bookmark | None:
    """The current bookmark if it can advance now, or None while another procedure is under way."""
    if ctx.state.stack and not isinstance(ctx.innermost, Interlude):
        return None
    return current(ctx)


def in_adventure(ctx: SoloContext) -> bool:
    """Whether a written adventure is under way, and the player has not left its path."""
    mark = adventure(ctx)
    return bool(mark and not mark.away)


def scripts_under_way(ctx: SoloContext) -> list[str]:
    """The kinds of script under way ("adventure", "site", "episode"), for `doing` in the JSON."""
    words = ["adventure"] if in_adventure(ctx) else []
    mark = current(ctx)
    if mark and any(link.held for link in chain(ctx, mark)):
        return [*words, "site"]
    return [*words, "episode"] if mark and root_of(ctx, mark).when not in ("", "mission") else words


def _record_id(mark: Bookmark, passage: str) -> str:
    return f"{mark.serial}/{passage}" if mark.serial else passage


def here(ctx: SoloContext, mark: Bookmark) -> Passage:
    saved = _record_id(mark, mark.passage)
    passage = mark.passages.get(mark.passage) or ctx.records.get(Passage, saved)
    assert passage is not None
    return passage


def copy_in(ctx: SoloContext, script: Script, *, as_episode: bool = False) -> Bookmark:
    """Put a script's passages in the save, with a bookmark at the first."""
    mark = Bookmark(title=script.title, passage=script.start)
    mark.salt = f"{ctx.state.day}:{ctx.state.throws}"
    if as_episode:
        mark.serial = max((other.serial for other in marks(ctx)), default=0) + 1
        mark.episode = script.id
    for key, passage in script.passages.items():
        ctx.records.put(passage.model_copy(update={"id": _record_id(mark, key)}))
    ctx.state.part(Bookmarks).marks.append(mark)
    return mark


def remove_bookmark(ctx: SoloContext, mark: Bookmark) -> None:
    """Remove a bookmark and its passages, with those of whatever it has called."""
    if called := callee(ctx, mark):
        remove_bookmark(ctx, called)
    marks(ctx)[:] = [other for other in marks(ctx) if other is not mark]
    for key in ctx.records.raw(Passage):
        serial, slash, _ = key.partition("/")
        if (int(serial) if slash and serial.isdecimal() else 0) == mark.serial:
            ctx.records.remove(Passage(id=key, row=0, title=""))


@rules.on(AuthorsThreadClosing)
def _leave_reward_to_author(ctx: SoloContext, closing: AuthorsThreadClosing) -> None:
    closing.left_to_author = in_adventure(ctx)


def set_flag(mark: Bookmark, name: str, *, on: bool) -> None:
    others = {*mark.flags} - {name_key(name)}
    mark.flags = sorted({*others, name_key(name)} if on else others)


def _flagged(ctx: SoloContext) -> Bookmark:
    return adventure(ctx) or current(ctx) or marks(ctx)[-1]


def no_script(ctx: SoloContext) -> str | None:
    return None if marks(ctx) else "No adventure is under way. /adventure lists them."


class Flag(Args):
    name: Annotated[str, Text("FLAG")]


@rules.command("flag", anytime=True, unless=no_script)
def flag(ctx: SoloContext, args: Flag) -> None:
    """Set one of the adventure's flags, which open and bar its choices."""
    set_flag(_flagged(ctx), args.name, on=True)
    ctx.tell(f"The flag “{args.name}” is set", kind="flag", mark="✎")


@rules.command("unflag", anytime=True, unless=no_script)
def unflag(ctx: SoloContext, args: Flag) -> None:
    """Clear one of the adventure's flags."""
    if name_key(args.name) not in _flagged(ctx).flags:
        raise Refusal(f"The flag “{args.name}” is not set.")
    set_flag(_flagged(ctx), args.name, on=False)
    ctx.tell(f"The flag “{args.name}” is cleared", kind="flag", mark="✎")
