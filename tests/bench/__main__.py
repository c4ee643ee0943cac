import argparse
import os
import random
import subprocess
import sys
import tempfile
from statistics import median
from unittest.mock import patch

from tests.bench.books import books_keep_pace
from tests.bench.words import passage
from tests.table import Table
from tests.terminal import Terminal
from tor_tui.play.library import Beginning, create

BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Lastword")

Bare().run()
"""
SHORT = 200
# A save costs more as its volume fills, so both campaigns are timed through a whole one.
LINES = 200
RESUME_AT_MOST, LINE_AT_MOST, ROUTE_AT_MOST = 3, 1.25, 0.5


def build(name, entries):
    """Play a campaign of about this many entries: scenes, prose, oracles, rolls and journeys."""
    chance = random.Random(1)
    with patch("os.fsync"), create(Beginning(name, seed=1)) as campaign:
        table = Table(campaign)
        while campaign.past.next_entry < entries:
            table(f"/scene Scene {campaign.past.next_entry}")
            for _ in range(3):
                table(passage(chance), passage(chance), "? Is anyone there?")
            rested = ("/set shadow 0", "/set fatigue 0", "/set eye 0", "/set endurance 20")
            journey = [f"/journey Camp{chance.randrange(50)} 4"] * (chance.random() < 0.3)
            for line in ("/roll awareness", *journey, *rested):
                campaign.submit(line)
                while campaign.look().innermost:
                    table(table.next[0])
            table(passage(chance), "/end A thing is done.")
        table("Lastword")
        return campaign.past.next_entry - 1


def playing(name):
    return Terminal("-m", "tor_tui", "play", name)


def first_paint(terminal):
    with terminal:
        return terminal.until("Lastword")


def line_shown(terminal, text, number):
    # Only the journal, which sets Markdown, shows the mark without its backslash.
    terminal.send(f"\x1b[200~{text} Mark\\-{number}x\x1b[201~")
    terminal.until(f"-{number}x")
    terminal.rest()
    terminal.send("\r")
    return terminal.until(f"Mark-{number}x")


def route_planned():
    """Seconds to read the map and find all three ways across it, and the hexes of the first."""
    told = subprocess.check_output([sys.executable, "-m", "tests.bench.route"], text=True).split()
    return float(told[0]), int(told[1])


def report(what, times, against, base, most):
    ratio = median(times) / median(base)
    print(
        f"{what}: {median(times) * 1000:.0f} ms, against {median(base) * 1000:.0f} ms {against}: "
        f"{ratio:.2f}× ({'within' if ratio <= most else 'OVER'} {most}×)",
        flush=True,
    )
    return ratio <= most


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("--entries", type=int, default=5000, help="in the long campaign")
    parser.add_argument("--launches", type=int, default=9)
    parser.add_argument("--lines", type=int, default=LINES)
    parser.add_argument("--books", type=int, default=5000, help="entries to export; 0 for none")
    args = parser.parse_args()
    short, long = build("short", SHORT), build("long", args.entries)

    create(Beginning("far", place="Eryn Vorn")).close()

    bare, resumed, routes = [], [], []
    for _ in range(args.launches + 1):
        bare.append(first_paint(Terminal("-c", BARE)))
        resumed.append(first_paint(playing("long")))
        routes.append(route_planned())
    # The first launch of each only warms the caches.
    quick = report(
        f"Resuming {long:,} entries", resumed[1:], "for a bare app", bare[1:], RESUME_AT_MOST
    )
    seconds, hexes = zip(*routes[1:], strict=True)
    quick &= report(
        f"Planning {hexes[0]} hexes", seconds, "for a bare app", bare[1:], ROUTE_AT_MOST
    )

    chance = random.Random(2)
    with playing("short") as young, playing("long") as old:
        times = {young: [], old: []}
        for terminal in times:
            terminal.until("Lastword")
        for number in range(args.lines):
            text = passage(chance)
            for terminal, taken in times.items():
                taken.append(line_shown(terminal, text, number))
                terminal.rest()
    flat = report(
        f"A line saved and shown at {long:,}", times[old], f"at {short}", times[young], LINE_AT_MOST
    )
    bound = not args.books or books_keep_pace(args.books)
    return 0 if quick and flat and bound else 1


with tempfile.TemporaryDirectory() as home:
    os.environ["TOR_TUI_HOME"] = home
    # An installed program has its bytecode compiled; so must both of those that are timed.
    os.environ["PYTHONPYCACHEPREFIX"] = f"{home}/.bytecode"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.exit(main())
