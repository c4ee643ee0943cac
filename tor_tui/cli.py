"""The command line. Imports wait until they are needed, so that each command starts quickly."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tor_tui.core.errors import Refusal
from tor_tui.core.text import clean


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tor-tui",
        description="Play and write a solo campaign in Middle-earth. Alone, it opens the app.",
    )
    parser.set_defaults(run=_play, name=None, json=False)
    commands = parser.add_subparsers(metavar="COMMAND")

    def add(name: str, run: object, help_: str, *, named: bool = True) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=help_, description=help_)
        command.set_defaults(run=run)
        if named:
            command.add_argument("name", metavar="NAME", help="the campaign")
        if run in (_do, _show, _list):
            command.add_argument("--json", action="store_true", help="print one object a line")
        return command

    add("play", _play, "open a campaign full-screen")
    new = add("new", _new, "begin a campaign")
    new.add_argument("--game", metavar="G", help="the rules to play by")
    new.add_argument("--hero", metavar="H", help="a ready-made hero, `blank`, or a file")
    new.add_argument("--adventure", metavar="A", help="a shipped adventure, or a Markdown file")
    new.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same dice")
    new.add_argument("--date", help="the day on which it opens, such as '2 May 2965'")
    new.add_argument("--place", help="where it opens")
    do = add("do", _do, "submit each LINE, or each line of standard input")
    do.add_argument("lines", metavar="LINE", nargs="*")
    add("show", _show, "say where a campaign stands")
    add("list", _list, "name the campaigns", named=False)
    export = add("export", _export, "write a campaign out as a book")
    export.add_argument("file", metavar="FILE", help="ending in .md, .html, .epub or .pdf")
    export.add_argument("--format", default="", help="for when FILE's suffix does not say")
    export.add_argument("--story-only", action="store_true", help="leave out rules and asides")
    export.add_argument("--years", default="", metavar="SPAN", help="such as 2965 or 2965-2970")
    export.add_argument("--replace", action="store_true", help="replace FILE without asking")
    check = add("check", _check, "verify a campaign, an adventure or a table", named=False)
    check.add_argument("name", metavar="NAME|FILE")
    check.add_argument("--game", metavar="G", help="for an adventure that names no game")
    add("mend", _mend, "set a damaged save aside and restore its last good copy")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace"
            )
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    # Lines may stand on either side of --json, and prose may begin with a dash.
    if args.run is _do and not any(word.startswith("--") and " " not in word for word in rest):
        args.lines += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        status: int = args.run(args)
    except Refusal as refusal:
        if args.json:
            from tor_tui.play.report import turn_json
            from tor_tui.play.view import Turn

            _say(json.dumps(turn_json(Turn(refusal=str(refusal)), None)))
        _complain(str(refusal))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _say(text: str) -> None:
    if text:
        print(clean(text), flush=True)


def _complain(text: str) -> None:
    print(clean(text), file=sys.stderr, flush=True)


def _play(args: argparse.Namespace) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The full-screen app needs a terminal. `tor-tui do` plays without one.")
    from tor_tui.ui.launch import run

    return run(args.name)


def _new(args: argparse.Namespace) -> int:
    from tor_tui.games import game_named
    from tor_tui.play import library, report

    chosen = {k: v for k, v in vars(args).items() if k not in ("run", "json") and v is not None}
    with library.create(library.Beginning(**chosen)) as campaign:
        _say(game_named(campaign.look().state.game).credit)
        for entry in campaign.past.after():
            _say(report.entry_text(entry))
        _say(report.choices_text(campaign.view))
        _say(f"Saved in {campaign.folder}\nPlay it with: tor-tui play {campaign.folder.name}")
    return 0


def _lines(args: argparse.Namespace) -> Iterator[str]:
    yield from args.lines or (line.rstrip("\n") for line in sys.stdin)


def _do(args: argparse.Namespace) -> int:
    from tor_tui.play import library, report

    refused = False
    with library.open_campaign(args.name) as campaign:
        notices = campaign.notices
        for line in _lines(args):
            turn = campaign.submit(line)
            refused = refused or not turn.ok
            if turn.ok:
                turn, notices = replace(turn, notices=[*notices, *turn.notices]), []
            if args.json:
                _say(json.dumps(report.turn_json(turn, campaign.view)))
            else:
                (_say if turn.ok else _complain)(report.turn_text(turn))
        if not args.json:
            _say(report.choices_text(campaign.view))
    return int(refused)


def _show(args: argparse.Namespace) -> int:
    from tor_tui.play import library, report
    from tor_tui.play.view import Turn

    view = library.open_campaign(args.name, reading=True).view
    text = report.view_text(view)
    _say(json.dumps(report.turn_json(Turn(), view) | {"text": text}) if args.json else text)
    return 0


def _list(args: argparse.Namespace) -> int:
    from tor_tui.storage.shelf import listing

    found = listing()
    for name, summary, trouble in found:
        if args.json:
            _say(json.dumps({"name": name, **summary, "trouble": trouble or None}))
        else:
            _say(f"{name}  " + (trouble or "{title} · {hero} · {date} · {place}".format(**summary)))
    if not found and not args.json:
        _say("No campaigns yet. Begin one with: tor-tui new NAME")
    return 0


def _export(args: argparse.Namespace) -> int:
    from tor_tui.core.files import typed_path
    from tor_tui.play.export import InTheWay, Wishes, export
    from tor_tui.storage.shelf import find

    wishes = Wishes(typed_path(args.file), args.format, args.story_only, args.years, args.replace)
    try:
        notices = export(find(args.name), wishes)
    except InTheWay as there:
        if not _agreed(f"{there} Replace it?"):
            raise Refusal(f"{there} It is left as it was; --replace writes over it.") from None
        notices = export(find(args.name), replace(wishes, replace=True))
    _say(f"Written: {wishes.file}")
    for notice in notices:
        _complain(notice)
    return 0


def _agreed(question: str) -> bool:
    """With no terminal to ask on, the answer is no."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(clean(question), "[y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _check(args: argparse.Namespace) -> int:
    from tor_tui.play.checking import check

    read, problems = check(args.name, args.game)
    _say("\n".join(read))
    for problem in problems:
        _complain(str(problem))
    return int(bool(problems))


def _mend(args: argparse.Namespace) -> int:
    from tor_tui.play import library

    _say("\n".join(library.mend(args.name)) or f"{args.name} is whole: nothing needs mending.")
    return 0
