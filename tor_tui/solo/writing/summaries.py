"""The one sentence for a whole fight, council or endeavour, in any game."""

from dataclasses import dataclass
from typing import Literal

from tor_tui.engine.entry import SUMMARY, Entry
from tor_tui.engine.procedure import Outcome
from tor_tui.solo.state import SoloContext, is_authored
from tor_tui.solo.writing.annal import record_deed
from tor_tui.solo.writing.sentences import band_in_sentence, sentence

FightEnding = Literal[
    "won", "routed", "escaped", "avoided", "surrendered", "fallen", "feigned", "unfinished"
]
TrialEnding = Literal["success", "price", "failure", "disaster", "unfinished"]
_LONG_FIGHT = 4


@dataclass(frozen=True)
class FightOutcome(Outcome):
    ending: FightEnding = "won"


@dataclass(frozen=True)
class TrialOutcome(Outcome):
    """The outcome of a council or an endeavour that has more endings than success and failure."""

    ending: TrialEnding = "success"


def fight_outcome(ending: FightEnding) -> FightOutcome:
    return FightOutcome(success=ending in ("won", "routed"), ending=ending)


def tell_summary(ctx: SoloContext, text: str, mark: str) -> Entry:
    """Write a summary sentence to the journal, without adding it to the Tale of Years."""
    return ctx.tell(text, kind=SUMMARY, mark=mark)


def sum_up_fight(
    ctx: SoloContext,
    outcome: Outcome | None,
    foes: str,
    *,
    rounds: int = 0,
    hurt: bool = False,
    alone: bool = False,
) -> Entry:
    """Write the sentence that sums up a fight.

    Unless it was avoided or unfinished, it is a deed.

    `foes` reads as in “a Troll and 3 Goblins”. `hurt` means more than a bruise.
    """
    ending = outcome.ending if isinstance(outcome, FightOutcome) else "unfinished"
    key: str = ending
    if ending == "won" and (hurt or rounds <= 1 or rounds >= _LONG_FIGHT):
        key = "won dearly" if hurt else "won swiftly" if rounds <= 1 else "won slowly"
    text = sentence(ctx, f"fight {key}", alone=alone, foes=band_in_sentence(foes))
    if ending in ("avoided", "unfinished"):
        return tell_summary(ctx, text, "⚔")
    return record_deed(ctx, text, ask=True)


def _trial_ending(outcome: Outcome | None) -> TrialEnding:
    if isinstance(outcome, TrialOutcome):
        return outcome.ending
    return "unfinished" if outcome is None else "success" if outcome.success else "failure"


def sum_up_trial(ctx: SoloContext, doing: str, outcome: Outcome | None, matter: str) -> Entry:
    """Write the sentence that sums up a council or an endeavour.

    It is a deed if the player named the matter, and it ended in success, a price or disaster.
    """
    ending = _trial_ending(outcome)
    text = sentence(ctx, f"{doing} {ending}")
    # An author's matter repeats the choice that began it, and an author has `/annal`.
    authored = is_authored(ctx)
    # The matter is the player's own words, in any grammar, so it stands apart.
    if matter := "" if authored else matter.strip():
        text = f"{text.removesuffix('.')}: {matter}" + ("" if matter[-1] in ".!?" else ".")
    if matter and ending in ("success", "price", "disaster"):
        return record_deed(ctx, text, ask=True)
    return tell_summary(ctx, text, "❖")
