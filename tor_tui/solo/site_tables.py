"""The tables that sites are thrown from: kinds, builders, falls and tenants."""

from tor_tui.common.model import Model
from tor_tui.common.text import name_key
from tor_tui.content.catalogue import catalogue

# The settings of a mission in which its site may have an inside.
EXPLORABLE = ("ruin", "cave", "wood")


class SiteKind(Model):
    # Words that give it away in a name, and what else `site is` may call it.
    words: list[str]
    tags: list[str] = []
    builders: list[str]
    # Ground on which it is not found.
    not_on: list[str] = []
    nouns: list[str]
    # Tellings of the shortcut's opening, and of the light's failing.
    shortcuts: list[str]
    darkness: list[str]


class Builder(Model):
    words: list[str]
    # What they are called, in each country where they built.
    called: dict[str, str]
    # Names for a site, each with a place for the noun.
    names: list[str]


class TenantKind(Model):
    # An author's word for the kind of foe that it fights as.
    fights: str
    note: str
    # By pronoun. With none, it is named as any stranger is.
    names: dict[str, list[str]] = {}
    wants: list[str]
    # Tellings of the first warning, and of the last.
    stirring: list[str]
    near: list[str]


class SiteTables(Model):
    falls: dict[str, str]
    # The falls that a game with a light tone has, in place of the others.
    light_falls: list[str]
    kinds: dict[str, SiteKind]
    builders: dict[str, Builder]
    tenants: dict[str, TenantKind]


def site_tables() -> SiteTables:
    return catalogue().table("solo/site_tables", SiteTables)


def _first_named_in(name: str, words: dict[str, list[str]]) -> str:
    said = f" {name_key(name)} "
    return next((key for key, some in words.items() if any(f" {w} " in said for w in some)), "")


def kind_named_in(name: str) -> str:
    """The kind of site that a name speaks of, if any: “a long barrow” is a barrow."""
    return _first_named_in(name, {key: kind.words for key, kind in site_tables().kinds.items()})


def builder_named_in(name: str) -> str:
    return _first_named_in(name, {key: one.words for key, one in site_tables().builders.items()})


def site_terms() -> dict[str, list[str]]:
    """The values allowed after “is” in an area's conditions, for site, builder, fall and tenant."""
    tables = site_tables()
    states = ["near", "gone", "too strong", "met", "a friend", "a foe", "a man", "a woman"]
    return {
        "site": [*tables.kinds, *sorted({t for kind in tables.kinds.values() for t in kind.tags})],
        "builder": list(tables.builders),
        "fall": list(tables.falls),
        "tenant": [*tables.tenants, *states, "alive", "dead", "captive"],
    }
