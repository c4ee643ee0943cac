"""A fault in the program, or damage on the disk, leaves the app running."""

import asyncio
import pkgutil

import pytest
from textual import events

from tests.soak.damage import played
from tests.table import Table
from tor_tui.campaign.campaign import Campaign
from tor_tui.campaign.rulebook import rulebook


def broken(*_, **__):
    raise KeyError("oops")


@pytest.mark.parametrize("where", ["engine.driver.read", "campaign.campaign.complete"])
async def test_typing_goes_on_without_a_preview_or_a_completion(
    table, play, monkeypatch, faults, where
):
    async with play(table) as player:
        with monkeypatch.context() as patch:
            patch.setattr(f"tor_tui.{where}", broken)
            await player.press(*"/roll awe")
        await player.press("enter")
        player.sees("against")
    assert faults()


async def test_a_panel_that_fails_is_left_out_and_the_campaign_still_opens(table, play, faults):
    sidebar = rulebook("strider").sidebar
    sidebar.insert(0, broken)
    try:
        async with play(table.reopen(), size=(120, 40)) as player:
            await player.say("On we go.")
            player.sees("Not shown", "Endurance", "On we go.")
    finally:
        sidebar.remove(broken)
    assert faults()


@pytest.mark.parametrize(
    ("where", "key"),
    [
        ("desk.screen.Desk.action_turn", "pageup"),
        ("screens.people.PeopleScreen.on_mount", "f4"),
        ("desk.journal.Journal.render_line", "pageup"),
    ],
)
async def test_a_fault_in_the_screen_keeps_the_sentence(
    table, play, monkeypatch, faults, where, key
):
    path, _, name = f"tor_tui.ui.{where}".rpartition(".")
    owner = pkgutil.resolve_name(path)

    def once(*_):
        monkeypatch.setattr(owner, name, sound)
        broken()

    sound = getattr(owner, name)
    async with play(table) as player:
        await player.press(*"Half a")
        before = player.desk
        monkeypatch.setattr(owner, name, once)
        # The pilot draws outside the app's error handling, and would hang on a screen that has
        # stopped. So the app must first handle the fault and rebuild the screen.
        player.app.post_message(events.Key(key, None))
        async with asyncio.timeout(10):
            while player.desk is before or not player.desk.is_mounted:
                await asyncio.sleep(0.01)
        await player.press("escape")
        await player.say(" sentence.")
    assert "Half a sentence." in table.journal
    assert len(faults()) == 1


async def test_a_damaged_old_volume_is_named_wherever_it_is_met_and_mended_from_the_menu(play):
    folder = played()
    table = Table(Campaign(folder))
    table.campaign.keep_draft("")
    (folder / "save" / "0001.json").write_text("{")
    async with play(table.reopen()) as player:
        await player.press(*["pageup"] * 8)
        player.sees("0001.json is damaged")
        for line in ("/find rain", "/people Nali", "/outline", "/tale", "/recap"):
            await player.say(line)
            await player.press("escape", "escape", "ctrl+u")
        await player.say("/campaigns")
        for label in ("Manage campaigns", "tale", "Check and mend"):
            await player.click(label)
        player.sees("is restored")


async def test_the_start_screen_offers_what_survives_of_a_volume_with_no_copy(play):
    folder = played()
    for path in folder.rglob("0004.json"):
        path.write_text("")
    async with play(size=(120, 40)) as player:
        player.sees("0004.json is damaged")
        await player.press("enter")
        await player.click("Mend “tale”")
        player.sees("Passage 3 was long.", "has no good copy")


async def test_lines_entered_just_as_the_program_ends_are_played_or_kept(table, play):
    async with play(table) as player:
        composer = player.app.desk.composer
        for line in "Today.", "/nonsense":
            composer.insert(line)
            composer.action_submit()
        player.app.close_campaign()
        table.reopen()
        assert "Today." in table.journal
        assert "/nonsense" in table.campaign.draft


async def test_a_long_notice_can_be_read_to_its_end(table, play):
    table.campaign.notices = ["A file was set aside. " * 24 + "Nothing is lost."]
    async with play(table) as player:
        player.sees("lost.")
        player.desk._show_notices(["A file was set aside. " * 20] * 2 + ["The last word."])
        await player.settle()
        player.sees("Please read", "The last word.")
