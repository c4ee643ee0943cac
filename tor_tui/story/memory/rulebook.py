"""The memory's rules, put together."""

from tor_tui.core.rules import Rules
from tor_tui.story.memory import (
    cards,
    finding,
    keeping,
    people,
    proposals,
    recap,
    strangers,
    threads,
)

MEMORY = Rules(
    people.rules,
    threads.rules,
    keeping.rules,
    cards.rules,
    proposals.rules,
    strangers.rules,
    finding.rules,
    recap.rules,
    notes=["story/memory-notes"],
)
