"""Offering a passage's choices, and taking one."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from tor_tui.adventures import guards
from tor_tui.adventures.actions import ROLLS, game_line, verb_of
from tor_tui.adventures.bookmark import (
    Bookmark,
    adventure,
    current,
    here,
    is_elsewhere,
    leading,
    marks,
    no_script,
    root_of,
)
from tor_tui.adventures.directions import is_direction
from tor_tui.adventures.guards import Guards
from tor_tui.adventures.runner import ScriptRun, tell_beats, why_hindered
from tor_tui.adventures.syntax.roles import fill
from tor_tui.adventures.syntax.script import Beat, Choice
from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import count, shorten
from tor_tui.engine import driver
from tor_tui.engine.params import Args, Number, Option, Text, params_of
from tor_tui.engine.previews import boost_options, odds_if_legal, preview
from tor_tui.engine.procedure import Procedure
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Preview, Rank
from tor_tui.solo.missions.foes import is_too_strong
from tor_tui.solo.missions.state import MissionState
from tor_tui.solo.moments import narrator
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.movement import AwaitedQuery
from tor_tui.solo.writing.scenes import MovedOn
from tor_tui.world.places import place_in_sentence

rules = Rules()

# A roll with a worse chance than this is hard.
_EVEN_ODDS = 0.5
_SEVERAL_ROLLS = {"parley": "council", "toil": "endeavour"}


class Way(NamedTuple):
    """An open choice, with its label filled in and its line as the game takes it."""

    choice: Choice
    label: str
    line: str
    odds: Preview | None
    chance: float | None


def _way(ctx: SoloContext, mark: Bookmark, choice: Choice) -> Way:
    label = fill(ctx, choice.label, mark.cast) if mark.episode else choice.label
    line, chance = "", None
    if choice.line and not is_direction(choice.line):
        try:
            line, chance, _ = game_line(ctx, mark, choice.line, choice.label, looking=True)
        except Refusal:
            line = choice.line
    odds = odds_if_legal(ctx, line)
    return Way(choice, label, line, odds, odds.chance if odds else chance)


def ways(ctx: SoloContext, mark: Bookmark) -> list[Way]:
    """The choices that the hero can attempt.

    If there are none, all are returned, to avoid a dead end.
    """
    found = [_way(ctx, mark, c) for c in guards.open_choices(ctx, mark) if not c.automatic]
    found = [way for way in found if way.odds or not why_hindered(ctx, way.line)] or found
    if mark.when == "stage":
        rolls = [way for way in found if verb_of(way.choice.line) in ROLLS]
        best = iter(sorted(rolls, key=lambda way: -(way.chance or 0)))
        found = [next(best) if way in rolls else way for way in found]
    return found


class Choosing(Args):
    number: Annotated[int, Number("N", 1, limits.CHOICES)]
    options: Annotated[str, Text("OPTIONS", lambda ctx, given: _options(ctx, given))] = ""


def _numbered(ctx: SoloContext, mark: Bookmark | None, number: int) -> Way:
    assert mark
    found = ways(ctx, mark)
    if number > len(found):
        raise Refusal(f"This passage has {count(len(found), 'choice')}.")
    return found[number - 1]


def _options(ctx: SoloContext, given: Mapping[str, Any]) -> Iterator[str]:
    if "number" in given and not _cannot_choose(ctx):
        line = _numbered(ctx, leading(ctx), given["number"]).line
        for param in params_of(driver.read(ctx, line)[0].args).values() if line else ():
            if isinstance(param, Option):
                yield from param.values


def _cannot_choose(ctx: SoloContext) -> str | None:
    if leading(ctx):
        return None
    if current(ctx):
        return "Finish what is under way first, or /abandon it."
    if (mark := adventure(ctx)) and mark.away:
        return "You have left the path. /path return takes you back to it."
    place = next((mark.place for mark in marks(ctx) if mark.place), "")
    return no_script(ctx) or f"The story waits at {place}: /journey {place}"


def preview_choice(
    ctx: SoloContext, mark: Bookmark | None, number: int, options: str
) -> Preview | None:
    line = _numbered(ctx, mark, number).line
    return preview(ctx, f"{line} {options}") if line else None


def leave_passage(ctx: SoloContext) -> None:
    ctx.expire_offers("roll")
    # A script writes its own annal, so a fight's line does not wait beside later passages.
    ctx.withdraw_offer("/annal")
    ctx.announce(MovedOn())


def take_choice(ctx: SoloContext, mark: Bookmark | None, number: int, options: str) -> Procedure:
    way = _numbered(ctx, mark, number)
    assert mark
    if options and not way.line:
        raise Refusal(f"“{shorten(way.label)}” calls for no roll, so it takes no options.")
    leave_passage(ctx)
    # Between two stages of a mission, going on is no decision.
    if way.line or not mark.thread or len(here(ctx, mark).choices) > 1:
        ctx.tell(way.label, kind="choice", mark="▸")
    mark.acted, choice = True, way.choice
    return ScriptRun(
        mark=mark.serial, line=choice.line, label=choice.label, options=options, links=choice.links
    )


@rules.command(
    "choose",
    unless=_cannot_choose,
    preview=lambda ctx, args: preview_choice(ctx, leading(ctx), args.number, args.options),
    throws=True,
    private=True,
)
def choose(ctx: SoloContext, args: Choosing) -> Procedure:
    """Take one of the choices of an adventure or an episode.

    If it calls for a roll, add any of that roll's options, as in /choose 2 hope.
    """
    return take_choice(ctx, leading(ctx), args.number, args.options)


def _secrets(ctx: SoloContext) -> list[Beat]:
    if not (mark := current(ctx)):
        return []
    passage = here(ctx, mark)
    hidden = (b for b in passage.beats[: mark.beat] if b.callout == "secret")
    return [b for b in hidden if b.row not in mark.revealed and Guards(ctx, mark, passage).allow(b)]


@rules.command(
    "reveal",
    anytime=True,
    private=True,
    unless=lambda ctx: None if _secrets(ctx) else "Nothing more is hidden here.",
)
def reveal(ctx: SoloContext) -> None:
    """Read the next secret of this passage."""
    mark, secret = current(ctx), _secrets(ctx)[0]
    assert mark
    mark.revealed.append(secret.row)
    tell_beats(ctx, mark, here(ctx, mark), [secret])


def _label(ctx: SoloContext, way: Way) -> str:
    verb = verb_of(way.choice.line)
    if verb in _SEVERAL_ROLLS and not way.odds:
        return f"{way.label} ({_SEVERAL_ROLLS[verb]})"
    if verb == "face" and is_too_strong(ctx, way.line.removeprefix("/fight ")):
        return f"{way.label}, at your peril"
    return way.label


@rules.offers
def _choices(ctx: SoloContext) -> Iterator[Offer]:
    if not (mark := leading(ctx)):
        return
    # A mission leaves other business on offer, since the player may wander from it.
    in_mission = bool(root_of(ctx, mark).thread)
    command = "/attempt" if in_mission else "/choose"
    rank, boost_rank = (Rank.LEAD, Rank.LEAD) if in_mission else (Rank.PATH, Rank.BOOST)
    found, boosts = ways(ctx, mark), list[Offer]()
    for number, way in enumerate(found, 1):
        line, odds = f"{command} {number}", way.odds
        # Two ways that call for the same roll are told apart by their own words.
        if odds and in_mission and sum(other.line == way.line for other in found) > 1:
            odds = odds._replace(title=way.label)
        better = list(boost_options(ctx, way.line, odds))
        # A boost goes by its ability's name, which must be seen on the choice that it betters.
        rolls = way.odds.title if way.odds and better else ""
        label = _label(ctx, way)
        yield Offer(label, line, rank, way.chance, detail=way.line, rolls=rolls, in_plot=True)
        boosts += (Offer(b, f"{line} {words}", boost_rank, p, way.label) for b, words, p in better)
    yield from boosts
    if in_mission:
        yield from _skip_offers(ctx, found)
    if _secrets(ctx):
        yield Offer("Read the secret", "/reveal", Rank.OPTIONAL)


def _skip_offers(ctx: SoloContext, found: list[Way]) -> Iterator[Offer]:
    """Offer ways to skip a mission's stage: /otherwise, and /proceed if no roll is hard.

    Neither is offered if the narrator tells the story.

    Both can always be typed.
    """
    chances = [way.chance or 0 for way in found if way.line]
    if narrator(ctx) != "tells":
        if chances and min(chances) >= _EVEN_ODDS:
            yield Offer("Pass with no roll", "/proceed", Rank.OPTIONAL)
        yield Offer("Another prompt", "/otherwise", Rank.OPTIONAL)


@rules.offers
def _roads(ctx: SoloContext) -> Iterator[Offer]:
    for root in marks(ctx):
        if is_elsewhere(ctx, root) and not root.away:
            label = f"{'Set out for' if root.travelling else 'Back to'} "
            mission = ctx.state.part(MissionState).taken if root.thread else None
            yield Offer(
                label + place_in_sentence(root.place),
                f"/journey {root.place}",
                Rank.LEAD,
                detail=mission.errand.title if mission else root.title,
            )


@rules.on(AwaitedQuery)
def _awaited(ctx: SoloContext, query: AwaitedQuery) -> None:
    query.places += (mark.place for mark in marks(ctx))
