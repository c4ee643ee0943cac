"""Builds the panels that show a hero's sheet, in the sidebar and in full."""

from collections.abc import Iterator

from tor_tui.common.text import capital
from tor_tui.engine.offers import legal_actions
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Action, Figures, Heading, Meter, Panel, Rating, Row, TextRow
from tor_tui.games.first_edition.gift_actions import usable_arts
from tor_tui.games.first_edition.hero import scores
from tor_tui.games.first_edition.hero.effects import encumbrance_of, fatigue_of, grant, own_gifts
from tor_tui.games.first_edition.hero.scores import damage_rating
from tor_tui.games.first_edition.patrons import patron_of
from tor_tui.games.first_edition.rolls.commands import as_typed
from tor_tui.games.first_edition.state import FirstEditionContext, Hero, Possession
from tor_tui.games.first_edition.tables.abilities import ATTRIBUTES, COMMON, RENOWN, attribute_of
from tor_tui.games.first_edition.tables.gifts import gift_named
from tor_tui.games.first_edition.tables.numbers import GearType, folk
from tor_tui.solo.eye.awareness import eye_meter
from tor_tui.solo.foes import group_by_kind

rules = Rules()

# Commands too rare for the list of choices, which the full sheet offers instead.
_SHEET_ACTIONS = {
    "A fight": "/fight",
    "An encounter": "/council",
    "A long labour": "/endeavour",
    "Night, forest, underground…": "/conditions",
    "A Fear test": "/fear",
    "Risk Shadow…": "/shadow ",
    "Lose Endurance…": "/harm ",
    "Take a Wound": "/wound",
    "Use a Trait…": "/trait ",
    "Win Treasure…": "/treasure ",
    "Cache the Treasure": "/cache",
    "Take up war gear": "/take",
    "Leave war gear…": "/drop ",
    "Progress towards your aim": "/milestone",
    "End the sitting": "/sitting",
    "Take a companion…": "/companion ",
    "Roll for a companion…": "/for ",
    "Part from a companion…": "/part ",
    "A Fellowship phase": "/fellowship",
}


def _rating(ctx: FirstEditionContext, ability: str) -> Rating:
    hero, odds = ctx.state.hero, as_typed(ctx, ability).odds(ctx)
    return Rating(
        capital(ability), hero.rank(ability), ability in hero.favoured, odds, f"/roll {ability}"
    )


def _weapon(ctx: FirstEditionContext, name: str) -> Rating:
    if ctx.state.battlefield:
        return _rating(ctx, name)._replace(chance=None, line=f"/attack {name}")
    return _rating(ctx, name)


def _vitals(ctx: FirstEditionContext) -> Iterator[Row]:
    state, hero = ctx.state, ctx.state.hero
    if hero.culture:
        yield TextRow(f"{hero.culture} {hero.calling}".strip())
    yield Meter("Endurance", hero.endurance, scores.max_endurance(hero))
    yield Meter("Hope", hero.hope, scores.max_hope(hero), "good")
    yield Figures([("Fatigue", fatigue_of(hero)), ("Shadow", hero.shadow)])
    yield from eye_meter(state)
    yield Figures([("Parry", scores.parry(ctx)), ("Fellowship", state.fellowship)])


def _badges(ctx: FirstEditionContext) -> list[str]:
    hero = ctx.state.hero
    states = {
        "UNCONSCIOUS": hero.unconscious,
        "POISONED": hero.poison_days,
        "WOUNDED": hero.wound,
        "WEARY": scores.weary(hero) and not hero.unconscious,
        "MISERABLE": scores.miserable(hero),
        "DAUNTED": "daunted" in hero.marks,
    }
    return ["GONE"] if hero.ended else [badge for badge, holds in states.items() if holds]


def _skills(ctx: FirstEditionContext, attribute: str) -> Iterator[Row]:
    hero = ctx.state.hero
    yield Heading(attribute.upper(), f"{hero.basic[attribute]} ({hero.favoured_score(attribute)})")
    yield from (_rating(ctx, skill) for skill in COMMON if attribute_of(skill) == attribute)


def _arms(ctx: FirstEditionContext) -> Iterator[Row]:
    yield from (_weapon(ctx, name) for name in ctx.state.hero.weapons())
    yield from (_rating(ctx, name) for name in ("protection", *RENOWN))


@rules.sidebar
def _sidebar(ctx: FirstEditionContext) -> Iterator[Panel]:
    hero, rows = ctx.state.hero, list(_vitals(ctx))
    skills = [row for attribute in ATTRIBUTES for row in _skills(ctx, attribute)]
    arms = [Heading("ARMS AND RENOWN"), *_arms(ctx)]
    rows += arms + skills if ctx.state.battlefield else skills + arms
    if hero.traits:
        rows += [Heading("TRAITS"), *(TextRow(t, line=f"/trait {t} ") for t in hero.traits)]
    yield Panel(hero.name, rows, _badges(ctx))


def _gifts(ctx: FirstEditionContext) -> Iterator[Row]:
    hero = ctx.state.hero
    rewards = [(name, gift_named(name)) for item in hero.gear for name in item.rewards]
    for name, gift in (*own_gifts(hero), *rewards):
        yield from (Heading(name), TextRow(gift.text))
        yield from (TextRow(f"Learnt: {s.name}") for s in gift.lessons if s.name in hero.lessons)
    yield from (Action(f"Use {item.label}", "good", item.line) for item in usable_arts(ctx))
    if "hound hurt" in hero.marks:
        yield TextRow("The hound is hurt", "bad")


def _fortunes(ctx: FirstEditionContext) -> Iterator[Row]:
    state, hero = ctx.state, ctx.state.hero
    yield Figures([("Experience", hero.experience), ("Advancement", hero.advancement)])
    yield Figures([("Treasure", hero.treasure), ("Laid by", hero.hoard)])
    yield Figures([("Standing", hero.standing), ("Age", hero.age)])
    yield TextRow(f"{capital(scores.living(ctx))}. Home: {hero.home}")
    yield TextRow(f"Sanctuaries: {', '.join(state.sanctuaries)}")
    if patron := patron_of(ctx):
        yield TextRow(f"Patron: {patron}")
    if hero.advanced:
        yield TextRow(
            "Advanced: " + ", ".join(f"{capital(g)} {n}" for g, n in hero.advanced.items())
        )


def _with_rewards(hero: Hero, item: Possession) -> GearType:
    """A copy of an item's stats, adjusted for those of its Rewards that always apply."""
    made, changes = item.made, {"encumbrance": encumbrance_of(item)}
    if made.edge:
        changes["edge"] = made.edge - grant(hero, "edge", weapon=item.name)
        changes["damage"] = made.damage + grant(hero, "damage", weapon=item.name)
        changes["injury"] = made.injury + grant(hero, "injury", weapon=item.name)
    return made.model_copy(update=changes)


def _foes(ctx: FirstEditionContext) -> Iterator[Panel]:
    for name, (foe, *_) in group_by_kind(
        ctx.state.field.standing if ctx.state.battlefield else ()
    ).items():
        yield Panel(name, [TextRow(message) for message in foe.described()])


@rules.pages
def _pages(ctx: FirstEditionContext) -> Iterator[Panel]:
    hero = ctx.state.hero
    nature = [hero.background, ", ".join(hero.traits)]
    if hero.calling:
        nature.append(f"Shadow weakness: {folk().callings[hero.calling].weakness}")
    if hero.flaws or hero.permanent_shadow:
        nature.append(f"Permanent Shadow {hero.permanent_shadow}. {', '.join(hero.flaws)}")
    yield Panel(hero.name, [*_vitals(ctx), *map(TextRow, filter(None, nature))], _badges(ctx))
    yield from _foes(ctx)
    for attribute in ATTRIBUTES:
        basic, favoured = hero.basic[attribute], hero.favoured_score(attribute)
        title = f"{capital(attribute)} {basic}, favoured {favoured}"
        yield Panel(title, list(_skills(ctx, attribute))[1:])
    ratings = [
        (capital(kind), damage_rating(hero, [tag]))
        for kind, tag in (("damage", "close"), ("ranged", "missile"))
    ]
    yield Panel("Arms and renown", [*_arms(ctx), Figures(ratings)])
    gear = [
        row
        for item in hero.gear
        for row in (Heading(str(item)), TextRow(str(_with_rewards(hero, item))))
    ]
    yield Panel("War gear", gear or [Action("None yet.", line="/take")])
    if rows := list(_gifts(ctx)):
        yield Panel("Blessing, Virtues and Rewards", rows)
    yield Panel("Fortunes", list(_fortunes(ctx)))
    yield Panel("As the story calls", legal_actions(ctx, _SHEET_ACTIONS))
