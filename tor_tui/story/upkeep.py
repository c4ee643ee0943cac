"""What the lines of everyday upkeep take, and a plain stay of rest for games with no phase."""

from typing import Annotated, Literal

from tor_tui.core.params import Args, Number, Text
from tor_tui.story.clock import Until, pass_days, until
from tor_tui.story.state import Story


class Rest(Args):
    length: Literal["short", "prolonged"] = "prolonged"
    safe: bool = False


class Dread(Args):
    points: Annotated[int, Number("POINTS", 1, 99)]
    source: Annotated[str, Text("SOURCE")] = ""


class Stay(Args):
    yule: bool = False


def cannot_stay(play: Story) -> str | None:
    """An adventure does not stand in the way, since it may call for the stay itself."""
    busy = [frame.doing for frame in play.state.stack if frame.doing not in ("", "adventure")]
    return f"First finish the /{busy[-1]}, or /abandon it." if busy else None


def stay(play: Story, args: Stay, days: int, told: str) -> None:
    if args.yule:
        until(play, Until(date="2 Yule", safe=True))
    else:
        pass_days(play, days, safe=True, told=told)
