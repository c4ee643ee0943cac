"""Two histories of one campaign meet, by a sync tool, git or a backup."""

import json
import shutil
from pathlib import Path

import pytest

from tests.soak.kills import short_volumes
from tests.table import Table
from tor_tui.campaign import check, library
from tor_tui.campaign.campaign import Campaign
from tor_tui.common.errors import Refusal
from tor_tui.storage.identity import saved_marks
from tor_tui.storage.save import Save
from tor_tui.storage.volume import Volume

FORMAT_1 = Path(__file__).parents[2] / "saves" / "format-1" / "example"


@pytest.fixture(autouse=True)
def _short():
    with short_volumes():
        yield


@pytest.fixture
def two(begin, tmp_path):
    """A campaign, and its copy on another machine."""
    here = begin("tale")("It began at the ford.").campaign
    here.close()
    return here.folder, shutil.copytree(here.folder, tmp_path / "there")


def play(folder, *lines):
    with Campaign(folder) as campaign:
        return Table(campaign)(*lines)


def send(source, target, *patterns):
    for path in (path for pattern in patterns for path in source.glob(pattern) if path.is_file()):
        (to := target / path.relative_to(source)).parent.mkdir(exist_ok=True)
        shutil.copyfile(path, to)


def written(folder):
    """What follows the opening annal line and passage that `two` begins with."""
    past = Campaign(folder, read_only=True).past
    return [(e.kind, e.text) for e in past.after() if e.kind in ("prose", "note", "deed")][2:]


def kept(folder):
    return "".join(path.read_text("utf-8") for path in folder.glob("kept/*"))


def problems():
    return " ".join(map(str, check.check("tale").problems))


def filler(word, lines=8):
    return [f"{word} {number}." for number in range(lines)]


@pytest.mark.parametrize(
    "files", [["save/*.json"], ["save/*.json", "journal/*", "*.md"], ["**/*"]], ids=str
)
def test_what_a_replaced_save_held_is_kept_and_offered_back(two, files):
    here, there = two
    play(here, "Apples fell.", "/note He is the spy.", "/annal The ford is held.", "No.", "/undo")
    play(there, "Barley grew.")
    send(there, here, *files)
    assert "lacks 3 passages" in problems()
    table = play(here)
    (notice,) = table.campaign.notices
    assert "3 passages" in notice
    assert "Apples fell." in kept(here)
    assert "Apples" not in table.journal
    assert "Barley grew." in table.journal
    assert "holds 3 passages" in problems()
    assert "/reclaim" in table.next[1:]
    assert "/reclaim" in play(here, "Play went on.", "/reclaim", "/undo").next
    assert "/reclaim" not in play(here, "/reclaim").next
    assert written(here)[2:] == [
        ("prose", "Apples fell."),
        ("note", "He is the spy."),
        ("deed", "The ford is held."),
    ]
    assert problems() == ""
    assert play(here).campaign.notices == []


def test_a_journal_that_comes_without_its_save_is_offered_once_play_goes_on(two):
    here, there = two
    play(there, "Barley grew.", "/note He is the spy.")
    send(there, here, "journal/*")
    assert "holds 2 passages that the save lacks" in problems()
    assert "/reclaim" in play(here, "Apples fell.").next
    play(here, "/reclaim")
    assert written(here)[1:] == [("prose", "Barley grew."), ("note", "He is the spy.")]


def test_a_journal_that_lacks_this_historys_words_gives_way_at_once(two):
    here, there = two
    play(here, "Apples fell.")
    play(there, "Barley grew.")
    send(there, here, "journal/*")
    table = play(here)
    assert "Apples fell." in table.journal
    assert "Barley grew." in kept(here)
    assert "/reclaim" in table.next


def test_the_offer_can_be_declined(two):
    here, there = two
    play(here, "Apples fell.")
    play(there, "Barley grew.")
    send(there, here, "save/*.json")
    assert "/reclaim" not in play(here, "/reclaim none").next
    assert written(here) == [("prose", "Barley grew.")]
    assert "Apples fell." in kept(here)
    assert problems() == ""


def test_rewordings_and_jottings_come_back_and_what_is_private_stays_so(two):
    here, there = two
    aside = play(here, "/person Hador", "/note A secret.").facts[-1]["id"]
    send(here, there, "**/*")
    play(here, f"/edit {aside} A darker secret.", "/jot Hador: owes a horse")
    play(there, "Barley grew.")
    send(there, here, "save/*.json")
    play(here, "/reclaim")
    assert set(written(here)[2:]) == {("note", "A darker secret."), ("note", "Hador: owes a horse")}


def test_a_conflict_copy_and_both_sides_of_a_conflict_in_git_are_read(two):
    here, there = two
    play(here, "Apples fell.")
    play(there, "Barley grew.")
    volume = here / "save" / "0001.json"
    shutil.copyfile(
        there / "save" / "0001.json", copy := volume.with_stem("0001 (conflicted copy)")
    )
    assert "Barley grew." in play(here, "/reclaim").journal
    copy.unlink()
    play(there, "Corn stood.")
    sides = volume.read_bytes(), (there / "save" / "0001.json").read_bytes()
    volume.write_bytes(b"<<<<<<< HEAD\n%s\n=======\n%s\n>>>>>>> theirs\n" % sides)
    library.mend("tale")
    play(here, "/reclaim")
    assert [text for _, text in written(here)] == ["Apples fell.", "Barley grew.", "Corn stood."]


def test_caches_of_another_history_are_rebuilt(two):
    here, there = two
    play(here, "/person Edda", "One.", "/edit Apples fell.", *filler("Rain"))
    play(there, "/person Wat", "One.", "/edit Barley grew.", *filler("Rain"))
    send(there, here, "save/*.json", "journal/*")
    people = play(here, "/people").text
    assert "Wat" in people
    assert "Edda" not in people
    assert "Barley grew." in play(here, "/find barley").text


@pytest.mark.parametrize("before", [2, 6], ids=["within a volume", "at a volume's end"])
def test_a_commit_from_before_the_newest_volume_opens_as_the_older_game(two, before):
    here, commit = two
    play(here, *filler("Rain", before))
    send(here, commit, "**/*")
    play(here, *filler("Snow"))
    later = shutil.copytree(here, commit.with_name("later"))
    (here / "save" / "0002.json").unlink()
    send(commit, here, "save/*.json", "journal/*", "*.md")
    assert library.check("tale") == []
    assert "8 passages" in library.mend("tale")[0]
    assert written(here) == written(commit)
    assert "Snow 7." in kept(here)
    send(later, here, "save/*.json", "journal/*", "*.md")
    assert "/reclaim" not in play(here).next
    assert problems() == ""


def test_a_newest_volume_that_is_merely_deleted_is_missed_and_restored(two):
    here, _ = two
    play(here, *filler("Rain"))
    whole = written(here)
    (here / "save" / "0002.json").unlink()
    assert "0002.json is damaged: it is missing" in problems()
    library.mend("tale")
    assert written(here) == whole


@pytest.mark.parametrize("opened", [True, False])
def test_mending_after_a_pull_loses_nothing(two, opened):
    here, there = two
    play(there, "One.", "/note Two.", "Three.")
    send(there, here, "save/*.json", "journal/*", "*.md")
    if opened:
        assert play(here).campaign.notices == []
    (here / "save" / "0001.json").write_text("{")
    library.mend("tale")
    if not opened:
        play(here, "/reclaim")
    assert written(here) == written(there)


@pytest.mark.parametrize("sent", ["0001", "0002"])
def test_volumes_of_two_histories_are_never_read_as_one(two, sent):
    here, there = two
    play(here, *filler("Rain"))
    play(there, *filler("Snow"))
    send(there, here, f"save/{sent}.json")
    with pytest.raises(Refusal, match="another history"):
        Campaign(here)
    assert "another history" in problems()
    library.mend("tale")
    texts = {text for _, text in written(play(here, "/reclaim").campaign.folder)}
    assert texts >= {*filler("Rain"), "Snow 0." if sent == "0001" else "Snow 7."}
    assert problems() == ""


@pytest.mark.parametrize("lines", [8, 24])
@pytest.mark.parametrize("files", ["save/*.json", "save/**/0001.json"])
def test_a_shorter_history_sent_over_the_first_volume_is_noticed(two, files, lines):
    here, there = two
    play(here, *filler("Rain", lines))
    play(here)
    play(there, "Barley grew.")
    send(there, here, files)
    with pytest.raises(Refusal, match="another history"):
        Campaign(here)
    library.mend("tale")
    texts = {text for _, text in written(play(here, "/reclaim").campaign.folder)}
    assert texts == {*filler("Rain", lines), "Barley grew."}
    assert problems() == ""


def test_a_volume_replaced_with_its_twin_while_play_goes_on_after_it_is_restored(two):
    here, there = two
    play(there, "Barley grew.")
    with Campaign(here) as campaign:
        Table(campaign)(*filler("Rain"))
        send(there, here, "save/**/*.json")
        Table(campaign)("Last.")
    library.mend("tale")
    assert [text for _, text in written(here)] == [*filler("Rain"), "Last."]
    assert "Barley grew." in kept(here)


def test_a_draft_that_arrives_while_the_campaign_is_open_is_kept_too(table):
    campaign = table.campaign
    campaign.keep_draft("Half")
    campaign.keep_draft("Another")
    assert kept(campaign.folder) == ""
    (campaign.folder / "draft.md").write_text("From the train")
    campaign.keep_draft("Another half")
    assert (campaign.draft, kept(campaign.folder)) == ("Another half", "From the train")
    assert "Another draft arrived" in campaign.watch().notices[0]


def test_a_rewording_in_the_draft_is_not_turned_on_another_historys_passage(two):
    here, there = two
    table = play(here, "Apples fell.")
    table.campaign.keep_draft(draft := f"/edit {table.facts[-1]['id']} Apples rotted.")
    assert play(here, "More.").campaign.draft == draft
    play(there, "Barley grew.")
    send(there, here, "save/*.json")
    assert play(here).campaign.draft == "/note Apples rotted."


def test_machines_that_migrate_at_different_steps_agree_on_the_identity(tmp_path):
    early = shutil.copytree(FORMAT_1, tmp_path / "early")
    released = Save(early / "save", holds_lock=False)
    identity, path = released.identity, released.newest.path
    tables = json.loads(path.read_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Volume, "full", property(lambda volume: volume.outdated))
        save = play(early, "/note Rain.").campaign.save
    assert save.newest.head.format == 2
    assert save.identity_at(released.head.steps) == identity
    # The other machine plays the same line before it upgrades, so into the old volume.
    for step in save.newest.steps:
        fields = step.model_dump(mode="json", exclude_defaults=True, exclude={"mark", "patch"})
        tables["steps"][str(step.number)] = fields
    before = ["", *released.follows][-1]
    assert saved_marks(json.dumps(tables).encode(), before)[-1] == save.mark_at(save.head.steps)


@pytest.mark.parametrize("reopened", [True, False])
def test_a_draft_that_is_not_utf_8_is_kept_as_it_is_and_the_cause_is_named(table, reopened):
    folder, data = table.campaign.folder, "Éowyn’s reply".encode("cp1252")
    (folder / "draft.md").write_bytes(data)
    if reopened:
        notices = table.reopen().campaign.notices
        assert table.campaign.draft == ""
    else:
        table.campaign.keep_draft("Half")
        notices = table.campaign.watch().notices
    assert ["draft.md is not UTF-8" in notice for notice in notices] == [True]
    assert [path.read_bytes() for path in folder.glob("kept/*")] == [data]
