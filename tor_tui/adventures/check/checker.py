"""Checking a script: lines that a game would refuse, and flaws in its words and paths."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from tor_tui.adventures import directions
from tor_tui.adventures.actions import game_line, verb_of
from tor_tui.adventures.bookmark import Bookmark
from tor_tui.adventures.check.lint import word_problems
from tor_tui.adventures.check.paths import path_problems
from tor_tui.adventures.check.sample_cast import sample_cast
from tor_tui.adventures.dry_run import new_campaign, rehearse, stand_in
from tor_tui.adventures.syntax.front_matter import games_of, read_headers
from tor_tui.adventures.syntax.landmarks import areas_of
from tor_tui.adventures.syntax.reader import parse_all
from tor_tui.adventures.syntax.roles import named_in
from tor_tui.adventures.syntax.script import Header, Script
from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.files import CAMPAIGNS, Problem
from tor_tui.common.text import count, shorten
from tor_tui.engine.parser import as_command, parse, split_faces
from tor_tui.engine.rules import Rules
from tor_tui.games import DEFAULT_GAME, GAMES, game_key, game_named
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.missions.places import place_called
from tor_tui.solo.state import SoloContext

# Two places, since no journey can be made to where the hero already stands.
_TRIED_FROM = ("Bree", "Rivendell")


def games_for(script: Script, otherwise: Sequence[str]) -> list[str]:
    """The games that a script names, or else these."""
    try:
        return games_of(script.header) if script.game else list(otherwise)
    except Refusal as refusal:
        raise Refusal(str(Problem(script.file, script.header.start + 1, str(refusal)))) from refusal


def faults(script: Script, ctx: SoloContext) -> list[Problem]:
    """The problems that would stop an adventure from being played in this campaign."""
    refused = list(refused_lines(script, new_campaign(ctx.state.game, ctx.rules)))
    # It may have been written for this campaign, and speak of its people and threads.
    rows = {problem.line for problem in refused_lines(script, ctx)} if refused else set()
    return sorted([*script.problems, *(p for p in refused if p.line in rows)])


def check_file(
    text: str, path: Path, game: str | None, rulebook: Callable[[str], Rules]
) -> tuple[list[str], list[Problem]]:
    """Check a file of scripts. Returns a summary sentence for each script, and all the problems.

    With no `game`, an episode is rehearsed in all that it suits, and an adventure in its own.
    """
    scripts = parse_all(text, path)
    if scripts[0].header.is_episode:
        games = [game_key(game)] if game else list(GAMES)
    else:
        games = games_for(scripts[0], [game_key(game or DEFAULT_GAME)])
    found = problems(scripts, {key: rulebook(key) for key in games})
    read = []
    for script in scripts:
        passages, when = script.passages.values(), script.header.keys.get("when")
        counts = (
            count(len(passages), "passage"),
            count(sum(len(passage.choices) for passage in passages), "choice"),
            count(sum(not passage.choices for passage in passages), "ending"),
        )
        if place := script.header.keys.get("landmark"):
            read.append(f"{script.title}, at {place}: {count(len(areas_of(script)), 'area')}.")
            continue
        suits = f"at {when}" if when else f"for {game_named(games[0]).title}"
        read.append(f"{script.title}, {suits}: {', '.join(counts)}.")
    if not found:
        read[-1] += " Nothing is amiss."
    return read, found


def problems(scripts: Sequence[Script], games: dict[str, Rules]) -> list[Problem]:
    """All that is wrong in one file. Each script is rehearsed in those of `games` that it suits."""
    headers = [script.header for script in scripts]
    campaigns: dict[str, SoloContext] = {}
    found: list[Problem] = []
    for number, script in enumerate(scripts):
        if any(other.id == script.id for other in scripts[:number]):
            said = f"Another episode is already called “{script.title}”."
            found.append(script.header.problem("when", said))
        words = list(word_problems(script, [*headers, *_shipped_adventures()]))
        found += [*script.problems, *words]
        if "landmark" not in script.header.keys:
            found += path_problems(script, trust_guards=not (words or script.problems))
        refused: dict[Problem, list[str]] = {}
        suited: list[str] = []
        with suppress(Refusal):
            suited = [game for game in games_for(script, list(games)) if game in games]
        for game in suited:
            if game not in campaigns:
                campaigns[game] = new_campaign(game, games[game])
            for problem in refused_lines(script, campaigns[game], headers, strict=True):
                refused.setdefault(problem, []).append(game)
        for problem, where in refused.items():
            only = f" (in {', '.join(where)})" if len(where) < len(suited) else ""
            found.append(problem._replace(text=problem.text + only))
    return sorted(set(found))


@cache
def _shipped_adventures() -> list[Header]:
    """The headers of the shipped adventures. An episode may depend on a memory that one writes."""
    files = sorted(CAMPAIGNS.glob("*.md"))
    return [header for file in files for header in read_headers(file.read_text("utf-8"), file)]


def refused_lines(
    script: Script, ctx: SoloContext, callers: Sequence[Header] = (), *, strict: bool = False
) -> Iterator[Problem]:
    """Yield a problem for each of a script's commands that this campaign would refuse.

    `strict` adds lines that play would silently skip, such as a misspelt /close.
    """
    commands = list(script.commands())
    written = dict.fromkeys(line for _, line in commands)
    limits.within(len(written), limits.COMMANDS, "different commands in an adventure")
    ctx, mark = stand_in(ctx), Bookmark()
    with ctx.scope():
        if script.header.is_episode:
            if (cast := sample_cast(ctx, script.header, callers)) is None:
                return
            mark.episode, mark.cast = script.id, cast
        reasons: dict[str, str] = {}
        in_game: dict[str, str] = {}
        for line in written:
            try:
                in_game[line] = _in_game(ctx, mark, line)
            except Refusal as refusal:
                reasons[line] = str(refusal)
        # An episode may close a thread that another opened, which no rehearsal can know.
        refused = _rehearse_all(ctx, [*filter(None, in_game.values())], strict and not mark.episode)
    reasons |= {line: refused[said] for line, said in in_game.items() if said in refused}
    for row, line in commands:
        if line in reasons:
            yield Problem(script.file, row, f"{shorten(line, 60)}: {reasons[line]}")


def _in_game(ctx: SoloContext, mark: Bookmark, line: str) -> str:
    """Translate a script's command into the game's line to rehearse.

    A direction is only checked, and gives "".
    """
    if directions.is_direction(line):
        directions.check_direction(line)
        place = as_command(line)[1].partition(":")[0]
        if verb_of(line) in ("travel", "depart", "lead") and not named_in(place):
            place_called(ctx, place)
        return ""
    found = game_line(ctx, mark, line)
    if found.fighter and (person := ctx.records.get(Subject, found.fighter[0])):
        person.fights = found.fighter[1]
        ctx.records.put(person)
    return found.line


def _rehearse_all(ctx: SoloContext, lines: Sequence[str], strict: bool) -> dict[str, str]:
    """The reason for each line that is refused.

    A line passes if it works alone, or after the other lines have made their people, places and
    threads.
    """
    # Holds the threads, people and places that the script names, for lines that need them.
    furnished = stand_in(ctx)
    reasons: dict[str, str] = {}
    for line in dict.fromkeys(lines):
        try:
            after = _try(ctx, line)
        except Refusal as refusal:
            reasons[line] = str(refusal)
            continue
        if strict and after.warnings:
            reasons[line] = after.warnings[0]
        elif after.records.changes != ctx.records.changes and not after.state.stack:
            with suppress(Refusal):
                furnished = _try(furnished, line)
    for place in (furnished.state.place, *_TRIED_FROM):
        furnished.state.place = place
        for line in list(reasons):
            with suppress(Refusal):
                warnings = _try(furnished, line).warnings
                del reasons[line]
                if strict and warnings:
                    reasons[line] = warnings[0]
    return reasons


def _try(ctx: SoloContext, line: str) -> SoloContext:
    """Rehearse one line, and return the resulting context.

    Refuses a line that is wrong in itself. One that is merely not legal just now is parsed, but
    not run.
    """
    if not line.startswith(("/", "?")) or line.startswith("//"):
        raise Refusal("Every line of a do block is a command, and begins with a slash.")
    name, rest = as_command(line)
    command = ctx.rules.find(ctx, name)
    if command.private or command.owner:
        raise Refusal(f"Only the player may use /{command.name}.")
    rest, faces = split_faces(ctx, command, rest)
    if faces is not None:
        raise Refusal("An adventure cannot say how the dice fall.")
    parse(ctx, command, rest)
    return ctx if command.why_not(ctx) else rehearse(ctx, line)
