"""The first edition's adventure, and the people of its country."""

from random import Random

import pytest

from tests.adventures.bots import steered
from tests.adventures.world import install, story, travel
from tor_tui.adventures.library import load
from tor_tui.solo.memory.people.strangers import invent


@pytest.mark.parametrize("hero", ["beli", "trotter"])
def test_first_choices_bring_a_ready_made_hero_into_bards_service(begin, hero):
    table = begin(game="first-edition", hero=hero, adventure="the-empty-boats")
    for _ in range(200):
        if table.view.doing:
            table(table.next[0])
    assert "Here ends The Empty Boats" in table.text
    state = table.campaign.snapshot().state
    assert (state.patron, state.place, state.hero.ended) == ("Bard", "Dale", False)


def test_every_ending_leaves_the_memories_that_the_sequels_ask_for():
    for bot in steered(load("the-empty-boats")).values():
        bot.finish()
        told = {(*entry.data["names"], entry.data["word"]) for entry in bot.said("memory")}
        assert ("Vigmund", "crossed") in told
        assert told & {("Steinar", "sledged-home"), ("Steinar", "left-at-fold")}


@pytest.mark.parametrize("place", ["Lake-town", "Enchanted Stream", "Withered Heath"])
def test_strangers_in_wilderland_are_of_its_own_folks(begin, place):
    ctx = begin(game="first-edition").set(place=place).campaign.snapshot()
    for folk in ("", "Man"):
        met = {invent(ctx, Random(seed), folk=folk).folk for seed in range(60)}
        assert met <= {"Dwarf", "Elf", "Barding", "Woodman"}


def test_a_stranger_does_not_share_a_first_name_with_someone_known(table):
    ctx = table("/person Steinar").campaign.snapshot()
    with ctx.scope():
        names = {invent(ctx, Random(seed), folk="Barding", pronoun="he").name for seed in range(99)}
    assert not any(name.startswith("Steinar") for name in names)


def test_a_storys_goal_pays_itself_and_its_memory_keys_stay_off_the_page(begin, home):
    story = "/earn goal\n/remember lamp-moor Inga"
    install(home, f"---\nwhen: arrival\n---\n# The moor\n\n## Fog\nFog.\n\n```do\n{story}\n```\n")
    table = begin(game="first-edition")("/episode The moor")
    assert table.fact("memory")["text"] == "This will be remembered · Inga"
    listed = table("/people").text
    assert "had dealings with Inga" in listed and "lamp moor" not in listed
    assert "Experience +1 (a goal reached)" in table("/scene Next").journal
    assert not any("goal reached" in line for line in table.next)


def test_the_saga_and_the_places_come_up_under_the_first_editions_rules(begin):
    table = begin(game="first-edition")
    assert any("the King's planter" in text for text in story(travel(table, "Dale")))
    table(*("/accept Find the cow", "/complete") * 2)
    for _ in range(120):
        if "Follow a sleepwalker" in table(table.next[0]).text:
            break
    assert "Vidurath: Fill the Winter House" in table.journal
    assert table.fact("quest")["patron"] == "Hildreth"
