"""The journal's entries, and the typed facts that become them."""

from collections.abc import Sequence
from typing import Any, ClassVar

from tor_tui.common.model import Model
from tor_tui.engine.dice import Die
from tor_tui.engine.shapes import Tone

# Kinds whose text is Markdown, and kinds that head what follows. Any other is a line of rules.
PASSAGES = ("prose", "author", "note")
HEADINGS = ("chapter", "scene")
EDITABLE = (*PASSAGES, *HEADINGS, "deed")
# The kind of a procedure's one sentence, unless that is a deed.
SUMMARY = "summary"
# Keys of `data`: the first entry of the procedure that an entry sums up, and the words for a blow.
SUMS_UP, BLOW = "sums_up", "blow"
_NOT_RULES = (*PASSAGES, *HEADINGS, "deed", "scene_end")
# Kinds whose text may begin with the player's own words or dice, and is kept exactly as given.
AS_TYPED = (*EDITABLE, "dice", "import", "lonelog", "lore", "reminder", "table", "telling")


class Entry(Model):
    """One journal entry, in a form that can be displayed without loading a game."""

    id: int
    kind: str
    day: int
    text: str
    detail: str = ""
    mark: str = ""
    tone: Tone = "plain"
    scene: int | None = None
    dice: list[Die] = []
    data: dict[str, Any] = {}
    # For a passage put in from the Markdown, its place after the entry whose id it shares.
    # Odd places hold prose and even places asides, so that any mixture of the two has a place.
    added: int = 0
    # The first entry of each `Summarised` procedure that was under way, outermost first.
    within: list[int] = []

    @property
    def full_text(self) -> str:
        """The entry's text, preceded by the description of the blow if it is a roll in a fight."""
        return f"{self.data[BLOW]} {self.text}" if BLOW in self.data else self.text

    @property
    def number(self) -> str:
        """A unique label: `12`, or `12+` and `12++` for passages added after entry 12."""
        return f"{self.id}{'+' * self.added}" if self.added else str(self.id)

    def with_added(self, text: str, place: int = 1) -> "Entry":
        scene, kind = None if self.kind == "scene_end" else self.scene, added_kind(place)
        return Entry(id=self.id, kind=kind, day=self.day, text=text, scene=scene, added=place)


def added_kind(place: int) -> str:
    return "prose" if place % 2 else "note"


def entry_id(number: int | str) -> int:
    return int(str(number).rstrip("+"))


class Fact(Model):
    """A typed result that formats its own journal text. Its fields become the entry's JSON data."""

    kind: ClassVar[str]
    mark: ClassVar[str] = "·"

    def as_text(self) -> str:
        return self.kind

    def as_detail(self) -> str:
        """The entry's second line, which is shown less prominently than its text."""
        return ""

    def tone(self) -> Tone:
        return "plain"


def is_rule(entry: Entry) -> bool:
    return entry.kind not in _NOT_RULES


def is_story(entry: Entry) -> bool:
    return not is_rule(entry) and entry.kind != "note"


def faces_text(dice: Sequence[Die]) -> str:
    """Dice as plain text, with those that do not count in parentheses."""
    return " ".join(str(die) if die.counts else f"({die})" for die in dice)
