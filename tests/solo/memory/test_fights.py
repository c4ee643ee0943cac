import re

import pytest

from tor_tui.solo.memory.memories import Remembered
from tor_tui.solo.memory.subjects import subjects

FOES = {
    "strider": "Footpad",
    "first-edition": "bandit as orc soldier",
    "there-and-back-again": "robber toughness 1 harm 1",
    "fast-play": "robber defence 2 health 1 levels 1",
}


def outcome(table):
    ctx = table.campaign.snapshot()
    return subjects(ctx, "person")[0].fate, [one.word for one in ctx.records.all(Remembered)]


def take(table, label):
    return table(next(offer.line for offer in table.view.choices if label in offer.label))


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ("slain", ("dead", ["slew"])),
        ("yields", ("alive", ["spared"])),
        ("flees", ("alive", ["escaped"])),
    ],
)
def test_the_end_sets_the_fate_and_leaves_a_memory(table, ruling, expected):
    table("/about Tom Ferny: fights Footpad", "/fight Tom Ferny", f"/foe 1 {ruling}")
    assert outcome(table) == expected


def test_one_who_is_beaten_and_does_not_live_was_slain_and_fights_no_more(table):
    table("/about Tom Ferny: fights Footpad", "/fight Tom", "/foe 1 yields")
    assert outcome(take(table, "does not live")) == ("dead", ["slew"])
    assert "is dead" in table.refused("/fight Tom Ferny")


def test_a_nameless_ruffian_who_lives_can_be_named(table):
    table("/fight Footpad", "/foe 1 flees")
    assert outcome(take(table, "Learn the Footpad's name")) == ("alive", ["escaped"])


def test_a_council_won_at_a_price_leaves_a_debt(table):
    table("/person Hador", "/council outrageous a boat from Hador")
    while "/refusal" not in table.next:
        table(f"{table.next[0]} = 9" if table.view.choices[0].chance is None else table.next[0])
    assert outcome(table("/price a year's service")) == ("alive", ["owes"])


@pytest.mark.parametrize("game", FOES)
def test_a_person_can_be_fought_in_every_game(begin, game):
    table = begin(game=game)("/person Tom Ferny")
    assert "fights" in table.refused("/fight Tom Ferny")
    table.refused("/about Tom Ferny: fights Snark")
    assert "Tom Ferny" in table(f"/about Tom: fights {FOES[game]}", "/fight Tom Ferny").text
    for _ in range(60):
        if "fight" in table.view.doing:
            table(table.next[0])
    assert outcome(table) in (("alive", ["spared"]), ("dead", ["slew"]))


@pytest.mark.parametrize("game", FOES)
def test_a_line_and_a_sentence_begin_with_a_capital_whatever_the_foe_is_called(begin, game):
    table = begin(game=game)(f"/about the Cold Steward: fights {FOES[game]}")
    table("/fight the Cold Steward")
    for _ in range(12):
        if "fight" in table.view.doing:
            lines = [fact["text"] for fact in table("1").facts] + [table.view.question]
            assert not [line for line in lines if re.search(r"(^|[.!?] )the ", line)]
    assert "the Cold Steward" in table.journal
