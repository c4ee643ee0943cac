"""Finding an adventure, beginning it, leaving its path and coming back."""

from collections.abc import Iterator, Mapping
from itertools import dropwhile, islice, takewhile
from pathlib import Path
from typing import Annotated, Any, Literal

from tor_tui.adventures import (
    bookmark,
    choices,
    dry_run,
    episodes,
    next_adventure,
    plots,
    recasting,
    runner,
)
from tor_tui.adventures.bookmark import (
    Bookmark,
    Interlude,
    copy_in,
    here,
    in_adventure,
    remove_bookmark,
)
from tor_tui.adventures.shipped import available, in_packs, shipped
from tor_tui.adventures.situation import unmet_condition
from tor_tui.adventures.syntax.script import Script
from tor_tui.common.errors import Refusal
from tor_tui.common.files import CAMPAIGNS, problems_text, typed_path
from tor_tui.common.text import pick, shorten
from tor_tui.engine.params import Args, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Item, Offer, Rank, Reply
from tor_tui.games import game_named
from tor_tui.solo import overrule
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.scenes import (
    AdventureBegan,
    AdventureGivenUp,
    Heading,
    open_chapter,
    open_scene,
)

# Narration comes before a plot that was waiting for the same arrival, so `episodes` is heard first.
# Offers of one rank keep this order, so “Not them” follows the episode that it refers to.
rules = Rules(
    bookmark,
    dry_run,
    episodes,
    recasting,
    runner,
    choices,
    plots,
    next_adventure,
    notes=["solo/adventures"],
)


def locate(name: str) -> Path:
    """The file of an adventure, from its path, or the name of one that is shipped or in a pack."""
    path = typed_path(name)
    if path.suffix or len(path.parts) > 1:
        # A title may hold a full stop.
        if not path.exists() and (titled := in_packs().get(name)):
            return titled
        if path.name == name and not path.exists() and (CAMPAIGNS / name).exists():
            return CAMPAIGNS / name
        return path
    files = {
        word: CAMPAIGNS / f"{one.key}.md" for one in shipped() for word in (one.key, one.title)
    }
    return files.get(name) or pick(name, files | in_packs(), "adventure")


def load(name: str) -> Script:
    from tor_tui.adventures.syntax.reader import read

    return read(locate(name))


def begin(ctx: SoloContext, script: Script) -> None:
    """Check an adventure and copy it in. It starts as soon as nothing else is under way."""
    from tor_tui.adventures.check.checker import faults, games_for

    if "when" in script.header.keys:
        raise Refusal(f"{script.title} is an episode. Put it in a pack, and /episode plays it.")
    if ctx.state.game not in (games := games_for(script, [ctx.state.game])):
        raise Refusal(
            f"{script.title} is written for {game_named(games[0]).title} (--game {games[0]}), "
            f"and this campaign is of {game_named(ctx.state.game).title}."
        )
    if found := faults(script, ctx):
        raise Refusal(f"{script.title} cannot be played as it is.\n{problems_text(found, 5)}")
    if condition := unmet_condition(ctx, script.header.items("if")):
        raise Refusal(
            f"{script.title} needs “{condition}”, and it is {ctx.state.date} at "
            f"{ctx.state.place}. /set can change the date or the place."
        )
    copy_in(ctx, script)


def _names(ctx: SoloContext, given: Mapping[str, Any]) -> Iterator[str]:
    return (one.title for one in available(ctx.state.game))


class Which(Args):
    name: Annotated[str, Text("NAME|FILE", _names, most=1000)] = ""


def _check_free(ctx: SoloContext, args: Which) -> None:
    if args.name and (mark := bookmark.adventure(ctx)):
        raise Refusal(f"{mark.title} is not finished. /path give-up makes room for another.")
    if args.name and ctx.state.stack:
        raise Refusal("Finish what is under way first, or /abandon it.")


@rules.command("adventure", private=True, check=_check_free)
def adventure(ctx: SoloContext, args: Which) -> None:
    """Begin a written adventure, by its name or from a Markdown file, or list them."""
    mark = bookmark.adventure(ctx)
    if not args.name:
        items = [
            Item(one.title, one.blurb, f"/adventure {one.key}")
            for one in available(ctx.state.game)
            if not unmet_condition(ctx, one.needs)
        ]
        items.append(Item("From a file", "An adventure of your own, in Markdown.", "/adventure "))
        text = f"You are in {mark.title}, at “{here(ctx, mark).title}”." if mark else ""
        ctx.reply(Reply("Adventures", text, items))
        return
    found = load(args.name)
    begin(ctx, found)
    ctx.announce(AdventureBegan())
    open_chapter(ctx, found.title)


class PathChoice(Args):
    way: Literal["leave", "return", "give-up"]


def _cannot_change_path(ctx: SoloContext) -> str | None:
    if ctx.running(runner.ScriptRun):
        return "Finish what the adventure has begun first, or /abandon it."
    return None if bookmark.adventure(ctx) else "No adventure is under way. /adventure lists them."


@rules.command("path", unless=_cannot_change_path, private=True)
def path(ctx: SoloContext, args: PathChoice) -> None:
    """Leave the adventure's path for scenes of your own, return to it, or give it up for good."""
    mark = bookmark.adventure(ctx)
    assert mark
    if args.way == "give-up":
        _give_up(ctx, mark)
    elif (args.way == "leave") == bool(mark.away):
        raise Refusal(f"You are already {'off' if mark.away else 'on'} the adventure's path.")
    elif args.way == "leave":
        mark.away = "by choice"
        ctx.tell(f"{mark.title} will wait until you return.", kind="adventure", mark="❧")
    else:
        _come_back(ctx, mark)


def _give_up(ctx: SoloContext, mark: Bookmark) -> None:
    ctx.tell(f"{mark.title} is given up.", kind="adventure", mark="❧")
    remove_bookmark(ctx, mark)
    if not mark.episode:
        ctx.announce(AdventureGivenUp(mark.title))


def _come_back(ctx: SoloContext, mark: Bookmark) -> None:
    """Return to an adventure: reopen the scene that was left, and show the waiting passage."""
    mark.away, mark.hero = "", ctx.state.band
    waiting = bookmark.tip_of(ctx, mark)
    if waiting.arrived and not runner.waits_for_player(ctx, waiting):
        # Its choices have lapsed meanwhile, so the story goes on from a later passage.
        ctx.tell(f"Back to {mark.title}", kind="adventure", mark="❧")
        return
    passage = here(ctx, waiting)
    most = sum(bool(beat.text) for beat in passage.beats[: waiting.beat])
    authored = (entry for entry in ctx.past.before() if entry.kind == "author")
    from_latest = dropwhile(lambda entry: entry.data.get("passage") != passage.title, authored)
    of_passage = takewhile(lambda entry: entry.data.get("passage") == passage.title, from_latest)
    entries = list(islice(of_passage, most))
    left = ctx.records.get(Heading, str(entries[0].scene)) if entries else None
    if left and not (ctx.state.scene and ctx.state.scene.title == left.title):
        open_scene(ctx, left.title)
    ctx.tell(f"Back to {mark.title}", kind="adventure", mark="❧")
    if entries:
        text = "\n\n".join(entry.text for entry in reversed(entries))
        ctx.reply(Reply(passage.title, text, screen="passage", subject=str(entries[-1].id)))


def _to_abandon(ctx: SoloContext) -> Bookmark | None:
    """The bookmark of the adventure or episode that /abandon would end. Missions use /forsake."""
    if ctx.innermost and not isinstance(ctx.innermost, Interlude):
        return None
    roots = (mark for mark in reversed(bookmark.marks(ctx)) if mark.caller is None)
    return next((root for root in roots if not (root.thread or root.away)), None)


def _nothing_to_abandon(ctx: SoloContext) -> str | None:
    return None if _to_abandon(ctx) else overrule.nothing_under_way(ctx)


@rules.command("abandon", anytime=True, private=True, unless=_nothing_to_abandon)
def abandon(ctx: SoloContext) -> None:
    """Leave the innermost journey, fight or other procedure unfinished, or else the story."""
    if mark := _to_abandon(ctx):
        _give_up(ctx, mark)
    else:
        overrule.abandon(ctx)


@rules.offers
def _paths(ctx: SoloContext) -> Iterator[Offer]:
    mark = bookmark.adventure(ctx)
    if (episode := _to_abandon(ctx)) and episode.episode and not episode.held:
        yield Offer("Leave the episode", "/abandon", Rank.SPARE, detail=episode.title)
    if ctx.state.stack:
        return
    if in_adventure(ctx):
        detail = "Play scenes of your own. The adventure waits."
        yield Offer("Leave the path", "/path leave", Rank.SPARE, detail=detail)
    elif mark:
        rank = Rank.LEAD if mark.away == "hero gone" or not ctx.state.scene else Rank.NATURAL
        yield Offer(f"Back to {shorten(mark.title, 24)}", "/path return", rank)
        if ctx.state.scene is None:
            yield Offer("Give up the adventure", "/path give-up", Rank.SPARE)
    elif ctx.state.scene is None and game_named(ctx.state.game).has_adventures:
        yield Offer("List the adventures", "/adventure", Rank.OPTIONAL, gives_way=True)
