"""Fighting a known person in any game, and what the fight's end makes of them."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, TypeVar

from tor_tui.common.errors import Refusal
from tor_tui.common.text import capital, shorten
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Outcome
from tor_tui.engine.rules import Rules
from tor_tui.solo.foes import Creature
from tor_tui.solo.memory.memories import Remembered, tell_and_remember
from tor_tui.solo.memory.people.about import FateChanged, FoeStated, set_fate
from tor_tui.solo.memory.people.presence import is_tolkiens, note_seen
from tor_tui.solo.memory.people.strangers import MEN, invent, meet_stranger
from tor_tui.solo.memory.subjects import Subject, key_of, subject_named
from tor_tui.solo.state import SoloContext, is_authored
from tor_tui.solo.writing.summaries import FightOutcome

rules = Rules()

F = TypeVar("F")
C = TypeVar("C", bound=Creature)
# What came of it for one foe: each is a memory's word. The last two are the hero's defeats.
Result = Literal["slew", "spared", "escaped", "fled", "beaten-by"]
# What a fight's ending means for a foe who is still standing.
BY_ENDING: dict[str, Result] = {
    "routed": "escaped",
    "escaped": "fled",
    "feigned": "beaten-by",
    "surrendered": "beaten-by",
    "fallen": "beaten-by",
}


def _fighters(ctx: SoloContext, typed: str) -> list[Subject]:
    """The people whom `typed` names, among those with a `fights` fact.

    It may be a whole name, a number or a first name.
    """
    key = key_of(typed)
    raw = ctx.records.raw(Subject).items()
    able = [Subject(id=id_, **fields) for id_, fields in raw if fields.get("fights")]
    whole = [one for one in able if typed == f"#{one.id}" or key in map(key_of, one.names)]
    return whole or [one for one in able if key_of(one.name).startswith(f"{key} ")]


def _person_in(ctx: SoloContext, typed: str) -> Subject | None:
    found = [] if not typed or typed[0].isdigit() else _fighters(ctx, typed)
    if len(found) != 1:
        return None
    if found[0].fate == "dead" and not ctx.scripted:
        raise Refusal(f"{found[0].name} is dead.")
    return found[0]


def foes_with_people(
    ctx: SoloContext,
    typed: str,
    parse: Callable[[str], list[F]],
    rename: Callable[[F, str], F],
) -> list[F]:
    """Parse a list of foes that may name known people.

    Each becomes the foe in their `fights` fact.
    """
    # A name may itself hold a comma.
    is_one_name = "," in typed and _person_in(ctx, typed)
    parts = [typed] if is_one_name else typed.split(",")
    people = [_person_in(ctx, part.strip()) for part in parts]
    foes = [rename(parse(person.fights)[0], person.name) for person in people if person]
    rest = ",".join(part for part, person in zip(parts, people, strict=True) if not person).strip()
    if foes and not rest:
        return foes
    try:
        return foes + parse(rest)
    except Refusal:
        if (known := subject_named(ctx, rest, "person")) and known.sort == "person":
            raise Refusal(
                f"First say what foe {known.name} fights as: /about {known.name}: fights FOE"
            ) from None
        raise


def called(foe: C, name: str) -> C:
    """A copy of a `Creature` under a personal name."""
    return foe.model_copy(update={"name": name, "plural": "", "also": [], "proper": True})


def record_results(ctx: SoloContext, results: Iterable[tuple[str, Result]]) -> None:
    """Remember how a fight ended for each named foe who is a known person."""
    for name, result in results:
        person = subject_named(ctx, name, "person")
        if not person or person.sort != "person":
            continue
        if is_tolkiens({"name": name}) and not person.fights:
            continue
        note_seen(ctx, person)
        tell_and_remember(ctx, result, [person])
        if result == "slew":
            set_fate(ctx, person, "dead")
        elif result == "spared" and not is_authored(ctx):
            short = shorten(person.name, 20)
            ctx.offer(f"Take {short} captive", f"/about #{person.id}: fate captive", "soon")
            ctx.offer(f"{capital(short)} does not live", f"/about #{person.id}: fate dead", "soon")


def record_ending(ctx: SoloContext, standing: Iterable[Creature], outcome: Outcome | None) -> None:
    """Remember the result for the named foes who are still standing when a fight ends."""
    if isinstance(outcome, FightOutcome) and (result := BY_ENDING.get(outcome.ending)):
        record_results(ctx, [(foe.name, result) for foe in standing if foe.proper])


def offer_to_name(ctx: SoloContext, foe: str, result: Result) -> None:
    """Offer to name a human foe who survived, so that they can be met again."""
    if not is_authored(ctx):
        ctx.offer(f"Learn the {foe}'s name", f"/survivor {result} {foe}", "soon")


class Survivor(Args):
    how: Literal["spared", "escaped"] = "spared"
    foe: Annotated[str, Text("FOE")]


@rules.command("survivor", anytime=True)
def survivor(ctx: SoloContext, args: Survivor) -> None:
    """Give a name to a foe whom you spared or who got away, so that they may be met again."""
    ctx.announce(FoeStated(args.foe))
    person = invent(ctx, ctx.rng(), folks=MEN)
    person.fights, person.mark = args.foe, "foe" if args.how == "escaped" else ""
    tell_and_remember(ctx, args.how, [meet_stranger(ctx, person)])


@rules.on(FateChanged)
def _not_spared_after_all(ctx: SoloContext, changed: FateChanged) -> None:
    """Count someone as slain, not spared, if they die on the day that they were beaten."""
    ctx.withdraw_offer(f"/about #{changed.person.id}: fate")
    if changed.person.fate != "dead" or changed.person.seen != ctx.state.day:
        return
    for key, fields in ctx.records.raw(Remembered).items():
        is_today = fields["day"] == ctx.state.day and fields["about"] == [changed.person.id]
        if is_today and fields["word"] == "spared":
            ctx.records.put(Remembered(id=key, **fields).model_copy(update={"word": "slew"}))
