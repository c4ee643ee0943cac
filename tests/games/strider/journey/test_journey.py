from itertools import product

import pytest

from tests.adventures.world import silenced

EVENTS = {
    "eye": ("Terrible Misfortune", 3),
    "1": ("Despair", 2),
    "3": ("Ill Choices", 2),
    "7": ("Mishap", 2),
    "8": ("Short Cut", 1),
    "10": ("Chance-meeting", 0),
    "rune": ("Joyful Sight", 0),
}
PASS, FAIL = "= 10 5 5", "= 1 1 1"


@pytest.fixture
def hero(plain):
    return silenced(plain).set(dice="own")


def meet(table, event, journey="/journey Farhill 9"):
    return table(journey, "/march = 9 3 3", f"= {event}")


def test_marching_tests_place_the_events(hero):
    hero.set(date="1 Halimath 2965")("/journey Farhill 9")
    for faces, done in ("8 6 1", 4), ("2 1 1", 5), ("9 3 3", 8):
        assert f"{done} of 9" in hero(f"/march = {faces}").text
        hero("= rune 1", f"/roll {FAIL}")
    hero("/march = 1 2 2").has(place="Farhill", date="10 Halimath 2965")
    assert hero.view.doing == []
    assert hero.sheet["skill_points"] == 2
    assert "Farhill" in hero.fact("summary")["text"] and "Farhill" not in hero.annal


@pytest.mark.parametrize(
    ("month", "hexes"), [("Astron", 2), ("Afterlithe", 2), ("Winterfilth", 1), ("Afteryule", 1)]
)
def test_a_failed_test_goes_two_hexes_in_spring_and_summer_and_else_one(hero, month, hexes):
    hero.set(date=f"1 {month} 2966")
    assert f"{hexes} of 9" in hero("/journey Farhill 9", f"/march {FAIL}").text


@pytest.mark.parametrize(
    ("pace", "date", "fatigue"), [("", 13, 0), ("riding", 7, 0), ("forced", 9, 8)]
)
def test_days_follow_the_ground_and_the_pace(hero, pace, date, fatigue):
    hero(f"/journey Farhill 9 rough 3 {pace}", "/march +4d = 9 6 6 6 6 6 6")
    hero.has(date=f"{date} Astron 2965", fatigue=fatigue)


def test_arrival_sheds_the_mounts_vigour_and_then_the_travel_roll(hero):
    hero.set(fatigue=7, vigour=2, load=7)("/journey Farhill 2", f"/march {PASS}")
    hero("/roll travel = 9 6 1").has(fatigue=3, place="Farhill")


@pytest.mark.parametrize(("face", "detail"), list(product(EVENTS, range(1, 7))))
def test_every_detail_can_be_passed(hero, face, detail):
    event = meet(hero, f"{face} {detail}").fact("journey_event")
    assert (event["event"], event["skill"] is None) == (
        EVENTS[face][0],
        (face, detail) in {("eye", 1), ("1", 1), ("10", 6), ("rune", 6)},
    )
    hero(f"/roll {event['skill']} {PASS}" if event["skill"] else "/went well")
    assert hero.has(fatigue=EVENTS[face][1], shadow=0, wounded=False).next[0] == "/march"


@pytest.mark.parametrize(
    ("event", "roll", "after"),
    [
        ("5 1", FAIL, {"fatigue": 3, "date": "11 Astron 2965"}),
        ("9 1", PASS, {"fatigue": 1, "date": "9 Astron 2965"}),
        ("10 1", FAIL, {"fatigue": 1, "date": "10 Astron 2965"}),
        ("rune 1", PASS, {"hope": 6}),
    ],
)
def test_events_change_days_fatigue_and_hope(hero, event, roll, after):
    meet(hero.set(hope=5), event)(f"/roll {roll}", "/march +1d = 9 6 6 6").has(**after)


def test_terrible_misfortune_wounds(hero):
    meet(hero, "eye 3")(f"/roll {FAIL}", "= 4").has(wounded=True, wound_days=4, fatigue=3)


@pytest.mark.parametrize(("land", "event"), [("border", "Short Cut"), ("dark", "Ill Choices")])
def test_the_land_favours_the_event_die_and_ground_bears_on_the_roll(hero, land, event):
    meet(hero, "2 9 1", f"/journey Farhill 9 {land} road").has(land=land)
    assert hero.fact("journey_event")["event"] == event
    assert hero("1").awaiting == {"feat": 1, "success": 3}


def test_every_travel_roll_is_a_heros_roll(hero):
    hero.set(travel=3, heart=5, fatigue=2)("/roll travel = eye 6 6 5").has(eye=1)
    rolls = hero.all("roll") + hero("/journey Farhill 4", "/march = eye 6 6 5").all("roll")
    rolls += hero.has(eye=2)("/roll = eye 6 6 5").has(eye=3).all("roll")
    assert [(r["total"], r["tn"], r["success"], r["icons"]) for r in rolls] == [
        (17, 13, True, 2)
    ] * 3


def test_weariness_misery_and_hope_bear_on_marching_and_arrival(hero):
    hero.set(endurance=1, load=99, fatigue=2, hope=3, shadow=3)("/journey Farhill 2")
    march = hero("/march hope = eye 6 6 5 3").fact("roll")
    arrival = hero("/roll travel hope = eye 6 6 5 3").has(hope=1).fact("roll")
    assert [(roll["total"], roll["success"]) for roll in (march, arrival)] == [(17, False)] * 2


def test_despair_runs_to_a_revelation_in_three_inputs(hero):
    meet(hero.set(eye=14), "1 2").set(dice="program")
    hero(f"1 {FAIL}", f"1 {FAIL}").has(shadow=2, fatigue=2, eye=16)
    hero("1 = 5").has(eye=0)
    for told in "Despair", "Fatigue +2", "Valour", "Shadow +2", "Eye Awareness +2", "Revelation ·":
        assert told in hero.journal
    assert hero.next[0] == "/march"


def test_a_revelation_waits_for_the_event_to_be_resolved(hero):
    hero.set(eye=15)("/journey Farhill 9", "/march = eye 1 1", "= 5 1").has(eye=16)
    assert "/revelation" not in hero.next
    assert hero(f"/roll {PASS}").next[0] == "/revelation"


def test_any_event_can_be_played_as_a_scene(hero):
    meet(hero, "5 6")("/encounter", "Three Orcs, and no cover.", "/roll stealth = 9 5 5")
    assert hero.view.scene == "Wandering enemies"
    hero("/went ill").has(fatigue=3)
    assert hero.view.scene == ""
    assert hero.sheet["skill_points"] == 1


def test_a_stay_keeps_the_hex_and_the_fatigue(hero):
    meet(hero, "5 1")(f"/roll {PASS}", "/wait 7 safe").has(fatigue=2, date="11 Astron 2965")
    assert "6 of 9" in hero("/march = 9 3 3").text


def test_one_undo_takes_back_one_decision_everywhere(hero):
    before = meet(hero, "5 1").view, hero.journal
    hero("/roll = eye 1 1").has(eye=1, fatigue=3, date="5 Astron 2965")("/undo")
    assert (hero.view, hero.journal) == before


def test_a_pending_event_and_half_a_sentence_survive_quitting(hero):
    meet(hero("The rain came on."), "5 6").campaign.keep_draft("Something moved, and I")
    before = hero.view
    assert hero.reopen().view == before
    assert hero.campaign.draft == "Something moved, and I"
    assert hero.has(skill_points=0, adventure_points=0).next[0] == "/roll awareness"


def test_with_own_dice_every_throw_asks_and_a_wrong_face_costs_nothing(hero):
    hero.set(eye=15)("/journey Farhill 9", "/march hope")
    assert (hero.awaiting, hero.next) == ({"feat": 1, "success": 4}, ["="])
    assert "1 to 6" in hero.refused("= 9 7 1 1 1")
    assert "5 faces" in hero.refused("= 9 1")
    assert hero.has(hope=12)("= 9 2 1 1 1").has(hope=11).awaiting == {"feat": 1, "success": 1}
    assert hero("= 2 1", "1").awaiting == {"feat": 1, "success": 2}
    assert hero(FAIL, "1").awaiting == {"feat": 1, "success": 2}
    assert hero(FAIL, "1").awaiting == {"feat": 1}
    assert hero("=").fact("revelation")


def test_a_journey_can_be_abandoned_in_mid_event(hero):
    meet(hero, "5 1")
    assert "already under way" in hero.refused("/journey Otherwhere 3")
    assert "journey is abandoned" in hero("/abandon").text
    assert hero.view.doing == []


def test_the_last_hex_is_the_goal(hero):
    hero("/journey Brandywine Bridge").transcript(
        f"""
        > /march {PASS}
        Travel (marching)
        3 of 3 (Brandywine Bridge)
        """
    )


@pytest.mark.parametrize(("hexes", "points"), [(1, 0), (2, 0), (3, 2)])
def test_a_short_journey_with_no_event_is_no_milestone(hero, hexes, points):
    hero(f"/journey Farhill {hexes}", f"/march {PASS}").has(place="Farhill", skill_points=points)


def test_a_short_journey_counts_if_an_event_befell_or_it_is_claimed(hero):
    hero("/journey Camp 1", f"/march {PASS}", "/milestone journey").has(skill_points=2)
    hero.set(date="1 Winterfilth 2965")("/journey Farhill 2", f"/march {FAIL}", "= rune 1")
    hero(f"/roll {FAIL}", f"/march {PASS}").has(place="Farhill", skill_points=4)
