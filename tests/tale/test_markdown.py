from markdown_it import MarkdownIt


def test_a_line_added_by_hand_survives(table):
    table("First.")
    (file,) = (table.campaign.folder / "journal").iterdir()
    file.write_text(file.read_text(encoding="utf-8") + "\nAdded by hand.\n", encoding="utf-8")
    table("Second.", "/annal A deed.").reopen()("Third.")
    for kept in "First.", "Added by hand.", "Second.", "Third.":
        assert kept in table.journal


def test_a_changed_annal_stays_and_writing_goes_on_beside_it(table):
    annal = table.campaign.folder / "tale-of-years.md"
    annal.write_text("Mine.")
    assert "tale-of-years-2.md" in table("/annal A deed.").text
    assert annal.read_text() == "Mine."
    assert "A deed." in annal.with_stem("tale-of-years-2").read_text(encoding="utf-8")


def test_no_entry_spills_into_the_next(table):
    table("/scene <b>[/] *A* #", "```\nopen fence", "<!-- open comment", "<script>", "/annal _x_")
    page = MarkdownIt().render(table("The end.").journal)
    assert "<h2>&lt;b&gt;[/] *A* #</h2>" in page
    assert "&lt;script&gt;" in page
    assert "<p>The end.</p>" in page
    assert "_x_" in MarkdownIt().render(table.annal)


def test_a_chapter_has_a_file_whose_name_is_safe(table):
    table("/chapter ../../Éowyn's: Way?")
    names = sorted(path.name for path in (table.campaign.folder / "journal").iterdir())
    assert names == ["001-chapter-1.md", "002-eowyns-way.md"]
