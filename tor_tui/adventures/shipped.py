"""The adventures that come with the program, and those in the player's packs."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.common.files import CAMPAIGNS, read_text
from tor_tui.content.packs import installed_packs


class Shipped(NamedTuple):
    key: str
    title: str
    blurb: str
    game: str
    # The conditions on beginning it.
    needs: Sequence[str] = ()


@cache
def _shipped() -> list[Shipped]:
    found = []
    for path in sorted(CAMPAIGNS.glob("*.md"), key=lambda path: path.stat().st_size):
        from tor_tui.adventures.syntax.reader import parse

        head = parse(path.read_text(encoding="utf-8").partition("\n## ")[0], path)
        needs = head.header.items("if")
        found.append(Shipped(path.stem, head.title, head.blurb, head.game, needs))
    return found


def shipped(game: str = "") -> list[Shipped]:
    """The adventures that come with the program, or those for one game, the shortest first."""
    return [one for one in _shipped() if not game or one.game in ("", game)]


def in_packs(game: str = "") -> dict[str, Path]:
    """The files of the adventures in the player's packs, by title."""
    from tor_tui.adventures.index import episode_index
    from tor_tui.adventures.syntax.front_matter import games_of

    found = {}
    for header in episode_index().by_moment.get("adventure", ()):
        # One that names an unknown game is left out. `check` says why.
        with suppress(Refusal):
            if not game or game in games_of(header):
                found[header.title] = Path(header.file)
    return found


def available(game: str) -> list[Shipped]:
    """A game's adventures: the shipped ones, then the player's, whose keys are their titles."""
    from tor_tui.adventures.syntax.reader import parse

    found = shipped(game)
    for title, path in in_packs(game).items() if installed_packs() else ():
        with suppress(Refusal):
            head = parse(read_text(path).partition("\n## ")[0], path)
            blurb, needs = head.blurb or "From your packs.", head.header.items("if")
            found.append(Shipped(title, title, blurb, game, needs))
    return found
