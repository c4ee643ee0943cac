"""Works out a `View` by asking the rules."""

from tor_tui.adventures.bookmark import scripts_under_way
from tor_tui.campaign.view import View
from tor_tui.campaign.view_cache import CachedView
from tor_tui.common.faults import log_fault, suppress_and_log
from tor_tui.common.text import with_capitals
from tor_tui.engine.context import in_scope
from tor_tui.engine.offers import offers
from tor_tui.engine.shapes import Panel, TextRow
from tor_tui.solo.memory.recap import recap_of
from tor_tui.solo.overrule import sheet
from tor_tui.solo.state import SoloContext, whereabouts
from tor_tui.world.calendar import moon, season, weekday


def _panels(ctx: SoloContext) -> list[Panel]:
    """The sidebar's panels. One that raises is replaced by a notice, so that play goes on."""

    def under_way(ctx: SoloContext) -> list[Panel]:
        return [panel for frame in reversed(ctx.state.stack) if (panel := frame.panel(ctx))]

    panels: list[Panel] = []
    for provider in (under_way, *ctx.rules.sidebar):
        try:
            panels += provider(ctx)
        except Exception as error:
            said = f"A fault in the program keeps this from being shown ({log_fault(error)})."
            panels.append(Panel("Not shown", [TextRow(said)]))
    return panels


@in_scope
def view_of(ctx: SoloContext) -> View:
    state, frame = ctx.state, ctx.innermost
    offered = offers(ctx)
    awaiting = frame.wait.dice if frame and frame.wait else None
    question = with_capitals(frame.question(ctx)) if frame and frame.at else ""
    if frame and frame.wait and awaiting:
        question = f"Throw {awaiting} for {frame.wait.why}."
    if question and state.company:
        question = f"{state.hero.name} · {question}"
    date = " ".join(filter(None, (weekday(state.day, state.months), state.date)))
    return View(
        title=state.title,
        hero=state.hero.name,
        header=(date, whereabouts(ctx), season(state.day), f"{moon(state.day)} moon"),
        scene=state.scene.title if state.scene else "",
        question=question,
        choices=[offer for offer in offered if not offer.draft],
        drafts=[offer for offer in offered if offer.draft],
        panels=_panels(ctx),
        sheet={key: setting.value for key, setting in sheet(ctx).items()},
        doing=scripts_under_way(ctx) + [p.doing for p in state.stack if p.doing],
        awaiting=awaiting,
        pending_roll=frame.pending_roll(ctx) if frame else None,
        guided=bool(frame and frame.guided),
        months=state.months,
        theme=state.theme,
        deferred=frame.deferred(ctx) if frame and frame.at else None,
    )


def view_to_cache(ctx: SoloContext, view: View) -> CachedView:
    recap = None
    # Damage that makes this fail is reported when the journal is read.
    with suppress_and_log():
        recap = None if view.guided else recap_of(ctx)
    return CachedView(view, recap, list(ctx.rules.commands))
