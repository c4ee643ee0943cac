"""The sidebar panel of a fight."""

from tor_tui.common.text import capital
from tor_tui.engine.shapes import Action, Figures, Meter, Panel, Row, TextRow
from tor_tui.games.first_edition.combat.foe_rules import foe_weary
from tor_tui.games.first_edition.combat.tactics import targets
from tor_tui.games.first_edition.state import FirstEditionContext
from tor_tui.games.first_edition.tables.numbers import house


def field_panel(ctx: FirstEditionContext) -> Panel:
    field, rows = ctx.state.field, list[Row]()
    facing = field.facing() if field.round else []
    foes = targets(ctx, missile=True)
    for foe in foes[:6]:
        states = [mark for mark in foe.marks if field.holds(mark, foe) and mark != "dreaded"]
        if foe_weary(ctx, foe):
            states.append("weary")
        if foe.wounds:
            states.append("wounded")
        if field.round and foe not in facing:
            states.append("apart")
        message = ", ".join((f"Hate {foe.hate_left}", *dict.fromkeys(states)))
        rows += [
            Meter(foe.label, foe.left, foe.endurance, "bad"),
            Action(f"Attack · {message}", line=f"/attack {foe.label}"),
        ]
    if len(foes) > 6:
        rows.append(TextRow(f"and {len(foes) - 6} more"))
    rows += [Meter(ally.label, ally.endurance, house().ally.endurance) for ally in field.allies]
    if ctx.state.bonus_dice:
        rows.append(Figures([("Bonus dice", ctx.state.bonus_dice)]))
    title = f"Round {field.round} · {capital(field.stance)}" if field.round else "The opening"
    return Panel(title, rows)
