"""A visit to a site: going in, moving about, what follows each line, and coming out.

The site holds a bookmark, which calls each area's episode. Whatever removes that bookmark, such as
a journey or a hero's death, ends the visit, so the site is kept level with it after every line.
"""

from tor_tui.adventures.bookmark import (
    Bookmark,
    EpisodeEnded,
    by_serial,
    callee,
    copy_in,
    is_elsewhere,
    leading,
    root_of,
)
from tor_tui.adventures.guards import open_choices
from tor_tui.adventures.runner import ScriptRun, finish, release
from tor_tui.adventures.syntax.script import Header, Passage, Script
from tor_tui.common.text import name_key
from tor_tui.engine.driver import Settled
from tor_tui.engine.rules import Rules
from tor_tui.sites.areas import WAITING, enter_area, play_over, set_aside, site_mark
from tor_tui.sites.model import ROUSED, STIRRING, Nearby, Site, Visit, inside, visit_of
from tor_tui.sites.tenants import (
    drive_off,
    follow_fate,
    give_warning,
    shift_alarm,
    spend_moves,
    tell_one_of,
)
from tor_tui.solo.clock import DaysPassed
from tor_tui.solo.eye.awareness import Eye
from tor_tui.solo.memory.people.about import FateChanged
from tor_tui.solo.site_tables import site_tables
from tor_tui.solo.state import SiteQuery, SoloContext, in_a_fight, status
from tor_tui.solo.writing.scenes import close_scene, open_scene

rules = Rules()

# A hero who lets this many days pass at once has not spent them inside.
_LONGEST_STAY = 7


def go_in(ctx: SoloContext, site: Site, script: Script | None, caller: Bookmark | None) -> None:
    """`script` is a landmark's. The runner reads on from the first area as the line ends."""
    header = Header("", 0, 0, site.name, f"site-{site.id}", {}, {}, True, [], [], [])
    passages = {
        **(script.passages if script else {}),
        WAITING: Passage(id=WAITING, row=0, title=""),
    }
    mark = copy_in(ctx, Script(header, site.name, passages=passages), as_episode=True)
    mark.when, mark.held = "site", True
    mark.cast, mark.flags, mark.revealed = site.cast, site.flags, site.revealed
    # So that “returning” holds in what is told on a return, and nowhere else.
    mark.visited = [key for key in passages if key.endswith("/again")]
    if caller:
        mark.caller = caller.serial
    else:
        mark.hero, mark.place = ctx.state.band, ctx.state.place
    ctx.state.parts[Visit.saved_as] = Visit(site=site, mark=mark.serial, eye=_eye(ctx))
    scene = ctx.state.scene
    if not (scene and name_key(scene.title).endswith(name_key(site.name).removeprefix("the "))):
        scene = open_scene(ctx, site.name, of_the_place=True)
        mark.scene = scene.id
    if site.sort == "wood" or (site.sort and "underground" in site_tables().kinds[site.sort].tags):
        scene.tags = sorted({*scene.tags, "forest" if site.sort == "wood" else "underground"})
    data = {"name": site.name, "new": not site.seen}
    ctx.tell(f"Into {site.in_sentence}", kind="site", mark="❧", data=data)


def move(ctx: SoloContext, way: list[int]) -> None:
    """Go through these areas to the last, unless the tenant stands before the heart."""
    visit, site = inside(ctx)
    *between, to = way
    set_aside(ctx)
    spend_moves(ctx, len(way))
    if between:
        visit.came_from, visit.at = [visit.at, *between][-2:]
    tenant = site.tenant
    is_guarded = to == site.heart and tenant and tenant.is_threat and not site.is_explored
    if is_guarded and tenant and not tenant.met and play_over(ctx, "meeting"):
        visit.bound_for = to
    else:
        enter_area(ctx, to)


def go_out(ctx: SoloContext) -> ScriptRun:
    return release(ctx, site_mark(ctx), went_well=inside(ctx)[1].is_explored)


def _eye(ctx: SoloContext) -> int:
    return ctx.state.part(Eye).awareness if Eye.saved_as in ctx.state.parts else 0


def _end_visit(ctx: SoloContext) -> None:
    site, nearby = inside(ctx)[1], ctx.state.part(Nearby)
    ctx.records.put(site)
    if site.name in nearby.sites:
        nearby.sites[site.name] = False
    elif not site.is_explored and site.place == ctx.state.place:
        nearby.place, nearby.sites = site.place, {site.name: False}
    del ctx.state.parts[Visit.saved_as]


@rules.on(EpisodeEnded)
def _episode_ended(ctx: SoloContext, ended: EpisodeEnded) -> None:
    if not visit_of(ctx):
        return
    (visit, site), mark = inside(ctx), ended.mark
    if mark.serial == visit.mark:
        _update_site(ctx, mark)
        data = {"name": site.name, "explored": site.is_explored}
        ctx.tell(f"Out of {site.in_sentence}", kind="site_left", mark="❧", data=data)
        _end_visit(ctx)
        if (scene := ctx.state.scene) and scene.id == mark.scene and mark.caller is None:
            close_scene(ctx)
    elif mark.caller == visit.mark and mark.when == "area":
        playing, visit.playing = visit.playing, ""
        if playing == "meeting":
            _after_meeting(ctx, mark)
        elif playing == "reckoning":
            site.solved = "solved" in mark.flags
        else:
            site.areas[visit.at].flags, site.areas[visit.at].passage = mark.flags, ""


def _after_meeting(ctx: SoloContext, mark: Bookmark) -> None:
    """The meeting's flags say how it ended."""
    visit, site = inside(ctx)
    assert site.tenant
    tenant, bound_for, visit.bound_for = site.tenant, visit.bound_for, None
    tenant.met, visit.fighting = True, False
    tenant.at_peace = "peace" in mark.flags
    if "routed" in mark.flags:
        drive_off(ctx, tenant)
    visit.alarm = visit.warned = STIRRING if tenant.is_threat else 0
    if "thrown out" in mark.flags:
        # It takes another meeting to get by someone who has won.
        tenant.met = False
        go_out(ctx)
    elif "retreat" in mark.flags:
        tenant.met = bound_for is None
        if visit.came_from != visit.at:
            enter_area(ctx, visit.came_from)
    elif bound_for is not None:
        enter_area(ctx, bound_for)


@rules.on(SiteQuery)
def _name_site(ctx: SoloContext, query: SiteQuery) -> None:
    if visit_of(ctx):
        query.name = inside(ctx)[1].in_sentence


@rules.on(FateChanged)
def _fate_changed(ctx: SoloContext, changed: FateChanged) -> None:
    """A site begins to stand empty when its tenant falls, wherever that happens."""
    for key, fields in ctx.records.raw(Site).items():
        if fields.get("tenant", {}).get("person") == changed.person.id:
            site = Site.model_validate({"id": key, **fields})
            assert site.tenant
            follow_fate(ctx, site.tenant)
            ctx.records.put(site)


@rules.on(DaysPassed)
def _days_passed(ctx: SoloContext, passed: DaysPassed) -> None:
    if not (visit := visit_of(ctx)) or status(ctx):
        return
    if passed.days >= _LONGEST_STAY and by_serial(ctx, visit.mark):
        go_out(ctx)
        return
    visit.moves = 0
    if scene := ctx.state.scene:
        scene.tags = [tag for tag in scene.tags if tag not in ("darkness", "night")]
    shift_alarm(ctx, 2 * passed.days, "a night inside")


def _update_site(ctx: SoloContext, mark: Bookmark) -> None:
    """Copy into the site what its bookmarks now hold."""
    visit, site = inside(ctx)
    site.flags, site.revealed = mark.flags, mark.revealed
    if site.tenant:
        follow_fate(ctx, site.tenant)
    area, called = site.areas[visit.at], callee(ctx, mark)
    if called and called.when == "area" and not visit.playing:
        area.flags, area.passage = called.flags, called.passage
    elif site.landmark and mark.held and mark.passage != area.source:
        # Only a moment's passage has an id with no slash in it.
        area.passage = "" if "/" in mark.passage else mark.passage


@rules.on(Settled)
def _attend(ctx: SoloContext, _: Settled) -> None:
    if not (visit := visit_of(ctx)):
        return
    if not (mark := by_serial(ctx, visit.mark)):
        _end_visit(ctx)
        return
    _update_site(ctx, mark)
    if ctx.queued:
        return
    if status(ctx) or is_elsewhere(ctx, root_of(ctx, mark)):
        # The hero has taken the road. A plot that led here goes on when the hero is back.
        go_out(ctx)
        finish(ctx, mark)
        return
    _raise_alarm(ctx, visit)
    if leading(ctx) is mark and mark.arrived:
        _between_areas(ctx, mark)


def _raise_alarm(ctx: SoloContext, visit: Visit) -> None:
    """Raise the alarm when Eye Awareness rises or a fight begins, except during the meeting."""
    eye, fighting = _eye(ctx), bool(in_a_fight(ctx))
    if visit.playing != "meeting":
        if eye > visit.eye:
            shift_alarm(ctx, 1, "ill luck")
        if fighting and not visit.fighting:
            shift_alarm(ctx, 2, "a fight")
    visit.eye, visit.fighting = eye, fighting


def _between_areas(ctx: SoloContext, mark: Bookmark) -> None:
    visit, site = inside(ctx)
    area = site.areas[visit.at]
    if site.landmark and area.source:
        from tor_tui.sites.landmarks import open_exits

        numbers = {other.source: at for at, other in enumerate(site.areas)}
        for choice in open_exits(ctx, mark, area.source):
            site.link(visit.at, numbers[choice.links[0]])
        if not (mark.passage.endswith("/choices") or open_choices(ctx, mark)):
            # A moment whose choices are all barred is over.
            mark.go_to(f"{area.source}/choices")
            ctx.queue(ScriptRun(mark=mark.serial))
    if not site.tenant:
        return
    if visit.at == site.heart and not site.asked:
        site.asked = True
        site.link(visit.at, 0)
        tell_one_of(ctx, f"{site.sort} shortcut", site_tables().kinds[site.sort].shortcuts)
        began = play_over(ctx, "reckoning")
    elif visit.alarm >= ROUSED and site.tenant.is_threat:
        began = play_over(ctx, "meeting")
    else:
        began = False
        give_warning(ctx)
    if began:
        ctx.queue(ScriptRun(mark=mark.serial))
