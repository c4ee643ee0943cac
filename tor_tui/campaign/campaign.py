"""An open campaign. `submit` runs a typed line, saves it and updates the Markdown.

The first screen is drawn from the cached view, so whatever brings in rules is imported on use.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from tor_tui.campaign import view_cache
from tor_tui.campaign.sync.draft import Draft
from tor_tui.campaign.sync.guard import SyncGuard
from tor_tui.campaign.view import Turn, View
from tor_tui.campaign.view_cache import CachedView
from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.faults import suppress_and_log
from tor_tui.common.text import clean
from tor_tui.engine import driver
from tor_tui.engine.completion import complete
from tor_tui.engine.parser import is_choice, is_dice, is_faces
from tor_tui.engine.records import Past
from tor_tui.engine.shapes import Completion, Preview
from tor_tui.storage import folders, other_histories
from tor_tui.storage.save import Save

if TYPE_CHECKING:
    from tor_tui.solo.state import SoloContext

# Room for a command's name in front of the longest passage.
_LONGEST_LINE = limits.PASSAGE + 100


class Campaign:
    """An open campaign. Front ends play it by `submit`, and draw its `view`."""

    def __init__(self, folder: Path, *, read_only: bool = False, defer_load: bool = False) -> None:
        """Open and lock a campaign. With `read_only` it takes no lock and writes nothing.

        With `defer_load`, only the cached view (if there is one) is available until `load()`.
        """
        self.folder = folder
        # Notices to show on opening.
        self.notices: list[str] = []
        self._guard = SyncGuard()
        self._lock = None if read_only else folders.lock_campaign(folder)
        try:
            self.save = Save(folder / folders.SAVE, holds_lock=not read_only)
            self._opened_at = self.save.head.steps
            self._began = self._opened_at, self.save.newest.number
            self._watched_at = self._opened_at
            self._draft = Draft(self.save)
            self._draft_notices = [] if read_only else self._draft.set_aside_unreadable()
            self._cached_view = view_cache.read(self.save) if defer_load else None
            self._view_cached_at = self._opened_at if self._cached_view else 0
            if not self._cached_view:
                self._load()
        except BaseException:
            self.close()
            raise

    @property
    def is_deferred(self) -> bool:
        return self._cached_view is not None

    @property
    def view(self) -> View:
        return self._cached_view.view if self._cached_view else self._transactions.view

    @property
    def markdown_pending(self) -> bool:
        return self._guard.markdown_pending

    def load(self) -> None:
        if self.is_deferred:
            self._load()
            self._cached_view = None

    def _load(self) -> None:
        from tor_tui.campaign.sync.mirror import Mirror
        from tor_tui.campaign.sync.other_histories import keep_other_histories
        from tor_tui.campaign.transaction import Transactions
        from tor_tui.storage import conflicts

        self._transactions = Transactions(self.save)
        if self.save.holds_lock:
            folders.remove_unfinished(self.folder)
            history_notices = keep_other_histories(self.save)
            self._guard = SyncGuard(Mirror(self.folder, self.save, self._transactions.run))
            self._guard.run(Mirror.open)
            self.notices = [
                *self._draft_notices,
                *history_notices,
                *conflicts.notices(self.folder),
                *self._guard.take_notices(),
            ]
            self.notices += self._transactions.take_pack_notices()
            if self.save.other_passages.waiting():
                self._transactions.refresh_view()
        self._opened_at = self.save.head.steps

    def cached_view(self) -> CachedView:
        if self._cached_view:
            return self._cached_view
        from tor_tui.campaign.build_view import view_to_cache

        return view_to_cache(self.snapshot(), self.view)

    def _cache_view(self) -> None:
        if self._guard.mirror and self._view_cached_at != self.save.head.steps:
            self._view_cached_at = self.save.head.steps
            with suppress_and_log():
                view_cache.write(self.save, self.cached_view())

    def close(self) -> None:
        if mirror := self._guard.mirror:
            self._guard.write_pending()
            mirror.file_states.write_cache()
            self._cache_view()
            if self.save.head.steps != self._began[0]:
                other_histories.keep_played(self.save, self._began[1])
            self._guard.mirror = None
        if self._lock:
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def past(self) -> Past:
        return self.save

    @property
    def is_resumed(self) -> bool:
        """Whether the campaign has been played before, but not yet in this sitting."""
        head = self.save.head
        return self._opened_at == head.steps and self.save.step(head.steps).line != "new"

    @property
    def draft(self) -> str:
        return self._draft.read()

    def keep_draft(self, text: str) -> None:
        notices = self._draft.write(text)
        (self._guard.mirror or self).notices.extend(notices)

    def snapshot(self) -> "SoloContext":
        """A copy of the campaign's current state, as a context. Changes to it are not saved."""
        from tor_tui.campaign.transaction import context_for

        return context_for(self.save.head.state, self.save)

    def submit(self, typed: str, *, defer_markdown: bool = False) -> Turn:
        """Play a line. A refusal, or a fault in a rule, changes nothing.

        With `defer_markdown` the line is still saved, but its Markdown waits for `update_markdown`.
        """
        try:
            line = self._line(typed)
        except Refusal as refusal:
            return Turn(refusal=str(refusal))
        if not line:
            return Turn()

        def play(ctx: "SoloContext") -> None:
            driver.run(ctx, line)
            ctx.announce(driver.LinePlayed())

        return self.transact(line, play, defer_markdown=defer_markdown)

    def transact(
        self, line: str, act: Callable[["SoloContext"], None], *, defer_markdown: bool = False
    ) -> Turn:
        """Run `act` as one step that can be undone, which the history will call `line`."""
        self.load()
        revised = self._guard.write_pending()
        revised |= self._guard.run(lambda mirror: mirror.sync_before_line())
        turn = self._transactions.run(line, act)
        if not turn.ok:
            return replace(turn, revised=revised)
        self._guard.markdown_pending = True
        revised |= (not defer_markdown and self._guard.write_pending()) or turn.revised
        notices = [*self._guard.take_notices(), *self._transactions.take_pack_notices()]
        return replace(turn, revised=revised, notices=notices)

    def update_markdown(self) -> Turn:
        """Write the Markdown that `defer_markdown` put off, if it is still pending."""
        return Turn(revised=self._guard.write_pending(), notices=self._guard.take_notices())

    def retitle(self, title: str) -> None:
        self.load()
        self.save.retitle(title)
        self._transactions.refresh_view()
        self._guard.run(lambda mirror: mirror.update_markdown())

    def watch(self) -> Turn:
        """Read in changes to the Markdown and to episodes. It is cheap to call every second."""
        from tor_tui.adventures import index

        with suppress_and_log():
            index.watch()
        revised = self._guard.write_pending() | self._guard.run(lambda mirror: mirror.watch())
        turn = Turn(revised=revised, notices=self._guard.take_notices())
        # The recap reads several volumes, so it waits for a pause in play.
        if self._watched_at == self.save.head.steps:
            self._cache_view()
        self._watched_at = self.save.head.steps
        return turn

    def preview(self, typed: str) -> Preview | None:
        """The dice and odds of the roll that a line would make, or None if it has no preview."""
        with suppress_and_log():
            if (line := self._line(typed)).startswith(("/", "?")):
                ctx = self.snapshot()
                command, args, _ = driver.read(ctx, line)
                return command.apply(command.preview, ctx, args) if command.preview else None
        return None

    def view_after(self, line: str) -> View | None:
        """The view that a line would lead to. None if it throws dice, so as not to reveal them."""
        from tor_tui.campaign.build_view import view_of

        with suppress_and_log():
            ctx = self.snapshot()
            driver.run(ctx, line)
            # The other hero's sheet would not show what this hero's choice does.
            other = ctx.state.company and ctx.state.acting != self.save.head.state["acting"]
            if not other and ctx.state.throws == self.save.head.state["throws"]:
                return view_of(ctx)
        return None

    def complete(self, text: str) -> list[Completion]:
        with suppress_and_log():
            return complete(self.snapshot(), text)
        return []

    def _means_faces(self, line: str) -> bool:
        """Whether a line of bare numbers should be read as the faces of the player's own dice."""
        view = self.view
        if dice := view.awaiting:
            # A 1 is too few for several dice, so there it can only mean the one choice.
            return is_faces(line) or (is_choice(line) and (dice.number == 1 or line != "1"))
        if not is_faces(line):
            return False
        first = view.choices[0]
        return first.chance is not None or (bool(view.doing) and self._throws_dice(first.line))

    def _throws_dice(self, line: str) -> bool:
        """Whether a line would throw dice, found by trying it on a copy of the state."""
        ctx = self.snapshot()
        ctx.state.own_dice = True
        with suppress_and_log():
            driver.run(ctx, line)
            return bool((frame := ctx.innermost) and frame.wait and frame.wait.dice)
        return False

    def _line(self, typed: str) -> str:
        if len(typed) > _LONGEST_LINE:
            limits.within(len(typed), limits.PASSAGE, "characters in a passage")
        line = clean(typed).strip()
        if self._means_faces(line):
            line = f"1 = {line}"
        number, sign, faces = line.partition("=")
        if not is_choice(number.strip()) or (sign and not is_dice(sign + faces)):
            # Chinese and Japanese indent a paragraph with wide spaces.
            indent = re.match("\u3000*", typed.lstrip(" \t\n"))
            return indent[0] + line if indent and line[:1] not in "/?=" else line
        choices = self.view.choices
        if not 1 <= int(number) <= len(choices):
            if draft := next((draft for draft in self.view.drafts if draft.numeric), None):
                return draft.line + line
            raise Refusal(
                f"There is no choice {int(number)}: the last is {len(choices)}. "
                "To write a number as prose, put /write before it."
            )
        chosen = choices[int(number) - 1].line
        return f"{chosen.removesuffix('=')} ={faces}".strip() if sign else chosen
