"""Renaming, copying, moving, archiving, deleting and restoring campaigns. Nothing is destroyed."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tor_tui.campaign import library
from tor_tui.campaign.campaign import Campaign
from tor_tui.campaign.repair import damage_in
from tor_tui.common import files
from tor_tui.common.errors import FileInTheWay, Refusal
from tor_tui.common.files import data_folder, failure_reason, typed_path
from tor_tui.common.text import join_words, name_key, one_line, shorten, suggestion
from tor_tui.storage import archive as storage_archive
from tor_tui.storage import folders, vault
from tor_tui.storage.folders import display_name


class NameTaken(Refusal):
    """A campaign cannot be restored under the name that it had."""


@contextmanager
def _locked(name: str, doing: str) -> Iterator[Path]:
    folder = folders.find(name)
    lock = folders.lock_campaign(folder)
    try:
        if sys.platform == "win32":
            # Windows will neither move nor read a folder's locked file.
            lock.release()
        yield folder
    except OSError as error:
        raise Refusal(
            f"{display_name(folder)} could not be {doing}: {failure_reason(error)}."
        ) from error
    finally:
        lock.release()


def _copy(folder: Path, to: Path, *ignored: str, independent: bool = False) -> None:
    """Copy a campaign's folder, whole or not at all, skipping the `ignored` patterns.

    With `independent`, the campaign's symlinked subfolders are copied as real folders.
    """
    with folders.staging_folder(to.parent) as staging:
        ignore = shutil.ignore_patterns(*ignored)
        shutil.copytree(folder, staging, symlinks=True, ignore=ignore, dirs_exist_ok=True)
        for part in storage_archive.linked_parts(folder) if independent else ():
            (staging / part.name).unlink()
            shutil.copytree(part, staging / part.name, symlinks=True, ignore=ignore)
        files.rename(staging, to)


def _move_folder(folder: Path, to: Path) -> None:
    """Move a campaign's folder, so that a complete copy exists at every moment."""
    if to.resolve().is_relative_to(folder.resolve()):
        raise Refusal("A campaign cannot be moved into itself.")
    to.parent.mkdir(parents=True, exist_ok=True)
    targets = {part.name: part.resolve() for part in storage_archive.linked_parts(folder)}
    folders.remember(to)
    try:
        files.rename(folder, to)
    except OSError as error:
        if error.errno != errno.EXDEV:
            folders.forget(to)
            raise
        _copy(folder, to)
        shutil.rmtree(folder)
    folders.forget(folder)
    # A relative link would now lead somewhere else.
    for name, target in targets.items():
        if target.is_dir() and (to / name).resolve() != target:
            (to / name).unlink()
            (to / name).symlink_to(target, target_is_directory=True)


def _retitle(folder: Path, title: str) -> str:
    """Change a campaign's title. Returns the notices from opening it, each on a new line."""
    with Campaign(folder) as campaign:
        campaign.retitle(one_line(title))
        return "".join(f"\n{said}" for said in campaign.notices)


def rename(name: str, new: str) -> str:
    with _locked(name, "renamed") as folder:
        Campaign(folder, read_only=True)
        was, to = display_name(folder), folder.with_name(folders.folder_for(new).name)
        if to != folder:
            _move_folder(folder, folders.free_folder(new, folder.parent, but=folder))
    notices = _retitle(to, new)
    return f"{was} is now {display_name(to)}.{notices}"


def copy(name: str, new: str) -> str:
    with _locked(name, "copied") as folder:
        Campaign(folder, read_only=True)
        _copy(folder, to := folders.free_folder(new), ".git", independent=True)
    notices = _retitle(to, new)
    # Or else the start screen would offer to continue the copy, in place of the tale itself.
    folders.list_after(to, folder)
    return f"{display_name(folder)} is copied as {display_name(to)}.{notices}"


def move(name: str, within: str) -> str:
    """Put a campaign's folder inside another, such as a vault."""
    with _locked(name, "moved") as folder:
        if (to := library.parent_folder(within) / folder.name).exists():
            raise Refusal(f"{to} is there already.")
        _move_folder(folder, to)
    return f"{display_name(to)} is now in {to}. {vault.sync_advice(to)}".strip()


def add(typed: str) -> str:
    """Add a campaign's folder to the list without moving it."""
    folder = Path(os.path.abspath(typed_path(typed)))  # noqa: PTH100 a link keeps its own name
    if not folders.is_campaign(folder):
        vault.check_save_came(folder)
        raise Refusal(f"{folder} is not a campaign's folder: it has no save in it.")
    if folder.resolve() not in (known.resolve() for known in folders.campaign_folders()):
        folders.check_free(folder.name)
        try:
            folders.remember(folder)
        except OSError as error:
            raise Refusal(f"The list could not be changed: {failure_reason(error)}.") from error
    said = f"{display_name(folder)} is on the list. Its folder stays at {folder}."
    return f"{said} {vault.sync_advice(folder)}".strip()


def archive(name: str, typed: str = "", *, replace: bool = False) -> str:
    with _locked(name, "archived") as folder:
        file = typed_path(typed, or_here=True).absolute()
        file = file / f"{folder.name}.zip" if file.is_dir() else file
        if file.resolve().is_relative_to(folder.resolve()):
            raise Refusal("Put the archive outside the campaign's folder.")
        if not file.parent.is_dir():
            raise Refusal(f"There is no folder {file.parent}.")
        if file.exists() and not (replace and file.is_file()):
            raise FileInTheWay(f"{file} is there already.")
        left_out = storage_archive.pack(folder, file)
    said = (
        f"{display_name(folder)} is archived as {file}. It is the whole campaign, with your "
        "asides, jottings and all that was struck or undone. "
        "To share the story, export a book."
    )
    if left_out:
        said += f" Left out, as links to other folders or to nothing: {join_words(left_out)}."
    return said


def delete(name: str) -> str:
    with _locked(name, "deleted") as folder:
        last = max((int(old.parent.name) for old in binned()), default=0)
        slots = (data_folder() / folders.BIN / str(number) for number in count(last + 1))
        _move_folder(folder, to := next(slot for slot in slots if not slot.exists()) / folder.name)
    return f"{display_name(to)} is in the bin, from which it can be restored."


def binned() -> list[Path]:
    """The deleted campaigns in the bin, most recently deleted first.

    Each is inside a numbered folder, since names may repeat.
    """
    found = (data_folder() / folders.BIN).glob("*/[!.]*")
    kept = [f for f in found if f.parent.name.isdecimal() and folders.is_campaign(f)]
    return sorted(kept, key=lambda folder: -int(folder.parent.name))


def restore(source: str, new: str = "") -> str:
    """Restore a campaign from an archive's path or a name in the bin, renamed `new` if given."""
    file = typed_path(source)
    try:
        if file.is_file():
            return _unpack(file, new)
    except OSError as error:
        raise Refusal(
            f"{shorten(file.name)} could not be restored: {failure_reason(error)}."
        ) from error
    if file.suffix.lower() == ".zip" or len(file.parts) != 1:
        raise Refusal(f"There is no archive {file}.")
    keys = {name_key(source), name_key(folders.folder_for(source).name)}
    for folder in binned():
        if name_key(folder.name) in keys:
            return restore_binned(folder, new)
    hint = suggestion(source, (folder.name for folder in binned()))
    raise Refusal(f"“{shorten(source)}” is neither a file nor a campaign in the bin.{hint}")


def restore_binned(folder: Path, new: str = "") -> str:
    try:
        _move_folder(folder, to := _place_for(folder.name, new))
    except OSError as error:
        raise Refusal(
            f"{display_name(folder)} could not be restored: {failure_reason(error)}."
        ) from error
    with suppress(OSError):
        folder.parent.rmdir()
    return _restored(to, new)


def _unpack(file: Path, new: str) -> str:
    with folders.staging_folder(data_folder()) as staging:
        to = _place_for(storage_archive.unpack(file, staging), new)
        if damage := damage_in(staging):
            raise Refusal(
                f"In {file.name}, save/{damage[0].path.name} is damaged: {damage[0].why}."
            )
        files.rename(staging, to)
    return _restored(to, new)


def _place_for(old: str, new: str) -> Path:
    try:
        return folders.free_folder(new or old)
    except Refusal as refusal:
        raise NameTaken(f"{refusal} Give it another name to restore it under.") from None


def _restored(folder: Path, new: str) -> str:
    notices = _retitle(folder, new) if new else ""
    return f"{display_name(folder)} is restored.{notices}"
