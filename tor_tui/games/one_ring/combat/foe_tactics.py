"""How a foe chooses its attacks. Choosing changes nothing, so the odds can use it too."""

from dataclasses import dataclass
from functools import cache

from tor_tui.games.one_ring.combat import arms, fell_abilities
from tor_tui.games.one_ring.combat.fell_abilities import Power
from tor_tui.games.one_ring.combat.field import Field, Foe
from tor_tui.games.one_ring.foes.stats import Attack
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.rolls.modifiers import Modifier
from tor_tui.games.one_ring.rolls.pool import Pool, Result, chance, passes
from tor_tui.games.one_ring.state import RingContext

FOE_PIERCE = 2
_STANCE_DICE = {"forward": 1, "defensive": -1, "skirmish": -1}
# How much Endurance a foe would forgo to deal a Wound.
_WORTH_OF_A_WOUND = 15
_PLENTY_OF_POINTS = 5


@dataclass
class FoePlan:
    attack: Attack
    tags: set[str]
    modifiers: list[Modifier]
    powers: list[Power]
    # Why the foe spends a point for an extra die; empty if it does not.
    buys: str
    reason: str

    @property
    def cost(self) -> int:
        return sum(power.cost for power in self.powers) + bool(self.buys)

    def pool(self, ctx: RingContext, field: Field, foe: Foe) -> tuple[Pool, list[Modifier]]:
        found = [*self.modifiers, *(m for power in self.powers for m in power.modifiers())]
        if self.buys:
            found.append(Modifier(source=f"1 {foe.stat.pool_name}, {self.buys}", dice=1))
        tn = arms.parry(ctx.state.hero, field, self.tags)
        return fell_abilities.foe_pool(ctx, foe, self.attack.dice, tn, self.tags, found), found


@cache
def pierce_chance(pool: Pool, pierces_on: int, each: int) -> float:
    """The chance that a roll hits and is a Piercing Blow, or has enough icons to become one."""
    return sum(
        odds
        for (feat, icons), odds in passes(pool).items()
        if (needed := fell_abilities.icons_to_pierce(feat, pierces_on, each)) is not None
        and needed <= icons
    )


def attacks_of(field: Field, foe: Foe) -> int:
    if foe.stunned or (field.posture.surprised == "foes" and field.round <= 1):
        return 0
    return foe.stat.might if field.round else 1


def turn_power(ctx: RingContext, field: Field, foe: Foe) -> Power | None:
    """The next Fell Ability that the foe should use before it attacks, or None."""
    if not field.round or not attacks_of(field, foe):
        return None
    for power in fell_abilities.powers(ctx, field, foe, "turn"):
        if power.effect.rule == "yell":
            needy = [other for other in band_of(field, foe) if other.points < other.stat.pool]
            if foe.points > 1 and (len(needy) > 1 or any(other.points <= 1 for other in needy)):
                return power
        elif once_key(foe, power) not in field.used:
            return power
    return None


def once_key(foe: Foe, power: Power) -> str:
    return f"{foe.stat.name}: {power.name}"


def band_of(field: Field, foe: Foe) -> list[Foe]:
    band = foe.stat.band or foe.stat.kind
    return [f for f in field.standing if f is not foe and (f.stat.band or f.stat.kind) == band]


def restore_band_points(field: Field, foe: Foe) -> None:
    for other in band_of(field, foe):
        other.points += other.points < other.stat.pool


def close_attacks(foe: Foe) -> list[Attack]:
    return [a for a in foe.stat.attacks if a.reach != "ranged" and a.name not in foe.thrown]


def aims_elsewhere(field: Field, foe: Foe) -> bool:
    """Whether this foe attacks the other hero rather than the acting one.

    Unengaged foes alternate between the two.
    """
    if not field.partner_in_fight or field.posture.out:
        return bool(field.partner_in_fight)
    if foe.on is None or not field.round:
        return (foe.number + field.round) % 2 != (field.hero < field.partner_hero)
    return foe.on == field.partner_side


def _usable(ctx: RingContext, field: Field, foe: Foe, *, far: bool) -> tuple[list[Attack], str]:
    close = close_attacks(foe)
    bows = [attack for attack in foe.stat.attacks if attack.reach == "ranged"]
    if aims_elsewhere(field, foe):
        return [], ""
    if not field.round:
        # It keeps the weapon that it means to fight with.
        spare = [a for a in close[1:] if a.reach == "thrown" and not far]
        return bows + spare, "a volley before closing"
    if foe.on == field.side:
        # A hero in Skirmish keeps a distance, so the foe may shoot instead of closing.
        may_shoot = field.posture.stance == "skirmish" or any(a.name == foe.weapon for a in bows)
        return close + bows if may_shoot else close or bows, ""
    if any(
        p.effect.rule == "leap" for p in fell_abilities.powers(ctx, field, foe, "attack", {"close"})
    ):
        return close, "it leaps the line"
    return bows if foe.on is None else [], "it stands back to shoot"


def plan(ctx: RingContext, field: Field, foe: Foe, *, far: bool = False) -> FoePlan | None:
    """The foe's next attack on the hero, if it has one to make."""
    usable, reason = _usable(ctx, field, foe, far=far)
    if ruled := [attack for attack in usable if attack.name == foe.weapon]:
        return _plan(ctx, field, foe, ruled[0], "as you ruled")
    webs = [attack for attack in usable if "web" in attack.special]
    if webs and (not field.posture.webbed or webs == usable):
        return _plan(ctx, field, foe, webs[0], "to bind its prey first")
    harmful = [attack for attack in usable if attack not in webs]
    if len(harmful) < 2:
        return _plan(ctx, field, foe, harmful[0], reason) if harmful else None
    plans = [_plan(ctx, field, foe, attack, "the likelier to do harm") for attack in harmful]
    return max(plans, key=lambda found: _expected_harm(ctx, field, foe, found))


def _plan(ctx: RingContext, field: Field, foe: Foe, attack: Attack, reason: str) -> FoePlan:
    ranged = not field.round or attack.reach == "ranged"
    tags = {"attack", "ranged" if ranged else "close", *field.kinds(foe), *ctx.active_tags()}
    tags |= set() if field.posture.assailed else {"first blow"}
    stance = field.posture.stance or "open"
    modifiers = [Modifier(source="Shield Thrust", dice=-1)] if foe.pushed else []
    if field.posture.guarded:
        modifiers.append(Modifier(source="Protected", dice=-field.posture.guarded))
    if not ranged and stance in _STANCE_DICE:
        modifiers.append(Modifier(source=stance.title(), dice=_STANCE_DICE[stance]))
    trial_foe, used = foe.model_copy(), []
    for power in fell_abilities.powers(ctx, field, trial_foe, "attack", tags):
        # Its last point would leave it Weary, which no one blow is worth.
        spare = trial_foe.points > 1 or fell_abilities.spending(ctx, foe) == "freely"
        if not power.cost or power.effect.rule or (spare and field.round):
            trial_foe.pay(power.cost)
            used.append(power)
    return FoePlan(attack, tags, modifiers, used, _why_buy(ctx, field, trial_foe), reason)


def _why_buy(ctx: RingContext, field: Field, foe: Foe) -> str:
    hero, spending = ctx.state.hero, fell_abilities.spending(ctx, foe)
    if spending == "never" or not foe.can_pay(1):
        return ""
    if spending == "freely":
        return "spent freely"
    kept = max((power.cost for power in fell_abilities.known(foe, "pierces")), default=0)
    hoards = any(power.cost for power in fell_abilities.known(foe, "felled"))
    if not field.round or hoards or foe.points == 1 or not foe.can_pay(1 + kept):
        return ""
    if hero.wound or "weary" in scores.conditions(hero):
        return "to finish a failing enemy"
    if foe.wounds or foe.endurance * 2 <= foe.stat.endurance:
        return "being hard pressed"
    return "having plenty" if foe.points >= _PLENTY_OF_POINTS else ""


def _expected_harm(ctx: RingContext, field: Field, foe: Foe, found: FoePlan) -> float:
    attack, pool = found.attack, found.pool(ctx, field, foe)[0]
    pierces = pierce_chance(pool, arms.PIERCES_ON, FOE_PIERCE if "pierce" in attack.special else 0)
    wounds = 1 - chance(Pool(arms.armour_dice(ctx.state.hero), attack.injury))
    return chance(pool) * attack.damage + pierces * wounds * _WORTH_OF_A_WOUND


def spend_icons(
    ctx: RingContext, field: Field, foe: Foe, attack: Attack, result: Result
) -> list[tuple[str, str]]:
    """Choose how a foe spends its icons, as (special damage, reason) pairs, one for each icon.

    The weapon's own special damage is preferred where it is useful.
    """
    listed = [s for s in attack.special if foe.icons in ("", s)]
    bought: list[tuple[str, str]] = []
    needed = fell_abilities.icons_to_pierce(result.feat, arms.PIERCES_ON, FOE_PIERCE)
    if "pierce" in listed and needed and needed <= result.icons:
        bought += [("pierce", "enough for a Piercing Blow")] * needed
    shield = arms.shield(ctx.state.hero)
    if "break shield" in listed and shield and field.posture.shielded and not shield.rewards:
        bought.append(("break shield", "the shield is in its way"))
    if (
        "seize" in listed
        and field.posture.seized_by is None
        and field.round
        and attack.reach != "ranged"
    ):
        bought.append(("seize", "to hold its prey fast"))
    why = "as you ruled" if foe.icons == "heavy blow" else ""
    return (bought + [("heavy blow", why)] * result.icons)[: result.icons]


def chance_to_be_hit(ctx: RingContext, trial: Field, *, far: bool = False) -> float:
    """The chance that at least one foe hits the hero this round.

    It spends the foes' points as it goes, so `trial` must be a copy of the field.
    """
    unhurt = 1.0
    for foe in trial.in_order():
        while power := turn_power(ctx, trial, foe):
            foe.pay(power.cost)
            trial.used.append(once_key(foe, power))
            if power.effect.rule == "yell":
                restore_band_points(trial, foe)
        for _ in range(attacks_of(trial, foe)):
            if found := plan(ctx, trial, foe, far=far):
                unhurt *= 1 - chance(found.pool(ctx, trial, foe)[0])
                foe.pay(found.cost)
                foe.cowed = False
                trial.posture.assailed |= "close" in found.tags
    return 1 - unhurt
