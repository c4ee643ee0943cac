"""The fight procedure: how it starts, what it shows, and the rulings that it takes at a pause.

Its steps are in `fight_opening` and `fight_rounds`, and its state is in `Field`.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from tor_tui.engine.commands import answer
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Ask, Call, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import DeferredText, Offer, Panel, Reply
from tor_tui.games.one_ring.combat import two_heroes
from tor_tui.games.one_ring.combat.actions import choices, rounds
from tor_tui.games.one_ring.combat.actions.attacks import (
    AttackArgs,
    plan_attack,
)
from tor_tui.games.one_ring.combat.actions.opening import (
    VOLLEYS,
    Distance,
)
from tor_tui.games.one_ring.combat.damage import fall
from tor_tui.games.one_ring.combat.estimate import estimate
from tor_tui.games.one_ring.combat.events import FightBegun
from tor_tui.games.one_ring.combat.field import Field, band_name, fight_in
from tor_tui.games.one_ring.combat.fight_opening import FightOpening
from tor_tui.games.one_ring.combat.fight_rounds import on_field
from tor_tui.games.one_ring.combat.panel import field_panel
from tor_tui.games.one_ring.combat.rulings import FoeRuling, overrule
from tor_tui.games.one_ring.combat.two_heroes import is_down
from tor_tui.games.one_ring.foes import bestiary
from tor_tui.games.one_ring.foes.stats import StatBlock
from tor_tui.games.one_ring.harm.wounds import DyingBegan, Rescued
from tor_tui.games.one_ring.hero.gift_use import HopeBarredQuery
from tor_tui.games.one_ring.hero.upkeep import cannot_act_reason
from tor_tui.games.one_ring.state import RingContext
from tor_tui.solo.oracles.telling import Telling
from tor_tui.solo.state import in_a_fight
from tor_tui.solo.writing.scenes import move_on

rules = Rules()

_PAUSES = ("eve", "volley", "round")


class FightArgs(Args):
    distance: Distance = "near"
    surprise: Literal["ambushed"] | None = None
    foes: Annotated[str, Text("[N] FOE, …", bestiary.foe_names, most=2_000)] = ""


@rules.procedure
class Fight(FightOpening):
    saved_as = "fight"
    doing = "fight"
    tags = frozenset({"combat"})
    pauses = either_at = _PAUSES

    @classmethod
    def of(cls, band: list[StatBlock], args: FightArgs) -> "Fight":
        field = Field(volleys=VOLLEYS[args.distance], waylaid=bool(args.surprise))
        field.add(band)
        return cls(field=field)

    def start(self, ctx: RingContext) -> Step:
        field = self.field
        ctx.expire_offers("roll")
        move_on(ctx)
        names = [foe.name for foe in field.foes]
        text = f"A fight: {band_name([foe.stat for foe in field.foes])}"
        ctx.tell(text, kind="fight", mark="⚔", tone="dire", data={"foes": names})
        two_heroes.add_heroes(ctx, field)
        ctx.announce(FightBegun(field))
        field.waylaid &= not field.posture.surprised
        return self.ambushed(ctx) if field.waylaid else Ask("eve")

    def current_tags(self) -> frozenset[str]:
        return self.tags | self.field.tags()

    def turned(self, ctx: RingContext) -> None:
        field = self.field
        if field.partner and ctx.state.acting == field.partner_hero:
            field.acting = 1 - field.acting

    def keeps_turn(self, ctx: RingContext) -> str | None:
        if (partner := self.field.partner) is None:
            return None
        name = ctx.state.heroes[partner.hero].name
        if partner.out:
            return f"{name} is out of the fight."
        return f"{name} has acted already." if partner.had_turn else None

    def handed_over(self, ctx: RingContext) -> None:
        self.field.lead = ctx.state.acting

    def natural(self, ctx: RingContext) -> str:
        return choices.default_line(ctx, self.field, self.at)

    def offers(self, ctx: RingContext) -> Iterator[Offer]:
        return choices.offers(ctx, self.field, self.at)

    def deferred(self, ctx: RingContext) -> DeferredText | None:
        return estimate(ctx, Fight.natural) if self.at == "eve" else None

    def question(self, ctx: RingContext) -> str:
        field = self.field
        if self.at != "round":
            return (
                "No blow has been struck yet." if self.at == "eve" else "There is time for a shot."
            )
        if field.posture.reeling or is_down(ctx, field):
            return f"Round {field.round}. {ctx.state.hero.name} cannot attack."
        return choices.describe_odds(plan_attack(ctx, field.trial_copy(), AttackArgs()))[1]

    def panel(self, ctx: RingContext) -> Panel:
        return field_panel(ctx, self.field)

    # Rulings, while it pauses.

    def _resume(self, ctx: RingContext, at: str | None) -> Step:
        field = self.field
        if field.round:
            field.settle_engagement()
        return Ask(at or "round") if field.standing else self.end(ctx, "won")

    @answer("tactics", *_PAUSES, private=True)
    def tactics(self, ctx: RingContext) -> None:
        """List every target, weapon, task and ruling that is open to you, with the odds."""
        ctx.reply(Reply("In this fight", items=list(choices.all_tactics(ctx, self.field, self.at))))

    @answer("fight", *_PAUSES)
    def reinforce(self, ctx: RingContext, args: FightArgs) -> Step | None:
        """Bring more foes into this fight."""
        if not args.foes:
            ctx.reply(bestiary.suggestions(ctx))
            return None
        band = bestiary.parse_band(ctx, args.foes)
        self.field.add(band)
        ctx.tell(f"More foes come: {band_name(band)}", kind="foes", mark="⚔", tone="dire")
        return self._resume(ctx, self.at)

    @answer("foe", *_PAUSES)
    def overrule_foe(self, ctx: RingContext, args: FoeRuling) -> Step:
        """Study a foe in this fight, or overrule it, as in `/foe 2 endurance 5`.

        The rulings are endurance N, hate N, wounds N, weapon NAME, icons NAME (`any` leaves it to
        the foe), spends wisely|freely|never, engages, back, flees, yields and slain.
        """
        overrule(ctx, self.field, args)
        return self._resume(ctx, self.at)

    @answer("morale", "round", unless=on_field(rounds.no_morale_test))
    def morale(self, ctx: RingContext) -> Step:
        """Ask the Telling table whether shaken foes break. Hate flees, and Resolve yields."""
        field = self.field
        field.used.append(rounds.morale_key(field))
        drained = not any(foe.points for foe in field.standing)
        asking = Telling(asked="Do the foes break?", chance="likely" if drained else "doubtful")
        return Call(asking, self.broke)

    @continuation("broke")
    def broke(self, ctx: RingContext, outcome: Outcome) -> Step:
        for foe in self.field.standing if outcome.success else ():
            fall(ctx, self.field, foe, "fled" if foe.stat.resolve is None else "yielded")
        return self._resume(ctx, "round")


@rules.command("fight", throws=True, unless=lambda ctx: in_a_fight(ctx) or cannot_act_reason(ctx))
def fight(ctx: RingContext, args: FightArgs) -> Procedure | None:
    """Face foes, as in /fight 2 Orc Soldiers, Goblin Archer. Alone, it suggests some.

    `close` leaves no time for a volley, and `far` time for two. If the hero is `ambushed`, there is
    no turning away. “Footpad called Dob” gives one a name. In a fight, it brings more foes.
    """
    if not args.foes:
        ctx.reply(bestiary.suggestions(ctx))
        return None
    return Fight.of(bestiary.parse_band(ctx, args.foes), args)


@rules.on(Rescued)
def _mark_rescued(ctx: RingContext, _: Rescued) -> None:
    if field := fight_in(ctx):
        field.posture.down = "saved"


@rules.on(DyingBegan)
def _postpone_dying(ctx: RingContext, event: DyingBegan) -> None:
    """Postpone a Dying hero's rescue until the other hero's fight is over."""
    if (field := fight_in(ctx)) and field.partner_in_fight:
        field.posture.down, event.put_off = "dying", True


@rules.on(HopeBarredQuery)
def _bar_hope_if_daunted(ctx: RingContext, query: HopeBarredQuery) -> None:
    if (field := fight_in(ctx)) and field.posture.daunted:
        name = ctx.state.hero.name
        query.barred = f"{name} is daunted, and can spend no Hope until the fight is over."
