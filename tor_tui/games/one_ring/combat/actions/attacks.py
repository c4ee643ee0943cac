"""The hero's attack before it is made: stance, weapon and target, the roll, and its odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from tor_tui.common.errors import Refusal
from tor_tui.common.text import join_words, matches
from tor_tui.engine.context import Context
from tor_tui.engine.params import Name, Taken
from tor_tui.engine.shapes import Preview, percent
from tor_tui.games.one_ring.combat import arms, fell_abilities, foe_tactics
from tor_tui.games.one_ring.combat.arms import WieldedWeapon
from tor_tui.games.one_ring.combat.field import RANGED, Field, Foe, Stance, field_of
from tor_tui.games.one_ring.hero.effects import bonus, bonuses
from tor_tui.games.one_ring.rolls.modifiers import Modifier, Options
from tor_tui.games.one_ring.rolls.pool import chance
from tor_tui.games.one_ring.rolls.procedure import Roll
from tor_tui.games.one_ring.state import RingContext

# Below this chance to hit, the default stance is Forward.
_POOR_ODDS = 0.25


def target_names(ctx: RingContext) -> dict[str, int]:
    foes = field_of(ctx).standing
    return {foe.name: foe.number for foe in foes} | {str(foe.number): foe.number for foe in foes}


def _weapon_names(ctx: RingContext) -> dict[str, str]:
    names = {item.name: item.name for item, _ in arms.weapons(ctx.state.hero)}
    return names | {"Stone": arms.UNARMED}


class _WeaponName(Name):
    """A weapon argument that does not consume a foe's name: “great orc” is not the Great Axe."""

    def take(self, ctx: Context[Any], words: Sequence[str]) -> Taken:
        if len(words) > 1 and matches(" ".join(words[:2]), target_names(ctx)):
            return None
        return super().take(ctx, words)


class VolleyArgs(Options):
    weapon: Annotated[str | None, _WeaponName("WEAPON", _weapon_names)] = None
    target: Annotated[int | None, Name("FOE", target_names)] = None


class AttackArgs(VolleyArgs):
    stance: Stance | None = None
    grip: Literal["one-handed", "two-handed"] | None = None


def stance_barred(ctx: RingContext, field: Field, stance: Stance) -> str | None:
    """Why the hero cannot take this stance, or None if they can."""
    name = ctx.state.hero.name
    if field.posture.seized_by is not None:
        return None if stance == "forward" else f"{name} is seized, and held to Forward."
    if field.posture.webbed and field.posture.stance:
        held = f"{name} is webbed, and cannot change stance. /task tear-free first."
        return None if stance == field.posture.stance else held
    if field.posture.held and stance != field.posture.held:
        return f"{name} has acted from {field.posture.held.title()}, and keeps to it this round."
    if stance == "rearward":
        hero, allies = (
            ctx.state.hero,
            len(field.comrades) + bool(field.partner_in_fight and field.partner_in_fight.in_close),
        )
        # An animal companion counts towards the front line only beside another ally.
        line = allies and allies + bonus(hero, "in_the_line")
        narrow = line and "cramped" in ctx.active_tags()
        needed = 2 - bonus(hero, "hangs_back")
        if not narrow and (line < needed or len(field.standing) > 2 * (line + 1)):
            return (
                "Rearward needs two allies in front (one, if it is cramped), and foes no more "
                "than twice your number. A lone archer takes Skirmish."
            )
    return None


def has_missile(ctx: RingContext, field: Field) -> bool:
    found = arms.arms(ctx.state.hero, field, ranged=True)
    return bool(found) and found[0].item.name != arms.UNARMED


def usual_stance(ctx: RingContext, field: Field) -> Stance:
    """The default stance: the last one if still usable, else the best for the hero's weapons."""
    if field.posture.seized_by is not None:
        return "forward"
    if (last := field.posture.stance) and not stance_barred(ctx, field, last):
        return (
            last
            if field.posture.webbed or last not in RANGED or has_missile(ctx, field)
            else "open"
        )

    def odds(stance: Stance) -> float:
        return plan_attack(ctx, field.trial_copy(), AttackArgs(stance=stance)).roll().odds(ctx)

    bow = arms.arms(ctx.state.hero, field, ranged=True)[0].weapon.reach == "ranged"
    if (level := odds("open")) < (odds("skirmish") if bow else 0):
        return "skirmish"
    return "forward" if level < min(_POOR_ODDS, odds("forward")) else "open"


def take_stance(ctx: RingContext, field: Field, order: AttackArgs) -> WieldedWeapon:
    """Set stance, grip and engagement on the field, and return the weapon in use."""
    hero, stance = ctx.state.hero, order.stance
    if order.grip:
        field.posture.two_hands = order.grip == "two-handed"
    if field.round and stance is None:
        stance = usual_stance(ctx, field)
        fits = [arm.item.name for arm in arms.arms(hero, field, ranged=stance in RANGED)]
        if order.weapon and order.weapon not in fits and field.posture.seized_by is None:
            stance = "open" if stance in RANGED else "skirmish"
    if field.round and stance:
        if reason := stance_barred(ctx, field, stance):
            raise Refusal(reason)
        field.posture.stance = stance
        field.settle_engagement()
    usable = arms.arms(hero, field, ranged=not field.round or stance in RANGED)
    by_name = {arm.item.name: arm for arm in usable}
    if order.weapon and order.weapon not in by_name:
        now = (
            "While seized"
            if field.posture.seized_by
            else f"In {(stance or 'a volley').capitalize()}"
        )
        raise Refusal(f"{now} you can use only {join_words((a.name for a in usable), 'or')}.")
    arm = by_name.get(order.weapon or field.posture.weapon, usable[0])
    if order.grip and arm.two_hands != field.posture.two_hands and not arm.ranged:
        raise Refusal(f"{arm.name} cannot be used {order.grip}.")
    if order.weapon and field.posture.seized_by is None and field.round:
        field.posture.weapon = "" if arm.ranged else order.weapon
    field.posture.shielded = arm.frees_shield
    return arm


def ground_modifiers(field: Field, *, attack: bool) -> list[Modifier]:
    holding = (g for g in field.ground if not (g.eased if attack else g.once))
    return [Modifier(source=g.name, dice=g.dice) for g in holding]


@dataclass(frozen=True)
class AttackPlan:
    ctx: RingContext
    field: Field
    arm: WieldedWeapon
    foe: Foe
    options: Options
    escaping: bool = False

    def kinds(self) -> list[str]:
        kinds = ["escape" if self.escaping else "attack", *self.arm.tags()]
        return kinds + self.field.kinds(self.foe)

    def roll(self, powers: Sequence[fell_abilities.Power] | None = None) -> Roll:
        """Build the attack roll. Without `powers`, it assumes the foe's usual Fell Abilities."""
        field, foe, stance = (
            self.field,
            self.foe,
            self.field.posture.stance if self.field.round else None,
        )
        dice = {"forward": 1, "defensive": -len(field.within_reach), "skirmish": self.escaping - 1}
        found = [
            Modifier(source=(stance or "").title(), dice=dice.get(stance or "", 0)),
            Modifier(source="Ground gained", dice=field.posture.aim if self.arm.ranged else 0),
            Modifier(
                source="Rallied",
                dice=stance in field.posture.rallied
                and field.round == field.posture.rallied_in + 1,
            ),
            Modifier(source="Its Parry", tn=foe.stat.parry, evident=True),
        ]
        ground = ground_modifiers(field, attack=True)
        if any(m.dice < 0 for m in ground):
            for gift in bonuses(self.arm.item, "unhindered", set(self.kinds())):
                ground = [m for m in ground if m.dice > 0]
                ground.append(Modifier(source=gift.source, note="no complication"))
        found = [m for m in found if m.dice or m.tn] + ground
        for power in self.answers() if powers is None else powers:
            found += power.modifiers()
        skill = self.arm.weapon.proficiency
        weapon = "" if f"{self.arm.name.lower()}s" == skill else f"{self.arm.name}, "
        purpose = "to escape" if self.escaping else f"{weapon}at {foe.name}"
        roll = Roll(ability=skill, purpose=purpose, kinds=self.kinds(), modifiers=found)
        return roll.using(self.options)

    def answers(self) -> list[fell_abilities.Power]:
        """The Fell Abilities that the foe uses against this attack."""
        if self.escaping or (self.field.posture.surprised == "foes" and self.field.round <= 1):
            return []
        freely = fell_abilities.spending(self.ctx, self.foe) == "freely"
        found = fell_abilities.powers(self.ctx, self.field, self.foe, "attacked")
        return [power for power in found if freely or self.foe.points > power.cost][:1]

    def odds(self, *, far: bool = False) -> tuple[float, float, float]:
        """Three chances: that the attack hits, that it can pierce, and that the hero is then hit.

        Piercing includes spending icons on it. The last chance assumes that no foe falls.
        """
        hero, roll = self.ctx.state.hero, self.roll()
        pool, tags = roll.weigh(self.ctx)[0], roll.active_tags(self.ctx)
        on, each = self.arm.pierces_on(hero, tags), self.arm.pierce(hero, tags)
        pierces = foe_tactics.pierce_chance(pool, on, each) if self.arm.injury(hero, tags) else 0
        trial = self.field.trial_copy()
        trial.foe(self.foe.number).pay(sum(power.cost for power in self.answers()))
        return chance(pool), pierces, foe_tactics.chance_to_be_hit(self.ctx, trial, far=far)

    def preview(self, *, far: bool = False) -> Preview:
        shown, (_, pierces, hurt) = self.roll().preview(self.ctx), self.odds(far=far)
        more = [(percent(pierces), "to pierce")] if not self.escaping else []
        sources = [*shown.sources, *more, (percent(hurt), "to be hit")]
        title = "Escape" if self.escaping else f"{self.arm.name} at {self.foe.name}"
        return shown._replace(title=title, sources=sources)


def plan_attack(ctx: RingContext, field: Field, order: AttackArgs) -> AttackPlan:
    """Apply the stance to `field` and pick a target: the last one, else the weakest."""
    arm = take_stance(ctx, field, order)
    near = field.standing if arm.ranged else field.within_reach
    if order.target is not None:
        foe = field.foe(order.target)
        if foe not in near:
            raise Refusal(
                f"{foe.name} is out of reach. Shoot from Skirmish, or rule otherwise: "
                f"/foe {foe.number} engages"
            )
    else:
        first = field.posture.seized_by or field.posture.target
        foe = min(near, key=lambda foe: (foe.number != first, foe.on != field.side, foe.endurance))
    return AttackPlan(ctx, field, arm, foe, order.chosen())


def plan_escape(ctx: RingContext, field: Field, order: AttackArgs) -> AttackPlan:
    """Plan an escape from the stance named, or else from the one with the best chance."""
    name = ctx.state.hero.name
    if field.posture.seized_by is not None or field.posture.webbed:
        raise Refusal(f"{name} is held fast, and cannot escape.")
    if order.stance in ("forward", "open"):
        raise Refusal("Escape is made from Defensive, Skirmish or Rearward.")

    def tried(on: Field, stance: Stance) -> AttackPlan:
        intent = plan_attack(ctx, on, order.model_copy(update={"stance": stance}))
        return replace(intent, escaping=True)

    stance = order.stance or (None if stance_barred(ctx, field, "rearward") else "rearward")
    if stance is None:
        both: tuple[Stance, ...] = ("defensive", "skirmish")
        fitting = [
            stance
            for stance in both
            for arm in arms.arms(ctx.state.hero, field, ranged=stance in RANGED)
            if order.weapon in (None, arm.item.name) and not stance_barred(ctx, field, stance)
        ]
        if not fitting:
            raise Refusal(stance_barred(ctx, field, "defensive") or "That weapon is not to hand.")
        return tried(
            field,
            max(
                dict.fromkeys(fitting), key=lambda s: tried(field.trial_copy(), s).roll().odds(ctx)
            ),
        )
    return tried(field, stance)
