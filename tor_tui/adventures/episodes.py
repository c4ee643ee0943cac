"""Episodes at the moments of play: noticing a moment, and telling or offering what fits it."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from tor_tui.adventures.bookmark import Interlude, current, in_adventure, root_of
from tor_tui.adventures.recasting import RecastOffer, allow_recast
from tor_tui.adventures.runner import ScriptRun
from tor_tui.adventures.situation import played
from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import join_words, name_key, pick
from tor_tui.engine import driver
from tor_tui.engine.driver import Settled
from tor_tui.engine.params import Args, Text
from tor_tui.engine.records import Record
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.engine.state import Part
from tor_tui.solo.creation.succession import Succession
from tor_tui.solo.eye.revelation import Revealed
from tor_tui.solo.memory.memories import memories_by_word
from tor_tui.solo.memory.scheme_record import open_schemes
from tor_tui.solo.memory.subjects import subject_named
from tor_tui.solo.missions.ending import OF_MISSION
from tor_tui.solo.missions.state import MissionState
from tor_tui.solo.moments import Casting, Moment, Occasion, Role, narrator
from tor_tui.solo.state import SoloContext, in_a_fight, status
from tor_tui.solo.travel.position import Arrived
from tor_tui.solo.upkeep import LongRestBegan
from tor_tui.solo.writing.annal import AnnalWritten

if TYPE_CHECKING:
    from tor_tui.adventures.choosing import Chooser, Fit
    from tor_tui.adventures.syntax.script import Header

rules = Rules()

# These belong to where the hero is. The others wait until the hero is free.
_PASSING = ("arrival", "road", "rest", "yule", "epilogue")
# These are told even in the middle of a journey or a rest, but never inside an adventure.
_AT_ONCE = (*_PASSING, "rumour")
_MOST_DUE = 8
# In days: the longest that a moment waits, the least between two offers on the road, and the least
# before an episode that was let go by is offered again.
_LONGEST_WAIT, _ROAD_GAP, _OFFER_GAP = 90, 7, 30
# The world starts a scheme of its own only while fewer than this many are open.
_ENOUGH_SCHEMES = 2


class Due(Model):
    """A moment that is waiting for an episode.

    `told` is whether narration has been tried for it.
    """

    occasion: Occasion
    day: int
    told: bool = False


class Offered(Model):
    occasion: Occasion
    casting: Casting
    label: str
    detail: str
    leads: bool
    # The id of the first entry of the line that offered it.
    line: int


class Moments(Part):
    saved_as = "moments"

    due: list[Due] = []
    offered: Offered | None = None
    # The hero whose successor is being chosen.
    forebear: str = ""


class PlaceVisited(Record):
    """A place that the hero has been to. Its id is its folded name."""

    kind = "visit"


def _offered(ctx: SoloContext) -> Offered | None:
    return ctx.state.part(Moments).offered if Moments.saved_as in ctx.state.parts else None


def _chooser(ctx: SoloContext, occasion: Occasion) -> "Chooser":
    from tor_tui.adventures.choosing import Chooser

    return Chooser(ctx, occasion)


def _start(
    ctx: SoloContext, fit: "Fit", occasion: Occasion, *, recastable: bool = True
) -> ScriptRun:
    from tor_tui.adventures.starting import begin_episode

    mark = begin_episode(ctx, fit.script, fit.casting, occasion, recastable=recastable)
    return ScriptRun(mark=mark.serial)


def _is_narration(header: "Header") -> bool:
    return not header.has_choices


@rules.on(Moment)
def _note_moment(ctx: SoloContext, moment: Moment) -> None:
    if narrator(ctx) == "silent" or (moment.when in _AT_ONCE and in_adventure(ctx)):
        return
    occasion = Occasion(
        when=moment.when, cast=moment.cast, facts=moment.facts, scheme=moment.scheme
    )
    if moment.when == "audience":
        # The Patron speaks before the errand is told, which this same line is about to do.
        if not ctx.scripted and (fit := _chooser(ctx, occasion).first(_is_narration)):
            reading = _start(ctx, fit, occasion)
            reading.at_once = True
            first = len(ctx.entries)
            driver.begin(ctx, reading)
            # These words leave the journal with the mission, if it is declined.
            told = {entry.id: entry.kind for entry in ctx.entries[first:]}
            ctx.state.part(MissionState).proposal_entries |= told
        return
    if moment.when == "fall":
        moment.answered = _chooser(ctx, occasion).first() is not None
    elif moment.when == "sign":
        moment.answered = _chooser(ctx, occasion).first(lambda h: h.has_choices) is not None
    moments = ctx.state.part(Moments)
    stale = (*_PASSING, "report") if moment.when in _PASSING else ()
    kept = [
        due for due in moments.due if due.occasion.when not in stale and due.occasion != occasion
    ]
    moments.due = [*kept, Due(occasion=occasion, day=ctx.state.day)][-_MOST_DUE:]
    if moment.when in ("report", "rest", "yule"):
        ctx.announce(Moment("scheme"))


def _is_home(ctx: SoloContext, place: str) -> bool:
    """Whether a "home" memory names this place, so that the hero knew it before play began."""
    subject = subject_named(ctx, place, "place")
    homes = memories_by_word(ctx).get("home", {}).values()
    return subject is not None and any(subject.id in memory["about"] for memory in homes)


@rules.on(Arrived)
def _arrived(ctx: SoloContext, arrived: Arrived) -> None:
    left = ctx.state.part(MissionState).visited[-1:]
    new = [p for p in (*left, arrived.place) if not ctx.records.get(PlaceVisited, name_key(p))]
    for place in new:
        ctx.records.put(PlaceVisited(id=name_key(place)))
    is_first = arrived.place in new and arrived.place not in left
    is_first = is_first and not _is_home(ctx, arrived.place)
    ctx.announce(Moment("arrival", facts={"words": ["first visit" if is_first else "returning"]}))


@rules.on(LongRestBegan)
def _rest_began(ctx: SoloContext, rest: LongRestBegan) -> None:
    ctx.announce(Moment("yule" if rest.yule else "rest"))


@rules.on(Revealed)
def _revealed(ctx: SoloContext, revealed: Revealed) -> None:
    if not in_adventure(ctx):
        ctx.announce(Moment("revelation", facts={"omen": [revealed.omen.name]}))


def _watch_succession(ctx: SoloContext) -> None:
    is_choosing = ctx.running(Succession) is not None
    if not (is_choosing or Moments.saved_as in ctx.state.parts):
        return
    moments = ctx.state.part(Moments)
    if is_choosing and not moments.forebear:
        moments.forebear, moments.offered = ctx.state.hero.name, None
        ctx.announce(Moment("epilogue"))
    elif moments.forebear and not is_choosing:
        forebear = Role(name=moments.forebear, sort="person", tags=["elsewhere", "fixed"])
        moments.forebear = ""
        ctx.announce(Moment("heir", {"forebear": forebear}))


@rules.on(Settled)
def _attend(ctx: SoloContext, _: Settled) -> None:
    _watch_succession(ctx)
    if ctx.queued or Moments.saved_as not in ctx.state.parts:
        return
    moments, state = ctx.state.part(Moments), ctx.state
    offered = moments.offered
    if offered and offered.line != ctx.past.next_entry and (ctx.entries or ctx.records.changes):
        record = played(ctx, offered.casting.episode)
        record.passed, moments.offered = state.day, None
        ctx.records.put(record)
    moments.due = [due for due in moments.due if not _has_gone_by(ctx, due)]
    for due in list(moments.due):
        if not due.told and _can_tell(ctx, due):
            due.told = True
            if _tell(ctx, due):
                return
        if due.told and not moments.offered and _can_offer(ctx, due.occasion):
            moments.due.remove(due)
            _offer(ctx, due.occasion)


def _has_gone_by(ctx: SoloContext, due: Due) -> bool:
    when = due.occasion.when
    if narrator(ctx) == "silent":
        return True
    if when == "road":
        return not status(ctx)
    if when == "sign" and all(one.id != due.occasion.scheme for one in open_schemes(ctx)):
        return True
    if when == "epilogue":
        return due.told or not ctx.running(Succession)
    if when in _PASSING:
        # A script that is under way has the floor, and by its end the moment is over.
        is_late = when == "arrival" and due.day != ctx.state.day
        return is_late or (due.told and current(ctx) is not None and not ctx.running(ScriptRun))
    return ctx.state.day - due.day > _LONGEST_WAIT


def _can_tell(ctx: SoloContext, due: Due) -> bool:
    frame, when = ctx.innermost, due.occasion.when
    if frame and frame.wait and (frame.wait.dice or frame.pending_roll(ctx)):
        return False
    if when == "epilogue":
        return isinstance(frame, Succession)
    if in_a_fight(ctx) or any(other.blocking_reason for other in ctx.state.stack):
        return False
    return when in _AT_ONCE or _can_offer(ctx, due.occasion)


def _can_offer(ctx: SoloContext, occasion: Occasion) -> bool:
    frame = ctx.innermost
    at_rest = frame and frame.doing == "fellowship" and frame.at
    if at_rest and occasion.when in ("rest", "yule"):
        return current(ctx) is None
    return ctx.interruptible and current(ctx) is None and not ctx.running(ScriptRun)


def _tell(ctx: SoloContext, due: Due) -> bool:
    """Tell the narration that best fits, if any does. Returns whether it did."""
    occasion, moments = due.occasion, ctx.state.part(Moments)
    if occasion.when == "scheme" and len(open_schemes(ctx)) >= _ENOUGH_SCHEMES:
        moments.due.remove(due)
        due.told = False
        return False
    chooser = _chooser(ctx, occasion)
    # What becomes of a scheme whose villain has fallen cannot be let go by.
    fit = chooser.first() if occasion.when == "fall" else chooser.first(_is_narration)
    if fit:
        if occasion.when in ("fall", "scheme"):
            moments.due.remove(due)
        ctx.queue(_start(ctx, fit, occasion))
    return fit is not None


def _offer(ctx: SoloContext, occasion: Occasion) -> None:
    chooser, today = _chooser(ctx, occasion), ctx.state.day
    history = chooser.situation.played

    def days_since(header: "Header", *keys: str) -> int:
        days = [history[header.id].get(key) for key in keys] if header.id in history else []
        return min((abs(today - day) for day in days if day is not None), default=_OFFER_GAP)

    def wanted(header: "Header") -> bool:
        return header.has_choices and days_since(header, "passed") >= _OFFER_GAP

    if occasion.when == "road":
        on_roads = [h for h in chooser.index.by_moment.get("road", ()) if h.has_choices]
        if any(days_since(header, "day", "passed") < _ROAD_GAP for header in on_roads):
            return
    fit = chooser.first(wanted)
    if not fit and occasion.when == "yule":
        fit = chooser.first(wanted, "rest")
    if fit:
        ctx.state.part(Moments).offered = _as_offer(ctx, fit, occasion)
        allow_recast(ctx, fit.casting, occasion.cast, offered=True)


def _as_offer(ctx: SoloContext, fit: "Fit", occasion: Occasion) -> Offered:
    from tor_tui.adventures.syntax.roles import fill

    cast, scene = fit.casting.cast, ctx.state.scene
    met = [
        r.name for r in cast.values() if r.sort == "person" and r.id and "elsewhere" not in r.tags
    ]
    return Offered(
        occasion=occasion,
        casting=fit.casting,
        label=fill(ctx, fit.script.header.keys.get("offer") or fit.script.title, cast),
        detail=f"An episode, with {join_words(met)}." if met else "An episode.",
        leads=not (scene and scene.by_player),
        line=ctx.past.next_entry,
    )


@rules.on(RecastOffer)
def _offer_again(ctx: SoloContext, _: RecastOffer) -> None:
    if offered := _offered(ctx):
        ctx.state.part(Moments).offered = None
        _offer(ctx, offered.occasion)


@rules.offers
def _on_offer(ctx: SoloContext) -> Iterator[Offer]:
    # A step that was begun since, such as choosing a Reward, is answered first.
    if (offered := _offered(ctx)) and _can_offer(ctx, offered.occasion):
        first = Rank.DUE if ctx.state.stack else Rank.STEP
        rank = first if offered.leads else Rank.OPTIONAL
        yield Offer(offered.label, "/episode", rank, detail=offered.detail)
    scene = ctx.state.scene
    if scene and scene.written and not ctx.state.stack and narrator(ctx) != "silent":
        yield Offer("A twist", "/twist", Rank.SPARE, detail="A complication for this scene.")


def _cannot_begin(ctx: SoloContext) -> str | None:
    mark = current(ctx)
    if mark and root_of(ctx, mark).when not in ("", "mission", "site"):
        return f"{root_of(ctx, mark).title} is under way. Finish it first, or /abandon it."
    if isinstance(ctx.innermost, Interlude) or not (ctx.interruptible or _offered(ctx)):
        return "Finish what is under way first, or /abandon it."
    return None


def _titles(ctx: SoloContext, given: Mapping[str, Any]) -> Iterator[str]:
    """Episode titles for completion. Only the player's own, since a title may be a spoiler."""
    from tor_tui.adventures.index import episode_index

    index = episode_index()
    return (h.title for h in index.by_id.values() if h.id in index.own and "when" in h.keys)


class Which(Args):
    name: Annotated[str, Text("NAME", _titles)] = ""


@rules.command("episode", private=True, unless=_cannot_begin)
def episode(ctx: SoloContext, args: Which) -> ScriptRun | None:
    """Play the episode that is on offer, the best that fits here, or one that you name."""
    from tor_tui.adventures.choosing import Fit

    offered = _offered(ctx)
    if offered:
        ctx.state.part(Moments).offered = None
    if args.name:
        return _named(ctx, args.name)
    if offered:
        chooser = _chooser(ctx, offered.occasion)
        header = chooser.index.by_id.get(offered.casting.episode)
        if header and (script := chooser.load(header)):
            return _start(ctx, Fit(script, offered.casting), offered.occasion, recastable=False)
    occasion = Occasion(when="road" if status(ctx) else "arrival")
    if fit := _chooser(ctx, occasion).first(lambda header: header.has_choices):
        return _start(ctx, fit, occasion)
    raise Refusal("No episode fits here just now. /twist gives a complication.")


def _named(ctx: SoloContext, name: str) -> ScriptRun | None:
    from tor_tui.adventures.choosing import Fit
    from tor_tui.adventures.index import episode_index
    from tor_tui.adventures.plots import propose_plot

    # An author who names an episode has very likely just saved it.
    index = episode_index(fresh=True)
    try:
        header = pick(
            name, {h.title: h for h in index.by_id.values() if "when" in h.keys}, "episode"
        )
    except Refusal as refusal:
        raise Refusal(" ".join((str(refusal), *index.problems[:3]))) from refusal
    occasion = Occasion(when=header.names("when")[0])
    if occasion.when == "mission":
        propose_plot(ctx, header)
        return None
    chooser = _chooser(ctx, occasion)
    if isinstance(casting := chooser.cast(header), str):
        raise Refusal(f"“{header.title}” does not fit: {casting}.")
    if script := chooser.load(header):
        return _start(ctx, Fit(script, casting), occasion)
    raise Refusal(f"“{header.title}” is faulty. `tor-tui check` on {header.file} says why.")


@rules.command("twist", private=True, unless=_cannot_begin)
def twist(ctx: SoloContext) -> ScriptRun:
    """Bring a complication into the scene, from your own people, threads and schemes."""
    occasion = Occasion(when="twist")
    if fit := _chooser(ctx, occasion).first():
        return _start(ctx, fit, occasion)
    raise Refusal("No twist fits here just now. /lore may suggest one.")


@rules.on(AnnalWritten)
def _note_deed_of_mission(ctx: SoloContext, written: AnnalWritten) -> None:
    """Mark a deed from an episode that a plot called, so that the plot does not tell it again."""
    mark = current(ctx) if ctx.scripted else None
    if mark and mark.caller is not None and root_of(ctx, mark).thread:
        written.entry.data[OF_MISSION] = True
