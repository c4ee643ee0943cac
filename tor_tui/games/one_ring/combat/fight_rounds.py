"""A fight's rounds: the order of turns, the hero's actions, and the end."""

from collections.abc import Callable
from typing import TypeVar

from tor_tui.common.errors import Refusal
from tor_tui.engine.commands import answer
from tor_tui.engine.entry import Entry
from tor_tui.engine.procedure import Ask, Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.summary import Summarised
from tor_tui.games.one_ring.combat import ending, fell_abilities, foe_tactics, two_heroes
from tor_tui.games.one_ring.combat.actions import rounds
from tor_tui.games.one_ring.combat.actions.attacks import (
    AttackArgs,
    plan_attack,
    plan_escape,
    take_stance,
)
from tor_tui.games.one_ring.combat.actions.rounds import (
    RetrieveArgs,
    StanceArgs,
    cannot_act,
    only_attack,
)
from tor_tui.games.one_ring.combat.actions.strike import Strike, use_up
from tor_tui.games.one_ring.combat.actions.tasks import (
    TaskArgs,
    TaskAttempt,
    secondary_action_gift,
    task_roll,
)
from tor_tui.games.one_ring.combat.allies import AllyExchange
from tor_tui.games.one_ring.combat.events import Ending, FightEnded
from tor_tui.games.one_ring.combat.field import HoldsField
from tor_tui.games.one_ring.combat.foe_turn import FellShadowTest, FoesTurn, knock_back
from tor_tui.games.one_ring.combat.two_heroes import is_down, withdraw_the_fallen
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.hero.company import each_hero, for_heroes
from tor_tui.games.one_ring.hero.gift_use import tell_gift
from tor_tui.games.one_ring.hero.upkeep import cannot_act_reason
from tor_tui.games.one_ring.rolls.commands import FreeRollArgs, free
from tor_tui.games.one_ring.state import RingContext
from tor_tui.solo.oracles.telling import Telling
from tor_tui.solo.writing.summaries import (
    fight_outcome,
)

T = TypeVar("T")


def on_field(rule: Callable[..., T]) -> Callable[..., T]:
    """Adapt a function of the context, the field and any arguments into a guard or preview."""
    return lambda fight, ctx, *args: rule(ctx, fight.field, *args)


class FightRounds(HoldsField, Summarised):
    """The part of `Fight` that runs from the first round to the end."""

    fought: bool = False
    # Allies who have yet to strike this round.
    to_strike: list[int] = []

    @continuation("open_round")
    def open_round(self, ctx: RingContext, _: Outcome | None = None) -> Step:
        if over := self.over(ctx):
            return over
        self.fought = True
        rounds.begin_round(ctx, self.field)
        return self.opened(ctx, Outcome())

    @continuation("opened")
    def opened(self, ctx: RingContext, _: Outcome) -> Step:
        field = self.field
        for foe in field.standing:
            for power in fell_abilities.powers(ctx, field, foe, "opening"):
                if (key := foe_tactics.once_key(foe, power)) not in field.used:
                    if pause := fell_abilities.counter(ctx, foe, [power], self.opened):
                        return pause
                    field.used.append(key)
                    if fell_abilities.invoke(ctx, foe, power):
                        return Call(
                            for_heroes(ctx, FellShadowTest.of(power, foe), *field.fighting),
                            self.opened,
                        )
        if field.partner_in_fight:
            withdraw_the_fallen(ctx, field)
            field.settle_engagement()
        return self.take_turn(ctx)

    def take_turn(self, ctx: RingContext) -> Step:
        field = self.field
        if field.posture.surprised == "hero" and field.round == 1:
            ctx.tell(f"{ctx.state.hero.name} is surprised, and cannot act.", mark="†", tone="bad")
            take_stance(ctx, field, AttackArgs(stance="open"))
            return self.acted(ctx, Outcome())
        return Ask("round")

    @continuation("acted")
    def acted(self, ctx: RingContext, _: Outcome) -> Step:
        field = self.field
        field.posture.cleaving = ""
        if field.standing and two_heroes.pass_turn(ctx, field):
            withdraw_the_fallen(ctx, field)
            field.settle_engagement()
            if not field.posture.had_turn:
                return self.take_turn(ctx)
        self.to_strike = list(field.comrades)
        return self.allies_strike(ctx, Outcome())

    @continuation("allies_strike")
    def allies_strike(self, ctx: RingContext, _: Outcome) -> Step:
        if over := self.over(ctx):
            return over
        if self.to_strike:
            ally = self.to_strike.pop(0)
            foe = min(self.field.standing, key=lambda foe: (foe.on != ally, foe.on is None))
            return Call(AllyExchange(foe=foe.number, ally=ally, by="ally"), self.allies_strike)
        return Call(FoesTurn(), self.open_round)

    @answer("attack", "round", unless=on_field(cannot_act), preview=on_field(rounds.attack_odds))
    def attack(self, ctx: RingContext, args: AttackArgs) -> Step:
        """Attack. One line sets stance, weapon, grip, foe and Hope; the rest stays as it was.

        Name the foe or give its number: /attack forward 2 hope
        """
        field = self.field
        if field.posture.cleaving and args.weapon not in (None, field.posture.cleaving):
            raise Refusal(f"This attack is the {field.posture.cleaving}'s.")
        field.posture.cleaving = ""
        return Call(Strike.of(plan_attack(ctx, field, args)), self.struck)

    @continuation("struck")
    def struck(self, ctx: RingContext, outcome: Outcome) -> Step:
        return Ask("round") if self.field.posture.cleaving else self.acted(ctx, outcome)

    @continuation("hastened")
    def hastened(self, ctx: RingContext, _: Outcome) -> Step:
        return self.over(ctx) or Ask("round")

    @answer(
        "roll",
        "round",
        unless=lambda self, ctx: cannot_act_reason(ctx),
        preview=on_field(rounds.roll_odds),
    )
    def roll(self, ctx: RingContext, args: FreeRollArgs) -> Step | Procedure:
        """Attack, by rolling a Combat Proficiency. Any other roll leaves the round waiting."""
        if (order := rounds.as_attack(ctx, self.field, args)) is None:
            return free(args)
        if reason := cannot_act(ctx, self.field):
            raise Refusal(reason)
        # An attack's roll names its weapon and its foe, so the player's words get their own line.
        if args.purpose:
            ctx.tell(f"{ctx.state.hero.name} attacks, {args.purpose}")
        return self.attack(ctx, order)

    @answer("task", "round", unless=on_field(only_attack), preview=on_field(rounds.task_odds))
    def task(self, ctx: RingContext, args: TaskArgs) -> Step:
        """Take up a combat task, and its stance, in place of an attack.

        The tasks are intimidate, rally, protect, prepare, gain-ground, battle, riddle, tear-free.
        """
        field = self.field
        attempt = TaskAttempt(task=args.task, roll=task_roll(ctx, field, args))
        if (gift := secondary_action_gift(ctx, field, attempt.roll)) is None:
            return Call(attempt, self.acted)
        field.posture.held = field.posture.stance
        if gift.effect.word:
            field.calls[gift.effect.word] = field.round
        else:
            tell_gift(ctx, gift.source, "it is a secondary action.")
        return Call(attempt, self.hastened)

    @answer("escape", "round", unless=on_field(only_attack), preview=on_field(rounds.escape_odds))
    def escape(self, ctx: RingContext, args: AttackArgs) -> Step:
        """Flee, by an attack roll from Defensive or Skirmish. From Rearward it needs no roll."""
        field = self.field
        intent = plan_escape(ctx, field, args)
        if field.posture.stance == "rearward":
            return self.fled(ctx, Outcome(success=True))
        roll = intent.roll()
        use_up(field, intent.arm)
        return Call(roll, self.fled)

    @continuation("fled")
    def fled(self, ctx: RingContext, outcome: Outcome) -> Step:
        field = self.field
        if outcome.success and not field.partner_in_fight:
            return self.end(ctx, "escaped")
        if outcome.success:
            field.posture.out = "escaped"
            ctx.tell(f"{ctx.state.hero.name} escapes.", kind="escaped", mark="†")
            field.settle_engagement()
        return self.acted(ctx, outcome)

    @answer("recover", "round")
    def recover(self, ctx: RingContext, args: StanceArgs) -> Step:
        """Spend the action on finding your feet after a knockback, or simply on your guard."""
        field = self.field
        if is_down(ctx, field):
            return self.acted(ctx, Outcome())
        take_stance(ctx, field, AttackArgs(stance=args.stance))
        text = "regains their feet" if field.posture.reeling else "holds back"
        ctx.tell(f"{ctx.state.hero.name} {text}, in {str(field.posture.stance).title()}.", mark="†")
        field.posture.reeling = False
        return self.acted(ctx, Outcome())

    @answer("knockback", "round", "volley", unless=on_field(rounds.no_knockback))
    def knockback(self, ctx: RingContext) -> None:
        """Halve the Endurance lost to the last round's worst hit, and forfeit your next action."""
        hero = ctx.state.hero
        hero.endurance = min(
            hero.endurance + self.field.posture.halvable, scores.max_endurance(hero)
        )
        knock_back(ctx, self.field)

    @answer("retrieve", "round", unless=on_field(only_attack))
    def retrieve(self, ctx: RingContext, args: RetrieveArgs) -> Step:
        """Spend the action on picking up what you threw or let fall."""
        field = self.field
        if field.posture.seized_by is not None:
            raise Refusal(f"{ctx.state.hero.name} is held fast, and cannot reach it.")
        ending.pick_up(ctx, field, args.item)
        take_stance(ctx, field, AttackArgs(stance=args.stance))
        ctx.tell(f"{ctx.state.hero.name} takes up the {args.item} again.", mark="†")
        return self.acted(ctx, Outcome())

    @answer("surrender", "eve", "volley", "round")
    def surrender(self, ctx: RingContext) -> Step:
        """Lay down your arms. The fight is lost, and the story says what follows."""
        return self.end(ctx, "surrendered")

    # The end.

    def over(self, ctx: RingContext) -> Step | None:
        field = self.field
        withdraw_the_fallen(ctx, field)
        if not field.standing:
            return self.end(ctx, "won")
        if not is_down(ctx, field):
            return None
        if field.posture.down == "saved" or ctx.state.hero.end:
            return self.end(ctx, "fallen")
        name = ctx.state.hero.name
        ending.tell_fall(ctx, field)
        return Call(Telling(asked=f"Do the foes leave {name} lying?"), self.left)

    @continuation("left")
    def left(self, ctx: RingContext, outcome: Outcome) -> Step:
        if not outcome.success:
            ctx.tell("It means capture, or the loss of something dear; it does not mean death.")
        return self.end(ctx, "fallen")

    def end(self, ctx: RingContext, how: Ending) -> Step:
        field = self.field
        ending.tell_end(ctx, field, how)
        self.sum_up(ctx, outcome := fight_outcome(how))
        two_heroes.release_heroes(ctx, field)
        ctx.announce(FightEnded(field, how, self.fought))
        return Done(outcome)

    def tell_summary(self, ctx: RingContext, outcome: Outcome | None) -> Entry:
        return ending.sum_up(ctx, self.field, outcome)

    def leave(self, ctx: RingContext) -> None:
        for _ in each_hero(ctx):
            ending.recover_gear(ctx, self.field, everything=True)
        two_heroes.release_heroes(ctx, self.field)
