"""What is on offer in a fight. The first choice is known without its odds, to play out quickly."""

from collections.abc import Iterator
from dataclasses import replace

from tor_tui.core.errors import Refusal
from tor_tui.core.shapes import Item, Offer, Rank, percent
from tor_tui.games.one_ring.combat import arms, tactics
from tor_tui.games.one_ring.combat.attacks import (
    Intent,
    Order,
    Shot,
    barred,
    has_missile,
    intend,
    intend_escape,
    take_stance,
    usual_stance,
)
from tor_tui.games.one_ring.combat.field import RANGED, STANCES, Stance
from tor_tui.games.one_ring.combat.opening import Ambush, Opening, ambush_roll
from tor_tui.games.one_ring.combat.pair import is_down
from tor_tui.games.one_ring.combat.tasks import TASKS, Chore, pointless, swift, task_roll
from tor_tui.games.one_ring.gear import armoury
from tor_tui.games.one_ring.gifts import has_effect
from tor_tui.games.one_ring.invoking import no_hope, price
from tor_tui.games.one_ring.rolling import gift_offers
from tor_tui.games.one_ring.state import Ring


def natural(play: Ring, fight: Opening) -> str:
    """The line of the first offer."""
    if fight.at != "round":
        shoots = fight.can_shoot(play) and not fight.shot(play, Shot()).arm.leaves_hand
        return "/volley" if shoots else "/hold"
    if fight.reeling or is_down(play, fight):
        return "/recover"
    return f"/attack {usual_stance(play, fight)}"


def told_odds(intent: Intent, *, far: bool = False) -> tuple[float, str]:
    hit, pierce, hurt = intent.odds(far=far)
    told = f"hit {percent(hit)} · pierce {percent(pierce)} · be hit {percent(hurt)}"
    return hit, f"{intent.arm.name} at {intent.foe.name}: {told}"


def _attack(play: Ring, fight: Opening, label: str, line: str, order: Order) -> Offer:
    hit, detail = told_odds(intend(play, fight.imagined(), order))
    return Offer(label, line, chance=hit, detail=detail)


def _stances(play: Ring, fight: Opening) -> list[Stance]:
    usual, missile = usual_stance(play, fight), has_missile(play, fight)
    others = (s for s in STANCES if s != usual and (missile or s not in RANGED))
    return [usual, *(stance for stance in others if not barred(play, fight, stance))]


def _task(play: Ring, fight: Opening, key: str, *, bettered: bool = False) -> Iterator[Offer]:
    task = TASKS[key]
    if not pointless(fight, key) and not (task.stance and barred(play, fight, task.stance)):
        roll = task_roll(play, fight.imagined(), Chore(task=key))
        detail = (f"From {task.stance.title()}: " if task.stance else "") + task.text
        if gift := swift(play, fight, roll):
            detail += f", and you may still attack ({gift.source})"
        yield Offer(task.name, f"/task {key}", chance=roll.odds(play), detail=detail)
        for offer in gift_offers(play, roll, f"/task {key}") if bettered else ():
            yield replace(offer, label=f"{task.name} {offer.label[0].lower()}{offer.label[1:]}")


def _swift_tasks(play: Ring, fight: Opening) -> Iterator[Offer]:
    """The tasks that a gift would make secondary actions."""
    if fight.held or not (fight.beside or has_effect(play.state.hero, "secondary")):
        return
    for key, task in TASKS.items():
        if task.stance and not pointless(fight, key) and not barred(play, fight, task.stance):
            roll = task_roll(play, fight.imagined(), Chore(task=key))
            if swift(play, fight, roll):
                yield from _task(play, fight, key)
            for gift in (gift for gift in roll.callable(play) if gift.effect.stat == "secondary"):
                detail = f"{task.name}: {gift.effect.text} ({price(play, gift)})"
                line = f"/task {key} {gift.effect.word}"
                yield Offer(gift.source, line, chance=roll.odds(play), detail=detail)


def _escape(play: Ring, fight: Opening) -> Iterator[Offer]:
    try:
        intent = intend_escape(play, fight.imagined(), Order())
    except Refusal:
        return
    stance = intent.field.stance
    odds = 1 if stance == "rearward" else intent.roll().odds(play)
    yield Offer("Escape", "/escape", chance=odds, detail=f"From {str(stance).title()}")


def before(play: Ring, fight: Opening) -> Iterator[Offer]:
    trial = fight.imagined()
    trial.shielded = True
    shot_at = (
        tactics.be_hit(play, trial, far=fight.far) if fight.volleys and not fight.waylaid else 0
    )
    found = [Offer("Stand ready", "/hold", detail=f"Before they close: be hit {percent(shot_at)}")]
    if fight.can_shoot(play):
        intent = fight.shot(play, Shot())
        hit, detail = told_odds(intent, far=fight.far)
        label = f"Throw the {intent.arm.name}" if intent.arm.leaves_hand else "Volley"
        found.insert(
            natural(play, fight) != "/volley", Offer(label, "/volley", chance=hit, detail=detail)
        )
        found += gift_offers(play, intent.roll(), "/volley")
    yield from found
    if fight.at == "eve":
        yield Offer("Avoid the fight", "/avoid")
        yield Offer("Ambush them", "/ambush", chance=ambush_roll(Ambush()).odds(play))
        yield Offer("They ambush", "/ambushed", detail="The foes lie in wait for the hero")


def in_a_round(play: Ring, fight: Opening) -> Iterator[Offer]:
    if is_down(play, fight):
        yield Offer("Fall", "/recover")
        return
    stances = _stances(play, fight)
    usual = stances[0]
    if fight.reeling:
        for stance in stances:
            trial = fight.imagined()
            take_stance(play, trial, Order(stance=stance))
            detail = f"No attack: be hit {percent(tactics.be_hit(play, trial))}"
            line = "/recover" if stance == usual else f"/recover {stance}"
            if stance in (usual, "defensive"):
                yield Offer(f"Recover in {stance.title()}", line, detail=detail)
        return
    for stance in stances:
        yield _attack(play, fight, stance.title(), f"/attack {stance}", Order(stance=stance))
    if not no_hope(play):
        yield _attack(
            play, fight, "With Hope", f"/attack {usual} hope", Order(stance=usual, hope=True)
        )
    blow = intend(play, fight.imagined(), Order(stance=usual)).roll()
    yield from gift_offers(play, blow, f"/attack {usual}")
    yield from _swift_tasks(play, fight)
    if fight.cleaving:
        yield Offer("Forgo the blow", "/recover")
    for key in ("tear-free", "riddle", *(["gain-ground"] * (usual == "skirmish"))):
        yield from _task(play, fight, key)
    yield from _escape(play, fight)


def offers(play: Ring, fight: Opening) -> Iterator[Offer]:
    yield from (in_a_round if fight.at == "round" else before)(play, fight)
    if fight.halvable:
        detail = f"Regain {fight.halvable} Endurance from the last hit, and lose your next action"
        yield Offer(f"Knockback +{fight.halvable}", "/knockback", detail=detail)
    yield Offer("Do they break?", "/morale")
    yield Offer(
        "Other tactics", "/tactics", Rank.OPTIONAL, detail="Every target, weapon, task and ruling"
    )


def _actions(play: Ring, fight: Opening) -> Iterator[Offer]:
    hero, usual = play.state.hero, usual_stance(play, fight)
    first = intend(play, fight.imagined(), Order(stance=usual))
    for foe in first.field.standing if first.arm.ranged else first.field.within_reach:
        order = Order(stance=usual, target=foe.number)
        yield _attack(play, fight, f"Attack {foe.name}", f"/attack {usual} {foe.number}", order)
    for arm in arms.arms(hero, fight, ranged=usual in RANGED):
        name = arm.item.name
        if name != first.arm.item.name and fight.cleaving:
            continue
        if name != first.arm.item.name:
            order = Order(stance=usual, weapon=name)
            yield _attack(play, fight, f"Use {arm.name}", f"/attack {usual} {name}", order)
        elif len(arm.weapon.injury) > 1 and not arm.ranged:
            order = Order(stance=usual, grip="one-handed" if arm.two_hands else "two-handed")
            label = f"{name}, {order.grip}"
            yield _attack(play, fight, label, f"/attack {usual} {order.grip}", order)
    if fight.cleaving:
        return
    for key in TASKS:
        yield from _task(play, fight, key, bettered=True)
    yield from _escape(play, fight)
    if fight.seized_by is None:
        for name in dict.fromkeys(fight.dropped):
            yield Offer(f"Pick up the {name}", f"/retrieve {name}", detail="It takes the action")


def everything(play: Ring, fight: Opening) -> Iterator[Item]:
    if fight.at == "round" and not fight.reeling and not is_down(play, fight):
        for offer in _actions(play, fight):
            odds = "" if offer.chance is None else f"  {percent(offer.chance)}"
            yield Item(offer.label + odds, offer.detail, offer.line)
    if fight.at == "eve":
        yield Item("They are close", "No time for a volley.", "/range close")
        yield Item("They are far", "Time for two volleys with bows.", "/range far")
        yield Item("They keep no watch", "They are surprised, with no roll.", "/ambush unwatched")
    for item in play.state.hero.gear:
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
    for name in dict.fromkeys(foe.stat.name for foe in fight.standing):
        number = next(foe.number for foe in fight.standing if foe.stat.name == name)
        yield Item(f"Study {name}", "Its figures and Fell Abilities.", f"/foe {number}")
    yield Item("Weigh the danger", "How it would end, from here.", "/danger")
    yield Item("Surrender", "The fight is lost.", "/surrender")
