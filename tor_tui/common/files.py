"""Standard paths, reading text files, and writing files atomically."""

import os
import re
import stat
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import clean

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package; a checkout keeps it alongside.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
CAMPAIGNS = _ROOT / "campaigns"


UNFINISHED = ".unfinished"
# What editors and spreadsheets save. Among all encodings, a short file is often guessed wrong.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16"),
    *("cp1252", "cp1250", "cp1251", "mac-roman"),
)
_WINDOWS_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3)


class Problem(NamedTuple):
    """An error at one line of a player's file."""

    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


def problems_text(problems: Sequence[Problem], most: int) -> str:
    rest = [f"`tor-tui check` names {len(problems) - most:,} more."] if len(problems) > most else []
    return "\n".join([*map(str, problems[:most]), *rest])


def typed_path(typed: str, *, or_here: bool = False) -> Path:
    """Turn typed text into a path, removing any quotes or escapes that a terminal added.

    A blank would mean the current folder and all that is in it, so it is refused unless `or_here`.
    """
    text = typed.strip()
    if text.startswith(tuple("\"'“”")):
        text = text.strip("\"'“”").replace("'\\''", "'")
    elif sys.platform != "win32" and not os.path.lexists(text):
        text = re.sub(r"\\(\W)", r"\1", text)
    if not (text.strip() or or_here):
        raise Refusal("The name or path is blank.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 never raises


def data_folder() -> Path:
    if home := os.environ.get("TOR_TUI_HOME"):
        return Path(home).expanduser()
    if sys.platform == "win32":
        # Not AppData: the Microsoft Store's Python keeps that in a folder that is deleted with it.
        return Path.home() / "Saved Games" / "tor-tui"
    from platformdirs import user_data_path

    return user_data_path("tor-tui", appauthor=False)


def _read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path.name} is not a file.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise Refusal(f"{path.name} is over the limit of 20 MB for a file.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {failure_reason(error)}.") from error


def read_text(path: Path) -> str:
    """Read a player's file as clean text, detecting its encoding."""
    from chardet import detect

    data = _read_bytes(path)
    found = detect(
        data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    if found["encoding"] is None:
        raise Refusal(f"{path.name} is not a text file. Save it as UTF-8 text.")
    return _decoded(path, data, found["encoding"])


def read_utf8(path: Path) -> str:
    """Read a file that this program wrote as clean text. It is UTF-8, so nothing is detected."""
    return _decoded(path, _read_bytes(path), "utf-8-sig")


def _decoded(path: Path, data: bytes, encoding: str) -> str:
    try:
        return clean(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"{path.name} is not UTF-8 text: line {line} is in another encoding. Save it as UTF-8."
        ) from error


def write_atomic(
    path: Path, data: bytes, *, durable: bool = True, like: Path | None = None
) -> None:
    """Write a file atomically. `durable=False` skips the fsync, for a file that can be rebuilt.

    The file keeps its permissions, or takes those of `like`, as a copy of a private file must.
    """
    temporary = path.with_name(f".{path.name}{UNFINISHED}")
    try:
        with temporary.open("wb") as file:
            # There may be no file yet, and some drives have no permissions.
            with suppress(OSError):
                if sys.platform != "win32":
                    os.fchmod(file.fileno(), stat.S_IMODE((like or path).stat().st_mode))
            file.write(data)
            if durable:
                file.flush()
                _sync(file.fileno())
        rename(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        # Windows and some network drives cannot sync a folder; the rename has been made anyway.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                _sync(folder)
            finally:
                os.close(folder)


def itself_or(path: Path, other: Path) -> Path:
    """`path` if it exists, else `other`: the file whose permissions `write_atomic` should copy."""
    return path if path.exists() else other


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Network drives refuse the fuller call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def rename(source: Path, target: Path) -> Path:
    """Rename a file or a folder, replacing any file at `target`. Use this for every rename.

    Windows refuses while a virus scanner or a sync tool is reading it, so there it is retried.
    """
    for pause in _WINDOWS_RETRY_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)


def failure_reason(error: OSError) -> str:
    """An OSError's message in lower case, for use inside a sentence."""
    return (error.strerror or str(error)).lower()
