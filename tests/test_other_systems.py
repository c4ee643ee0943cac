import os
import subprocess
import sys
from pathlib import Path

SCRIPT = """
from tor_tui.cli import main
from tor_tui.core.files import data_folder

book = str(data_folder() / "book")
for words in (
    ["new", "tale", "--adventure", "a-penny-a-name"],
    ["do", "tale", "\\u00c9owyn came \\u2192 \\u6f22", "/save-hero", "/help roll", "/map"],
    *(["export", "tale", book + suffix] for suffix in (".md", ".html", ".epub")),
    ["archive", "tale", book + ".zip"],
    ["restore", book + ".zip", "again"],
    ["check", "again"],
):
    assert main(words) == 0, words
"""


def test_nothing_is_read_or_written_in_the_system_s_own_encoding(home):
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    done = subprocess.run(
        [sys.executable, *strict, "-c", SCRIPT],
        env=os.environ | plain,
        cwd=Path(__file__).parent.parent,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    assert "Éowyn came → 漢" in (home / "book.md").read_text(encoding="utf-8")
