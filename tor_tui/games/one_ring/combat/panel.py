"""The panel that shows a fight: each foe, the allies, and how the hero stands."""

from tor_tui.common.text import count
from tor_tui.engine.shapes import Meter, Panel, Row, TextRow
from tor_tui.games.one_ring.combat.field import Field, Foe
from tor_tui.games.one_ring.state import RingContext
from tor_tui.solo.writing.conditions import COUNTRIES, declared_conditions


def field_panel(ctx: RingContext, field: Field) -> Panel:
    rows: list[Row] = []
    for foe in field.in_order():
        # Its number comes first, where a narrow panel cannot cut it off.
        label = f"{foe.number}. {foe.stat.name}" if len(field.foes) > 1 else foe.name
        rows.append(Meter(label, foe.endurance, foe.stat.endurance, "bad"))
        rows.append(TextRow(_state_of(ctx, field, foe), line=f"/foe {foe.number}"))
    rows += [Meter(a.name, a.endurance, a.most, "good") for a in field.comrades.values()]
    held = {
        str(field.posture.stance).title(): field.posture.stance,
        "seized": field.posture.seized_by,
        "webbed": field.posture.webbed,
        "daunted": field.posture.daunted,
        "knocked back": field.posture.reeling,
        f"next shot +{field.posture.aim}d": field.posture.aim,
        f"{len(field.foes) - len(field.standing)} out": len(field.foes) > len(field.standing),
    }
    notes = [note for note, holds in held.items() if holds] + [
        c for c in declared_conditions(ctx) if c not in COUNTRIES
    ]
    notes += [f"{g.name} {g.dice:+}d" for g in field.ground if not g.eased]
    if notes:
        rows.append(TextRow(" · ".join(notes)))
    return Panel(f"Fight, round {field.round}" if field.round else "Fight", rows)


def _state_of(ctx: RingContext, field: Field, foe: Foe) -> str:
    parts = [f"{foe.stat.pool_name} {foe.points}"]
    if field.partner and foe.on is not None and (posture := field.sides.get(foe.on)):
        parts.append(f"on {ctx.state.heroes[posture.hero].short_name}")
    elif foe.on is not None:
        parts.append("on you" if foe.on == field.side else f"on {field.allies[foe.on - 1].name}")
    elif field.round:
        parts.append("stands back")
    if foe.weary or foe.cowed:
        parts.append("Weary")
    if foe.wounds:
        parts.append(count(foe.wounds, "Wound"))
    return " · ".join(parts)
