"""The rules of woven missions. A game adds /quest and /accept, and answers the events in state."""

from tor_tui.engine.rules import Rules
from tor_tui.solo.missions import ending, proposal, state, under_siege, weave

MISSIONS = Rules(state, proposal, weave, ending, under_siege, notes=["solo/missions/notes"])
