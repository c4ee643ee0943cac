import pytest

from tor_tui.tale.notes import file_stem


def notes(table):
    return {p.stem: p.read_text("utf-8") for p in (table.campaign.folder / "notes").glob("*")}


def test_each_name_has_a_note_that_follows_play_and_undo(table):
    table("[[The stranger]] waits.", "/thread Find him", "/jot stranger: Owes me a horse.")
    before = notes(table)
    assert list(before) == ["The stranger"]
    now = notes(table("/rename stranger to Hador"))
    assert now["Hador"].startswith('---\naliases:\n  - "The stranger"\n---\n')
    assert "Owes me a horse." in now["Hador"]
    assert "Another name of [[Hador]]." in now["The stranger"]
    assert notes(table("/undo")) == before
    assert notes(table("/forget stranger")) == {}


def test_the_players_own_text_outlasts_every_change(table):
    note = table("/person Hador").campaign.folder / "notes" / "Hador.md"
    text = note.read_text("utf-8").replace("2965.*", "2965.*\nTyped inside.")
    front = "---\ntags: [ranger]\naliases: [Old Grey, 'Ha, dor']\n---\n"
    note.write_bytes(f"{front}Above.\n{text}\nBelow.".replace("\n", "\r\n").encode("utf-8-sig"))
    for line in ("/alias Hador: Strider", "/jot Hador: Tall.", "/forget Hador", "/undo"):
        now = notes(table(line))["Hador"]
        for own in ("tags: [ranger]", "- Old Grey", "- 'Ha, dor'", "Above.", "inside.", "Below."):
            assert now.count(own) == 1, (line, own)
    assert now.count("in the tale since") == 1


@pytest.mark.parametrize(
    ("name", "stem"), [("../a/b: c?", "a b c"), ("Con", "_Con"), ("Éowyn", "Éowyn"), ("#1", "1")]
)
def test_a_notes_name_is_safe(name, stem):
    assert file_stem(name) == stem


def test_a_long_or_unsafe_name_is_an_alias(table):
    table("/person " + "語" * 200, "/place Who/what?")
    assert len(notes(table)) == 2
    assert '"Who/what?"' in notes(table)["Who what"]


def test_a_link_in_a_title_or_an_annal_line_is_a_link_too(table):
    table("/scene With [[Tom]]", "/end Met [[Wat|him]], not [[Ned]](x).", "/chapter Of [[Edda]]")
    annal = table.campaign.folder / "tale-of-years.md"
    annal.write_text(table.annal.replace("(x).", "(x).\n- 3 May. To [[Archet]]."), "utf-8")
    assert sorted(notes(table.reopen())) == ["Archet", "Edda", "Ned", "Tom", "Wat"]
    assert "## With [[Tom]]" in table.journal
    assert r"Met [[Wat|him]], not \[\[Ned\]\](x)." in table.annal
    assert "). To [[Archet]]." in table.annal
