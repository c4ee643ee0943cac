"""The privacy filter. Every export reads the campaign through a `Privacy`.

It alone decides what is private: asides, comments, notes and marks on anyone, secrets and hidden
names.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tor_tui.common.text import capital, join_words
from tor_tui.engine.entry import HEADINGS, PASSAGES, Entry, is_story
from tor_tui.export.privacy.hidden import PICTURE, all_names, hidden_names, words_of
from tor_tui.export.privacy.names import BLANKED, Names, as_read
from tor_tui.export.privacy.text import outside_long_comments, reworded, without_private_parts
from tor_tui.journal.lonelog import RECORDED, TAG
from tor_tui.markup.comments import without_comments
from tor_tui.markup.links import replace_links, unlinked
from tor_tui.solo.memory.private_lines import has_private_detail, is_private_line
from tor_tui.solo.memory.subjects import Subject, key_of, subjects
from tor_tui.solo.state import SoloContext
from tor_tui.world.calendar import year_of

_FEW = 5


class Privacy:
    """The base filter, which withholds nothing. Used when the player asks for a complete copy."""

    withholds = False

    def __init__(self, ctx: SoloContext, entries: Sequence[Entry], years: range) -> None:
        """Select the entries that fall in `years`.

        Pass the entries of every year, since a name hidden in one may be printed in another.
        """
        self._ctx = ctx
        self.entries = [entry for entry in entries if year_of(entry.day) in years]

    @property
    def notices(self) -> list[str]:
        """What the player should be told, once the export is written."""
        return []

    def text(self, text: str) -> str:
        """Make text fit to print. Use it on any that is not from `entries` or `subjects`."""
        return text

    def source(self, passage: str) -> str:
        """Make a passage's Markdown fit to print, in a format that shows pictures' file names."""
        return passage

    def hides(self, name: str) -> bool:
        return False

    def hides_deed(self, key: str) -> bool:
        """Whether to leave out an annal line that was inside a comment, or holds only one."""
        return False

    def subjects(self) -> list[Subject]:
        return subjects(self._ctx)


class Withholding(Privacy):
    """The default filter, which removes everything private so that the copy can be shared."""

    withholds = True

    def __init__(self, ctx: SoloContext, entries: Sequence[Entry], years: range) -> None:
        self._unclosed: list[str] = []
        self._blanked: set[str] = set()
        shared = [e for one in _chapters(entries) for e in _shared(one, years, self._unclosed)]
        self._hidden_deeds = _deeds(entries) - _deeds(shared)
        story_entries = (e for e in shared if is_story(e) and year_of(e.day) < years.stop)
        hidden = hidden_names(ctx, entries, story_entries)
        self._hidden = Names(hidden)
        self._hidden_keys = set(map(key_of, hidden))
        super().__init__(ctx, shared, years)
        self.entries = [
            self._passage(entry) if entry.kind in (*PASSAGES, *HEADINGS) else self._one_line(entry)
            for entry in self.entries
            if not (entry.kind in ("person", "place") and self._hidden.found_in([entry.text]))
        ]

    @property
    def notices(self) -> list[str]:
        notices = self._unclosed[:_FEW]
        if names := sorted({key_of(n): n for n in sorted(self._blanked, reverse=True)}.values()):
            some = join_words([*names[:_FEW], "others"] if names[_FEW:] else names)
            notices.append(f"No passage tells the name of {some}, so “{BLANKED}” stands for it.")
        return notices

    def text(self, text: str) -> str:
        line = _line(text)
        found = self._hidden.found_in([line])
        self._blanked |= found
        return self._hidden.blanked(line) if found else line

    def source(self, passage: str) -> str:
        def reveals_name(written: str) -> bool:
            spaced = f" {key_of(written.replace('%20', ' '))} "
            return any(f" {key} " in spaced for key in self._hidden_keys)

        kept = PICTURE.sub(lambda found: found[1] if reveals_name(found[0]) else found[0], passage)
        return replace_links(
            kept,
            lambda link: (
                "" if link.embed and reveals_name(link.target) else kept[link.start : link.end]
            ),
        )

    def hides(self, name: str) -> bool:
        return key_of(name) in self._hidden_keys

    def hides_deed(self, key: str) -> bool:
        return key in self._hidden_deeds

    def subjects(self) -> list[Subject]:
        """The subjects that may be printed, holding only their public fields.

        Each printed name gets a subject of its own, so that nothing reveals that two are one
        person.
        """
        bare: dict[tuple[bool, str], Subject] = {}
        for subject in super().subjects():
            thread = subject.sort == "thread"
            for number, name in enumerate(subject.names[:1] if thread else all_names(subject)):
                if thread or not self.hides(name):
                    # Built afresh, so that a field added to Subject is private until listed here.
                    public = Subject(
                        id=f"{subject.id}.{number}",
                        name=self.text(name),
                        sort=subject.sort,
                        day=subject.day,
                        closed=subject.closed,
                        mark=subject.mark if thread else "",
                    )
                    bare.setdefault((thread, key_of(name)), public)
        printed = Names(s.name for s in bare.values()).found_in(map(words_of, self.entries))
        return [subject for subject in bare.values() if subject.name in printed]

    def _passage(self, entry: Entry) -> Entry:
        if entry.kind == "author" and self._hidden.found_in([words_of(entry)]):
            return reworded(entry, self.text(unlinked(entry.text)))
        return entry

    def _one_line(self, entry: Entry) -> Entry:
        text, detail = entry.text, "" if has_private_detail(entry) else entry.detail
        if entry.kind == RECORDED:
            text, detail = (TAG.sub(_without_fields, words) for words in (text, detail))
        fields = {"text": text, "detail": detail, "data": entry.data}
        return entry.model_copy(update=self._filtered(fields))

    def _filtered(self, value: Any) -> Any:
        match value:
            case str():
                return self.text(value)
            case list():
                return [self._filtered(item) for item in value]
            case dict():
                return {key: self._filtered(item) for key, item in value.items()}
        return value


def _deeds(entries: Iterable[Entry]) -> set[str]:
    return {entry.number for entry in entries if entry.kind == "deed"}


def _chapters(entries: Iterable[Entry]) -> list[list[Entry]]:
    chapters: list[list[Entry]] = [[]]
    for entry in entries:
        if entry.kind == "chapter":
            chapters.append([])
        chapters[-1].append(entry)
    return chapters


def _shared(chapter: Sequence[Entry], years: range, notices: list[str]) -> Iterator[Entry]:
    wanted = any(year_of(entry.day) in years for entry in chapter)
    entries = outside_long_comments(chapter, notices if wanted else [])
    public = [e for e in entries if not is_private_line(e)]
    for entry in without_private_parts(public):
        if entry.kind in HEADINGS:
            where = _line(entry.data.get("where", ""))
            title = _line(entry.text) or capital(where or entry.kind)
            yield entry.model_copy(update={"text": title, "data": entry.data | {"where": where}})
        elif not is_story(entry):
            yield entry
        elif text := (as_read(entry.text) if entry.kind in PASSAGES else _line(entry.text)):
            yield reworded(entry, text)


def _line(text: str) -> str:
    return as_read(without_comments(text))


def _without_fields(tag: re.Match[str]) -> str:
    """An imported Lonelog tag without its private fields. Only a state or a count is kept."""
    mention, type_, inside = tag.groups()
    name, *fields = inside.split("|")
    if type_.lower() not in ("n", "l", "thread", "inv"):
        return tag[0]
    states = [f for f in fields if re.fullmatch(r"open|closed|abandoned|[0-9]+", f.strip(), re.I)]
    return f"[{mention}{type_}:{'|'.join([name, *states])}]"
