"""A fight before its first round: range, ambushes and opening volleys."""

from tor_tui.engine.commands import answer
from tor_tui.engine.procedure import Ask, Call, Outcome, Step, continuation
from tor_tui.games.one_ring.combat import two_heroes
from tor_tui.games.one_ring.combat.actions import opening
from tor_tui.games.one_ring.combat.actions.attacks import (
    AttackArgs,
    VolleyArgs,
)
from tor_tui.games.one_ring.combat.actions.opening import (
    VOLLEYS,
    AmbushArgs,
    RangeArgs,
    ambush_roll,
)
from tor_tui.games.one_ring.combat.actions.rounds import (
    cannot_act,
)
from tor_tui.games.one_ring.combat.actions.strike import Strike
from tor_tui.games.one_ring.combat.fight_rounds import FightRounds, on_field
from tor_tui.games.one_ring.combat.foe_turn import FoesTurn
from tor_tui.games.one_ring.hero.company import acting_as, each_hero, make_acting
from tor_tui.games.one_ring.hero.effects import bonuses, with_gear
from tor_tui.games.one_ring.hero.gift_use import tell_gift
from tor_tui.games.one_ring.rolls.commands import Prompt
from tor_tui.games.one_ring.rolls.procedure import Roll
from tor_tui.games.one_ring.state import RingContext


class FightOpening(FightRounds):
    """The part of `Fight` that leads up to the first round.

    Its /attack is declared after that of the rounds, so /help shows its fuller text.
    """

    @answer("avoid", "eve")
    def avoid(self, ctx: RingContext) -> Step:
        """Turn away before the first blow. Tell how, and roll for it if it is in doubt."""
        return self.end(ctx, "avoided")

    @answer("range", "eve")
    def range_(self, ctx: RingContext, args: RangeArgs) -> None:
        """Say how far off the foes are: close for no volley, near for one, far for two."""
        self.field.volleys = VOLLEYS[args.distance]
        text = ("no volley", "one volley", "two volleys")[self.field.volleys]
        ctx.tell(f"The foes are {args.distance}: there is time for {text}.", mark="†")

    @answer(
        "ambush",
        "eve",
        unless=on_field(opening.no_ambush),
        preview=lambda _, ctx, args: ambush_roll(args).preview(ctx),
    )
    def ambush(self, ctx: RingContext, args: AmbushArgs) -> Step:
        """Roll to take the foes by surprise. If they are `unwatched`, it needs no roll."""
        if args.unwatched:
            return self.surprise_foes(ctx)
        return Call(ambush_roll(args), self.crept)

    @continuation("crept")
    def crept(self, ctx: RingContext, outcome: Outcome) -> Step:
        if not outcome.success:
            return self.next_volley(ctx)
        if not two_heroes.pass_turn(ctx, self.field):
            return self.surprise_foes(ctx)
        asked = "An ambush needs both heroes to pass."
        creeping = Prompt(
            wanted=ambush_roll(AmbushArgs()), asked=asked, others=["battle", "hunting"]
        )
        return Call(creeping, self.crept)

    def surprise_foes(self, ctx: RingContext) -> Step:
        for posture in self.field.postures:
            posture.surprised = "foes"
        ctx.tell("The foes are surprised: no volley, and no first round.", mark="†", tone="good")
        return self.next_volley(ctx)

    @answer("ambushed", "eve", unless=on_field(opening.no_surprise))
    def ambushed(self, ctx: RingContext) -> Step:
        """The foes lie in wait. Awareness, Battle or Hunting may spare you the surprise."""
        field = self.field
        tags = opening.foes_tags(field)
        for gift in [g for hero in each_hero(ctx) for g in with_gear(hero, "forewarned", tags)]:
            field.waylaid = False
            tell_gift(ctx, gift.source, "the blade shines, and there is no ambush.")
            return Ask("eve")
        field.waylaid = True
        roll = Roll(ability="awareness", purpose="against ambush", kinds=["surprise", "ambushed"])
        asked = "An ambush! Failure costs your volley and the first round."
        return Call(Prompt(wanted=roll, asked=asked, others=["battle", "hunting"]), self.warned)

    @continuation("warned")
    def warned(self, ctx: RingContext, outcome: Outcome) -> Step:
        self.field.posture.surprised = None if outcome.success else "hero"
        return (
            self.ambushed(ctx) if two_heroes.pass_turn(ctx, self.field) else self.next_volley(ctx)
        )

    def next_volley(self, ctx: RingContext) -> Step:
        field = self.field
        for hero in field.fighting if field.standing and not field.volleys else ():
            with acting_as(ctx, hero):
                shoots = opening.can_shoot(ctx, field)
            if shoots:
                make_acting(ctx, hero)
                return Ask("volley")
        if not field.volleys or not field.standing:
            return self.open_round(ctx)
        for posture in field.postures:
            posture.shielded = True
        two_heroes.reset_turns(ctx, field)
        if field.waylaid:
            return Call(FoesTurn(far=field.far), self.heros_volley)
        return self.heros_volley(ctx, Outcome())

    @continuation("heros_volley")
    def heros_volley(self, ctx: RingContext, _: Outcome) -> Step:
        field = self.field
        if field.partner_in_fight and not field.partner_in_fight.had_turn:
            two_heroes.reset_turns(ctx, field)
        return Ask("volley") if opening.can_shoot(ctx, field) else self.loosed(ctx, Outcome())

    @answer(
        "volley",
        "eve",
        "volley",
        unless=on_field(opening.no_volley),
        preview=on_field(opening.volley_odds),
    )
    def volley(self, ctx: RingContext, args: VolleyArgs) -> Step:
        """Loose an arrow or throw a spear before the foes close. A bow rules out the shield."""
        field = self.field
        self.fought = True
        intent = opening.plan_volley(ctx, field, args, trial=False)
        for gift in () if field.volleys else bonuses(intent.arm.item, "extra_volley"):
            tell_gift(ctx, gift.source, "there is time for one more shot.")
        field.posture.last_shot = not field.volleys
        return Call(Strike.of(intent), self.loosed)

    @answer("hold", "eve", "volley")
    def hold(self, ctx: RingContext) -> Step:
        """Stand ready, and let the foes come on. A shield counts twice against their volley."""
        self.field.posture.last_shot = not self.field.volleys
        return self.loosed(ctx, Outcome())

    @continuation("loosed")
    def loosed(self, ctx: RingContext, outcome: Outcome) -> Step:
        field = self.field
        if field.standing and field.volleys and two_heroes.pass_turn(ctx, field):
            return self.heros_volley(ctx, outcome)
        if field.waylaid or not field.volleys:
            return self.volleyed(ctx, outcome)
        return Call(FoesTurn(far=field.far), self.volleyed)

    @continuation("volleyed")
    def volleyed(self, ctx: RingContext, _: Outcome) -> Step:
        self.field.volleys = max(self.field.volleys - 1, 0)
        return self.over(ctx) or self.next_volley(ctx)

    @answer(
        "attack",
        "eve",
        "volley",
        unless=on_field(cannot_act),
        preview=on_field(opening.charge_odds),
    )
    def charge(self, ctx: RingContext, args: AttackArgs) -> Step:
        """Attack. One line sets stance, weapon, grip, foe and Hope; the rest stays as it was.

        Name the foe or give its number: /attack forward 2 hope. Before the first round, it means
        that the foes are too close for volleys.
        """
        field = self.field
        field.volleys = 0
        field.lead = ctx.state.acting
        step = self.open_round(ctx)
        ready = isinstance(step, Ask) and field.lead == ctx.state.acting
        return self.attack(ctx, args) if ready else step
