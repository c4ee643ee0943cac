"""The Eye of Mordor: Eye Awareness and the Hunt threshold."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from tor_tui.common.errors import Refusal
from tor_tui.engine import settings
from tor_tui.engine.entry import Fact
from tor_tui.engine.params import Args, Number, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import Setting
from tor_tui.engine.shapes import Item, Meter, Reply, Tone
from tor_tui.engine.state import Part
from tor_tui.solo.canon import has_sauron_fallen
from tor_tui.solo.clock import DaysPassed
from tor_tui.solo.state import SoloContext, SoloState
from tor_tui.solo.travel.position import Position, lands_called
from tor_tui.world.history import fall_of_sauron

rules = Rules()

THRESHOLDS = {"border": 18, "wild": 16, "dark": 14}
Modifier = Literal["protection", "secrecy", "renown", "searching"]
MODIFIERS: dict[Modifier, tuple[int, str]] = {
    "protection": (4, "A Wizard or another of the great shields the hero"),
    "secrecy": (2, "The hero goes by a false name or by hidden paths"),
    "renown": (-2, "The hero is well known in these parts"),
    "searching": (-4, "The Enemy seeks the hero, or knows the errand"),
}


class Eye(Part):
    saved_as = "eye"

    eye_of_mordor: bool = True
    awareness: int = 0
    modifiers: list[Modifier] = []
    overruled: int = 0


@dataclass
class EyeStartQuery:
    """Asks the game for the value at which Eye Awareness starts."""

    value: int = 0


class EyeMoved(Fact):
    kind = "eye"
    mark = "◉"

    change: int
    reason: str
    eye: int
    hunt: int

    def as_text(self) -> str:
        return f"Eye Awareness {self.change:+} ({self.reason}): {self.eye} of {self.hunt}"

    def tone(self) -> Tone:
        return "dire" if self.change > 0 else "plain"


def hunt(state: SoloState) -> int:
    eye = state.part(Eye)
    return THRESHOLDS[state.land] + sum(MODIFIERS[m][0] for m in eye.modifiers) + eye.overruled


def is_watching(state: SoloState) -> bool:
    """Whether the Eye is in play: it is switched on, and Sauron has not fallen."""
    return state.part(Eye).eye_of_mordor and not has_sauron_fallen(state)


def revelation_due(state: SoloState) -> bool:
    return is_watching(state) and state.part(Eye).awareness >= hunt(state)


def eye_meter(state: SoloState) -> Iterator[Meter]:
    if is_watching(state):
        yield Meter("Eye", state.part(Eye).awareness, hunt(state), "dire")


def shift_eye(ctx: SoloContext, change: int, reason: str) -> None:
    """Move Eye Awareness by a rule. It does not rise in a fight or a Fellowship phase."""
    if change < 0 or not ctx.active_tags() & {"combat", "fellowship"}:
        _move(ctx, change, reason)


def reset_eye(ctx: SoloContext, reason: str = "") -> None:
    """Reset Eye Awareness to its starting value. With no `reason`, no entry is written."""
    eye, start = ctx.state.part(Eye), ctx.announce(EyeStartQuery()).value
    if reason:
        _move(ctx, start - eye.awareness, reason)
    eye.awareness = start


def _move(ctx: SoloContext, change: int, reason: str) -> None:
    eye = ctx.state.part(Eye)
    change = max(change, -eye.awareness)
    if change and is_watching(ctx.state):
        eye.awareness += change
        ctx.record(EyeMoved(change=change, reason=reason, eye=eye.awareness, hunt=hunt(ctx.state)))


@rules.on(DaysPassed)
def _close_with_the_fall(ctx: SoloContext, passed: DaysPassed) -> None:
    state, eye = ctx.state, ctx.state.part(Eye)
    if has_sauron_fallen(state) and state.day - passed.days < fall_of_sauron():
        eye.awareness = 0
        if eye.eye_of_mordor:
            text = "The gaze that has searched for you so long is gone, and does not come back."
            detail = "Eye Awareness rises no more, and no Revelation falls due."
            ctx.tell(text, detail=detail, kind="prompt", mark="◉", tone="good")


class EyeArgs(Args):
    change: Annotated[int, Number("CHANGE", -30, 30)]
    reason: Annotated[str, Text("REASON")] = ""


class HuntArgs(Args):
    modifier: Modifier | None = None


@rules.command("eye", anytime=True)
def eye_command(ctx: SoloContext, args: EyeArgs) -> None:
    """Move Eye Awareness for a reason of the story's, such as 1 to 3 for open magic."""
    if has_sauron_fallen(ctx.state) and not ctx.scripted:
        raise Refusal("Sauron has fallen, and the Eye with him. /set canon off undoes that.")
    if not ctx.state.part(Eye).eye_of_mordor and not ctx.scripted:
        raise Refusal("The Eye of Mordor is switched off. /set eye on restores it.")
    _move(ctx, args.change, args.reason or "the story")


@rules.command("hunt", anytime=True)
def hunt_command(ctx: SoloContext, args: HuntArgs) -> None:
    """Show what makes up the Hunt threshold, or switch one of its modifiers on or off."""
    state, eye = ctx.state, ctx.state.part(Eye)
    if args.modifier is None:
        items = [
            Item(f"{'✓' if key in eye.modifiers else '·'} {key} {size:+}", why, f"/hunt {key}")
            for key, (size, why) in MODIFIERS.items()
        ]
        here = state.part(Position)
        lands = lands_called(ctx, state.land, here.at if here.sure else None)
        text = f"A {' or '.join(lands)} Land gives {THRESHOLDS[state.land]}."
        text += f" Your own ruling gives {eye.overruled:+}." if eye.overruled else ""
        ctx.reply(Reply(f"Hunt threshold {hunt(state)}", text, items))
        return
    eye.modifiers = sorted(set(eye.modifiers) ^ {args.modifier})
    why = MODIFIERS[args.modifier][1] if args.modifier in eye.modifiers else f"{args.modifier} ends"
    ctx.tell(f"Hunt threshold {hunt(state)}: {why}", kind="hunt", mark="◉")


@rules.settings
def _settings(ctx: SoloContext) -> Iterator[Setting]:
    eye, threshold = ctx.state.part(Eye), hunt(ctx.state)

    def overrule(value: int) -> None:
        eye.overruled += value - threshold

    yield settings.number("eye", eye.awareness, lambda n: setattr(eye, "awareness", n), 0, 999)
    yield settings.number("hunt", threshold, overrule, 1, 999)
    why = "The Enemy's notice builds to Revelation episodes"
    yield replace(settings.switch_of(eye, "eye_of_mordor", why), answers_for="eye")
