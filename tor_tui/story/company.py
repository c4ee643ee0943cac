"""Reading a list of foes as a player types it: `3 goblins, a warg`."""

import re
from collections.abc import Callable
from typing import TypeVar

from tor_tui.core import limits
from tor_tui.core.errors import Refusal
from tor_tui.core.params import whole

F = TypeVar("F")


def read_company(text: str, summon: Callable[[str], F], example: str) -> list[F]:
    """`summon` makes one foe from the words that follow its number."""
    foes: list[F] = []
    for part in filter(None, map(str.strip, re.split(r",|\band\b", text))):
        words, number = re.sub(r"^(an?|the)\s", "", part, flags=re.I).split(), 1
        if re.match(r"[-+]?[0-9]", words[0]):
            number = whole(words.pop(0), 1, limits.FOES, "The number of foes")
        if not words:
            raise Refusal(f"Name each foe, as in: {example}")
        limits.within(len(foes) + number, limits.FOES, "foes")
        foes += [summon(" ".join(words)) for _ in range(number)]
    if not foes:
        raise Refusal(f"Name a foe, as in: {example}")
    return foes
