"""The foes' half of a round: Fell Abilities, attacks, knockback, Protection and Wounds."""

from collections.abc import Iterator
from typing import Literal

from tor_tui.engine.commands import answer
from tor_tui.engine.dice import Faces
from tor_tui.engine.procedure import Ask, Call, Done, Outcome, Procedure, Step, Throw, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer
from tor_tui.games.one_ring.combat import arms, fell_abilities, foe_tactics
from tor_tui.games.one_ring.combat.allies import AllyExchange
from tor_tui.games.one_ring.combat.fell_abilities import FightSettings, Power
from tor_tui.games.one_ring.combat.field import Field, Foe, field_of
from tor_tui.games.one_ring.combat.two_heroes import is_down, withdraw_the_fallen
from tor_tui.games.one_ring.foes.stats import Attack
from tor_tui.games.one_ring.harm.injuries import poison
from tor_tui.games.one_ring.harm.shadow import ShadowGain
from tor_tui.games.one_ring.harm.wounds import Wounding
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.hero.company import make_acting
from tor_tui.games.one_ring.hero.gift_use import OfferGift, usable
from tor_tui.games.one_ring.rolls.commands import Prompt
from tor_tui.games.one_ring.rolls.pool import Pool, Result
from tor_tui.games.one_ring.state import RingContext
from tor_tui.solo.writing.blows import describe_blow, foe_in_sentence

rules = Rules()


def knock_back(ctx: RingContext, field: Field) -> None:
    hero = ctx.state.hero
    text = f"{hero.name} is knocked back: {field.posture.halvable} Endurance saved, an action lost."
    ctx.tell(text, kind="knockback", mark="†", data={"saved": field.posture.halvable})
    field.posture.halvable, field.posture.knocked, field.posture.reeling = 0, True, True


class FellShadowTest(Procedure):
    """Runs the Shadow test that a Fell Ability forces on the hero."""

    saved_as = "terror"

    points: int
    source: Literal["dread", "sorcery"]
    spirit: bool = False

    @classmethod
    def of(cls, power: Power, foe: Foe) -> "FellShadowTest":
        points = int(power.choice or power.effect.shadow)
        spirit = "undead" in foe.tags()
        return cls(
            points=points,
            source="dread" if power.effect.rule == "fear" else "sorcery",
            spirit=spirit,
        )

    def start(self, ctx: RingContext) -> Step:
        return Call(
            ShadowGain(points=self.points, source=self.source, spirit=self.spirit), self.tested
        )

    @continuation("tested")
    def tested(self, ctx: RingContext, outcome: Outcome) -> Step:
        field, hero = field_of(ctx), ctx.state.hero
        if hero.end:
            return Done()
        if self.source == "sorcery":
            if not outcome.success or "miserable" in scores.conditions(hero):
                field.posture.down = "spell"
        elif not outcome.success and not field.posture.daunted:
            field.posture.daunted = True
            text = f"{hero.name} is daunted, and can spend no Hope until the fight is over."
            ctx.tell(text, kind="condition", mark="!", tone="bad")
        return Done()


@rules.procedure
class FoeAttack(Procedure):
    """One foe's attack on the hero."""

    saved_as = "foe's attack"
    pauses = ("knockback",)

    foe: int
    attack: Attack
    pool: Pool
    kinds: list[str]
    working: str
    loss: int = 0
    piercing: bool = False
    was_weary: bool = False
    # The dice thrown, kept while the hero may still force a reroll.
    faces: Faces | None = None

    def start(self, ctx: RingContext) -> Step:
        name = field_of(ctx).foe(self.foe).name
        return Throw(self.pool.dice, f"{name}'s {self.attack.name}", self.thrown)

    def _describe(self, ctx: RingContext, result: Result) -> str:
        name, scored = field_of(ctx).foe(self.foe).name, fell_abilities.scored(self.pool, result)
        at = f", at {ctx.state.hero.name}" if field_of(ctx).partner else ""
        return (
            f"{name} ({self.attack.name}{at}): {scored}, {'a hit' if result.success else 'a miss'}"
        )

    @continuation("thrown")
    def thrown(self, ctx: RingContext, faces: Faces) -> Step:
        (result, dice), first = fell_abilities.foe_result(self.pool, faces), self.faces is None
        self.faces = faces
        if not (first and result.success and usable(ctx, "rethrow", {"foe"})):
            return self.amended(ctx, Outcome())
        text = self._describe(ctx, result)
        asked = f"{text}. Have it thrown again?"
        again = OfferGift(stat="rethrow", kinds=["foe"], asked=asked, thrown=text, dice=dice)
        return Call(again, self.amended)

    @continuation("amended")
    def amended(self, ctx: RingContext, again: Outcome) -> Step:
        if again.success:
            return self.start(ctx)
        assert self.faces is not None
        field, hero, attack = field_of(ctx), ctx.state.hero, self.attack
        foe, (result, dice) = field.foe(self.foe), fell_abilities.foe_result(self.pool, self.faces)
        entry = ctx.tell(
            self._describe(ctx, result),
            detail=self.working,
            kind="foe_attack",
            mark="†",
            tone="bad" if result.success else "plain",
            dice=dice,
            data={"foe": foe.name, "weapon": attack.name, "total": result.total}
            | {"tn": self.pool.tn, "success": result.success, "icons": result.icons},
        )
        attacker = foe_in_sentence(foe.name, proper=foe.stat.proper)
        hit, heavy = bool(result.success), result.icons > 0
        describe_blow(ctx, entry, attacker, hero.name, attack.name, hit=hit, heavy=heavy)
        if not result.success:
            return Done()
        if "web" in attack.special:
            field.posture.webbed = True
            text = f"{hero.name} is caught in the web: Parry −4, and no change of stance."
            ctx.tell(text, kind="condition", mark="!", tone="bad")
            if not attack.damage:
                return Done()
        self.was_weary = "weary" in scores.conditions(hero)
        bought = self._spend(ctx, field, foe, result)
        each = foe_tactics.FOE_PIERCE
        needed = fell_abilities.icons_to_pierce(result.feat, arms.PIERCES_ON, each)
        piercing = bool(attack.injury) and needed is not None and needed <= bought.count("pierce")
        loss = attack.damage + foe.stat.level * bought.count("heavy blow")
        self.loss, self.piercing = loss, piercing
        order = ctx.state.part(FightSettings).knockback
        if not field.posture.knocked and order != "never":
            field.posture.halvable = max(field.posture.halvable, self.loss // 2)
            saves = self.loss >= hero.endurance > self.loss - field.posture.halvable
            if saves or (order == "always" and field.posture.halvable):
                return Ask("knockback")
        return self._suffer(ctx)

    def _spend(self, ctx: RingContext, field: Field, foe: Foe, result: Result) -> list[str]:
        bought = foe_tactics.spend_icons(ctx, field, foe, self.attack, result)
        names = [name for name, _ in bought]
        for name, why in dict(bought).items():
            effect = f"{foe.stat.level * names.count(name)} more" if name == "heavy blow" else ""
            if name == "seize":
                field.posture.seized_by, field.posture.stance = foe.number, "forward"
                effect = "held to Forward and Brawling, until an icon is spent to break free"
            elif name == "break shield" and (shield := arms.shield(ctx.state.hero)):
                ctx.state.hero.gear.remove(shield)
                effect = f"the {shield.name} is in pieces; any settlement can replace it"
            text = f"{name.title()}: {effect}" if effect else name.title()
            if why:
                text += f" ({why})"
            ctx.tell(text, kind="special_damage", mark="✦", tone="bad", data={"special": name})
        return names

    def question(self, ctx: RingContext) -> str:
        endurance, saved = ctx.state.hero.endurance, field_of(ctx).posture.halvable
        return (
            f"The blow costs {self.loss} of {endurance} Endurance. "
            f"Knockback saves {saved}, and forfeits your next action."
        )

    def offers(self, ctx: RingContext) -> Iterator[Offer]:
        both = [Offer("Take the blow", "/bear"), Offer("Be knocked back", "/knockback")]
        yield from reversed(both) if self.loss >= ctx.state.hero.endurance else both

    @answer("knockback", "knockback")
    def knockback(self, ctx: RingContext) -> Step:
        """Halve the Endurance lost to one hit, and forfeit your next main action."""
        field = field_of(ctx)
        self.loss -= field.posture.halvable
        knock_back(ctx, field)
        return self._suffer(ctx)

    @answer("bear", "knockback")
    def bear(self, ctx: RingContext) -> Step:
        """Take the whole blow, and keep your feet."""
        return self._suffer(ctx)

    def _suffer(self, ctx: RingContext) -> Step:
        hero = ctx.state.hero
        hero.endurance = max(hero.endurance - self.loss, 0)
        text = f"Endurance {-self.loss:+}: {hero.endurance}" + (
            ". A Piercing Blow!" if self.piercing else ""
        )
        data = {"loss": self.loss, "piercing": self.piercing}
        ctx.tell(text, kind="hurt", tone="dire" if self.piercing else "bad", data=data)
        if not self.piercing:
            return Done()
        asked = f"A Piercing Blow, of Injury {self.attack.injury}. Another might take it for you."
        return Call(OfferGift(stat="takes_the_blow", asked=asked), self.pierced)

    @continuation("pierced")
    def pierced(self, ctx: RingContext, taken: Outcome) -> Step:
        if taken.success:
            return Done()
        field, hero = field_of(ctx), ctx.state.hero
        foe = field.foe(self.foe)
        coming = fell_abilities.powers(ctx, field, foe, "pierces", set(self.kinds))
        if pause := fell_abilities.counter(ctx, foe, coming, self.pierced):
            return pause
        kinds = [kind for kind in self.kinds if kind in ("close", "ranged", *field.kinds(foe))]
        roll = arms.protection_roll(hero, self.attack.injury, kinds)
        roll.ignoring = [] if self.was_weary else ["weary"]
        for power in fell_abilities.use(ctx, field, foe, "pierces", set(self.kinds)):
            roll.modifiers += power.modifiers()
        if ctx.state.part(FightSettings).protection_hope == "never":
            return Call(roll, self.protected)
        second = "a second Wound, and Dying" if hero.wound else "a Wound"
        asked = f"A Piercing Blow, of Injury {self.attack.injury}. Failure means {second}."
        return Call(Prompt(wanted=roll, asked=asked), self.protected)

    @continuation("protected")
    def protected(self, ctx: RingContext, result: Result) -> Step:
        if result.success:
            return Done()
        field = field_of(ctx)
        effects = [
            power.effect for power in fell_abilities.use(ctx, field, field.foe(self.foe), "wounds")
        ]
        for effect in effects:
            if effect.poison:
                poison(ctx, effect.poison, paralysed=effect.rule == "paralyse")
            if effect.rule == "paralyse":
                field.posture.down = "paralysed"
        return Call(Wounding(favour=sum({effect.favour for effect in effects})), self.finish)


class FoesTurn(Procedure):
    """Runs each foe's turn in order, or its shot in an opening volley."""

    saved_as = "foes' turn"

    far: bool = False
    waiting: list[int] = []
    made: int = 0

    def start(self, ctx: RingContext) -> Step:
        field = field_of(ctx)
        for posture in field.postures:
            posture.knocked, posture.halvable = False, 0
        self.waiting = [foe.number for foe in field.in_order()]
        return self.go_on(ctx, Outcome())

    @continuation("go_on")
    def go_on(self, ctx: RingContext, _: Outcome) -> Step:
        field = field_of(ctx)
        withdraw_the_fallen(ctx, field)
        while self.waiting and not is_down(ctx, field):
            foe = field.foe(self.waiting[0])
            if foe_tactics.aims_elsewhere(field, foe):
                make_acting(ctx, field.partner_hero)
            if risk := fell_abilities.risk_to_weigh(ctx, field, foe):
                return Call(risk, self.go_on)
            if not self.made and (power := foe_tactics.turn_power(ctx, field, foe)):
                if pause := fell_abilities.counter(ctx, foe, [power], self.go_on):
                    return pause
                if power.effect.rule != "yell":
                    field.used.append(foe_tactics.once_key(foe, power))
                if not fell_abilities.invoke(ctx, foe, power):
                    continue
                if power.effect.rule != "yell":
                    return Call(FellShadowTest.of(power, foe), self.go_on)
                foe_tactics.restore_band_points(field, foe)
            elif self.made < foe_tactics.attacks_of(field, foe):
                found = foe_tactics.plan(ctx, field, foe, far=self.far)
                if found and (pause := fell_abilities.counter(ctx, foe, found.powers, self.go_on)):
                    return pause
                self.made += 1
                if found:
                    return Call(_begin_attack(ctx, field, foe, found), self.go_on)
                if field.round and foe.on in field.comrades:
                    return Call(AllyExchange(foe=foe.number, ally=foe.on, by="foe"), self.go_on)
            else:
                foe.stunned = False
                self.waiting, self.made = self.waiting[1:], 0
        return Done()


def _begin_attack(
    ctx: RingContext, field: Field, foe: Foe, found: foe_tactics.FoePlan
) -> FoeAttack:
    found.powers = [p for p in found.powers if p.is_free or fell_abilities.invoke(ctx, foe, p)]
    foe.pay(bool(found.buys))
    pool, modifiers = found.pool(ctx, field, foe)
    foe.cowed, field.posture.guarded = False, 0
    field.posture.assailed |= "close" in found.tags
    if not field.round and found.attack.reach == "thrown":
        foe.thrown.append(found.attack.name)
    # Its choice of weapon, where it had one, is explained when it changes and not at every blow.
    # A volley is explained once for them all.
    known = {foe.last_weapon} if field.round else {other.last_weapon for other in field.foes}
    reason = "" if found.attack.name in known else found.reason.capitalize()
    foe.last_weapon = found.attack.name
    working = " · ".join(filter(None, (reason, *fell_abilities.working(pool, modifiers))))
    return FoeAttack(
        foe=foe.number, attack=found.attack, pool=pool, kinds=sorted(found.tags), working=working
    )
