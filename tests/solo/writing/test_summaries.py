"""One sentence for each procedure, and what enters the Tale of Years."""

import re
from string import Formatter

import pytest

from tor_tui.content.shipped import shipped_table
from tor_tui.games import GAMES
from tor_tui.solo.writing.sentences import Sentences, band_in_sentence, sentence

FOES = {"strider": "orc soldier", "first-edition": "orc soldier", "fast-play": "orc"}


def see_through(table, line):
    facts = table(line).facts
    while table.campaign.save.head.state["stack"] and not table.view.guided:
        facts += table(table.next[0]).facts
    return facts


def deeds(table):
    return [entry.text for entry in table.campaign.past.after() if entry.kind == "deed"]


def own_line(table):
    return [draft.line for draft in table.view.drafts if draft.line.startswith("/edit")]


@pytest.mark.parametrize("game", GAMES)
def test_each_procedure_ends_in_one_sentence_that_covers_its_lines(begin, game):
    table = begin(game=game)
    lines = ["/council the toll", "/endeavour the bridge", "/journey Farhill 3"]
    for line in [*lines, f"/fight {FOES.get(game, 'goblin')}"]:
        facts, doing = see_through(table, line), line.split()[0][1:]
        (summary,) = (fact for fact in facts if fact.get("of") == doing)
        assert table.sheet["name"] in summary["text"] and summary["text"].endswith(".")
        inside = [e for e in table.campaign.past.after() if summary["sums_up"] in e.within]
        assert [e.id for e in inside] == list(range(summary["sums_up"], summary["id"] + 1))
    assert any("blow" in fact for fact in facts)
    assert "Farhill" not in " ".join(text for text in deeds(table) if "days" in text)


def test_an_abandoned_procedure_is_summed_up_too_unless_it_never_began(plain):
    assert "goes no further" in plain("/fight orc soldier", "/abandon").fact("summary")["text"]
    assert not plain("/journey Farhill 9", "/abandon").all("summary")


def test_the_same_thing_is_told_in_other_words_each_time(plain):
    for _ in range(4):
        plain("/fight orc soldier", "/foe 1 slain")
    assert len(set(deeds(plain)[-4:])) == 4


def test_every_wording_is_a_whole_sentence_for_one_hero_or_two(plain):
    ctx = plain.campaign.snapshot()
    ctx.state.heroes = [ctx.state.hero] * 2
    for company in ([], [0, 1]):
        ctx.state.company = company
        for key, wordings in shipped_table("solo/sentences", Sentences).sentences.items():
            fields = {name for text in wordings for _, name, *_ in Formatter().parse(text) if name}
            words = dict.fromkeys(fields, "x") | {"words": "x."}
            told = {sentence(ctx, key, **words) for _ in wordings}
            assert len(told) == len(wordings) > 1, key
            assert all(re.fullmatch(r"[A-Z][^\[\]{}|]*\.", text) for text in told), told


def test_an_article_has_a_capital_only_where_it_begins_the_sentence(plain):
    ctx = plain.campaign.snapshot()
    for _ in range(4):
        text = sentence(ctx, "sent", sender="An old Ranger", errand="go")
        assert text.startswith("An old Ranger") or " an old Ranger" in text


def test_numbers_of_foes_are_words_and_their_labels_are_not():
    assert (
        band_in_sentence("2 Orcs, 21 Wolves and Spy 7") == "two Orcs, twenty-one wolves and Spy 7"
    )


def test_a_blow_is_told_before_its_numbers(plain):
    plain("/fight close orc soldier", "/attack = 8 4 4")
    assert re.search(
        r"^Wanderer [^:]* the Orc soldier[^:]*\. \w+ \(.*\): 16 against", plain.text, re.M
    )
    assert plain.fact("roll")["blow"] in plain.reopen().journal


def test_a_great_journey_enters_the_tale_once_and_the_way_home_does_not(begin):
    table = begin(game="there-and-back-again")
    for place in ("Rivendell", "Hobbiton", "Rivendell"):
        see_through(table.set(toughness=30), f"/journey {place}")
    assert len([text for text in deeds(table) if " days" in text]) == 1


def test_a_draft_is_offered_for_the_players_own_line_and_never_comes_first(plain):
    plain("/fight orc soldier", "/foe 1 slain")
    number, text = plain.fact("deed")["id"], plain.fact("deed")["text"]
    assert own_line(plain) == [f"/edit {number} {text} "]
    assert not any(line.startswith("/edit") for line in plain.next)
    plain(f"/edit {number} I was lucky.")
    assert "I was lucky." in plain.annal and text not in plain.annal and not own_line(plain)


@pytest.mark.parametrize("game", GAMES)
def test_yule_enters_the_tale_and_asks_for_a_line(begin, game):
    table = begin(game=game, date="1 Blotmath 2965")("/fellowship yule")
    assert "The year 2965 ends" in table.annal and "Yule" in own_line(table)[0]


def test_oaths_deaths_and_rescues_enter_the_tale_but_old_history_does_not(plain):
    plain("/promise Bring Col home", "/person Col", "/regard Col as friend")
    plain("/about Col: captive", "/about Col: alive", "/about Col: dead", "/about Old Nob: dead")
    oath, freed, dead = deeds(plain)[1:]
    assert oath.endswith(": Bring Col home.") and "Col comes out of captivity" in freed
    assert dead == "Wanderer loses a friend: Col is dead." and dead in own_line(plain)[0]
