"""Command declarations, which the parser, completion, help and offers all read."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack

from tor_tui.common.text import one_line
from tor_tui.engine.params import Args, Name, Text, params_of
from tor_tui.engine.procedure import Procedure
from tor_tui.engine.shapes import Preview

if TYPE_CHECKING:
    from tor_tui.engine.context import Context

F = TypeVar("F", bound=Callable[..., Any])
DECLARED = "declared_command"


class Declaration(TypedDict, total=False):
    # Gives the reason why it cannot be used now. A procedure's is handed the procedure first.
    unless: Callable[..., str | None]
    # Raises Refusal if it cannot be used with these arguments, which also hides an offer of them.
    # It runs for every view that has such an offer, so it must be quick and change nothing.
    check: Callable[..., object]
    # Gives the throw that it would make, from the same arguments as the command itself.
    preview: Callable[..., Preview | None]
    # Works even while dice are awaited, or a blocking procedure is running.
    anytime: bool
    # Its Text may be followed by `= FACES`. A command without Text always may.
    throws: bool
    # An adventure may not run it: it touches files, the screen or the past.
    private: bool
    # Options that improve its odds at a cost, offered beside an adventure's choice: (words, label).
    boosts: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Command:
    """A slash command: its name, its function, and when it may be used."""

    name: str
    run: Callable[..., Any]
    unless: Callable[..., str | None] | None = None
    check: Callable[..., object] | None = None
    preview: Callable[..., Preview | None] | None = None
    anytime: bool = False
    throws: bool = False
    private: bool = False
    boosts: tuple[tuple[str, str], ...] = ()
    # For a procedure's own command: the pauses at which it is legal, and the procedure.
    at: tuple[str, ...] = ()
    owner: type[Procedure] | None = None

    @property
    def args(self) -> type[Args]:
        declared: type[Args] = self.run.__annotations__.get("args", Args)
        return declared

    @property
    def help(self) -> str:
        return inspect.getdoc(self.run) or ""

    @property
    def summary(self) -> str:
        return one_line(self.help.split("\n\n")[0])

    def usage(self) -> str:
        fields = self.args.model_fields
        params = list(params_of(self.args).items())
        if not any(isinstance(param, Text) for _, param in params):
            # Their order is free, so what must be given comes first.
            params.sort(key=lambda p: not (fields[p[0]].is_required() or isinstance(p[1], Name)))
        words = (p.usage() if fields[key].is_required() else f"[{p.usage()}]" for key, p in params)
        return " ".join((f"/{self.name}", *words))

    def apply(self, function: Callable[..., Any], ctx: Context[Any], args: Args | None) -> Any:
        """Call one of this command's functions, such as `preview`, with what it expects."""
        frame = [ctx.innermost] if self.owner else []
        with ctx.scope():
            return function(*frame, ctx, *([] if args is None or self.args is Args else [args]))

    def execute(self, ctx: Context[Any], args: Args) -> Any:
        if self.check:
            self.apply(self.check, ctx, args)
        return self.apply(self.run, ctx, args)

    def belongs_to(self, frame: Procedure | None) -> bool:
        return bool(self.owner and isinstance(frame, self.owner) and frame.at in self.at)

    def why_not(self, ctx: Context[Any]) -> str | None:
        frame = ctx.innermost
        if not self.anytime and not self.belongs_to(frame):
            if frame and frame.wait and frame.wait.dice:
                return (
                    f"First the dice for {frame.wait.why}: type = and the faces of "
                    f"{frame.wait.dice}, or = alone."
                )
            if self.owner:
                asked = frame.question(ctx) if frame else ""
                return f"Nothing calls for /{self.name} just now. {asked or self.summary}"
            stack: list[Procedure] = ctx.state.stack
            if bound := next((p.blocking_reason for p in stack if p.blocking_reason), None):
                return bound
        reason: str | None = self.apply(self.unless, ctx, None) if self.unless else None
        return reason


def answer(name: str, *at: str, **declaration: Unpack[Declaration]) -> Callable[[F], F]:
    """Declare a procedure's method as a command, legal while it is innermost and paused `at`.

    The method returns the procedure's next step, a procedure to run meanwhile, or None to stay.
    """

    def declare(method: F) -> F:
        setattr(method, DECLARED, Command(name, method, at=at, **declaration))
        return method

    return declare
