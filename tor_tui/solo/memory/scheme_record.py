"""A scheme as it is saved, and the summary of the open ones that the state carries."""

from typing import Literal

from tor_tui.common.model import Model
from tor_tui.engine.records import Record
from tor_tui.engine.state import Part
from tor_tui.solo.memory.subjects import Subject, key_of, make_subject, refresh_memory
from tor_tui.solo.state import SoloContext

USUAL_PACE = 90


class Scheme(Record):
    """A villain's plan and its steps. It shares its id with its thread."""

    kind = "scheme"

    aim: str
    # The villain's subject id.
    villain: str = ""
    # An empty step is left for the Lore table.
    steps: list[str]
    # How many steps have been taken.
    step: int = 0
    ending: Literal["foiled", "doom", "dropped"] | None = None
    # Days between steps, or 0 if it moves only by hand; and the day of the next.
    every: int = USUAL_PACE
    due: int | None = None
    # The first entry of the line in which it last moved.
    moved_at: int = 0
    # The day on which the hero was told that one step remains.
    warned_on: int | None = None
    # An author's line made it, so the steps that have not been reached are hidden.
    authored: bool = False
    furthest: int = 0
    # It has been set back, and has taken no step since.
    checked: bool = False
    # Its villain serves Sauron, so it ends when he falls.
    for_the_enemy: bool = False
    # A Danger is one game's name for a scheme with no villain.
    is_danger: bool = False

    @property
    def steps_left(self) -> int:
        return len(self.steps) - self.step

    @property
    def known_steps(self) -> list[str]:
        return self.steps[: max(self.step, self.furthest)] if self.authored else self.steps


class Clock(Model):
    """A summary of an open scheme, kept in the state so that showing it reads no record."""

    id: str
    name: str
    villain: str = ""
    step: int
    steps: int
    # None while time does not move it.
    due: int | None = None
    every: int = 0
    is_danger: bool = False


class UnfiledDanger(Model):
    """A Danger from a format-1 save, kept in the state until `file_dangers` makes it a scheme.

    A migration cannot make records itself.
    """

    name: str
    steps: list[str]
    ticked: int = 0


class Schemes(Part):
    saved_as = "schemes"

    clocks: list[Clock] = []
    unfiled: list[UnfiledDanger] = []
    # Schemes whose villain has fallen during this line.
    fallen: list[str] = []


def open_schemes(ctx: SoloContext) -> list[Scheme]:
    """The schemes that have not ended, with the fewest steps left first."""
    raw = ctx.records.raw(Scheme).items()
    found = [Scheme(id=key, **fields) for key, fields in raw if not fields.get("ending")]
    return sorted(found, key=lambda one: (one.steps_left, not one.due, one.due, int(one.id)))


def scheme_with_aim(ctx: SoloContext, aim: str) -> Scheme | None:
    """The scheme with this aim: the open one if there is one, or else the latest."""
    key = key_of(aim)
    found = [one for one in ctx.records.all(Scheme) if key_of(one.aim) == key]
    return max(found, key=lambda one: (one.ending is None, int(one.id)), default=None)


def villain_of(ctx: SoloContext, scheme: Scheme) -> Subject | None:
    return ctx.records.get(Subject, scheme.villain) if scheme.villain else None


def clocks(ctx: SoloContext) -> list[Clock]:
    """The open schemes, the most pressing first. This reads no record."""
    part = ctx.state.part(Schemes)
    return part.clocks + [
        Clock(id="", name=one.name, step=one.ticked, steps=len(one.steps), is_danger=True)
        for one in part.unfiled
    ]


def save_scheme(ctx: SoloContext, scheme: Scheme) -> None:
    ctx.records.put(scheme)
    refresh_clocks(ctx)


def refresh_clocks(ctx: SoloContext) -> None:
    ctx.state.part(Schemes).clocks = [_clock_of(ctx, scheme) for scheme in open_schemes(ctx)]


def _clock_of(ctx: SoloContext, scheme: Scheme) -> Clock:
    thread, villain = ctx.records.get(Subject, scheme.id), villain_of(ctx, scheme)
    return Clock(
        id=scheme.id,
        name=thread.name if thread else scheme.aim,
        villain=villain.name if villain else "",
        step=scheme.step,
        steps=len(scheme.steps),
        due=None if villain and villain.has_fallen else scheme.due,
        every=scheme.every,
        is_danger=scheme.is_danger,
    )


def file_dangers(ctx: SoloContext) -> None:
    """Give a thread and a record to each Danger that came from a format-1 save."""
    unfiled = ctx.state.part(Schemes).unfiled
    while unfiled:
        old = unfiled.pop(0)
        key = make_subject(ctx, old.name, "thread", "scheme").id
        save_scheme(
            ctx,
            Scheme(id=key, aim=old.name, steps=old.steps, step=old.ticked, every=0, is_danger=True),
        )
        refresh_memory(ctx)
