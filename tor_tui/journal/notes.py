"""A note for each name of a person or a place, so that `[[Hador]]` leads somewhere in a vault.

The program owns the text between two marks, and its own aliases. The rest is the player's.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.common.files import itself_or, read_utf8, write_atomic
from tor_tui.common.text import capital, join_words, one_line
from tor_tui.engine.records import Fields
from tor_tui.journal.checksum import canonical
from tor_tui.journal.escape import contained, plain
from tor_tui.journal.note_text import BLOCK, name_mark, rewritten
from tor_tui.solo.memory.edit import give_name, give_other_name
from tor_tui.solo.memory.search.links import NOT_IN_FILE_NAMES, linked_names
from tor_tui.solo.memory.subjects import Subject, key_of
from tor_tui.solo.state import SoloContext
from tor_tui.world.calendar import MonthNames, format_date

NOTES = "notes"
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)
_LONGEST_BYTES = 160


def file_stem(name: str) -> str:
    stem = one_line(NOT_IN_FILE_NAMES.sub(" ", unicodedata.normalize("NFC", name))).lstrip(". ")
    if len(stem.encode()) > _LONGEST_BYTES:
        return f"{stem.encode()[:_LONGEST_BYTES].decode(errors='ignore')} {name_mark(name)}"
    return f"_{stem}" if _DEVICE.match(stem) or not stem else stem


class Renamed(NamedTuple):
    """The player gave the note of one of a subject's names a new file name."""

    subject: str
    old: str
    new: str

    def rename_subject(self, ctx: SoloContext) -> None:
        if subject := ctx.records.get(Subject, self.subject):
            (give_name if self.old == subject.name else give_other_name)(ctx, subject, self.new)


class Notes:
    """Writes the notes. `change` is called for each changed record, so only those are read."""

    def __init__(self, campaign: Path) -> None:
        self.folder = campaign / NOTES
        self._former: list[Subject] = []
        self._changed: dict[str, Subject] = {}
        self._listed_at = 0
        self._notices: list[str] = []

    def change(self, key: str, old: Fields | None, new: Fields | None) -> None:
        self._changed.pop(key, None)
        if old:
            self._former.append(Subject(id=key, **old))
        if new:
            self._changed[key] = Subject(id=key, **new)

    def add_links(self, texts: Iterable[str]) -> None:
        """Record each `[[spelling]]` in `texts` that names a changed subject, so it gets a note.

        Format 1 did not save these spellings.
        """
        named = {key_of(name): one for one in self._changed.values() for name in one.names}
        for name in (name for text in texts if "[[" in text for name in linked_names(text)):
            subject = named.get(key_of(name))
            if subject and name.casefold() not in map(str.casefold, subject.note_names):
                subject.linked_as = [*subject.linked_as, name]

    def write(self, months: MonthNames, like: Path) -> list[str]:
        """Write the notes of the changed subjects, and return notices.

        A new note takes the permissions of `like`.
        """
        wanted: dict[str, tuple[str, list[str]]] = {}
        for subject in self._changed.values():
            wanted |= _notes_of(subject, months)
        earlier: dict[str, list[str]] = {}
        for subject in self._former:
            for stem, (text, _) in _notes_of(subject, months).items():
                earlier.setdefault(stem, []).append(text)
        former = {name for subject in self._former for name in subject.names}
        for stem in [*(earlier.keys() - wanted.keys()), *wanted]:
            text, aliases = wanted.get(stem, ("", []))
            self._rewrite(stem, text, earlier.get(stem, []), aliases, former, like)
        notices, self._notices = self._notices, []
        self._former, self._changed = [], {}
        return notices

    def _rewrite(
        self,
        stem: str,
        text: str,
        earlier: list[str],
        aliases: list[str],
        former: set[str],
        like: Path,
    ) -> None:
        path = self.folder / f"{stem}.md"
        try:
            was = read_utf8(path) if path.exists() else ""
        except Refusal as refusal:
            # What cannot be read cannot be kept, so it is not written over.
            self._notices.append(f"{NOTES}/{path.name} is left as it is. {refusal}")
            return
        now, has_own = rewritten(was, stem, text, earlier, aliases, former)
        if not now.strip():
            path.unlink(missing_ok=True)
        elif canonical(now) != canonical(was):
            self.folder.mkdir(exist_ok=True)
            write_atomic(path, now.encode(), durable=has_own, like=itself_or(path, like))

    def renamed(
        self, subjects: Callable[[], Mapping[str, Fields]], *, force: bool = False
    ) -> list[Renamed]:
        """Find the notes that the player has renamed, by the name mark inside each file.

        Notes that are gone, and whose marks are now in files of other names. Unless forced, it
        looks only if the folder has changed since it last did.
        """
        try:
            if (changed_at := self.folder.stat().st_mtime_ns) == self._listed_at and not force:
                return []
            # A campaign may have thousands of notes, and a Path for each would slow its opening.
            files = os.listdir(self.folder)  # noqa: PTH208
        except OSError:
            return []
        self._listed_at = changed_at
        stems = {unicodedata.normalize("NFC", f[:-3]) for f in files if f.endswith(".md")}
        ours, missing = set(), {}
        for key, fields in subjects().items():
            for name in (fields["name"], *fields.get("also", ())):
                ours.add(stem := name if name in stems else file_stem(name))
                if stem not in stems and fields["sort"] != "thread":
                    missing[name_mark(stem)] = key, name
        found: dict[str, list[str]] = {}
        for stem in stems - ours if missing else ():
            if (mark := self._mark_in(stem)) in missing and "conflict" not in stem.lower():
                found.setdefault(mark, []).append(stem)
        return [Renamed(*missing[mark], new[0]) for mark, new in found.items() if len(new) == 1]

    def _mark_in(self, stem: str) -> str:
        try:
            block = BLOCK.search(read_utf8(self.folder / f"{stem}.md"))
        except Refusal:
            return ""
        return block[1] if block else ""


def _notes_of(subject: Subject, months: MonthNames) -> dict[str, tuple[str, list[str]]]:
    """The text and aliases of each of a subject's notes, by the file's stem."""
    if not (names := subject.note_names):
        return {}
    stem = file_stem(subject.name)
    notes = {stem: (_about(subject, months), [name for name in subject.names if name != stem])}
    # Obsidian offers an alias as one types, but follows a bare link only to a file.
    for other in map(file_stem, names[1:]):
        if other.casefold() not in map(str.casefold, notes):
            notes[other] = f"Another name of [[{stem}]].", []
    return notes


def _about(subject: Subject, months: MonthNames) -> str:
    since = f"{capital(subject.standing)}, in the tale since {format_date(subject.day, months)}."
    also = subject.also and f"Also called {join_words(map(plain, subject.also))}."
    return "\n\n".join(filter(None, (f"*{since}*", also or "", contained(subject.note))))
