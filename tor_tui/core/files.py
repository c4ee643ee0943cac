"""Reading the files that players bring, and writing ours so that a kill leaves them whole."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tor_tui.core import limits
from tor_tui.core.errors import Refusal
from tor_tui.core.text import clean

UNFINISHED = ".unfinished"


class Problem(NamedTuple):
    """Something amiss in a file that a player brought."""

    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


def problems_text(problems: Sequence[Problem], most: int) -> str:
    rest = [f"`tor-tui check` names {len(problems) - most:,} more."] * (len(problems) > most)
    return "\n".join([*map(str, problems[:most]), *rest])


def typed_path(typed: str) -> Path:
    """A path as it is typed or dragged into a terminal."""
    return Path(os.path.expanduser(typed.strip().strip("\"'“”")))  # noqa: PTH111 never raises


def data_folder() -> Path:
    if home := os.environ.get("TOR_TUI_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tor-tui", appauthor=False)


def read_text(path: Path) -> str:
    """A player's file as clean text, however their editor saved it."""
    from charset_normalizer import from_bytes

    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path.name} is not a file.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise Refusal(f"{path.name} is over the limit of 20 MB for a file.")
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {cause(error)}.") from error
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"])
    # Left to guess, the library may take UTF-8 with one arrow in it for Windows text.
    text = next((one for one in readings if one.encoding == "utf_8"), readings.best())
    if text is None:
        raise Refusal(f"{path.name} is not a text file. Save it as UTF-8 text.")
    return clean(str(text))


def write_whole(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace a file in one step. What can be rebuilt need not wait for the disk."""
    temporary = path.with_name(f".{path.name}{UNFINISHED}")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _replace(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        # Windows and some network drives cannot sync a folder; the rename has been made anyway.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _replace(temporary: Path, path: Path) -> None:
    """Windows will not replace a file while a virus scanner or a sync tool is reading it."""
    for pause in (0.01, 0.03, 0.1, 0.3) * (sys.platform == "win32"):
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.replace(path)


def cause(error: OSError) -> str:
    """Why a file failed, to stand inside a sentence."""
    return (error.strerror or str(error)).lower()
