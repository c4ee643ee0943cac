"""A fight: the opening volleys, then rounds until one side is down or gone."""

from collections.abc import Iterator
from typing import Literal

from tor_tui.common.errors import Refusal
from tor_tui.common.text import capital
from tor_tui.engine.commands import answer
from tor_tui.engine.entry import Entry
from tor_tui.engine.params import Args
from tor_tui.engine.procedure import Ask, Call, Done, Outcome, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Panel, Preview, Reply
from tor_tui.engine.summary import Summarised
from tor_tui.games.first_edition.battlefield import Battlefield, Stance
from tor_tui.games.first_edition.combat.choices import attack_offer, other_stances, round_offers
from tor_tui.games.first_edition.combat.foe_rules import lose_hate
from tor_tui.games.first_edition.combat.foe_turn import AllyTurn, FoeTurn
from tor_tui.games.first_edition.combat.orders import (
    AttackArgs,
    TaskArgs,
    attacks_open,
    attempt_for,
    blow_for,
    missiles,
    take_stance,
    tasks_open,
)
from tor_tui.games.first_edition.combat.panel import field_panel
from tor_tui.games.first_edition.combat.tactics import bow_of, is_bow, why_no_stance
from tor_tui.games.first_edition.combat.tasks import Escaped
from tor_tui.games.first_edition.harm.wounds import LeftSenseless
from tor_tui.games.first_edition.hero import scores
from tor_tui.games.first_edition.hero.effects import grant
from tor_tui.games.first_edition.rolls.commands import win_bonus_dice
from tor_tui.games.first_edition.rolls.pool import Result
from tor_tui.games.first_edition.rolls.procedure import Options, Roll
from tor_tui.games.first_edition.state import STONE, FirstEditionContext
from tor_tui.games.first_edition.tables.numbers import house, numbers
from tor_tui.solo.foes import describe_foes
from tor_tui.solo.memory.people.fights import record_ending, record_results
from tor_tui.solo.writing.summaries import (
    FightEnding,
    fight_outcome,
    sum_up_fight,
)

rules = Rules()


class StanceArgs(Args):
    stance: Stance


def _ground_already_read(fight: "Fight", ctx: FirstEditionContext) -> str | None:
    return "You have had your look at the ground." if fight.weighed else None


def _task_preview(fight: "Fight", ctx: FirstEditionContext, args: TaskArgs) -> Preview | None:
    roll = attempt_for(ctx, args).roll(ctx) if args.task else None
    return roll.preview(ctx) if roll else None


def _battle(args: Options) -> Roll:
    return Roll(ability="battle", purpose="the ground").using(args)


@rules.procedure
class Fight(Summarised):
    saved_as = "first edition: fight"
    pauses = ("opening", "round", "stance")
    doing = "fight"
    tags = frozenset({"combat"})

    # Handed to the state as the fight starts.
    mustered: Battlefield | None
    apart: bool = True
    surprise: Literal["ambush", "ambushed"] | None = None
    weighed: bool = False
    volleys: int = 0
    # The turns left in this round, each with the index of its ally or foe.
    turns: list[tuple[Literal["stance", "hero", "ally", "foe", "close"], int]] = []

    def start(self, ctx: FirstEditionContext) -> Step:
        hero, ctx.state.battlefield, self.mustered = ctx.state.hero, self.mustered, None
        field = ctx.state.field
        field.endurance_before, ctx.state.bonus_dice = hero.endurance, 0
        ctx.expire_offers("soon")
        kinds = {foe.name: foe for foe in field.foes}.values()
        detail = " ".join(filter(None, (foe.introduced() for foe in kinds)))
        ctx.tell(f"A fight with {describe_foes(field.foes)}", detail=detail, kind="fight", mark="⚔")
        if self.surprise != "ambushed":
            self.volleys = (house().volleys if self.apart else 0) + len(_swift_bows(ctx))
        return Ask("opening")

    def panel(self, ctx: FirstEditionContext) -> Panel | None:
        # The field is cleared while a fallen hero's fate is still being asked.
        return field_panel(ctx) if ctx.state.battlefield else None

    def question(self, ctx: FirstEditionContext) -> str:
        field = ctx.state.field
        if self.at == "opening" and self.surprise == "ambushed":
            return "You are ambushed."
        if self.at == "opening":
            return "They are not yet upon you." if self.apart else "They are upon you."
        tn = numbers().stances[field.stance] + scores.parry(ctx)
        asked = f"{capital(field.stance)} stance: foes need {tn} to hit you."
        if self.at == "stance":
            asked += " They strike first."
        return asked + ("" if ctx.state.hero.hope else " With no Hope, you should flee if you can.")

    def offers(self, ctx: FirstEditionContext) -> Iterator[Offer]:
        field = ctx.state.field
        if ctx.state.hero.unconscious or not field.standing:
            yield Offer("Go on", "/engage" if self.at == "opening" else "/hold")
        elif self.at == "opening":
            yield from self._openings(ctx)
        elif self.at == "stance":
            yield Offer(f"Stay {capital(field.stance)}", "/hold")
            for stance in other_stances(ctx):
                yield Offer(capital(stance), f"/stance {stance}")
        else:
            yield from round_offers(ctx)

    def _volley_weapons(self, ctx: FirstEditionContext) -> list[str]:
        if not self.volleys:
            return []
        return (missiles(ctx) or [STONE]) if self.apart else _swift_bows(ctx)

    def _openings(self, ctx: FirstEditionContext) -> Iterator[Offer]:
        yield _battle(Options()).offer(ctx, "Read the ground", "/ground")
        shots = [
            attack_offer(ctx, "Shoot" if is_bow(w) else f"Throw the {w}", AttackArgs(weapon=w), w)
            for w in self._volley_weapons(ctx)
        ]
        # A spear is never thrown away by default.
        keeps = not bow_of(ctx)
        closing = self.apart and self.surprise != "ambushed"
        engage = [Offer("Close with them" if closing else "To arms", "/engage")]
        yield from filter(None, (*engage, *shots) if keeps else (*shots, *engage))

    @answer(
        "ground",
        "opening",
        unless=_ground_already_read,
        preview=lambda self, ctx, a: _battle(a).preview(ctx),
    )
    def ground(self, ctx: FirstEditionContext, args: Options) -> Step:
        """As a fight opens, roll Battle for one to three bonus dice."""
        return Call(_battle(args), self.was_weighed)

    @continuation("was_weighed")
    def was_weighed(self, ctx: FirstEditionContext, result: Result) -> Step:
        self.weighed = True
        win_bonus_dice(ctx, result)
        return self.shot(ctx, result)

    @continuation("shot")
    def shot(self, ctx: FirstEditionContext, outcome: Outcome) -> Step:
        more = (self.volleys and missiles(ctx)) or not self.weighed
        return Ask("opening") if more and ctx.state.field.standing else self.engage(ctx)

    @answer("engage", "opening")
    def engage(self, ctx: FirstEditionContext) -> Step:
        """End the opening volleys, and come to close quarters."""
        field = ctx.state.field
        if self.apart and self.surprise != "ambush":
            self.turns = [("foe", at) for at in range(len(field.foes))] * house().volleys
        return self.go_on(ctx, Outcome())

    @answer(
        "attack",
        "opening",
        "round",
        preview=lambda self, ctx, a: blow_for(ctx, a).roll(ctx).preview(ctx),
    )
    def attack(self, ctx: FirstEditionContext, args: AttackArgs) -> Step:
        """Attack: with your best weapon, at the nearest foe, in your stance, unless you say.

        A called shot needs a 6 as well as the TN, or it misses. `bonus` spends a bonus die.
        Swift Strokes and Rain of Arrows ask for their second foe, unless you name two.
        """
        if self.at == "round":
            return Call(blow_for(ctx, args), self.go_on)
        if not self.volleys:
            raise Refusal("There is no time for a volley. /engage closes with them.")
        if not self.apart:
            args.weapon = args.weapon or next(iter(_swift_bows(ctx)), None)
            if args.weapon not in _swift_bows(ctx):
                raise Refusal("They are too near for that. /engage closes with them.")
        self.volleys -= 1
        self.weighed = True
        return Call(blow_for(ctx, args), self.shot)

    @answer("stance", "opening", "stance", "round")
    def stance(self, ctx: FirstEditionContext, args: StanceArgs) -> Step | None:
        """Take a stance. Its TN is the base both for your blows and for those aimed at you."""
        take_stance(ctx, args.stance)
        ctx.tell(f"{capital(args.stance)} stance.", kind="stance", mark="⚔")
        return self.hold(ctx) if self.at == "stance" else None

    @answer("hold", "stance", "round")
    def hold(self, ctx: FirstEditionContext) -> Step:
        """Keep your stance, and let the foes come on."""
        ctx.state.field.marks["committed"] = ctx.state.field.round
        return self.go_on(ctx, Outcome())

    @answer("tactics", "round")
    def list_tactics(self, ctx: FirstEditionContext) -> None:
        """List every attack, called shot and task that is open to you now, with its odds."""
        ctx.reply(Reply("Tactics", items=[*attacks_open(ctx), *tasks_open(ctx)]))

    @answer("task", "round", preview=_task_preview)
    def task(self, ctx: FirstEditionContext, args: TaskArgs) -> Step | None:
        """Try a combat task, such as Intimidate Foe or Escape, in the stance that it needs.

        Name a foe to challenge it or fall on it, or to intimidate or harry it before the rest.
        """
        if args.task is None:
            ctx.reply(Reply("Combat tasks", items=list(tasks_open(ctx))))
            return None
        attempt = attempt_for(ctx, args)
        if attempt.task.free:
            ctx.state.field.marks["committed"] = ctx.state.field.round
        return Call(attempt, self.declared if attempt.task.free else self.go_on)

    @continuation("declared")
    def declared(self, ctx: FirstEditionContext, outcome: Outcome) -> Step:
        return Ask("round")

    @answer("flee", "round")
    def flee(self, ctx: FirstEditionContext, args: Options) -> Step:
        """Try to escape the fight, with Athletics."""
        return Call(attempt_for(ctx, TaskArgs(task="Escape", **dict(args))), self.go_on)

    @continuation("go_on")
    def go_on(self, ctx: FirstEditionContext, outcome: Outcome) -> Step:
        field, hero = ctx.state.field, ctx.state.hero
        if isinstance(outcome, Escaped):
            return self._end(ctx, "escapes from", "escaped")
        while field.standing and not hero.unconscious:
            if not self.turns:
                self._open_round(ctx)
            elif step := self._turn(ctx, *self.turns.pop(0)):
                return step
        if hero.unconscious:
            return self._end(ctx, "is struck down by", "fallen")
        if any(foe.gone == "unaware" for foe in field.foes):
            return self._end(ctx, "slips away from", "escaped")
        return self._end(ctx, "overcomes", "won")

    def _turn(self, ctx: FirstEditionContext, whose: str, at: int) -> Step | None:
        field = ctx.state.field
        match whose:
            case "stance" if not (field.forfeit or field.held or field.guarding):
                return Ask("stance")
            case "stance":
                field.marks["committed"] = field.round
            case "hero":
                field.guarding, forfeit, field.forfeit = [], field.forfeit, ""
                if not forfeit:
                    return Ask("round")
                ctx.tell(forfeit, mark="⚔")
            case "ally" if field.allies[at].endurance:
                return Call(AllyTurn(ally=at), self.go_on)
            case "foe" if not field.foes[at].gone:
                return Call(FoeTurn(foe=at), self.go_on)
            case "close":
                field.last_stance = field.stance
                for foe in field.standing:
                    if shunned := foe.power("shun", ctx.active_tags()):
                        lose_hate(ctx, foe, 1, shunned)
        return None

    def _open_round(self, ctx: FirstEditionContext) -> None:
        field = ctx.state.field
        field.round += 1
        if field.round == 1:
            field.weapon = ""
        for foe in field.standing:
            if not foe.hate_left and foe.power("craven"):
                foe.gone = "fled"
                ctx.tell(f"{foe.label} flees.", kind="foe_down", mark="⚔", tone="good")
        if field.stance == "rearward" and why_no_stance(ctx, "rearward"):
            field.stance = "defensive"
            ctx.tell("You are drawn into close quarters, in Defensive stance.", tone="bad")
        if not any(field.holds("dreaded", foe) for foe in field.standing) and any(
            field.holds("dreaded", foe) for foe in field.foes
        ):
            ctx.state.hero.mark("daunted", False)
        self.turns = [("hero", 0), *(("ally", at) for at in range(len(field.allies)))]
        cut = 0 if self.surprise == "ambushed" else len(self.turns)
        self.turns[cut:cut] = [("foe", at) for at in range(len(field.foes))]
        if self.surprise == "ambushed":
            self.turns.insert(0, ("stance", 0))
        self.turns.append(("close", 0))

    def _end(self, ctx: FirstEditionContext, verb: str, ending: FightEnding) -> Step:
        outcome, won = fight_outcome(ending), ending == "won"
        message = f"{ctx.state.hero.name} {verb} {describe_foes(ctx.state.field.foes)}."
        ctx.tell(
            message, kind="fight_end", mark="⚔", tone="good" if won else "bad", data={"won": won}
        )
        self.sum_up(ctx, outcome)
        _remember_foes(ctx, outcome)
        self.leave(ctx)
        return Call(LeftSenseless(), self.finish) if ending == "fallen" else Done(outcome)

    def tell_summary(self, ctx: FirstEditionContext, outcome: Outcome | None) -> Entry | None:
        if not (field := ctx.state.battlefield):
            return None
        foes, hurt = describe_foes(field.foes), ctx.state.hero.wounded
        return sum_up_fight(ctx, outcome, foes, rounds=field.round, hurt=hurt)

    def leave(self, ctx: FirstEditionContext) -> None:
        state, hero = ctx.state, ctx.state.hero
        allies = state.battlefield.allies if state.battlefield else []
        fared = {ally.person: ally for ally in allies}
        state.companions = [fared.get(member.person, member) for member in state.companions]
        state.battlefield, state.bonus_dice = None, 0
        hero.marks = [mark for mark in hero.marks if mark not in ("daunted", "bareheaded", "lit")]
        hero.mark("fought")
        hero.renew("fight")


def _swift_bows(ctx: FirstEditionContext) -> list[str]:
    """The hero's bows that get an extra opening volley, even in a fight that would have none."""
    return [name for name in missiles(ctx) if grant(ctx.state.hero, "volley", weapon=name)]


def _remember_foes(ctx: FirstEditionContext, outcome: Outcome) -> None:
    """Record what became of each named foe when the fight ends.

    A foe who fell to a wound is dead. One who only ran out of Endurance lives.
    """
    foes = [foe for foe in ctx.state.field.foes if foe.proper]
    for foe in foes:
        if foe.gone == "fled":
            record_results(ctx, [(foe.name, "escaped")])
        elif foe.gone in ("fallen", "asleep"):
            record_results(ctx, [(foe.name, "slew" if foe.wounds else "spared")])
    record_ending(ctx, (foe for foe in foes if not foe.gone), outcome)
