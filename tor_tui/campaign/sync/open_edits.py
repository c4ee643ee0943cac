"""Protects a passage that is changed in the player's editor while open in `/edit`."""

from collections.abc import Sequence

from tor_tui.common.errors import Refusal
from tor_tui.engine.entry import PASSAGES
from tor_tui.engine.records import Edit, entry_at
from tor_tui.engine.shapes import Reply
from tor_tui.journal.read.merge import merge_over
from tor_tui.solo.state import SoloContext
from tor_tui.storage import index
from tor_tui.storage.save import Save

_INDEX, _MOST = "editing", 10


class OpenEdits:
    """Remembers each entry's text as it was when opened in `/edit`, to detect a clash later.

    The texts are kept on disk, so that they survive a restart as the draft does.
    """

    def __init__(self, save: Save) -> None:
        self._save = save

    def _texts(self) -> dict[str, str]:
        return index.read(self._save.folder, _INDEX)

    def protect(self, ctx: SoloContext, line: str) -> None:
        """If a line has reworded an entry that has changed since it was opened, keep both."""
        if line.startswith("/edit ") and (edits := ctx.records.changes.get(Edit.kind)):
            texts = self._texts()
            for number in edits.keys() & texts.keys():
                _keep_both(ctx, number, texts[number])

    def record_line(self, line: str, replies: Sequence[Reply]) -> None:
        """After an accepted line, record which entries it opened or closed for editing."""
        opened = {r.subject: r.text for r in replies if r.screen in ("edit", "editor")}
        if self._save.holds_lock and (opened or line.startswith("/edit ")):
            texts = self._texts()
            closed = opened or line.split()[1:2]
            others = [pair for pair in texts.items() if pair[0] not in closed]
            if (now := dict(others[-_MOST:]) | opened) != texts:
                index.write(self._save.folder, _INDEX, now)


def _keep_both(ctx: SoloContext, number: str, opened: str) -> None:
    saved, edit = entry_at(ctx.past, number), ctx.records.get(Edit, number)
    if saved is None or edit is None or saved.text == opened or saved.text in edit.text:
        return
    if saved.kind not in PASSAGES:
        raise Refusal(
            f"That has been changed to “{saved.text}” since you opened it. "
            f"To reword it still, open it again with /edit {number}."
        )
    merge_over(ctx, saved, opened)
    ctx.reply(Reply("It was also changed in your editor, and the journal keeps that too."))
