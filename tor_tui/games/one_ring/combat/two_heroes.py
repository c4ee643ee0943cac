"""Two heroes in a fight: taking turns, and going on when one is down."""

from tor_tui.games.one_ring.combat.field import HERO_SIDES, Field, Posture
from tor_tui.games.one_ring.harm.wounds import Dying
from tor_tui.games.one_ring.hero.company import (
    acting_as,
    for_heroes,
    hand_back,
    make_acting,
    other_hero_index,
)
from tor_tui.games.one_ring.state import RingContext


def is_down(ctx: RingContext, field: Field) -> bool:
    hero = ctx.state.hero
    return bool(field.posture.down or hero.end) or not hero.endurance


def withdraw_the_fallen(ctx: RingContext, field: Field) -> None:
    """Take a hero who is down out of a two-hero fight, so that the other fights on alone."""
    for _ in range(2 if field.partner else 0):
        if field.partner_in_fight and not field.posture.out and is_down(ctx, field):
            field.posture.out, field.posture.seized_by = "fallen", None
            if not ctx.state.hero.end:
                text = f"{ctx.state.hero.name} is down, and out of the fight."
                ctx.tell(text, kind="fallen", mark="†", tone="dire")
        make_acting(ctx, field.partner_hero)
    if field.posture.out and field.partner_in_fight:
        make_acting(ctx, field.partner_hero)


def add_heroes(ctx: RingContext, field: Field) -> None:
    field.opener = field.lead = field.posture.hero = ctx.state.acting
    if (second := other_hero_index(ctx)) is not None:
        field.postures.append(Posture(hero=second))
        withdraw_the_fallen(ctx, field)


def pass_turn(ctx: RingContext, field: Field) -> bool:
    """End the acting hero's turn. Returns True if the other hero has yet to act and takes over.

    Otherwise the turns are reset.
    """
    field.posture.had_turn = True
    if field.partner_in_fight and not field.partner_in_fight.had_turn:
        make_acting(ctx, field.partner_hero)
        return True
    reset_turns(ctx, field)
    return False


def reset_turns(ctx: RingContext, field: Field) -> None:
    for posture in field.postures:
        posture.had_turn = False
    if field.partner_in_fight and (field.posture.out or field.partner_hero == field.lead):
        make_acting(ctx, field.partner_hero)


def share_lone_foe(field: Field) -> None:
    """Switch a lone foe that both heroes fight to the other hero, so that it alternates."""
    if (
        field.partner_in_fight
        and field.partner_in_fight.in_close
        and field.posture.in_close
        and field.round > 1
    ):
        theirs = [foe for foe in field.standing if foe.on in HERO_SIDES]
        if len(theirs) == 1 and not any(posture.seized_by for posture in field.postures):
            theirs[0].on = field.partner_side if theirs[0].on == field.side else field.side


def release_heroes(ctx: RingContext, field: Field) -> None:
    """End a two-hero fight, and queue the rescue of any hero left Dying in it."""
    if field.partner is None:
        return
    for hero in ctx.state.present:
        with acting_as(ctx, hero):
            if field.posture.down == "dying":
                # If the foes won, the other hero cannot reach them to help.
                tried = ["healing", "song"] if field.standing else []
                ctx.queue(for_heroes(ctx, Dying(told=True, of_a_wound=True, tried=tried), hero))
    hand_back(ctx, field.opener)
