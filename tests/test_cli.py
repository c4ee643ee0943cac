import io
import json
import subprocess
import sys

import pytest

from tor_tui.cli import main

SHEET = (
    "name date weekday place land strength heart wits awe lore axes swords culture endurance "
    "max_endurance hope max_hope shadow scars load fatigue parry valour wisdom weary miserable "
    "wounded eye hunt skill_points adventure_points treasure"
)


@pytest.fixture
def run(capsys):
    def run_once(*argv):
        status = main(argv)
        out, err = capsys.readouterr()
        return status, [
            json.loads(row) for row in out.splitlines()
        ] if "--json" in argv else out + err

    assert run_once("new", "The Long Road", "--seed", "1")[0] == 0
    return run_once


def test_json_is_one_whole_object_a_line_for_a_refusal_too(run):
    status, (good, bad, last) = run(
        "do", "the long road", "/roll travel = 7 6 2 1", "--json", "/nonsense", "- a list item"
    )
    assert (status, good["ok"], bad["ok"], last["ok"]) == (1, True, False, True)
    assert good["text"] == "Travel: 16 against 13, great success"
    roll = {"kind": "roll", "ability": "travel", "total": 16, "tn": 13, "success": True, "icons": 1}
    assert roll.items() <= good["facts"][0].items()
    assert set(SHEET.split()) <= good["sheet"].keys()
    assert (good["doing"], good["awaiting"], bad["facts"]) == ([], None, [])
    assert bad["next"] == good["next"] != []


def test_lines_come_from_standard_input_and_show_says_where_things_stand(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("/set dice own\r\n/journey Far 5\n/march\n"))
    assert run("do", "the-long-road")[0] == 0
    _, (shown,) = run("show", "the-long-road", "--json")
    assert (shown["doing"], shown["awaiting"]) == (["journey"], {"feat": 1, "success": 3})
    assert (shown["facts"], shown["next"][0]["line"]) == ([], "=")
    assert "Endurance 26/26" in run("show", "the-long-road")[1]


def test_list_check_and_mend(run, home):
    assert "The Long Road · Ivorwen · 1 Astron 2965 · Bree" in run("list")[1]
    assert run("check", "the-long-road")[0] == 0
    (home / "the-long-road" / "save" / "0001.json").write_text('{\n"head":')
    status, said = run("check", "the-long-road")
    assert status == 1
    assert "0001.json" in said
    assert "line 2" in said
    assert run("do", "the-long-road", "x", "--json")[1][0]["ok"] is False
    assert run("mend", "the-long-road")[0] == run("check", "the-long-road")[0] == 0


@pytest.mark.parametrize(
    "argv",
    [
        ["../out"],
        ["a/b"],
        ["a\\b"],
        [".."],
        ["\x1b[31m"],
        ["???"],
        ["the long road"],
        ["x", "--hero", "nobody"],
        ["x", "--game", "chess"],
        ["x", "--date", "soon"],
    ],
)
def test_bad_options_for_new_get_one_error_and_create_nothing(run, home, argv):
    before = set(home.parent.rglob("*"))
    status, said = run("new", *argv)
    assert (status, len(said.splitlines())) == (1, 1)
    assert set(home.parent.rglob("*")) == before


@pytest.mark.parametrize("name", ["Éowyn's [b]Way", "中つ国の旅", "यात्रा", "con", "tables"])
def test_any_script_names_a_campaign(run, name):
    assert run("new", name, "--date", "2 May 2965")[0] == 0
    assert run("show", name)[1].startswith(f"{name} · Trewsday 2 Thrimidge 2965")


def test_the_command_line_never_loads_the_screen(run):
    code = "import sys, tor_tui.cli as c; c.main(['do', 'the-long-road', 'x']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "tinydb" in loaded.split()
    assert "textual" not in loaded.split()


def test_new_and_check_answer_in_json_too(run, tmp_path):
    status, (begun,) = run("new", "Another", "--hero", "blank", "--json")
    assert (status, begun["ok"], begun["sheet"]["place"]) == (0, True, "Bree")
    assert run("check", "Another", "--json") == (
        0,
        [{"ok": True, "text": "Another is whole.", "problems": []}],
    )
    (table := tmp_path / "gap.csv").write_text("1-2,rain\n4-6,sun\n")
    status, (checked,) = run("check", str(table), "--json")
    assert (status, checked["problems"]) == (1, [f"{table}:2: Gap: there is no result for 3."])


@pytest.mark.parametrize("name", ["", '"', "''", "\n", "' '"])
@pytest.mark.parametrize("words", [["check"], ["add"], ["new", "tale", "--journal"]])
def test_a_blank_path_is_not_taken_for_the_current_folder(run, words, name):
    status, said = run(*words, name)
    assert status == 1
    assert "is blank" in said or "Give the path" in said
