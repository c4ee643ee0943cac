import pytest

from tests.adventures.world import silenced
from tor_tui.world.calendar import parse_date


def test_take_courage_once_in_each_place(forzo):
    forzo.set(haven="no", toughness=5, fate=2)("/courage carousing = 5 2", "/regain toughness")
    assert "once in each place" in forzo.has(toughness=6, fate=2).refused("/courage")
    forzo("/courage elsewhere = 5 2 2").has(fate=3)


def test_healing_is_once_for_each_mishap(forzo):
    forzo("/wound 3", "/heal = 5 6", "/stand").has(toughness=5)
    assert "have been tended" in forzo.refused("/heal")
    forzo("/companion Nali, healing", "/wound 5", "/act nali healing = 5 2").has(toughness=1)


def test_only_a_haven_restores(forzo):
    forzo.set(place="Weathertop", toughness=2, fate=1, eye=5)("/gear rope", "/rest prolonged")
    forzo.has(toughness=2, fate=1, gear=2, eye=5).set(place="Rivendell")("/rest short")
    forzo.has(toughness=2)("/rest").has(toughness=6, fate=4, gear=3, eye=0)


@pytest.mark.parametrize(
    "line", ["/rest prolonged safe", "/wait 2 safe", "/fellowship", "/fellowship yule"]
)
def test_the_player_may_call_any_place_a_haven(fighter, line):
    fighter.set(toughness=1)(line).has(toughness=5, haven=True)


def test_resources(forzo):
    forzo("/buy a pony = 2").has(resources=2)("/buy = 5").has(resources=1)
    assert "Resources 0" in forzo("/robbed").refused("/buy")
    forzo("/treasure 2").has(resources=2, xp=1)


def test_who_says_what_an_item_does(forzo):
    forzo("/item a horn", "/examine", "/power relic fire", "/roll fireworks = 1 2 5").has(fate=3)
    assert "Magic Trait" in forzo.refused("/roll animal form")
    assert "Magic Trait" in forzo("/lose horn").refused("/roll fireworks")
    assert "a Relic of going unseen" in forzo("/item a ring", "/try = 6 5").text
    forzo.set(haven="no", fate=0)("/item a cup", "/examine = 5")
    assert "Wondrous, it never spills" in forzo("/power it never spills").text
    assert "A key: " in forzo("/item a key", "/examine = 2").text


def test_companions_roll_one_die_fewer_or_not_at_all(forzo):
    forzo.set(haven="no")("/companion Old Nali: tracking, forging")
    assert not forzo("/act old nali tracking = 1 1").has(eye=0).fact("roll")["success"]
    assert forzo("/act nali scouting = 5").fact("roll")["success"]
    assert forzo("/act nali singing = 9").fact("telling")["answer"] == "yes"
    assert "Old Nali" in forzo("/people").text
    assert "one to three" in forzo.refused("/companion Bombo")


def test_a_revelation_ticks_a_danger(forzo):
    forzo("/danger Wargs: sheep vanish; a farm is emptied").set(eye=18)("/revelation = 3")
    assert "step 1 of 2: sheep vanish" in forzo.has(eye=0).text
    assert "runs its course: Wargs" in forzo("/tick").annal
    assert forzo("/danger The cold", "/tick = 3 3").fact("lore")


@pytest.mark.parametrize(("hexes", "events"), [(1, 1), (6, 1), (7, 2), (15, 2), (16, 3)])
def test_a_journeys_length_gives_its_events(fighter, hexes, events):
    fighter(f"/journey Rivendell {hexes}")
    for _ in range(events):
        fighter("/march = 5 1", "/roll tracking = 5")
    assert not fighter("/march").has(place="Rivendell", haven=True).view.doing
    assert parse_date(fighter.sheet["date"]) - parse_date("1 Thrimidge 2945") == hexes


@pytest.mark.parametrize(
    ("feat", "face", "after"),
    [
        ("eye", 2, {"toughness": 4}),
        ("eye", 5, {"toughness": 6}),
        (1, 2, {"fate": 1}),
        (2, 2, {"gear": 2}),
        (4, 2, {"date": "6 Thrimidge 2945"}),
        (8, 5, {"date": "4 Thrimidge 2945"}),
        ("rune", 5, {"fate": 3}),
    ],
)
def test_what_events_bring(forzo, feat, face, after):
    silenced(forzo).set(fate=2)("/journey Fornost 4", f"/march = {feat} 2", f"1 = {face} 2")
    while forzo.view.doing:
        forzo("1")
    forzo.has(**after)


def test_a_day_lost_goes_with_a_change_of_goal(fighter):
    fighter("/journey Fornost 4", "/march = 4 2", "/roll guiding = 2", "/divert Bree 2")
    fighter("/march = 10 1", "/roll tracking = 2", "/march").has(
        date="6 Thrimidge 2945", haven=True
    )


def test_a_short_walk_takes_no_time(forzo):
    assert not forzo("/journey Bywater").has(date="1 Thrimidge 2945").view.doing


@pytest.mark.parametrize(
    "line", ["/companion {}, healing", "/item {}", "/danger {}", "/fight {} toughness 2"]
)
@pytest.mark.parametrize(
    "name", ["Al = Bo", "verse", "one two three four five six seven eight nine"]
)
def test_a_name_that_no_command_could_take_is_refused(forzo, line, name):
    assert "name" in forzo.refused(line.format(name))


def test_a_missions_foe_is_got_round_by_a_fitting_skill_and_is_worth_xp(begin):
    table = silenced(begin(game="there-and-back-again", hero="burglar", seed=1))
    table("/quest", "/accept")
    table.set(place=table.next[0].removeprefix("/journey "))
    while not any(o.in_plot and o.label.startswith("Fight") for o in table.view.choices):
        table("/proceed")
    for _ in range(20):
        if ways := [offer for offer in table.view.choices if offer.detail == "/roll hiding"]:
            break
        table("/otherwise")
    table(f"{ways[0].line} = 5 1 1", "/end").has(xp=1)


def test_a_missions_foe_is_too_strong_for_a_hero_who_is_nearly_down(forzo):
    assert "within" in forzo("/quest", "/rewrite foe warg").text
    assert "too strong" in forzo.set(toughness=1)("/rewrite foe warg").text


def test_no_mission_speaks_of_a_companion_as_being_elsewhere(forzo):
    assert "Nali" not in forzo("/companion Nali, healing")(*["/quest"] * 8).text


@pytest.mark.parametrize(
    ("feat", "face"), [("eye", 5), (1, 5), (2, 5), (4, 5), (8, 2), ("rune", 2)]
)
def test_an_ill_event_passed_or_a_fair_one_failed_changes_nothing(forzo, feat, face):
    before = silenced(forzo).set(fate=2).sheet
    forzo("/journey Fornost 4", f"/march = {feat} 2", f"1 = {face} 2")
    while forzo.view.doing:
        forzo("1")
    forzo.has(
        date="5 Thrimidge 2945", **{key: before[key] for key in ("fate", "toughness", "gear")}
    )


def test_a_fight_is_offered_in_a_calm_scene_but_not_while_a_roll_waits(forzo):
    assert "/fight " in [offer.line for offer in forzo("The door creaks.").view.drafts]
    forzo("/journey Fornost 4", "The rain sets in.", "/march = 4 2")
    assert "/fight " not in [offer.line for offer in forzo.view.drafts]
