"""The record of a person, place, thing or thread, and how a typed name is matched to one."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, get_args

from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import (
    join_words,
    name_key,
    one_line,
    shorten,
    suggestion,
    with_definite_article,
)
from tor_tui.engine.records import Fields, Record
from tor_tui.engine.shapes import Offer
from tor_tui.engine.state import Part
from tor_tui.markup.links import unlinked
from tor_tui.solo.state import SoloContext

Sort = Literal["person", "place", "thing", "thread"]
Fate = Literal["alive", "dead", "missing", "captive", "gone"]
FATES: tuple[Fate, ...] = get_args(Fate)
PRONOUNS = ("he", "she", "they")
Mark = Literal["", "friend", "foe", "haven", "mission", "rumour", "promise", "revelation", "scheme"]
MARKS: dict[Sort, tuple[Mark, ...]] = {
    "person": ("friend", "foe"),
    "place": ("haven", "foe"),
    "thing": (),
    "thread": ("mission", "rumour", "promise", "revelation"),
}
LONGEST_NOTE = 10_000

# Part of a name cannot end on one of these if other words follow: it more likely begins those.
_SLIGHT = re.compile(r"\b(the|an?|of|in|is|to|at|on|and|for|who|what|has|was)$")
_ALIKE = 0.7
_LONGEST_NAME = 48


class Theory(Model):
    text: str
    holds: bool


class Subject(Record):
    """A person, place, thing or thread. Mentions are not saved, but searched for on demand."""

    kind = "subject"

    name: str
    sort: Sort
    day: int
    mark: Mark = ""
    note: str = ""
    also: list[str] = []
    # Each former name, with the id of the first entry written after the rename.
    former: dict[str, int] = {}
    # Links that mean it but would reach no note by its names alone, such as Eowyn for Éowyn.
    linked_as: list[str] = []
    # It was made by an author's line or by the world, and not by the player.
    authored: bool = False
    # For people. `at` is set only when it has been stated, and `seen` is a day.
    fate: Fate = "alive"
    pronoun: str = ""
    folk: str = ""
    home: str = ""
    at: str = ""
    wants: str = ""
    fights: str = ""
    tie: str = ""
    # Made for a plot, and not yet named in the story. Nothing may show them.
    unmet: bool = False
    seen: int | None = None
    seen_at: str = ""
    # The player's own secret, or one that has been found out.
    secret: str = ""
    # An author's secret. Nothing may show it, or show that there is one.
    hidden_secret: str = ""
    # For a thread, it has ended. For a thing, it has been given to `holder`, or lost.
    closed: bool = False
    holder: str = ""
    # The rest is for threads. `heeded` is the entry at which the player last attended to it.
    heeded: int = 0
    clues: list[str] = []
    theories: list[Theory] = []
    patron: str = ""
    rewarded: bool = False

    @property
    def names(self) -> list[str]:
        return [self.name, *self.also]

    @property
    def note_names(self) -> list[str]:
        """The names for which a file is needed in `notes/`.

        A thread needs one only once it is linked.
        """
        if self.unmet:
            return []
        keys = {*map(key_of, self.names)} if self.linked_as else set()
        linked = [name for name in self.linked_as if key_of(name) in keys]
        return [*self.names, *linked] if linked or self.sort != "thread" else []

    @property
    def open(self) -> bool:
        return self.sort == "thread" and not self.closed

    @property
    def has_fallen(self) -> bool:
        """Whether the person is dead, captive or gone, and so cannot act.

        A missing one still can.
        """
        return self.fate in ("dead", "captive", "gone")

    @property
    def facts(self) -> dict[str, str]:
        """What has been stated or found out, by the keys of `/about`."""
        keys = ("pronoun", "folk", "home", "at", "wants", "tie", "fights", "secret")
        stated = {"fate": "" if self.fate == "alive" else self.fate}
        stated |= {key: getattr(self, key) for key in keys}
        return {key: value for key, value in stated.items() if value}

    @property
    def standing(self) -> str:
        """A short description, such as “friend, dead” or “open rumour”."""
        if self.sort == "thread":
            what = f"{self.mark or 'thread'} for {with_definite_article(self.patron)}".removesuffix(
                " for "
            )
            return f"{'closed' if self.closed else 'open'} {what}"
        if self.sort == "place" and self.mark == "foe":
            return "place held by foes"
        if self.sort == "thing":
            given = f"given to {self.holder}" if self.holder else "no longer yours"
            return f"keepsake, {given}" if self.closed else "keepsake"
        what = self.mark or self.sort
        return what if self.fate == "alive" else f"{what}, {self.fate}"


class ThreadSummary(Model):
    id: str
    name: str
    patron: str = ""


class Memory(Part):
    """The count of subjects made, with the current mission and the most neglected thread.

    They are kept in the state so that offers and the sidebar read no record.
    """

    saved_as = "memory"

    made: int = 0
    mission: ThreadSummary | None = None
    neglected: ThreadSummary | None = None


def known_fields(ctx: SoloContext) -> dict[str, Fields]:
    """The saved subjects by id, without the people of whom the player has not yet heard."""
    return {key: f for key, f in ctx.records.raw(Subject).items() if not f.get("unmet")}


def subjects(ctx: SoloContext, *sorts: Sort) -> list[Subject]:
    """The subjects of these sorts, or of all, oldest first.

    People who have not been met are included only for a script's line.
    """
    found = ctx.records.raw(Subject) if ctx.scripted else known_fields(ctx)
    raw = sorted(found.items(), key=lambda item: int(item[0]))
    return [Subject(id=key, **f) for key, f in raw if not sorts or f["sort"] in sorts]


def open_threads(ctx: SoloContext) -> list[Subject]:
    """The threads that have not been closed, oldest first."""
    raw = ctx.records.raw(Subject)
    keys = (key for key, f in raw.items() if f["sort"] == "thread" and not f.get("closed"))
    return [Subject(id=key, **raw[key]) for key in sorted(keys, key=int)]


@lru_cache(maxsize=16_384)
def key_of(name: str) -> str:
    """A name reduced for comparison: folded words, with no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", name_key(name).replace("'", ""))) or name_key(name)


def bare_key(name: str) -> str:
    """A name's key without its article."""
    return re.sub(r"^(the|an?) ", "", key_of(name))


def ids_by_name(ctx: SoloContext, *sorts: Sort) -> dict[str, str]:
    return {
        key_of(name): key
        for key, fields in ctx.records.raw(Subject).items()
        if fields["sort"] in sorts
        for name in (fields["name"], *fields.get("also", ()))
    }


def subject_named(ctx: SoloContext, name: str, sort: Sort) -> Subject | None:
    """The subject with exactly this name. Threads have names apart from all the other sorts."""
    among: tuple[Sort, ...] = ("thread",) if sort == "thread" else ("person", "place", "thing")
    # Most names come exactly as they were saved, which spares working out every name's key.
    raw = reversed(ctx.records.raw(Subject).items())
    key = next((key for key, f in raw if f["name"] == name and f["sort"] in among), None)
    key = key or ids_by_name(ctx, *among).get(key_of(name))
    return ctx.records.get(Subject, key) if key else None


def is_name(typed: str) -> bool:
    return bool(re.search(r"[^\W_]", unlinked(typed)))


def as_name(typed: str) -> str:
    name = one_line(unlinked(typed))
    if not is_name(name):
        raise Refusal("A name needs at least one letter or digit.")
    return name


def make_subject(ctx: SoloContext, name: str, sort: Sort, mark: Mark = "") -> Subject:
    memory = ctx.state.part(Memory)
    memory.made += 1
    subject = Subject(id=str(memory.made), name=name, sort=sort, day=ctx.state.day, mark=mark)
    ctx.records.put(subject)
    return subject


def save_subject(ctx: SoloContext, subject: Subject) -> None:
    """Save a changed subject."""
    ctx.records.put(subject)
    if subject.sort == "thread":
        refresh_memory(ctx)


def refresh_memory(ctx: SoloContext) -> None:
    """Recompute the current mission and the most neglected thread.

    Call it after a thread changes.
    """
    threads = open_threads(ctx)
    missions = [thread for thread in threads if thread.mark == "mission"]
    memory = ctx.state.part(Memory)
    in_hand = max(missions, key=lambda t: (t.patron > "", int(t.id)), default=None)
    memory.mission = _bookmark(in_hand)
    # The mission is always in the sidebar, so any other thread is more easily forgotten.
    memory.neglected = _bookmark(
        min(threads, key=lambda t: (t.mark == "scheme", t is in_hand, t.heeded), default=None)
    )


def _bookmark(thread: Subject | None) -> ThreadSummary | None:
    return ThreadSummary(id=thread.id, name=thread.name, patron=thread.patron) if thread else None


def take_subject(
    typed: str, pool: Sequence[Subject], what: str, joiner: str = ""
) -> tuple[Subject, str]:
    """The subject that `typed` begins with, and the words that are left.

    It is named by its number (`#3`), a whole name, or a beginning or word that only it has.
    A word of a person's or a place's name means them, rather than a thread that speaks of them.
    Where two fit equally, an open thread is meant rather than a closed one.
    """
    if numbered := re.match(r"#([0-9]+)\b", typed):
        for subject in pool:
            if subject.id == numbered[1]:
                return subject, _after(typed[numbered.end() :], joiner)
    keys = [(key_of(name), subject) for subject in pool for name in subject.names]
    ends = [word.end() for word in re.finditer(r"[^\s:]+", typed)][:_LONGEST_NAME]
    # A colon says where the name ends; without one, the longest name that fits is meant.
    for end in sorted(ends, key=lambda end: (typed[end : end + 1] in ("", ":"), end), reverse=True):
        head, rest = key_of(unlinked(typed[:end])), typed[end:]
        parted = not rest.strip() or rest.startswith(":")
        if joiner and not (parted or rest.lstrip().lower().startswith(f"{joiner} ")):
            tests = _tests(head, whole_only=True, parted=False)
        else:
            tests = _tests(head, whole_only=False, parted=parted)
        for fits, threads_too in tests:
            if found := {
                subject.id: subject
                for key, subject in keys
                if fits(key)
                and (threads_too or subject.sort != "thread")
                and (parted or joiner or key == head or not _near_miss(typed, key))
            }:
                return _only(typed[:end], found.values(), head), _after(rest, joiner)
    wanted = re.split(rf":| {joiner} " if joiner else ":", typed)[0]
    hint = suggestion(wanted, (subject.name for subject in pool))
    raise Refusal(f"There is no {what} “{shorten(wanted)}”.{hint}")


def _near_miss(typed: str, key: str) -> bool:
    """Whether `typed` begins with something close to `key`, and so may be a different name.

    It stops “Find the ring” being read as “Find the cow” plus other words.
    """
    from difflib import SequenceMatcher

    words = key_of(typed).split()[: len(key.split())]
    return SequenceMatcher(None, key, " ".join(words)).ratio() > _ALIKE


def _tests(
    head: str, *, whole_only: bool, parted: bool
) -> list[tuple[Callable[[str], bool], bool]]:
    """The ways to match `head` to a name's key, best first, each with whether threads count."""
    if whole_only or not head or (not parted and _SLIGHT.search(head)):
        return [(head.__eq__, True)]
    # Half a word will do only where nothing follows that might be the rest of another name.
    start = head if parted else f"{head} "
    return [
        (head.__eq__, True),
        (lambda key: key.startswith(f"{head} "), False),
        (lambda key: f" {head} " in f"{key} ", False),
        (lambda key: key.startswith(start), True),
        (lambda key: f" {start}" in f"{key} ", True),
    ]


def _only(typed: str, found: Iterable[Subject], head: str) -> Subject:
    fitting = list(found)
    fitting = [s for s in fitting if not s.closed] or fitting
    whole = [s for s in fitting if s.sort != "thread" and head in map(key_of, s.names)]
    if len(whole or fitting) > 1:
        some = join_words((f"“{shorten(s.name)}”" for s in fitting[:6]), "or")
        raise Refusal(f"“{shorten(typed)}” could be {some}. Type more of it.")
    return (whole or fitting)[0]


def _after(rest: str, joiner: str) -> str:
    rest = rest.strip()
    if rest.startswith(":"):
        return rest[1:].strip()
    return re.sub(rf"^{joiner}(\s+|$)", "", rest, flags=re.I) if joiner else rest


def only_subject(typed: str, pool: Sequence[Subject], what: str) -> Subject:
    """The subject that the whole of `typed` names."""
    subject, rest = take_subject(typed, pool, what)
    if rest:
        raise Refusal(f"There is no {what} “{shorten(typed)}”. Did you mean {subject.name}?")
    return subject


@dataclass(frozen=True)
class Renamed:
    subject: Subject


@dataclass(frozen=True)
class Merged:
    """Two subjects were merged. Listeners must change references to `gone` into `kept`."""

    gone: Subject
    kept: Subject


@dataclass(frozen=True)
class Forgotten:
    subject: Subject


@dataclass
class SubjectOffersQuery:
    """Announced when a subject's card is shown. Listeners only add offers."""

    subject: Subject
    offers: list[Offer] = field(default_factory=list)
