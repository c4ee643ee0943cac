"""Passages of another history: kept in `kept/` for the player, and listed to be offered back."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from tor_tui.common.files import write_atomic
from tor_tui.common.model import Model
from tor_tui.common.text import count, fold
from tor_tui.engine.entry import Entry
from tor_tui.engine.records import Record, entries_between

if TYPE_CHECKING:
    from tor_tui.storage.save import Save

KEPT = "kept"
_LISTS = "other"
# How many entries are searched, on opening, for passages that have arrived since they were kept.
_RECHECKED = 1_000
# A comment or a fence may run over several paragraphs, which then cannot be parted.
_SPANNING = re.compile(r"%%|<!--|```|~~~")


class Reclaimed(Record):
    """Records that the `Passages` with this id were added to the journal, or declined."""

    kind = "reclaimed"


class Passages(Model):
    id: str
    # The first entry of this history that could repeat one of them.
    since: int
    entries: list[Entry]

    @property
    def file(self) -> str:
        return f"{KEPT}/other-history-{self.id}.md"


def wording(text: str) -> str:
    """A text's words alone, for comparing texts regardless of escapes and formatting."""
    return " ".join(re.findall(r"[^\W_]+", fold(text))) or text.strip()


def _paragraphs(text: str) -> list[str]:
    return [text] if _SPANNING.search(text) else re.split(r"\n\s*\n", text.strip())


def not_among(entries: Iterable[Entry], known: Iterable[Entry]) -> list[Entry]:
    """The entries, each without the paragraphs that are known already."""
    seen = {wording(part) for entry in known for part in _paragraphs(entry.text)}
    left = []
    for entry in entries:
        if new := [part for part in _paragraphs(entry.text) if wording(part) not in seen]:
            left.append(entry.model_copy(update={"text": "\n\n".join(new)}))
    return left


class OtherPassages:
    def __init__(self, save: "Save") -> None:
        self._save = save

    @cached_property
    def _listed(self) -> list[Passages]:
        """The passages on offer, read from `save/other/`.

        Deleting a file in `kept/` withdraws its offer.
        """
        save, found = self._save, []
        for path in sorted((save.folder / _LISTS).glob("*.json")):
            with suppress(OSError, ValueError):
                one = Passages.model_validate_json(path.read_bytes())
                if one.id == path.stem and self._path(one).exists() and not self._settled(one):
                    here = entries_between(save, one.since, one.since + _RECHECKED)
                    one.entries = not_among(one.entries, here)
                    found.append(one)
        return found

    def _path(self, passages: Passages) -> Path:
        return self._save.folder.parent / passages.file

    def _settled(self, passages: Passages) -> bool:
        return passages.id in self._save.records(Reclaimed.kind)

    def forget(self) -> None:
        """Clear the cached lists, so that they are read again. Needed after an undo."""
        vars(self).pop("_listed", None)

    def waiting(self) -> list[Passages]:
        return [one for one in self._listed if one.entries and not self._settled(one)]

    def missing(self, entries: Sequence[Entry]) -> list[Entry]:
        """The entries that are neither in this history nor already on offer."""
        if not entries:
            return []
        offered = [entry for one in self.waiting() for entry in one.entries]
        here = self._save.after(min(entry.id for entry in entries) - 1)
        return not_among(entries, [*here, *offered])

    def set_aside_missing(self, entries: Sequence[Entry]) -> str:
        """Save the missing entries in `kept/`.

        Returns a notice if there were any; raises OSError.
        """
        from tor_tui.journal.pages import JournalPage

        if not (entries := self.missing(entries)):
            return ""
        save = self._save
        text = JournalPage(save.head.state["months"], entries).text.encode()
        since = min(max(entry.id for entry in entries), save.next_entry) - len(entries)
        one = Passages(id=sha256(text).hexdigest()[:8], since=max(since, 1), entries=entries)
        listed = save.folder / _LISTS / f"{one.id}.json"
        for path, data in ((self._path(one), text), (listed, one.model_dump_json().encode())):
            path.parent.mkdir(exist_ok=True)
            if not path.exists():
                write_atomic(path, data, like=save.newest.path)
        self.forget()
        if self._settled(one):
            return ""
        return (
            f"This save lacks {count(len(entries), 'passage')} from another history of the "
            f"campaign, now kept in {one.file}. /reclaim adds what is missing to the journal."
        )
