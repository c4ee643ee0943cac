import signal
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.mark.parametrize(("ending", "status"), [("SIGHUP", 129), ("SIGTERM", 0)])
def test_a_terminal_closed_in_mid_sentence_keeps_the_sentence(table, ending, status):
    from tests.terminal import Terminal

    table("Yesterday.").campaign.close()
    with Terminal("-m", "tor_tui", "play", table.view.title) as terminal:
        terminal.until("Yesterday.")
        terminal.send("Today.\rAnd then I")
        terminal.until("then I")
        terminal.process.send_signal(getattr(signal, ending))
        terminal.rest(quiet=30)
        assert terminal.process.wait(30) == status
    assert table.reopen().campaign.draft == "And then I"
    assert "Today." in table.journal


@pytest.mark.parametrize("in_editor", [False, True])
def test_no_process_lingers_when_the_window_itself_is_closed(table, monkeypatch, in_editor):
    from tests.terminal import Terminal

    monkeypatch.setenv("VISUAL", "sh -c 'echo Editing; read line'")
    table("Yesterday.").campaign.close()
    with Terminal("-m", "tor_tui", "play", table.view.title) as terminal:
        terminal.until("Yesterday.")
        terminal.send("And then I")
        terminal.until("then I")
        if in_editor:
            terminal.send("\x0f")
            terminal.until("Editing")
        terminal.close()
        terminal.process.wait(30)
    assert table.reopen().campaign.draft == "And then I"
