"""The beginning and end of a Fellowship phase, the turn of the year, and when a rest is due."""

from collections.abc import Iterator
from dataclasses import dataclass

from tor_tui.common.text import name_key
from tor_tui.engine.driver import Settled
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer
from tor_tui.games.one_ring.growth import COSTS
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.hero.company import each_hero
from tor_tui.games.one_ring.hero.effects import bonuses
from tor_tui.games.one_ring.hero.upkeep import regain_hope, review_conditions
from tor_tui.games.one_ring.state import RingContext
from tor_tui.games.one_ring.treasure.wealth import bank, carried
from tor_tui.games.one_ring.trials.songs import Songbook
from tor_tui.solo.clock import pass_days
from tor_tui.solo.eye.awareness import reset_eye
from tor_tui.solo.memory.subjects import subject_named
from tor_tui.solo.missions import between_missions
from tor_tui.solo.missions.between_missions import Phases, is_yule_near, rest_rank
from tor_tui.solo.travel.fronts import no_refuge
from tor_tui.solo.travel.position import find_spot, move_to_place
from tor_tui.solo.upkeep import (
    LongRestBegan,
    LongRestEnded,
    YuleCame,
    becomes_yule,
    say_if_cut_short,
)
from tor_tui.solo.writing.annal import record_yule
from tor_tui.solo.writing.scenes import close_scene, open_chapter, open_scene
from tor_tui.world.calendar import new_year, parse_date, season, year_of
from tor_tui.world.places import place_in_sentence

rules = Rules(between_missions)

WEEK, MONTH, SEASON = 7, 30, 92
LENGTHS = {"A week": WEEK, "A fortnight": 2 * WEEK, "A month": MONTH, "A season": SEASON}
MOST_LIFTED = 3
PHASES_A_YEAR = 3


@dataclass
class RecoveryQuery:
    """Asks what a Fellowship phase restores. Listeners may change the Hope, and name the cause."""

    yule: bool
    hope: int
    source: str


def busy(ctx: RingContext) -> str | None:
    """Why the hero cannot rest or retire now, if a procedure is in the way."""
    idle = "", "fellowship"
    under_way = [frame.doing for frame in ctx.state.stack if frame.doing not in idle]
    return f"First finish the /{under_way[-1]}, or /abandon it." if under_way else None


def cannot_rest(ctx: RingContext) -> str | None:
    resting = "fellowship" in ctx.active_tags()
    return "A Fellowship phase is under way." if resting else busy(ctx) or no_refuge(ctx)


def withdraw_to(ctx: RingContext, typed: str) -> None:
    """Move the hero, without a journey, to a place that the campaign or the map knows."""
    own = {name_key(name): name for name in (ctx.state.hero.haven, ctx.state.place)}
    if (known := subject_named(ctx, typed, "place")) and known.sort == "place":
        own[name_key(typed)] = known.name
    move_to_place(ctx, own.get(name_key(typed)) or find_spot(ctx, typed).name)


def _spring(year: int) -> int:
    return parse_date("1 Rethe", year=year)


def _year_ending(ctx: RingContext, day: int) -> int:
    """The year whose Yule is next. A Yule not taken by spring is skipped."""
    year = year_of(day) - (day < _spring(year_of(day)))
    return year + (year == ctx.state.part(Phases).last_yule)


def last_day(ctx: RingContext, days: int, *, yule: bool) -> int:
    """The day on which a phase that begins today would end."""
    today = ctx.state.day
    return _spring(_year_ending(ctx, today) + 1) if yule else today + days


def skips_yule(ctx: RingContext, began: int, days: int) -> bool:
    """Whether an ordinary phase would last until spring, and so lose a Yule that is still due."""
    return began + days >= _spring(_year_ending(ctx, began) + 1)


def must_be_yule(ctx: RingContext, days: int | None) -> bool:
    """Whether a phase that begins today is Yule, though the player did not say so.

    A phase of a stated length may cross the year's end, if it leaves time to keep Yule after it.
    """
    today = ctx.state.day
    is_due = _year_ending(ctx, today) == year_of(today)
    return (
        is_due and becomes_yule(ctx, days or MONTH) and (not days or skips_yule(ctx, today, days))
    )


def begin_phase(ctx: RingContext, began: int, days: int, *, yule: bool) -> int:
    """Begin a Fellowship phase, and return its last day.

    Any days that have passed since `began` were spent poisoned, and count towards it.
    """
    state, phases = ctx.state, ctx.state.part(Phases)
    until, year = began + days, _year_ending(ctx, began)
    close_scene(ctx)
    ctx.expire_offers("roll")
    for hero in each_hero(ctx):
        hero.boons = []
    phases.since_yule = 0 if yule else phases.since_yule + 1
    if yule:
        until, phases.last_yule = _spring(year + 1), year
        if (waiting := new_year(year + 1) - 1 - state.day) > 0:
            pass_days(ctx, waiting, safe=True, told="The year draws to its end")
    open_scene(ctx, f"{'Yule' if yule else 'A time of rest'} at {place_in_sentence(state.place)}")
    ctx.announce(LongRestBegan(yule))
    if yule:
        record_yule(ctx, year)
        ctx.announce(YuleCame(year))
        for hero in each_hero(ctx):
            hero.age += 1
            hero.skill_points += (wits := hero.attributes["wits"])
            text = f"{hero.name} is {hero.age} now. "
            text += f"Skill points +{wits} (Wits): {hero.skill_points}"
            ctx.tell(text, kind="yule", mark="★", tone="good", data={"year": year})
    elif (week := began + min(days, WEEK) - state.day) > 0:
        told = "The first week goes by" if days >= WEEK else "The days go by"
        pass_days(ctx, week, safe=True, told=told)
    for _ in each_hero(ctx):
        bank(ctx)
    return until


def recover(ctx: RingContext, *, yule: bool) -> int:
    """Restore Hope, and return the most Shadow that this phase can remove."""
    hero, tags = ctx.state.hero, {"yule"} if yule else set()
    hope, source = (scores.max_hope(hero), "Yule") if yule else (hero.attributes["heart"], "Heart")
    for drawback in bonuses(hero, "halved_recovery", tags):
        hope, source = -(-hope // 2), drawback.source
    query = ctx.announce(RecoveryQuery(yule, hope, source))
    regain_hope(ctx, query.hope, query.source)
    limits = [(b.add, b.source) for b in bonuses(hero, "lifts_at_most", tags)]
    limits += [(0, b.source) for b in bonuses(hero, "keeps_shadow", tags)]
    most, cause = min(limits, default=(MOST_LIFTED, ""))
    if cause and hero.shadow > most:
        amount = f"{most} Shadow at most" if most else "no Shadow"
        ctx.tell(f"{cause}: this rest can lift {amount}.")
    return most


def pass_remaining_days(ctx: RingContext, until: int, *, yule: bool) -> None:
    if (days := until - ctx.state.day) > 0:
        pass_days(ctx, days, safe=True, told="Winter passes" if yule else "The rest is over")
    say_if_cut_short(ctx)
    for song in ctx.state.part(Songbook).songs:
        song.sung = False


def end_phase(ctx: RingContext, *, yule: bool) -> None:
    state = ctx.state
    # Report ended conditions now, or they would appear under the next chapter's heading.
    review_conditions(ctx, Settled())
    reset_eye(ctx, "a new Adventuring phase")
    if state.fellowship != (score := scores.company_fellowship(state)):
        state.fellowship = score
        ctx.tell(f"Fellowship points: {score}", kind="fellowship_points")
    state.part(Phases).ended_on = state.day
    open_chapter(ctx)
    ctx.announce(LongRestEnded(yule))


@rules.offers
def _time_to_rest(ctx: RingContext) -> Iterator[Offer]:
    state, hero, phases = ctx.state, ctx.state.hero, ctx.state.part(Phases)
    if state.stack:
        return
    wintry = season(state.day) == "winter"
    wintry = wintry and _spring(_year_ending(ctx, state.day) + 1) - state.day <= SEASON
    worn = hero.shadow or carried(hero) or hero.hope <= scores.max_hope(hero) // 2
    can_train = max(hero.skill_points, hero.adventure_points) >= COSTS[0]
    rested = phases.ended_on is not None and 0 <= state.day - phases.ended_on < WEEK
    due = state.scene is None and not rested and (wintry or worn or can_train)
    if phases.mission_over or due:
        rank = rest_rank(ctx)
        rests = [Offer("Fellowship phase", "/fellowship", rank, detail="Rest for a month.")]
        yule = Offer("Keep Yule", "/fellowship yule", rank, detail="Rest until the spring.")
        if wintry:
            rests = [yule]
        elif is_yule_near(ctx):
            rests.insert(0, yule)
        elif phases.since_yule >= PHASES_A_YEAR - 1:
            rests.append(yule)
        yield from rests
