"""Builds the panels that show a hero's sheet, in the sidebar and in full."""

from collections.abc import Iterator

from tor_tui.common.text import capital
from tor_tui.engine.offers import legal_actions
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Action, Figures, Heading, Meter, Panel, Rating, Row, TextRow
from tor_tui.games.there_and_back_again import dangers
from tor_tui.games.there_and_back_again.havens import in_haven
from tor_tui.games.there_and_back_again.magic_items import describe
from tor_tui.games.there_and_back_again.rolls.commands import as_typed
from tor_tui.games.there_and_back_again.rolls.procedure import MOST, no_magic
from tor_tui.games.there_and_back_again.state import ThereAndBackContext
from tor_tui.games.there_and_back_again.traits import SKILLS_OF, TRAITS, trait_of
from tor_tui.solo.eye.awareness import eye_meter

rules = Rules()

_BENEFITS = {"die": "+1d", "extra-hit": "an extra hit", "on-four": "4s count"}
# Commands too rare for the list of choices, which the full sheet offers instead.
_SHEET_ACTIONS = {
    "Take a wound": "/wound",
    "Lose Fate to dread": "/shadow 1",
    "Plead a cause": "/council",
    "Set about a long labour": "/endeavour",
    "Make a great purchase…": "/buy ",
    "Win treasure": "/treasure",
    "Be robbed": "/robbed",
    "Find a magic item…": "/item ",
    "Try an item untested…": "/try ",
    "Take a companion…": "/companion ",
    "Part from a companion…": "/part ",
    "Name a Danger…": "/danger ",
    "Rest here, as in a Haven": "/rest safe",
}


def _rating(ctx: ThereAndBackContext, ability: str, *, marked: bool = False) -> Rating:
    """Build the sheet's row for an ability. Its pips are the dice that would be thrown."""
    if no_magic(ctx, ability):
        return Rating(ability.capitalize(), 0, marked, most=MOST)
    roll = as_typed(ctx, ability)
    dice, odds = roll.weigh(ctx).dice, roll.odds(ctx)
    return Rating(ability.capitalize(), dice, marked, odds, f"/roll {ability}", MOST)


def _vitals(ctx: ThereAndBackContext) -> Iterator[Row]:
    state, hero = ctx.state, ctx.state.hero
    if hero.concept:
        yield TextRow(capital(hero.concept))
    yield Meter("Toughness", hero.toughness, hero.max_toughness)
    yield Meter("Fate", hero.fate, hero.max_fate, "good")
    yield from eye_meter(state)
    yield Figures([("XP", hero.xp), ("Gear", hero.gear)])
    yield TextRow("In a Haven", "good") if in_haven(ctx) else TextRow("In the Wild")


def _badges(ctx: ThereAndBackContext) -> list[str]:
    hero = ctx.state.hero
    return ["DEAD"] if hero.dead else ["INCAPACITATED"] if hero.incapacitated else []


def _belongings(ctx: ThereAndBackContext) -> Iterator[Row]:
    hero = ctx.state.hero
    worn = (["shield"] if hero.shield else []) + (
        [str(hero.armour)] if hero.armour != "none" else []
    )
    if arms := ", ".join((*hero.weapons, *worn)):
        yield TextRow(capital(arms))
    yield from (TextRow(capital(describe(item))) for item in hero.items)
    yield from (TextRow(f"{n.text}: {_BENEFITS[n.benefit]}, {n.ability}") for n in hero.names)
    if hero.gear:
        yield Action("Take from the pack…", line="/gear ")
    yield Figures([("Resources", ctx.state.resources)])


def _company(ctx: ThereAndBackContext) -> Iterator[Panel]:
    if company := ctx.state.companions:
        rows = [
            TextRow(f"{c.name}: {', '.join(c.skills)}", line=f"/act {c.name} ") for c in company
        ]
        yield Panel("Companions", rows)


@rules.sidebar
def _sidebar(ctx: ThereAndBackContext) -> Iterator[Panel]:
    hero = ctx.state.hero
    rows = list(_vitals(ctx))
    if skills := ctx.state.hero.skills_at_hand():
        rows += [Heading("SKILLS"), *(_rating(ctx, skill) for skill in skills)]
    if abroad := list(dangers.rows(ctx)):
        rows += [Heading("DANGERS"), *abroad]
    rows.append(Heading("TRAITS"))
    for trait in sorted(TRAITS, key=lambda trait: trait not in hero.traits):
        if trait != "magic" or trait in hero.traits:
            rows.append(_rating(ctx, trait, marked=trait in hero.traits))
    rows += [Heading("GOODS"), *_belongings(ctx)]
    yield Panel(hero.name, rows, _badges(ctx))
    yield from _company(ctx)


@rules.pages
def _pages(ctx: ThereAndBackContext) -> Iterator[Panel]:
    hero = ctx.state.hero
    tongues = TextRow("Tongues: " + ", ".join(hero.tongues))
    yield Panel(hero.name, [*_vitals(ctx), tongues], _badges(ctx))
    yield Panel("Goods", list(_belongings(ctx)))
    yield Panel("As the story calls", legal_actions(ctx, _SHEET_ACTIONS))
    for trait, listed in SKILLS_OF.items():
        own = (skill for skill in ctx.state.hero.skills_at_hand() if trait_of(skill) == trait)
        held = (*hero.traits, *hero.skills)
        names = dict.fromkeys((trait, *listed, *own))
        yield Panel(trait.capitalize(), [_rating(ctx, n, marked=n in held) for n in names])
    yield from _company(ctx)
    yield from dangers.panels(ctx)
