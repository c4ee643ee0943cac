import pytest


def test_a_success_is_a_hit(forzo):
    forzo("/fight troll", "/roll shooting = 2 3 5")
    assert forzo.next[0] == "/stand"
    assert forzo("/stand").fact("hit")["left"] == 5
    assert forzo("/attack = 5 5 2", "/fate = 6", "/stand").fact("hit")["left"] == 2


def test_a_blow_that_is_enough_does_not_pause(forzo):
    assert not forzo("/fight warg", "/attack = 5 6 1").view.doing
    assert "a Warg at Hobbiton" in forzo.annal
    forzo("/milestone danger").has(xp=1)


@pytest.mark.parametrize(
    ("armour", "after"),
    [("armour", [5, 5, 3, 1]), ("mithril", [5, 5, 5, 3]), ("none", [5, 3, 1, 0])],
)
def test_shield_and_armour_each_stop_a_whole_hit(fighter, armour, after):
    fighter.set(shield="yes", armour=armour)("/fight troll")
    assert [fighter("/attack = 2 3").sheet["toughness"] for _ in after] == after


def test_guards_do_nothing_outside_a_fight_and_return_for_the_next(fighter):
    fighter.set(shield="yes")("/wound").has(toughness=4)
    fighter("/fight goblin", "/attack = 2 2", "/attack = 5 2", "/fight goblin", "/attack = 2 2")
    fighter.has(toughness=4)("/attack = 1 1").has(toughness=2)


def test_only_a_later_wound_kills_and_another_takes_up_the_tale(fighter):
    fighter.set(toughness=1)("/journey Bree 4", "/fight troll", "/roll fighting = 2 3")
    fighter.has(toughness=0, incapacitated=True, dead=False)("/roll fighting = 2 3").has(dead=True)
    assert not fighter.view.doing
    assert "dies" in fighter.annal
    assert "tale is over" in fighter.refused("/rest")
    fighter(fighter.next[0]).has(name="Forzo Dunfield", toughness=6)


def test_the_fallen_may_be_left_for_dead_and_wake_with_one(fighter):
    fighter.set(toughness=1)("/fight troll", "/attack = 2 3", "1 = 5")
    assert "Incapacitated" in fighter.refused("/roll hiding")
    fighter(fighter.next[0]).has(toughness=1)("/wait 5").has(toughness=1)


@pytest.mark.parametrize(("face", "broken"), [(3, True), (4, False)])
def test_morale_when_the_chief_falls_in_round_three(fighter, face, broken):
    fighter.set(close_combat="yes", dice="own")("/fight goblin chief, 2 goblins")
    fighter("/attack = 5 2", "/attack = 5 2", "/attack = 5 5")
    assert fighter.awaiting == {"d6": 1}
    assert fighter(f"= {face}").fact("morale")["broken"] is broken
    assert fighter.view.doing == ([] if broken else ["fight"])


def test_a_companion_offsets_one_foe(fighter):
    assert "needs 1 face" in fighter("/fight 2 goblins").refused("/attack = 2 2")
    assert "needs 2 faces" in fighter("/companion Nali, forging").refused("/attack = 2")


def test_bow_and_shield_cannot_share_a_fight(fighter):
    fighter.set(shield="yes", weapons="bow")("/fight troll", "/roll shooting = 2").has(toughness=3)
    assert "shield" in fighter("/abandon", "/fight troll", "/attack = 2 2").refused(
        "/roll shooting"
    )


def test_powers_and_the_ploys_that_answer_them(fighter):
    fighter.set(toughness=30).transcript(
        """
        > /fight spider
        > /attack = 2 2
        casts a web
        > /ploy free = 5
        free of the webs
        > /roll outwitting = 5
        > /attack = 5 5 5
        wins the field from a giant spider
        > /fight goblin chief
        > /flee = 2
        calls up another goblin
        Toughness 28
        > /flee = 5
        Hard pressed by a goblin chief
        > /fight dragon
        > /attack = 5
        Scales: -1d
        > /ploy patch = 6
        > /attack = 2 2
        beguiles you
        Toughness 25
        > /abandon
        > /fight 2 trolls
        > /ploy sunrise = 5
        2 Trolls: turned to stone
        """
    )


def test_poison_lets_the_dying_be_carried_to_a_haven(fighter):
    fighter.set(toughness=1)("/journey Bree 4", "/fight spider", "/attack = 2 2", "/attack = 2")
    assert not fighter("/linger = 9").has(dead=False, toughness=5, haven=True).view.doing
    fighter("/undo", "/linger = 7").has(dead=True)


def test_foes_as_players_type_them(fighter):
    fighter("/fight 3 orc soldier, a Troll and 2 bandits toughness 2 harm 3")
    assert "3 Goblins, a Troll and 2 Bandits" in fighter.text
    fighter("/attack = 2").has(toughness=2)("/abandon")
    assert "Did you mean Troll" in fighter.refused("/fight trol1")
    assert "50" in fighter.refused("/fight 30 goblins, 30 wargs")
    assert "Name" in fighter.refused("/fight 3")


def test_a_wizards_spells_are_on_offer_while_there_is_fate_to_pay(start):
    table = start("wizard").set(haven="no")("/fight warg")
    assert "/attack fireworks" in table.next[1:]
    table("/attack fireworks = 5 5 1", "/wound")
    assert "/heal magical healing" in table.next[1:]
    assert not any("fireworks" in line for line in table.set(fate=0)("/fight warg").next)


def test_a_hit_stands_and_the_next_round_is_played_in_one_line(forzo):
    forzo.set(dice="own")("/fight troll", "/attack = 5 5 1")
    assert "2 hits on Troll" in forzo(forzo.next[2]).has(fate=4).text
    assert forzo.awaiting == {"d6": 3}
    assert "Only a hit" in forzo("= 2 2 2").refused("/stand again")
