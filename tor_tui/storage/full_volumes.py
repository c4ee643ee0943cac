"""Checking on opening that every full volume belongs to the newest volume's history.

A sync from a shorter history can replace an early volume together with its twin, and leave the
later ones untouched. So each is checked, but is read only if it has changed since the last check.
"""

import zlib
from contextlib import suppress

from tor_tui.storage import index
from tor_tui.storage.save import Save
from tor_tui.storage.volume import volume_path

_CHECKED = "checked-volumes"


def refuse_mixed_histories(save: Save) -> None:
    """Raise `Damaged` if a full volume is of another history. Other damage is left to readers."""
    # Maps a volume's expected mark, size and time to its expected mark and checksum.
    before, checked = index.read(save.folder, _CHECKED), {}
    for number, mark in enumerate(save.follows, 1):
        with suppress(OSError):
            status = (path := volume_path(save.folder, number)).stat()
            stamp = f"{mark} {status.st_size} {status.st_mtime_ns}"
            if not (content := before.get(stamp)):
                content = f"{mark} {zlib.crc32(data := path.read_bytes())}"
                # Parsing is slow, and a volume that holds the expected mark needs none.
                if content not in before.values() and f'"mark":"{mark}"'.encode() not in data:
                    save.refuse_if_foreign(number)
            checked[stamp] = content
    if save.holds_lock and checked != before:
        index.write(save.folder, _CHECKED, checked)
