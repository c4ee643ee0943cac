from tor_tui.engine.game import Game
from tor_tui.engine.rules import Rules
from tor_tui.games.fast_play import (
    creation,
    dice,
    heroes,
    journey,
    missions,
    opening_errand,
    rest,
    withstand,
    wounds,
)
from tor_tui.games.fast_play.combat import attacks, fight
from tor_tui.games.fast_play.foes import FOES, HAUNTS
from tor_tui.games.fast_play.rolls import commands as roll_commands
from tor_tui.games.fast_play.rolls import procedure as roll
from tor_tui.games.fast_play.sheet import panels, settings
from tor_tui.games.fast_play.state import FastPlayState
from tor_tui.solo.missions import without_patron
from tor_tui.solo.missions.rulebook import MISSIONS
from tor_tui.solo.rulebook import SOLO

GAME = Game(
    title="Fast Play",
    blurb="Two dice, a little Courage and blow-by-blow fights, on the eve of the War of the Ring.",
    credit=(
        "Fast Play follows the quick-start rules, by Douglas Sun, of Decipher's "
        "The Lord of the Rings Roleplaying Game. Its heroes and foes are this program's own."
    ),
    state=FastPlayState,
    rules=Rules(
        SOLO,
        settings,
        dice,
        roll,
        roll_commands,
        withstand,
        wounds,
        rest,
        attacks,
        fight,
        journey,
        opening_errand,
        MISSIONS,
        without_patron,
        missions,
        creation,
        heroes,
        panels,
        notes=["fast_play/notes"],
        kinds=[FOES, HAUNTS],
    ),
    opens_on="10 Forelithe 3018",
    opens_at="Osgiliath",
    heroes=heroes.ROSTER.choices,
    begin=heroes.ROSTER.begin,
    has_adventures=True,
    measures=("courage", "damage"),
)
