import pytest

from tests.adventures.world import silenced, with_voice


def fail_every_test(table):
    """Throws 1s for each Fatigue test, and a missed Joyful Sight for each event."""
    tests = 0
    while table.view.doing:
        if not (dice := table.awaiting):
            table(table.next[0])
            continue
        tests += "Fatigue test" in table.view.question
        feat = "rune" if "journey event" in table.view.question else "1"
        table("= " + " ".join([feat] * dice["feat"] + ["1"] * dice.get("success", 0)))
    return tests


def test_a_marsh_in_autumn_with_a_pony(hero):
    table = hero().set(date="1 Halimath 2946", dice="own")(
        "/journey The Mere 10 hard", "/mount pony"
    )
    assert fail_every_test(table) == 3
    table.has(date="11 Halimath 2946", fatigue=24, place="The Mere")
    table("/wait 2").has(fatigue=24)("/wait 2 safe").has(fatigue=22)


@pytest.mark.parametrize(("mount", "fatigue"), [("foot", 3), ("pony", 2), ("boat", 2)])
def test_a_pony_or_a_boat_halves_the_fatigue_rounding_up(hero, mount, fatigue):
    table = hero().set(date="1 Forelithe 2946", dice="own")
    before = table.sheet["fatigue"]
    assert fail_every_test(table(f"/journey The Mere 14 hard {mount}")) == 3
    table.has(fatigue=before + fatigue, place="The Mere")


@pytest.mark.parametrize(
    ("words", "outlook"),
    [
        ("8 border road", "2 days, and 1 Fatigue test at TN 14"),
        ("8 mountainous shadow", "20 days, and 4 Fatigue tests at TN 18"),
        ("8 free horse", "2 days, and 1 Fatigue test at TN 12"),
        ("3 dark trackless", "3 days, and 1 Fatigue test at TN 20"),
    ],
)
def test_days_and_tn_follow_the_ground(hero, words, outlook):
    assert outlook in hero()(f"/journey Afar {words}").text


def test_planning_wins_boons_or_loses_a_day(hero):
    table = hero("caranthir")("/journey Afar 12", "/plan = 9 6 4 4", "/boon easier")
    table.refused("/boon easier")
    table("/boon shorter", "/march").refused("/plan")
    assert table("/roll travel = 9 4 4 4").fact("roll")["tn"] == 14
    assert "a day longer" in hero()("/journey Afar 12", "/plan = 1 1").text


def test_an_eye_on_a_failed_test_brings_an_ill_hazard(hero):
    table = hero().set(dice="own")("/journey Afar 8", "/march", "/roll travel = eye 1 1 1")
    assert table.fact("hazard") and "/ill-fortune" not in table.next
    assert table("= 9 2").all("journey_event") == []
    assert table("= 2 1").fact("journey_event")["event"] == "Ill Choices"
    table("/roll hunting = 1 1").has(shadow=1)


def test_a_journey_by_the_map_ends_where_it_should(hero):
    table = hero("beli")("/journey Beorn's House")
    assert "Elvenking's Halls" in table.fact("journey")["via"]
    while table.view.doing:
        table(table.next[0])
    table.has(place="Beorn's House", land="border")


def test_experience_buys_valour_with_a_reward_and_a_weapon_rank(hero):
    table = hero("caranthir").set(experience=10)("/fellowship", "/idle", "/train valour")
    assert table.view.guided and "/choose Keen" in table.next
    table("/choose fell", "/choose sword")
    assert "one rank" in table.refused("/train wisdom")
    table("/train sword").has(valour=3, sword=2, experience=0)
    assert "Sword (Fell)" in table("/finish", "/sheet").text


def test_a_sanctuary_gives_two_rolls_against_corruption_and_no_hope(hero):
    table = hero("beli").set(shadow=8, permanent_shadow=1, hope=9, travel_fatigue=5, dice="own")
    table("/fellowship", "/cleanse", "= 9 6 4 4", "= 9 6 6 4").has(shadow=1, hope=9, fatigue=20)


def test_a_new_haven_must_first_be_opened(hero):
    table = silenced(hero()).set(place="Rhosgobel", shadow=2)("/fellowship")
    assert table.next[0] == "/sanctuary" and "no sanctuary" in table.refused("/cleanse")
    table("/sanctuary", "/finish", "/set place Carrock", "/fellowship Rhosgobel").has(
        place="Rhosgobel"
    )


def test_standing_is_bought_at_home_and_fades_abroad(hero):
    table = (
        hero()
        .set(hoard=13)("/fellowship home", "/standing", "/finish")
        .has(place="Dale", standing=1)
    )
    table("/fellowship yule Esgaroth").has(date="2 Yule 2947", standing=0, age=24)
    table("/dues").has(standing=1, hoard=0)("/sway persuade = 9 4 4 4").refused("/sway persuade")


def test_other_undertakings(hero):
    table = hero("bride").set(experience=2, hoard=6)("/fellowship home")
    table("/learn harass").has(experience=0, lessons="Hound's Hunting, Harass").refused("/idle")
    table("/undo", "/feature gruff merry").has(features="Forthright, Merry")
    table("/undo", "/living rich 3", "/finish").has(living="rich", hoard=0)
    table("/wait 90").has(living="frugal")


def test_a_way_by_the_map_is_told_in_this_games_own_lands(hero):
    table = hero()("/journey Rivendell")
    assert "(Shadow Land)" in table.text and "7 Shadow" in table.text
    assert "Dark" not in table.text + table("/way").text.partition("The shortest")[0]


def test_a_land_that_the_player_names_outranks_the_map_until_the_goal_changes(hero):
    table = hero()("/journey Dale dark")
    assert "TN 20 (Dark Land)" in table.text
    assert "TN 16 (Wild Land)" in table("/divert Far Barrow 4 wild").text


def test_the_weight_of_war_gear_does_not_count_as_harm(hero):
    table = hero()
    assert "Fatigue" not in table("/recap").text
    assert "Travel Fatigue 2" in table("/set travel_fatigue 2", "/recap").text


def test_the_half_hours_rest_is_not_to_be_had_after_a_night(hero):
    table = hero("beli")("/harm 20", "/rest").has(endurance=16)
    assert "/rest short" not in table.next
    table("/rest short").has(endurance=16)("/harm 1", "/rest short").has(endurance=18)


def test_treasure_that_is_carried_may_be_cached_before_it_wearies(hero):
    assert "/cache" in hero("beran")("/treasure 3").has(weary=False).next


def test_no_phase_is_offered_straight_after_another(hero):
    table = hero().set(experience=6)("/roll persuade = 9 5 5 5")
    assert "/fellowship" in table.next
    assert "/fellowship" not in table("/fellowship", "/finish").next


@pytest.mark.parametrize(("where", "rolls"), [("Esgaroth", 2), ("home", 1)])
def test_corruption_is_healed_by_two_rolls_in_a_sanctuary_and_one_at_home(hero, where, rolls):
    table = hero("beli").set(shadow=8, dice="own")(f"/fellowship {where}", "/cleanse")
    table(*["= 9 4 4 4"] * rolls).has(shadow=8 - 2 * rolls)
    assert table.awaiting is None


@pytest.mark.parametrize(("line", "eased"), [("/rest prolonged", 0), ("/rest prolonged safe", 1)])
def test_a_night_in_the_wild_eases_fatigue_only_if_it_is_safe(hero, line, eased):
    table = hero().set(place="Far Barrow", travel_fatigue=3)
    before = table.sheet["fatigue"]
    table(line).has(fatigue=before - eased)


def test_a_years_end_is_told_once(hero):
    table = with_voice(hero(), "tells").set(date="1 Blotmath 2946")
    assert table("/annal A ford is held.", "/fellowship yule").text.count("2946 ends") == 1
    table("/finish").set(date="1 Halimath 2947")("/annal A Warg is slain.", "/fellowship yule")
    assert "A Warg is slain." in table.all("author")[0]["text"]
    assert "2946 ends" not in table.text and "A ford" not in table.text
