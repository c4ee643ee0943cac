"""A campaign's folder as one ZIP file, and back."""

import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from tor_tui.core import limits
from tor_tui.core.errors import Refusal
from tor_tui.core.files import UNFINISHED
from tor_tui.core.text import clean, shorten
from tor_tui.storage.shelf import SAVE
from tor_tui.storage.volume import volume_path

_MEGABYTE = 1024 * 1024
_MOST_FILES, _FILE_MEGABYTES, _MEGABYTES = 50_000, 100, 1_000
# What is made again at need, belongs to one machine, or is another program's.
_LEFT_OUT = re.compile(rf"{SAVE}/(lock$|index/)|(.*/)?(\.git|__MACOSX)(/|$)|.*\{UNFINISHED}$", re.I)
_UNSAFE = re.compile(r"^/|(^|/)\.\.[. ]*(/|$)|(^|/)[A-Za-z]:|\\")


def _within_limits(sizes: dict[str, int]) -> None:
    limits.within(len(sizes), _MOST_FILES, "files in an archive")
    for name, size in sizes.items():
        limits.within(size // _MEGABYTE, _FILE_MEGABYTES, f"MB for {shorten(name, 60)}")
    limits.within(sum(sizes.values()) // _MEGABYTE, _MEGABYTES, "MB in an archive")


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not _LEFT_OUT.match(name):
            if _UNSAFE.search(name) or clean(name) != name:
                raise Refusal(f"“{shorten(name, 60)}” could not be restored. Rename that file.")
            yield name, path


def pack(folder: Path, file: Path) -> None:
    """It keeps to the limits of `unpack`, so that what is archived can be restored."""
    files = dict(_files(folder))
    _within_limits({name: path.stat().st_size for name, path in files.items()})
    temporary = file.with_name(f".{file.name}{UNFINISHED}")
    try:
        with zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zip_:
            for name, path in files.items():
                zip_.write(path, f"{folder.name}/{name}")
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)


def unpack(file: Path, folder: Path) -> str:
    """Fill an empty folder. Returns the name that the campaign had."""
    try:
        with zipfile.ZipFile(file) as zip_:
            members = [member for member in zip_.infolist() if not member.is_dir()]
            limits.within(len(members), _MOST_FILES, "files in an archive")
            for member in members:
                name, link = member.filename, stat.S_ISLNK(member.external_attr >> 16)
                if link or _UNSAFE.search(name) or clean(name) != name:
                    raise Refusal(f"{file.name} holds an unsafe path: {shorten(clean(name), 60)}")
            # The library reads no more of a member than the size that it declares.
            _within_limits({f"{m.filename} ({n})": m.file_size for n, m in enumerate(members, 1)})
            root = _root(file, [PurePosixPath(member.filename) for member in members])
            for member in members:
                path = PurePosixPath(member.filename)
                if root in path.parents and not _LEFT_OUT.match(str(path.relative_to(root))):
                    member.filename = str(path.relative_to(root))
                    zip_.extract(member, folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Refusal(f"{file.name} is not a campaign's archive, or is damaged.") from error
    return root.name or file.stem


def _root(file: Path, paths: list[PurePosixPath]) -> PurePosixPath:
    first = volume_path(Path(SAVE), 1).parts
    roots = {path.parents[1] for path in paths if path.parts[-2:] == first}
    if len(roots) != 1:
        raise Refusal(f"{file.name} holds {'several campaigns' if roots else 'no campaign'}.")
    return roots.pop()
