"""A seeded bot plays for years, through deaths and heirs, checking invariants at each line."""

import json
import random

from tests.games.test_every_game import LONGEST_PROCEDURE, trouble
from tests.soak import promises
from tests.soak.lines import faces_for, line_for, usable
from tests.table import Table
from tor_tui.adventures.shipped import shipped
from tor_tui.campaign.library import NewCampaign, create
from tor_tui.solo.travel.fronts import no_refuge

# They would write files, or move the calendar by more than the bot means to.
_LEFT_ALONE = ("save-hero", "until", "set")
_LARGER = ["/join", "/companion Nali", "/quest", "/quest", "/accept", "/hoard", "/retire"]


def play_years(trial, game, seed, years, lines_a_year):
    chance = random.Random(f"{game} {seed}")
    table = Table(create(NewCampaign(f"{game} {seed}", game=game, seed=seed)))
    began, heroes, line = _day(table), set(), ""
    known = [*trouble(game), *_LARGER, *(f"/adventure {one.key}" for one in shipped())]
    for number in range(years * lines_a_year * 3):
        if _day(table) - began >= years * 366:
            break
        behind = began + number * 366 // lines_a_year - _day(table)
        with trial.trying("lines", f"{game} {seed}, line {number}, after {line!r}"):
            line = _next_line(table, chance, known, behind)
            _play(trial, table, line)
            heroes.add((table.campaign.save.head.state["acting"], table.view.hero))
        if chance.random() < 0.1:
            with trial.trying("undone and redone", f"{game} {seed}, line {number}, {line!r}"):
                promises.undo_is_exact(trial, table, chance.choice([1, 1, 2, 6]))
        if chance.random() < 0.05:
            with trial.trying("reopened", f"{game} {seed}, line {number}, {line!r}"):
                promises.reopening_changes_nothing(trial, table)
        if chance.random() < 0.02:
            with trial.trying("seen through", f"{game} {seed}, line {number}", seconds=60):
                see_through(trial, table)
    else:
        trial.fault(f"Time stands still in {game}", f"{table.view.doing} {table.next}")
    size = len(json.dumps(table.campaign.save.head.state))
    trial.expect(size < promises.STATE_BYTES, f"The state of {game} grows", f"{size:,} bytes")
    trial.tried["years"] += (_day(table) - began) // 365
    trial.tried["heroes"] += len(dict(heroes))
    trial.tried["bytes in the largest state"] = max(trial.tried["bytes in the largest state"], size)
    table.campaign.close()


def see_through(trial, table):
    for _ in range(LONGEST_PROCEDURE):
        if not table.campaign.save.head.state["stack"]:
            return
        if not promises.submit(trial, table.campaign, table.next[0]).ok:
            break
    trial.fault(f"The first offer never ends {table.view.doing}", table.next[0])


def _play(trial, table, line):
    offered, steps = line in table.next, table.campaign.save.head.steps
    turn = promises.submit(trial, table.campaign, line)
    trial.expect(turn.ok or not offered, f"An offer of {line.split()[0]} is refused", turn.refusal)
    if table.campaign.save.head.steps != steps:
        promises.offers_hold(trial, table.campaign)


def _day(table):
    return table.campaign.save.head.state["day"]


def _next_line(table, chance, known, behind):
    view, busy = table.view, table.campaign.save.head.state["stack"]
    ctx = table.campaign.snapshot()
    if view.awaiting and chance.random() < 0.8:
        return faces_for(view.awaiting, chance)
    if behind > 60 and not busy and chance.random() < 0.5:
        # Where the Enemy is, only a plain wait passes time.
        rests = [] if no_refuge(ctx) else ["/fellowship yule", f"/wait {behind} safe"]
        return chance.choice([*rests, f"/wait {behind}"])
    if chance.random() < (0.75 if busy or view.doing else 0.35):
        return table.next[0] if chance.random() < 0.55 else chance.choice(table.next)
    if chance.random() < 0.4:
        return chance.choice(known)
    commands = [command for command in usable(ctx) if command.name not in _LEFT_ALONE]
    own = [command for command in commands if command.owner or not command.anytime]
    return line_for(chance.choice(own if own and chance.random() < 0.7 else commands), ctx, chance)
