"""Two heroes in one fight."""

import pytest

MISS, FOE_MISS = "= 1 1 1", "= 1 1 1 1"


def test_each_acts_once_and_has_their_own_foe_and_stance(pair, both):
    pair("/fight close 2 orc soldier", "/foe 1 weapon scimitar", "/foe 2 weapon scimitar")
    pair("/set dice own", "/hold", "/attack forward = 1 1 1")
    assert "Ann has acted" in pair.has(name="Bor").refused("/switch")
    pair.reopen()("/attack defensive = 1")
    assert pair.awaiting == {"feat": 1, "success": 4}
    assert "at Ann" in pair("= 9 4 4 4 4").text
    assert pair.awaiting == {"feat": 1, "success": 2}
    assert "at Bor" in pair(MISS).text
    assert both(pair, "endurance") == [22, 25]
    pair.has(name="Ann")("/switch").has(name="Bor")


def test_a_lone_foe_turns_on_each(pair):
    pair("/fight close orc soldier", "/set dice own", "/hold")
    assert "at Ann" in pair("/recover open", "/attack open = 1 1", FOE_MISS).text
    assert "at Bor" in pair("/attack open = 1 1", "/recover", FOE_MISS).text


def test_one_protects_the_other(pair):
    pair("/fight close 2 orc soldier", "/set dice own", "/hold", "/recover open")
    assert "on Ann loses 2d" in pair("/task protect = 9 6 1").text
    assert pair.awaiting == {"feat": 1, "success": 1}


def test_the_fight_goes_on_over_the_dying_who_is_tended_after(pair):
    pair("/fight close orc soldier", "/hold", "/wound = eye", "/recover").has(name="Bor")
    assert "out of the fight" in pair.refused("/switch")
    pair("/foe 1 slain")
    assert pair.next[0] == "/heal"
    pair("/heal = 9 3 3", "/switch Ann").has(endurance=1, wound_days=9)


def test_one_escapes_and_the_other_stays(pair):
    pair("/fight close orc soldier", "/set dice own", "/hold", "/escape defensive = rune")
    assert pair.has(name="Bor").view.doing == ["fight"]
    assert "at Bor" in pair("/recover open", FOE_MISS).text
    assert pair("/escape defensive = rune").fact("fight_end")["ending"] == "escaped"
    assert "an Orc soldier at Bree, Ann and Bor find a way out." in pair.annal


def test_a_hero_lost_before_the_first_blow_takes_no_part(pair):
    pair("/fight orc soldier", "/injury fall deadly = eye").has(name="Bor")
    assert "surprised" in pair("/ambush = 9 3 3").text
    assert pair("/foe 1 slain").fact("deed")["text"].startswith("Bor wins a fight")


def test_an_ambush_needs_both_to_pass(pair):
    assert "surprised" not in pair("/fight orc soldier", "/ambush = 9 3 3", "/roll = 1 1 1").text
    assert "surprised" in pair("/undo", "/roll = 9 3 3").text


@pytest.mark.parametrize("foes", ["3 orc soldier, 2 goblin archer", "barrow-wight", "great spider"])
def test_the_first_offer_ends_any_fight(begin, foes):
    table = begin()("/join nali", f"/fight {foes}")
    for _ in range(200):
        if not table(table.next[0]).view.doing:
            break
    assert table.view.doing == []
