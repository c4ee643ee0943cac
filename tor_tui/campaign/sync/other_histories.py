"""Rescuing passages when the save last played here has been replaced, as by a sync tool."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tor_tui.campaign.sync.expected_text import ExpectedTexts
from tor_tui.campaign.sync.file_state import disown
from tor_tui.common.errors import Refusal
from tor_tui.common.files import failure_reason, read_utf8
from tor_tui.common.text import count
from tor_tui.engine.entry import Entry
from tor_tui.engine.records import entries_between
from tor_tui.journal.chapter_files import ChapterFile, ChapterFiles
from tor_tui.journal.checksum import digest, split_checksum
from tor_tui.journal.pages import ENTRIES
from tor_tui.storage import other_histories
from tor_tui.storage.other_passages import not_among, wording
from tor_tui.storage.save import Save


def keep_other_histories(save: Save, also: Iterable[Path] = ()) -> list[str]:
    """Copy any other history's passages to `kept/` before they are overwritten. Returns notices."""
    others = other_histories.find(save, also)
    try:
        kept = save.other_passages.set_aside_missing(others.entries)
        if others.identities:
            disown(save, others.identities)
        other_histories.settle(save, others)
    except OSError as error:
        raise Refusal(
            "This save has replaced another history of the campaign, whose passages could not "
            f"be kept: {failure_reason(error)}. Open it again once that is mended."
        ) from error
    if others.files and not kept:
        return ["This save has replaced another history of the campaign. No passage is missing."]
    return [kept] if kept else []


def passages_in(save: Save, text: str) -> list[Entry]:
    """The passages in another history's journal file, less those that this history shares."""
    from tor_tui.journal.read.salvage import entries_in

    _, body, checksum = split_checksum(text)
    found = [e for e in entries_in(text, save.head.state["day"]) if e.kind in ("prose", "note")]
    if checksum != digest(body):
        # Edits shift the paragraph count, which may split an aside or a comment.
        for entry in found:
            if re.search(r"^ *>", entry.text, re.M) or re.search(r"%%|<!--", ENTRIES.sub("", body)):
                entry.kind = "note"
    ids = [entry.id for entry in found] or [1]
    return not_among(found, (entry for _, entry in save.saved(min(ids), max(ids) + 1)))


def has_diverged(save: Save, span: tuple[int, int], text: str) -> bool:
    """Whether a file from another history lacks text that this save has.

    If it lacks none, the file is merely ahead of the save.
    """
    shown = wording(text)
    own = (
        entry for entry in entries_between(save, *span) if entry.kind in ("prose", "note", "deed")
    )
    return any(wording(line) not in shown for entry in own for line in entry.text.splitlines())


def problems(save: Save) -> list[str]:
    """Messages for `tor-tui check` about passages that only another history has. Writes nothing."""
    found = [
        f"{one.file} holds {count(len(one.entries), 'passage')} of another history that the "
        "journal lacks. /reclaim adds what is missing, and /reclaim none declines it."
        for one in save.other_passages.waiting()
    ]
    with suppress(Refusal):
        if missing := save.other_passages.missing(other_histories.find(save).entries):
            found.append(
                f"This save lacks {count(len(missing), 'passage')} from another history of the "
                "campaign. Opening it keeps what is missing in kept/, and offers it back."
            )
        found += _foreign_files(save)
    return found


def _foreign_files(save: Save) -> Iterator[str]:
    """Yield a message for each journal file written elsewhere with passages that the save lacks.

    A file that the player has changed is left out, since opening will read it in.
    """
    texts = ExpectedTexts(save)
    for name, span in ChapterFiles(save.records(ChapterFile.kind)).spans().items():
        with suppress(Refusal):
            _, body, checksum = split_checksum(text := read_utf8(save.folder.parent / name))
            written_elsewhere = checksum == digest(body) and checksum != digest(
                texts.journal(*span)
            )
            if written_elsewhere and (
                missing := save.other_passages.missing(passages_in(save, text))
            ):
                yield (
                    f"{name} holds {count(len(missing), 'passage')} that the save lacks. "
                    "If a sync tool is still at work, let it finish."
                )
