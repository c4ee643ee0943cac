"""The game's own adventure and its light episodes."""

import re
from random import Random

import pytest

from tests.adventures.bots import Bot
from tests.story.bot import UnsavedBot
from tor_tui.adventures.index import episode_index
from tor_tui.adventures.library import load
from tor_tui.adventures.syntax.front_matter import AIMS, games_of
from tor_tui.games import game_named
from tor_tui.sites.model import Site
from tor_tui.sites.throw import throw_site
from tor_tui.solo.memory.memories import WRITTEN_BY_RULES
from tor_tui.solo.memory.people.strangers import invent
from tor_tui.solo.site_tables import site_tables

GAME = "there-and-back-again"
LIGHT_FALLS = {"damp", "dragon", "visitors", "bagpipes", "key"}


@pytest.mark.parametrize("hero", ["forzo", "burglar", "dwarf", "elf", "wizard"])
def test_a_ready_made_hero_who_takes_the_first_choice_learns_to_fight_and_comes_home(hero):
    adventure, endings = load("the-long-ladder"), []
    for seed in range(8):
        bot = Bot(adventure, seed)
        game_named(GAME).begin(bot.ctx, hero)
        bot.choose = lambda paths: paths[0].line
        endings.append(bot.finish())
        assert bot.said("passed_over") == []
        assert [entry.text for entry in bot.said("fight")][-1] == "A fight with a Goblin"
    assert set(endings) == {"A slice of pie"}


def test_a_companion_ends_only_a_written_fight(begin):
    table = begin(game=GAME).set(toughness=1, fate=0)("/companion Dilly, healing")
    table("/fight goblin", "/attack brawling = 2")
    assert "adventure" in table.refused("/rescued")


@pytest.mark.parametrize("kind", ["outer", "inner", "foe", "turn", "heart"])
def test_every_sort_of_mission_has_enough_stages_that_are_not_grave(kind):
    stages = [h for h in episode_index().by_moment["stage"] if kind in h.names("kind")]
    stages = [h for h in stages if h.keys.get("tone") != "grave"]
    if kind == "heart":
        sorts = [{f"errand is {aim}"} for aim in AIMS if aim != "hunt"]
    else:
        sites = ("ruin", "cave", "wood", "water", "open", "dwelling")
        voices = ((), ("foe is speaking",))
        sorts = [{f"site is {site}", *voice} for site in sites for voice in voices]
    for facts in sorts:
        fitting = [h for h in stages if {*h.items("if")} <= facts]
        fitting = [h for h in fitting if facts.isdisjoint(h.items("unless"))]
        assert len(fitting) >= 3, facts
        assert any(h.keys.get("tone") == "light" for h in fitting), facts


def test_no_memory_of_this_games_episodes_has_only_grave_sequels():
    headers = episode_index().by_id.values()
    drawn = [h for h in headers if h.keys.get("tone") != "grave" and GAME in games_of(h)]

    def asked_by(some):
        return {word for h in some for word in h.keys.get("if", "").split()}

    written = {word for h in drawn if not h.keys.get("if", "").count("{") for word in h.writes}
    assert (written - WRITTEN_BY_RULES) & (asked_by(headers) - asked_by(drawn)) == set()


def test_a_thrown_site_has_a_comic_fall_and_no_other_game_has_one():
    for game, falls in ((GAME, LIGHT_FALLS), ("strider", site_tables().falls.keys() - LIGHT_FALLS)):
        ctx, sites = UnsavedBot(game, 1).ctx, []
        with ctx.scope():
            for number in range(len(falls)):
                site = Site(id=str(number), name="", place="")
                throw_site(ctx, site, sites)
                sites.append(site)
        assert {site.fall for site in sites} == falls


def test_fate_is_in_view_but_never_first_when_a_miss_could_fell_the_hero(begin):
    table = begin(game=GAME).set(toughness=1)("/fight goblin", "/attack brawling = 2")
    assert [o.line for o in table.view.choices if not o.folded][:2] == ["/stand", "/fate"]


@pytest.mark.parametrize(
    ("memory", "title"),
    [
        ("took-the-ladder", "Very good for the back"),
        ("sawed-the-legs", "The height of a pear tree"),
        ("sold-the-ladder", "A pear-wood spoon"),
        ("sold-the-ladder", "Returned with thanks"),
    ],
)
def test_each_ending_of_the_ladder_opens_a_sequel(begin, memory, title):
    table = begin(game=GAME)
    if title == "Returned with thanks":
        table("/set place Bree")
    table.refused(f"/episode {title}")
    table("/place High Lintel", f"/remember {memory} High Lintel", "/wait 40")
    assert table(f"/episode {title}").all("author")


def test_an_elf_is_not_cast_as_a_village_nurse(begin):
    table = begin(game=GAME)("/set place Rivendell")
    assert "Elf" in table.refused("/episode Something for it")
    assert table("/set place Bree", "/episode Something for it").all("author")


def test_ten_missions_keep_to_the_setting():
    bot, accepted = UnsavedBot(GAME, 3), 0
    for _ in range(1500):
        accepted += bot.step() == "/accept"
        if accepted > 10:
            break
    assert accepted > 10
    book = " ".join(entry.text for entry in bot.past.entries)
    assert "The mission begins" in book
    foreign = r"Nazg.l|Ringwraith|Uruk|Footpad|Highway Robber|Faramir|Denethor|Gilraen|Osgiliath"
    assert re.findall(foreign, book) == []


def test_a_man_cast_near_the_shire_is_not_of_rohan_or_gondor():
    ctx = UnsavedBot(GAME, 1).ctx
    people = [invent(ctx, Random(seed), folk="Man") for seed in range(60)]
    assert not re.search("Rohan|Gondor", " ".join(one.model_dump_json() for one in people))
