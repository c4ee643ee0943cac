"""What councils and endeavours earn a lone hero."""

from tor_tui.core.rules import Rules
from tor_tui.games.one_ring.state import Ring
from tor_tui.games.one_ring.trial import Concluded
from tor_tui.games.strider.milestones import earn

rules = Rules()


@rules.on(Concluded)
def _trial_over(play: Ring, concluded: Concluded) -> None:
    if concluded.doing == "council":
        earn(play, "council")
    elif concluded.success:
        earn(play, "obstacle")
