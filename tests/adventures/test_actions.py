"""The lines that mean the same in every game."""

import pytest

from tests.adventures.test_episodes import episode
from tor_tui.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_they_are_played_and_a_fight_is_with_the_person(begin, pack, game):
    lines = "/dread 1", "/hurt light", "/hearten", "/loot small", "/earn obstacle"
    fight = "- Fight `/face weak ruffians as {x}` [won](#end), [lost](#end)"
    pack(episode("twist", "\n".join(("```do", *lines, "```", fight)), cast="x is Tom Ferny (he)"))
    table = begin(game=game)
    before = table.sheet
    table("/twist")
    while table.next[0] != "/choose 1":
        table("1")
    assert table.sheet != before
    assert "Tom Ferny" in table("1").text
    assert table.view.doing == ["episode", "fight"]
    assert "Passed over" not in table.journal


@pytest.mark.parametrize("verb", ["dread", "greed"])
@pytest.mark.parametrize(
    ("game", "key", "passes", "fails"),
    [("there-and-back-again", "fate", "5 1", "4 2"), ("fast-play", "courage", "4 3", "4 2")],
)
def test_dread_and_greed_cost_nothing_unless_a_roll_fails(
    begin, pack, verb, game, key, passes, fails
):
    pack(episode("twist", f"```do\n/{verb} 1\n```"))
    table = begin(game=game).set(dice="own")
    full = table.sheet[key]
    assert table("/twist", f"= {passes}").sheet[key] == full
    assert table("/undo", f"= {fails}").sheet[key] == full - 1
    assert f"-1 ({verb})" in table.text
    assert not table.view.doing


def test_a_test_takes_the_better_skill_and_its_difficulty(plain, pack):
    pack(episode("twist", "- Look `/test scan or lore hard` [a](#end), [b](#end)"))
    assert plain.set(lore=4)("/twist").view.choices[0].detail == "/roll lore -1d"
    assert plain.set(scan=5).view.choices[0].detail == "/roll scan -1d"


def test_a_hurt_never_leaves_the_hero_senseless(plain, pack):
    pack(episode("twist", "```do\n/hurt bad\n```", again="always"))
    plain.set(endurance=9)("/twist").has(endurance=3)("/twist").has(endurance=1)


def test_a_band_grows_with_its_strength(table, pack):
    pack(episode("twist", "- Few `/face weak Orcs` [a](#end)\n- Many `/face dire Orcs` [a](#end)"))
    assert [offer.label for offer in table("/twist").view.choices[:2]] == [
        "Few",
        "Many, at your peril",
    ]


def test_two_heroes_meet_an_episode_on_the_road(table, pack):
    pack(episode("road", "- Look `/test scan` [a](#end), [b](#end)"))
    table("/join nali", "/journey Rivendell")
    for _ in range(60):
        if "It is over." in table("1").text:
            break
    assert "It is over." in table.text
    assert table.view.doing == ["journey"]


def test_a_line_can_mark_a_place_that_the_hero_has_never_seen(table, pack):
    lines = "```do\n/regard {far} as foe\n/regard {here} as haven\n```"
    pack(episode("twist", lines, cast="far is the place Archet"))
    assert not table("/twist").all("passed_over")
    assert "held by foes" in table("/place Archet").text


@pytest.mark.parametrize(("fact", "fits"), [("at Rivendell", True), ("fate captive", False)])
def test_one_who_may_be_elsewhere_must_still_be_free(table, pack, fact, fits):
    pack(episode("twist", "Word of {x}.", if_="owes {x}, x is elsewhere"))
    table("/remember owes Hador", f"/about Hador: {fact}")
    assert table.campaign.submit("/twist").ok == fits
