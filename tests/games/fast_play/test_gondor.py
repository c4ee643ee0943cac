from random import Random
from types import SimpleNamespace

import pytest

from tests import frozen
from tests.adventures.bots import Bot
from tests.adventures.world import silenced
from tests.setting import SETTINGS, out_of_setting, stray_foes, stray_people, stray_places
from tests.table import Table
from tor_tui.adventures.bookmark import adventure
from tor_tui.adventures.library import load
from tor_tui.campaign.campaign import Campaign
from tor_tui.export.books.map_content import Roads
from tor_tui.solo.memory.memories import Remembered
from tor_tui.solo.missions.foes import find_band
from tor_tui.solo.missions.places import nearest_haven, nearest_places
from tor_tui.solo.missions.state import MissionState
from tor_tui.storage.format_2.gondor import put_on_the_map
from tor_tui.world.map.atlas import Atlas
from tor_tui.world.map.geometry import hexes_within


def news(table):
    return [fact["event"] for fact in table.all("news")]


def test_first_choices_meet_faramir_and_see_the_bridge_fall_on_its_day(begin):
    table = begin(game="fast-play")
    for _ in range(120):
        if "Here ends The Third Messenger" in table(table.next[0]).text:
            break
    table.has(place="Osgiliath", date="20 Forelithe 3018")
    assert news(table) == ["osgiliath", "bridge-broken"]
    assert "Bring word to Faramir" in table.annal
    words = {memory.word for memory in table.campaign.snapshot().records.all(Remembered)}
    assert "whistled" in words or "left-tied" in words
    assert not words & {"saved", "failed"}
    assert "{" not in table.annal + table.journal
    assert "/adventure the-third-messenger" not in table.next


def test_faramir_is_met_on_the_unwritten_errand_too(hador):
    hador("/errand", "/journey Henneth Annûn 1 border", "/march")
    assert "Faramir hears you out" in hador.text


def test_the_first_missions_keep_to_gondor(begin):
    assert out_of_setting(begin(game="fast-play").campaign, "fast-play", missions=3) == {}


def test_the_check_of_the_setting_finds_what_is_out_of_place(hador):
    setting = SETTINGS["fast-play"]
    hador("/person Bilbo", "/person Wat", "/about Wat: folk Hobbit").set(place="Bree")
    hador("/journey Staddle via Archet", "/march", "/fight corsair, gnome health 9")
    ctx = hador.campaign.snapshot()
    assert stray_foes(hador.campaign, setting).keys() == {"Corsair", "Gnome"}
    assert dict(stray_people(ctx, setting)).keys() == {"Bilbo", "Wat"}
    assert "Bree" in dict(stray_places(ctx, setting))


def test_the_errand_cannot_be_begun_once_the_bridge_has_fallen(begin):
    table = begin(game="fast-play", date="20 Forelithe 3018")
    assert "before 20 Forelithe 3018" in table.refused("/adventure the-third-messenger")
    assert "too late" in table.refused("/errand")
    assert "Third Messenger" not in table("/adventure").text


def test_a_messenger_who_is_late_finds_the_bridge_broken():
    bot = Bot(load("the-third-messenger"), 1)
    bot.ctx.state.day += 8
    bot.choose = lambda paths: paths[0].line
    assert bot.finish() == "Afterwards"
    assert bot.said("passed_over") == []


def test_the_refuge_is_off_the_map_until_the_hero_is_told_of_it(hador):
    def is_shown():
        ctx = hador.campaign.snapshot()
        book = Roads.of(ctx, range(3018, 3019)).within(SimpleNamespace(hides=bool, text=str))
        in_book = "Henneth Annûn" in book.atlas.names
        assert in_book == ("Henneth" in hador("/map Cormallen").text)
        return in_book

    assert not is_shown()
    assert "Henneth" not in hador("/journey hex 52:-29 via hex 52:-30").text
    hador("/undo", "/errand")
    assert is_shown()
    hador("/undo")
    assert not is_shown()
    assert hador("/journey Henneth").fact("journey")["goal"] == "Henneth Annûn"
    assert is_shown()


@pytest.mark.parametrize(
    ("place", "date"), [("Nindalf", "12 Rethe 3019"), ("Halifirien", "1 Afterlithe 3018")]
)
def test_the_world_sends_nobody_out_of_gondor(begin, place, date):
    ctx = begin(game="fast-play", place=place, date=date).campaign.snapshot()
    named = {*nearest_places(ctx, "a settlement"), nearest_haven(ctx)}
    assert "Pelargir" in named
    assert not named & {"Edoras", "Caras Galadhon", "Dunland", "Henneth Annûn"}


def test_foes_suit_the_place_where_they_are_met_and_the_person_who_is_fought(begin):
    ctx = begin(game="fast-play", place="Cormallen").campaign.snapshot()

    def drawn(**options):
        with ctx.scope():
            bands = (find_band(ctx, "weak", "Evil Men", Random(n), **options) for n in range(20))
            return " ".join(band.band for band in bands)

    assert "southron" in drawn()
    assert "southron" not in drawn(at="Nardol") + drawn(single=True)


def test_no_hex_of_ithilien_is_a_border_land():
    east_bank = hexes_within([(715, -490), (765, -490), (765, -750), (715, -750)])
    assert {Atlas().ground(at).land for at in east_bank} == {"wild", "dark"}


def test_gondor_hears_its_own_news_on_the_day_and_once(begin):
    table = silenced(begin(game="fast-play", date="7 Rethe 3019", place="Pelargir"))
    assert news(table("/wait 1")) == ["beacons-lit"]
    table.set(place="Minas Tirith")
    assert "beacons-lit" not in news(table("/wait 30", "/wait 25"))
    assert "pelennor" in news(table)


@pytest.mark.parametrize(
    ("place", "heard", "unheard"),
    [("Bree", "pony-raided", "boromir-rides"), ("Minas Tirith", "boromir-rides", "pony-raided")],
)
def test_small_news_stays_in_its_own_land(begin, place, heard, unheard):
    told = news(silenced(begin(game="fast-play", place=place))("/wait 150"))
    assert heard in told
    assert unheard not in told


def test_the_scheme_cannot_keep_the_beacons_from_being_lit(begin):
    table = begin(game="fast-play", date="1 Afterlithe 3018", place="Minas Tirith")
    table("/episode A gift of oil").set(date="7 Rethe 3019")
    assert "8 Rethe 3019" in table.refused("/episode Lit with what there was")
    table("/wait 1")
    assert "The spoiled beacons are lit" in table.annal


def test_a_released_campaign_is_on_the_map_as_it_opens(home):
    (archive,) = (path for path in frozen.ARCHIVES if path.name.startswith("fast-play"))
    frozen.unpack(archive, home, only="writing")
    with Campaign(home / "writing") as campaign:
        table = Table(campaign)
        assert "@" in table("/map").text
        assert "does not show" not in table("/journey Cair Andros").text


def test_a_released_journey_is_placed_as_far_along_as_it_had_come():
    way = {"goal": "Pelargir", "hexes": "w w w w", "done": 2, "begun": True}
    state = {
        "game": "fast-play",
        "place": "Osgiliath",
        "stack": [{"procedure": "fast play: journey", "fields": {"way": way}}],
        "parts": {"fast play: bearings": {"at": [0, 0]}},
    }
    put_on_the_map(state)
    assert state["parts"] == {"position": {"at": [54, -38], "name": "Gondor (hex 54:-38)"}}


def offered(table):
    """The mission that /quest proposes, as it is saved."""
    table("/quest")
    return table.campaign.save.head.state["parts"][MissionState.saved_as]["proposed"]


def test_no_mission_leads_into_the_siege_or_ignores_it(begin):
    table = begin(game="fast-play", date="10 Rethe 3019", place="Minas Tirith")
    for _ in range(8):
        mission = offered(table)
        assert not mission.get("plot")
        assert Atlas().place(mission["place"]).region not in ("Ithilien", "Anórien", "Pelennor")
    table.set(date="13 Rethe 3019")
    assert offered(table)["errand"]["title"] == "Clear the lowest circle"


def test_no_plot_of_farms_and_villages_is_set_in_empty_ithilien(begin):
    table = begin(game="fast-play", date="1 Afterlithe 3018", place="Osgiliath")
    general = [one for one in (offered(table) for _ in range(8)) if one.get("plot")]
    general = [one for one in general if one["sender"] != "Captain Belegorn"]
    assert general
    assert not [one for one in general if "Ithilien" in Atlas().place(one["place"]).region]


def test_an_errand_that_is_given_up_is_not_offered_again(begin):
    table = begin(game="fast-play")("/adventure the-third-messenger", "/path give-up")
    assert "/adventure the-third-messenger" not in table.next


def test_a_messenger_who_leaves_the_assault_hears_how_it_ended(begin):
    table = begin(game="fast-play")("/adventure the-third-messenger")
    table.campaign.transact("skip ahead", lambda ctx: adventure(ctx).go_to("the-assault"))
    table("/wait 1", "/path leave", "/wait 30", "/path return")
    assert "That night did not wait" in table.text
    assert "Here ends The Third Messenger" in table.text
    assert "Men who have stood all night" not in table.text.partition("Back to")[2]


def test_a_skill_to_raise_does_not_split_a_missions_choices(hador):
    hador("/milestone A first errand", "/quest")
    assert hador.next[:4] == ["/accept", "/mission", "/quest", "/decline"]
    assert hador.next[4].startswith("/advance ")
