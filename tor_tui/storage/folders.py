"""Where campaigns are stored, what they may be called, and locking one."""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.files import UNFINISHED, data_folder, failure_reason, write_atomic
from tor_tui.common.text import clean, name_key, shorten, slug, suggestion
from tor_tui.storage.vault import check_save_came
from tor_tui.storage.volume import COPIES, Volume, newest_number, volume_path

SAVE = "save"
DRAFT = "draft.md"
_READING = f"{SAVE}/index/reading.txt"
BIN = "bin"
# The folders of campaigns that lie outside the data folder, one a line.
ELSEWHERE = "elsewhere.txt"
_IGNORED = f"""# These belong to one machine, or are made again at need.
/{SAVE}/lock
/{SAVE}/index/
/{SAVE}/copies/
.*{UNFINISHED}
"""
# The data folder's other uses, and names that Windows keeps for devices.
_RESERVED = re.compile(r"tables|foes|heroes|bin|con|prn|aux|nul|com\d|lpt\d")


class NoSuchCampaign(Refusal):
    """No campaign has the name that was asked for."""


class CampaignListing(NamedTuple):
    """One campaign in the list of campaigns.

    `summary` has `title`, `game`, `hero`, `date` and `place`. If the save cannot be read, `trouble`
    says why, and `summary` has only a title.
    """

    name: str
    summary: dict[str, str]
    trouble: str = ""

    @property
    def whereabouts(self) -> str:
        return self.trouble or "{hero} · {date} · {place}".format(**self.summary)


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


def is_campaign(folder: Path) -> bool:
    try:
        return any(re.fullmatch(r"[0-9]+", p.stem) for p in (folder / SAVE).glob("*.json"))
    except OSError:
        return False


def _elsewhere() -> list[Path]:
    try:
        lines = (data_folder() / ELSEWHERE).read_text("utf-8-sig", "surrogateescape").split("\n")
    except OSError:
        return []
    return [Path(line) for line in dict.fromkeys(lines) if line.strip()]


def _keep_elsewhere(paths: list[Path]) -> None:
    if paths != _elsewhere():
        data_folder().mkdir(parents=True, exist_ok=True)
        text = "".join(f"{path}\n" for path in paths)
        write_atomic(data_folder() / ELSEWHERE, text.encode("utf-8", "surrogateescape"))


def remember(folder: Path) -> None:
    """Add a campaign to the list of outside folders, unless it is in the data folder or bin."""
    home, above = data_folder().resolve(), folder.parent.resolve()
    if "\n" in str(folder):
        raise Refusal("A campaign cannot be kept in a folder with a line break in its name.")
    if above != home and above.parent != home / BIN and folder not in _elsewhere():
        _keep_elsewhere([*_elsewhere(), folder])


def forget(folder: Path) -> None:
    _keep_elsewhere([path for path in _elsewhere() if path != folder])


def check_free(name: str, but: Path | None = None) -> None:
    """Refuse a name that another campaign has, wherever that is stored."""
    for folder in campaign_folders():
        if folder != but and _key(folder.name) == _key(name):
            raise Refusal(f"There is already a campaign called {display_name(folder)}.")


def free_folder(name: str, within: Path | None = None, but: Path | None = None) -> Path:
    """The folder for a new campaign of this name. Refuses if the name or the folder is taken."""
    folder = (within or data_folder()) / folder_for(name).name
    check_free(folder.name, but)
    if folder.exists():
        raise Refusal(f"The folder {folder} is in the way.")
    return folder


@contextmanager
def staging_folder(within: Path) -> Iterator[Path]:
    """A hidden folder to fill and then rename, so that a campaign is either whole or not there."""
    staging = within / f".{secrets.token_hex(4)}{UNFINISHED}"
    try:
        staging.mkdir(parents=True)
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def create_layout(folder: Path) -> None:
    (folder / SAVE).mkdir()
    write_atomic(folder / ".gitignore", _IGNORED.encode(), durable=False)


def _key(name: str) -> str:
    return slug(name) or name_key(name)


def campaign_folders() -> list[Path]:
    """Every campaign, the last played first."""
    found = [save for save in data_folder().glob(f"[!.]*/{SAVE}") if save.is_dir()]
    found += [folder / SAVE for folder in _elsewhere() if is_campaign(folder)]
    found.sort(key=lambda save: _last_written(save).stat().st_mtime, reverse=True)
    return [save.parent for save in found]


def _last_written(save: Path) -> Path:
    newest = volume_path(save, newest_number(save))
    return newest if newest.exists() else save


def list_after(folder: Path, other: Path) -> None:
    """Backdate a campaign's last-played time, so that it is listed just after `other`."""
    with suppress(OSError):
        # Some disks keep time only to two seconds.
        earlier = _last_written(other / SAVE).stat().st_mtime - 2
        os.utime(_last_written(folder / SAVE), (earlier, earlier))


def find(name: str) -> Path:
    folder = folder_for(name)
    # A sync tool may make the save's folder and leave it empty. Twins in it can still be mended.
    if (folder / SAVE).is_dir() and not any((folder / SAVE).rglob("*.json")):
        check_save_came(folder)
    if (folder / SAVE).is_dir():
        return folder
    known = {folder.name: folder for folder in campaign_folders()}
    keys = _key(name), folder.name
    for other, folder in known.items():
        if _key(other) in keys:
            return folder
    check_save_came(folder_for(name))
    for folder in _elsewhere():
        if _key(folder.name) in keys:
            check_save_came(folder)
            raise Refusal(
                f"{folder.name} was in {folder}, which cannot be reached. "
                "If it has moved, `tor-tui add FOLDER` finds it again."
            )
    raise NoSuchCampaign(f"There is no campaign “{shorten(name)}”.{suggestion(name, known)}")


def _title_in_copy(volume: Path) -> dict[str, str]:
    with suppress(Refusal, KeyError):
        return {"title": Volume(volume.parent / COPIES / volume.name).head.summary["title"]}
    return {}


def listing_of(folder: Path) -> CampaignListing:
    newest = volume_path(folder / SAVE, newest_number(folder / SAVE))
    try:
        head = Volume(newest).head
    except Refusal as refusal:
        return CampaignListing(folder.name, _title_in_copy(newest), str(refusal))
    if {"title", "hero", "date", "place"} - head.summary.keys():
        return CampaignListing(folder.name, {}, "Open it to see where it stands.")
    return CampaignListing(folder.name, head.summary)


def display_name(folder: Path) -> str:
    """A campaign's title, in quotation marks. The command line accepts it as a name."""
    return f"“{listing_of(folder).summary.get('title', folder.name)}”"


def listing() -> list[CampaignListing]:
    return [listing_of(folder) for folder in campaign_folders()]


def lock_campaign(folder: Path) -> BaseFileLock:
    """Lock a campaign. The system releases the lock if the process is killed."""
    lock = FileLock(folder / SAVE / "lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(
            f"{display_name(folder)} is already open in another terminal. Close it there first."
        ) from None
    except OSError as error:
        if error.errno in (errno.ENOLCK, errno.EOPNOTSUPP):
            raise Refusal(
                f"{folder} is on a drive that cannot lock files. Keep the campaign on another "
                "drive: move its folder, and `tor-tui add FOLDER` finds it again."
            ) from error
        raise Refusal(f"Cannot write in {folder}: {failure_reason(error)}.") from error
    return lock


def remove_unfinished(folder: Path) -> None:
    """Delete the temporary files left behind if the program was killed while writing."""
    for within, _, names in os.walk(folder):
        for name in names:
            if name.endswith(UNFINISHED) and name.startswith("."):
                with suppress(OSError):
                    Path(within, name).unlink()


def read_draft(folder: Path) -> str:
    try:
        return clean((folder / DRAFT).read_text(encoding="utf-8-sig", errors="replace"))
    except OSError:
        return ""


def write_draft(folder: Path, text: str) -> None:
    try:
        write_atomic(folder / DRAFT, clean(text).encode())
    except OSError as error:
        raise Refusal(f"Your draft could not be saved: {failure_reason(error)}.") from error


def read_reading(folder: Path) -> str:
    """The reading (story, tale or full) last chosen on this machine, or an empty string."""
    try:
        return (folder / _READING).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def write_reading(folder: Path, reading: str) -> None:
    """Save the chosen reading. Failure is ignored, since it is only a preference."""
    with suppress(OSError):
        (folder / _READING).parent.mkdir(exist_ok=True)
        write_atomic(folder / _READING, reading.encode())
