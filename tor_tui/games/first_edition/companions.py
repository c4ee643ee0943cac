"""Companions: people with no sheet, who stay with the hero and join every fight as allies."""

from collections.abc import Iterator
from typing import Annotated

from tor_tui.common.errors import Refusal
from tor_tui.engine.dice import Faces
from tor_tui.engine.driver import Settled
from tor_tui.engine.params import Args, Keyed, Name, Text
from tor_tui.engine.procedure import Done, Procedure, Step, Throw, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Meter, Panel
from tor_tui.games.first_edition.battlefield import Ally
from tor_tui.games.first_edition.combat.foe_rules import tell_throw
from tor_tui.games.first_edition.combat.start import MOST_ALLIES
from tor_tui.games.first_edition.rolls.pool import Pool
from tor_tui.games.first_edition.state import FirstEditionContext
from tor_tui.games.first_edition.tables.abilities import COMMON, HIGHEST_RANK, USUAL_TN
from tor_tui.games.first_edition.tables.numbers import house
from tor_tui.solo.clock import DaysPassed
from tor_tui.solo.memory.people.lookup import person_to_join
from tor_tui.solo.memory.people.presence import is_free
from tor_tui.solo.memory.subjects import Subject, as_name, key_of, subject_named, subjects
from tor_tui.solo.missions.state import CompanionsQuery
from tor_tui.solo.state import exact_whereabouts, in_a_fight
from tor_tui.solo.writing.annal import record_deed

rules = Rules()


def _people(ctx: FirstEditionContext, given: object) -> list[str]:
    return [person.name for person in subjects(ctx, "person")]


class CompanionArgs(Args):
    name: Annotated[str, Text("NAME", _people, most=40)]


class PartArgs(Args):
    who: Annotated[str, Name("COMPANION", lambda ctx: [m.label for m in ctx.state.companions])]


class ForArgs(PartArgs):
    skill: Annotated[str, Name("SKILL", lambda ctx: COMMON)] = ""
    dice: Annotated[int | None, Keyed("dice", 0, HIGHEST_RANK)] = None
    tn: Annotated[int, Keyed("tn", 0, 99)] = USUAL_TN


@rules.command("companion", unless=in_a_fight)
def companion(ctx: FirstEditionContext, args: CompanionArgs) -> None:
    """Take someone along until you /part. They join every fight, and roll by /for."""
    state, name = ctx.state, as_name(args.name)
    if key_of(name) == key_of(state.hero.name):
        raise Refusal(f"{name} is the hero.")
    person = person_to_join(ctx, name)
    if any(member.person == person.id for member in state.companions):
        raise Refusal(f"{person.name} is with you already.")
    if len(state.companions) >= MOST_ALLIES:
        raise Refusal(f"The limit is {MOST_ALLIES} companions.")
    endurance = house().ally.endurance
    state.companions.append(Ally(label=person.name, endurance=endurance, person=person.id))
    record_deed(ctx, f"{person.name} joins {state.hero.name}, {exact_whereabouts(ctx)}.")


def _alone(ctx: FirstEditionContext) -> str | None:
    return None if ctx.state.companions else "You travel alone. /companion NAME brings someone."


@rules.command("part", unless=lambda ctx: _alone(ctx) or in_a_fight(ctx))
def part(ctx: FirstEditionContext, args: PartArgs) -> None:
    """Part from a companion."""
    state = ctx.state
    state.companions = [member for member in state.companions if member.label != args.who]
    record_deed(ctx, f"{args.who} leaves {state.hero.name}, {exact_whereabouts(ctx)}.")


class CompanionRoll(Procedure):
    saved_as = "first edition: companion's roll"

    title: str
    pool: Pool

    def start(self, ctx: FirstEditionContext) -> Step:
        return Throw(self.pool.dice, self.title, self.thrown)

    @continuation("thrown")
    def thrown(self, ctx: FirstEditionContext, faces: Faces) -> Step:
        result = self.pool.result(faces)
        tell_throw(ctx, self.title, self.pool, faces, result.verdict())
        return Done(result)


@rules.command("for", throws=True, unless=_alone)
def roll_for(ctx: FirstEditionContext, args: ForArgs) -> Procedure:
    """Roll for a companion: 2 dice against 14, unless you say. Your Hope has no part in it."""
    dice = house().ally.rank if args.dice is None else args.dice
    title = f"{args.who}, {args.skill.capitalize()}" if args.skill else args.who
    return CompanionRoll(title=title, pool=Pool(success=dice, tn=args.tn))


@rules.on(CompanionsQuery)
def _list_present(ctx: FirstEditionContext, query: CompanionsQuery) -> None:
    query.present.update(member.person for member in ctx.state.companions)


@rules.on(DaysPassed)
def _recover_overnight(ctx: FirstEditionContext, _: DaysPassed) -> None:
    for member in ctx.state.companions:
        member.endurance = house().ally.endurance


@rules.on(Settled)
def _follow_people(ctx: FirstEditionContext, _: Settled) -> None:
    """Update companions whose person was renamed or merged, and drop any who are dead or gone."""
    for member in list(ctx.state.companions):
        person = ctx.records.get(Subject, member.person)
        person = person or subject_named(ctx, member.label, "person")
        if person and is_free(dict(person)):
            member.person, member.label = person.id, person.name
        else:
            ctx.state.companions.remove(member)


@rules.sidebar
def _panel(ctx: FirstEditionContext) -> Iterator[Panel]:
    # In a fight they are on its own panel.
    if (members := ctx.state.companions) and not ctx.state.battlefield:
        most = house().ally.endurance
        yield Panel("Companions", [Meter(m.label, m.endurance, most, "good") for m in members])
