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
