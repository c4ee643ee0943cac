"""The player's notes reach no export by way of any feature, nor by way of a second campaign.

Every private word here begins with “zz”, so a new line of rules that shows one fails these tests.
"""

import re
import shutil

import pytest

from tests.soak.kills import short_volumes
from tor_tui.campaign.campaign import Campaign
from tor_tui.campaign.export import ExportOptions, export
from tor_tui.campaign.repair import mend
from tor_tui.campaign.rulebook import rulebook
from tor_tui.engine.entry import Fact
from tor_tui.engine.entry_kinds import READERS
from tor_tui.export.privacy.filter import Withholding
from tor_tui.games import GAMES
from tor_tui.solo.memory.subjects import Subject, subject_named

LINES = (
    "[[Hador]] waved to [[Wat]].",
    "/jot Hador: zzjotting",
    "/about Hador: secret zzsecret",
    "/about Hador: tie zztie",
    "/about Hador: wants zzwant",
    "/about Hador: at Archet",
    "/regard Hador as foe",
    "/person Ide: zzperson",
    "/place The Mill: zzplace",
    "/keep a horn cup: zzkeepsake",
    "/clue Who took the bell?: a wet rope",
    "/jot Who took the bell?: zzthread",
    "/pursue Who took the bell?",
    "/scheme Hador: Take the ford; scouts are seen; zzstep; zzdoom",
    "/tick",
    "/remind 1 day: zzreminder",
    "/remind 900 days: zzwaiting",
    "/next-time zznext",
    "/journey Archet",
)


def leaks(table, tmp_path, **wishes):
    found = set()
    for form, reading in (("html", "full"), ("markdown", "tale"), ("lonelog", "")):
        file = tmp_path / ("out.html" if form == "html" else "out.md")
        export(table.campaign.folder, ExportOptions(file, form, reading, replace=True, **wishes))
        text = file.read_text("utf-8").replace("Zz", "zz")
        found |= {*re.findall(r"\bzz[a-z]{3,}\b|Hador \(foe\)", text)}
    return found


@pytest.fixture
def noted(table):
    table(*LINES).wander(1, 30, until=lambda table: "Here: Hador" in table.journal)

    def give_secret(ctx):
        wat = subject_named(ctx, "Wat", "person")
        ctx.records.put(Subject(**wat.model_dump() | {"hidden_secret": "zzfound"}))

    table.campaign.transact("an author's line", give_secret)
    table("/about Wat: secret known", "/scene The Inn", "Hador and Wat drank.")
    assert all(words in table.journal for words in ("Hador (foe)", "zzreminder", "zzfound"))
    return table


def test_no_feature_prints_a_private_word(noted, tmp_path):
    assert leaks(noted, tmp_path) == set()
    assert {"zzfound", "zzreminder", "zznext"} <= leaks(noted, tmp_path, private=True)


@pytest.mark.parametrize("source", ["file", "folder", "lonelog"])
def test_nor_does_a_campaign_begun_from_this_one(noted, begin, tmp_path, source):
    path = noted.campaign.folder
    noted.campaign.keep_draft("/note zzdraft")
    if source == "file":
        (path,) = path.glob("journal/*.md")
    elif source == "lonelog":
        export(path, ExportOptions(path := tmp_path / "log.md", "lonelog", private=True))
    again = begin(journal=str(path))
    assert leaks(again, tmp_path) == set()
    assert {"zzfound", "zzreminder", "zznext"} <= leaks(again, tmp_path, private=True)


def test_nor_does_a_save_that_was_mended_from_the_journal(table, tmp_path):
    save = table.campaign.save.folder
    with short_volumes():
        while not (save / "0002.json").exists():
            table("Rain.")
    table("/person Ide: zzperson", "/remind 1 day: zzreminder", "/wait 2").campaign.close()
    shutil.rmtree(save / "index")
    for path in save.rglob("0002.json"):
        path.write_bytes(b"{")
    mend(save.parent)
    table.campaign = Campaign(save.parent)
    assert leaks(table, tmp_path) == set()
    assert leaks(table, tmp_path, private=True) == {"zzperson", "zzreminder"}


def narrate(table, text):
    table.campaign.transact("an episode", lambda ctx: ctx.tell(text, kind="author"))


def test_narration_does_not_tell_a_name_that_the_player_hid_first(table, printed):
    narrate(table, "The gate is kept by Hob Sallow.")
    table("[[Hob Sallow|The old man]] let in [[Aldous Crake|a pedlar]].")
    narrate(table, "Aldous Crake is at the door.\n\nAldous nods to Hob Sallow.")
    for reading in ("story", "full"):
        book = printed(table, reading=reading)
        assert not re.search("Aldous|Crake", book.markup)
        assert "—— is at the door. —— nods to Hob Sallow." in book.text
        assert "Aldous Crake" in book.notices[0]
    assert "Aldous nods" in printed(table("It was Aldous Crake.")).text


def test_an_entry_of_an_undeclared_kind_is_a_fault_and_is_withheld(table, monkeypatch):
    faults = []
    monkeypatch.setattr("tor_tui.engine.context.log_fault", faults.append)

    def tell(ctx):
        ctx.tell("Zzplan", kind="plan")
        ctx.tell("The bell rings.", kind="prompt")

    assert table.campaign.transact("plan", tell).ok
    assert "“plan”" in str(faults[0]) and "※ Zzplan" in table.journal
    ctx = table.campaign.snapshot()
    printed = [
        entry.text for entry in Withholding(ctx, list(ctx.past.after()), range(9999)).entries
    ]
    assert "The bell rings." in printed and "Zzplan" not in printed


def test_every_kind_of_fact_says_who_may_read_it():
    def kinds(fact):
        yield from [fact.kind] if hasattr(fact, "kind") else []
        yield from (kind for child in fact.__subclasses__() for kind in kinds(child))

    for game in GAMES:
        rulebook(game)
    assert set(kinds(Fact)) <= READERS.keys()
