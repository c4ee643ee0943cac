"""Protection tests, Wounds, and what happens to a hero who is knocked unconscious."""

from collections.abc import Iterator
from typing import Annotated

from tor_tui.common.errors import Refusal
from tor_tui.common.text import count
from tor_tui.engine.commands import answer
from tor_tui.engine.dice import Dice, Faces
from tor_tui.engine.params import Args, Keyed, Number
from tor_tui.engine.procedure import (
    Ask,
    Call,
    Done,
    Outcome,
    Procedure,
    Step,
    Throw,
    Unwind,
    continuation,
)
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer
from tor_tui.games.first_edition.battlefield import THROUGHOUT
from tor_tui.games.first_edition.hero.effects import grant, granted
from tor_tui.games.first_edition.hero.upkeep import end_hero, lose_endurance
from tor_tui.games.first_edition.rolls.commands import CallsForRolls
from tor_tui.games.first_edition.rolls.pool import Result
from tor_tui.games.first_edition.rolls.procedure import Roll
from tor_tui.games.first_edition.state import FirstEditionContext
from tor_tui.solo.oracles.telling import Telling
from tor_tui.solo.state import exact_whereabouts
from tor_tui.solo.writing.annal import record_deed, record_moment
from tor_tui.solo.writing.sentences import sentence

rules = Rules()


class Wounding(Procedure):
    """Gives the hero a Wound, or poisons them. A second Wound knocks them out or kills them.

    It kills if `blow` is set, meaning that the same blow took the last of their Endurance.
    """

    saved_as = "first edition: wounding"

    poison: bool = False
    blow: bool = False

    def start(self, ctx: FirstEditionContext) -> Step:
        hero = ctx.state.hero
        if hero.wounded and self.blow:
            return Call(Slain(), self.finish)
        if hero.wounded:
            hero.mark("senseless")
            self._tell(ctx, f"A second Wound strikes {hero.name} senseless.")
            return Done()
        if self.poison:
            return Throw(Dice(success=1), "the days of the poison", self.poisoned)
        hero.wound = True
        return self._wounded(ctx, f"{hero.name} is Wounded.")

    @continuation("poisoned")
    def poisoned(self, ctx: FirstEditionContext, faces: Faces) -> Step:
        hero = ctx.state.hero
        hero.poison_days = faces.six[0]
        return self._wounded(ctx, f"{hero.name} is Poisoned, for {count(hero.poison_days, 'day')}.")

    def _wounded(self, ctx: FirstEditionContext, message: str) -> Step:
        ctx.state.hero.treated = False
        ctx.state.hero.done.pop("treating", None)
        if field := ctx.state.battlefield:
            field.marks |= {"blooded": THROUGHOUT, "freshly wounded": field.round + 1}
        self._tell(ctx, message)
        record_moment(ctx, "wound")
        return Done()

    def _tell(self, ctx: FirstEditionContext, message: str) -> None:
        ctx.tell(message, kind="wound", mark="✖", tone="dire")


class ToughenArgs(Args):
    endurance: Annotated[int, Number("ENDURANCE", 1, 99)]


@rules.procedure
class ProtectionTest(CallsForRolls):
    """The hero's Protection test, which brings a Wound if it fails.

    It pauses only if the hero has a bonus die or Endurance to spend on it.
    """

    saved_as = "first edition: protection"
    pauses = ("roll",)
    blocking_reason = "First the Protection test."

    injury: int
    poison: bool = False
    blow: bool = False

    def wanted(self, ctx: FirstEditionContext) -> list[Roll]:
        return [Roll(ability="protection", purpose="Piercing blow", tn=self.injury)]

    def start(self, ctx: FirstEditionContext) -> Step:
        if ctx.state.bonus_dice or self._payable_endurance(ctx):
            return Ask("roll")
        return Call(self.wanted(ctx)[0], self.rolled)

    def _payable_endurance(self, ctx: FirstEditionContext) -> int:
        hero = ctx.state.hero
        return max(min(hero.endurance - 1, self.injury), 0) if grant(hero, "skin_coat") else 0

    def question(self, ctx: FirstEditionContext) -> str:
        return f"A Piercing blow, of Injury {self.injury}. Test your Protection."

    def offers(self, ctx: FirstEditionContext) -> Iterator[Offer]:
        yield from self.roll_offers(ctx, 1)
        if ctx.state.bonus_dice:
            yield self.wanted(ctx)[0].offer(ctx, "Keep the die", "/roll protection")
        if spare := min(self._payable_endurance(ctx), 2):
            yield Offer(f"Pay {spare} Endurance", f"/toughen {spare}")

    @answer("toughen", "roll")
    def toughen(self, ctx: FirstEditionContext, args: ToughenArgs) -> Step:
        """Pay Endurance to lower a blow's Injury by as much, if you have the Virtue for it."""
        if args.endurance > self._payable_endurance(ctx):
            raise Refusal(f"You can pay {self._payable_endurance(ctx) or 'no'} Endurance for that.")
        self.injury -= args.endurance
        lose_endurance(ctx, args.endurance, granted(ctx.state.hero, "skin_coat")[0][0])
        return Ask("roll")

    def rolled(self, ctx: FirstEditionContext, result: Result) -> Step:
        if result.success:
            return Done(result)
        return Call(Wounding(poison=self.poison, blow=self.blow), self.finish)


@rules.procedure
class Slain(Procedure):
    saved_as = "first edition: slain"
    pauses = ("slain",)
    blocking_reason = "First choose whether to /survive or /die."

    def start(self, ctx: FirstEditionContext) -> Step:
        hero = ctx.state.hero
        spared = grant(hero, "cheat_death") and "cheating death" not in hero.done
        return Ask("slain") if spared else self.die(ctx)

    def question(self, ctx: FirstEditionContext) -> str:
        return "You are slain, unless the luck of your house is spent on you now."

    def offers(self, ctx: FirstEditionContext) -> Iterator[Offer]:
        yield Offer("Live, without Standing", "/survive")
        yield Offer("Die, and leave the Virtue", "/die")

    @answer("survive", "slain")
    def survive(self, ctx: FirstEditionContext) -> Step:
        """Cheat death, once in a life: you are left Wounded, and your Standing is gone."""
        hero = ctx.state.hero
        hero.done["cheating death"] = "never"
        hero.wound, hero.treated, hero.standing = True, True, 0
        hero.mark("senseless")
        record_deed(
            ctx, f"{hero.name} is left for dead {exact_whereabouts(ctx)}, and lives.", ask=True
        )
        return Unwind()

    @answer("die", "slain")
    def die(self, ctx: FirstEditionContext) -> Step:
        """Meet your end, and leave your birthright to the next hero."""
        hero = ctx.state.hero
        if "cheating death" not in hero.done:
            ctx.state.bequest = next((name for name, _ in granted(hero, "cheat_death")), "")
        return end_hero(ctx, sentence(ctx, "death"))


class LeftSenseless(Procedure):
    saved_as = "first edition: senseless"
    blocking_reason = "First learn whether the hero lives."

    def start(self, ctx: FirstEditionContext) -> Step:
        asked = f"Is {ctx.state.hero.name} found, or spared?"
        return Call(Telling(asked=asked, chance="likely"), self.told)

    @continuation("told")
    def told(self, ctx: FirstEditionContext, found: Outcome) -> Step:
        hero = ctx.state.hero
        if not found.success:
            return Call(Slain(), self.finish)
        detail = "Someone binds your Wound." if hero.dying else ""
        hero.treated |= hero.dying
        ctx.tell(f"{hero.name} lives, and lies unconscious.", detail=detail, kind="spared")
        record_moment(ctx, "rescue")
        return Done(Outcome(success=False))


class Harm(Procedure):
    """Applies harm outside a fight: lost Endurance, a Protection test, a Wound or poison."""

    saved_as = "first edition: hurting"

    loss: int = 0
    injury: int | None = None
    wound: bool = False
    poison: bool = False

    def start(self, ctx: FirstEditionContext) -> Step:
        lose_endurance(ctx, self.loss, "harm")
        blow = bool(self.loss) and not ctx.state.hero.endurance
        if self.injury is not None:
            return Call(
                ProtectionTest(injury=self.injury, poison=self.poison, blow=blow), self.borne
            )
        if self.wound:
            return Call(Wounding(poison=self.poison, blow=blow), self.borne)
        return self.borne(ctx, Outcome())

    @continuation("borne")
    def borne(self, ctx: FirstEditionContext, outcome: Outcome) -> Step:
        if ctx.state.hero.dying and not ctx.state.battlefield:
            return Call(LeftSenseless(), self.finish)
        return Done()


class Wound(Args):
    injury: Annotated[int | None, Keyed("injury", 1, 99)] = None
    poison: bool = False


class Loss(Wound):
    loss: Annotated[int, Number("ENDURANCE", 1, 999)]


@rules.command("harm")
def harm_command(ctx: FirstEditionContext, args: Loss) -> Procedure:
    """Lose Endurance to a fall, a fire or the like. With an `injury`, test Protection too."""
    return Harm(loss=args.loss, injury=args.injury, wound=args.poison, poison=args.poison)


@rules.command("wound")
def wound_command(ctx: FirstEditionContext, args: Wound) -> Procedure:
    """Take a Wound, or `poison`. With an `injury`, a Protection test may turn it."""
    return Harm(wound=True, injury=args.injury, poison=args.poison)
