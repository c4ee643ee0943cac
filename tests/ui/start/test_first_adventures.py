import pytest

from tor_tui.adventures.shipped import shipped
from tor_tui.games import GAMES


@pytest.mark.parametrize("game", GAMES)
async def test_each_games_first_adventure_begins_from_the_start_screen(play, game):
    first = shipped(game)[0]
    async with play() as player:
        await player.click("Learn another game")
        player.sees("Fast Play", "Back")
        await player.click(f"Play {first.title}")
        campaign = player.desk.campaign
        assert campaign.save.head.state["game"] == game
        assert campaign.view.choices[0].line.startswith("/choose")
