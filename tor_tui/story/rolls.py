"""What every game's roll tells a script."""

from tor_tui.core.entry import Fact


class AnyRollFact(Fact):
    """Recorded once a roll, after any amendment. A field is None where the game has none."""

    kind = "roll"
    mark = "◆"

    ability: str
    total: int | None = None
    tn: int | None = None
    success: bool
    icons: int | None = None
