"""The roll that keeps dread from costing Fate."""

from tor_tui.engine.procedure import Done, Procedure, Step
from tor_tui.engine.rules import Rules
from tor_tui.games.there_and_back_again.harm import shadow
from tor_tui.games.there_and_back_again.rolls.pool import Result
from tor_tui.games.there_and_back_again.rolls.procedure import Roll
from tor_tui.games.there_and_back_again.state import ThereAndBackContext
from tor_tui.solo.upkeep import Dread

rules = Rules()

# A hero keeps heart with a song, good cheer or plain reasoning.
_TRAITS = ("rhyming", "carousing", "riddling")


class Withstanding(Roll):
    saved_as = "there and back: withstanding"

    # Spending Fate to save Fate is no choice, so the roll never waits.
    wanted: int = 0

    def stood(self, ctx: ThereAndBackContext, result: Result) -> Step:
        super().stood(ctx, result)
        if not result.pool.successes:
            shadow(ctx, Dread(points=1, source=self.purpose))
        return Done()


@rules.command("withstand", throws=True)
def withstand(ctx: ThereAndBackContext, args: Dread) -> Procedure:
    """Roll against dread or temptation, and lose 1 Fate if you fail.

    It takes the best of Rhyming, Carousing and Riddling.
    """
    rolls = (Withstanding(ability=trait, purpose=args.source or "dread") for trait in _TRAITS)
    return max(rolls, key=lambda roll: roll.odds(ctx))
