"""What the hero may do in a fight, and how one begins."""

from collections.abc import Iterator
from typing import Annotated

from tor_tui.common.errors import Refusal
from tor_tui.common.text import count
from tor_tui.engine.commands import answer
from tor_tui.engine.params import Args, Name, Text
from tor_tui.engine.procedure import Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Item, Offer, Preview, Rank, Reply
from tor_tui.games.fast_play.combat.attacks import HeroAttack, field_of
from tor_tui.games.fast_play.combat.field import Field
from tor_tui.games.fast_play.combat.rounds import Rounds
from tor_tui.games.fast_play.foes import Foe, bestiary, read_foes
from tor_tui.games.fast_play.rolls.commands import FreeRoll, Options
from tor_tui.games.fast_play.rolls.procedure import Roll
from tor_tui.games.fast_play.state import FastPlayContext
from tor_tui.games.fast_play.tables import ARMED, FIST, RANGED, UNARMED, tables
from tor_tui.solo.foes import describe_foes
from tor_tui.solo.memory.people.about import FoeStated
from tor_tui.solo.memory.people.fights import called, foes_with_people, record_results
from tor_tui.solo.state import in_a_fight
from tor_tui.solo.writing.summaries import (
    fight_outcome,
)

rules = Rules()

_TARGETS_OFFERED = 2
_FOE = Name("FOE", lambda ctx: field_of(ctx).names() if in_a_fight(ctx) else {})


class AttackArgs(Options):
    foe: Annotated[str | None, _FOE] = None


class Movement(Args):
    away: bool = False
    foe: Annotated[str | None, _FOE] = None


class RoutArgs(Args):
    foe: Annotated[str | None, _FOE] = None


class DrawArgs(Args):
    weapon: Annotated[str, Name("WEAPON", lambda ctx: ctx.state.hero.weapons)]


class Foes(Args):
    foes: Annotated[
        str, Text("[N] FOE, …", lambda ctx, given: [foe.name for foe in bestiary().foes])
    ] = ""
    sunlight: bool = False


@rules.procedure
class Fight(Rounds):
    saved_as = "fast play: fight"
    doing = "fight"
    tags = frozenset({"combat"})

    def question(self, ctx: FastPlayContext) -> str:
        return f"Round {self.field.round}: {count(self.field.actions, 'action')} left."

    def offers(self, ctx: FastPlayContext) -> Iterator[Offer]:
        field, hero = self.field, ctx.state.hero
        by_kind = {foe.name: foe for foe in reversed(field.by_urgency())}
        targets = [foe for foe in field.by_urgency() if foe is by_kind[foe.name]]
        ways = [self._offer_against(ctx, foe) for foe in targets[:_TARGETS_OFFERED]]
        if (best := field.best_weapon(ctx)) != field.in_hand and best != FIST:
            # Suggest changing weapons first if a foe is adjacent, and last while foes are distant.
            ways.insert(
                len(ways) if targets[0].yards else 0, Offer(f"Draw {best}", f"/draw {best}")
            )
        yield from ways
        yield Offer("Stand on guard", "/guard")
        if not self._no_flight(ctx):
            yield field.flight().offer(ctx, "Flee", "/flee")
        yield Offer("Move", "/move ", draft=True)
        if set(hero.weapons) - {field.in_hand, best}:
            yield Offer("Draw", "/draw ", draft=True)

    def _offer_against(self, ctx: FastPlayContext, foe: Foe) -> Offer:
        field = self.field
        if foe.yards > field.weapon.range:
            return Offer(f"Close on {foe.label}", f"/move {foe.label}")
        label = f"{'Shoot' if field.weapon.range else 'Strike'} {foe.label}"
        return field.attack(foe, field.in_hand).offer(ctx, label, f"/attack {foe.label}")

    def _act(self, ctx: FastPlayContext, message: str) -> Step:
        self.field.actions -= 1
        ctx.tell(f"{ctx.state.hero.name} {message}.", kind="move", mark="⚔")
        return self.carry_on(ctx)

    def _stroke(self, args: Options, label: str | None, weapon: str) -> HeroAttack:
        foe = self.field.foe(label)
        roll = args.applied(self.field.attack(foe, weapon))
        return HeroAttack(label=foe.label, weapon=weapon, roll=roll)

    def _attack_odds(self, ctx: FastPlayContext, args: AttackArgs) -> Preview:
        return self._stroke(args, args.foe, self.field.in_hand).roll.preview(ctx)

    @answer("attack", "turn", preview=_attack_odds)
    def attack(self, ctx: FastPlayContext, args: AttackArgs) -> Step:
        """Spend an action to strike or shoot with the weapon in hand: the nearest foe, or FOE."""
        self.field.actions -= 1
        return Call(self._stroke(args, args.foe, self.field.in_hand), self.carry_on)

    def _roll_or_attack(self, args: FreeRoll) -> HeroAttack | Roll:
        if args.ability not in (ARMED, RANGED, UNARMED):
            return args.roll()
        weapon = FIST if args.ability == UNARMED else self.field.in_hand
        if tables().weapons[weapon].skill != args.ability:
            raise Refusal(
                f"{args.ability.title()} is no use with a {weapon}. /draw another weapon."
            )
        return self._stroke(args, None, weapon)

    def _roll_odds(self, ctx: FastPlayContext, args: FreeRoll) -> Preview:
        meant = self._roll_or_attack(args)
        return (meant.roll if isinstance(meant, HeroAttack) else meant).preview(ctx)

    @answer("roll", "turn", preview=_roll_odds)
    def roll(self, ctx: FastPlayContext, args: FreeRoll) -> Step:
        """Spend an action on a test. A combat skill attacks, and a reaction is free."""
        self.field.actions -= args.ability not in tables().reactions
        return Call(self._roll_or_attack(args), self.carry_on)

    @answer("move", "turn")
    def move(self, ctx: FastPlayContext, args: Movement) -> Step:
        """Spend an action to go up to 18 yards: towards a foe, or `away` from them all."""
        field = self.field
        if args.away:
            return self._act(ctx, f"falls back {field.step_back()} yards")
        far = (foe.label for foe in field.by_urgency() if foe.yards)
        foe = field.foe(args.foe or next(far, None))
        if not foe.yards:
            raise Refusal(f"You are within reach of {foe.label}. To fall back: /move away")
        field.step_towards(foe)
        message = f"comes within {foe.yards} yards of" if foe.yards else "closes with"
        return self._act(ctx, f"{message} {foe.label}")

    @answer("draw", "turn")
    def draw(self, ctx: FastPlayContext, args: DrawArgs) -> Step:
        """Spend an action to change weapons."""
        if args.weapon == self.field.in_hand:
            raise Refusal(f"The {args.weapon} is in your hand already.")
        self.field.in_hand = args.weapon
        return self._act(ctx, f"takes up the {args.weapon}")

    @answer("guard", "turn")
    def guard(self, ctx: FastPlayContext) -> Step:
        """End your turn, keeping any actions to dodge or parry with until the round is over."""
        self.field.acted = True
        return self.carry_on(ctx)

    def _no_flight(self, ctx: FastPlayContext) -> str | None:
        whole = self.field.actions == tables().fights.actions
        return None if whole else "Flight takes both of a round's actions."

    def _flight_odds(self, ctx: FastPlayContext, args: Options) -> Preview:
        return args.applied(self.field.flight()).preview(ctx)

    @answer("flee", "turn", unless=_no_flight, preview=_flight_odds)
    def flee(self, ctx: FastPlayContext, args: Options) -> Step:
        """Spend both actions on a Run test, against 10 and the foes' best Swiftness."""
        self.field.actions = 0
        return Call(args.applied(self.field.flight()), self.fled)

    @continuation("fled")
    def fled(self, ctx: FastPlayContext, result: Outcome) -> Step:
        return Done(fight_outcome("escaped")) if result.success else self.carry_on(ctx)

    @answer("fight", "turn")
    def reinforce(self, ctx: FastPlayContext, args: Foes) -> None:
        """Bring more foes into the fight."""
        foes = foes_with_people(ctx, args.foes, read_foes, called)
        self.field.admit(foes)
        self.field.sunlight |= args.sunlight
        ctx.tell(f"More come: {describe_foes(foes)}", kind="fight", mark="⚔")

    @answer("rout", "turn")
    def rout(self, ctx: FastPlayContext, args: RoutArgs) -> Step:
        """Rule that one foe, or every foe, runs or yields. It costs no action."""
        if args.foe is None:
            return Done(fight_outcome("routed"))
        foe = self.field.foe(args.foe)
        self.field.foes.remove(foe)
        ctx.tell(f"{args.foe} is out of the fight.", kind="move", mark="⚔", tone="good")
        record_results(ctx, [(foe.name, "spared")] if foe.proper else [])
        return self.carry_on(ctx)


@rules.command("foes", anytime=True, private=True)
def list_foes(ctx: FastPlayContext) -> None:
    """List the foes in this fight with their scores or, outside one, every kind of foe."""
    if in_a_fight(ctx):
        items = [
            Item(
                f"{foe.label}: {foe.left} of {foe.most}, {foe.yards} yards off",
                foe.describe(),
                f"/attack {foe.label}",
            )
            for foe in field_of(ctx).foes
        ]
    else:
        items = [Item(f.name, f.describe(), f"/fight {f.name}") for f in bestiary().foes]
    ctx.reply(Reply("Foes", items=items))


@rules.on(FoeStated)
def _check_foe(ctx: FastPlayContext, stated: FoeStated) -> None:
    read_foes(stated.foe)


@rules.command("fight", throws=True, unless=in_a_fight)
def fight(ctx: FastPlayContext, args: Foes) -> Procedure | None:
    """Begin a fight, as in `/fight 2 orcs, warg at 40 yards`, or list the foes.

    End with `sunlight` if Orcs must fight in it. For a foe of your own, give any of its scores:
    `/fight 2 bandits defence 11 swiftness 1 health 9 levels 2 armour 2 attack 5 damage 2d6+1`.
    """
    if not args.foes:
        list_foes(ctx)
        return None
    field = Field(sunlight=args.sunlight)
    field.admit(foes_with_people(ctx, args.foes, read_foes, called))
    return Fight(field=field)


@rules.command("draw", unless=in_a_fight)
def ready_weapon(ctx: FastPlayContext, args: DrawArgs) -> None:
    """Have a weapon in hand when the next fight begins. Otherwise you take whichever suits."""
    ctx.state.hero.drawn = args.weapon
    ctx.tell(f"{ctx.state.hero.name} holds the {args.weapon} ready.", kind="move", mark="⚔")


@rules.offers
def _offer_fight(ctx: FastPlayContext) -> Iterator[Offer]:
    if ctx.interruptible or (ctx.innermost and ctx.innermost.at == "encounter"):
        yield Offer("Fight", "/fight ", Rank.SPARE, draft=True)
