from pathlib import Path

import pytest

from tor_tui.adventures.syntax.reader import read
from tor_tui.cli import main

END = "\n## End\nDone.\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("## A\n- [Go](#end)\n- [Stay](#edn)", 3, "Did you mean #end?"),
        ("## A\n- [Go](#end)\n## Lost\nAlone.", 3, "unreachable"),
        ("## A\n- [Go](#end)\n- [In](#b)\n## B\n- [Round](#b)", 4, "no way out"),
        ("## A\n- [Go](#end)\n- `if key` [Unlock](#end)", 3, "“key” is never set"),
        ("## A\n```do\n/flag x\n```\n- `unless x` [Go](#end)", 1, "dead end"),
        ("## A\n```do\n/dance\n```\n- [Go](#end)", 3, "no command"),
        ("## A\n```do\nwait 3\n```\n- [Go](#end)", 3, "begins with a slash"),
        ("## A\n```do\n/wait 3\n- [Go](#end)", 2, "not closed"),
        ("## A\n- Try `/roll juggling` [a](#end), [b](#end)", 2, "no ability “juggling”"),
        ("## A\n- Fight `/fight 2 Martian` [a](#end)", 2, "Martian"),
        ("## A\n- Go `/journey Narnia` [a](#end)", 2, "Narnia"),
        ("## A\n- Try `/roll scan = 12 6 6` [a](#end)", 2, "how the dice fall"),
        ("## A\n- [One](#end) or [two](#end)", 2, "one link"),
        ("## A\n- [Go](#end)\n## a\n", 3, "already a passage"),
        ("## A\n```do\n/thread The lost cow\n/close The lost cwo\n```\n- [Go](#end)", 4, "cow?"),
        ("## A\n```do\n/progress The well: dry\n```\n- [Go](#end)", 3, "no thread"),
        ("## A\n- Try `/roll scan`\n  - [Seen](#end)\n  - [Missed](#end)", 2, "list below it"),
        ("## A\n- [Go](#end)\n- `if key`\n  - [[#End]]", 3, "list below it"),
        ("## A\n##B\n- [Go](#end)", 2, "needs a space"),
        ("---\ngame: chess\n---\n## A\n- [Go](#end)", 1, "no game “chess”"),
    ],
)
def test_a_fault_is_named_with_its_line(write, capsys, text, line, cause):
    path = write(text + END)
    assert main(["check", path]) == 1
    said = capsys.readouterr().err.splitlines()
    assert any(row.startswith(f"{path}:{line}: ") and cause in row for row in said), said


def test_a_thread_may_close_above_the_passage_that_opens_it(write):
    closes = "## B\n```do\n/close cow: found\n```\n- [On](#end)\n"
    opens = "## C\n```do\n/promise The lost cow\n```\n- [On](#b)\n"
    assert main(["check", write("## A\n- [Go](#c)\n" + closes + opens + END)]) == 0


def test_a_sound_one_is_counted(hearth, capsys):
    assert main(["check", hearth]) == 0
    assert "3 passages, 4 choices, 1 ending" in capsys.readouterr().out


def test_lines_are_judged_by_what_they_say_and_not_by_when(write):
    lines = "/close The ring\n/thread The ring\n/journey Bree\n/end\n/rest short\n/rest short"
    assert main(["check", write(f"## A\n```do\n{lines}\n```")]) == 0


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("\n", "\r\n", "utf-16"),
        ("\n- ", "\n* ", "cp1252"),
        ("\n- ", "\n1. ", "utf-8"),
        ("[Knock](#the-kitchen)", "[[#The kitchen|Knock]]", "utf-8"),
        ("[made it](#the-loft)", "[[#The loft]]", "utf-8"),
        ("(#the-loft)", "(#The loft)", "utf-8"),
        ("(#the-loft)", "(#The%20Loft)", "utf-8"),
        ("## The loft", "## The *loft*! <!-- dusty -->", "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(hearth, old, new, encoding):
    def substance():
        adventure = read(path)
        assert adventure.problems == []
        return [(p.id, p.beats, p.choices) for p in adventure.passages.values()]

    path = Path(hearth)
    clean = substance()
    path.write_bytes(path.read_text("utf-8").replace(old, new).encode(encoding))
    assert substance() == clean


def test_lines_broken_by_the_margin_are_joined_and_verse_is_not(write):
    long = "The road runs south between banks of wet blackthorn, and it was"
    (passage,) = read(Path(write(f"## A\n{long}\npaved once.\n\nOne,\nTwo."))).passages.values()
    assert passage.beats[0].text == f"{long} paved once.\n\nOne,\nTwo."


def test_a_file_past_a_limit_is_refused_by_name(write, capsys):
    assert main(["check", write("## A\n- [Go](#a)\n" + "x\n" * 200_000)]) == 1
    assert "The limit is 200,000 lines" in capsys.readouterr().err


def test_a_pack_is_found_by_the_name_it_was_given_and_is_suggested(home, capsys):
    (home / "packs" / "hilds-bits").mkdir(parents=True)
    assert main(["check", "Hild's bits"]) == 0
    assert main(["check", "Hild's bats"]) != 0
    said = "There is no campaign, pack, table or file “Hild's bats”. Did you mean hilds-bits?"
    assert said in capsys.readouterr().err
