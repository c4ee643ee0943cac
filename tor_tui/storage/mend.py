"""Finding damage in a save, and putting the last good copies in its place."""

import shutil
from itertools import count
from pathlib import Path

from tor_tui.core.errors import Refusal
from tor_tui.core.files import write_whole
from tor_tui.storage.index import INDEX
from tor_tui.storage.volume import COPIES, Damaged, Volume, newest_number, volume_path

ASIDE = "damaged"


def damage(folder: Path) -> list[Damaged]:
    """Read every volume of a save."""
    found = []
    for number in range(1, newest_number(folder) + 1):
        try:
            Volume(volume_path(folder, number))
        except Damaged as damaged:
            found.append(damaged)
    return found


def mend(folder: Path, found: list[Damaged]) -> list[str]:
    """Restore each damaged volume, deleting nothing. Returns what was done, a sentence each."""
    done, newest = [], newest_number(folder)
    for damaged in found:
        name = damaged.path.name
        copy = folder / COPIES / name
        if _sound(copy):
            aside = _set_aside(folder, damaged.path)
            write_whole(damaged.path, copy.read_bytes())
            done.append(f"save/{name} ({damaged.why}) is restored from its copy.{aside}")
            continue
        number = int(damaged.path.stem)
        if number == 1:
            raise Refusal(
                f"save/{name} is damaged ({damaged.why}) and so is its copy. Put back either from "
                "a backup. The story itself is whole in the journal folder."
            )
        # Each volume holds the state as it stood at its end, so play can go on from the one before.
        for later in range(number, newest + 1):
            _set_aside(folder, volume_path(folder, later))
            _set_aside(folder, volume_path(folder / COPIES, later))
        journal = _set_aside(folder, folder.parent / "journal")
        done.append(
            f"save/{name} ({damaged.why}) has no good copy, so the campaign goes back to the end "
            f"of the volume before. Later volumes are in save/{ASIDE}."
            + journal.replace("The damaged file", "The journal as it was")
        )
        shutil.rmtree(folder / INDEX, ignore_errors=True)
        break
    return done


def _sound(path: Path) -> bool:
    try:
        Volume(path)
    except Damaged:
        return False
    return True


def _set_aside(folder: Path, path: Path) -> str:
    if not path.exists():
        return ""
    (folder / ASIDE).mkdir(exist_ok=True)
    names = (folder / ASIDE / f"{path.stem}-{n}{path.suffix}" for n in count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    return f" The damaged file is kept as save/{ASIDE}/{aside.name}."
