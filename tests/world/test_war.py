"""The war's fronts and Sauron's fall, in every game."""

import re

import pytest

from tor_tui.games import GAMES
from tor_tui.solo.missions.state import MissionState
from tor_tui.world.history import fronts
from tor_tui.world.map.survey import survey

every_game = pytest.mark.parametrize("game", GAMES)


def test_each_front_names_what_is_on_the_map_and_who_has_closed_it():
    names = {one.name for one in (*survey().places, *survey().regions)}
    for front in fronts():
        assert {*front.where, *filter(None, [front.crossing])} <= names
        assert front.days
        assert bool(front.name and front.by) == front.is_closed


def test_a_route_goes_round_a_lost_crossing_unless_the_player_insists(begin):
    table = begin(game="fast-play", date="1 Afterlithe 3018")
    way = table("/journey The Cross-roads").fact("journey")
    assert "Cair Andros" in way["via"]
    assert "avoids the east bank at Osgiliath" in table.text
    assert table("/way shortest").fact("journey")["hexes"] == 1
    assert "The east bank at Osgiliath is held by the armies of Mordor." in table.text
    for change in ("/set date 16 Thrimidge 3019", "/set date 10 Forelithe 3018", "/set canon off"):
        table("/abandon", "/set date 1 Afterlithe 3018", change)
        assert table("/journey The Cross-roads").fact("journey")["hexes"] == 1


def test_a_route_allows_for_a_siege_that_will_have_begun(begin):
    table = begin(game="fast-play", date="9 Rethe 3019", place="The Crossings of Erui")
    assert "Minas Tirith will soon be besieged" in table("/journey Minas Tirith").text


def test_a_hero_who_goes_into_a_siege_is_told_of_it_and_of_nothing_peaceful(begin):
    table = begin(game="fast-play", date="13 Rethe 3019", place="Lossarnach")
    assert "besieged by the armies of Mordor" in table("/map Minas Tirith").text
    table("/journey Minas Tirith 1 border", "/march")
    assert "Minas Tirith is besieged by the armies of Mordor." in table.text
    assert "handed a bucket" in table.text
    assert "is besieged" in table.refused("/episode The City again")


@every_game
def test_no_errand_is_woven_under_siege_and_the_first_choice_outlasts_it(begin, game):
    table = begin(game=game, date="18 Rethe 3019", place="Erebor")
    assert "Erebor is besieged by the Easterlings." in table("/quest").text
    assert table.campaign.snapshot().state.part(MissionState).proposed is None
    table(table.next[0]).has(date="27 Rethe 3019")


def test_a_long_rest_ends_when_the_siege_begins(begin):
    table = begin(game="fast-play", date="5 Rethe 3019", place="Minas Tirith")
    table("/fellowship").has(date="13 Rethe 3019")
    assert "is besieged" in table.text
    assert table.all("summary") == []


def test_a_hero_in_a_held_town_is_led_to_a_free_haven(begin):
    table = begin(game="fast-play", date="18 Rethe 3019", place="Dale")
    assert table("/quest").next[0] == "/journey Lake-town"


@every_game
def test_the_eye_and_the_enemys_schemes_end_with_sauron(begin, game):
    table = begin(game=game, date="24 Rethe 3019", place="Weathertop")
    table("/scheme Grol: Take the ford; for the Enemy; every 1 day", "/scheme Bill: Rob the mill")
    table("/eye 30", "/wait 1")
    assert [fact["change"] for fact in table.all("scheme")] == ["dropped"]
    assert "/revelation" not in table.next
    assert "Meter(label='Eye'" not in repr(table.view)
    assert "sleepless" not in table("/ill-fortune = eye").text
    assert table.all("eye") == []
    assert "has fallen" in table.refused("/eye 1")
    assert "has fallen" in table.refused("/scheme Sauron: Rise again")
    assert table("/set canon off", "/eye 1").fact("eye")["eye"] == 1
    assert "Meter(label='Eye'" in repr(table.view)


def test_gondor_hears_of_the_fall_on_the_day(begin):
    table = begin(game="fast-play", date="24 Rethe 3019", place="Minas Tirith")
    assert table("/wait 1").fact("news")["event"] == "ring-destroyed"


@every_game
def test_a_siege_ends_a_rest_or_a_wait_and_gives_no_safety(begin, game):
    table = begin(game=game, date="14 Rethe 3019", place="Erebor")
    assert "Erebor is besieged" in table("/wait 30 safe").has(date="17 Rethe 3019").text
    for line in ("/rest safe", "/wait 2 safe", "/until safe 1 Astron", "/fellowship"):
        assert "no safe rest" in table.refused(line)
    assert not re.search("safe|Haven", table("/rest prolonged").text)
    table.set(date="14 Rethe 3019")("/fellowship yule").has(date="17 Rethe 3019")
    assert "Erebor is besieged" in table.text
