"""An Orc Guard has Level 4, Endurance 16, Hate 4, Parry +2 and armour 3d, and attacks with 3d."""

MISS = "= 1 1 1 1"


def facing(table, foes="Orc Guard"):
    return table.set(foes_spend="never")(f"/fight close {foes}", "/hold")


def sword(*rewards, **more):
    return [{"name": "Sword", "rewards": list(rewards), **more}]


def test_the_war_cry_is_a_second_action_once_a_fight(hero):
    table = facing(hero("Baruk Khazâd!"))
    assert "/task intimidate baruk" in table.next[1:]
    table("/task intimidate baruk = 9 3 3")
    assert table.next[0] == "/attack forward" and "Forward" in table.refused("/attack open")
    assert table("/attack").awaiting == {"feat": 2, "success": 3}
    table("= 1 1 1 1 1", "= 1 1 1 1 1")
    assert "as often as" in table.refused("/task intimidate baruk")
    assert table("/attack").awaiting == {"feat": 1, "success": 3}


def test_deadly_archery_aims_and_shoots_in_one_round(hero):
    table = facing(hero("Deadly Archery", gear=[{"name": "Bow"}]))
    assert table("/task gain-ground = 9 6 1", "/attack").awaiting == {"feat": 1, "success": 3}


def test_royalty_inspires_only_the_next_round(hero):
    table = facing(hero("Royalty Revealed"))("/task rally royalty = 1 1 1")
    for dice in (3, 4, 3):
        assert table("/attack open hope").awaiting == {"feat": 1, "success": dice}
        table("= 1" + " 1" * dice, MISS)


def test_only_magic_moves_the_heartless(hero):
    table = facing(hero("Elven-wise"), "Marsh-dweller")
    assert "No foe is moved" in table("/task intimidate = 9 3 3").text
    assert "Weary for the next attack" in table("/undo", "/task intimidate magic = 1 1").text


def test_foresight_turns_a_foes_hit(hero):
    table = facing(hero("Foresight of their Kindred"))("/recover", "= 9 5 5 5")
    assert table.next[:2] == ["/stand", "/invoke foresight"]
    assert not table("/invoke foresight", MISS).fact("foe_attack")["success"]
    table.has(endurance=25)


def test_the_firstborn_void_what_a_foe_pays_for(hero):
    table = hero("Might of the Firstborn")("/fight close Highway Robber", "/hold", "/attack open")
    assert "Snake-like Speed" in table.view.question
    assert table("/stand").awaiting == {"feat": 2, "success": 2}
    table("/undo", "/invoke firstborn").has(hope=11)
    assert "Resolve 3" in table.text and table.awaiting == {"feat": 1, "success": 2}


def test_the_hound_hinders_one_blow_takes_another_and_is_healed(hero):
    table = facing(hero("Hound of Mirkwood"), "2 Orc Guards")
    assert table("/recover").awaiting == {"feat": 1, "success": 2}
    assert table("= 1 1 1").awaiting == {"feat": 1, "success": 3}
    table("= 10 5 5 5", "/invoke hound", "/surrender").has(endurance=22, wounded=False)
    table("/roll hunting = 1 1 1", "/sitting", "/roll = 9 5 5", "/roll hunting = 1 1 1 1")


def test_elf_lights_lure_no_more_might_than_wisdom(hero):
    table = hero("Elf-lights")("/fight 3 Orc Guards")
    assert "/invoke lights" not in table.next
    table("/avoid", "/fight Orc Guard", "/invoke lights", "/hold").has(hope=11)
    table.set(foes_spend="never")("/recover", "/recover")
    assert table("= 9 3 3 3").fact("foe_attack")["total"] == 9
    assert table("/recover", "= 9 3 3 3").fact("foe_attack")["total"] == 18


def test_a_bane_is_struck_with_valour(hero):
    gear = sword("Superior Grievous", make="numenorean", banes=["orcs", "trolls"])
    table = facing(hero(gear=gear, valour=4), "Orc Guard, Southerner Raider")
    assert table("/attack open 1 = 9 5 5").fact("blow")["loss"] == 8
    assert "Superior Grievous: Damage +4" in table.text
    assert table("/undo", "/attack open 2 = 9 5 5").fact("blow")["loss"] == 5


def test_foe_slaying_makes_an_ill_favoured_wound_certain(hero):
    gear = sword("Foe-slaying", make="elven", banes=["orcs"])
    table = facing(hero("Splitting Blow", gear=gear))("/attack open = 10 5 5")
    assert table.fact("foe_out")["fate"] == "slain" and table.awaiting is None


def test_a_hit_drains_heartens_and_hammers(hero):
    gear = sword("Flame of Hope", "Hammering", make="dwarven")
    table = facing(hero("Gleam of Wrath", gear=gear, endurance=20))
    table("/attack open = 5 6 5", "/spend heavy").has(endurance=22)
    assert "loses 2 Hate: 2" in table.text and "Round 2" in table.text


def test_cleaving_gives_one_attack_and_nothing_else(hero):
    table = facing(hero(gear=sword("Cleaving", make="elven")), "2 Orc Guards")
    table("/foe 1 endurance 1", "/attack open 1 = 9 5 5")
    assert "one more attack" in table.refused("/task rally")
    assert table(table.next[0] + " = 9 5 5").fact("blow")["foe"] == "Orc Guard 2"
    assert table.awaiting == {"feat": 1, "success": 3}


def test_hollow_steel_gives_one_volley_more(hero):
    table = hero(gear=[{"name": "Bow", "rewards": ["Hollow Steel"], "make": "numenorean"}])
    for distance, volleys in (("close", 1), ("far", 3)):
        table(f"/fight {distance} Wild Wolf").set(foes_spend="never")
        assert "Round 1" not in table(*["/volley = 1 1 1"] * (volleys - 1)).text
        assert "Round 1" in table("/volley = 1 1 1").text
        table("/surrender")


def test_malice_touches_only_its_own_weapon(hero):
    table = hero(gear=[*sword("Keen"), {"name": "Short Sword"}])("/curse Sword Malice")
    facing(table)("/attack open hope Sword = 1 1 1", MISS).has(hope=12)
    table("/attack open hope Short Sword = 1 1 1 1").has(hope=11)


def test_the_hunted_are_found_and_surprise_nobody(hero):
    curse = {"name": "Hunted", "choice": ["orcs"]}
    table = hero(gear=sword("Keen", curse=curse))("/roll awe = eye 1 1").has(eye=2)
    (hunt,) = [line for line in table.next if line.startswith("/fight ambushed")]
    assert "An ambush" in table(hunt).view.question
    assert "Hunted" in table("/undo", "/fight Orc Guard").refused("/ambush unwatched")
    table("/avoid", "/fight Wild Wolf", "/ambush unwatched")


def test_enchanted_gear_from_paper_asks_for_its_bane(hero):
    table = hero()("/reward Luminescence Sword")
    assert "/bane Sword" in table.next
    assert "not Dwarven" in table.refused("/bane Sword dwarven")
    assert "no ambush" in table("/bane Sword orcs", "/fight ambushed Orc Guard").text
    assert "/bane Sword" not in table("/avoid").next
