"""Patrons who die or depart on a date in history, and can then give no missions."""

from tor_tui.common.model import Model
from tor_tui.content.catalogue import catalogue
from tor_tui.engine.rules import Rules
from tor_tui.games.one_ring.state import RingContext
from tor_tui.solo.canon import News
from tor_tui.solo.news import WorldMoved

rules = Rules()


class Parting(Model):
    patron: str
    # The id of the event in the world's history.
    event: str
    text: str
    gone: bool = True


class Partings(Model):
    partings: list[Parting]


def _partings(patron: str) -> list[Parting]:
    return [
        p for p in catalogue().table("strider/partings", Partings).partings if p.patron == patron
    ]


def _tell(ctx: RingContext, parting: Parting) -> None:
    choose = "The story is yours: keep this Patron if you will, or /set patron to another."
    ctx.tell(parting.text, kind="parting", mark="❧", detail=choose * parting.gone)


def remind(ctx: RingContext, patron: str) -> None:
    """Tell the player if this Patron has died or departed by today's date."""
    from tor_tui.world.history import events_between

    if ctx.state.part(News).canon:
        past = {event.id for event in events_between(0, ctx.state.day, hidden=True)}
        if gone := [p for p in _partings(patron) if p.gone and p.event in past]:
            _tell(ctx, gone[-1])


@rules.on(WorldMoved)
def _patron_leaves(ctx: RingContext, moved: WorldMoved) -> None:
    happened = {event.id for event in moved.events}
    for patron in dict.fromkeys(ctx.state.heroes[n].patron for n in ctx.state.present):
        for parting in _partings(patron):
            if parting.event in happened:
                _tell(ctx, parting)
