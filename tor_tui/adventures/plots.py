"""Plots for generated missions: choosing one, beginning it, and the commands that play it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from tor_tui.adventures import directions
from tor_tui.adventures.actions import verb_of
from tor_tui.adventures.bookmark import (
    Bookmark,
    by_serial,
    is_elsewhere,
    plot,
    remove_bookmark,
    tip_of,
)
from tor_tui.adventures.choices import Way, leave_passage, preview_choice, take_choice, ways
from tor_tui.adventures.recasting import allow_recast
from tor_tui.adventures.runner import ScriptRun, release
from tor_tui.adventures.situation import is_written_for_a_front, played
from tor_tui.adventures.syntax import conditions
from tor_tui.adventures.syntax.roles import fill
from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import capital, name_key
from tor_tui.engine.params import Args, Number, Text
from tor_tui.engine.procedure import Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Panel, TextRow
from tor_tui.solo.missions import generate
from tor_tui.solo.missions.ending import not_woven
from tor_tui.solo.missions.foes import KINDS
from tor_tui.solo.missions.places import crosses_a_front, describe_place, fronts_before, has_armies
from tor_tui.solo.missions.proposal import already_sent
from tor_tui.solo.missions.state import (
    Mission,
    MissionAccepted,
    MissionState,
    Opposition,
    PlotQuery,
)
from tor_tui.solo.missions.tables import Errand
from tor_tui.solo.moments import Casting, HeroQuery, Occasion, narrator
from tor_tui.solo.site_tables import EXPLORABLE, kind_named_in
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import atlas_of

if TYPE_CHECKING:
    from tor_tui.adventures.choosing import Fit
    from tor_tui.adventures.syntax.script import Header

rules = Rules()

# It serves any errand that no other plot has been written for.
PLAIN_PLOT = "a-woven-mission"
_DAYS_BEFORE_ASKED_AGAIN = 30
# In hexes. A sequel at a remembered place waits until the hero is in that country again.
_FARTHEST_RETURN = 30
_NO_OTHER_STAGE = "No other stage fits here."


def _occasion(ctx: SoloContext, mission: Mission) -> Occasion:
    errand, site = mission.errand, mission.site
    facts: dict[str, list[str]] = {
        "errand": [errand.aim, errand.title],
        "site": [site.setting] if site else [],
    }
    if site and site.setting in EXPLORABLE and kind_named_in(site.name):
        facts["site"].append("explorable")
    return Occasion(when="mission", cast=generate.roles_of(ctx, mission), facts=facts)


@rules.on(PlotQuery)
def _find_plot(ctx: SoloContext, query: PlotQuery) -> None:
    from tor_tui.adventures.choosing import Chooser

    def wanted(header: "Header") -> bool:
        # One that was lately turned down gives way, so that “Hear another” brings another.
        heard = played(ctx, header.id).passed
        is_fresh = heard is None or abs(ctx.state.day - heard) >= _DAYS_BEFORE_ASKED_AGAIN
        brings_errand = "errand" in header.keys
        return header.id != PLAIN_PLOT and is_fresh and not (query.keep_errand and brings_errand)

    if narrator(ctx) != "silent":
        fits = Chooser(ctx, _occasion(ctx, query.mission)).fitting(wanted)
        missions = (_mission_for(ctx, fit, query.mission) for fit in fits)
        query.plotted = next(filter(None, missions), None)


def _mission_for(ctx: SoloContext, fit: "Fit", bare: Mission) -> Mission | None:
    """The mission that a plot makes of an errand. None if it cannot be placed or cast from here."""
    from tor_tui.adventures.choosing import Chooser

    header, keys = fit.script.header, fit.script.header.keys
    changes = {
        "aim": name_key(keys.get("aim", "")),
        "setting": name_key(keys.get("setting", "")),
        "near": header.names("near"),
        "foes": [KINDS.get(kind, kind.title()) for kind in header.names("foes")],
    }
    base = (
        Errand(title=header.title, text="", question="", aim="learn")
        if "errand" in keys
        else bare.errand
    )
    mission = Mission(
        sender=bare.sender,
        errand=base.model_copy(update={key: value for key, value in changes.items() if value}),
    )
    try:
        if at := keys.get("at"):
            role = fit.casting.cast.get(at.strip("{}").lower())
            place = describe_place(
                ctx, ctx.state.place if at == "here" else role.name if role else at
            )
            if role and place.hexes > _FARTHEST_RETURN and "villain" not in fit.casting.cast:
                return None
            mission.place, mission.hexes = place.name, place.hexes
        generate.fill_parts(ctx, mission, without=("reason", "lore"))
    except Refusal:
        return None
    if _is_overtaken_by_war(ctx, header, mission.place):
        return None
    assert mission.site
    if site := keys.get("site"):
        mission.site = mission.site.model_copy(update={"name": site, "text": ""})
    # The cast was tried before the place was known, and a resident of it could not be.
    occasion = _occasion(ctx, mission)
    occasion.facts["errand"] = [bare.errand.aim, bare.errand.title]
    casting = Chooser(ctx, occasion).cast(header)
    if isinstance(casting, str):
        return None
    _take_from_plot(ctx, mission, fit, casting)
    allow_recast(ctx, casting, occasion.cast)
    record = played(ctx, header.id)
    record.passed = ctx.state.day
    ctx.records.put(record)
    return mission


def _is_overtaken_by_war(ctx: SoloContext, header: "Header", place: str) -> bool:
    """Whether war rules out a plot, by armies here, at its place or on the way there.

    A place that was drawn for it must not be at war at all. A plot that names a date is ruled out
    only by a place that is held or besieged, and one that was written for those never is.
    """
    if is_written_for_a_front(header):
        return False
    here, there = (atlas_of(ctx).called(name) for name in (ctx.state.place, place))
    if there and crosses_a_front(ctx, there):
        return True
    tests = (test for text in header.items("if") for test in conditions.parse(text).tests)
    if any(test.kind in ("year", "date") for test in tests):
        return False
    if (here and has_armies(ctx, here, days=0)) or (there and has_armies(ctx, there)):
        return True
    is_drawn = header.keys.get("at", "{").startswith("{")
    return bool(is_drawn and there and fronts_before(ctx, there))


def _take_from_plot(ctx: SoloContext, mission: Mission, fit: "Fit", casting: Casting) -> None:
    keys, cast = fit.script.header.keys, casting.cast
    if sender := keys.get("from"):
        cast["asker"] = cast.get(sender.strip("{}").lower()) or generate.asker_role(sender)
        mission.sender = capital(cast["asker"].name)
    if "errand" in keys:
        texts = {
            "title": keys["errand"],
            "text": fit.script.blurb,
            "question": keys.get("question", ""),
        }
        filled = {key: fill(ctx, text, cast) for key, text in texts.items()}
        mission.errand = mission.errand.model_copy(update=filled)
    if mission.site:
        mission.site.name = cast["site"].name = fill(ctx, mission.site.name, cast, capitals=False)
    if (foe := cast["foe"]).sort == "band":
        mission.foe = Opposition(
            name=foe.name, band=foe.parts["band"], speaks="speaking" in foe.tags
        )
    cast["errand"].name = generate.errand_words(mission.sender, mission.errand.title)
    mission.plot, mission.against = casting, cast["villain"].id if "villain" in cast else ""


def propose_plot(ctx: SoloContext, header: "Header") -> None:
    """Offer the mission of a plot that the player has named, whichever errand it is for."""
    from tor_tui.adventures.choosing import Chooser, Fit

    if reason := already_sent(ctx):
        raise Refusal(reason)
    sender = ctx.announce(HeroQuery()).patron or generate.some_sender(ctx)
    bare = Mission(sender=sender, errand=generate.some_errand(ctx, sender))
    chooser = Chooser(ctx, _occasion(ctx, bare))
    if isinstance(casting := chooser.cast(header), str):
        raise Refusal(f"“{header.title}” does not fit: {casting}.")
    script = chooser.load(header)
    if not (mission := script and _mission_for(ctx, Fit(script, casting), bare)):
        raise Refusal(f"“{header.title}” is faulty, or its place cannot be reached from here.")
    generate.offer_mission(ctx, mission)


@rules.on(MissionAccepted)
def _begin_plot(ctx: SoloContext, accepted: MissionAccepted) -> None:
    from tor_tui.adventures.choosing import Chooser
    from tor_tui.adventures.starting import begin_episode

    mission = accepted.mission
    occasion = _occasion(ctx, mission)
    chooser = Chooser(ctx, occasion)
    errand, site = mission.errand, mission.site.name if mission.site else ""
    told = (mission.sender, errand.title, errand.text, errand.question, site)
    plain = Casting(episode=PLAIN_PLOT, cast=occasion.cast)
    for casting in filter(None, (mission.plot, plain)):
        header = chooser.index.by_id.get(casting.episode)
        if header and (script := chooser.load(header)):
            mark = begin_episode(ctx, script, casting, occasion, recastable=False, told=told)
            mark.thread, mission.plot = mission.thread, None
            mission.is_plain = casting is plain
            return


def _stage(ctx: SoloContext) -> Bookmark | None:
    root = plot(ctx)
    return tip_of(ctx, root) if root else None


def _not_there(ctx: SoloContext) -> str | None:
    if not (root := plot(ctx)):
        return not_woven(ctx) or "This mission has no more stages. /complete or /forsake it."
    if ctx.state.stack:
        return "Finish what is under way first, or /abandon it."
    if is_elsewhere(ctx, root):
        return f"The mission lies at {root.place}: /journey {root.place}"
    return None


class Attempting(Args):
    number: Annotated[int, Number("N", 1, limits.CHOICES)] = 1
    options: Annotated[str, Text("OPTIONS")] = ""


@rules.command(
    "attempt",
    unless=_not_there,
    preview=lambda ctx, args: preview_choice(ctx, _stage(ctx), args.number, args.options),
    throws=True,
    private=True,
)
def attempt(ctx: SoloContext, args: Attempting) -> Procedure:
    """Take one of the ways through the mission's present stage.

    If it calls for a roll, add any of that roll's options, as in /attempt 1 hope.
    """
    return take_choice(ctx, _stage(ctx), args.number, args.options)


class Proceeding(Procedure):
    """Runs /proceed: passes the stage as a success, then takes the next choice if only one."""

    saved_as = "proceeding"

    def start(self, ctx: SoloContext) -> Step:
        mark = _stage(ctx)
        assert mark
        return Call(
            _pass_without_roll(ctx, mark), self.finish if mark.caller is None else self.go_on
        )

    @continuation("go_on")
    def go_on(self, ctx: SoloContext, _: Outcome) -> Step:
        mark = _stage(ctx)
        if mark and mark.caller is None and mark.arrived and not is_elsewhere(ctx, mark):
            found = _ways_on(ctx, mark)
            if len(found) == 1 and not found[0].line:
                return Call(_pass_without_roll(ctx, mark), self.finish)
        return Done()


def _ways_on(ctx: SoloContext, mark: Bookmark) -> list[Way]:
    """The choices that /proceed may take: those that enter no site, unless there are no others."""
    found = ways(ctx, mark)
    return [way for way in found if verb_of(way.choice.line) != "explore"] or found


def _pass_without_roll(ctx: SoloContext, mark: Bookmark) -> ScriptRun:
    if mark.held:
        return release(ctx, mark, went_well=True)
    way = _ways_on(ctx, mark)[0]
    leave_passage(ctx)
    # A road or a call is not a matter of luck, so it is still taken.
    if verb_of(way.choice.line) == "journey" or not way.line:
        return ScriptRun(mark=mark.serial, line=way.choice.line, links=way.choice.links)
    mark.went_well = mark.waved_through = True
    return ScriptRun(mark=mark.serial, links=way.choice.links[:1])


@rules.command("proceed", unless=_not_there, private=True)
def proceed(ctx: SoloContext) -> Procedure:
    """Go on with the mission. A stage not yet rolled for goes well, as you have told it."""
    return Proceeding()


def _cannot_redraw(ctx: SoloContext) -> str | None:
    if reason := _not_there(ctx):
        return reason
    mark = _stage(ctx)
    if not mark or mark.when != "stage":
        return "Only a stage that was drawn for this mission can be drawn again."
    if mark.acted:
        return "It is too late for that."
    caller = by_serial(ctx, mark.caller)
    return None if caller and directions.can_call_another(ctx, caller, mark) else _NO_OTHER_STAGE


@rules.command("otherwise", unless=_cannot_redraw, private=True)
def otherwise(ctx: SoloContext) -> None:
    """Throw again for the mission's present stage, if its prompt does not fit your story."""
    mark, root = _stage(ctx), plot(ctx)
    caller = by_serial(ctx, mark.caller) if mark else None
    assert mark and caller and root
    remove_bookmark(ctx, mark)
    root.stages -= 1
    directions.call(ctx, caller, mark.called_as, other_than=mark.episode)
    if _stage(ctx) is caller:
        raise Refusal(_NO_OTHER_STAGE)


@rules.sidebar
def _progress(ctx: SoloContext) -> Iterator[Panel]:
    root = plot(ctx)
    mission = ctx.state.part(MissionState).taken if root and root.stages else None
    if root and mission and mission.site:
        yield Panel(f"Stage {root.stages}", [TextRow(capital(mission.site.name), line="/mission")])
