import re
import shutil

import pytest

from tests.soak.damage import played
from tests.table import Table
from tor_tui.campaign import library
from tor_tui.campaign.campaign import Campaign
from tor_tui.common import files
from tor_tui.common.errors import Refusal


def story(folder):
    kinds = ("prose", "scene", "chapter")
    past = Campaign(folder, read_only=True).past
    return [(e.id, e.kind, e.day, e.text) for e in past.after() if e.kind in kinds]


@pytest.mark.parametrize("lost", [[1], [2], [3], [1, 2, 3]])
def test_an_old_volume_with_no_copy_costs_neither_its_words_nor_the_years_after_it(lost):
    folder = played()
    whole = story(folder), Campaign(folder, read_only=True).view
    annal = (folder / "tale-of-years.md").read_bytes()
    for number in lost:
        for path in [*folder.rglob(f"000{number}.json"), *folder.rglob(f"played-{number}-*")]:
            path.write_text("{")
    assert "All later play is kept" in library.mend("tale")[0]
    assert (story(folder), Campaign(folder, read_only=True).view) == whole
    assert (folder / "tale-of-years.md").read_bytes() == annal
    shutil.rmtree(folder / "save" / "index")
    with Campaign(folder) as campaign:
        assert not campaign.notices
        assert all(name in Table(campaign)("/people").text for name in ("Nali", "Edda", "Wat"))
        while (turn := campaign.submit("/undo")).ok:
            pass
        assert turn.refusal == "There is nothing to undo."


@pytest.mark.parametrize("lost", [[1], [2], [4], [2, 4]])
def test_a_clone_has_neither_copies_nor_indexes_and_still_keeps_every_passage(lost):
    folder = played()
    passages = [text for _, kind, _, text in story(folder) if kind == "prose"]
    for cache in ("copies", "index"):
        shutil.rmtree(folder / "save" / cache)
    for number in lost:
        (folder / "save" / f"000{number}.json").write_text("")
    library.mend("tale")
    assert [text for *_, text in story(folder) if text in passages] == passages
    assert library.check("tale") == []


def test_a_fault_in_the_program_is_not_taken_for_damage(table, monkeypatch, faults):
    table.campaign.close()
    monkeypatch.setattr("tor_tui.campaign.build_view.offers", lambda ctx: {}["oops"])
    with pytest.raises(Refusal, match="A fault in the program keeps"):
        library.mend(table.view.title)
    assert not (table.campaign.folder / "save" / "damaged").exists()
    assert faults()


def test_markdown_cut_short_is_not_taken_for_an_edit(table):
    whole = table("The first half, and the second.").journal
    (path,) = (table.campaign.folder / "journal").iterdir()
    path.write_text(whole.partition(", and the")[0], encoding="utf-8")
    assert "was cut short" in table.reopen().campaign.notices[0]
    assert table.journal == whole


def test_windows_is_given_time_to_let_go_of_a_file(tmp_path, monkeypatch):
    replace, refusals = files.Path.replace, [PermissionError(), PermissionError()]

    def held(self, target):
        if refusals:
            raise refusals.pop()
        return replace(self, target)

    with monkeypatch.context() as patch:
        patch.setattr(files.Path, "replace", held)
        patch.setattr(files.sys, "platform", "win32")
        files.write_atomic(tmp_path / "file", b"kept")
    assert (tmp_path / "file").read_bytes() == b"kept"


def test_a_kill_just_after_undoing_a_chapter_sets_nothing_aside(table, monkeypatch):
    table("/chapter Rain", "It rained.", "/undo")
    with monkeypatch.context() as killed:
        killed.setattr("tor_tui.campaign.sync.mirror.Mirror.update_markdown", lambda mirror: None)
        killed.setattr(
            "tor_tui.campaign.sync.file_state.FileStates.write_cache", lambda file_states: None
        )
        table("/undo").campaign.close()
    assert table.reopen().campaign.notices == []
    assert "Rain" not in table.journal


def test_a_record_that_cannot_be_read_is_found_and_mended(table):
    table("/person Hador", "Rain.").campaign.close()
    volume, name = table.campaign.folder / "save" / "0001.json", table.campaign.folder.name
    volume.write_bytes(volume.read_bytes().replace(b'"sort":"person"', b'"sort":7'))
    assert [found.why for found in library.check(name)] == ["one of its records cannot be read"]
    library.mend(name)
    assert "Hador" in table.reopen()("/people").text


def test_a_line_whose_record_is_spoilt_is_not_undone(table):
    table("/set hope 3").campaign.close()
    path = table.campaign.save.newest.path
    data = path.read_bytes()
    path.write_bytes(re.sub(rb'"old":\d+(?=,"new":3})', b'"old":[]', data))
    assert "its record is spoilt" in table.reopen().refused("/undo")
