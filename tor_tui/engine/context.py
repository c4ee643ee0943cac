"""The context passed to every rule: a private copy of the state, and ways to report results."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import wraps
from random import Random
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from tor_tui.common.faults import log_fault
from tor_tui.common.text import with_capitals
from tor_tui.engine import dice as engine_dice
from tor_tui.engine.dice import Die
from tor_tui.engine.entry import AS_TYPED, Entry, Fact
from tor_tui.engine.entry_kinds import READERS
from tor_tui.engine.procedure import Procedure
from tor_tui.engine.records import Past, Records
from tor_tui.engine.shapes import Reply, Tone
from tor_tui.engine.state import Lapse, StandingOffer, State

if TYPE_CHECKING:
    from tor_tui.engine.rules import Rules

S = TypeVar("S", bound=State, covariant=True)
E = TypeVar("E")
P = TypeVar("P", bound=Procedure)
A = ParamSpec("A")
Scope = Callable[[], AbstractContextManager[None]]


class Context(Generic[S]):
    """What a rule works on during one line: a copy of the state, and the entries made so far."""

    def __init__(self, state: S, rules: Rules, past: Past, scope: Scope = nullcontext) -> None:
        self.state = state
        self.rules = rules
        self.past = past
        # Within `with ctx.scope()`, rules see this campaign's content. A copy that is made and
        # thrown away inside such a block needs no scope of its own.
        self.scope = scope
        self.records = Records(past)
        self.entries: list[Entry] = []
        self.replies: list[Reply] = []
        self.queued: list[Procedure] = []
        # Requests to the campaign that run outside this line's transaction, such as an undo.
        self.requests: list[object] = []
        # Faces typed with the line, for its first throw.
        self.faces: list[str] | None = None
        # True while running a line from an adventure, whose options the player did not choose.
        self.scripted = False
        # Problems in an adventure's line that were ignored so play could go on. `check` reports
        # them.
        self.warnings: list[str] = []

    def tell(
        self,
        text: str,
        *,
        kind: str = "rule",
        mark: str = "·",
        tone: Tone = "plain",
        detail: str = "",
        dice: Sequence[Die] = (),
        data: dict[str, Any] | None = None,
    ) -> Entry:
        """Add an entry to the journal. Its `kind` must be declared in `entry_kinds`."""
        if kind not in READERS:
            log_fault(LookupError(f"engine/entry_kinds.py does not say who may read “{kind}”"))
        if kind not in AS_TYPED:
            text = with_capitals(text)
        if name := self.state.hero_label(kind):
            text = text if text.startswith(name) else f"{name} · {text}"
            data = {**(data or {}), "hero": name}
        entry = Entry(
            id=self.past.next_entry + len(self.entries),
            kind=kind,
            day=self.state.day,
            text=text,
            detail=detail,
            mark=mark,
            tone=tone,
            scene=self.state.scene.id if self.state.scene else None,
            dice=list(dice),
            data=data or {},
        )
        self.entries.append(entry)
        self.state.standing = [s for s in self.state.standing if s.lapses != "entry"]
        return entry

    def record(self, fact: Fact, dice: Sequence[Die] = ()) -> Entry:
        return self.tell(
            fact.as_text(),
            kind=fact.kind,
            mark=fact.mark,
            tone=fact.tone(),
            detail=fact.as_detail(),
            dice=dice,
            data=fact.model_dump(mode="json"),
        )

    def reply(self, reply: Reply) -> None:
        self.replies.append(reply)

    def announce(self, event: E) -> E:
        """Let every rule that listens for this kind of event act on it, or add to it."""
        with self.scope():
            for listener in self.rules.listeners.get(type(event), ()):
                listener(self, event)
        return event

    def queue(self, procedure: Procedure) -> None:
        """Start a procedure as soon as the present one pauses or ends."""
        self.queued.append(procedure)

    def rng(self) -> Random:
        """A seeded generator for random picks that are not dice throws, such as a name."""
        self.state.throws += 1
        return engine_dice.seeded_rng(self.state.seed, self.state.throws)

    def offer(self, label: str, line: str, lapses: Lapse = "roll", group: str = "") -> None:
        """Add a standing offer. It is removed when its line is submitted, or when it lapses."""
        self.withdraw_offer(line)
        self.state.standing.append(
            StandingOffer(label=label, line=line, lapses=lapses, group=group)
        )

    def withdraw_offer(self, line: str) -> bool:
        """Remove the offers of this line, with or without more words.

        Returns whether any existed.
        """
        before = self.state.standing
        self.state.standing = [s for s in before if not f"{s.line} ".startswith(f"{line} ")]
        return len(before) != len(self.state.standing)

    def expire_offers(self, when: Lapse) -> None:
        self.state.standing = [s for s in self.state.standing if s.lapses not in (when, "soon")]

    @property
    def innermost(self) -> Procedure | None:
        return self.state.stack[-1] if self.state.stack else None

    @property
    def interruptible(self) -> bool:
        return self.innermost is None or self.innermost.at in self.innermost.interruptible_at

    def running(self, kind: type[P]) -> P | None:
        return next((p for p in reversed(self.state.stack) if isinstance(p, kind)), None)

    @contextmanager
    def as_if_running(self, procedure: Procedure) -> Iterator[None]:
        """Treat a procedure as running without starting it, so that its tags affect the odds."""
        self.state.stack.append(procedure)
        try:
            yield
        finally:
            self.state.stack.pop()

    def active_tags(self) -> set[str]:
        """The tags of the scene, the current terrain and every running procedure."""
        return self.state.environment_tags().union(*(p.current_tags() for p in self.state.stack))


def in_scope(
    function: Callable[Concatenate[Context[Any], A], E],
) -> Callable[Concatenate[Context[Any], A], E]:
    """Run the decorated function within `ctx.scope()`. For entry points that front ends call."""

    @wraps(function)
    def scoped(ctx: Context[Any], /, *args: A.args, **kwargs: A.kwargs) -> E:
        with ctx.scope():
            return function(ctx, *args, **kwargs)

    return scoped
