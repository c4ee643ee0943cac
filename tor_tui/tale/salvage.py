"""The entries that can still be made out in the journal's Markdown when their volume is lost."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tor_tui.core.entry import Entry
from tor_tui.core.errors import Refusal
from tor_tui.core.files import read_text
from tor_tui.core.markdown import plain_words
from tor_tui.tale.lonelog.notation import RECORDED
from tor_tui.tale.markdown import uncontained
from tor_tui.tale.sealed import unsealed

# Passages and scenes bear their ids. What stands between is counted on from the last of them.
_MARK = re.compile(
    r'^(?:<!-- (prose|note|author) ([0-9]{1,9})(\+?) -->|<a id="entry-([0-9]{1,9})"></a>)\n', re.M
)
_LABEL = re.compile(r"\A(\*\*Aside\.\*\*|\*From the adventure:\*)\n")
_RULE = re.compile(r"> ([^\w\s]) (?:<a id=[^>]*></a>)?(.+)(?:\n> (.+))?")


def salvaged(journal: Path, first: int, end: int, day: int) -> list[Entry]:
    """Those with ids from `first` up to `end`, all dated `day`."""
    found: dict[int, Entry] = {}
    for path in sorted(journal.glob("*.md")):
        with suppress(Refusal):
            entries = _entries(unsealed(read_text(path)).body, day)
            found |= {entry.id: entry for entry in entries if first <= entry.id < end}
    return [found[number] for number in sorted(found)]


def _entries(text: str, day: int) -> Iterator[Entry]:
    parts = _MARK.split(text)
    for kind, passage, added, scene, body in zip(*[iter(parts[1:])] * 5, strict=True):
        blocks, after = body.strip("\n").split("\n\n"), []
        while len(blocks) > 1 and (blocks[-1] == "⁂" or _RULE.fullmatch(blocks[-1])):
            after.append(blocks.pop())
        number = int(passage or scene)
        if scene:
            title = plain_words(blocks[0].removeprefix("## ")) or "A scene"
            yield Entry(id=number, kind="scene", day=day, text=title, scene=number)
        elif not added and (words := _LABEL.sub("", uncontained("\n\n".join(blocks))).strip()):
            yield Entry(id=number, kind=kind, day=day, text=words)
        for later, block in enumerate(reversed(after), number + 1):
            if rule := _RULE.fullmatch(block):
                words, more = plain_words(rule[2]), plain_words(rule[3] or "")
                yield Entry(id=later, kind=RECORDED, day=day, mark=rule[1], text=words, detail=more)
            else:
                yield Entry(id=later, kind="scene_end", day=day, text="The scene closes.")
