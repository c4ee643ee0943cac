"""Reading and saving the composer's draft, which a sync tool may replace at any time."""

import re
from contextlib import suppress

from tor_tui.campaign.sync.file_state import set_aside
from tor_tui.common.errors import Refusal
from tor_tui.common.files import failure_reason, read_utf8
from tor_tui.common.text import clean
from tor_tui.storage import folders
from tor_tui.storage.save import Save

# A rewording names its entry by number, which in another history is another passage.
_REWORDING = re.compile(r"^/edit [0-9]+\+* ", re.M)
_BEGUN_IN = re.compile(r"\n<!-- tor-tui history (\S+) -->\s*\Z")


class Draft:
    def __init__(self, save: Save) -> None:
        self._save, self._folder = save, save.folder.parent
        # The file's text when it was last read or written here.
        self._known = folders.read_draft(self._folder)

    def set_aside_unreadable(self) -> list[str]:
        """Move a draft that is not UTF-8 to `kept/`, before it is written over. Returns notices."""
        path = self._folder / folders.DRAFT
        try:
            if path.is_file():
                read_utf8(path)
        except Refusal as refusal:
            with suppress(OSError):
                kept = set_aside(self._folder, folders.DRAFT, path.read_bytes())
                path.unlink()
                return [f"{refusal} It is now {kept}."]
        return []

    def read(self) -> str:
        self._known = text = folders.read_draft(self._folder)
        if begun := _BEGUN_IN.search(text):
            text = text[: begun.start()]
            if not self._save.descends_from(begun[1]):
                # It may have been an aside, so it is not offered as story.
                return _REWORDING.sub("/note ", text)
        return text

    def write(self, text: str) -> list[str]:
        """Save the draft, and return notices.

        A different draft that has arrived from elsewhere is first copied to `kept/`.
        """
        notices, there = self.set_aside_unreadable(), folders.read_draft(self._folder)
        if there != self._known and _BEGUN_IN.sub("", there).strip() not in text:
            try:
                kept = set_aside(self._folder, folders.DRAFT, there.encode())
            except OSError as error:
                raise Refusal(f"Your draft could not be saved: {failure_reason(error)}.") from error
            notices.append(f"Another draft arrived while you were writing. It is kept as {kept}.")
        if _REWORDING.search(text):
            text += f"\n<!-- tor-tui history {self._save.identity} -->\n"
        folders.write_draft(self._folder, text)
        self._known = clean(text)
        return notices
