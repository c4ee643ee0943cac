"""Facts about places that can be asked for without loading the map."""

from tor_tui.common.model import Model
from tor_tui.content.catalogue import catalogue


class Articles(Model):
    the: frozenset[str]


class Secrets(Model):
    places: tuple[str, ...]


def secret_places() -> tuple[str, ...]:
    return catalogue().table("world/secrets", Secrets).places


def place_in_sentence(place: str) -> str:
    if place.startswith("The "):
        return f"t{place[1:]}"
    return f"the {place}" if place in catalogue().table("world/articles", Articles).the else place


DWELLINGS = ("town", "village", "inn", "house", "camp", "port", "hall")
