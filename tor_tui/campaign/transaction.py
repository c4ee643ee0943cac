"""A line as a transaction: it runs on a copy of the state, and is stored whole or not at all."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from pydantic import ValidationError

from tor_tui.campaign.build_view import view_of
from tor_tui.campaign.rulebook import Rewind, rulebook
from tor_tui.campaign.sync.open_edits import OpenEdits
from tor_tui.campaign.view import Turn, View
from tor_tui.common.errors import Refusal
from tor_tui.common.faults import log_fault
from tor_tui.common.model import UnknownId
from tor_tui.common.text import shorten
from tor_tui.content.catalogue import Catalogue, catalogue, commands_in
from tor_tui.content.collection import SavedCopy
from tor_tui.content.packs import passed_over
from tor_tui.engine import driver
from tor_tui.engine.context import Context, Scope
from tor_tui.engine.records import Edit, Past
from tor_tui.engine.shapes import Reply
from tor_tui.games import game_named
from tor_tui.journal.chapter_files import start_chapter_files
from tor_tui.solo.state import SoloContext, SoloState, status
from tor_tui.storage.patch import difference
from tor_tui.storage.save import SPOILT_STEP, Save
from tor_tui.storage.volume import Damaged, Step


def context_for(state: dict[str, Any], past: Past, scope: Scope | None = None) -> SoloContext:
    """A private copy of a saved state, to play on. Without a `scope` it has a new catalogue."""
    rules = rulebook(state["game"])
    scope = scope or Catalogue(rules.kinds, past.records(SavedCopy.kind)).active
    with scope():
        copy = cast(SoloState, rules.read_state(game_named(state["game"]).state, state))
    return Context(copy, rules, past, scope)


def store(
    save: Save, ctx: SoloContext, line: str, *, final: bool = False
) -> tuple[Step | None, View]:
    """Save a line's changes, and return the step (if any) and the new view.

    A state that cannot be read back, or shown, is never saved.
    """
    start_chapter_files(ctx)
    with ctx.scope():
        state, content = ctx.state.model_dump(mode="json"), catalogue()
    if not ctx.entries and _is_as_saved(state, save, ctx):
        state = save.head.state
    check = context_for(state, save, ctx.scope)
    check.records = ctx.records
    view = view_of(check)
    if not view.choices:
        raise LookupError("nothing is on offer")
    # An edited pack must not turn a line that changes nothing into a step to undo.
    if ctx.entries or state != save.head.state:
        for record in (*content.to_keep(state, ctx.records.changes), *_tables_to_keep(ctx)):
            ctx.records.put(record)
    step = save.commit(
        shorten(line, 80), state, _summary(check), ctx.entries, ctx.records.changes, final=final
    )
    return step, view


def _tables_to_keep(ctx: SoloContext) -> list[SavedCopy]:
    """Copies, for the save, of the pack tables used by any script that began on this line.

    With them the script still works if the pack is removed.
    """
    throws = [line for line in commands_in(ctx.records.changes) if line.startswith("/table ")]
    if not throws:
        return []
    from tor_tui.solo.tables.kept import copies_for_script

    with ctx.scope():
        return list(copies_for_script(throws))


def _is_as_saved(state: dict[str, Any], save: Save, ctx: SoloContext) -> bool:
    """Whether `state` equals the saved state, once both have been through the model.

    An upgraded state may lack a field that has a default, or have its fields in another order.
    """
    if not save.head.state:
        return False
    if not difference(save.head.state, state):
        return True
    saved = context_for(save.head.state, save, ctx.scope)
    with ctx.scope():
        return not difference(saved.state.model_dump(mode="json"), state)


class Transactions:
    """Runs lines against a save, and keeps the current view."""

    def __init__(self, save: Save) -> None:
        self.save = save
        ctx, self.view = _first_view(save)
        self._open_edits = OpenEdits(save)
        # Errors in the player's packs, each with whether the player has been told of it.
        self._pack_errors = dict.fromkeys(_pack_errors(ctx), False)

    def take_pack_notices(self) -> list[str]:
        """A notice of errors in the player's packs. Each is reported once per run."""
        errors = [error for error, reported in self._pack_errors.items() if not reported]
        self._pack_errors |= dict.fromkeys(errors, True)
        return [passed_over(errors)] if errors else []

    def snapshot(self) -> SoloContext:
        return context_for(self.save.head.state, self.save)

    def refresh_view(self) -> None:
        self.view = view_of(self.snapshot())

    def run(self, line: str, act: Callable[[SoloContext], None]) -> Turn:
        ctx = None
        try:
            ctx = self.snapshot()
            with ctx.scope():
                act(ctx)
            self._open_edits.protect(ctx, line)
            if replay := next(
                (r for r in ctx.requests if isinstance(r, driver.ReplayLastLine)), None
            ):
                return self._replay(replay)
            rewind = next((r for r in ctx.requests if isinstance(r, Rewind)), None)
            turn = self._rewind(back=rewind.back) if rewind else self._commit(ctx, line)
        except Refusal as refusal:
            # The refusal may be caused by content that a pack error left out.
            errors = _pack_errors(ctx) if ctx else []
            return Turn(refusal=f"{refusal} {passed_over(errors)}" if errors else str(refusal))
        except Exception as error:
            fault = log_fault(error)
            return Turn(
                refusal=f"A fault in the program stopped this, and nothing changed ({fault})."
            )
        self._pack_errors = dict.fromkeys(_pack_errors(ctx), False) | self._pack_errors
        return turn

    def _commit(self, ctx: SoloContext, line: str) -> Turn:
        step, self.view = store(self.save, ctx, line)
        self._open_edits.record_line(line, ctx.replies)
        revised = step is not None and Edit.kind in step.records
        return Turn(entries=ctx.entries, replies=ctx.replies, revised=revised)

    def _rewound(self, *, back: bool) -> tuple[Step, SoloContext]:
        step, state = self.save.to_rewind(back=back)
        try:
            ctx = context_for(state, self.save)
        except (ValueError, LookupError, TypeError) as error:
            raise Refusal(SPOILT_STEP) from error
        for kind, pairs in step.records.items():
            ctx.records.changes[kind] = {key: pair[0 if back else 1] for key, pair in pairs.items()}
        return step, ctx

    def _rewind(self, *, back: bool) -> Turn:
        from tor_tui.campaign.undo_text import as_typed, described

        step, rewound = self._rewound(back=back)
        self.save.rewind(_summary(rewound), back=back)
        left, self.view = self.view, view_of(self.snapshot())
        what = described(step, (self.view if back else left).choices)
        said = Reply(f"{'Undone' if back else 'Redone'}: {what}")
        turn, passage = Turn(replies=[said], revised=True), as_typed(step)
        return replace(turn, restored=passage) if back else replace(turn, redone=passage)

    def _replay(self, replay: driver.ReplayLastLine) -> Turn:
        step, before = self._rewound(back=True)
        line = step.line
        if line.endswith("…"):
            raise Refusal("The last line was too long to be kept whole. /undo takes it back.")
        # It is tried on a copy first, so that a refusal undoes nothing.
        try:
            replay.run(line, before)
        except Refusal:
            # The faces typed with it may be too many or too few for the throw as it now is.
            line = line.partition("=")[0].strip() or "="
            replay.run(line, self._rewound(back=True)[1])
        self._rewind(back=True)
        return replace(self.run(line, lambda ctx: replay.run(line, ctx)), revised=True)


def _pack_errors(ctx: SoloContext) -> list[str]:
    with ctx.scope():
        return catalogue().errors(unshown=True)


def _first_view(save: Save) -> tuple[SoloContext, View]:
    try:
        ctx = context_for(save.head.state, save)
        ctx.state.names  # noqa: B018 a save with no hero is damaged
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Damaged(save.newest.path, _why_unread(error)) from error
    try:
        return ctx, view_of(ctx)
    except Refusal:
        raise
    except Exception as error:
        # Reporting a bug as damage would make `mend` set a good volume aside.
        if save.newest.unlike_its_copy:
            raise Damaged(save.newest.path, "its state cannot be read") from error
        raise Refusal(
            f"A fault in the program keeps this campaign from opening ({log_fault(error)}). "
            "Nothing was changed."
        ) from error


def _why_unread(error: Exception) -> str:
    details = error.errors() if isinstance(error, ValidationError) else []
    causes = (detail.get("ctx", {}).get("error") for detail in details)
    unknown = next((cause for cause in causes if isinstance(cause, UnknownId)), None)
    return str(unknown) if unknown else "its state cannot be read"


def _summary(ctx: SoloContext) -> dict[str, str]:
    state = ctx.state
    return {
        "title": state.title,
        "game": state.game,
        "hero": state.hero.name,
        "date": state.date,
        "place": status(ctx) or state.place,
        "theme": state.theme,
    }
