"""How a finished hero comes into the tale."""

from tor_tui.games.one_ring import scores
from tor_tui.games.one_ring.folk import cultures
from tor_tui.games.one_ring.hero import Hero
from tor_tui.games.one_ring.state import Ring
from tor_tui.story.annal import chronicle
from tor_tui.story.eye import rest_eye
from tor_tui.world.naming import spoken


def enter(play: Ring, hero: Hero) -> None:
    """Make a hero the acting one, as yet unnoticed by the Eye."""
    state = play.state
    state.heroes.append(hero)
    state.acting = len(state.heroes) - 1
    state.fellowship = scores.fellowship_score(hero)
    rest_eye(play)
    folk = f" of the {hero.culture}" if hero.culture else ""
    if culture := cultures().get(hero.culture):
        folk = f", {culture.one},"
    chronicle(play, f"{hero.name}{folk} comes into the tale at {spoken(state.place)}.")
