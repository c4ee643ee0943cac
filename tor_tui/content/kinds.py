"""A kind of entry that packs can add to, such as gifts or foes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from tor_tui.common.model import Model
from tor_tui.content.shipped import shipped_table

M = TypeVar("M", bound=Model)


class Kind(ABC, Generic[M]):
    """Describes one kind of content, such as foes: where it is found, and how it is checked.

    Subclass it, make one instance, and list that in the game's `kinds`.
    """

    # In a pack, entries stand under `[[section]]` in any TOML file below `folder`.
    folder: ClassVar[str]
    section: ClassVar[str]
    # What an error message calls one entry.
    noun: ClassVar[str]
    plural: ClassVar[str] = ""
    model: type[M]
    # The shipped files that have this section, each with the model of the whole file.
    # The commonest comes first: a lookup reads no further than it must.
    files: ClassVar[Sequence[tuple[str, type[Model]]]]
    # Whether an entry may replace an earlier one of the same id. If so, every lookup reads packs.
    replaces: ClassVar[bool] = False
    # Whether the commands that list this kind show its errors, so that no notice is needed.
    shows_errors: ClassVar[bool] = False
    # The languages of the fenced YAML blocks in a Markdown file that each hold one entry.
    fences: ClassVar[Sequence[str]] = ()
    # What validators are given as their `context` when they read a player's entry.
    context: ClassVar[object] = None

    @abstractmethod
    def id_of(self, entry: M) -> str:
        """The entry's id, which saves use to refer to it."""

    def name_of(self, entry: M) -> str:
        """The entry's name, which the player and the rules use to refer to it."""
        return self.id_of(entry)

    def shipped(self) -> Iterator[Sequence[M]]:
        """The entries of each shipped file in turn."""
        return (getattr(shipped_table(*file), self.section) for file in self.files)

    def tidy(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Normalise the spellings that a player may use, before validation. Raises `Invalid`."""
        return fields

    def check(self, entry: M) -> M:
        """Check a player's entry against the other content that it refers to. Raises `Invalid`."""
        return entry

    def notes(self, entry: M) -> Iterable[str]:
        """Warnings for `tor-tui check` about an entry that is valid, but perhaps not what was
        meant.
        """
        return ()

    def spellings(self, entry: M) -> Iterable[str]:
        """Each way in which a script's command may name the entry."""
        return [self.name_of(entry)]

    def is_used(self, entry: M, saved: Set[str]) -> bool:
        """Whether a campaign uses the entry, given every string in its saved state."""
        return self.id_of(entry) in saved or self.name_of(entry) in saved

    def needs(self, entry: M) -> Iterable[tuple["Kind[Any]", str]]:
        """The kind and name of each entry that must be kept in a save along with this one."""
        return ()

    def placeholder(self, name: str) -> M | None:
        """What stands in for an entry that a save names and no pack has."""
        return None

    def loose_files(self) -> tuple[Sequence[Path], Sequence[str]]:
        """Files of this kind outside any pack, and complaints about those that cannot be read."""
        return (), ()
