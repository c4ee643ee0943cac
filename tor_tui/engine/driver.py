"""Runs a line: its command, then procedures' steps until the player is needed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.engine import dice
from tor_tui.engine.commands import Command
from tor_tui.engine.context import Context, in_scope
from tor_tui.engine.dice import Dice, Faces
from tor_tui.engine.offers import offers
from tor_tui.engine.params import Args
from tor_tui.engine.parser import as_command, face_words, is_dice, parse, split_faces
from tor_tui.engine.procedure import (
    Ask,
    Call,
    Done,
    Outcome,
    Perform,
    Procedure,
    Step,
    Throw,
    Unwind,
    Wait,
)
from tor_tui.engine.summary import Summarised


@dataclass(frozen=True)
class Settled:
    """Announced when no procedure can advance without the player.

    Listeners may queue procedures.
    """


@dataclass(frozen=True)
class LinePlayed:
    """Announced once after each of the player's lines, when it has settled."""


@dataclass(frozen=True)
class ReplayLastLine:
    """A request to undo the last line and run it again inside the `amended` context manager."""

    amended: Callable[[Context[Any]], AbstractContextManager[None]]

    def run(self, line: str, ctx: Context[Any]) -> None:
        with self.amended(ctx):
            run(ctx, line)


@in_scope
def run(ctx: Context[Any], line: str) -> None:
    """Run one typed line. After a Refusal, `ctx` may be half changed and must be discarded."""
    if not is_dice(line):
        _accept_pending_roll(ctx, line)
    before = {id(frame): frame for frame in ctx.state.stack}
    if is_dice(line):
        ctx.faces = face_words(line[1:])
        frame = ctx.innermost
        if frame and frame.wait and frame.wait.dice:
            resume = frame.method_for(frame.wait.at)
            _run_steps(ctx, frame, resume(ctx, _faces_for(ctx, frame.wait.dice)))
        may_go_on = frame is not None
    else:
        command, args, ctx.faces = read(ctx, line)
        ctx.withdraw_offer(line.partition(" =")[0])
        _run_command(ctx, command, args)
        may_go_on = False
    settle(ctx)
    # Faces typed for a throw that was about to be offered are meant for that throw.
    if ctx.faces is not None and ctx.innermost and (may_go_on or id(ctx.innermost) not in before):
        _run_command(ctx, *read(ctx, offers(ctx)[0].line)[:2])
        settle(ctx)
    if ctx.faces is not None:
        raise Refusal("No dice are thrown here, so there is nothing for “=” to answer.")


@in_scope
def read(ctx: Context[Any], line: str) -> tuple[Command, Args, list[str] | None]:
    """Parse a line into its command, arguments and typed dice faces.

    Refuses a command that is not legal now.
    """
    name, rest = as_command(line)
    command = ctx.rules.find(ctx, name)
    if reason := command.why_not(ctx):
        raise Refusal(reason)
    rest, faces = split_faces(ctx, command, rest)
    return command, parse(ctx, command, rest), faces


@in_scope
def settle(ctx: Context[Any]) -> None:
    """Start queued procedures and announce `Settled`, until nothing more is queued."""
    while True:
        # The first one queued goes on top. Each starts only when it is innermost.
        ctx.state.stack += reversed(ctx.queued)
        ctx.queued.clear()
        if (frame := ctx.innermost) and frame.wait is None:
            _run_steps(ctx, frame, _start(ctx, frame))
            continue
        ctx.announce(Settled())
        if not ctx.queued:
            break
    for running in ctx.state.stack:
        if isinstance(running, Summarised):
            running.mark_entries(ctx)


def begin(ctx: Context[Any], procedure: Procedure) -> None:
    """Run a procedure until it pauses or ends."""
    ctx.state.stack.append(procedure)
    _run_steps(ctx, procedure, _start(ctx, procedure))


def abandon(ctx: Context[Any]) -> None:
    """Abandon the innermost procedure that the player began, and all its children."""
    stack = ctx.state.stack
    while True:
        frame = stack[-1]
        if frame.blocking_reason:
            raise Refusal(frame.blocking_reason)
        _pop(ctx, None).leave(ctx)
        if frame.doing or not (stack and stack[-1].wait and stack[-1].wait.on == "child"):
            break
    if resumed := _resume(ctx, Outcome(success=False, abandoned=True)):
        _run_steps(ctx, *resumed)


def _accept_pending_roll(ctx: Context[Any], line: str) -> None:
    """Accept a pending roll implicitly when the player types an unrelated command.

    This does not happen if the roll has consequences that the player must see first, such as a miss
    in a fight or a roll in an adventure.
    """
    frame = ctx.innermost
    if not (frame and (pending := frame.pending_roll(ctx))):
        return
    if not pending.harmless and any(p.wait and p.wait.on == "line" for p in ctx.state.stack):
        return
    command = ctx.rules.find(ctx, as_command(line)[0])
    if command.anytime or command.belongs_to(frame) or not (reason := command.why_not(ctx)):
        return
    _run_command(ctx, *read(ctx, offers(ctx)[0].line)[:2])
    settle(ctx)
    goes_on = pending.harmless and ctx.rules.current(ctx, command.name).belongs_to(ctx.innermost)
    if not (ctx.interruptible or goes_on):
        raise Refusal(reason)


def _run_command(ctx: Context[Any], command: Command, args: Args) -> None:
    frame = ctx.innermost
    result = command.execute(ctx, args)
    if isinstance(result, Procedure):
        ctx.queued.insert(0, result)
    elif result is not None and frame is not None:
        _run_steps(ctx, frame, result)


def _run_steps(ctx: Context[Any], frame: Procedure, step: Step) -> None:
    while True:
        match step:
            case Ask(at):
                if at not in frame.pause_ids():
                    raise TypeError(f"{at!r} is not among the `pauses` of {type(frame).__name__}")
                frame.wait = Wait(on="player", at=at)
                return
            case Throw(needed, why, then):
                limits.within(needed.number, limits.DICE, "dice in a throw")
                # Looked up even when the program throws, so that any test finds an undeclared
                # continuation.
                at = frame.id_of(then)
                if ctx.faces is None and ctx.state.own_dice and needed.number:
                    frame.wait = Wait(on="dice", at=at, dice=needed, why=why)
                    return
                step = then(ctx, _faces_for(ctx, needed))
            case Call(child, then):
                frame, step = child, _start_child(ctx, frame, "child", frame.id_of(then), child)
            case Perform(line, then):
                frame.wait = Wait(on="line", at=frame.id_of(then))
                if begun := _perform(ctx, line):
                    frame, step = begun, _start_child(ctx, frame, "line", frame.id_of(then), begun)
                else:
                    step = then(ctx, Outcome())
            case Done(outcome):
                _pop(ctx, outcome)
                if (resumed := _resume(ctx, outcome)) is None:
                    return
                frame, step = resumed
            case Unwind(after):
                while ctx.state.stack:
                    _pop(ctx, None).leave(ctx)
                ctx.queued[:] = [after] if after else []
                return


def _start_child(
    ctx: Context[Any], parent: Procedure, on: Literal["child", "line"], then: str, child: Procedure
) -> Step:
    parent.wait = Wait(on=on, at=then)
    ctx.state.stack.append(child)
    return _start(ctx, child)


def _start(ctx: Context[Any], frame: Procedure) -> Step:
    if isinstance(frame, Summarised):
        frame.note_start(ctx)
    return frame.start(ctx)


def _pop(ctx: Context[Any], outcome: Outcome | None) -> Procedure:
    frame: Procedure = ctx.state.stack[-1]
    if isinstance(frame, Summarised):
        frame.sum_up(ctx, outcome)
    ctx.state.stack.pop()
    return frame


def _resume(ctx: Context[Any], outcome: Outcome) -> tuple[Procedure, Step] | None:
    parent = ctx.innermost
    if parent is None or parent.wait is None or parent.wait.on not in ("child", "line"):
        return None
    return parent, parent.method_for(parent.wait.at)(ctx, outcome)


@contextmanager
def as_author(ctx: Context[Any]) -> Iterator[None]:
    """Read or run a line as a script's, which may do some things that the player's may not."""
    ctx.scripted = True
    try:
        yield
    finally:
        ctx.scripted = False


def _perform(ctx: Context[Any], line: str) -> Procedure | None:
    with as_author(ctx):
        command, args, _ = read(ctx, line)
        if command.private:
            raise Refusal(f"Only the player may use /{command.name}.")
        begun: Procedure | None = command.execute(ctx, args)
    return begun


def _faces_for(ctx: Context[Any], needed: Dice) -> Faces:
    if not needed.number:
        return Faces()
    typed, ctx.faces = ctx.faces, None
    return dice.read_faces(typed, needed) if typed else dice.throw(needed, ctx.rng())
