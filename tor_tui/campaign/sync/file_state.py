"""What each Markdown file held when it was last read or written, so that `stat` shows a change."""

import os
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tor_tui.common.files import write_atomic
from tor_tui.journal.chapter_files import JOURNAL, ChapterFile, ChapterFiles
from tor_tui.storage import index
from tor_tui.storage.other_passages import KEPT
from tor_tui.storage.save import Save

_NAME = "markdown"
Stamp = tuple[int, int]


class FileState(NamedTuple):
    modified: int
    size: int
    content: str
    # Empty unless the file is as the program would write it, apart from whitespace and the like.
    checksum: str = ""
    front: str = ""


def content_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


class FileStates:
    """Tracks what each Markdown file last held, to detect changes made outside the program.

    Only a cache: if it is lost, stale or from another machine, the files are read again.
    """

    def __init__(self, folder: Path, save: Save) -> None:
        self.folder, self._save = folder, save
        self._kept = kept = index.read(save.folder, _NAME)
        try:
            if not save.descends_from(kept["history"]):
                raise ValueError("it is another history's")
            self.step: int = int(kept["step"])
            self.files = {name: FileState(*seen) for name, seen in kept["files"].items()}
            # Files that are out of date with the save.
            self.outdated: set[str] = set(kept["owed"])
        except (LookupError, TypeError, ValueError, AttributeError):
            self.step, self.files, self.outdated = 0, {}, set()

    def write_cache(self) -> None:
        files = {name: list(seen) for name, seen in self.files.items()}
        now = {"step": self.step, "files": files, "owed": sorted(self.outdated)}
        now["history"] = self._save.identity
        if now != self._kept:
            index.write(self._save.folder, _NAME, now)
            self._kept = now

    def stamp(self, name: str) -> Stamp:
        try:
            # Every file is looked at on opening, and making a Path takes longer than looking.
            status = os.stat(f"{self.folder}/{name}")  # noqa: PTH116
        except OSError:
            return 0, 0
        return status.st_mtime_ns, status.st_size

    def has_changed(self, name: str) -> bool:
        return name not in self.files or self.files[name][:2] != self.stamp(name)

    def read(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except FileNotFoundError:
            return b""

    def knows(self, name: str, data: bytes) -> bool:
        """Whether these bytes are blank or already seen, so overwriting them loses nothing."""
        seen = self.files.get(name)
        return not data.strip() or (seen is not None and seen.content == content_of(data))

    def set_aside(self, name: str, data: bytes) -> str:
        return set_aside(self.folder, name, data)


def set_aside(folder: Path, name: str, data: bytes) -> str:
    """Copy a file's bytes into `kept/`, where nothing is overwritten. Returns the copy's path.

    The copy is named by a hash of its content, so different texts from two machines cannot clash.
    """
    (folder / KEPT).mkdir(exist_ok=True)
    path = folder / KEPT / f"{Path(name).stem}-kept-{content_of(data)[:6]}.md"
    while path.exists() and path.read_bytes() != data:
        path = path.with_stem(f"{path.stem}-again")
    write_atomic(path, data, like=folder / name)
    return f"{KEPT}/{path.name}"


def disown(save: Save, identities: Collection[str]) -> None:
    """Mark the Markdown for rewriting if it came from one of these histories.

    Their passages must already have been kept.
    """
    kept = index.read(save.folder, _NAME)
    if kept.get("history") not in identities:
        return
    folder, files = save.folder.parent, {}
    ours = ChapterFiles(save.records(ChapterFile.kind)).spans()
    for path in (*folder.glob("*.md"), *folder.glob(f"{JOURNAL}/**/*.md")):
        name = path.relative_to(folder).as_posix()
        seen = FileState(*kept["files"].get(name, (0, 0, "")))
        if seen.content == content_of(data := path.read_bytes()):
            if name in ours or path.parent == folder:
                files[name] = list(seen)
                continue
            if seen.front:
                set_aside(folder, name, data)
            path.unlink()
    now = {"step": 0, "files": files, "owed": sorted(files), "history": save.identity}
    index.write(save.folder, _NAME, now)
