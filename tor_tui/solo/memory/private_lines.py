"""Which rules entries show the player's private notes, for exports and the journal's files."""

from tor_tui.engine.entry import Entry
from tor_tui.engine.entry_kinds import READERS

# In the journal's files it opens a private line, or a private second line. A line that is read
# back from there, by an import or a repair, has lost its kind and is known by this.
PRIVATE_MARK = "※"


def is_private_line(entry: Entry) -> bool:
    """Whether a whole entry is private. It is, unless its kind is declared otherwise."""
    return READERS.get(entry.kind, "none") == "none" or entry.mark == PRIVATE_MARK


def has_private_detail(entry: Entry) -> bool:
    """Whether an entry's second line is private, being a note of the player's or a secret."""
    return (
        READERS.get(entry.kind) == "first line"
        or entry.data.get("change") == "taken up"
        or entry.detail.startswith(PRIVATE_MARK)
    )
