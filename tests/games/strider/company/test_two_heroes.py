"""A second hero: joining, parting, switching, support, and shared state."""

import pytest


def test_a_lone_hero_sees_nothing_of_it(table):
    table("/roll awareness", "/journey Archet 9")
    offers = [*table.view.choices, *table.view.drafts]
    assert not [o for o in offers if o.line.startswith(("/join", "/switch", "/for ", "/company"))]
    assert "no second hero" in table.refused("/roll travel support")


def test_joining_keeps_the_eye_and_counts_both(begin):
    table = begin(hero="tilly")
    lone = begin(hero="belegon").sheet
    was = table("/eye 5", "/set fellowship 1").sheet
    table("/join belegon").has(
        name="Belegon",
        eye=5 + max(lone["eye"], was["eye"] - 5),
        max_fellowship=was["max_fellowship"] + lone["max_fellowship"] - 3,
        fellowship=1 + lone["max_fellowship"] - 3,
    )
    assert [panel.title for panel in table.view.panels][-2:] == ["Tilly Rushlight", "Belegon"]
    assert "limit is two" in table.refused("/join nali")
    table("/part Belegon").has(name="Tilly Rushlight", eye=was["eye"])
    assert "in the tale already" in table.refused("/join tilly")


def test_a_hero_can_be_made_or_read_to_join(table, begin, tmp_path):
    before = table("/eye 4").sheet
    assert table("/join new", "/back").sheet == before
    table("/join new", "/surprise", "/switch").has(name="Ivorwen")
    begin(hero="nali")(f"/save-hero {tmp_path / 'nali.json'}")
    other = begin()(f"/join {tmp_path / 'nali.json'}").has(name="Náli")
    assert "Náli, a Dwarf of Durin's Folk, joins Ivorwen, at Bree." in other.annal
    assert other.annal.count("Náli") == 1


def test_a_mission_in_hand_belongs_to_both(table):
    table("/quest", "/accept")
    assert "unfinished" not in table("/join nali", "/switch", "/switch").text
    assert "Náli may take it up" in table("/part Ivorwen").text


def test_one_who_parts_earns_nothing_and_returns_rested(pair, both):
    pair.set(endurance=3, fatigue=4, wound_days=2)("/part Ann", "/milestone journey", "/wait 9")
    pair.reopen()("/join ann").has(name="Ann", endurance=25, fatigue=0, wounded=False)
    assert both(pair, "skill_points") == [0, 2]


def test_a_hero_cannot_answer_the_others_prompt(pair):
    pair("/likewise 2 dread").has(name="Bor")
    for line in ("/switch", "/part Bor"):
        pair.refused(line)
    assert "for Bor to answer" in pair("/council").refused("/switch")
    pair("/abandon").reopen()("/roll valour = 1 1 1").has(name="Ann", shadow=0)
    pair("/switch").has(name="Bor", shadow=2)("/set dice own", "/roll awe").refused("/switch")


def test_support_costs_the_helper_and_a_focus_doubles_it(pair, both):
    pair("/roll stealth support = 5 3 3 2")
    assert pair.fact("roll")["hero"] == "Ann"
    assert "Ann · Stealth: 13 against 13, success" in pair.text
    assert both(pair, "hope") == [12, 11]
    assert "only on Skill" in pair.refused("/roll valour support")
    pair("/switch", "/focus", "/switch", "/roll stealth support hope = 1 1 1 1 1 1")
    assert both(pair, "hope") == [11, 10]
    assert both(pair("/wound = 3"), "shadow") == [0, 1]
    assert "no Hope" in pair("/switch", "/set hope 0", "/switch").refused("/roll awe support")


def test_support_is_offered_with_its_odds(pair):
    odds = {offer.line: offer.chance for offer in pair("/council").view.choices}
    assert odds["/roll awe support"] == odds["/roll awe hope"] > odds["/roll awe"]


def test_an_icon_cancels_the_others_failure(pair):
    pair("/roll stealth = 9 6 1", "/switch").refused("/cancel-failure")
    assert "Ann makes good Bor's Stealth" in pair("/roll stealth = 1 1 1", "/cancel-failure").text
    pair.refused("/cancel-failure")
    pair("/switch", "/roll stealth = 9 6 1", "/special haste", "/switch", "/roll scan = 1 1 1")
    pair.refused("/cancel-failure")


def test_both_rest_and_earn(pair, both):
    assert "/rest short" in pair.set(endurance=5)("/switch").next
    pair.set(endurance=6, wound_days=3)("/rest")
    assert both(pair, "endurance") == [10, 6]
    assert "Bor · The Wound needs 2 days" in pair("/switch", "/tend = 9 4 4").text
    assert both(pair("/wait 1"), "endurance") == [25, 11]
    assert both(pair("/wait 1"), "wound") == [None, None]
    assert both(pair("/milestone journey"), "skill_points") == [2, 2]
    assert both(pair("/set experience sitting", "/sitting"), "skill_points") == [5, 5]


def test_poison_works_on_the_hero_who_waits(pair, both):
    pair("/injury poison", "/switch", "/set dice own", "/wait 1", "= 7").has(name="Bor")
    assert both(pair, "endurance") == [18, 25]


def event(pair, faces):
    pair("/set dice own", "/journey Archet 6 wild", "/march = 9 3 3", f"= {faces}")
    assert "to answer first" in pair.refused("/switch")
    return ("Ann", "Bor").index(pair.sheet["name"])


def test_a_mishap_tires_both_and_the_roller_more(pair, both):
    roller = event(pair, "5 2")
    pair("/roll = 1 1 1").has(name="Ann")
    assert both(pair, "fatigue") == [2 + (roller == n) for n in (0, 1)]
    pair("/march = 9 3 3", "/roll = 9 3 3", "/roll = 9 6 6")
    assert both(pair, "fatigue") == [1 + (roller == 0), 0]
    assert "Ann and Bor" in pair.fact("summary")["text"]


def test_despair_is_one_shadow_to_each(pair, both):
    event(pair, "1 3")
    pair("/roll = 1 1 1", "/roll = 1 1 1", "/roll = 1 1 1")
    assert both(pair, "shadow") == [1, 1]


def test_the_sidebar_keeps_the_waiting_hero_in_sight(pair):
    rows = pair("/set endurance 7", "/switch", "/council").view.panels[-1].rows
    assert [row.text for row in rows[:2]] == ["Ann End 7 Hope 12", "Ann is Weary"]


def test_a_council_takes_eithers_rolls(pair):
    pair("/council", "/roll awe = 9 3 3", "/roll song = 9 6 1", "/switch", "/roll song = 9 3 3")
    assert pair.fact("council_end")["success"]
    assert "Ann and Bor are heard to the end at Bree" in pair.text


def test_each_recovers_and_spends_in_a_fellowship_phase(pair, both):
    for _ in range(2):
        pair.set(hope=3, shadow=2, skill_points=30)("/switch")
    pair("/fellowship", "/deeds 1", "/undertake strengthen", "/train awe", "/onward")
    assert "one undertaking" in pair.has(name="Bor").refused("/undertake maps")
    pair("/train awe", "/onward").has(name="Ann", fellowship=4)
    assert pair.view.doing == []
    assert [both(pair, key) for key in ("hope", "shadow", "skill_points")] == [
        [7, 7],
        [1, 1],
        [18, 18],
    ]


def test_at_yule_each_has_an_undertaking(pair, both):
    assert pair("/fellowship yule", "/undertake strengthen").campaign.view_after("/onward") is None
    pair("/onward")
    pair.refused("/undertake strengthen")
    pair("/undertake maps", "/onward")
    assert both(pair, "age") == [31, 31]
    assert "Ann and Bor keep Yule at Bree." in pair.annal


def test_the_other_may_save_the_dying(pair):
    pair("/wound = eye", "/heal = 9 6 1").has(name="Ann", endurance=1, wound_days=8)


def test_the_roll_that_is_offered_for_the_dying_may_be_typed_as_a_roll(pair, both):
    assert "Bor may try Healing" in pair("/wound = eye").refused("/roll stealth")
    pair("/roll healing hope = 9 6 1 1").has(name="Ann", endurance=1, wound_days=8)
    assert both(pair, "hope") == [12, 11]


def test_a_failed_roll_for_the_dying_is_not_made_again(pair):
    assert "/rescue" in pair("/wound = eye", "/roll healing = 1 1 1").refused("/roll healing")


def test_the_others_wound_is_offered_before_new_actions(pair):
    assert pair("/wound = 5", "/switch").next[0] == "/tend"


def test_the_journey_goes_on_after_a_death(pair):
    pair("/journey Archet 6", "/wound = eye", "/heal = 1 1 1", "/rescue = 1").has(name="Bor")
    assert pair.view.doing == ["journey"]
    pair.wander(1, 60, until=lambda table: not table.view.doing)
    assert "Ann dies" in pair.annal
    assert "Ann and Bor come" not in pair.annal


def test_a_retired_heros_heir_joins_the_other(pair):
    pair("/artefact awe", "/journey Archet 3", "/march = 9 3 3").set(reserve=15)("/retire")
    pair.has(name="Bor")("/join heir")
    pair(pair.next[0], "/surprise", "/switch").has(name="Bor")
    assert "Meaningful journey completed" in pair("/scene", "/end").journal
    assert "takes up the inheritance of Ann" in pair.annal


def test_one_who_parted_may_take_up_the_tale(pair):
    pair("/part Bor", "/retire")
    pair(pair.next[0]).has(name="Bor")
    assert "Bor takes up the tale" in pair.annal


def test_an_adventure_goes_on_whoever_has_the_keyboard(begin, tmp_path):
    (file := tmp_path / "a.md").write_text("# A\n\n## One\nDark.\n\n- [On](#two)\n\n## Two\nEnd.\n")
    table = begin(adventure=str(file))
    for line in ("/join nali", "/switch", "/retire"):
        assert table(line).view.doing == ["adventure"]


STRAY = (
    *("/switch", "/switch", "/undo", "/join nali", "/join new", "/part Náli", "/focus", "/retire"),
    *("/journey Archet 7 dark", "/fight 2 orc soldier, goblin archer", "/council", "/endeavour"),
    *("/fellowship", "/shadow 3 dread", "/wound", "/injury poison", "/injury fall grievous deadly"),
    *("/companion Ned", "/for Ned", "/hoard greater", "/abandon", "/roll awe support"),
)


@pytest.mark.parametrize("seed", range(2))
def test_two_heroes_wander_without_a_dead_end(begin, seed):
    table = begin(seed=seed)("/join nali").wander(seed, 60, STRAY)
    sheet, offered = table.sheet, table.next
    assert (table.reopen().sheet, table.next) == (sheet, offered)


def test_a_hero_out_of_play_adds_no_eye_awareness(begin):
    table = begin(hero="tilly")("/eye 4", "/join ivorwen").has(eye=6)
    table("/retire").has(name="Tilly Rushlight", eye=4)


def test_the_tale_gives_a_mission_to_both(pair):
    pair("/quest", "/accept", "/complete")
    assert "sends Ann and Bor to" in pair.annal and "Ann and Bor fulfil " in pair.annal
