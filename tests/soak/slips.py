"""Every command with hostile arguments, and odd names that later come back inside offers."""

import random
import re
import shutil
import unicodedata
from contextlib import chdir, suppress

from tests.games.test_every_game import OWN_TROUBLE, trouble
from tests.soak import promises
from tests.soak.damage import run
from tests.soak.lines import HOSTILE, ODD_NAMES, line_for, usable
from tests.table import Table
from tor_tui.campaign.export import ExportOptions, export
from tor_tui.campaign.library import NewCampaign, create
from tor_tui.common import limits
from tor_tui.common.files import data_folder
from tor_tui.solo.overrule import sheet

_NAMING = ["/set name {}", "/set place {}", "/person {}", "/thread {}", "/promise {}", "/mark {}"]
_NAMING += ["/haven {}", "/kit {}", "/useful craft {}", "/item {}", "/gear {}", "/byname {}"]
_NAMING += ["/companion {}", "/companion {}, scouting", "/invent {}", "/chapter {}", "/accept {}"]
_SECONDS = 3
# These play a fight out some hundreds of times.
_SLOW, _SLOW_SECONDS = "/danger", 20
_NOT_WINDOWS = re.compile(r'[<>:"\\|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def fuzz_lines(trial, game, seed, lines):
    chance = random.Random(f"{game} {seed}")
    hero = chance.choice(["", "", "blank", "new"])
    table = Table(create(NewCampaign(f"typing {game} {seed}", game=game, hero=hero, seed=seed)))
    campaign, names, turns = table.campaign, chance.sample(ODD_NAMES, 4), {}
    for number in range(lines):
        line = ""
        with trial.trying("lines made"):
            ctx, roll = campaign.snapshot(), chance.random()
            if roll < 0.2:
                line = chance.choice(table.next)
            elif roll < 0.27:
                line = chance.choice([*trouble(game), *(f"/set name {name}" for name in names)])
            elif roll < 0.3:
                line = chance.choice(["", "/", "?", "1 ", "/set "]) + chance.choice(HOSTILE)
            else:
                # The command that has had fewest turns, so that the rare ones get their share.
                able = [c for c in usable(ctx) if c.name != "save-hero"]
                command = min(able, key=lambda c: (turns.get(c.run, 0), chance.random()))
                turns[command.run] = turns.get(command.run, 0) + 1
                line = line_for(command, ctx, chance, names, chance.choice([0.01, 0.01, 0.5]))
        seconds = _SLOW_SECONDS if line.startswith(_SLOW) else _SECONDS
        with trial.trying("lines", f"{game} {seed}, line {number}, {line[:150]!r}", seconds):
            for typed in (line, line[: chance.randint(0, len(line))]):
                campaign.complete(typed)
                campaign.preview(typed)
            steps = campaign.save.head.steps
            turn = promises.submit(trial, campaign, line)
            trial.expect(not turn.notices, "A line is mistaken for an edit", str(turn.notices))
            if campaign.save.head.steps != steps:
                promises.offers_hold(trial, campaign)
    with trial.trying("reopened", f"{game} {seed}"):
        promises.reopening_changes_nothing(trial, table)
        _names_suit_every_system(trial, campaign.folder)
    table.campaign.close()


def _names_suit_every_system(trial, folder):
    paths = [path.relative_to(folder) for path in folder.rglob("*")]
    odd = [p for p in paths if _NOT_WINDOWS.search(p.name) or len(p.name.encode()) > 200]
    trial.expect(not odd, "A file's name would not do on Windows", str(odd))
    alike = {unicodedata.normalize("NFD", str(path)).casefold() for path in paths}
    trial.expect(len(alike) == len(paths), "Two files would be one on macOS", str(paths))


def name_everything(trial, game, name, seed):
    """All that can be named is given one odd name. The lines that then bear it must still work."""
    chance = random.Random(f"{game} {name} {seed}")
    table = Table(create(NewCampaign("named", game=game, seed=seed)))
    campaign, foe = table.campaign, OWN_TROUBLE[game][2 if "back" in game else 1]
    lines = [line.format(name) for line in _NAMING]
    lines = [*chance.sample(lines, len(lines)), "/people", "/sheet", "/company", "/outline"]
    lines += [f"/journey {name} 2", "/abandon", foe, "1", "1", "/abandon", "/fellowship", "1", "1"]
    for line in lines:
        with trial.trying("odd names", f"{game} {line!r}, named {name!r}"):
            if (turn := promises.submit(trial, campaign, line)).ok:
                promises.offers_hold(trial, campaign)
                promises.rows_are_understood(trial, campaign, turn, name)
    with trial.trying("reopened", f"{game} named {name!r}"):
        promises.reopening_changes_nothing(trial, table)
        _names_suit_every_system(trial, campaign.folder)
        for suffix in ("html", "epub"):
            export(campaign.folder, ExportOptions(campaign.folder / f"book.{suffix}"))
    table.campaign.close()
    shutil.rmtree(campaign.folder)


def set_extremes(trial, game, seed, share=1.0):
    """Each key of the sheet is set as far as it will go, and the larger procedures played on it."""
    chance = random.Random(f"{game} {seed}")
    table = Table(create(NewCampaign(f"extremes {game} {seed}", game=game, seed=seed)))
    campaign, begun = table.campaign, table.campaign.save.head.tip
    larger = [*OWN_TROUBLE[game][:3], "/journey Fornost 4 dark", "/fellowship yule", "/council"]
    larger += ["/rest prolonged", "/wait 40", "/shadow 2 dread", "/sheet", "/milestone"]
    for key, setting in sheet(campaign.snapshot()).items():
        if setting.put and chance.random() < share:
            for value in _extremes(campaign, key, setting, chance):
                with trial.trying("keys set to extremes", f"{game} /set {key} {value[:40]}"):
                    _play_on(trial, table, [f"/set {key} {value}", *chance.sample(larger, 2)])
                while campaign.save.head.tip != begun and campaign.submit("/undo").ok:
                    pass
    campaign.close()


def _extremes(campaign, key, setting, chance):
    if key == "date":
        return ["1 Astron 1", "30 Foreyule 9990", "1 Astron 3021", "Overlithe 2964"]
    if setting.choices:
        return chance.sample(list(setting.choices), min(len(setting.choices), 2))
    refusal = campaign.submit(f"/set {key} 999999999").refusal if setting.value != "" else ""
    bounds = re.search(r"from (\S+) to the limit of (\S+),", refusal)
    return bounds.groups() if bounds else [chance.choice(ODD_NAMES)]


def _play_on(trial, table, lines):
    for line in lines:
        promises.submit(trial, table.campaign, line)
        for _ in range(5):
            if table.campaign.save.head.state["stack"]:
                turn = promises.submit(trial, table.campaign, first := table.next[0])
                trial.expect(turn.ok, f"An offer of {first.split()[0]} is refused", turn.refusal)
        promises.offers_hold(trial, table.campaign)


def fuzz_the_command_line(trial, words):
    """Only where a word cannot name a file to write."""
    run("new", "tale")
    forms = [["new", "{}"], ["show", "{}"], ["check", "{}"], ["mend", "{}"], ["do", "tale", "{}"]]
    forms += [["add", "{}"], ["restore", "{}"], ["copy", "tale", "{}"]]
    forms += [["new", "other", f"--{key}={{}}"] for key in ("game", "hero", "adventure", "date")]
    forms += [["new", "other", f"--{key}={{}}"] for key in ("place", "journal")]
    # In the checkout, “.” would name every shipped episode, which takes a while to check.
    (here := data_folder() / "work" / "here").mkdir(parents=True)
    # No shell can pass the first, and a byte that is not UTF-8 comes as the second.
    for word in (w.replace("\0", "").replace("\ud800", "\udcff") for w in words):
        for form in forms:
            trying = trial.trying("command lines", f"{form} {word[:40]!r}")
            with chdir(here), trying, suppress(SystemExit):
                run(*(part.format(word) for part in form))
            shutil.rmtree(data_folder() / "other", ignore_errors=True)


def pass_the_limits(trial, game):
    """Each is refused, and the refusal names the limit."""
    roll, fight = (
        next(line for line in OWN_TROUBLE[game] if line.startswith(command)).split()
        for command in ("/roll", "/fight")
    )
    foe = " ".join(fight[2:]).split(",")[0]
    over = {
        "x" * (limits.PASSAGE + 1): limits.PASSAGE,
        "/note " + "x " * 10_000_000: limits.PASSAGE,
        f"/fight 51 {foe}": limits.FOES,
        f"/fight 30 {foe}, 30 {foe}": limits.FOES,
        f"/fight {'9' * 150} {foe}": limits.FOES,
        "/journey Fornost 501": limits.HEXES,
        "/wait 40001": limits.DAYS,
    }
    with create(NewCampaign(f"limits {game}", game=game, seed=1)) as campaign:
        if "Nd" in campaign.snapshot().rules.commands["roll"][0].usage():
            over[f"/roll {roll[1]} +31d"] = over[f"/roll {roll[1]} +30d +30d"] = limits.DICE
        for line, limit in over.items():
            with trial.trying("limits", f"{game} {line[:40]}", _SECONDS):
                refusal = promises.submit(trial, campaign, line).refusal
                trial.expect(f"{limit:,}" in refusal, f"{line[:30]} passes its limit", refusal)
