"""What is on offer between one thing and the next, in every game."""

from itertools import groupby

import pytest

from tor_tui.adventures.shipped import shipped
from tor_tui.games import GAMES


@pytest.mark.parametrize(
    ("game", "hurt", "care"),
    [
        ("strider", ["/wound = 5"], "/first-aid"),
        ("first-edition", ["/wound"], "/heal"),
        ("there-and-back-again", ["/wound"], "/rest prolonged"),
        ("there-and-back-again", ["/set place Weathertop", "/wound"], "/heal"),
        ("fast-play", ["/wound = 5 5"], "/heal"),
    ],
)
def test_care_comes_before_new_business(begin, game, hurt, care):
    table = begin(game=game)(*hurt)
    assert table.next[0] == care
    assert table("/quest").next[:2] == [care, "/accept"]


def test_first_aid_that_has_failed_gives_way(plain):
    assert plain("/wound = 5", "/first-aid = 1 1 1").next[0] == "/quest"


@pytest.mark.parametrize("game", GAMES)
def test_an_adventure_is_offered_only_where_there_is_one_to_pick(begin, game):
    assert ("/adventure" in begin(game=game).next) == bool(shipped(game))


@pytest.mark.parametrize("closing", ["/end", "/scene Another", "/chapter"])
def test_ill_fortune_goes_with_its_scene(table, closing):
    assert "/ill-fortune" in table("/scene", "/roll awe = eye 1").next
    assert "/ill-fortune" not in table(closing).next


def test_a_rest_in_safety_is_not_offered_in_the_wild_on_the_map_or_off_it(table):
    assert "/wait 3 safe" in table.set(fatigue=3).next
    assert "/wait 3 safe" not in table.set(place="Ettenmoors").next
    assert "/wait 3 safe" not in table.set(place="A cold camp").next
    assert "/wait 3 safe" in table.set(haven="A cold camp").next


def test_a_scheme_is_not_offered_for_weaving_during_an_errand(begin):
    table = begin(game="fast-play")("/errand", "/scheme Grol: Burn the ferry; oil is bought; fire")
    assert not [line for line in table("/tick Burn the ferry").next if line.startswith("/weave")]


def test_the_opening_adventure_is_not_offered_while_it_is_unfinished(begin):
    table = begin(game="fast-play")("/adventure the-third-messenger", "/path leave")
    assert "/adventure the-third-messenger" not in table.next


def test_ties_pass_over_a_home_whose_name_has_no_letter(begin):
    table = begin(game="fast-play")("/set place =", "/ties", "1", "1")
    assert table.view.doing == []


SCHEME = "/scheme Grol: Burn the ferry; oil is bought; fire is set; it burns"


def offered(table, start):
    return [o.line for o in (*table.view.choices, *table.view.drafts) if o.line.startswith(start)]


def test_an_offer_is_hidden_only_while_its_line_would_be_refused(begin):
    table = begin(game="fast-play")("/errand", SCHEME, "/tick Burn the ferry")
    assert "/forsake" in table.refused("/weave Burn the ferry")
    assert not offered(table, "/weave #3")
    assert offered(table("/forget Bring word"), "/weave") == ["/weave #3"]


def test_offers_about_a_thread_go_when_it_is_closed(table):
    table(SCHEME, "/tick Grol", "/clue Who rang?: a rope", "/theory Who rang?: Hob = 10")
    assert offered(table, ("/weave", "/close")) == ["/weave #2", "/close #3: Hob"]
    assert not offered(table("/let-go Who rang?", "/close Burn the ferry"), ("/weave", "/close"))
    assert "is closed" in table.refused("/close #3: Hob")


def test_offers_about_a_thread_go_when_it_is_forgotten(table):
    table("/clue Who rang?: a rope", "/theory Who rang?: Hob = 10")
    assert not offered(table("/forget Who rang?"), "/close")


def test_a_danger_that_has_ended_is_not_offered_a_move(begin):
    table = begin(game="there-and-back-again")("/danger The flood: rain; mud; ruin")
    table("/roll riddling verse = 1", "/stand")
    assert offered(table, "/tick")
    assert not offered(table("/let-go The flood"), "/tick")


def test_the_choices_under_more_are_one_run(table):
    table("/rumour Wolves", "/weave Wolves at here", SCHEME, "/tick Grol", "/set fatigue 2")
    table("/thread Bell", "/close Bell")
    groups = [group for group, _ in groupby(offer.group for offer in table.view.choices)]
    assert groups.count("More") == 1 and groups[-1] == "More"
