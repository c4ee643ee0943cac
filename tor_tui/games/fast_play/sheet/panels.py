"""Builds the panels that show a hero's sheet, in the sidebar and in full."""

from collections.abc import Iterator

from tor_tui.engine.offers import legal_actions
from tor_tui.engine.previews import odds_if_legal
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Action, Figures, Heading, Meter, Panel, Rating, Row, TextRow
from tor_tui.games.fast_play.rolls.procedure import Roll
from tor_tui.games.fast_play.state import FastPlayContext, Hero
from tor_tui.games.fast_play.tables import tables
from tor_tui.solo.eye.awareness import eye_meter

rules = Rules()

# Commands too rare for the list of choices, which the full sheet offers instead.
_SHEET_ACTIONS = {
    "Look over the foes": "/foes",
    "Rule that the foes run": "/rout",
    "Hold a weapon ready…": "/draw ",
    "Take Wound Points…": "/wound ",
    "Lose Courage to dread…": "/shadow ",
    "Plead a cause": "/council",
    "Set about a long labour": "/endeavour",
    "Rest here, in a safe house": "/rest safe",
    "Take a fortnight's respite": "/fellowship",
    "End the sitting": "/sitting",
}


def _rating(ctx: FastPlayContext, ability: str, label: str = "") -> Rating:
    """Build the sheet's row for an ability, with the odds that `/roll` would have now.

    The level is shown as a number, because levels run too high for pips.
    """
    if ctx.interruptible:
        odds: float | None = Roll(ability=ability, tn=tables().tests.tn).odds(ctx)
    else:
        meant = odds_if_legal(ctx, f"/roll {ability}")
        odds = meant.chance if meant else None
    level = ctx.state.hero.level(ability)
    return Rating(label or ability.title(), level, chance=odds, line=f"/roll {ability}", most=0)


def _vitals(ctx: FastPlayContext) -> Iterator[Row]:
    hero = ctx.state.hero
    yield Meter("Damage", hero.damage, hero.mortal, "bad")
    yield Meter("Courage", hero.courage, hero.max_courage, "good")
    yield from eye_meter(ctx.state)
    yield Figures([("Defence", hero.defence), ("Health", hero.health)])


def _badges(hero: Hero) -> list[str]:
    if hero.dead:
        return ["DEAD"]
    return [f"{hero.condition.upper()} {hero.wounds.penalty}"] if hero.wounds.penalty else []


def _gear(hero: Hero) -> Iterator[Row]:
    for name in hero.weapons:
        yield Figures([(name.capitalize(), str(tables().weapons[name].damage))])
    if hero.protection:
        yield Figures([(hero.armour.capitalize(), hero.protection)])
    if hero.shield:
        yield Figures([("Shield", tables().fights.shield)])


def _attributes(ctx: FastPlayContext) -> Iterator[Row]:
    for name, score in ctx.state.hero.attributes.items():
        yield _rating(ctx, name, f"{name.title()} {score}")


@rules.sidebar
def _sidebar(ctx: FastPlayContext) -> Iterator[Panel]:
    hero, frame = ctx.state.hero, ctx.innermost
    trained = sorted(hero.skills, key=hero.level, reverse=True)
    sections: dict[str, list[Row]] = {
        "SKILLS": [_rating(ctx, skill) for skill in trained],
        "REACTIONS": [_rating(ctx, reaction) for reaction in tables().reactions],
        "ATTRIBUTES": list(_attributes(ctx)),
        "GEAR": list(_gear(hero)),
    }
    making = bool(frame and frame.guided)
    rows = list(_vitals(ctx))
    for title in ("ATTRIBUTES", "SKILLS", "GEAR") if making else sections:
        if sections[title]:
            target = f"TN {tables().tests.tn}" if ctx.interruptible and title != "GEAR" else ""
            rows += [Heading(title, target), *sections[title]]
    yield Panel(hero.name, rows, _badges(hero))


def _levels(hero: Hero) -> Iterator[Row]:
    for number, level in enumerate(tables().wounds.levels[: hero.kind.levels]):
        filled = min(max(hero.damage - number * hero.health, 0), hero.health)
        yield Meter(f"{level.name} {level.penalty or ''}".strip(), filled, hero.health, "bad")


@rules.pages
def _pages(ctx: FastPlayContext) -> Iterator[Panel]:
    hero = ctx.state.hero
    folk = [TextRow(hero.folk)] if hero.folk else []
    yield Panel(hero.name, [*folk, *_vitals(ctx)], _badges(hero))
    yield Panel("Wound levels", list(_levels(hero)))
    yield Panel("Attributes", list(_attributes(ctx)))
    yield Panel("Reactions", [_rating(ctx, reaction) for reaction in tables().reactions])
    yield Panel("Skills", [_rating(ctx, skill) for skill in tables().skills])
    yield Panel("Gear", list(_gear(hero)) or [Action("None. /set weapons gives some.")])
    yield Panel("As the story calls", legal_actions(ctx, _SHEET_ACTIONS))
