"""The history of the books as it bears on one campaign, which may have switched it off."""

from collections.abc import Collection

from tor_tui.engine.state import Part
from tor_tui.solo.state import SoloState
from tor_tui.world import history
from tor_tui.world.history import Front


class News(Part):
    saved_as = "news"

    canon: bool = True
    # The last day whose events have been reported. It starts at the campaign's first day.
    heard: int | None = None
    # The date as last seen, which shows when it has been set by hand.
    today: int = 0
    # As `heard`, for Gondor's own news, which a hero there has on the day.
    heard_in_gondor: int | None = None


def has_sauron_fallen(state: SoloState) -> bool:
    return state.day >= history.fall_of_sauron() and state.part(News).canon


def fronts_ahead(state: SoloState, days: int = 0) -> list[Front]:
    """The war's fronts, today or within so many days."""
    if not state.part(News).canon:
        return []
    return [front for front in history.fronts() if front.is_active(state.day, state.day + days)]


def closed_front(state: SoloState, names: Collection[str]) -> Front | None:
    """The front that holds or besieges any of these places or regions today."""
    return next((one for one in fronts_ahead(state) if one.is_closed and one.covers(names)), None)
