"""A note for each name of a person or a place, so that `[[Hador]]` leads somewhere in a vault.

The program owns the text between two marks, and its own aliases. The rest is the player's.
"""

import json
import re
import unicodedata
from pathlib import Path

from tor_tui.core.errors import Refusal
from tor_tui.core.files import read_text, write_whole
from tor_tui.core.records import Fields
from tor_tui.core.text import capital, listed, one_line
from tor_tui.story.memory.subjects import Subject
from tor_tui.tale.markdown import contained, plain
from tor_tui.tale.sealed import digest, even, front_matter
from tor_tui.world.calendar import MonthNames, format_date

NOTES = "notes"
_CLOSE = "<!-- tor-tui keeps the lines above. Write your own below. -->"
BLOCK = re.compile(
    rf"<!-- tor-tui name (.*?) ([0-9a-f]{{16}}) -->(.*?)(?:{re.escape(_CLOSE)}|\Z)", re.S
)
# What some file system or Obsidian will not have in a name.
_UNSAFE = re.compile(r'[\\/:*?"<>|#^\[\]]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)
_ALIASES = re.compile(r"^aliases:(.*)\n((?:[ \t]*-[ \t].*\n)*)", re.M)
_ITEM = re.compile(r"""\s*("(?:\\.|[^"\\])*"|'(?:''|[^'])*'|[^,]+)""")
_LONGEST_BYTES = 160


def file_stem(name: str) -> str:
    stem = one_line(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name))).lstrip(". ")
    if len(stem.encode()) > _LONGEST_BYTES:
        return f"{stem.encode()[:_LONGEST_BYTES].decode(errors='ignore')} {digest(name)[:6]}"
    return f"_{stem}" if _DEVICE.match(stem) or not stem else stem


class Notes:
    """Told of each change to a record, so that no note is looked at without cause."""

    def __init__(self, campaign: Path) -> None:
        self.folder = campaign / NOTES
        self._former: set[str] = set()
        self._changed: dict[str, Subject] = {}

    def change(self, key: str, old: Fields | None, new: Fields | None) -> None:
        self._changed.pop(key, None)
        if old and old["sort"] != "thread":
            self._former |= {*Subject(id=key, **old).names}
        if new and new["sort"] != "thread":
            self._changed[key] = Subject(id=key, **new)

    def write(self, months: MonthNames) -> None:
        wanted: dict[str, tuple[str, list[str]]] = {}
        for subject in self._changed.values():
            stem = file_stem(subject.name)
            # Obsidian offers an alias as one types, but follows a bare link only to a file.
            for other in subject.also:
                if file_stem(other).casefold() != stem.casefold():
                    wanted[file_stem(other)] = f"Another name of [[{stem}]].", []
            wanted[stem] = _about(subject, months), [n for n in subject.names if n != stem]
        for stem in {*map(file_stem, self._former)} - wanted.keys():
            self._rewrite(stem, "", [])
        for stem, (text, aliases) in wanted.items():
            self._rewrite(stem, text, aliases)
        self._former, self._changed = set(), {}

    def _rewrite(self, stem: str, text: str, aliases: list[str]) -> None:
        path = self.folder / f"{stem}.md"
        try:
            was = read_text(path) if path.exists() else ""
        except Refusal:
            # What cannot be read cannot be kept, so it is not written over.
            return
        front, body = front_matter(was)
        above, below = "", body
        if found := BLOCK.search(body):
            above, below = body[: found.start()], body[found.end() :]
            if digest(found[3]) != found[2]:
                ours = {*even(text).split("\n")} - {""}
                theirs = (line for line in found[3].split("\n") if even(line) not in ours)
                below = "\n".join(theirs).strip() + below
        mark = f"<!-- tor-tui name {digest(stem)[:6]} {digest(text)} -->"
        parts = above, text and f"{mark}\n{text}\n\n{_CLOSE}", below
        body = "\n\n".join(part.strip("\n") for part in parts if part.strip())
        now = _with_aliases(front, aliases, self._former) + body + "\n"
        if not now.strip():
            path.unlink(missing_ok=True)
        elif even(now) != even(was):
            self.folder.mkdir(exist_ok=True)
            write_whole(path, now.encode(), durable=bool(above.strip() or below.strip() or front))


def _about(subject: Subject, months: MonthNames) -> str:
    since = f"{capital(subject.standing)}, in the tale since {format_date(subject.day, months)}."
    also = subject.also and f"Also called {listed(map(plain, subject.also))}."
    return "\n\n".join(filter(None, (f"*{since}*", also or "", contained(subject.note))))


def _with_aliases(front: str, ours: list[str], former: set[str]) -> str:
    """Front matter with these aliases and the player's own, and its other keys as they were."""
    keys = "".join(front.splitlines(keepends=True)[1:-1])
    items = []
    if found := _ALIASES.search(keys):
        keys = keys[: found.start()] + keys[found.end() :]
        items = _ITEM.findall(found[1].strip().removeprefix("[").removesuffix("]"))
        items += [line.strip()[1:] for line in found[2].splitlines()]
    quoted = {name: json.dumps(name, ensure_ascii=False) for name in (*ours, *former)}
    known = {form for name, text in quoted.items() for form in (name, text, f"'{name}'")}
    items = [quoted[name] for name in ours] + [i.strip() for i in items if i.strip() not in known]
    keys = "aliases:\n" * bool(items) + "".join(f"  - {item}\n" for item in items) + keys
    return f"---\n{keys}---\n" if keys.strip() else ""
