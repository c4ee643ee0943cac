"""Companions: people with no sheet, who travel and fight with the hero and roll their own dice."""

from collections.abc import Iterator
from typing import Annotated, Any

from tor_tui.common.errors import Refusal
from tor_tui.common.text import shorten
from tor_tui.engine.dice import RUNE, Faces, dice_to_show
from tor_tui.engine.driver import Settled
from tor_tui.engine.params import Args, Keyed, Name, Text
from tor_tui.engine.procedure import Done, Procedure, Step, Throw, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Item, Meter, Offer, Panel, Preview, Rank, Reply, Row, TextRow
from tor_tui.engine.state import Part
from tor_tui.games.one_ring.combat.allies import PLAIN_TN
from tor_tui.games.one_ring.combat.events import FightBegun, FightEnded
from tor_tui.games.one_ring.combat.field import Ally, fight_in
from tor_tui.games.one_ring.rolls.pool import Pool, chance
from tor_tui.games.one_ring.rolls.procedure import RollFact
from tor_tui.games.one_ring.state import RingContext
from tor_tui.games.one_ring.tables.abilities import ATTRIBUTE_OF
from tor_tui.solo.clock import DaysPassed
from tor_tui.solo.memory.people.about import FateChanged
from tor_tui.solo.memory.people.lookup import person_to_join
from tor_tui.solo.memory.subjects import (
    Subject,
    as_name,
    key_of,
    subject_named,
    subjects,
)
from tor_tui.solo.missions.state import CompanionsQuery
from tor_tui.solo.state import exact_whereabouts
from tor_tui.solo.writing.annal import record_deed

rules = Rules()

MAX_COMPANIONS = 8
_LONGEST_NAME = 40


class Companions(Part):
    saved_as = "companions"

    members: list[Ally] = []


def companions(ctx: RingContext) -> list[Ally]:
    return ctx.state.part(Companions).members


def _people(ctx: RingContext, given: Any) -> Iterator[str]:
    return (person.name for person in subjects(ctx, "person"))


class CompanionArgs(Args):
    name: Annotated[str, Text("NAME", _people, most=_LONGEST_NAME)] = ""
    dice: Annotated[int, Keyed("dice", 0, 6)] = 2
    parry: Annotated[int, Keyed("parry", 0, 30)] = 14
    endurance: Annotated[int, Keyed("endurance", 1, 99)] = 20


def _enlist(ctx: RingContext, band: list[Ally], args: CompanionArgs) -> tuple[Ally, bool]:
    """Add or update the ally that `args` name. Returns them, and whether they are new."""
    if not args.name:
        raise Refusal("Give the name of whoever joins.")
    name = as_name(args.name)
    if key_of(name) in (key_of(hero.name) for hero in ctx.state.heroes if not hero.end):
        raise Refusal(f"{name} is a hero, with a sheet. /company shows who may /join.")
    person = person_to_join(ctx, name)
    ally = next((ally for ally in band if ally.person == person.id), None)
    if ally is None:
        if len(band) >= MAX_COMPANIONS:
            raise Refusal(f"The limit is {MAX_COMPANIONS} companions and allies.")
        figures = {**dict(args), "name": person.name}
        band.append(Ally(**figures, most=args.endurance, person=person.id))
        return band[-1], True
    for figure in args.model_fields_set - {"name"}:
        setattr(ally, figure, getattr(args, figure))
    ally.most = args.endurance if "endurance" in args.model_fields_set else ally.most
    return ally, False


def _figures(ally: Ally) -> str:
    return f"{ally.dice}d · Parry {ally.parry} · Endurance {ally.endurance} of {ally.most}"


def may_come(ctx: RingContext, person: Subject) -> bool:
    taken = [one.name for one in ctx.state.heroes] + [one.name for one in companions(ctx)]
    return (
        person.sort == "person"
        and person.fate == "alive"
        and len(person.name) <= _LONGEST_NAME
        and key_of(person.name) not in map(key_of, taken)
    )


def _candidates(ctx: RingContext) -> Iterator[Item]:
    yield Item("Someone new…", "Type their name.", "/companion ")
    for person in sorted(subjects(ctx, "person"), key=lambda person: person.mark != "friend"):
        if may_come(ctx, person):
            yield Item(person.name, shorten(person.note, 150), f"/companion {person.name}")


@rules.command("companion")
def companion(ctx: RingContext, args: CompanionArgs) -> None:
    """Take someone with no sheet along, or change their figures, until you /part.

    They roll under their own name by /for, and join every fight as an ally. Unless you say
    otherwise they have 2 dice, Parry 14 and Endurance 20. Alone, it lists whom you might take.
    """
    if not args.model_fields_set:
        ctx.reply(Reply("Who comes along?", items=list(_candidates(ctx))))
        return
    member, new = _enlist(ctx, companions(ctx), args)
    if new:
        record_deed(ctx, f"{member.name} joins {ctx.state.names}, {exact_whereabouts(ctx)}.")
    ctx.tell(f"{member.name}: {_figures(member)}", kind="companion", mark="☙")
    if fight_in(ctx):
        ally(ctx, args)


@rules.command("ally")
def ally(ctx: RingContext, args: CompanionArgs) -> None:
    """Take a companion for this fight alone, to hold a share of the foes.

    An ally strikes with 2 dice for 4 Endurance, has Parry 14 and Endurance 20, and deals and takes
    no Wounds. Outside a fight it is the same as /companion.
    """
    if (field := fight_in(ctx)) is None:
        companion(ctx, args)
        return
    member, new = _enlist(ctx, field.allies, args)
    if field.round:
        field.settle_engagement()
    text = " joins the fight." if new else f": {_figures(member)}"
    ctx.tell(member.name + text, kind="ally", mark="†", tone="good")


@rules.on(CompanionsQuery)
def _list_present(ctx: RingContext, query: CompanionsQuery) -> None:
    query.present.update(member.person for member in companions(ctx))


@rules.on(FightBegun)
def _join_fight(ctx: RingContext, begun: FightBegun) -> None:
    begun.field.allies = [member.model_copy() for member in companions(ctx)]


@rules.on(FightEnded)
def _after_fight(ctx: RingContext, ended: FightEnded) -> None:
    members = {member.person: member for member in companions(ctx)}
    for one in ended.field.allies:
        if one.person in members:
            members[one.person].endurance = min(one.endurance, members[one.person].most)
        elif one.endurance and ended.ending == "won":
            line = f"/companion {one.name} dice {one.dice} parry {one.parry} endurance {one.most}"
            ctx.offer(f"{shorten(one.name, 20)} comes along", line, "soon")


@rules.on(DaysPassed)
def _recover_overnight(ctx: RingContext, _: DaysPassed) -> None:
    for member in companions(ctx):
        member.endurance = member.most


@rules.on(FateChanged)
def _lose_companion(ctx: RingContext, changed: FateChanged) -> None:
    if changed.person.fate != "alive":
        companions(ctx)[:] = [one for one in companions(ctx) if one.person != changed.person.id]


@rules.on(Settled)
def _follow_names(ctx: RingContext, _: Settled) -> None:
    """Keep companions in step with people who were renamed or merged."""
    for member in companions(ctx):
        if person := ctx.records.get(Subject, member.person) or subject_named(
            ctx, member.name, "person"
        ):
            member.person, member.name = person.id, person.name


class CompanionRollArgs(Args):
    who: Annotated[Any, Name("COMPANION", lambda ctx: {m.name: m for m in companions(ctx)})]
    ability: Annotated[str, Name("ABILITY", lambda ctx: list(ATTRIBUTE_OF))] = ""
    dice: Annotated[int | None, Keyed("dice", 0, 12)] = None
    tn: Annotated[int, Keyed("tn", 0, 200)] = PLAIN_TN
    favoured: bool = False
    ill_favoured: bool = False

    def pool(self) -> Pool:
        dice = self.who.dice if self.dice is None else self.dice
        return Pool(dice, self.tn, self.favoured - self.ill_favoured)


class CompanionFact(RollFact):
    kind = "companion_roll"

    who: str

    def as_text(self) -> str:
        separator = " · " if self.ability else ""
        return f"{self.who}{separator}{super().as_text()}"


class CompanionRoll(Procedure):
    """A companion's roll. It announces no event, so the hero's rules do not apply to it."""

    saved_as = "companion's roll"

    who: str
    ability: str
    pool: Pool

    def start(self, ctx: RingContext) -> Step:
        return Throw(self.pool.dice, f"{self.who}'s {self.ability.title() or 'roll'}", self.thrown)

    @continuation("thrown")
    def thrown(self, ctx: RingContext, faces: Faces) -> Step:
        result = self.pool.result(faces)
        fact = CompanionFact(
            who=self.who,
            ability=self.ability,
            total=result.total,
            tn=self.pool.tn,
            success=bool(result.success),
            icons=result.icons,
            rune=result.feat == RUNE,
            purpose="",
            working="",
        )
        ctx.record(fact, dice_to_show(faces, result.feat, icons=True))
        return Done(result)


def _no_companion(ctx: RingContext) -> str | None:
    return None if companions(ctx) else "No companion is with you. /companion NAME brings one."


def _preview(ctx: RingContext, args: CompanionRollArgs) -> Preview:
    pool = args.pool()
    sources = [(f"{pool.success}d", args.ability.title() or "Their own dice")]
    return Preview(args.who.name, pool.dice, chance(pool), sources, f"TN {pool.tn}")


@rules.command("for", unless=_no_companion, preview=_preview)
def roll_for(ctx: RingContext, args: CompanionRollArgs) -> Procedure:
    """Roll for a companion: their own dice against 14, unless you say otherwise.

    The hero's Hope, conditions and Eye Awareness have no part in it.
    """
    return CompanionRoll(who=args.who.name, ability=args.ability, pool=args.pool())


@rules.offers
def _offers(ctx: RingContext) -> Iterator[Offer]:
    if ctx.interruptible:
        yield Offer("Roll for a companion", "/for ", Rank.SPARE, draft=True)


@rules.sidebar
def _panel(ctx: RingContext) -> Iterator[Panel]:
    # In a fight they are on its own panel.
    if (members := companions(ctx)) and not fight_in(ctx):
        rows: list[Row] = [
            TextRow(f"{m.name} · {m.dice}d", line=f"/for {m.name}")
            if m.endurance == m.most
            else Meter(m.name, m.endurance, m.most, "good")
            for m in members
        ]
        yield Panel("Companions", rows)
