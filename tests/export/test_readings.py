"""The three readings of a book, its page of people, and a PDF that is set in batches."""

import pytest
from pypdf import PdfReader

from tests.frozen import unpack
from tests.table import Table
from tor_tui.campaign.campaign import Campaign
from tor_tui.cli import main
from tor_tui.common.files import ASSETS
from tor_tui.engine.readings import RUMOUR_QUESTION
from tor_tui.export.formats import pdf_batches

PROSE, ASIDE, ROLL = "The gate stood open.", "Buy ink.", "Awareness:"
QUESTION, NARRATION, FIGHT = "Is it locked? Yes", "Nothing stirs in this lean", "an Orc soldier at"


@pytest.fixture
def played(plain):
    plain("/scene The gate", PROSE, f"/note {ASIDE}", "? Is it locked? = 9", "/scene Only dice")
    plain("/roll awareness = 9 3 3", "/scene The yard", "/fight orc soldier", "/foe 1 slain")
    return plain.set(dice="own", narrator="silent")("/journey Farhill 9", "/march = 9 3 3", "= 5 1")


@pytest.mark.parametrize("private", [False, True])
def test_each_reading_holds_its_own_whatever_is_private(played, printed, private):
    def held(reading):
        story = printed(played, reading=reading, private=private).between("year-1", "sheet")
        assert (ASIDE in story) == private
        wanted = (PROSE, QUESTION, NARRATION, FIGHT, ROLL, "The yard", "Only dice")
        return [words for words in wanted if words in story.replace(" (middling)", "")]

    assert held("story") == [PROSE]
    assert held("") == held("tale") == [PROSE, QUESTION, NARRATION, FIGHT, "The yard"]
    assert len(held("full")) == 7


def test_the_flag_of_the_story_alone_is_the_story_reading(played, tmp_path):
    books = []
    for number, flags in enumerate((["--story-only"], ["--reading", "story"], [])):
        assert main(["export", "tale-1", str(tmp_path / f"{number}.md"), *flags]) == 0
        books.append((tmp_path / f"{number}.md").read_text(encoding="utf-8"))
    assert books[0] == books[1] != books[2]


def test_a_released_fight_is_told_by_its_first_and_last_lines(home, printed):
    unpack(ASSETS.parent / "saves" / "format-1" / "strider.tar.xz", home)
    for folder in sorted(path.parent for path in home.glob("*/save")):
        campaign = Campaign(folder, read_only=True)
        if ends := [entry.text for entry in campaign.past.after() if entry.kind == "fight_end"]:
            story = printed(Table(campaign)).between("year-1", "sheet")
            assert "A fight: " in story and ends[0] in story and "Round 1" not in story
            return
    pytest.fail("No frozen campaign has a finished fight.")


@pytest.fixture
def peopled(plain):
    plain("[[Col]] and [[Hador]] met [[Saruman|a grey stranger]].", "/person Unmet")
    for fact in ("folk Hobbit", "home Staddle", "secret He stole it", "wants a pony", "dead"):
        plain(f"/about Col: {fact}")
    plain("/remember saved Col", "/remember moot-debt Col", "/remember betrayed Col, Saruman")
    return plain("/remember robbed Col, Unmet", "/about Saruman: gone", "/jot Col: limps")


@pytest.mark.parametrize("suffix", [".html", ".md", ".epub", ".pdf"])
def test_the_page_of_people_says_what_became_of_them_and_no_secret(peopled, printed, suffix):
    text = printed(peopled, suffix).text
    page = text.rsplit("The People of the Tale", 1)[1].split("The hero's sheet")[0]
    for words in ("a Hobbit of Staddle", "Wanderer saved Col (2965).", "Did not live"):
        assert words in page
    for words in ("stole", "pony", "limps", "moot", "Saruman", "Unmet", "betrayed", "Went away"):
        assert words not in text


def test_the_page_of_people_joins_no_two_names_and_tells_no_later_fate(peopled, printed):
    peopled("/wait 400", "Spring.")
    assert "Did not live" not in printed(peopled, years="2965").text
    peopled("/alias Col: the Thief", "The Thief ran.")
    assert "Staddle" not in printed(peopled).between("year-1")


def test_a_pdf_set_in_batches_has_the_same_words_and_points_to_the_right_pages(
    plain, printed, monkeypatch
):
    for number in range(1, 5):
        plain(
            f"/scene Scene {number}",
            f"[[Guest{number}]] came.^[Note {number}.] {'rain ' * 400}",
        )
    plain("/wait 400", "/scene Scene 5", "[[Guest5]] came.")
    monkeypatch.setattr(pdf_batches, "LONGEST_WHOLE", 0)
    monkeypatch.setattr(pdf_batches, "BATCH", 1500)
    book = printed(plain, ".pdf")
    assert book.text.count("rain") == 1600 and "Note 4." in book.text
    for number in range(1, 6):
        page = next(at for at, text in enumerate(book.pages, 1) if f"Guest{number} came" in text)
        assert f"Guest{number}, {page}" in book.pages[-1]
    assert "Scene 5" in str(PdfReader(book.file).outline)


def test_the_tale_tells_a_journey_event_once(plain, printed):
    table = plain.set(dice="own")("/journey Farhill 9", "/march = 9 3 3", "= 5 1")
    assert NARRATION in table.text
    telling = next(entry.text for entry in table.campaign.save.after() if entry.data.get("when"))
    book = printed(table).between("year-1", "sheet")
    assert NARRATION not in book
    assert telling[:12] in book


@pytest.mark.parametrize("written", [False, True])
def test_the_tale_keeps_a_rumours_words_only_if_they_are_written_from(plain, printed, written):
    plain(PROSE, f"/lore {RUMOUR_QUESTION}", *(["Wolves, they say."] if written else []))
    assert (RUMOUR_QUESTION in printed(plain).between("year-1", "sheet")) == written
