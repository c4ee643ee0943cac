"""A hero's ties, Yule, debts, the epilogue and the heir."""

import pytest

from tests.adventures.world import install, silenced, story, travel
from tests.games.test_first_choice import take_first_until
from tor_tui.games import GAMES
from tor_tui.solo.memory.memories import memories_by_word
from tor_tui.solo.memory.subjects import Subject


def remembered(table, word):
    ctx = table.campaign.snapshot()
    found = memories_by_word(ctx)[word].values()
    return [ctx.records.get(Subject, memory["about"][0]) for memory in found]


@pytest.mark.parametrize("game", GAMES)
def test_first_choices_give_a_ready_made_hero_ties_once(begin, game):
    table = begin(game=game)
    assert "/ties" not in table.next
    take_first_until(table("/accept Find the drover", "/complete"), "/ties")("1")
    label = table.view.choices[0].label
    table.reopen()("1", "1", "1")
    (dear,), (home,), (vow,) = (remembered(table, word) for word in ("loves", "home", "vowed"))
    assert label == f"{dear.name}, {dear.tie}"
    assert (dear.mark, dear.home, home.sort, vow.open) == ("friend", home.name, "place", True)
    assert vow.name in table.annal
    take_first_until(
        table("/accept Find the cow", "/complete", "/fellowship"), ("/quest", "/accept")
    )
    assert len(remembered(table, "loves")) == 1


@pytest.mark.parametrize("game", GAMES)
def test_creation_ends_by_offering_ties_which_may_go_by(begin, game):
    table = take_first_until(begin(game=game, hero="new"), "/ties", 60)
    assert "/ties" not in table("It rained.").next


def test_ties_take_the_players_own_words_or_none(table):
    table("/ties")
    assert "from 1 to 3" in table.refused("/choose 7")
    table("Nell Rushlight, my twin", "/choose none", "/choose Find the grey mare")
    (dear,) = remembered(table, "loves")
    assert (dear.name, dear.tie, dear.home) == ("Nell Rushlight", "my twin", table.sheet["haven"])
    assert remembered(table, "home") == []
    table("/close Find the grey mare")
    assert [vow.name for vow in remembered(table, "kept-vow")] == ["Find the grey mare"]


@pytest.mark.parametrize("game", GAMES)
def test_yule_tells_the_year_back_and_offers_a_decision(begin, game):
    table = begin(game=game)("/accept Find the drover", "/complete The drover is found asleep.")
    told = story(table("/fellowship yule"))
    assert any(":* The drover is found asleep." in text for text in told)
    assert table.next[0] == "/episode"


def test_a_silent_narrator_leaves_yule_alone(table):
    assert story(silenced(table)("/accept Find the drover", "/complete", "/fellowship yule")) == []


def test_a_debt_that_is_repaid_is_not_called_in_until_there_is_another(table, home):
    install(home, "---\nwhen: twist\nif: owes {x}\n---\n# Dunned\n## A\n{x} knocks.\n")
    table("/remember owes Ned Hay", "/remember repaid Ned Hay")
    assert "does not hold" in table.refused("/episode Dunned")
    assert story(table("/remember owes Ned Hay", "/episode Dunned")) == ["Ned Hay knocks."]


def test_the_epilogue_is_this_heros_and_the_heir_has_friends_debts_and_enemies(table):
    table("/ties", "Nell Hay", "1", "Find the mare", "/remember owes Ned Oak")
    table("/remember spared Tom Ferny", "/person Grim Blackthorn", "/regard Grim as foe")
    epilogue = " ".join(story(table("/retire")))
    for name in ("Nell Hay", "Rivendell", "Find the mare", "Ned Oak", "Tom Ferny"):
        assert name in epilogue
    table("1", "/episode")
    met = " ".join(text for _ in range(4) for text in story(table("1")))
    for name in ("Nell Hay", "Ned Oak", "Grim Blackthorn"):
        assert name in met
    second = " ".join(story(table("/retire")))
    assert "Ned Oak" in second
    assert not any(name in second for name in ("Nell Hay", "Tom Ferny", "Find the mare"))


@pytest.mark.parametrize("patron", ["Beorn", "Radagast", "Bard", "Dáin", "Thranduil", "Gandalf"])
def test_a_first_edition_patron_hears_how_it_went_and_speaks_again(begin, patron):
    table = begin(game="first-edition").set(patron=patron)("/quest", "/accept")
    assert patron in " ".join(story(table("/forsake")))
    # Some errands come from other people, and the Patron says nothing before those.
    heard = (table("/quest") if n == 0 else table("/decline")("/quest") for n in range(10))
    assert story(next(one for one in heard if one.fact("quest")["patron"] == patron))


def test_a_gathered_rumour_is_a_lead_on_the_map_until_it_is_followed(table):
    table("/fellowship", "/undertake rumours", "/onward", "/onward")
    (spot,) = remembered(table, "heard-of")
    shown = table(f"/map {spot.name}").text
    assert "?" in shown and "rumour: " in shown
    take_first_until(travel(table, spot.name), "/episode", 1)("1")
    assert "rumour: " not in take_first_until(table, ("/ties", "/quest"))(f"/map {spot.name}").text


def test_what_a_called_episode_adds_to_the_tale_is_the_line_of_the_mission_it_ends(table, home):
    install(
        home,
        "---\nwhen: mission\nerrand: See to it\naim: learn\nat: Bree\n---\n# Hearsay\n\n"
        "## Go\nYou go.\n\n```do\n/call hearsay\n/complete {hero} learns the truth.\n```\n\n"
        "---\nwhen: call\nkind: hearsay\n---\n# The stone\n\n## Stone\n"
        "- [Shut it](#shut)\n- [Leave it](#left)\n\n"
        "## Shut\n```do\n/annal {hero} shuts it.\n```\n\n## Left\nIt lies there.\n",
    )
    table("/episode Hearsay", "/accept")
    assert [deed["text"] for deed in table("/attempt 1").all("deed")] == ["Ivorwen shuts it."]
    assert table("/undo", "/attempt 2").fact("deed")["text"] == "Ivorwen learns the truth."


def test_a_rumour_accepted_as_a_mission_is_one_thread(table):
    table("/rumour Find the wolves", "/accept Find the wolves", "/complete")
    assert "(2)" not in table.annal and "/pursue" not in table.next


def test_a_patron_is_met_for_the_first_time_only_once(table):
    def audience():
        # Some missions come from other people, and the Patron then says nothing.
        while not (told := story(table("/quest"))):
            table("/accept", "/forsake")
        return told

    first = audience()[0]
    assert first.startswith("Gilraen is younger than her hair.")
    table("/accept", "/forsake")
    again = audience()
    assert first not in again and any("Gilraen" in text for text in again)


def test_an_epilogue_supposes_no_gratitude_in_a_foe_who_was_spared(table):
    table("/remember spared Old Fang")
    table("/regard Old Fang as foe")
    told = " ".join(story(table("/retire")))
    assert "wonders what Old Fang did" in told
    assert "sack" not in told
