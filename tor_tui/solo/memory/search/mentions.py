"""Every mention of a person, a place or a thread, found in the journal by its names."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tor_tui.common.text import fold
from tor_tui.engine.entry import Entry
from tor_tui.engine.records import Fields
from tor_tui.markup.links import links, replace_links
from tor_tui.solo.memory.search.links import name_in
from tor_tui.solo.memory.search.short_names import full_names_with, short_names, stands_alone
from tor_tui.solo.memory.search.text import Hit, folded_in_place, hit_at
from tor_tui.solo.memory.subjects import Subject, key_of
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import atlas_of

# The kind of entry in which a table suggests a name. That is not a mention.
PROPOSAL = "proposal"
# The list of who is at a place is made from the player's notes, and is no mention either.
PRESENT = "present"

_WORD = re.compile(r"[^\W_]+")
# A separator that no name's pattern can match across.
_GAP = "\0" * 5
_ARTICLES = ("the", "a", "an")


class _Name(NamedTuple):
    """A name that means the subject in entries from `since` up to `until`."""

    written: str
    since: int = 0
    until: int = sys.maxsize

    @property
    def words(self) -> list[str]:
        return _WORD.findall(fold(self.written))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where the name occurs as whole words with its capitals, so that Will is not “will”."""
        folded, origin = folded_in_place(text)
        words = self.words
        bare = _WORD.findall(re.sub(r"[\u0300-\u036f]", "", self.written))
        pattern = r"[\W_]{1,4}?".join(f"({re.escape(word)})" for word in words)
        for found in re.finditer(rf"(?<![^\W_]){pattern}(?![^\W_])", folded):
            if all(
                not text[origin[found.start(at + 1)]].islower()
                for at, word in enumerate(bare[: len(words)])
                if word[0].isupper() and not (at == 0 and len(words) > 1 and self._common(bare))
            ):
                yield origin[found.start()], origin[found.end() - 1] + 1

    @staticmethod
    def _common(words: list[str]) -> bool:
        """Whether a name is an ordinary phrase (“the reeve”), so need not start with a capital."""
        return words[0].lower() in _ARTICLES or not any(word[0].isupper() for word in words[1:])


class Mentions:
    """Finds the journal entries that mention one subject.

    It reads the subjects when it is made, so that `walk` can run on another thread.
    """

    def __init__(
        self,
        ctx: SoloContext,
        subject: Subject,
        others: Sequence[Fields] | None = None,
        *,
        by_short_names: bool = True,
    ) -> None:
        """Gather the names to look for.

        Pass the subjects with similar names as `others`, if they are known, to avoid reading every
        record.
        """
        self._ctx, self._subject = ctx, subject
        if others is None:
            others = [f for key, f in ctx.records.raw(Subject).items() if key != subject.id]
        given_up: dict[str, int] = {}
        for fields in others:
            for name, until in fields.get("former", {}).items():
                given_up[key_of(name)] = max(until, given_up.get(key_of(name), 0))
        self._names = [_Name(name, given_up.get(key_of(name), 0)) for name in subject.names]
        self._names += [_Name(name, until=until) for name, until in subject.former.items()]
        # “Ned Teasel” is no mention of a different Ned.
        own = {key_of(name.written) for name in self._names}
        self._longer = [
            _Name(name)
            for fields in others
            if fields["sort"] != "thread"
            for name in (fields["name"], *fields.get("also", ()))
            if (key := key_of(name)) not in own and any(f" {o} " in f" {key} " for o in own)
        ]
        self._short = _unshared(ctx, subject, others) if by_short_names else []

    def walk(self, *, oldest_first: bool = False) -> Iterator[Hit]:
        wanted = [name.words for name in (*self._names, *self._short)]
        for entry in self._ctx.past.search(wanted, oldest_first=oldest_first):
            if entry.kind not in (PROPOSAL, PRESENT) and (terms := self.terms(entry)):
                yield hit_at(self._ctx, entry, terms)

    def first(self) -> Hit | None:
        return next(self.walk(oldest_first=True), None)

    def _has_namesake(self, word: str, text: str) -> bool:
        """Whether `text` gives this first name to someone else, who need not have a card."""
        own = " ".join(f" {key_of(name.written)}|" for name in self._names)
        is_first_name = f" {key_of(word)} " in own
        return is_first_name and any(key_of(n) not in own for n in full_names_with(word, text))

    def terms(self, entry: Entry, before: str = "") -> list[str]:
        """The folded words with which an entry mentions the subject. Empty if it does not.

        A first name alone is no mention if it is somebody else's in the entry, or in the text of
        the scene `before` it.
        """
        names = [name for name in self._names if name.since <= entry.id < name.until]
        keys = {key_of(name.written) for name in names}
        terms = [
            fold(link.shown)
            for link in links(entry.text)
            # A name may itself hold a slash or a hash.
            if keys & {key_of(name_in(link)), key_of(f"{link.target} {link.part}")}
        ]
        # A link says whom its words mean. A thread's words may have links among them.
        thread = self._subject.sort == "thread"
        text = replace_links(entry.text, lambda link: link.name if thread else _GAP)
        text += _GAP + entry.detail
        taken = [span for name in self._longer for span in name.spans(text)]
        for name in names:
            for start, end in name.spans(text):
                if not any(a <= start and end <= b for a, b in taken):
                    terms.append(fold(text[start:end]))
        for name in self._short:
            alone = [fold(text[a:b]) for a, b in name.spans(text) if stands_alone(text, a, b)]
            if alone and (terms or not self._has_namesake(name.written, before + _GAP + text)):
                terms += alone
        return list(dict.fromkeys(terms))


def _unshared(ctx: SoloContext, subject: Subject, others: Sequence[Fields]) -> list[_Name]:
    """The parts of a person's name that could mean no other person, and no place."""
    if not (short := short_names(subject)):
        return []
    rivals = [
        name
        for fields in others
        if fields["sort"] != "thread"
        for name in (fields["name"], *fields.get("also", ()), *fields.get("former", ()))
        # Crake's Mill is named for him, and Crake Hollow is never just Crake.
        if fields["sort"] == "person" or " " not in name
    ]
    if key_of(hero := ctx.state.hero.name) not in map(key_of, subject.names):
        rivals.append(hero)
    taken = f" {' | '.join(map(key_of, rivals))} "
    free = (word for word in short if f" {key_of(word)} " not in taken)
    return [_Name(word) for word in free if not atlas_of(ctx).called(word)]
