"""The commands by which a second hero joins the Company, leaves it and returns."""

from collections.abc import Iterator
from typing import Annotated, Any

from tor_tui.common.errors import Refusal
from tor_tui.common.text import name_key
from tor_tui.engine.params import Args, Name, Text
from tor_tui.engine.procedure import Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Action, Item, Offer, Panel, Reply, Row, TextRow
from tor_tui.games.one_ring.combat.field import Ally
from tor_tui.games.one_ring.companions import companions, may_come
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.hero.company import (
    hand_back,
    leave_company,
    make_acting,
    other_hero,
    other_hero_index,
)
from tor_tui.games.one_ring.state import RingContext
from tor_tui.games.one_ring.support import has_focus
from tor_tui.games.strider import heroes
from tor_tui.games.strider.absent_heroes import Absent, absent, come_back, find_absent
from tor_tui.games.strider.creation.entrance import introduced
from tor_tui.games.strider.creation.procedure import Creation
from tor_tui.games.strider.fellowship import heirs
from tor_tui.games.strider.imports.files import LONGEST_PATH
from tor_tui.solo.eye.awareness import Eye, EyeStartQuery
from tor_tui.solo.memory.subjects import SubjectOffersQuery
from tor_tui.solo.state import exact_whereabouts, in_a_fight
from tor_tui.solo.writing.annal import record_deed

rules = Rules()


def _elder(ctx: RingContext) -> int | None:
    """The index of a dead or retired hero whose heir is ready but not yet in play."""
    past = enumerate(ctx.state.heroes)
    return next((n for n, h in past if h.end and heirs.ready(h) and not h.succeeded), None)


class Joining(Procedure):
    """Adds a second hero. Entering resets the Eye and Fellowship, so both are restored after."""

    saved_as = "joining"
    tags = frozenset({"joining"})

    typed: str
    host: int = 0
    noticed: int = 0
    spent: int = 0

    def start(self, ctx: RingContext) -> Step:
        state = ctx.state
        self.host = state.acting
        self.noticed = state.part(Eye).awareness - ctx.announce(EyeStartQuery()).value
        self.spent = scores.company_fellowship(state) - state.fellowship
        state.founder = state.band
        if (returning := find_absent(ctx, self.typed)) is not None:
            come_back(ctx, returning)
            return self._join(ctx, state.hero.name)
        if (elder := _elder(ctx)) is not None and heirs.names_heir(state.heroes[elder], self.typed):
            make_acting(ctx, elder)
            return Call(heirs.bequest(ctx, chapter=False), self.joined)
        option = heroes.LATER_ROSTER.find(self.typed)
        if option.key == "new":
            return Call(Creation(), self.joined)
        option.enter(ctx)
        return self.joined(ctx, Outcome())

    @continuation("joined")
    def joined(self, ctx: RingContext, outcome: Outcome) -> Step:
        if outcome.abandoned:
            make_acting(ctx, self.host)
            return self._restore(ctx, outcome)
        return self._join(ctx, introduced(ctx.state.hero))

    def _join(self, ctx: RingContext, who: str) -> Step:
        state = ctx.state
        newcomer, host = state.hero, state.heroes[self.host]
        living = [name_key(hero.name) for hero in state.heroes if not hero.end]
        if living.count(name_key(newcomer.name)) > 1:
            raise Refusal(f"{newcomer.name} is in the tale already. Choose another, or rename.")
        state.company = sorted((self.host, state.acting))
        record_deed(ctx, f"{who} joins {host.name}, {exact_whereabouts(ctx)}.")
        ctx.reply(Reply(f"{newcomer.name} has the keyboard. /switch hands it over."))
        return self._restore(ctx, Outcome())

    def _restore(self, ctx: RingContext, outcome: Outcome) -> Step:
        state = ctx.state
        state.part(Eye).awareness = max(ctx.announce(EyeStartQuery()).value + self.noticed, 0)
        state.fellowship = max(scores.company_fellowship(state) - self.spent, 0)
        return Done(outcome)


def _busy_reason(ctx: RingContext) -> str | None:
    settled = all(frame.at in frame.interruptible_at for frame in ctx.state.stack)
    return None if settled else "First finish what is under way."


def _no_room(ctx: RingContext) -> str | None:
    if other_hero(ctx):
        return "The limit is two heroes. One may /part, and a /companion needs no sheet."
    return _busy_reason(ctx)


def _join_options(ctx: RingContext) -> Iterator[Item]:
    for name in absent(ctx):
        yield Item(f"{name} returns", "Rested by the days apart.", f"/join {name}")
    if (n := _elder(ctx)) is not None:
        elder = ctx.state.heroes[n]
        yield Item(f"The heir of {elder.name}", heirs.prospects(elder), "/join heir")
    played = {hero.name for hero in ctx.state.heroes}
    for option in heroes.LATER_ROSTER.listed():
        if option.hero_name not in played:
            yield Item(option.label, option.blurb, f"/join {option.key}")
    yield Item("From a file", "Type where the file is.", "/join ")


def _join_keys(ctx: RingContext, given: Any) -> list[str]:
    return [option.line.removeprefix("/join ") for option in _join_options(ctx)][:-1]


class JoinArgs(Args):
    hero: Annotated[str, Text("HERO", _join_keys, most=LONGEST_PATH)] = ""


@rules.command("join", unless=_no_room, private=True)
def join(ctx: RingContext, args: JoinArgs) -> Procedure | None:
    """Bring in a second hero, for two players at one keyboard, or bring back one who parted.

    Name a ready-made hero, `new` to make one, or a file. Alone, it lists every way.
    """
    if args.hero:
        return Joining(typed=args.hero)
    ctx.reply(Reply("Who joins?", items=list(_join_options(ctx))))
    return None


def _members(ctx: RingContext) -> dict[str, Ally | int]:
    found: dict[str, Ally | int] = {ctx.state.heroes[n].name: n for n in ctx.state.company}
    return found | {member.name: member for member in companions(ctx)}


class PartArgs(Args):
    who: Annotated[Any, Name("NAME", _members)]


def _no_parting(ctx: RingContext) -> str | None:
    return in_a_fight(ctx) if _members(ctx) else "No one else is travelling with the hero."


@rules.command("part", unless=_no_parting)
def part(ctx: RingContext, args: PartArgs) -> None:
    """Part from a companion, or send one of two heroes off the stage until they /join again."""
    state = ctx.state
    if isinstance(args.who, Ally):
        companions(ctx).remove(args.who)
        record_deed(ctx, f"{args.who.name} parts from {state.names}, {exact_whereabouts(ctx)}.")
        return
    if reason := _busy_reason(ctx):
        raise Refusal(reason)
    leave_company(ctx, args.who)
    hand_back(ctx, state.acting)
    state.company = []
    state.part(Absent).since[args.who] = state.day
    state.fellowship = min(state.fellowship, scores.company_fellowship(state))
    ctx.expire_offers("soon")
    leaver = state.heroes[args.who]
    record_deed(ctx, f"{leaver.name} parts from {state.hero.name}, {exact_whereabouts(ctx)}.")


@rules.command("company", anytime=True, private=True)
def company(ctx: RingContext) -> None:
    """See who travels together, and bring in a companion or a second hero."""
    state, items = ctx.state, list[Item]()
    if friend := other_hero(ctx):
        is_focus = has_focus(ctx, state.acting, other_hero_index(ctx))
        bond = "Two dice when you support them; 1 Shadow when they are stricken."
        items += [
            Item(f"Hand over to {friend.name}", line="/switch"),
            Item(f"{'✓ ' if is_focus else ''}{friend.name} as Fellowship Focus", bond, "/focus"),
        ]
    for member in companions(ctx):
        items.append(Item(f"Roll for {member.name}", f"{member.dice} dice", f"/for {member.name}"))
    items += [Item(f"{name} parts", line=f"/part {name}") for name in _members(ctx)]
    items.append(Item("A companion joins", "Someone with no sheet.", "/companion"))
    if not friend:
        items.append(Item("A second hero joins", "For two players at one keyboard.", "/join"))
    ctx.reply(Reply("The Company", items=items))


@rules.pages
def _page(ctx: RingContext) -> Iterator[Panel]:
    others = [name for name in _members(ctx) if name != ctx.state.hero.name]
    rows: list[Row] = [TextRow(name, line="/company") for name in others]
    rows.append(Action("Take a companion along", line="/companion"))
    if not other_hero(ctx):
        rows.append(Action("Bring in a second hero", line="/join"))
    yield Panel("Company", rows)


@rules.on(SubjectOffersQuery)
def _companion_offers(ctx: RingContext, query: SubjectOffersQuery) -> None:
    person = query.subject
    if any(member.person == person.id for member in companions(ctx)):
        query.offers.append(Offer("Part ways", f"/part {person.name}"))
    elif may_come(ctx, person):
        query.offers.append(Offer("Take along", f"/companion {person.name}"))
