"""Checking a whole campaign for damage, and repairing what is found."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tor_tui.campaign.campaign import Campaign
from tor_tui.campaign.sync.other_histories import keep_other_histories, passages_in
from tor_tui.common.errors import Refusal
from tor_tui.common.files import failure_reason, read_utf8
from tor_tui.engine.entry import Entry
from tor_tui.engine.records import Record
from tor_tui.journal.chapter_files import JOURNAL
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.scenes import close_scene, open_scene
from tor_tui.storage import folders, repair
from tor_tui.storage.conflicts import has_markers
from tor_tui.storage.other_passages import not_among
from tor_tui.storage.save import Save
from tor_tui.storage.volume import Damaged, Volume


def damage_in(folder: Path) -> list[Damaged]:
    """Read the whole save and return the damage found, without changing anything."""
    if found := repair.damage(folder / folders.SAVE):
        return found
    try:
        save = Campaign(folder, read_only=True).save
        for _ in save.after():
            pass
        for number in range(1, len(save.head.volumes) + 1):
            _read_records(save.volume(number))
    except Damaged as damaged:
        return [damaged]
    return []


def _read_records(volume: Volume) -> None:
    """Validate every record in a volume, and raise `Damaged` if one is invalid.

    Play reads records only on demand, so it might not meet the damage until much later.
    """
    models = {model.kind: model for model in Record.__subclasses__()}
    for step in volume.steps:
        for kind in step.records.keys() & models.keys():
            for key, both in step.records[kind].items():
                for fields in filter(None, both):
                    try:
                        models[kind].model_validate({"id": key, **fields})
                    except ValueError as error:
                        raise Damaged(volume.path, "one of its records cannot be read") from error


def mend(folder: Path) -> list[str]:
    """Repair all the damage in a campaign. Returns a sentence for each thing that was done."""
    said: list[str] = []
    passages: Sequence[Entry] = ()
    lock, rewritten = folders.lock_campaign(folder), False
    aside = folder / folders.SAVE / repair.ASIDE
    try:
        earlier, shown = set(aside.glob("*.json")), None
        while found := damage_in(folder):
            if shown is None:
                shown = _journal_texts(folder)
            mended = repair.mend(folder / folders.SAVE, found)
            if mended.said[0] in said:
                raise Refusal(f"save/{found[0].path.name} could not be mended: {found[0].why}.")
            said += mended.said
            passages, rewritten = mended.passages or passages, mended.rewritten or rewritten
        save = Save(folder / folders.SAVE, holds_lock=True)
        # The journal may be ahead of what was restored, or be another history's.
        ahead = not_among((e for text in shown or () for e in passages_in(save, text)), passages)
        history_notices = keep_other_histories(save, sorted(set(aside.glob("*.json")) - earlier))
        history_notices += filter(None, [save.other_passages.set_aside_missing(ahead)])
        if rewritten:
            # Only now, since each step above may need to read it.
            repair.clear_markdown(folder / folders.SAVE)
        repair.make_copies(folder / folders.SAVE)
    except OSError as error:
        raise Refusal(f"The campaign could not be mended: {failure_reason(error)}.") from error
    finally:
        lock.release()
    if said:
        with Campaign(folder) as campaign:
            turn = campaign.transact("what the journal held", lambda p: _add_entries(p, passages))
            said += [*campaign.notices, *turn.notices, *filter(None, [turn.refusal])]
    return said + history_notices


def _journal_texts(folder: Path) -> list[str]:
    texts = []
    for path in sorted((folder / JOURNAL).rglob("*.md")):
        with suppress(Refusal):
            if not has_markers(text := read_utf8(path)):
                texts.append(text)
    return texts


def _add_entries(ctx: SoloContext, entries: Sequence[Entry]) -> None:
    for entry in entries:
        if entry.kind == "scene":
            open_scene(ctx, entry.text)
        elif entry.kind == "scene_end":
            close_scene(ctx)
        else:
            ctx.tell(entry.text, kind=entry.kind, mark=entry.mark, detail=entry.detail)
