"""Where campaigns live, what they may be called, and who holds one."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from tor_tui.core import limits
from tor_tui.core.errors import Refusal
from tor_tui.core.files import UNFINISHED, cause, data_folder, write_whole
from tor_tui.core.text import clean, name_key, shorten, slug, suggestion
from tor_tui.storage.volume import Volume, newest_number, volume_path

SAVE = "save"
DRAFT = "draft.md"
# The data folder's other uses, and names that Windows keeps for devices.
_RESERVED = re.compile(r"tables|foes|heroes|bin|con|prn|aux|nul|com\d|lpt\d")


class Listed(NamedTuple):
    """`summary` has `title`, `game`, `hero`, `date` and `place`, unless there is `trouble`."""

    name: str
    summary: dict[str, str]
    trouble: str = ""


def folder_for(name: str) -> Path:
    """The folder that a campaign of this name has, or would have."""
    if re.search(r"[/\\]|^\s*\.", name) or clean(name) != name or "\n" in name:
        raise Refusal(
            "A campaign's name cannot hold a slash or a control character, or begin with a dot."
        )
    limits.within(len(name), limits.TITLE, "characters for a campaign's name")
    plain = name if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,47}", name) else slug(name)
    if not plain:
        raise Refusal("A campaign's name needs at least one letter or digit.")
    return data_folder() / (f"{plain}-campaign" if _RESERVED.fullmatch(plain) else plain)


def folders() -> list[Path]:
    """Every campaign, the last played first."""
    found = [save for save in data_folder().glob(f"[!.]*/{SAVE}") if save.is_dir()]

    def played(save: Path) -> float:
        newest = volume_path(save, newest_number(save))
        return (newest if newest.exists() else save).stat().st_mtime

    return [save.parent for save in sorted(found, key=played, reverse=True)]


def find(name: str) -> Path:
    if ((folder := folder_for(name)) / SAVE).is_dir():
        return folder
    known = {folder.name: folder for folder in folders()}
    for other, folder in known.items():
        if name_key(other) == name_key(name):
            return folder
    raise Refusal(f"There is no campaign “{shorten(name)}”.{suggestion(name, known)}")


def listing() -> list[Listed]:
    found = []
    for folder in folders():
        try:
            head = Volume(volume_path(folder / SAVE, newest_number(folder / SAVE))).head
            found.append(Listed(folder.name, head.summary))
        except Refusal as refusal:
            found.append(Listed(folder.name, {}, str(refusal)))
    return found


def hold(folder: Path) -> BaseFileLock:
    """Take a campaign for this process alone. The system lets go if the process is killed."""
    lock = FileLock(folder / SAVE / "lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(
            f"{folder.name} is already open in another terminal. Close it there first."
        ) from None
    except OSError as error:
        raise Refusal(f"Cannot write in {folder}: {cause(error)}.") from error
    return lock


def sweep(folder: Path) -> None:
    """Remove the half-written files that a kill leaves."""
    for path in folder.rglob(f".*{UNFINISHED}"):
        with suppress(OSError):
            path.unlink()


def read_draft(folder: Path) -> str:
    try:
        return clean((folder / DRAFT).read_text(encoding="utf-8-sig", errors="replace"))
    except OSError:
        return ""


def write_draft(folder: Path, text: str) -> None:
    try:
        write_whole(folder / DRAFT, clean(text).encode())
    except OSError as error:
        raise Refusal(f"Your draft could not be saved: {cause(error)}.") from error
