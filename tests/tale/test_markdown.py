import pytest
from markdown_it import MarkdownIt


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


@pytest.mark.parametrize("slashes", range(4))
def test_html_stays_text_behind_any_number_of_backslashes(table, slashes):
    page = MarkdownIt().render(table("A " + "\\" * slashes + "<script>").journal)
    assert "A " + "\\" * (slashes // 2) + "&lt;script&gt;" in page
