"""A fight from its opening to its end."""

import pytest

from tor_tui.games.one_ring.foes.stats import foe_table

MISS = "= 1 1 1 1"


def pool(table, line):
    return table.campaign.preview(line).dice.success


def test_stance_dice_never_pile_up(facing):
    table = facing().set(weapons="sword, bow")
    for stance, dice in ("forward", 3), ("open", 2), ("forward", 3):
        assert table(f"/attack {stance}").awaiting["success"] == dice
        table("= 1" + " 1" * dice, "= 1 1" + " 1" * dice)
    assert pool(table, "/roll awe") == pool(table, "/task intimidate") == 2
    assert (pool(table, "/attack skirmish"), pool(table, "/escape skirmish")) == (1, 2)


def test_gain_ground_serves_one_shot_or_an_escape(facing):
    table = facing().set(weapons="bow")("/task gain-ground = 9 6 1", "= 1 1 1")
    assert (pool(table, "/attack"), pool(table, "/escape")) == (3, 4)
    assert pool(table("/attack = 1 1 1 1", "= 1 1 1"), "/attack") == 1


def test_rally_and_intimidate(facing):
    table = facing()("/task rally = 9 4 4", MISS)
    assert (pool(table, "/attack forward"), pool(table, "/attack open")) == (4, 2)
    assert "9 against 17" in table("/task intimidate = 9 4 4", "= 9 3 3 3 3").text
    assert pool(table, "/attack forward") == 3


def test_battle_lifts_a_complication(facing):
    table = facing()("/ground -1d rain")
    assert pool(table, "/attack open") == 1
    assert pool(table("/task battle open = 10 5", MISS), "/attack open") == 2
    assert pool(table("/attack open = 1 1 1", MISS), "/attack open") == 1
    assert pool(table("/ground rain"), "/attack open") == 2


def test_only_three_engage_and_archers_hang_back(facing):
    table = facing("Bowman, 4 Brigands").set(swords=5)
    assert pool(table, "/attack defensive") == 2
    assert "out of reach" in table.refused("/attack 1")
    assert pool(table("/foe 2 flees", "/foe 3 slain"), "/attack defensive") == 3


def test_rearward_and_protect_need_allies(facing):
    table = facing().set(weapons="bow")
    assert "two allies" in table.refused("/attack rearward")
    table("/ally Hador", "/ally Bruna", "/attack rearward = 1 1 1", "= 9 4 4", "= 1 1 1", MISS)
    assert "Hador attacks Brigand: a hit for 4" in table.text
    assert "Brigand attacks Hador: a miss" in table.text
    assert "loses 1d" in table("/task protect = 9 4 4", "= 1 1 1", "= 1 1 1").text
    assert table("=", "/escape").fact("fight_end")["ending"] == "escaped"


def test_an_ambush_costs_the_foes_their_volley_and_a_round(armed):
    armed("/fight Bowman", "/ambush = 9 4 4", "/attack = 1 1 1")
    assert [fact["round"] for fact in armed.all("round")] == [1, 2]
    assert not armed.all("foe_attack")


@pytest.mark.parametrize(("line", "kept"), [("/foe 1 slain", "Spear"), ("/surrender", "")])
def test_a_thrown_spear_comes_back_only_with_victory(armed, line, kept):
    armed.set(weapons="spear")("/fight Brigand", "/volley = 1 1 1").has(weapons="")
    armed(line).has(weapons=kept)


def test_dropping_the_shield_lightens_the_load_at_once(begin):
    table = begin(hero="nali").set(load=13, endurance=12)("/fight close Orc", "/hold")
    table.has(weary=True)("/drop shield").has(load=9, weary=False, parry=14)
    table("/abandon").has(load=13, parry=16)("/drop shield").has(load=9)


def test_a_daunted_hero_cannot_spend_hope(facing):
    table = facing("Fell Wraith")("/attack = 1 1 1", "/roll valour = 1 1 1", MISS)
    assert "daunted" in table.refused("/attack hope")
    assert not [line for line in table.next if "hope" in line]
    table.has(hope=12, shadow=3, eye=0)("/abandon", "/roll awe hope = 1 1 1 1").has(hope=11)


def test_one_undo_takes_back_one_decision_in_mid_journey(table):
    table("/journey Fornost 9", "/march = 9 4 4 4", "/fight close Orc", "/hold", "/set dice own")
    before = table("/attack open = 1 1 1 1").view, table.journal
    table("= 9 5 5 5").has(endurance=23)("/undo")
    assert (table.view, table.journal) == before
    assert table.view.doing == ["journey", "fight"]


def test_victory_offers_first_aid_the_milestone_and_an_annal_line(facing):
    table = facing().set(wound_days=4)("/foe 1 slain")
    assert {"/first-aid"} <= set(table.next) and table.sheet["adventure_points"] == 1
    assert "a brigand at Bree" in table.annal


def test_a_fight_avoided_earns_nothing(table):
    table("/fight Troll", "/avoid")
    assert not table.fact("fight_end")["success"]
    assert table.sheet["adventure_points"] == 0


def test_a_fallen_hero_is_not_dead(facing):
    table = facing().set(endurance=1, load=0)("/attack = 1 1 1", "= 9 3 3 3", "= 2")
    assert "capture" in table.text
    assert table.next[0] == "/wake"


@pytest.mark.parametrize(("face", "first"), [("9", "The fight is lost"), ("2", "dies")])
def test_a_second_wound_ends_the_fight_one_way_or_the_other(facing, face, first):
    table = facing().set(wound_days=3, foes_spend="never")("/attack = 1 1 1", "= 10 3 3 3")
    assert first in table("/roll protection = 1 1 1", f"/rescue = {face}").text
    assert table.view.doing == []


def test_shaken_foes_may_break(facing):
    table = facing("2 Footpads")
    assert "stand firm" in table.refused("/morale")
    assert "Footpad 2 yields" in table("/foe 1 slain", "/morale = 9").text


def test_an_encounter_offers_a_fitting_foe(table):
    table("/set dice own", "/journey Fornost 9 wild", "/march = 9 4 4 4", "= 1 1")
    assert "/fight Southerner Raider" in table.next


def test_a_plain_round_costs_one_input(begin):
    table = begin(seed=5)("/fight close 2 Orc Guards", "/hold")
    while table.view.doing:
        attacked = table.next[0].startswith("/attack")
        table("1")
        eventful = table.next[0].split()[0] in ("/spend", "/knockback", "/roll", "/rescue")
        assert not attacked or eventful or table.all("round") or not table.view.doing


@pytest.mark.parametrize("first", range(4))
def test_a_bot_finishes_a_fight_against_every_foe(begin, first):
    hero = ("ivorwen", "nali", "tilly", "blank")[first]
    extra = ["/task intimidate", "/task battle", "/drop shield", "/ally Hador", "/tactics"]
    for seed, foe in enumerate(foe_table().foes[first::4]):
        table = begin(hero=hero, seed=seed)(f"/fight {foe.counted(foe.number)}")
        table("1")
        table.wander(seed, 300, extra, until=lambda table: not table.view.doing)
        assert not table.view.doing, foe.name
        assert 0 <= table.sheet["endurance"] <= table.sheet["max_endurance"]


@pytest.mark.parametrize(
    ("cramped", "allies", "allowed"), [(False, 1, False), (True, 0, False), (True, 1, True)]
)
def test_narrow_ground_lets_one_ally_hold_the_line(facing, cramped, allies, allowed):
    table = facing().set(weapons="bow")(*["/ally Hador"] * allies)
    if cramped:
        table("/conditions cramped")
    if allowed:
        assert table("/attack rearward = 1 1 1").fact("roll")["ability"] == "bows"
    else:
        assert "two allies" in table.refused("/attack rearward")


def test_a_volley_from_a_bow_leaves_no_shield_against_the_answer(armed):
    armed.set(weapons="bow")("/fight Bowman", "/volley = 1 1 1", "= 9 3 3 3")
    assert "18 against 15, a hit" in armed.text
