"""The tale on screen: what is in play is shown in full, and the rest folds."""

import pytest

OPENING, SENTENCE = "A fight: Orc Soldier", "a fight with an Orc soldier"


@pytest.fixture
def fought(plain):
    return plain("Rain.", "/fight orc soldier", "/foe 1 slain")


async def test_a_fight_stays_open_until_the_line_after_its_last(plain, play):
    async with play(plain("/fight orc soldier")) as player:
        await player.say("/foe 1 slain")
        player.sees(OPENING, SENTENCE, "▴ fold")
        await player.say("It was over.")
        player.sees(SENTENCE, "▸ open")
        assert OPENING not in player.screen


async def test_a_click_or_a_key_opens_it_and_folds_it_again(fought, play):
    async with play(fought) as player:
        assert OPENING not in player.screen
        await player.click(SENTENCE)
        player.sees(OPENING)
        await player.press("space")
        assert OPENING not in player.screen
        await player.press("escape", "ctrl+up", "space")
        player.sees(OPENING)


async def test_f7_goes_round_the_readings_and_the_story_has_no_empty_scene(fought, play):
    fought("/scene Only dice", "/wait 2", "/scene The gate", "It stood open.")
    async with play(fought, size=(80, 50)) as player:
        player.sees(SENTENCE)
        assert "Only dice" not in player.screen and "2 days pass" not in player.screen
        await player.press("f7")
        player.sees("Rain.", "It stood open.", "story only")
        assert SENTENCE not in player.screen and "Only dice" not in player.screen
        await player.press("f7")
        player.sees(OPENING, "Only dice", "2 days pass", "every rule")
        await player.say("/story tale")
        assert OPENING not in player.screen


async def test_going_to_a_folded_line_opens_its_fight(fought, play):
    async with play(fought) as player:
        line = next(entry for entry in fought.campaign.past.after() if entry.kind == "fight")
        player.desk.journal.jump_to(line.id)
        await player.settle()
        player.sees(OPENING, "▴ fold")


async def test_the_draft_of_a_deed_opens_in_the_composer(fought, play):
    async with play(fought) as player:
        await player.click("Your own line")
        assert SENTENCE in player.typed
        await player.say("Or so I tell it.")
    assert "it is begun. Or so I tell it." in fought.annal


async def test_the_chosen_reading_is_there_on_return(fought, play):
    async with play(fought) as player:
        await player.press("f7")
    async with play(fought.reopen()) as player:
        player.sees("story only")
