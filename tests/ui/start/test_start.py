import pytest

from tor_tui.common.errors import Refusal
from tor_tui.games import DEFAULT_GAME, game_named
from tor_tui.storage import folders
from tor_tui.ui.desk.composer import PROMPT
from tor_tui.ui.launch import run


async def test_one_key_leads_into_play_and_one_key_back_into_it(play):
    async with play() as player:
        await player.press("enter")
        await player.say("First words.")
        await player.press(*"Unfinished", "f9")
        player.sees("Continue The Long Road")
        await player.press("enter")
        player.sees("First words.", "Unfinished")


async def test_the_form_refuses_a_bad_name_and_begins_with_the_chosen_hero(play, home):
    async with play() as player:
        await player.click("Begin a new campaign")
        await player.press(*"../up")
        await player.click("Begin  ")
        player.sees("cannot hold a slash")
        await player.click("../up")
        for key in ("ctrl+e", "ctrl+u", *"Far", "enter", "enter", "enter", "down"):
            await player.press(key)
        player.sees(game_named(DEFAULT_GAME).heroes()[1].blurb[:20])
        await player.press("enter")
        await player.press("enter")
        player.sees(PROMPT)
        assert player.desk.campaign.view.hero in game_named(DEFAULT_GAME).heroes()[1].label
    assert [folder.name for folder in home.iterdir()] == ["far"]


async def test_the_first_evening_is_the_first_thing_offered(play):
    async with play() as player:
        await player.press("enter")
        player.sees("1 Follow the pony")
        await player.say("1")
        player.sees("A woman comes out")


async def test_the_form_begins_with_an_adventure(play):
    async with play() as player:
        await player.click("Begin a new campaign")
        await player.click("A Penny a Name  ")
        await player.click("Begin  ")
        player.sees("1 Follow the pony")


async def test_a_save_cut_short_is_named_kept_and_mended(table, play):
    table("Kept words.").campaign.close()
    save = table.campaign.folder / "save"
    cut = (save / "0001.json").read_bytes()[:200]
    (save / "0001.json").write_bytes(cut)
    async with play() as player:
        await player.press("enter")
        player.sees("save/0001.json is damaged", "Mend “Tale 1”", "Leave it as it is")
        assert player.find("kept")[0] == player.find("Restore the last")[0]
        await player.press("enter")
        player.sees("Kept words.", "restored")
    assert [file.read_bytes() for file in (save / "damaged").iterdir()] == [cut]


async def test_a_campaign_open_elsewhere_says_so(table, play):
    async with play() as player:
        await player.press("enter")
        player.sees("“Tale 1” is already open in another terminal")


def test_a_name_that_is_taken_is_refused_by_the_title_that_has_it(table, home):
    with pytest.raises(Refusal, match="already a campaign called “Tale 1”"):
        folders.free_folder("TALE 1")
    (home / "maps").mkdir()
    with pytest.raises(Refusal, match="maps is in the way"):
        folders.free_folder("Maps")


def test_a_name_that_cannot_be_played_is_refused_before_the_screen_is_taken():
    with pytest.raises(Refusal, match="There is no campaign"):
        run("nowhere")
