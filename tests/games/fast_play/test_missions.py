import pytest

from tests.adventures.world import silenced
from tor_tui.solo.missions.places import nearest_haven


def way_to(table, line):
    table(line)
    return table.fact("journey")["hexes"], table.fact("journey")["outlook"]


def test_the_way_among_gondors_places_needs_no_measuring(hador):
    assert way_to(hador, "/journey henneth shortest")[0] == 4
    assert way_to(hador, "/divert Minas Tirith")[0] == 1
    assert way_to(hador, "/divert Pelargir")[1].startswith("About 8 days. By road")
    assert "could be" in hador.refused("/divert crossings")


@pytest.mark.parametrize(("place", "seed"), [("Osgiliath", 0), ("Osgiliath", 1), ("Bree", 2)])
def test_the_first_offer_carries_a_woven_mission_to_its_end(begin, place, seed):
    table = silenced(begin(game="fast-play", seed=seed))
    table.set(place=place, health=60)("/quest", "/accept")
    for _ in range(300):
        if "'s errand, to " in table(table.next[0]).text:
            break
    table.has(advances=2 if "fulfils" in table.text else 0)
    assert any(line.startswith("/journey") for line in table.next) or "safe" in table("/rest").text


@pytest.mark.parametrize(
    ("hero", "foe", "verdict"),
    [
        ("hador", "2 orcs", "within"),
        ("hador", "3 orcs", "too strong"),
        ("hador", "2 southron spearmen", "too strong"),
        ("hador", "uruk captain", "too strong"),
        ("hador", "troll", "too strong"),
        ("mat", "orc", "within"),
        ("mat", "warg", "too strong"),
        ("mat", "2 southron spearmen", "too strong"),
    ],
)
def test_a_missions_foe_is_weighed_against_the_hero(start, hero, foe, verdict):
    assert verdict in start(hero)("/quest", f"/rewrite foe {foe}").text


def test_a_place_has_its_own_land_whatever_the_way_there_had(hador):
    hador("/journey Minas Tirith 1 wild").has(land="wild")
    hador("/march = 8 1", "1 = 6 5", "/march").has(place="Minas Tirith", land="border")


def test_the_errand_leads_on_from_a_halt_and_is_offered_once(hador):
    hador.set(track=9)("/errand", "/journey henneth shortest")
    hador("/march = 8 8 1", "1 = 6 5", "/abandon")
    assert "/pursue" not in hador.next
    assert hador(hador.next[0]).fact("journey")["goal"] == "Henneth Annûn"


def test_the_way_back_to_a_mission_in_gondor_is_known_from_the_north(begin):
    table = begin(game="fast-play")("/quest", "/rewrite place Cair Andros", "/accept")
    assert "/journey Cair Andros" in table.set(place="Bree").next


def test_the_way_home_from_the_border_stays_in_gondor(begin):
    table = begin(game="fast-play")("/set place Halifirien")
    assert nearest_haven(table.campaign.snapshot()) == "Minas Tirith"
