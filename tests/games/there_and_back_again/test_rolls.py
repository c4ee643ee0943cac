import pytest


def dice(table, line):
    return table.campaign.preview(line).dice.d6


def test_a_skill_makes_three_dice_and_the_fact_has_the_common_fields(forzo):
    roll = forzo("/roll shooting = 2 3 5").fact("roll")
    common = {key: roll[key] for key in ("ability", "total", "tn", "success", "icons")}
    assert common == {
        "ability": "shooting",
        "total": None,
        "tn": None,
        "success": True,
        "icons": None,
    }
    assert roll["successes"] == 1


def test_a_verse_turns_a_four(forzo):
    assert not forzo("/roll riddling = 4", "/stand").fact("roll")["success"]
    assert forzo("/roll riddling verse = 4").fact("roll")["success"]
    assert forzo("/roll riddling verse = 1", "/stand").fact("roll")["blunder"]


@pytest.mark.parametrize(
    ("line", "number", "chance"),
    [
        ("shooting advantage", 3, 19 / 27),
        ("shooting advantage disadvantage", 3, 19 / 27),
        ("foraging", 2, 5 / 9),
        ("tracking verse", 2, 3 / 4),
        ("moving quietly", 1, 1 / 3),
        ("moving quietly advantage", 1, 1 / 3),
        ("hiding advantage", 2, 5 / 9),
        ("charming armed", 1, 1 / 3),
        ("drinking verse", 3, 7 / 8),
    ],
)
def test_modifiers_add_up_and_are_then_held(forzo, line, number, chance):
    preview = forzo.set(armour="yes").campaign.preview(f"/roll {line}")
    assert (preview.dice.d6, preview.chance) == (number, pytest.approx(chance))


def test_mithril_costs_no_die(forzo):
    assert dice(forzo.set(armour="mithril", sneaking="yes"), "/roll dodging") == 2


def test_a_fate_die_lifts_a_blunder_and_the_roll_is_told_once(forzo):
    assert not forzo("/roll foraging = 1 1").all("roll")
    assert forzo.next[:2] == ["/stand", "/fate"]
    roll = forzo.reopen()("/fate = 3", "/stand").fact("roll")
    assert (roll["success"], roll["blunder"], roll["faces"]) == (False, False, [1, 1, 3])
    assert "/ill-fortune" not in forzo.has(fate=3).next


def test_there_is_no_pause_without_fate_and_no_more_can_be_spent(forzo):
    assert "only 1" in forzo.set(fate=1)("/roll logic = 2").refused("/fate 2")
    assert forzo("/fate = 2").has(fate=0).fact("roll")["fate"] == 1
    assert forzo("/roll logic = 1").fact("roll")["blunder"]
    assert "/ill-fortune" in forzo.next[1:]


def test_magic_costs_fate_before_any_fate_die(start):
    wizard = start("wizard").set(fate=2)
    roll = wizard("/roll fireworks = 2 2 4", "/fate = 6").fact("roll")
    assert (roll["success"], len(roll["faces"])) == (True, 4)
    assert "none left" in wizard.has(fate=0).refused("/roll fireworks")
    wizard.set(fate=1, haven="no")("/cast fireworks").has(fate=0, eye=1)


def test_magic_needs_the_trait(forzo):
    assert "Magic Trait" in forzo.refused("/roll fireworks")
    assert "Magic Trait" in forzo.refused("/cast")


def test_all_sixes_win_a_name(forzo):
    forzo.set(xp=4)("/roll carousing = 6 6", "/byname Hollowleg").has(xp=1)
    assert "/fortune" in forzo.next
    assert [dice(forzo, f"/roll {a}") for a in ("carousing", "logic", "logic named")] == [3, 1, 2]


@pytest.mark.parametrize(
    "lines", [["/roll shooting = 6 6 5"], ["/roll logic = 6"], ["/roll logic = 2", "/fate 2 = 6 6"]]
)
def test_less_than_all_sixes_wins_no_name(forzo, lines):
    assert "all show 6" in forzo.set(xp=4)(*lines).refused("/byname")


def test_own_dice_ask_for_the_pool_and_for_fate(forzo):
    assert forzo.set(dice="own")("/roll scouting").awaiting == {"d6": 3}
    assert "1 to 6" in forzo.refused("= 1 2 7")
    assert forzo("= 1 2 3", "/fate").has(fate=4).awaiting == {"d6": 1}
    assert forzo("= 5").has(fate=3).fact("roll")["success"]


def test_the_eye_rises_only_in_the_wild(forzo):
    forzo.set(fate=0)("/roll logic = 2").has(eye=0, haven=True)
    forzo.set(land="wild")("/roll logic = 2").has(eye=1, haven=False)
    forzo("/roll logic = 1").has(eye=3)
    forzo("/fight goblin", "/attack = 2 2 2").has(eye=3)


def test_the_journal_keeps_one_line_for_a_roll_that_waited(forzo):
    assert "Logic" not in forzo("/roll logic = 2", "/fate = 3", "He frowned.").journal
    assert [die.face for die in forzo.view.pending_roll.dice] == [2, 3]
    assert forzo("/fate = 5").journal.count("Logic") == 1
    assert forzo.view.pending_roll is None
    assert forzo("/undo").view.pending_roll.text == "Logic: failure so far"


def test_one_roll_settles_a_council_or_an_endeavour(forzo):
    assert forzo("/council Leave to pass").view.doing == ["council"]
    assert "The council goes your way" in forzo("/roll charming = 5 2").text
    assert forzo("/endeavour").next[0] == "/roll scouting"
    assert "comes to nothing" in forzo("/roll scouting = 2 2 3", "/stand").text


def test_dread_costs_one_fate(forzo):
    forzo("/shadow 3 dread").has(fate=3)
    assert "no Fate left" in forzo("/set fate 0", "/shadow 1 dread").text


def test_a_name_may_make_fours_count_or_give_an_extra_hit(forzo):
    forzo.set(xp=6)("/roll carousing = 6 6")
    assert {"/byname on-four", "/byname extra-hit"} <= set(forzo.next)
    assert forzo("/byname on-four", "/roll carousing = 4 2").fact("roll")["success"]
    forzo("/roll shooting = 6 6 6", "/byname extra-hit", "/fight warg")
    forzo("/roll shooting = 5 2 2")
    assert not forzo.view.doing


def test_courage_is_not_taken_in_a_haven(forzo):
    assert "Haven" in forzo.set(toughness=2, haven="yes").refused("/courage")
    forzo.set(haven="no")("/courage = 5 5 5").has(toughness=4)


def test_setting_the_languages_skill_brings_a_beast_tongue(forzo):
    assert "Raven" in forzo.set(languages="yes")("/tongue raven").sheet["tongues"]


def test_a_skill_brings_its_trait_and_a_concept_its_tongue(forzo):
    forzo.has(riddling=False).set(runes="yes").has(riddling=True)
    forzo.set(tongues="Westron, Raven", concept="dwarf smith")
    forzo.has(tongues="Westron, Dwarvish, Raven").set(concept="miller").has(
        tongues="Westron, Raven"
    )
