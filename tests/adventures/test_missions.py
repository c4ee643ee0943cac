"""The plain plot, and the commands of a woven mission."""

import json
import re

import pytest

from tests.adventures.world import install, silenced, with_voice
from tor_tui.adventures.bookmark import plot, tip_of
from tor_tui.adventures.index import episode_index, load
from tor_tui.campaign.report import turn_json
from tor_tui.engine.shapes import percent
from tor_tui.games import GAMES
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.missions.generate import some_sender
from tor_tui.solo.missions.state import MissionState
from tor_tui.solo.missions.tables import errands

# A player's own episodes come first, and these are played once for each stage of their kind.
CARDS = "\n".join(
    f"""---
when: stage
kind: {kind}
---
# My {kind}

## Here
The {kind} stage.

> [!QUESTION]
> Why?

- Creep `/test stealth` [well](#well), [ill](#{"found" if kind == "foe" else "ill"})
{"- Fight `/face {foe}` [well](#well), [ill](#ill)" if kind == "foe" else ""}

## Well
The {kind} went well.

## Ill
The {kind} went ill.

## Found
```do
/call found-out
```
"""
    for kind in ("outer", "inner", "foe", "turn", "heart")
)


@pytest.fixture
def table(table):
    return silenced(table)


@pytest.fixture
def cards(table, home):
    install(home, CARDS)
    return table


def woven(table):
    return table.campaign.snapshot().state.part(MissionState).taken


def root(table):
    return plot(table.campaign.snapshot())


def leg(table):
    ctx = table.campaign.snapshot()
    return tip_of(ctx, plot(ctx)).called_as


def follow(table, until=lambda table: not woven(table)):
    """Take first offers. Returns the facts met on the way."""
    facts = []
    for _ in range(300):
        if until(table):
            return facts
        facts += table(table.next[0]).facts
    raise AssertionError(f"The first offers lead nowhere: {table.next}")


def roll(table, tn):
    follow(table(f"/attempt 1 tn {tn}"), lambda table: not table.campaign.snapshot().state.stack)
    return table


def at_the_site(table, quest=1, foe="Footpad"):
    table(f"/quest {quest}", "/rewrite site a cold camp", f"/rewrite foe {foe}", "/accept")
    return table.set(place=woven(table).place)


def skip_to(table, kind):
    for _ in range(12):
        if leg(table) == kind:
            return table
        table("/proceed")
    raise AssertionError(f"no {kind} stage came")


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES, 1)))
def test_first_offers_carry_a_mission_to_its_end(begin, seed, game):
    table = silenced(begin(seed=seed, game=game))("/quest", "/rewrite site a cold camp")
    assert table.next[0] == "/accept"
    mission = woven(table("/accept"))
    began = table.fact("episode")
    assert (began["name"], began["when"], began["because"]) == ("A woven mission", "mission", None)
    facts = follow(table)
    assert next(f for f in facts if f["kind"] == "journey")["goal"] == mission.place
    assert 4 <= sum(f["kind"] == "episode" and f["when"] == "stage" for f in facts) <= 6
    assert not [f for f in facts if f["kind"] == "passed_over" or "{" in f["text"]]
    assert "'s errand, to " in table.annal
    assert "/quest" in table.next


def test_every_step_survives_undo_and_a_restart(cards):
    table = at_the_site(cards)
    while woven(table):
        before, line = (table.next, table.sheet), table.next[0]
        told = table(line).text
        table("/undo").reopen()
        assert (table.next, table.sheet) == before
        assert table(line).text == told


def test_a_fulfilled_mission_points_home(cards):
    table = skip_to(at_the_site(cards), "heart")("/proceed", "/attempt 1")
    assert "Ivorwen fulfils Gilraen's errand, to find the missing Ranger" in table.annal
    assert table.view.choices[0].label.startswith("Make for")
    follow(table("1"), lambda table: not table.view.doing)
    assert "haven" in table.campaign.snapshot().state.terrain
    assert not table.view.scene


@pytest.mark.parametrize("ending", ["/set place Combe", "/fellowship"])
def test_the_road_to_a_haven_leads_until_the_hero_has_shelter_or_rest(cards, ending):
    table = at_the_site(cards)("/complete")
    follow(table("/journey North Moors"), lambda table: not table.view.doing)
    assert table.view.choices[0].label.startswith("Make for")
    follow(table(ending), lambda table: not table.view.doing)
    assert not any(offer.label.startswith("Make for") for offer in table.view.choices)
    assert table.next[0].startswith("/quest" if ending == "/fellowship" else "/fellowship")


def test_a_mission_of_the_heros_own_that_ends_in_the_wild_points_home(cards):
    cards("/accept Find my brother").set(place="North Moors")("/complete")
    assert cards.view.choices[0].label.startswith("Make for")


def test_the_turn_is_nowhere_until_its_stage(table):
    at_the_site(table)("/proceed")
    script = load(episode_index().by_id[root(table).foreshadowed["turn"]])
    assert script.header.keys["sign"].split("{")[0] in table.text
    words = max(re.split(r"[{}\n\"'’“”]", script.passages[script.start].beats[0].text), key=len)
    assert len(words) > 10
    while leg(table) != "turn":
        for file in table.campaign.folder.rglob("*"):
            assert not file.is_file() or words.encode() not in file.read_bytes()
        for line in ("/mission", "/recap"):
            turn = table.campaign.submit(line)
            assert words not in json.dumps(turn_json(turn, table.view)) + repr(table.view)
        table("/proceed")
    assert words in table.text
    assert root(table).stages >= 3


def test_the_player_may_wander_off_and_return(cards):
    place = woven(table := at_the_site(cards)("/proceed")).place
    table("/scene Elsewhere", "I turned aside.").set(place="Bree")
    assert table.next[0] == f"/journey {place}"
    assert place in table.refused("/attempt 1")
    assert table.set(place=place).next[0] == "/attempt 1"


def test_a_successor_takes_up_the_mission_of_a_hero_slain_in_it(cards):
    table = skip_to(at_the_site(cards, foe="9 Great Cave-trolls"), "foe")
    assert table.view.choices[1].label == "Fight, at your peril"
    assert table("/attempt 2").view.doing == ["fight"]
    table("/wound = eye", "/rescue doubtful = 1").reopen()
    assert "Who takes it up" in table.view.question
    follow(table)
    assert "A mission lies unfinished" in table.journal
    assert f"{table.sheet['name']} f" in table.annal


def test_one_who_fails_to_slip_by_must_fight_or_give_ground(cards):
    table = roll(skip_to(at_the_site(cards), "foe"), 40)
    assert [offer.label for offer in table.view.choices[:2]] == ["Fight", "Give ground"]
    assert root(table("/attempt 2")).footing == -1


@pytest.mark.parametrize(
    ("rolls", "words", "dice"),
    [((1,), None, ""), ((1, 1), "in your favour", " +1d"), ((40,), "against you", " -1d")],
)
def test_the_stages_bear_on_the_last(cards, rolls, words, dice):
    table = at_the_site(cards)
    for tn in rolls:
        roll(table("/proceed"), tn)
    skip_to(table, "heart")
    assert re.findall(r"now tells (.*)\.", table.text) == ([words] if words else [])
    assert table.view.choices[0].detail == f"/roll stealth{dice}"


def test_proceeding_takes_the_way_of_success_and_wins_no_footing(cards):
    table = at_the_site(cards)("/proceed", "/proceed")
    assert "The outer went well." in table.text
    assert (root(table).stages, root(table).footing) == (2, 0)


@pytest.mark.parametrize(
    ("voice", "stealth", "offered"), [("asks", 5, True), ("asks", 0, False), ("tells", 5, False)]
)
def test_passing_is_offered_only_to_a_writer_beside_an_easy_roll(cards, voice, stealth, offered):
    table = with_voice(at_the_site(cards), voice).set(stealth=stealth)("/proceed")
    assert ("/proceed" in table.next) == offered
    assert ("Why?" in table.text) == (voice == "asks")
    assert "went well" in table("/proceed").text


def test_a_stage_can_be_drawn_again_until_it_is_tried(cards):
    table = at_the_site(cards)("/proceed")("/otherwise")
    assert table.fact("episode")["name"] != "My outer"
    assert (leg(table), root(table).stages) == ("outer", 1)
    roll(skip_to(table, "foe"), 40).refused("/otherwise")


def test_another_prompt_is_not_offered_when_no_other_stage_fits(shipped, cards):
    for file in shipped.glob("*.md"):
        if file.name != "plain.md":
            file.unlink()
    table = with_voice(at_the_site(cards), "asks")("/proceed")
    assert "/otherwise" not in table.next
    assert "No other stage" in table.refused("/otherwise")


@pytest.mark.parametrize("line", ["/forsake", "/let-go Find", "/close Find", "/unweave"])
def test_the_plot_stops_however_the_mission_is_laid_down(table, line):
    at_the_site(table)("/proceed", line)
    assert "No woven mission" in table.refused("/proceed")
    assert not any(line.startswith("/attempt") for line in table.next)
    assert not table.campaign.save.records("passage")


@pytest.mark.parametrize("game", ["strider", "there-and-back-again"])
def test_a_wandering_bot_meets_no_refused_offer(begin, game):
    table = silenced(begin(game=game))("/quest", "/accept")
    with_voice(table, "asks").set(place=woven(table).place)
    extra = ["/proceed", "/attempt 2", "/undo", "/abandon", "/otherwise", "/twist", "/not-them"]
    table.wander(5, 60, extra)
    assert "Stage 1" in table.journal


def test_the_mission_in_hand_is_not_offered_as_a_neglected_thread(table):
    assert "/pursue" not in table("/quest", "/accept").next
    assert table("/thread Wolves", "/pursue").view.scene == "Wolves"
    assert "/pursue" in table("/end", "/close wolves", "/unweave").next


def at_a_stage_with(table, home, line):
    install(home, CARDS.replace("- Creep", f"- Long `{line}` [a](#well), [b](#ill)\n- Creep"))
    silenced(table)("/quest", "/accept").set(place=woven(table).place)
    return table("/proceed")


@pytest.mark.parametrize(
    ("game", "rousing"), [("strider", "enhearten"), ("first-edition", "inspire")]
)
def test_a_council_is_ranked_by_how_well_the_hero_speaks(begin, home, game, rousing):
    table = at_a_stage_with(begin(game=game), home, "/parley").set(stealth=2)
    speech = ("courtesy", "awe", "riddle", "persuade", rousing, "insight", "song")
    assert table.set(**dict.fromkeys(speech, 0)).view.choices[0].label == "Creep"
    assert table.set(**dict.fromkeys(speech, 4)).view.choices[0].label == "Long (council)"


@pytest.mark.parametrize("line", ["/parley", "/toil craft"])
def test_a_way_of_several_rolls_shows_the_chance_that_it_opens_with(table, home, line):
    way = next(o for o in at_a_stage_with(table, home, line).view.choices if "Long" in o.label)
    assert f"{percent(way.chance)} to win" in table(way.line).view.question


@pytest.mark.parametrize("game", GAMES)
def test_a_thread_of_the_players_is_woven_into_a_mission(begin, game):
    table = silenced(begin(game=game))("/thread Look at the old well", "/person Grol")
    table("/weave Look at the old well against Grol")
    assert table.next[0] == f"/journey {woven(table).place}"
    table.set(place=woven(table).place)
    assert "bidding of Grol" in table("/proceed").text
    while woven(table):
        table("/proceed")
    assert "fulfils a mission: Look at the old well." in table.annal


def test_a_woven_thread_lies_where_the_player_says(table):
    table("/thread Hunt the white warg", "/weave white warg at Weathertop")
    assert (woven(table).place, woven(table).errand.aim) == ("Weathertop", "hunt")
    assert "in hand" in table.refused("/weave white warg")
    assert "There is no place" in table("/unweave").refused("/weave white warg at Atlantis")


@pytest.mark.parametrize("ending", ["/complete", "/forsake"])
def test_a_woven_question_with_clues_waits_for_its_answer(table, ending):
    table("/clue Who took the bell?: a coiled rope", "/clue bell: a wet footprint", "/weave bell")
    assert "Still to be answered" in table(ending).text
    assert not woven(table)
    assert "No mission" in table.refused("/complete")
    offer = table.view.drafts[1]
    assert offer.line.startswith("/theory")
    table(f"{offer.line}the miller = 9")
    assert offer not in table.view.drafts
    assert any(line.startswith("/close #") for line in table.next)


@pytest.mark.parametrize(
    ("place", "folk"), [("Grey Havens", "Elf"), ("Rivendell", "Elf"), ("Erebor", "Dwarf")]
)
def test_errands_among_elves_and_dwarves_come_from_people_who_might_be_there(table, place, folk):
    table.set(place=place)
    ctx = table.campaign.snapshot()
    with ctx.scope():
        assert {some_sender(ctx) for _ in range(12)} == set(errands().senders_among[folk])


def test_a_plots_first_fact_names_only_the_people_who_are_known(table):
    table.set(place="Bree")
    table("/episode The lamp that wants no oil")
    table("/accept")
    ctx = table.campaign.snapshot()
    hidden = {one["name"] for one in ctx.records.raw(Subject).values() if one.get("unmet")}
    people = {role.name for role in root(table).cast.values() if role.sort == "person"}
    cast = set(table.fact("episode")["cast"])
    assert hidden
    assert cast
    assert cast <= people - hidden


def test_a_storys_hurt_reads_as_a_loss_and_not_as_an_edit(table, home):
    install(home, "---\nwhen: arrival\n---\n# Fall\n\n## Pit\nDown.\n\n```do\n/hurt light\n```\n")
    assert table("/episode Fall").fact("set")["text"] == "Endurance -3: 23"
    assert "is set to 20 (it was 23)" in table("/set endurance 20").text
