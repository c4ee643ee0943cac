"""The syntax of conditions, such as “spared {robber}” or “in Bree-land or The Shire”."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.common.text import fold, name_key, one_line, shorten, suggestion
from tor_tui.world.calendar import parse_date

WEATHER = ("fair weather", "rain", "wind", "mist", "storm", "heat", "frost", "snowfall")
GROUND = ("farm", "grass", "heath", "hills", "forest", "marsh", "snow", "waste", "wilderness")
# The condition for each state of a closed front.
FRONT_WORDS = {"besieged": "under siege", "held": "in enemy hands"}
WORDS = frozenset(
    (
        *("spring", "summer", "autumn", "winter", "new moon", "full moon"),
        *("border land", "wild land", "dark land", "among folk", "by chance"),
        *("first visit", "returning", "went well", "went ill", "ahead", "behind"),
        *("first errand", "last errand done", "last errand failed"),
        *FRONT_WORDS.values(),
        *WEATHER,
        *GROUND,
    )
)
# What may stand before “is”, besides a role.
FACTS = (
    "hero",
    "patron",
    "game",
    "event",
    "omen",
    "errand",
    "site",
    "builder",
    "fall",
    "tenant",
    "rumour",
)

_ABSENT = ("dead", "missing", "captive", "gone", "elsewhere")
_ROLE = re.compile(r"\{(\w+)\}")
_OR = re.compile(r'\s+or\s+(?=(?:[^"]*"[^"]*")*[^"]*$)')
_PATTERNS = [
    (kind, re.compile(pattern, re.I))
    for kind, pattern in (
        ("year", r"(from|before) ([0-9]{1,4})"),
        ("date", r"(from|before) ([0-9]{1,2} \w+ [0-9]{4})"),
        ("step", r"(?:(from|before) )?step ([0-9]{1,3})"),
        ("missions", r"()missions ([0-9]{1,4})"),
        ("scheme", r"any scheme()()"),
        ("ended", r"any scheme (?P<key>foiled|doomed)(?P<value>)"),
        ("ended", r"scheme (?P<value>.+) (?P<key>foiled|doomed)"),
        ("scheme", r"()scheme (.+)"),
        ("at", r"()(?:in|at) (.+)"),
        ("near", r"()near (.+)"),
        ("has", r"()has (.+)"),
        ("pursuing", r"()pursuing (.+)"),
        ("played", r"()played (.+)"),
        ("is", r"\{?(\w+)\}? (?:is|are) (.+)"),
        ("memory", r"(\S+) (.+)"),
    )
]


def bare(name: str) -> str:
    """A name as conditions compare it: folded, and without quotation marks or an article."""
    return re.sub(r"^(an?|the) ", "", name_key(name.strip('"“” '))).rstrip(".")


def spellings(values: Collection[str]) -> set[str]:
    """The normalised values that an “is” test can match.

    The halves of a value with “or” in it count too, since a condition is split there.
    """
    return {bare(part) for value in values for part in (value, *value.split(" or "))}


class Test(NamedTuple):
    """One alternative of a condition. For a memory, `key` is its word and `roles` are its names."""

    text: str
    kind: str
    key: str = ""
    value: str = ""
    roles: tuple[str, ...] = ()
    negated: bool = False


class Condition(NamedTuple):
    """A parsed condition: tests joined by “or”. It holds if any of them does."""

    text: str
    tests: tuple[Test, ...]
    # In an episode's `if`, it finds a memory or a scheme, and fills these roles from that.
    searches: bool
    binds: frozenset[str]
    # The roles that it asks about.
    roles: frozenset[str]

    def check(self, known_roles: Collection[str] | None, flags: Collection[str] = ()) -> None:
        """Refuse an unknown word or role. With `known_roles` of None, any role will do."""
        for test in self.tests:
            if test.kind == "flag" and test.value not in flags:
                hint = suggestion(test.value, (*WORDS, *flags))
                said = f"There is no condition “{shorten(test.text)}”, and no /flag sets it."
                raise Refusal(said + hint)
            if known_roles is None or test.kind == "memory":
                continue
            for role in (*test.roles, *([test.key] if test.kind == "is" else [])):
                if role not in known_roles and role not in FACTS:
                    hint = suggestion(role, (*known_roles, *FACTS))
                    raise Refusal(f"There is no role “{role}”.{hint}")


def day_of(test: Test) -> int | None:
    """The day that a test of the date names, or None if it is no date."""
    try:
        return parse_date(test.value)
    except Refusal:
        return None


def absent_roles(tests: Collection[Test]) -> set[str]:
    """The roles whose person need not be alive or here, since these tests say so."""
    said = [test for test in tests if not test.negated]
    absent = {test.key for test in said if test.kind == "is" and test.value in _ABSENT}
    return absent | {role for test in said if test.key == "slew" for role in test.roles}


@lru_cache(maxsize=8192)
def parse(text: str) -> Condition:
    tests: list[Test] = []
    for part in _OR.split(one_line(text).replace("“", '"').replace("”", '"')):
        tests.append(_test(part, tests[-1] if tests else None))
    searches = all(test.kind in ("memory", "scheme") and not test.negated for test in tests)
    named = {role for test in tests for role in test.roles}
    binds = set(named) if searches else set()
    if searches and tests[0].kind == "scheme":
        binds |= {"scheme", "villain"}
    named |= {test.key for test in tests if test.kind == "is"}
    named |= {"scheme" for test in tests if test.kind == "step"}
    return Condition(text, tuple(tests), searches, frozenset(binds), frozenset(named))


def _test(text: str, before: Test | None) -> Test:
    said, negations = re.subn(r"^not |(?<= is) not(?= )|(?<= are) not(?= )", "", text, flags=re.I)
    negated = negations == 1
    if name_key(said) in WORDS:
        return Test(text, "word", value=name_key(said), negated=negated)
    roles = tuple(role.lower() for role in _ROLE.findall(said))
    kind, key, value = "flag", "", said
    for name, pattern in _PATTERNS:
        if found := pattern.fullmatch(said):
            kind = name
            key, value = found.group("key", "value") if name == "ended" else found.groups("")
            break
    # In “site is ruin or cave”, the second part goes on from the first.
    is_loose = kind == "flag" or (kind == "memory" and not (roles and said[0] != "{"))
    if before and before.kind in ("is", "at", "near") and is_loose:
        return before._replace(text=text, value=bare(said), roles=roles)
    value = name_key(value) if kind == "flag" else bare(value)
    return Test(text, kind, fold(key), value, roles, negated)
