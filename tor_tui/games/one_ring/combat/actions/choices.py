"""The actions offered to the player in a fight.

The default one is found without building the offers and their odds, to keep simulation fast.
"""

from collections.abc import Iterator
from dataclasses import replace

from tor_tui.common.errors import Refusal
from tor_tui.engine.shapes import Item, Offer, Rank, percent
from tor_tui.games.one_ring.combat import arms, foe_tactics
from tor_tui.games.one_ring.combat.actions.attacks import (
    AttackArgs,
    AttackPlan,
    VolleyArgs,
    has_missile,
    plan_attack,
    plan_escape,
    stance_barred,
    take_stance,
    usual_stance,
)
from tor_tui.games.one_ring.combat.actions.opening import (
    AmbushArgs,
    ambush_roll,
    can_shoot,
    plan_volley,
)
from tor_tui.games.one_ring.combat.actions.tasks import (
    TASKS,
    TaskArgs,
    secondary_action_gift,
    task_roll,
    task_unavailable,
)
from tor_tui.games.one_ring.combat.field import RANGED, STANCES, Field, Stance
from tor_tui.games.one_ring.combat.two_heroes import is_down
from tor_tui.games.one_ring.hero.effects import has_effect
from tor_tui.games.one_ring.hero.gift_use import no_hope, price
from tor_tui.games.one_ring.rolls.commands import gift_offers
from tor_tui.games.one_ring.state import RingContext
from tor_tui.games.one_ring.tables.gear import armoury


def default_line(ctx: RingContext, field: Field, at: str | None) -> str:
    """The command line of the default action in a fight, which is the first offer."""
    if at != "round":
        shoots = can_shoot(ctx, field) and not plan_volley(ctx, field, VolleyArgs()).arm.leaves_hand
        return "/volley" if shoots else "/hold"
    if field.posture.reeling or is_down(ctx, field):
        return "/recover"
    return f"/attack {usual_stance(ctx, field)}"


def describe_odds(intent: AttackPlan, *, far: bool = False) -> tuple[float, str]:
    hit, pierce, hurt = intent.odds(far=far)
    text = f"hit {percent(hit)} · pierce {percent(pierce)} · be hit {percent(hurt)}"
    return hit, f"{intent.arm.name} at {intent.foe.name}: {text}"


def _attack(ctx: RingContext, field: Field, label: str, line: str, order: AttackArgs) -> Offer:
    hit, detail = describe_odds(plan_attack(ctx, field.trial_copy(), order))
    return Offer(label, line, chance=hit, detail=detail)


def _stances(ctx: RingContext, field: Field) -> list[Stance]:
    usual, missile = usual_stance(ctx, field), has_missile(ctx, field)
    others = (s for s in STANCES if s != usual and (missile or s not in RANGED))
    return [usual, *(stance for stance in others if not stance_barred(ctx, field, stance))]


def _task(ctx: RingContext, field: Field, key: str, *, bettered: bool = False) -> Iterator[Offer]:
    task = TASKS[key]
    if not task_unavailable(field, key) and not (
        task.stance and stance_barred(ctx, field, task.stance)
    ):
        roll = task_roll(ctx, field.trial_copy(), TaskArgs(task=key))
        detail = (f"From {task.stance.title()}: " if task.stance else "") + task.text
        if gift := secondary_action_gift(ctx, field, roll):
            detail += f", and you may still attack ({gift.source})"
        yield Offer(task.name, f"/task {key}", chance=roll.odds(ctx), detail=detail)
        for offer in gift_offers(ctx, roll, f"/task {key}") if bettered else ():
            yield replace(offer, label=f"{task.name} {offer.label[0].lower()}{offer.label[1:]}")


def _secondary_tasks(ctx: RingContext, field: Field) -> Iterator[Offer]:
    """Offers for the combat tasks that a gift lets the hero do as a secondary action."""
    if field.posture.held or not (
        field.partner_in_fight or has_effect(ctx.state.hero, "secondary")
    ):
        return
    for key, task in TASKS.items():
        if (
            task.stance
            and not task_unavailable(field, key)
            and not stance_barred(ctx, field, task.stance)
        ):
            roll = task_roll(ctx, field.trial_copy(), TaskArgs(task=key))
            if secondary_action_gift(ctx, field, roll):
                yield from _task(ctx, field, key)
            for gift in (gift for gift in roll.callable(ctx) if gift.effect.stat == "secondary"):
                detail = f"{task.name}: {gift.effect.text} ({price(ctx, gift)})"
                line = f"/task {key} {gift.effect.word}"
                yield Offer(gift.source, line, chance=roll.odds(ctx), detail=detail)


def _escape(ctx: RingContext, field: Field) -> Iterator[Offer]:
    try:
        intent = plan_escape(ctx, field.trial_copy(), AttackArgs())
    except Refusal:
        return
    stance = intent.field.posture.stance
    odds = 1 if stance == "rearward" else intent.roll().odds(ctx)
    yield Offer("Escape", "/escape", chance=odds, detail=f"From {str(stance).title()}")


def opening_offers(ctx: RingContext, field: Field, at: str | None) -> Iterator[Offer]:
    trial = field.trial_copy()
    trial.posture.shielded = True
    shot_at = (
        foe_tactics.chance_to_be_hit(ctx, trial, far=field.far)
        if field.volleys and not field.waylaid
        else 0
    )
    found = [Offer("Stand ready", "/hold", detail=f"Before they close: be hit {percent(shot_at)}")]
    if can_shoot(ctx, field):
        intent = plan_volley(ctx, field, VolleyArgs())
        hit, detail = describe_odds(intent, far=field.far)
        label = f"Throw the {intent.arm.name}" if intent.arm.leaves_hand else "Volley"
        found.insert(
            default_line(ctx, field, at) != "/volley",
            Offer(label, "/volley", chance=hit, detail=detail),
        )
        found += gift_offers(ctx, intent.roll(), "/volley")
    yield from found
    if at == "eve":
        yield Offer("Avoid the fight", "/avoid")
        yield Offer("Ambush them", "/ambush", chance=ambush_roll(AmbushArgs()).odds(ctx))
        yield Offer("They ambush", "/ambushed", detail="The foes lie in wait for the hero")


def round_offers(ctx: RingContext, field: Field) -> Iterator[Offer]:
    if is_down(ctx, field):
        yield Offer("Fall", "/recover")
        return
    stances = _stances(ctx, field)
    usual = stances[0]
    if field.posture.reeling:
        for stance in stances:
            trial = field.trial_copy()
            take_stance(ctx, trial, AttackArgs(stance=stance))
            detail = f"No attack: be hit {percent(foe_tactics.chance_to_be_hit(ctx, trial))}"
            line = "/recover" if stance == usual else f"/recover {stance}"
            if stance in (usual, "defensive"):
                yield Offer(f"Recover in {stance.title()}", line, detail=detail)
        return
    for stance in stances:
        yield _attack(ctx, field, stance.title(), f"/attack {stance}", AttackArgs(stance=stance))
    if not no_hope(ctx):
        yield _attack(
            ctx, field, "With Hope", f"/attack {usual} hope", AttackArgs(stance=usual, hope=True)
        )
    blow = plan_attack(ctx, field.trial_copy(), AttackArgs(stance=usual)).roll()
    yield from gift_offers(ctx, blow, f"/attack {usual}")
    yield from _secondary_tasks(ctx, field)
    if field.posture.cleaving:
        yield Offer("Forgo the blow", "/recover")
    for key in ("tear-free", "riddle", *(["gain-ground"] if usual == "skirmish" else [])):
        yield from _task(ctx, field, key)
    yield from _escape(ctx, field)


def offers(ctx: RingContext, field: Field, at: str | None) -> Iterator[Offer]:
    yield from round_offers(ctx, field) if at == "round" else opening_offers(ctx, field, at)
    if saved := field.posture.halvable:
        detail = f"Regain {saved} Endurance from the last hit, and lose your next action"
        yield Offer(f"Knockback +{saved}", "/knockback", detail=detail)
    yield Offer("Do they break?", "/morale")
    yield Offer(
        "Other tactics", "/tactics", Rank.OPTIONAL, detail="Every target, weapon, task and ruling"
    )


def _actions(ctx: RingContext, field: Field) -> Iterator[Offer]:
    hero, usual = ctx.state.hero, usual_stance(ctx, field)
    first = plan_attack(ctx, field.trial_copy(), AttackArgs(stance=usual))
    for foe in first.field.standing if first.arm.ranged else first.field.within_reach:
        order = AttackArgs(stance=usual, target=foe.number)
        yield _attack(ctx, field, f"Attack {foe.name}", f"/attack {usual} {foe.number}", order)
    for arm in arms.arms(hero, field, ranged=usual in RANGED):
        name = arm.item.name
        if name != first.arm.item.name and field.posture.cleaving:
            continue
        if name != first.arm.item.name:
            order = AttackArgs(stance=usual, weapon=name)
            yield _attack(ctx, field, f"Use {arm.name}", f"/attack {usual} {name}", order)
        elif len(arm.weapon.injury) > 1 and not arm.ranged:
            order = AttackArgs(stance=usual, grip="one-handed" if arm.two_hands else "two-handed")
            label = f"{name}, {order.grip}"
            yield _attack(ctx, field, label, f"/attack {usual} {order.grip}", order)
    if field.posture.cleaving:
        return
    for key in TASKS:
        yield from _task(ctx, field, key, bettered=True)
    yield from _escape(ctx, field)
    if field.posture.seized_by is None:
        for name in dict.fromkeys(field.posture.dropped):
            yield Offer(f"Pick up the {name}", f"/retrieve {name}", detail="It takes the action")


def all_tactics(ctx: RingContext, field: Field, at: str | None) -> Iterator[Item]:
    if at == "round" and not field.posture.reeling and not is_down(ctx, field):
        for offer in _actions(ctx, field):
            odds = "" if offer.chance is None else f"  {percent(offer.chance)}"
            yield Item(offer.label + odds, offer.detail, offer.line)
    if at == "eve":
        yield Item("They are close", "No time for a volley.", "/range close")
        yield Item("They are far", "Time for two volleys with bows.", "/range far")
        yield Item("They keep no watch", "They are surprised, with no roll.", "/ambush unwatched")
    for item in ctx.state.hero.gear:
        if item.carried and armoury()[item.name].kind in ("shield", "helm"):
            yield Item(
                f"Drop the {item.name}", "It lightens the Load at once.", f"/drop {item.name}"
            )
    yield Item("Complication or advantage…", "Such as -1d rain, or +1d height.", "/ground ")
    yield Item("Conditions of the scene", "Night, full sun, flame and the like.", "/conditions")
    yield Item("Overrule a foe…", "Its figures, its weapon, its icons or its fate.", "/foe ")
    yield Item("Other harm…", "A fall, fire, cold, suffocation or poison.", "/injury ")
    yield Item("More foes come…", line="/fight ")
    yield Item("An ally joins…", "A comrade with no sheet.", "/ally ")
    for name in dict.fromkeys(foe.stat.name for foe in field.standing):
        number = next(foe.number for foe in field.standing if foe.stat.name == name)
        yield Item(f"Study {name}", "Its figures and Fell Abilities.", f"/foe {number}")
    yield Item("Weigh the danger", "How it would end, from here.", "/danger")
    yield Item("Surrender", "The fight is lost.", "/surrender")
