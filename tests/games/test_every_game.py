"""One seeded bot plays every game, knowing only the offers and the lines that all games share."""

import pytest

from tor_tui.games import GAMES

TROUBLE = [
    "The road went on.",
    "/scene A halt",
    "/end It was a long day.",
    "/note Mind the ford.",
    "? likely Is it so?",
    "/lore",
    "/fortune",
    "/ill-fortune",
    "/revelation",
    "/journey Fornost 9 dark hard",
    "/journey Weathertop 5 border road",
    "/journey Bree",
    "/council",
    "/endeavour",
    "/fellowship",
    "/fellowship yule",
    "/shadow 3 dread",
    "/rest short",
    "/rest prolonged safe",
    "/wait 3",
    "/milestone",
    "/quest",
    "/thread The lost drover",
    "/person Nali",
    "/place The ford",
    "/find road",
    "/recap",
    "/sheet",
    "/set dice own",
    "/set dice program",
    "/set eye 17",
    "/abandon",
    "/undo",
    "/redo",
]

# Rolls, foes and mishaps go by each game's own names.
OWN_TROUBLE = {
    "strider": [
        "/roll awe hope",
        "/fight 2 orc soldier",
        "/journey Weathertop 5 border road forced",
        "/shadow 2 misdeed",
        "/wound",
    ],
    "first-edition": [
        "/roll song tn 16 +1d",
        "/fight 2 orc soldier, goblin",
        "/fight wolf leader, attercop ambushed",
        "/fight troll allies 2",
        "/shadow 3 anguish",
        "/wound",
        "/harm 9",
        "/set experience 20",
        "/train wisdom",
        "/train valour",
        "/treasure 9",
        "/task full defence",
        "/attack savage blow",
        "/conditions night",
        "/set endurance 0",
    ],
    "there-and-back-again": [
        "/roll scouting verse",
        "/roll magic",
        "/fight 2 goblins, goblin chief",
        "/fight spider",
        "/fight dragon",
        "/wound 2 poison",
        "/item a ring",
        "/companion Nali, healing",
        "/danger Wargs",
        "/set xp 9",
        "/turn-back",
    ],
    "fast-play": [
        "/roll stealth tn 15",
        "/fight 2 orcs, orc archer",
        "/fight spider at 40 yards",
        "/fight troll, uruk captain",
        "/move away",
        "/wound 25",
        "/turn-back",
    ],
}

LONGEST_PROCEDURE = 600
NEVER_FIRST = ("/flee", "/task escape", "/hope", "/fate", "/courage", "/abandon", "/undo")
NEVER_FIRST += ("/train", "/advance ")


def trouble(game):
    return TROUBLE + OWN_TROUBLE[game] * 2


def see_it_through(table):
    """Take the first offer until nothing is under way."""
    for _ in range(LONGEST_PROCEDURE):
        if not table.campaign.snapshot().state.stack:
            return
        assert not table.next[0].startswith(NEVER_FIRST)
        table(table.next[0])
    pytest.fail(f"The first offer never ends {table.view.doing}: {table.next[0]}")


@pytest.mark.parametrize("hero", ["", "new", "blank"])
@pytest.mark.parametrize("game", GAMES)
def test_every_offer_is_accepted_every_procedure_ends_and_undo_is_exact(begin, game, hero):
    table = begin(game=game, hero=hero)
    for stretch in range(3):
        table.wander(f"{game} {hero} {stretch}", 25, trouble(game))("A line to take back.")
        before = table.view, table.journal, table.annal
        table("/undo", "/undo", "/redo", "/redo").reopen()
        assert (table.view, table.journal, table.annal) == before
        see_it_through(table)


@pytest.mark.parametrize("game", GAMES)
def test_the_first_offer_ends_whatever_a_shared_line_begins(begin, game):
    table = begin(game=game)
    fight = next(line for line in OWN_TROUBLE[game] if line.startswith("/fight"))
    shared = [
        "/journey Fornost 9 dark",
        "/council",
        "/endeavour",
        "/fellowship yule",
        "/shadow 1 dread",
        fight,
    ]
    for line in shared:
        see_it_through(table(line))


@pytest.mark.parametrize("game", GAMES)
def test_plain_words_answer_a_question_of_creation_and_a_sentence_stays_prose(begin, game):
    table = begin(game=game, hero="new")
    while not any("name" in o.label and o.draft for o in (*table.view.choices, *table.view.drafts)):
        table("/choose")
    assert table("It was raining.").fact("prose")
    assert not table("Odo Proudneck").has(name="Odo Proudneck").all("prose")


@pytest.mark.parametrize("game", GAMES)
def test_an_adventure_may_use_every_line_that_games_share(begin, game, tmp_path):
    tale = tmp_path / "inn.md"
    block = "/shadow 1 dread\n/rest short\n/wait 2\n/fellowship\n/flag rested"
    tale.write_text(
        f"# The Inn\n\n## Door\n```do\n{block}\n```\n\n"
        "- Plead `/council` [yes](#yard), [no](#yard)\n\n"
        "## Yard\n- Dig `/endeavour` [yes](#end), [no](#end)\n\n## End\nAll is done.\n"
    )
    table = begin(game=game)
    day = table.campaign.snapshot().state.day
    table(f"/adventure {tale}")
    for _ in range(LONGEST_PROCEDURE):
        if "adventure" in table.view.doing:
            table(table.next[0])
    assert "All is done." in table.journal
    assert table.campaign.snapshot().state.day >= day + 9


@pytest.mark.parametrize(
    ("game", "key"), [("strider", "culture"), ("first-edition", "culture"), ("fast-play", "folk")]
)
def test_a_people_set_by_hand_brings_its_starting_eye_unless_the_eye_has_moved(begin, game, key):
    table = begin(game=game).set(**{key: "hobbit"}).has(eye=0)
    table.set(**{key: "dwar"}).has(eye=1).set(eye=5, **{key: "hobbit"}).has(eye=5)
