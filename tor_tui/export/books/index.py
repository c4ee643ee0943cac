"""The index of people and places, gathered in one pass over what is printed."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cache

from tor_tui.common.text import fold, one_line
from tor_tui.engine.entry import Entry
from tor_tui.export.books.book import Name, Piece
from tor_tui.markup.links import unlinked
from tor_tui.solo.memory.search.mentions import PROPOSAL, Mentions
from tor_tui.solo.memory.search.short_names import short_names
from tor_tui.solo.memory.subjects import Subject, key_of
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import atlas_of

_WORD = re.compile(r"[^\W_]+")
_STOP_WORDS = {"the", "of", "a", "an", "s"}
# How many of a scene's earlier entries may say whose a first name is.
_LOOK_BACK = 30


def index_of(
    ctx: SoloContext, known: Iterable[Subject], printed: Iterable[tuple[Entry, Piece]]
) -> list[tuple[str, list[Name]]]:
    named = {subject.id: subject for subject in _subjects(ctx, known)}
    sharing: dict[str, set[str]] = defaultdict(set)
    # Each name is filed under its longest word, so that an entry is tried against few of them.
    filed: dict[str, list[tuple[set[str], str]]] = defaultdict(list)
    for key, subject in named.items():
        for words in filter(None, _wordings(subject)):
            filed[max(sorted(words), key=len)].append((words, key))
            for word in words - _STOP_WORDS:
                sharing[word].add(key)

    @cache
    def mentions(key: str) -> Mentions:
        alike = {k for words in _wordings(named[key]) for w in words for k in sharing.get(w, ())}
        return Mentions(ctx, named[key], [fields(k) for k in alike - {key}])

    fields = cache(lambda key: named[key].model_dump())
    found: dict[str, list[Piece]] = defaultdict(list)
    scene: object = None
    earlier: deque[str] = deque(maxlen=_LOOK_BACK)
    for entry, piece in printed:
        if entry.kind == PROPOSAL:
            continue
        if entry.kind == "scene":
            entry = entry.model_copy(update={"detail": entry.data.get("where", "")})
        if piece.scene != scene:
            scene = piece.scene
            earlier.clear()
        words = _words(f"{entry.text} {entry.detail}")
        for key in {k for w in words & filed.keys() for needed, k in filed[w] if needed <= words}:
            noted = found[key] and found[key][-1].scene == piece.scene
            if not noted and mentions(key).terms(entry, "\n".join(earlier)):
                found[key].append(piece)
        earlier.append(entry.text)

    ordered = sorted(named.values(), key=lambda subject: key_of(subject.name).removeprefix("the "))
    lists = {
        title: [
            Name(s.name, _about(s), found[s.id]) for s in ordered if s.sort == sort and found[s.id]
        ]
        for sort, title in (("person", "People"), ("place", "Places"))
    }
    return [(title, names) for title, names in lists.items() if names]


def _words(text: str) -> set[str]:
    return set(_WORD.findall(fold(text)))


def _wordings(subject: Subject) -> list[set[str]]:
    return [_words(name) for name in (*subject.names, *subject.former, *short_names(subject))]


def _subjects(ctx: SoloContext, known: Iterable[Subject]) -> Iterator[Subject]:
    """Yield the subjects to index: the `known` ones except threads, and the map's other places."""
    kept = [subject for subject in known if subject.sort != "thread"]
    yield from kept
    atlas = atlas_of(ctx)
    taken = {atlas.called(name) for subject in kept for name in subject.names}
    for number, place in enumerate(atlas.places):
        if place not in taken:
            yield Subject(id=f"map-{number}", name=place.name, sort="place", day=0)


def _about(subject: Subject) -> str:
    also = f"also {', '.join(subject.also)}" if subject.also else ""
    note = one_line(unlinked(subject.note)).removesuffix(".")
    return "; ".join(filter(None, (also, subject.standing if subject.mark else "", note)))
