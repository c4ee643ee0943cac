"""The rules that every game starts from."""

from tor_tui.core.rules import Rules
from tor_tui.story import (
    annal,
    clock,
    eye,
    fortune,
    help,
    lore,
    mapping,
    maps,
    news,
    overrule,
    position,
    revelation,
    road,
    scenes,
    telling,
    writing,
)
from tor_tui.story.memory.rulebook import MEMORY

STORY = Rules(
    overrule.rules,
    scenes.rules,
    writing.rules,
    annal.rules,
    clock.rules,
    position.rules,
    maps.rules,
    mapping.rules,
    road.rules,
    news.rules,
    telling.rules,
    lore.rules,
    fortune.rules,
    eye.rules,
    revelation.rules,
    MEMORY,
    help.rules,
    notes=["story/notes", "world/notes"],
)
