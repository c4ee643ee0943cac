"""The rules of the Company, joined for the game."""

from tor_tui.core.rules import Rules
from tor_tui.games.one_ring import companions, support
from tor_tui.games.strider.company import comings, covering, keyboard

rules = Rules(
    support.rules,
    covering.rules,
    comings.rules,
    keyboard.rules,
    companions.rules,
    notes=["strider/company_notes"],
)
