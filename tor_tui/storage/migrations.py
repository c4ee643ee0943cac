"""The save format's version, and the steps that bring an older volume up to it."""

from collections.abc import Callable
from typing import Any

from tor_tui.core.errors import Refusal

FORMAT = 1

Tables = dict[str, dict[str, Any]]
# By the format that each upgrades from. It must bring a volume's patches along with its state.
MIGRATIONS: dict[int, Callable[[Tables], Tables]] = {}


def upgraded(tables: Tables) -> Tables:
    version = tables["head"]["1"]["format"]
    if version > FORMAT:
        raise Refusal(
            f"This campaign was saved by a newer tor-tui (format {version}; this one reads up to "
            f"{FORMAT}). Upgrade to open it. Nothing was changed."
        )
    for older in range(version, FORMAT):
        tables = MIGRATIONS[older](tables)
        tables["head"]["1"]["format"] = older + 1
    return tables
