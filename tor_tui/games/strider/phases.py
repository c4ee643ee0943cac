"""Councils, endeavours and songs, joined for the game."""

from tor_tui.core.rules import Rules
from tor_tui.games.one_ring import council, endeavour, songs, trial
from tor_tui.games.strider import experience

rules = Rules(
    trial.rules,
    endeavour.rules,
    council.rules,
    songs.rules,
    experience.rules,
    notes=["one_ring/phase_notes"],
)
