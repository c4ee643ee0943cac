"""Copies of the volumes that were written on this machine, each named by its identity.

No other history's file can have such a name, so they outlast a sync of the whole folder.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tor_tui.common.files import write_atomic
from tor_tui.storage.index import INDEX
from tor_tui.storage.volume import Volume

_NAME = re.compile(r"played-([0-9]{1,9})-([0-9]{1,12}-[0-9a-f]+)\.json")


def write(volume: Volume, identity: str) -> None:
    path = volume.path.parent / INDEX / f"played-{volume.number}-{identity}.json"
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        write_atomic(path, volume.data, durable=False, like=volume.path)


def listed(folder: Path) -> Iterator[tuple[Path, int, str]]:
    """Each copy's path, volume number and identity."""
    for path in sorted((folder / INDEX).glob("played-*.json")):
        if named := _NAME.fullmatch(path.name):
            yield path, int(named[1]), named[2]
