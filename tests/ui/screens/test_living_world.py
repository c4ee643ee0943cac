from tests.solo.memory.scripted import as_author
from tor_tui.solo.memory.scheme_record import open_schemes
from tor_tui.solo.memory.subjects import subject_named


async def take(player, *labels):
    for label in labels:
        await player.click(label)


async def test_a_card_is_edited_and_a_scheme_begun_without_a_command(table, play):
    async with play(table("/person Grol")) as player:
        await player.press("f4")
        await take(player, "Edit…", "Wants")
        await player.say("the ford")
        await take(player, "Wants")
        await player.say(" and its toll")
        await take(player, "Remember…", "Spared", "More…", "Scheme")
        await player.say("Take the ford; a; b; c")
        await take(player, "Step on", "a step every 90 days", "By hand")
        player.sees("●○○ Take the ford", "Ivorwen spared Grol")
    ctx = table.campaign.snapshot()
    assert subject_named(ctx, "Grol", "person").wants == "the ford and its toll"
    assert [(one.step, one.every) for one in open_schemes(ctx)] == [(1, 0)]


async def test_what_is_owed_and_due_is_listed_and_struck_out(table, play):
    async with play(table("/remember owes Hador")) as player:
        await player.press("f4")
        await take(player, "New…", "Reminder")
        await player.say("9 days: the ferry")
        player.sees("OWED AND DUE", "9d the ferry", "Ivorwen owes Hador")
        await take(player, "Strike out")
        assert "Ivorwen owes Hador." not in player.screen.replace("Struck out", "")
        player.sees("Wait until then")


async def test_what_an_author_hid_is_on_no_card_and_answers_no_filter(table, play):
    as_author(table, "/about Grol: secret He is a werewolf.", "/scheme Grol: Eat; a werewolf; b")
    async with play(table) as player:
        await player.press("f4")
        player.sees("not yet known")
        assert "werewolf" not in player.screen
        await player.press(*"grol")
        assert "werewolf" not in player.screen
        assert "Secret" not in player.screen
        await player.press(*" werewolf")
        player.sees("Nothing matches.")
