"""The Willpower test that keeps dread from costing Courage."""

from tor_tui.engine.procedure import Done, Procedure, Step
from tor_tui.engine.rules import Rules
from tor_tui.games.fast_play.rest import shadow
from tor_tui.games.fast_play.rolls.procedure import Roll, Spent
from tor_tui.games.fast_play.state import FastPlayContext
from tor_tui.games.fast_play.tables import tables
from tor_tui.solo.upkeep import Dread

rules = Rules()


class Withstanding(Roll):
    saved_as = "fast play: withstanding"

    points: int

    def judge(self, ctx: FastPlayContext) -> Step:
        # Spending Courage to save Courage is no choice, so the test never waits.
        self.stood(ctx, Spent(courage=0))
        if self.total < self.tn:
            shadow(ctx, Dread(points=self.points, source=self.purpose))
        return Done()


@rules.command("withstand", throws=True)
def withstand(ctx: FastPlayContext, args: Dread) -> Procedure:
    """Test Willpower against dread or temptation, and lose Courage if you fail. A house ruling."""
    tn, source = tables().tests.withstand, args.source or "dread"
    return Withstanding(ability="willpower", tn=tn, purpose=source, points=args.points)
