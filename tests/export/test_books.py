import posixpath
import random
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZIP_STORED, ZipFile

import pytest

from tor_tui.campaign.past_states import look_back
from tor_tui.export.books.map_content import Roads
from tor_tui.games import GAMES, game_named

SUFFIXES = (".md", ".html", ".epub", ".pdf")
EPUBCHECK = Path("/usr/share/java/epubcheck.jar")
AWKWARD = [
    "<script>alert(1)</script>",
    '<img src="http://a.invalid/x" onerror="b">',
    "--> ]]> <!x R&D",
    '#read("book.typ") $5 @bilbo // rest',
    "a -- b ... ~ = c",
]


def go(table, line):
    table(line)
    while table.campaign.snapshot().innermost:
        table(table.next[0])
    return table


@pytest.fixture
def tale(begin):
    table = begin("Long Road", hero="blank")
    table("/set name Halvar", "/scene The Inn", "[[Hador|The stranger]] sat *apart*.")
    table("/note A private word on [[Ulf]].", "/roll awareness = 5", "/end Halvar meets a man.")
    table("/set hope 4", "/set date 3 Rethe 2966", "/scene The Ford", "Hador spoke of Rivendell.")
    return table("/set shadow 3", "/end The ford is crossed.")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_has_every_part(tale, printed, suffix):
    book = printed(tale, suffix, private=True, reading="full")
    parts = ["Long Road", "The tale of Halvar", "2965–2966", "Contents", "The Roads Travelled"]
    parts += ["The stranger sat apart.", "A private word on Ulf.", "Awareness:", "Hador spoke"]
    parts += ["The hero's sheet on 3 Rethe 2966", "Hope and Shadow", "The Tale of Years"]
    rest = book.text
    for part in (*parts, "Halvar meets a man.", "Index of People and Places", "Hador", "Rivendell"):
        assert part in rest
        rest = rest.split(part, 1)[1]
    assert not re.search(r"\[\[|Add a Virtue|Save the hero|Choose a Patron", book.text)
    assert book.notices == []


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_story_alone_has_no_aside_and_no_rule(tale, printed, suffix):
    text = printed(tale("/jot Hador is a spy"), suffix, reading="story").text
    assert "The stranger sat apart." in text
    assert not re.search("private word|Ulf|Awareness: [0-9]|is set to|a spy", text)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_players_text_stays_text(begin, printed, suffix):
    table = begin("<b>Tale & #co")
    for text in AWKWARD:
        table(f"/scene T {text}", f"P {text}", f"/end D {text}")
    table("/set name <i>Me", "/person <u>Him", "See ![my map](http://a.invalid/m.png) &#27;")
    book = printed(table, suffix, reading="full")
    for text in AWKWARD:
        assert all(f"{lead} {text}" in book.text for lead in "TPD")
    assert all(text in book.text for text in ("<b>Tale & #co", "<i>Me", "<u>Him", "my map (http"))
    assert not {"script", "u"} & set(book.tags)
    assert not [link for link in book.links if ":" in link]


def test_markdown_reads_as_the_page_does_and_loses_no_word(table, printed):
    chance = random.Random(1)
    marks = [*"*_`#>-+=[]()<|~\\!\n", "\n\n", "**", "~~", "```", "1.", "\n- ", "\n> ", "\n    "]
    words = [f"w{number}x" for number in range(480)]
    for first in range(0, len(words), 8):
        typed = ("".join(chance.choices([*marks, " "], k=3)) + w for w in words[first : first + 8])
        table("/write " + " ".join(typed))
    table(">" * 30 + " deep", "[named]: somewhere")
    page, markdown = (printed(table, s).between("year-1", "sheet") for s in (".html", ".md"))
    assert [word for word in (*words, "deep", "[named]: somewhere") if word not in page] == []
    assert re.split(r"w\d+x", page)[1:] == re.split(r"w\d+x", markdown)[1:]


def test_edits_and_undo_are_honoured(tale, printed):
    tale("Frist.", "/edit First.", "Struck.", "/strike", "/annal Undone [[Deed]].", "/undo")
    text = printed(tale).text
    assert "First." in text
    assert not re.search("Frist|Struck|Undone|Deed", text)


def test_a_span_of_years_ends_with_the_hero_as_they_then_stood(tale, printed):
    early, late = (printed(tale, years=years).text for years in ("2965", "2966-"))
    assert all(text in early for text in ("The Inn", "meets a man", "Hope 4 of 12", "Shadow 0"))
    assert not re.search("The Ford|is crossed|2966", early)
    assert "Shadow 3" in late
    assert not re.search("The Inn|meets a man|Year 2965", late)


def test_the_chart_follows_the_lines_that_stand(tale):
    tale("/set hope 9", "/undo", "/set hope 1")
    _, readings = look_back(tale.campaign.save, range(9999), ("hope", "shadow"), lambda *_: None)
    values = list(dict.fromkeys(tuple(reading.values) for reading in readings))
    assert values == [(12, 0), (4, 0), (4, 3), (1, 3)]
    assert (readings[0].at, readings[-1].at) == (0, 1)


def test_a_road_is_on_the_map_of_each_year_in_which_it_was_travelled(table, printed):
    go(table, "/journey Weathertop")("/set date 1 Astron 2966", "A quiet year.")
    go(table("/set date 1 Astron 2967"), "/journey Bree")
    ctx = table.campaign.snapshot()
    assert [len(Roads.of(ctx, range(y, y + 1)).tracks) for y in (2965, 2966, 2967)] == [1, 0, 1]
    drawn = printed(table).between("map", "year-1")
    assert all(name in drawn for name in ("Bree", "Weathertop", "leave the hero at Bree"))


def test_the_index_knows_other_names_and_tells_like_ones_apart(table, printed):
    table("/person Ned", "/person Ned Teasel", "/person Will", "/alias Will: Old Noakes")
    for text in ("Ned came.", "Ned Teasel will come.", "Old Noakes too.", "[[Will|He]] and Ned."):
        table("/scene", text)
    index = printed(table, reading="story", private=True).between("index")
    assert "Ned, 1, 4 Ned Teasel, 2 Will (also Old Noakes), 3–4 Places Bree, 1–4" in index


def test_the_index_does_not_take_a_namesakes_first_name_for_a_mention(table, printed):
    table("/person Joan Sallow")
    table("/scene", "Joan Thistlewool shoes the pony.", "Joan wants a penny.")
    table("/scene", "Joan is at her gate.", "/scene", "Joan Thistlewool waves, and Joan goes in.")
    assert "Joan Sallow, 2 Places" in printed(table, reading="story", private=True).between("index")


def test_the_pdf_index_gives_the_page(tale, printed):
    pages = printed(tale, ".pdf").pages
    number = next(at for at, page in enumerate(pages, 1) if "spoke of Rivendell" in page)
    assert re.search(rf"Rivendell, {number}\b", pages[-1])


def test_a_letter_that_the_pdf_cannot_print_is_named(table, printed):
    (notice,) = printed(table("Éowyn ß Ж \U0010fff0 \u0378"), ".pdf").notices
    assert re.findall(r"U\+(\w+)", notice) == ["0378", "10FFF0"]


def test_news_is_set_apart_and_an_author_is_credited(begin, printed):
    table = begin(adventure="a-penny-a-name", date="1 Astron 2988")("/wait 800")
    book = printed(table, reading="story")
    assert '<div class="author">' in book.markup and "from the adventure" in book.text
    assert '<dd class="world">❧ ' in book.markup


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_book_from_its_first_line(begin, printed, game):
    for hero in ("", "new"):
        table = begin(game=game, hero=hero)
        title = " and ".join(key.capitalize() for key in game_named(game).measures)
        assert title in printed(table, ".md", reading="story").text
    book = printed(table.wander(1, 40), ".pdf")
    assert title in book.text
    assert book.notices == []


@pytest.mark.parametrize("suffix", (".md", ".html"))
def test_every_link_leads_somewhere(tale, printed, suffix):
    book = printed(tale, suffix, reading="story")
    assert len(set(book.ids)) == len(book.ids)
    assert book.links
    assert {link.removeprefix("#") for link in book.links} <= set(book.ids)


@pytest.fixture
def epub(tale, printed, monkeypatch):
    monkeypatch.setattr("tor_tui.export.formats.epub._TOO_LONG", 4)
    blocks = "# Hador\n\n3. a[^1]\n   - [x] b\n\n> c\n\n```\nd\n```\n\n|e|\n|-|\n|f|\n\n[^1]: g"
    return printed(tale(*AWKWARD, blocks), ".epub").file


def test_an_epub_is_well_formed_and_its_links_hold_across_its_files(epub):
    with ZipFile(epub) as book:
        first, *rest = book.infolist()
        assert (first.filename, first.compress_type) == ("mimetype", ZIP_STORED)
        trees = {
            posixpath.basename(item.filename): ElementTree.fromstring(book.read(item))
            for item in rest
            if not item.filename.endswith(".css")
        }
    assert "year-2-2.xhtml" in trees
    held = {f"{name}#{node.get('id')}" for name, tree in trees.items() for node in tree.iter()}
    links = {
        name + link if (link := node.get("href")).startswith("#") else link
        for name, tree in trees.items()
        for node in tree.iterfind(".//{*}a")
    }
    assert links and links <= held


@pytest.mark.skipif(not (EPUBCHECK.exists() and shutil.which("java")), reason="needs EPUBCheck")
def test_an_epub_passes_epubcheck(epub):
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", EPUBCHECK, "--failonwarnings", epub]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr[:2000]


def test_two_heroes_each_have_a_sheet_and_the_chart_follows_the_first(table, printed):
    table("/set theme parchment", "/join marigold", "/set hope 1")
    text = printed(table, ".md").text
    assert "13 of 13" in text and "1 of 16" in text
    assert "Theme" not in text
    _, readings = look_back(table.campaign.save, range(9999), ["hope"], lambda *_: None)
    assert {reading.values[0] for reading in readings} == {13}


def test_a_book_does_not_end_on_a_chapter_with_no_title_and_nothing_in_it(table, printed):
    table("Rain fell.", "/fellowship yule")
    while table.view.doing:
        table("1")
    assert "Chapter 2" in table.journal
    assert "Chapter 2" not in printed(table, ".md", reading="story").text
    assert "Chapter 2" in printed(table("Spring came."), ".md", reading="story").text
