"""Councils, endeavours, treasure and the Fellowship phase, joined for the game."""

from tor_tui.core.rules import Rules
from tor_tui.games.one_ring import (
    council,
    curses,
    endeavour,
    finds,
    growth,
    hoard,
    songs,
    treasure,
    trial,
)
from tor_tui.games.strider import experience
from tor_tui.games.strider.fellowship import heirs, phase, seasons

rules = Rules(
    trial.rules,
    endeavour.rules,
    council.rules,
    songs.rules,
    treasure.rules,
    finds.rules,
    curses.rules,
    hoard.rules,
    growth.rules,
    seasons.rules,
    phase.rules,
    heirs.rules,
    experience.rules,
    notes=["one_ring/phase_notes"],
)
