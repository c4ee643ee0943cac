"""What each Markdown file held when it was last read or written, so that `stat` shows a change."""

import os
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tor_tui.core.files import write_whole
from tor_tui.storage import index
from tor_tui.storage.save import Save

KEPT = "kept"
Stamp = tuple[int, int]


class Seen(NamedTuple):
    modified: int
    size: int
    content: str
    # Empty unless the file is as the program would write it, but for an editor's habits.
    seal: str = ""
    front: str = ""


def content_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


class Ledger:
    """A cache. One that is lost, late or another machine's costs only some reading."""

    def __init__(self, folder: Path, save: Save) -> None:
        self.folder, self._save = folder, save
        self._kept = kept = index.read(save.folder, "markdown")
        try:
            if not 0 < kept["step"] <= save.head.steps:
                raise ValueError("it is ahead of the save")
            self.step: int = int(kept["step"])
            self.files = {name: Seen(*seen) for name, seen in kept["files"].items()}
            # Files that are behind the save.
            self.owed: set[str] = set(kept["owed"])
        except (LookupError, TypeError, ValueError, AttributeError):
            self.step, self.files, self.owed = 0, {}, set()

    def keep(self) -> None:
        files = {name: list(seen) for name, seen in self.files.items()}
        now = {"step": self.step, "files": files, "owed": sorted(self.owed)}
        if now != self._kept:
            index.keep(self._save.folder, "markdown", now)
            self._kept = now

    def stamp(self, name: str) -> Stamp:
        try:
            # Every file is looked at on opening, and making a Path takes longer than looking.
            status = os.stat(f"{self.folder}/{name}")  # noqa: PTH116
        except OSError:
            return 0, 0
        return status.st_mtime_ns, status.st_size

    def stirred(self, name: str) -> bool:
        return name not in self.files or self.files[name][:2] != self.stamp(name)

    def read(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except FileNotFoundError:
            return b""

    def knows(self, name: str, data: bytes) -> bool:
        """Whether writing over this would lose nothing."""
        seen = self.files.get(name)
        return not data.strip() or (seen is not None and seen.content == content_of(data))

    def set_aside(self, name: str, data: bytes) -> str:
        """Keep a text where the program never writes again. Returns its path."""
        (self.folder / KEPT).mkdir(exist_ok=True)
        paths = (self.folder / KEPT / f"{Path(name).stem}-kept-{n}.md" for n in count(1))
        path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
        write_whole(path, data)
        return f"{KEPT}/{path.name}"
