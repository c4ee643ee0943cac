"""A fight: each round is one roll by the hero."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tor_tui.common.errors import Refusal
from tor_tui.common.text import count, join_words
from tor_tui.engine.commands import answer
from tor_tui.engine.dice import Dice, Die, Faces
from tor_tui.engine.entry import Entry
from tor_tui.engine.params import Args, Name, Text
from tor_tui.engine.procedure import Ask, Call, Done, Outcome, Procedure, Step, Throw, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Item, Offer, Panel, Preview, Rank, Reply
from tor_tui.engine.summary import Summarised
from tor_tui.games.there_and_back_again.combat.field import Field
from tor_tui.games.there_and_back_again.foes import (
    Aim,
    bestiary,
    read_foes,
)
from tor_tui.games.there_and_back_again.growth import offer_xp
from tor_tui.games.there_and_back_again.harm import unable
from tor_tui.games.there_and_back_again.rolls.commands import AskedRoll, TakesRolls
from tor_tui.games.there_and_back_again.rolls.pool import Result
from tor_tui.games.there_and_back_again.rolls.procedure import Roll, no_magic
from tor_tui.games.there_and_back_again.state import ThereAndBackContext
from tor_tui.games.there_and_back_again.traits import trait_of, within
from tor_tui.solo.foes import by_name, describe_foes, group_by_kind
from tor_tui.solo.memory.people.about import FoeStated
from tor_tui.solo.memory.people.fights import called, foes_with_people, record_ending
from tor_tui.solo.state import in_a_fight, is_authored
from tor_tui.solo.writing.blows import describe_blow, foe_in_sentence, last_told
from tor_tui.solo.writing.summaries import (
    fight_outcome,
    sum_up_fight,
)

rules = Rules()

Deed = Aim | Literal["attack", "flee", "feign"]
SHOOTING = ("foraging", "shooting")
ATTACKS = (*within("fighting"), *SHOOTING)
_NON_COMBAT_SPELLS = ("magical healing", "animal kinship and speech")
# Each deed's label, and the abilities that suit it.
DEEDS: dict[Deed, tuple[str, tuple[str, ...]]] = {
    "opening": ("Try a ploy", ("outwitting", "dodging", "feats of strength")),
    "free": ("Cut free", ("slipping bonds", "feats of strength", "close combat")),
    "patch": ("Seek its bare patch", ("scouting", "outwitting", "charming")),
    "disarm": ("Disarm one", ("brawling", "close combat")),
    "fire": ("Brandish fire", ("surviving",)),
    "sunrise": ("Play for sunrise", ("outwitting",)),
    "flee": ("Flee", ("dodging", "hiding", "moving quietly", "sneaking")),
    "feign": ("Lie as if dead", ("hiding",)),
}


def _present(ctx: ThereAndBackContext) -> dict[str, str]:
    fight = ctx.running(Fight)
    return by_name(fight.field.foes if fight else ())


def _battle_spells(ctx: ThereAndBackContext) -> list[str]:
    held = ctx.state.hero.skills_at_hand()
    spells = (name for name in held if trait_of(name) == "magic" and name not in _NON_COMBAT_SPELLS)
    return [spell for spell in spells if not no_magic(ctx, spell)]


def _no_rescue(ctx: ThereAndBackContext) -> str | None:
    if not ctx.state.hero.incapacitated:
        return "You are not down."
    if not ctx.state.companions:
        return "You have no companion to drag you clear."
    return None if is_authored(ctx) else "Only an adventure's or an episode's fight can end so."


class Attack(AskedRoll):
    foe: Annotated[str | None, Name("FOE", _present)] = None


class Ploy(AskedRoll):
    aim: Aim = "opening"


@rules.procedure
class Fight(TakesRolls, Summarised):
    saved_as = "there and back: fight"
    pauses = ("round",)
    doing = "fight"
    tags = frozenset({"combat"})

    field: Field
    against: str = ""
    # This round: the action, its target, a byname's extra hits, and a beaten foe's Toughness.
    deed: Deed = "attack"
    foe: str | None = None
    extra_hits: int = 0
    shot: bool = False
    fallen: int = 0

    def start(self, ctx: ThereAndBackContext) -> Step:
        ctx.expire_offers("soon")
        self.against = describe_foes(self.field.foes)
        notes = " ".join(alike[0].note for alike in group_by_kind(self.field.foes).values())
        ctx.tell(f"A fight with {self.against}", detail=notes.strip(), kind="fight", mark="⚔")
        return Ask("round")

    def panel(self, ctx: ThereAndBackContext) -> Panel:
        return self.field.panel(ctx)

    def question(self, ctx: ThereAndBackContext) -> str:
        if ctx.state.hero.incapacitated:
            return "You are down. One more failure may be the end."
        worst, guards = self.field.worst, self.field.guards(ctx)
        cost = f"your {guards[0]}'s guard" if guards else count(worst.harm, "wound")
        return f"Round {self.field.round}. Failure costs {cost}."

    def offers(self, ctx: ThereAndBackContext) -> Iterator[Offer]:
        def offer(deed: Deed, line: str) -> Offer:
            return self._roll(ctx, deed, AskedRoll()).offer(ctx, DEEDS[deed][0], line)

        if not _no_rescue(ctx):
            helper = ctx.state.companions[0].name
            yield Offer(f"Let {helper} drag you clear", "/rescued", detail="The fight is lost.")
        if ctx.state.hero.incapacitated:
            yield offer("feign", "/feign")
        first = self.field.target(None).name
        for name in dict.fromkeys((first, *group_by_kind(self.field.foes))):
            roll = self._roll(ctx, "attack", AskedRoll(), name)
            verb = "Shoot" if roll.ability in SHOOTING else "Attack"
            yield roll.offer(
                ctx, f"{verb} {name}", "/attack" + (f" {name}" if name != first else "")
            )
        for spell in _battle_spells(ctx):
            roll = self._roll(ctx, "attack", AskedRoll(ability=spell))
            yield roll.offer(ctx, f"{spell.capitalize()} (1 Fate)", f"/attack {spell}")
        yield from (offer(aim, f"/ploy {aim}") for aim in self.field.aims() if aim != "opening")
        yield offer("flee", "/flee")
        yield Offer("With a verse", "/attack verse ", draft=True)
        yield Offer(DEEDS["opening"][0], "/ploy ", draft=True)

    def _barred(self, ctx: ThereAndBackContext, ability: str) -> bool:
        return ability in SHOOTING and ctx.state.hero.has_bow and self.field.shield_used

    def _roll(
        self, ctx: ThereAndBackContext, deed: Deed, args: AskedRoll, foe: str | None = None
    ) -> Roll:
        """The roll for a deed, with the hero's best ability for it unless one is named."""
        hero, target = ctx.state.hero, self.field.target(foe) if deed == "attack" else None
        if deed != "attack":
            suited = DEEDS[deed][1]
        else:
            suited = ("close combat", "brawling") if hero.weapons else ("brawling", "close combat")
            suited += ("shooting",) if hero.can_shoot and not self._barred(ctx, "shooting") else ()
        rolls = (
            Roll(
                ability=ability,
                purpose=target.name if target else DEEDS[deed][0].lower(),
                modifiers=self.field.modifiers(ctx, target),
                wanted=target.left if target else 1,
            ).using(args)
            for ability in ((args.ability,) if args.ability else suited)
        )
        return max(rolls, key=lambda roll: roll.odds(ctx))

    def _try(
        self, ctx: ThereAndBackContext, deed: Deed, args: AskedRoll, foe: str | None = None
    ) -> Step:
        roll = self._roll(ctx, deed, args, foe)
        self.deed, self.foe, self.shot = deed, foe, deed == "attack" and roll.ability in SHOOTING
        if self.shot and self._barred(ctx, roll.ability):
            raise Refusal("A bow cannot share a fight with a shield, and the shield has been used.")
        name = roll.byname(ctx)
        self.extra_hits = int(bool(name and name.benefit == "extra-hit"))
        roll.wanted = max(roll.wanted - self.extra_hits, 1)
        return Call(roll, self.rolled)

    def _deed_of(self, args: AskedRoll) -> Deed:
        if args.ability in (None, *ATTACKS):
            return "attack"
        return "flee" if args.ability == "sneaking" else "opening"

    def roll_for(self, ctx: ThereAndBackContext, args: AskedRoll) -> Roll:
        return self._roll(ctx, self._deed_of(args), args)

    @answer("roll", "round", preview=lambda self, ctx, args: self.roll_for(ctx, args).preview(ctx))
    def roll(self, ctx: ThereAndBackContext, args: AskedRoll) -> Step:
        """Play a round: Fighting or shooting attacks, Sneaking flees, anything else is a ploy."""
        return self._try(ctx, self._deed_of(args), args)

    def _attack_odds(self, ctx: ThereAndBackContext, args: Attack) -> Preview:
        return self._roll(ctx, "attack", args, args.foe).preview(ctx)

    @answer("attack", "round", preview=_attack_odds)
    def attack(self, ctx: ThereAndBackContext, args: Attack) -> Step:
        """Attack one foe, with your best weapon or the ability named. Each success is a hit."""
        return self._try(ctx, "attack", args, args.foe)

    def _ploy_odds(self, ctx: ThereAndBackContext, args: Ploy) -> Preview:
        return self._roll(ctx, args.aim, args).preview(ctx)

    @answer("ploy", "round", preview=_ploy_odds)
    def ploy(self, ctx: ThereAndBackContext, args: Ploy) -> Step:
        """Spend the round on a trick, with any ability. Success gives the next roll a die.

        Or aim to cut `free` of webs, find a dragon's bare `patch`, `disarm` a goblin, drive off
        Wargs with `fire`, or keep trolls busy until `sunrise`.
        """
        if args.aim not in self.field.aims():
            raise Refusal(f"That would do nothing here. Try {join_words(self.field.aims(), 'or')}.")
        return self._try(ctx, args.aim, args)

    def _flight_odds(self, ctx: ThereAndBackContext, args: AskedRoll) -> Preview:
        return self._roll(ctx, "flee", args).preview(ctx)

    @answer("flee", "round", preview=_flight_odds)
    def flee(self, ctx: ThereAndBackContext, args: AskedRoll) -> Step:
        """Run from the fight by Sneaking. Failure costs a hit."""
        return self._try(ctx, "flee", args)

    @answer("feign", "round", unless=lambda self, ctx: None if unable(ctx) else "You are not down.")
    def feign(self, ctx: ThereAndBackContext, args: AskedRoll) -> Step:
        """When Incapacitated, lie still in the hope of being left for dead."""
        return self._try(ctx, "feign", args)

    @answer("rescued", "round", unless=lambda self, ctx: _no_rescue(ctx))
    def rescued(self, ctx: ThereAndBackContext) -> Step:
        """When Incapacitated in an adventure's or an episode's fight, be saved by a companion."""
        helper = ctx.state.companions[0].name
        ctx.tell(f"{helper} drags you clear.", kind="ploy", mark="⚔", tone="good")
        return Done(fight_outcome("escaped"))

    @continuation("rolled")
    def rolled(self, ctx: ThereAndBackContext, result: Outcome) -> Step:
        field = self.field
        if not isinstance(result, Result):
            return Ask("round")
        if self.deed == "attack":
            self._describe(ctx, result)
        field.upper_hand = field.beguiled = False
        field.bow_used |= self.shot and ctx.state.hero.has_bow
        if not result.success:
            wounding = field.strike(ctx, blunder=result.pool.blunder)
            return Call(wounding, self.next_round) if wounding else self.next_round(ctx)
        if self.deed == "attack":
            step = self._hit(ctx, result.pool.successes + self.extra_hits)
            again = result.again and isinstance(step, Ask)
            return self._try(ctx, "attack", AskedRoll(), self.foe) if again else step
        if self.deed == "feign":
            return Done(fight_outcome("feigned"))
        if self.deed == "flee":
            offer_xp(ctx, "danger")
            return Done(fight_outcome("escaped"))
        self._trick(ctx)
        return self.next_round(ctx)

    def _trick(self, ctx: ThereAndBackContext) -> None:
        field = self.field
        if undone := [foe for foe in field.foes if foe.weakness == self.deed]:
            how = {
                "disarm": "disarmed, and runs",
                "fire": "driven off",
                "sunrise": "turned to stone",
            }
            field.remove(ctx, undone[:1] if self.deed == "disarm" else undone, how[self.deed])
            return
        if self.deed == "free":
            field.webbed, message = False, "You are free of the webs."
        elif self.deed == "patch":
            field.patch_found, message = True, "You have found the bare patch."
        else:
            field.upper_hand, message = True, "The ploy works: the next roll gains a die."
        ctx.tell(message, kind="ploy", mark="⚔", tone="good")

    def _hit(self, ctx: ThereAndBackContext, hits: int) -> Step:
        foe = self.field.target(self.foe)
        foe.hits += hits
        if foe.left:
            message = f"{count(hits, 'hit')} on {foe.name}: Toughness {foe.left}"
            ctx.tell(message, kind="hit", mark="⚔", data={"hits": hits, "left": foe.left})
            return self.next_round(ctx)
        self.field.remove(ctx, [foe], "beaten")
        self.fallen = foe.toughness
        if any(other.toughness < self.fallen for other in self.field.foes):
            return Throw(Dice(d6=1), "the foes' morale", self.shaken)
        return self.next_round(ctx)

    @continuation("shaken")
    def shaken(self, ctx: ThereAndBackContext, faces: Faces) -> Step:
        face, field = faces.six[0], self.field
        broken = face <= field.round
        message = f"Morale, in round {field.round}: {'it breaks' if broken else 'it holds'}"
        die = Die(kind="d6", face=face)
        ctx.tell(message, kind="morale", mark="⚔", dice=[die], data={"broken": broken})
        if broken:
            field.remove(ctx, [foe for foe in field.foes if foe.toughness < self.fallen], "fled")
        return self.next_round(ctx)

    @continuation("next_round")
    def next_round(self, ctx: ThereAndBackContext, outcome: Outcome | None = None) -> Step:
        if not self.field.foes:
            offer_xp(ctx, "danger")
            return Done(fight_outcome("won"))
        self.field.round += 1
        return Ask("round")

    def tell_summary(self, ctx: ThereAndBackContext, outcome: Outcome | None) -> Entry:
        record_ending(ctx, self.field.foes, outcome)
        hurt = any(entry.kind == "wound" for entry in self.entries(ctx))
        return sum_up_fight(ctx, outcome, self.against, rounds=self.field.round, hurt=hurt)

    def _describe(self, ctx: ThereAndBackContext, result: Result) -> None:
        foe = self.field.target(self.foe)
        describe_blow(
            ctx,
            last_told(ctx, "roll"),
            ctx.state.hero.name,
            foe_in_sentence(foe.name, proper=foe.proper),
            "bow" if self.shot else "",
            hit=bool(result.success),
            heavy=result.pool.successes > 1,
        )


class Foes(Args):
    foes: Annotated[str, Text("[N] FOE, …", lambda ctx, given: [f.name for f in bestiary()])] = ""


@rules.on(FoeStated)
def _check_foe(ctx: ThereAndBackContext, stated: FoeStated) -> None:
    read_foes(stated.foe)


@rules.command("fight", throws=True, unless=lambda ctx: in_a_fight(ctx) or unable(ctx))
def fight(ctx: ThereAndBackContext, args: Foes) -> Procedure | None:
    """Begin a fight, as in `/fight 3 goblins, warg`, or list the foes.

    For a foe of your own, give its scores: `/fight 2 bandits toughness 2 harm 1`.
    """
    if args.foes:
        return Fight(field=Field(foes=foes_with_people(ctx, args.foes, read_foes, called)))
    items = [
        Item(f.name, f"Toughness {f.toughness}, Harm {f.harm}. {f.note}", f"/fight {f.name}")
        for f in bestiary()
    ]
    ctx.reply(Reply("Foes", items=items))
    return None


@rules.offers
def _offer_fight(ctx: ThereAndBackContext) -> Iterator[Offer]:
    if ctx.state.scene and (
        ctx.interruptible or (ctx.innermost and ctx.innermost.at == "encounter")
    ):
        yield Offer("Fight", "/fight ", Rank.SPARE, draft=True)
