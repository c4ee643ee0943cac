"""Finding the volumes of a history that this save has replaced, and the passages in them.

When a sync replaces a volume, three copies may survive: its twin, the sync tool's conflict copy,
and the copy that each sitting leaves in `save/index/` (see `played.py`).
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.common.files import rename
from tor_tui.engine.entry import Entry, entry_id
from tor_tui.engine.records import Edit, Fields, entry_at, with_edits
from tor_tui.storage import index, played
from tor_tui.storage.full_volumes import refuse_mixed_histories
from tor_tui.storage.other_passages import not_among
from tor_tui.storage.save import UNDONE, Save
from tor_tui.storage.volume import COPIES, Step, Volume, numbers_in, volume_path

# How many of the newest volumes get a copy when the campaign is closed.
_PLAYED_VOLUMES = 10


class OtherHistories(NamedTuple):
    # Passages that this history may lack, and the identities of the steps that it lacks.
    entries: list[Entry]
    identities: set[str]
    # Files of this machine's own that hold such steps.
    files: list[Path]
    # Volumes whose twins are missing, behind or of another history.
    stale: list[int]


def find(save: Save, also: Iterable[Path] = ()) -> OtherHistories:
    """Look for other histories, changing only a cache. `also` are more possible volumes."""
    refuse_mixed_histories(save)
    others, unlike = OtherHistories([], set(), [], []), _unlike_twins(save)
    twins = [volume_path(save.folder / COPIES, number) for number in unlike]
    groups = [([twin for path in twins for twin in _volumes_in(path)], True)]
    groups += [
        (list(_volumes_in(path)), True)
        for path, _, identity in played.listed(save.folder)
        if not save.descends_from(identity)
    ]
    brought = [path for path in save.folder.glob("*.json") if not path.stem.isdecimal()]
    groups += [([volume], False) for path in (*brought, *also) for volume in _volumes_in(path)]
    for volumes, own in groups:
        found = list(_foreign_steps(save, volumes))
        if own:
            others.files.extend(dict.fromkeys(volume.path for volume, _, _ in found))
        if (identities := {identity for _, _, identity in found}) - others.identities:
            others.identities.update(identities)
            with suppress(ValueError, LookupError, TypeError):
                written = _written(save, [step for _, step, _ in found])
                others.entries.extend(not_among(written, others.entries))
    sound = {twin.path: twin for twin in groups[0][0]}
    for number, path in zip(unlike, twins, strict=True):
        with suppress(Refusal):
            # Leave a twin that has the same steps, since it may be the volume that is damaged.
            if number <= len(save.head.volumes) and (
                path in others.files
                or path not in sound
                or sound[path].head.steps != save.volume(number).head.steps
            ):
                others.stale.append(number)
    return others


def settle(save: Save, others: OtherHistories) -> None:
    """Move another history's files aside, and refresh the twins. Keep its passages first."""
    if others.files:
        folders = (save.folder / COPIES / f"other-{n}" for n in count(1))
        (aside := next(folder for folder in folders if not folder.exists())).mkdir(parents=True)
        for path in others.files:
            rename(path, aside / path.name)
    for number in others.stale:
        with suppress(Refusal):
            save.volume(number).keep_copy()
    if others.files:
        # Copy this history, since the passages that it shared with the other now rely on it.
        keep_played(save, 1)


def keep_played(save: Save, first: int) -> None:
    """Copy the volumes from `first` on under their identities, and remove outdated copies."""
    newest = save.newest.number
    for number in range(max(first, newest - _PLAYED_VOLUMES + 1), newest + 1):
        with suppress(Refusal):
            volume = save.volume(number)
            played.write(volume, save.identity_at(volume.head.steps))
    ends = [*(step - 1 for step, _ in save.head.volumes[1:]), save.head.steps]
    copies = list(played.listed(save.folder))
    whole = {n for _, n, at in copies if 0 < n <= newest and at == save.identity_at(ends[n - 1])}
    for path, number, identity in copies:
        behind = number in whole and identity != save.identity_at(ends[number - 1])
        if (behind or number <= newest - _PLAYED_VOLUMES) and save.descends_from(identity):
            with suppress(OSError):
                path.unlink()


def _unlike_twins(save: Save) -> list[int]:
    """The volumes that differ from their twins.

    A sync changes the newest volumes, so the search stops at an unchanged one.
    """
    newest, copies = len(save.head.volumes), save.folder / COPIES
    unlike = [number for number in numbers_in(copies) if number > newest]
    for number in range(newest, 0, -1):
        with suppress(OSError):
            data = volume_path(save.folder, number).read_bytes()
            if data == volume_path(copies, number).read_bytes():
                if number < newest:
                    break
                continue
        unlike.append(number)
    return sorted(unlike)


def _volumes_in(path: Path) -> Iterator[Volume]:
    """Yield the volumes in a file: usually one, none if damaged, and two for a git conflict."""
    with suppress(OSError):
        data = path.read_bytes()
        for side in data.splitlines() if data.startswith(b"<<<<<<<") else [data]:
            with suppress(Refusal):
                yield Volume(path, data=side)


def _foreign_steps(save: Save, volumes: Sequence[Volume]) -> Iterator[tuple[Volume, Step, str]]:
    ends = dict(enumerate(["", *save.follows, save.mark_at(save.head.steps)]))
    for volume in volumes:
        marks = volume.marks(ends.get(volume.number - 1, ""))
        ends[volume.number] = marks[-1]
        for step, mark in zip(volume.steps, marks, strict=True):
            if not save.descends_from(identity := f"{step.number}-{mark}"):
                yield volume, step, identity


def _written(save: Save, steps: Sequence[Step]) -> Iterator[Entry]:
    """Yield what the player wrote in these steps, with the steps' edits and undos applied."""
    undone: dict[str, Fields] = {}
    edits: dict[str, Fields] = {}
    index.replay(undone, UNDONE, steps)
    index.replay(edits, Edit.kind, steps)
    entries: dict[int, Entry] = {}
    for step in _with_redone(save, steps):
        if str(step.number) not in undone:
            for entry in map(Entry.model_validate, step.entries):
                entries[entry.id] = entry
                yield from (e for e in with_edits(entry, edits) if _is_own(e, step, edits))
            yield from _jottings(step, save)
    withdrawn = {e["id"] for step in steps for e in step.entries} - entries.keys()
    for key in dict.fromkeys(key for step in steps for key in step.records.get(Edit.kind, {})):
        if (at := entry_id(key)) not in entries and at not in withdrawn:
            yield from _reworded(save, key, edits.get(key), steps[0].number)


def _with_redone(save: Save, steps: Sequence[Step]) -> Iterable[Step]:
    """These steps, preceded by any earlier steps that they redo.

    A redo may bring back a step that both histories have, and that this one has left undone.
    """
    first = steps[0].number
    targets = {step.target for step in steps if step.target and not step.undoes}
    shared = [save.step(n) for n in sorted(targets) if n < first and n <= save.head.steps]
    return [*shared, *steps]


def _is_own(entry: Entry, step: Step, edits: dict[str, Fields]) -> bool:
    if entry.kind in ("scene", "chapter", "deed"):
        # The program also generates these kinds. Only those that the player typed are wanted.
        typed = entry.text[:30] in step.line or not step.line.startswith(("/", "?", "="))
        return entry.number in edits or (typed and (entry.kind == "deed" or step.line[0] == "/"))
    return entry.kind in ("prose", "note")


def _reworded(save: Save, key: str, edit: Fields | None, parted: int) -> Iterator[Entry]:
    """Yield the other history's wording of a shared entry, if it differs from this one's.

    `parted` is the number of the step at which the two histories diverged.
    """
    at = entry_id(key)
    first = next((e for step, e in save.saved(at, at + 1) if step < parted), None)
    # Where its kind cannot be known, it is taken for an aside, so that nothing private gets out.
    entry = first or Entry(id=at, kind="note", day=save.head.state["day"], text="")
    entry = entry.with_added("", key.count("+")) if key.endswith("+") else entry
    text = entry.text if edit is None else edit["text"]
    here = entry_at(save, key)
    if text and not (here and here.text == text):
        kind = entry.kind if entry.kind in ("note", "deed") else "prose"
        yield entry.model_copy(update={"text": text, "kind": kind})


def _jottings(step: Step, save: Save) -> Iterator[Entry]:
    """Yield the notes that a step added to people, places and threads, if this save lacks them.

    They are private, so they are yielded as asides.
    """
    for key, (old, new) in step.records.get("subject", {}).items():
        before, here = (old or {}).get("note", ""), save.records("subject").get(key, {})
        added = (new or {}).get("note", "").removeprefix(before).strip()
        if new and added and added not in here.get("note", ""):
            text = f"{new['name']}: {added}"
            yield Entry(id=save.next_entry, kind="note", day=save.head.state["day"], text=text)
