"""How people and foes are named in the story, and where they are said to be."""

import re
from random import Random

import pytest

from tests.adventures.world import story, travel
from tests.story.bot import UnsavedBot
from tor_tui.adventures import index
from tor_tui.content.catalogue import catalogue
from tor_tui.games.one_ring.tables.origins import Origins
from tor_tui.solo.memory.people.strangers import Strangers, invent
from tor_tui.solo.writing.blows import foe_in_sentence
from tor_tui.solo.writing.sentences import band_in_sentence

CALLER = """
    ---
    when: twist
    cast: ally is a friend
    again: always
    ---
    # A caller

    ## The door
    {ally} is at the door.
"""
CARRIER = """
    ---
    when: mission
    errand: Carry the lamp
    at: Archet
    cast: foe is weak ruffians
    ---
    # The lamp

    ## The road
    ```do
    /depart {place}
    ```

    - Fight `/face {foe}` [on](#the-gate)

    ## The gate
    ```do
    /travel {place}
    ```

    You are there.

    - [Knock](#the-gate)
"""


def halves(names):
    return [half for name in names for half in name.split(" ", 1)]


def folks():
    return catalogue().table("solo/strangers", Strangers).folks


def test_people_invented_together_share_no_half_of_a_name():
    ctx, names = UnsavedBot("strider", 1).ctx, []
    for seed in range(8):
        names.append(invent(ctx, Random(seed), folk="Woodman", beside=names).name)
    assert len(set(halves(names))) == 16


def test_proposed_loved_ones_share_no_half_of_a_name(table):
    def proposed(seed):
        table.campaign.transact("seed", lambda ctx: setattr(ctx.state, "seed", seed))
        return halves(offer.label.partition(",")[0] for offer in table.view.choices[:3])

    table("/ties")
    assert [len(set(proposed(seed))) for seed in range(12)] == [6] * 12


def test_a_byname_suits_either_sex():
    origins = catalogue().table("one_ring/origins", Origins).origins
    bynames = [name for folk in folks() for name in folk.bynames]
    bynames += [name for origin in origins for name in origin.second_names]
    assert [name for name in bynames if re.search("(man|master|son|wife|maid)$", name)] == []


def test_no_stranger_has_the_first_name_of_someone_in_a_shipped_story():
    files = [*index.SHIPPED.rglob("*.md"), *index.SHIPPED.parents[1].glob("campaigns/*.md")]
    words = {word for file in files for word in re.findall(r"[A-Z]\w+", file.read_text("utf-8"))}
    assert words & {name for folk in folks() for name in (*folk.men, *folk.women)} == set()


@pytest.mark.parametrize(
    ("band", "told"),
    [
        ("a Footpad", "a footpad"),
        ("Tom Ferny and 2 Highway Robbers", "Tom Ferny and two highway robbers"),
        ("an Orc-chieftain, 3 Grizzled Wargs", "an Orc-chieftain, three grizzled Wargs"),
        ("a Hound of Sauron and The Hunter", "a hound of Sauron and The Hunter"),
    ],
)
def test_a_foe_is_a_common_noun_in_prose(band, told):
    assert band_in_sentence(band) == told


def test_a_blow_names_its_foe_as_prose_does():
    assert foe_in_sentence("Footpad 2", proper=False) == "the second footpad"
    assert foe_in_sentence("Tom Ferny", proper=True) == "Tom Ferny"


@pytest.mark.parametrize(("town", "is_explained"), [("Combe", False), ("Dale", True)])
def test_a_friend_far_from_home_has_a_reason_once(table, pack, town, is_explained):
    pack(CALLER)
    table("/person Wil Brine", f"/about Wil: home {town}", "/regard Wil as friend")
    assert (town in story(table("/twist"))[0]) == is_explained
    assert story(table("/wait 1")("/twist")) == ["Wil Brine is at the door."]


def test_a_fight_after_a_plot_has_left_is_recorded_on_the_road(table, pack):
    pack(CARRIER)
    table("/episode The lamp", "/accept", "/attempt 1", "/abandon")
    assert re.search(r"with (a|two|three) [a-z -]+ on the way to Archet", table.text)
    assert travel(table, "Archet").view.header[1] == "at Archet"


def test_a_memory_made_on_the_road_is_not_placed_at_the_last_town(table, pack):
    sequel = CALLER.replace("cast: ally is a friend", "if: spared {ally}")
    pack(sequel.replace("is at the door", "was spared {ally.where}"))
    table("/person Wil Brine", "/journey Weathertop", "/remember spared Wil Brine")
    travel(table("/abandon"), "Combe")
    assert story(table("/twist")) == ["Wil Brine was spared on the way to Weathertop."]
