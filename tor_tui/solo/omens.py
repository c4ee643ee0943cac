"""The tables of Fortune, Ill-Fortune and Revelation episodes, each by the Feat die."""

from dataclasses import dataclass
from typing import Literal

from tor_tui.common.model import Model
from tor_tui.content.catalogue import catalogue


class Omen(Model):
    text: str
    name: str = ""
    # What is told in place of `text` once Sauron has fallen, if that speaks of him.
    after_the_fall: str = ""
    eye: int = 0
    about: Literal["friend", "place", "haven", "thread"] | None = None


class Omens(Model):
    fortune: list[Omen]
    ill_fortune: list[Omen]
    revelation: list[Omen]


@dataclass(frozen=True)
class Foretold:
    """Announced for each omen thrown or picked, so that a listener can suggest whom it is about."""

    omen: Omen


def omens() -> Omens:
    return catalogue().table("solo/fortune", Omens)
