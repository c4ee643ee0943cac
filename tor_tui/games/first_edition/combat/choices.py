"""The choices offered in a round of a fight, with their odds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import get_args

from tor_tui.common.text import capital
from tor_tui.engine.shapes import Offer
from tor_tui.games.first_edition.battlefield import Stance
from tor_tui.games.first_edition.combat.orders import (
    AttackArgs,
    TaskArgs,
    attempt_for,
    blow_for,
    odds_of_order,
)
from tor_tui.games.first_edition.combat.tactics import bow_of, why_no_stance
from tor_tui.games.first_edition.hero import scores
from tor_tui.games.first_edition.state import FirstEditionContext
from tor_tui.games.first_edition.tables.numbers import numbers


def round_offers(ctx: FirstEditionContext) -> Iterator[Offer]:
    field, bonus = ctx.state.field, bool(ctx.state.bonus_dice)
    plain = AttackArgs(bonus=bonus)
    usual = attack_offer(ctx, "Attack +1d" if bonus else "Attack", plain, "bonus" if bonus else "")
    dropped = ctx.state.hero.weapons()[:1] == field.lost_weapons[-1:] != []
    recover = [Offer(f"Take up the {w}", "/task recover weapon") for w in field.lost_weapons[-1:]]
    yield from filter(None, (*(recover if dropped else []), usual))
    for stance in other_stances(ctx):
        args, words = (
            plain.model_copy(update={"stance": stance}),
            f"{stance} bonus" if bonus else stance,
        )
        if offer := attack_offer(ctx, capital(stance), args, words):
            tn = numbers().stances[stance] + scores.parry(ctx)
            yield replace(offer, detail=f"Attack from this stance. Foes will need about {tn}.")
    if (bow := bow_of(ctx)) and field.stance != "rearward":
        args = AttackArgs(weapon=bow, stance="defensive")
        yield from filter(None, [attack_offer(ctx, "Shoot", args, f"{bow} defensive")])
    way_out = "Break Free" if field.held else "Escape"
    odds = odds_of_order(ctx, partial(attempt_for, ctx, TaskArgs(task=way_out)))
    if not usual:
        yield Offer("Hold your hand", "/hold")
    yield Offer("Tactics", "/tactics", detail="Other weapons and foes, called shots and tasks.")
    yield Offer(
        way_out.capitalize(), f"/task {way_out.lower()}", chance=None if odds is False else odds
    )


def other_stances(ctx: FirstEditionContext) -> list[Stance]:
    field = ctx.state.field
    return [s for s in get_args(Stance) if s != field.stance and not why_no_stance(ctx, s)]


def attack_offer(
    ctx: FirstEditionContext, label: str, args: AttackArgs, words: str
) -> Offer | None:
    odds = odds_of_order(ctx, partial(blow_for, ctx, args))
    return None if odds is False else Offer(label, f"/attack {words}".strip(), chance=odds)
