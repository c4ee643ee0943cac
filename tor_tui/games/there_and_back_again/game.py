from tor_tui.engine.game import Game
from tor_tui.engine.rules import Rules
from tor_tui.games.there_and_back_again import (
    companions,
    councils,
    creation,
    dangers,
    gear,
    growth,
    harm,
    havens,
    healing,
    heroes,
    journey,
    magic_items,
    missions,
    withstand,
)
from tor_tui.games.there_and_back_again.combat import fight
from tor_tui.games.there_and_back_again.foes import FOES, HAUNTS
from tor_tui.games.there_and_back_again.rolls import commands as roll_commands
from tor_tui.games.there_and_back_again.rolls import pool
from tor_tui.games.there_and_back_again.rolls import procedure as roll
from tor_tui.games.there_and_back_again.sheet import panels, settings
from tor_tui.games.there_and_back_again.state import ThereAndBackState
from tor_tui.solo.missions import without_patron
from tor_tui.solo.missions.rulebook import MISSIONS
from tor_tui.solo.rulebook import SOLO

GAME = Game(
    title="There and Back Again",
    blurb="A very light game in the spirit of The Hobbit: a few six-sided dice, and Fate to spend.",
    credit=(
        "There and Back Again is by Ray Otus, under the Creative Commons "
        "Attribution-NonCommercial-ShareAlike licence (CC BY-NC-SA)."
    ),
    state=ThereAndBackState,
    rules=Rules(
        SOLO,
        settings,
        havens,
        pool,
        roll,
        roll_commands,
        withstand,
        harm,
        healing,
        fight,
        journey,
        councils,
        growth,
        gear,
        magic_items,
        companions,
        dangers,
        MISSIONS,
        without_patron,
        missions,
        creation,
        heroes,
        panels,
        notes=["there_and_back_again/notes"],
        kinds=[FOES, HAUNTS],
    ),
    opens_on="1 Thrimidge 2945",
    opens_at="Hobbiton",
    heroes=heroes.ROSTER.choices,
    begin=heroes.ROSTER.begin,
    measures=("fate", "toughness"),
    has_adventures=True,
)
