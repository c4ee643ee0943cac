"""The end of a fight: its journal entries, dropped gear, and what is remembered of the foes."""

from tor_tui.common.text import count, join_words
from tor_tui.engine.entry import Entry
from tor_tui.engine.procedure import Outcome
from tor_tui.games.one_ring.combat.events import Ending
from tor_tui.games.one_ring.combat.field import Field, band_name
from tor_tui.games.one_ring.hero.company import each_hero
from tor_tui.games.one_ring.state import RingContext
from tor_tui.solo.memory.people.fights import BY_ENDING, Result, offer_to_name, record_results
from tor_tui.solo.writing.summaries import FightOutcome, sum_up_fight

_ENDING_TEXT = {
    "won": "The fight is won",
    "escaped": "{hero} escapes",
    "avoided": "No blow is struck",
    "surrendered": "{hero} surrenders, and is at their mercy",
    "fallen": "The fight is lost",
}
_BY_FATE: dict[str | None, Result] = {
    "slain": "slew",
    "felled": "spared",
    "yielded": "spared",
    "fled": "escaped",
}
_FALLEN = {
    None: "can stand no longer",
    "spell": "falls senseless under the spell, and will lie so for an hour",
    "paralysed": "cannot move a limb",
}


def tell_fall(ctx: RingContext, field: Field) -> None:
    text = f"{ctx.state.hero.name} {_FALLEN[field.posture.down]}."
    ctx.tell(text, kind="fallen", mark="†", tone="dire")


def tell_end(ctx: RingContext, field: Field, ending: Ending) -> None:
    text = _ENDING_TEXT[ending]
    name = ctx.state.names if field.partner_in_fight else ctx.state.hero.name
    if field.partner_in_fight and ending == "surrendered":
        text = "{hero} surrender, and are at their mercy"
    rounds = f", after {count(field.round, 'round')}" if field.round and ending == "won" else ""
    yielded = any(foe.fate == "yielded" for foe in field.foes)
    ctx.tell(
        f"{text.format(hero=name)}{rounds}.",
        detail="To harm those who have yielded would be a Misdeed." if yielded else "",
        kind="fight_end",
        mark="⚔",
        tone="good" if ending == "won" else "plain" if ending == "avoided" else "bad",
        data={"ending": ending, "success": ending == "won", "rounds": field.round},
    )
    for hero in each_hero(ctx):
        if field.posture.out == "fallen" and ending != "won":
            ctx.tell(f"{hero.name} lies on the field, at the foes' mercy.", tone="dire")
        recover_gear(ctx, field, everything=ending in ("won", "avoided"))
    remember_foes(ctx, field, ending)


def sum_up(ctx: RingContext, field: Field, outcome: Outcome | None) -> Entry:
    ending = outcome.ending if isinstance(outcome, FightOutcome) else "unfinished"
    # A victory names the whole Company. Any other ending names only the heroes that it applies to.
    together = (
        ending == "won" or field.partner_in_fight or (field.partner and field.partner.out == ending)
    )
    return sum_up_fight(
        ctx,
        outcome,
        band_name([foe.stat for foe in field.foes], article=True),
        rounds=field.round,
        hurt=ctx.state.hero.wound is not None,
        alone=not together,
    )


def pick_up(ctx: RingContext, field: Field, name: str) -> None:
    field.posture.dropped.remove(name)
    if item := next((i for i in ctx.state.hero.gear if i.name == name and not i.carried), None):
        item.carried = True


def recover_gear(ctx: RingContext, field: Field, *, everything: bool) -> None:
    """Recover dropped gear. Gear with a Reward is always recovered."""
    uncarried = {item.name for item in ctx.state.hero.gear if not item.carried}
    field.posture.dropped = [name for name in field.posture.dropped if name in uncarried]
    prized = {item.name for item in ctx.state.hero.gear if item.rewards}
    if found := [name for name in field.posture.dropped if everything or name in prized]:
        for name in found:
            pick_up(ctx, field, name)
        ctx.tell(f"Recovered: {join_words(found)}.")
    if field.posture.dropped:
        ctx.tell(f"Left on the field: {join_words(field.posture.dropped)}.", tone="bad")


def remember_foes(ctx: RingContext, field: Field, ending: Ending) -> None:
    """Record the fates of named foes, and offer to name one nameless survivor."""
    foes = field.foes
    results = [(foe, _BY_FATE.get(foe.fate) or BY_ENDING.get(ending)) for foe in foes]
    record_results(ctx, [(foe.stat.name, how) for foe, how in results if how and foe.stat.proper])
    for foe in foes:
        if foe.fate in ("yielded", "fled") and foe.stat.kind == "Evil Men" and not foe.stat.proper:
            offer_to_name(ctx, foe.stat.name, _BY_FATE[foe.fate])
            break
