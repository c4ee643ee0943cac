"""The fixed events of Middle-earth's history, and the places that are at war."""

from collections.abc import Collection
from functools import cache, cached_property
from typing import Literal

from tor_tui.common.model import Model
from tor_tui.common.text import capital
from tor_tui.content.catalogue import catalogue
from tor_tui.world.calendar import parse_date


class Event(Model):
    id: str
    year: int
    # Empty when no day is recorded: show only the year then, never `day`.
    date: str = ""
    # The eve of Yuletide, so that a year's news is all in when the feast begins.
    by: str = "28 Foreyule"
    public: bool
    # The one land in which it is talked of, if it is too small a matter to travel.
    heard_in: str = ""
    from_game: bool = False
    where: str = ""
    text: str

    @cached_property
    def day(self) -> int:
        """The day of the event or, if that is unknown, a day by which it had happened."""
        return parse_date(self.date or self.by, year=self.year)


class Front(Model):
    """How the war stands in some places and regions, between two dates."""

    where: tuple[str, ...]
    begins: str
    ends: str
    # "contested" means that armies are in the field there.
    state: Literal["at war", "contested", "held", "besieged"] = "at war"
    # For one that is held or besieged: what to call it, and who is there.
    name: str = ""
    by: str = ""
    # If given, only the way between this place and `where` is held, and not the land itself.
    crossing: str = ""

    @cached_property
    def days(self) -> range:
        return range(parse_date(self.begins), parse_date(self.ends) + 1)

    @property
    def is_closed(self) -> bool:
        return self.state in ("held", "besieged")

    def is_active(self, first: int, last: int) -> bool:
        return first < self.days.stop and last >= self.days.start

    def covers(self, names: Collection[str]) -> bool:
        """Whether it takes in any of these places or regions."""
        return not self.crossing and any(name in self.where for name in names)

    def predicate(self, day: int) -> str:
        """Words to follow its name on this day, such as "is held by the Corsairs"."""
        return f"{'is' if day >= self.days.start else 'will soon be'} {self.state} by {self.by}"

    def sentence(self, day: int) -> str:
        return f"{capital(self.name)} {self.predicate(day)}."


class _Canon(Model):
    events: tuple[Event, ...]
    fronts: tuple[Front, ...] = ()

    @cached_property
    def in_order(self) -> tuple[Event, ...]:
        return tuple(sorted(self.events, key=lambda event: event.day))


def events() -> tuple[Event, ...]:
    """All of history, oldest first."""
    return catalogue().table("world/canon", _Canon).in_order


def fronts() -> tuple[Front, ...]:
    return catalogue().table("world/canon", _Canon).fronts


@cache
def fall_of_sauron() -> int:
    return parse_date("25 Rethe 3019")


def events_between(after: int, until: int, *, hidden: bool = False) -> list[Event]:
    """The public events after day `after`, up to and including `until`.

    `hidden` adds secret ones.
    """
    return [event for event in events() if after < event.day <= until and (hidden or event.public)]
