"""The first choice always moves the story on. The soak plays 500 of them in every game."""

import pytest

from tests.first_choices import shortfalls
from tor_tui.games import GAMES


def take_first_until(table, start, most=60):
    for _ in range(most):
        if table.next[0].startswith(start):
            return table
        table(table.next[0])
    raise AssertionError(f"{start} never came first")


def test_five_hundred_first_choices_play_a_campaign(table):
    assert shortfalls(table.campaign) == {}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("date", "rest"), [("1 Astron", "/fellowship"), ("20 Blotmath", "/fellowship yule")]
)
def test_a_rest_follows_a_mission_and_a_mission_the_rest(begin, game, date, rest):
    table = begin(game=game).set(place="Bree", date=date)("/accept Find the drover", "/complete")
    assert take_first_until(table, "/fellowship", 6).next[0] == rest
    take_first_until(table, ("/quest", "/accept"), 20)


@pytest.mark.parametrize(
    ("game", "points"), [("there-and-back-again", "xp"), ("fast-play", "advances")]
)
def test_spending_points_is_the_second_choice(begin, game, points):
    table = begin(game=game).set(**{points: 5})
    assert table.next[1].startswith("/advance ")
    assert table("2").sheet[points] < 5


def test_the_next_adventure_is_offered_by_name_until_a_mission_is_preferred(begin):
    table = take_first_until(begin(adventure="a-penny-a-name"), "/adventure")
    assert table.view.choices[0].label == "Begin The Warden of the Well"
    assert table.view.choices[1].label == "Seek a mission"
    table("/quest", "/accept", "/forsake")
    assert "/adventure the-warden-of-the-well" in table.next[1:]


def test_lore_is_never_the_first_choice_twice(table):
    assert table("/scene").next[0] == "/lore"
    assert table("1").next[0] == "/quest"
    assert table("/accept Find my brother", "/lore").next[0].startswith("/weave")


def test_a_scene_that_is_being_written_comes_before_the_next_mission(table):
    assert table("It rained.").next[0] == "/end"


def test_a_plots_choices_are_not_crowded_by_scenes_and_adventures(table):
    def folded():
        return {offer.line: offer.folded for offer in table.view.choices}

    assert not folded()["/scene"]
    table("/quest", "/accept")
    for _ in range(100):
        if {"/attempt 2", "/scene", "/adventure"} <= set(table.next):
            break
        table("/end" if {"/attempt 2", "/end"} <= set(table.next) else table.next[0])
    assert all(folded()[line] for line in ("/scene", "/frame", "/adventure"))
    assert not folded()["/attempt 1"]


@pytest.mark.parametrize(
    ("game", "score"),
    [
        ("strider", "endurance"),
        ("first-edition", "endurance"),
        ("there-and-back-again", "toughness"),
    ],
)
def test_a_hero_who_cannot_act_is_offered_only_help_writing_and_asking(begin, game, score):
    table = begin(game=game).set(**{score: 0})
    offered = {offer.line.split()[0] for offer in (*table.view.choices, *table.view.drafts)}
    assert table.next[0].split()[0] in ("/wake", "/rest")
    assert offered <= {"/wake", "/rest", "/heal", "/scene", "/frame", "/danger", "?"}
    assert table.view.hero in table.refused("/quest")
    assert table.view.hero in table.refused("/accept Find the drover")
