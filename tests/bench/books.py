"""`python -m tests.bench.books` times each format at two lengths of campaign."""

import argparse
import os
import random
import sys
import tempfile
from functools import partial
from itertools import product
from time import process_time
from unittest.mock import patch

from tests.bench.words import passage
from tor_tui.core import driver
from tor_tui.play.export import FORMATS, Wishes, export
from tor_tui.play.library import Beginning, create

STEMS = ("Ar", "Bel", "Cor", "Dun", "El", "Fen", "Gal", "Hal")
NAMES = ["".join(parts) for parts in product(STEMS, "aeiou", "dlmnr", "aeiou", "dlmnr")]
# Room for the noise between two runs of the same thing.
GROWTH_AT_MOST = 1.25


def write_scene(chance, people, play):
    people.append(NAMES[len(people) // 10 % len(NAMES)])
    lines = [f"/scene Scene {play.past.next_entry}", f"[[{people[-1]}]] is here."]
    for _ in range(3):
        lines += [f"{chance.choice(people)} {passage(chance)}", passage(chance), "/lore"]
    for line in (*lines, "/note Mind the ford.", "/end A thing is done.", "/wait 3"):
        driver.run(play, line)


def build(name, entries):
    """A scene is one step here, since playing 50,000 entries a line at a time takes minutes."""
    scene = partial(write_scene, random.Random(1), [])
    with patch("os.fsync"), create(Beginning(name, seed=1)) as campaign:
        while campaign.past.next_entry < entries:
            turn = campaign.transact("a scene", scene)
            assert turn.ok, turn.refusal
        return campaign.folder, sum(len(entry.text) for entry in campaign.past.after())


def seconds(folder, key):
    """Processor time, which another program's work on the same machine does not swell."""
    file = folder.parent / f"book{FORMATS[key].suffixes[0]}"
    began = process_time()
    export(folder, Wishes(file, key, replace=True))
    return process_time() - began


def books_keep_pace(entries):
    warming, _ = build("warming", 50)
    (short, less), (long, more) = build("a-book", entries), build("ten-books", entries * 10)
    kept = True
    for key in FORMATS:
        seconds(warming, key)
        base, grown = seconds(short, key), seconds(long, key)
        ratio = grown / base / (more / less)
        kept &= ratio <= GROWTH_AT_MOST
        print(
            f"Exporting {key}: {base:.1f} s at {entries:,} entries, {grown:.1f} s at "
            f"{entries * 10:,}: {ratio:.2f}× the growth of the text "
            f"({'within' if ratio <= GROWTH_AT_MOST else 'OVER'} {GROWTH_AT_MOST}×)",
            flush=True,
        )
    return kept


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.bench.books")
    parser.add_argument("--entries", type=int, default=5000, help="in the shorter campaign")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TOR_TUI_HOME"] = home
        sys.exit(not books_keep_pace(parser.parse_args().entries))
