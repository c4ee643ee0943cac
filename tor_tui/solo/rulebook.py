"""The rules that every game starts from."""

from tor_tui.engine.rules import Rules
from tor_tui.solo import canon, clock, help, moments, news, overrule
from tor_tui.solo.eye import awareness, revelation
from tor_tui.solo.life import ties, year_told
from tor_tui.solo.map import edit as map_edit
from tor_tui.solo.map import view as map_view
from tor_tui.solo.memory.rulebook import MEMORY
from tor_tui.solo.oracles import fortune, lore, telling
from tor_tui.solo.schemes import commands as scheme_commands
from tor_tui.solo.schemes import progress as scheme_progress
from tor_tui.solo.travel import fronts, position, reroute
from tor_tui.solo.travel import summary as journey_summary
from tor_tui.solo.travel.pack_places import PLACES, REGIONS
from tor_tui.solo.writing import annal, scenes
from tor_tui.solo.writing import edit as writing_edit

SOLO = Rules(
    overrule,
    scenes,
    writing_edit,
    annal,
    clock,
    position,
    fronts,
    map_view,
    map_edit,
    reroute,
    journey_summary,
    canon,
    news,
    telling,
    lore,
    fortune,
    awareness,
    revelation,
    MEMORY,
    scheme_progress,
    scheme_commands,
    moments,
    ties,
    year_told,
    help,
    notes=["solo/notes", "world/notes"],
    kinds=[PLACES, REGIONS],
)
