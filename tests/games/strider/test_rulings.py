"""Strider Mode's rulings on Skirmish, lesser trips, quests and a sheet filled in by hand."""

import pytest

from tests.adventures.world import silenced


def test_an_archer_shoots_at_a_hero_in_skirmish(begin):
    table = begin(hero="blank", seed=7)("/set weapons bow", "/fight close Goblin Archer")
    table("/set dice own", "/attack skirmish = 1")
    assert "Bow of Horn" in table.view.question and table.awaiting["success"] == 3


def test_a_ruling_on_a_foes_weapon_holds_at_close_quarters(begin):
    table = begin(hero="blank")("/fight close Goblin Archer", "/foe 1 weapon bow")
    assert table("/attack open = 1").fact("foe_attack")["weapon"] == "Bow of Horn"


@pytest.mark.parametrize(("telling", "dice", "left"), [(1, 4, 9), (10, 2, 12)])
def test_the_telling_table_decides_an_ability_that_harms_its_own_side(begin, telling, dice, left):
    table = begin(hero="blank")("/fight close Frenzied Orc, Orc Soldier", "/set dice own")
    table("/attack open = 1", f"= {telling}")
    assert "hold back its Blind Fury" in table.text and table.awaiting["success"] == dice
    assert table.campaign.snapshot().state.stack[0].field.foes[1].endurance == left


def test_a_culture_brings_its_blessing_and_takes_away_the_last_ones(begin):
    table = begin(hero="blank")("/set culture dwarves")
    table("/take mail-shirt", "/take helm", "/take shield", "/take axe")
    table.has(load=13, endurance=27, max_endurance=27, living="Prosperous")
    assert "Naugrim" in table.refused("/take great bow")
    table("/set culture men of bree").has(load=19, max_endurance=25, max_hope=14, fellowship=4)
    assert "Redoubtable" not in table("/sheet").text


def test_a_calling_and_a_patron_bring_what_is_theirs(begin):
    table = begin(hero="blank").set(calling="warden", patron="Gandalf")
    table.has(features="Strider, Shadow-lore", fellowship=5).set(calling="scholar", patron="Balin")
    table.has(features="Strider, Rhymes of Lore", fellowship=4)
    table.set(strength=2).has(endurance=22, max_endurance=22)


def test_gandalfs_second_quest_asks_how_the_friend_can_help(begin):
    assert "how can they help you" in silenced(begin())("/quest Gandalf 2").text


def test_a_patrons_quests_may_come_in_order(begin):
    table = silenced(begin())("/set quests in order")

    def number(*lines):
        return table(*lines, "/quest").fact("quest")["number"]

    assert [number(), number(), number("/accept", "/complete")] == [1, 2, 1]
    assert number("/accept", "/complete") == 3


@pytest.mark.parametrize(
    ("way", "offered"),
    [("4 wild", ["/trip"]), ("9 border", ["/trip safe"]), ("5 wild", []), ("2 dark", [])],
)
def test_a_short_or_safe_way_needs_no_whole_journey(begin, way, offered):
    table = begin()(f"/journey Afar {way}")
    assert table.next[0] == "/march" and [x for x in table.next if "/trip" in x] == offered


@pytest.mark.parametrize(("dice", "day", "fatigue"), [("9 5 5 5", 5, 0), ("1 1 1 1", 6, 2)])
def test_a_lesser_trip_is_one_roll_and_the_road_home_is_none(begin, dice, day, fatigue):
    table = silenced(begin()).set(date="1 Astron 2965", place="Near")
    table("/journey Afar 4", f"/trip = {dice}")
    assert not table.all("journey_event") and not table.all("milestone")
    table.has(place="Afar", date=f"{day} Astron 2965", fatigue=fatigue)
    assert "/trip safe" in table("/journey Near 4").next
    assert not table("/trip safe").all("roll")
    table.has(place="Near", date=f"{day + 4} Astron 2965")
    assert "/trip safe" not in table("/journey Afar 4").next


@pytest.mark.parametrize("claims", [[], ["/end"]])
def test_a_fight_in_a_noteworthy_encounter_earns_one_milestone(begin, claims):
    table = silenced(begin())("/journey Afar 9", "/set dice own", "/march = 9 5 5 5", "= eye 1")
    table("/set dice program", "/fight close 2 Orc Guards", "/attack = 1 1 1 1")
    table("/foe 1 slain", "/foe 2 slain")
    table(*claims, "/went well", "/scene", "/end")
    assert "Dangerous fight survived" in table.journal
    assert table.sheet["skill_points"] + table.sheet["adventure_points"] == 1
    assert not [line for line in table.next if line.startswith("/milestone")]


def test_an_attribute_keeps_a_full_score_full_and_a_hurt_one_hurt(begin):
    table = begin(hero="blank").set(strength=7, heart=6).has(endurance=27, hope=14)
    table.set(endurance=20, hope=3, strength=8, heart=7).has(endurance=20, hope=3)


def test_a_patron_or_a_culture_can_be_set_to_none(table):
    table.set(patron="none", culture="none").has(patron="", culture="")
