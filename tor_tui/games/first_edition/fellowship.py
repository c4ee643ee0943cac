"""The Fellowship phase: one undertaking, and then growth."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tor_tui.common.errors import Refusal
from tor_tui.common.text import capital, count, matches, pick
from tor_tui.engine.commands import answer
from tor_tui.engine.params import Args, Keyed, Name, Number, Text
from tor_tui.engine.procedure import Ask, Call, Done, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Figures, Item, Offer, Panel, Rank, Reply
from tor_tui.games.first_edition.gear import pay
from tor_tui.games.first_edition.hero import scores
from tor_tui.games.first_edition.hero.effects import grant, own_gifts
from tor_tui.games.first_edition.hero.new_gifts import GiftChoice
from tor_tui.games.first_edition.hero.upkeep import change_shadow, unable
from tor_tui.games.first_edition.patrons import meet_patron, patrons_here
from tor_tui.games.first_edition.rolls.pool import Result
from tor_tui.games.first_edition.rolls.procedure import Options, Roll
from tor_tui.games.first_edition.state import FirstEditionContext, Hero
from tor_tui.games.first_edition.tables.abilities import COMMON, HIGHEST_RANK, RENOWN, WEAPON_GROUPS
from tor_tui.games.first_edition.tables.gifts import Lesson
from tor_tui.games.first_edition.tables.numbers import LIVINGS, folk, gear_of, house, numbers
from tor_tui.games.first_edition.traits import describe_trait
from tor_tui.solo.clock import pass_days
from tor_tui.solo.eye.awareness import reset_eye
from tor_tui.solo.memory.subjects import as_name
from tor_tui.solo.travel.fronts import check_refuge, front_here
from tor_tui.solo.travel.position import atlas_of, move_to_place
from tor_tui.solo.upkeep import (
    LongRestBegan,
    LongRestEnded,
    YuleCame,
    becomes_yule,
    cannot_stay,
    cut_short,
    say_if_cut_short,
)
from tor_tui.solo.writing.annal import record_deed, record_rest
from tor_tui.solo.writing.scenes import close_scene, open_chapter, open_scene
from tor_tui.world.calendar import new_year, parse_date, season, year_of
from tor_tui.world.places import place_in_sentence

rules = Rules()

MONTH = 30


def _trainable(ctx: FirstEditionContext) -> list[str]:
    hero = ctx.state.hero
    groups = [group for group in WEAPON_GROUPS if hero.rank(group)]
    return [*RENOWN, *groups, *gear_of("weapon", hero.culture), *COMMON]


def price_of(hero: Hero, ability: str) -> tuple[int, str]:
    """The cost of an ability's next rank, and the kind of points that pay for it."""
    if ability in COMMON:
        return numbers().advancement_costs[hero.rank(ability)], "advancement"
    return numbers().experience_costs[hero.rank(ability)] - grant(
        hero, "cheaper", [ability]
    ), "experience"


def _lessons(ctx: FirstEditionContext) -> dict[str, Lesson]:
    hero = ctx.state.hero
    every = (lesson for _, gift in own_gifts(hero) for lesson in gift.lessons)
    return {
        s.name: s for s in every if s.name not in hero.lessons and s.after in ("", *hero.lessons)
    }


class TrainArgs(Args):
    ability: Annotated[str, Name("SKILL", _trainable)]


class CleanseArgs(Options):
    skill: Literal["craft", "song"] | None = None


class LearnArgs(Args):
    lesson: Annotated[str, Name("LESSON", lambda ctx: list(_lessons(ctx)))]


class FeatureArgs(Args):
    old: Annotated[str, Name("OLD FEATURE", lambda ctx: ctx.state.hero.features)]
    new: Annotated[str, Text("NEW FEATURE", lambda ctx, given: folk().features, most=40)]


class Patron(Args):
    name: Annotated[str, Text("PATRON", lambda ctx, given: patrons_here(ctx))]


class LivingArgs(Args):
    living: Literal["prosperous", "rich"]
    months: Annotated[int, Number("MONTHS", 1, 120)] = 12


def _spring(year: int) -> int:
    """The first day of spring (1 Rethe) in this year."""
    return parse_date("1 Rethe", year=year)


def _rest_for(ctx: FirstEditionContext, days: int) -> None:
    if days > 0:
        pass_days(ctx, days, safe=True, told=count(days, "day passes", "days pass"))


def _at_home(ctx: FirstEditionContext) -> bool:
    return ctx.state.place == ctx.state.hero.home


def _settled(ctx: FirstEditionContext) -> bool:
    return _at_home(ctx) or ctx.state.place in ctx.state.sanctuaries


def _not_at_home(phase: "Phase", ctx: FirstEditionContext) -> str | None:
    return (
        None
        if _at_home(ctx)
        else f"That is done at home, at {place_in_sentence(ctx.state.hero.home)}."
    )


def _not_in_sanctuary(phase: "Phase", ctx: FirstEditionContext) -> str | None:
    return None if _settled(ctx) else "This is no sanctuary yet. /sanctuary makes it one."


def _cannot_heal_corruption(phase: "Phase", ctx: FirstEditionContext) -> str | None:
    hero = ctx.state.hero
    clear = hero.shadow <= hero.permanent_shadow
    return "You have no Shadow that could be healed." if clear else _not_in_sanctuary(phase, ctx)


def _cannot_raise_standing(phase: "Phase", ctx: FirstEditionContext) -> str | None:
    if phase.at == "growth" and not phase.raising_standing:
        return "You have taken another undertaking in this phase."
    return _not_at_home(phase, ctx)


def _standing_offers(hero: Hero) -> Iterator[Offer]:
    for cost in numbers().standing_costs[hero.standing :][:1]:
        if cost <= hero.hoard:
            yield Offer(f"Raise Standing ({cost})", "/standing")


@rules.procedure
class Phase(Procedure):
    saved_as = "first edition: fellowship"
    pauses = ("undertaking", "growth")
    doing = "fellowship"
    tags = frozenset({"fellowship"})

    place: str
    days: int
    yule: bool = False
    healing: Roll | None = None
    healings: int = 0
    renown_raised: bool = False
    raising_standing: bool = False

    def start(self, ctx: FirstEditionContext) -> Step:
        state, hero = ctx.state, ctx.state.hero
        close_scene(ctx)
        ctx.expire_offers("roll")
        move_to_place(ctx, self.place)
        check_refuge(ctx)
        year = year_of(state.day)
        spring = _spring(year + 1 if state.day >= _spring(year) else year)
        if left := cut_short(ctx, spring if self.yule else state.day + self.days, yule=self.yule):
            self.days, self.yule = left, False
        title = "The Year's End" if self.yule else "A time of rest"
        open_scene(ctx, f"{title} at {place_in_sentence(state.place)}")
        ctx.announce(LongRestBegan(self.yule))
        hero.hoard, hero.treasure, hero.travel_fatigue = hero.hoard + hero.treasure, 0, 0
        if not self.yule:
            _rest_for(ctx, self.days)
            say_if_cut_short(ctx)
            if not front_here(ctx):
                record_rest(ctx, yule=False)
        elif state.day >= _spring(year_of(state.day)):
            _rest_for(ctx, new_year(year_of(state.day) + 1) - state.day)
            record_rest(ctx, yule=True)
            ctx.announce(YuleCame(year_of(state.day) - 1))
        return Ask("undertaking")

    def panel(self, ctx: FirstEditionContext) -> Panel:
        hero = ctx.state.hero
        points = (
            ("Experience", hero.experience),
            ("Advancement", hero.advancement),
            ("Treasure", hero.hoard),
        )
        return Panel("Fellowship phase", [Figures([pair]) for pair in points])

    def question(self, ctx: FirstEditionContext) -> str:
        hero = ctx.state.hero
        if self.at == "undertaking":
            return "Choose one undertaking."
        return f"You have {hero.experience} Experience and {hero.advancement} Advancement to spend."

    def offers(self, ctx: FirstEditionContext) -> Iterator[Offer]:
        hero = ctx.state.hero
        if self.at == "growth":
            affordable = [a for a in _trainable(ctx) if not self._why_untrained(ctx, a)]
            # Valour and Wisdom bring gifts. After them, what the hero is already good at.
            if best := max(affordable, key=lambda a: (a in RENOWN, hero.rank(a)), default=None):
                yield Offer(
                    f"{capital(best)} to {hero.rank(best) + 1}", f"/train {best}", spends=True
                )
            yield Offer("Take the road again", "/finish")
            if affordable:
                yield Offer("Spend points", "/growth")
            if self.raising_standing:
                yield from _standing_offers(hero)
            return
        yield self._healing(ctx, CleanseArgs()).offer(ctx, "Heal Corruption", "/cleanse")
        if not _settled(ctx):
            yield Offer("Open a sanctuary here", "/sanctuary")
        yield Offer("Only rest", "/idle")
        for lesson in _lessons(ctx).values():
            if lesson.cost <= hero.experience:
                yield Offer(f"Learn {lesson.name}", f"/learn {lesson.name}", detail=lesson.text)
        yield from _standing_offers(hero)
        for name in [name for name in patrons_here(ctx) if name != ctx.state.patron][:1]:
            yield Offer(f"Meet {name}", f"/patron {name}", detail="A Patron sends you on errands.")
        yield Offer("Meet a patron", "/patron ", draft=True)
        if hero.features:
            yield Offer("Change a Feature", "/feature ", draft=True)
        if hero.hoard:
            yield Offer("Live better", "/living ", draft=True)

    def _healing(self, ctx: FirstEditionContext, args: CleanseArgs) -> Roll:
        skills = [args.skill] if args.skill else ["craft", "song"]
        rolls = (Roll(ability=skill, purpose="Heal Corruption").using(args) for skill in skills)
        return max(rolls, key=lambda roll: roll.odds(ctx))

    @answer("cleanse", "undertaking", unless=_cannot_heal_corruption)
    def cleanse(self, ctx: FirstEditionContext, args: CleanseArgs) -> Step:
        """Heal Corruption by Craft or Song, with two rolls in a sanctuary and one at home."""
        self.healing = self._healing(ctx, args)
        self.healings = 2 if ctx.state.place in ctx.state.sanctuaries else 1
        return Call(self.healing.model_copy(deep=True), self.cleansed)

    @continuation("cleansed")
    def cleansed(self, ctx: FirstEditionContext, result: Result) -> Step:
        change_shadow(ctx, -2 * result.degree, "Heal Corruption")
        self.healings -= 1
        if self.healing and self.healings and not _cannot_heal_corruption(self, ctx):
            return Call(self.healing.model_copy(deep=True), self.cleansed)
        return Ask("growth")

    @answer("sanctuary", "undertaking")
    def sanctuary(self, ctx: FirstEditionContext) -> Step:
        """Make this place a sanctuary, where any later Fellowship phase may be spent."""
        if ctx.state.place in ctx.state.sanctuaries:
            raise Refusal(f"{ctx.state.place} is a sanctuary already.")
        ctx.state.sanctuaries.append(ctx.state.place)
        record_deed(
            ctx, f"{ctx.state.hero.name} finds a sanctuary at {place_in_sentence(ctx.state.place)}."
        )
        return Ask("growth")

    @answer("idle", "undertaking")
    def idle(self, ctx: FirstEditionContext) -> Step:
        """Pass the Fellowship phase with no undertaking."""
        return Ask("growth")

    @answer("patron", "undertaking")
    def patron(self, ctx: FirstEditionContext, args: Patron) -> Step:
        """Spend the phase in meeting a Patron who lives here. From now on, /quest is theirs."""
        meet_patron(ctx, args.name)
        return Ask("growth")

    @answer("feature", "undertaking", unless=_not_in_sanctuary)
    def feature(self, ctx: FirstEditionContext, args: FeatureArgs) -> Step:
        """Give up one Distinctive Feature, and take another: from the list, or one of your own."""
        hero, found = ctx.state.hero, matches(args.new, {name: name for name in folk().features})
        new = next(iter(found)) if len(found) == 1 else capital(as_name(args.new))
        if new in hero.features:
            raise Refusal(f"You are {new} already.")
        hero.features[hero.features.index(args.old)] = new
        message = f"{hero.name} is no longer {args.old}, but {new}."
        ctx.tell(message, detail=describe_trait(new), kind="feature", mark="★")
        return Ask("growth")

    @answer("learn", "undertaking", unless=_not_in_sanctuary)
    def learn(self, ctx: FirstEditionContext, args: LearnArgs) -> Step:
        """Spend the phase, and Experience, on a further lesson of one of your Virtues."""
        hero, lesson = ctx.state.hero, _lessons(ctx)[args.lesson]
        if lesson.cost > hero.experience:
            raise Refusal(f"That costs {lesson.cost} Experience, and you have {hero.experience}.")
        hero.experience -= lesson.cost
        hero.lessons.append(lesson.name)
        ctx.tell(f"Learnt: {lesson.name}", detail=lesson.text, kind="lesson", mark="★", tone="good")
        return Ask("growth")

    @answer("standing", "undertaking", "growth", unless=_cannot_raise_standing)
    def standing(self, ctx: FirstEditionContext) -> Step:
        """Spend Treasure among your own folk, to raise your Standing by 1. It may be repeated."""
        hero = ctx.state.hero
        if hero.standing >= HIGHEST_RANK:
            raise Refusal("Your Standing can rise no higher.")
        pay(ctx, numbers().standing_costs[hero.standing], "Standing")
        hero.standing += 1
        self.raising_standing = True
        like = numbers().standings[hero.standing - 1]
        record_deed(
            ctx, f"{hero.name} is honoured at {place_in_sentence(hero.home)} as {like} would be."
        )
        return Ask("growth")

    @answer("living", "undertaking", unless=_not_at_home)
    def living(self, ctx: FirstEditionContext, args: LivingArgs) -> Step:
        """Live as the `prosperous` or the `rich` do for some months, at 1 or 2 Treasure a month."""
        if LIVINGS.index(args.living) <= LIVINGS.index(scores.living(ctx)):
            raise Refusal(f"You are {capital(scores.living(ctx))} already.")
        what = f"Living {args.living} for {count(args.months, 'month')}"
        pay(ctx, numbers().monthly_costs[args.living] * args.months, what)
        ctx.state.hero.living_high = args.living, ctx.state.day + MONTH * args.months
        return Ask("growth")

    def _why_untrained(self, ctx: FirstEditionContext, ability: str) -> str | None:
        hero = ctx.state.hero
        if hero.rank(ability) >= HIGHEST_RANK:
            return f"{capital(ability)} can rise no higher."
        if ability in RENOWN and self.renown_raised:
            return "Only one rank of Valour or Wisdom can be bought in a phase."
        cost, points = price_of(hero, ability)
        held = getattr(hero, points)
        return f"That costs {cost} {capital(points)}, and you have {held}." if cost > held else None

    @answer("growth", "undertaking", "growth")
    def growth(self, ctx: FirstEditionContext) -> None:
        """List the ranks that you can afford."""
        hero, items = ctx.state.hero, []
        for ability in _trainable(ctx):
            if not self._why_untrained(ctx, ability):
                cost, points = price_of(hero, ability)
                label = f"{capital(ability)} {hero.rank(ability) + 1}"
                items.append(Item(label, f"{cost} {capital(points)}", f"/train {ability}"))
        ctx.reply(Reply("Ranks to buy", "" if items else "You can afford none yet.", items))

    @answer("train", "undertaking", "growth")
    def train(self, ctx: FirstEditionContext, args: TrainArgs) -> Procedure | None:
        """Buy a rank: of a Common skill with Advancement, or any other with Experience."""
        hero, ability = ctx.state.hero, args.ability
        if reason := self._why_untrained(ctx, ability):
            raise Refusal(reason)
        cost, points = price_of(hero, ability)
        setattr(hero, points, getattr(hero, points) - cost)
        hero.ranks[ability] = hero.rank(ability) + 1
        message = f"{capital(ability)} rises to {hero.rank(ability)}, for {cost} {capital(points)}"
        ctx.tell(message, kind="growth", mark="★", tone="good")
        if ability not in RENOWN:
            return None
        self.renown_raised = True
        what: Literal["Reward", "Virtue"] = "Reward" if ability == "valour" else "Virtue"
        return GiftChoice(before=hero, what=what) if hero.rank(ability) > 1 else None

    @answer("finish", "undertaking", "growth")
    def finish_phase(self, ctx: FirstEditionContext) -> Step:
        """End the Fellowship phase, and begin a new chapter."""
        hero = ctx.state.hero
        if self.yule:
            _rest_for(ctx, _spring(year_of(ctx.state.day)) - ctx.state.day)
        hero.advanced = {}
        hero.renew("adventure")
        hero.marks = [mark for mark in hero.marks if not mark.startswith("hound")]
        reset_eye(ctx, "a new Adventuring phase")
        open_chapter(ctx)
        ctx.announce(LongRestEnded(self.yule))
        return Done()


class FellowshipArgs(Args):
    yule: bool = False
    days: Annotated[int | None, Keyed("days", 7, 92)] = None
    place: Annotated[str, Text("PLACE", lambda ctx, given: ["home", *ctx.state.sanctuaries])] = ""


@rules.command("fellowship", unless=lambda ctx: cannot_stay(ctx) or unable(ctx))
def fellowship_command(ctx: FirstEditionContext, args: FellowshipArgs) -> Procedure:
    """Rest for a month, or over `yule` until spring: one undertaking, and growth.

    It is spent at `home` or in a sanctuary, reached without rolls. Unless you name one, you stay
    where you are if that is a haven, and otherwise go home.
    """
    state, home = ctx.state, ctx.state.hero.home
    place = state.place if _settled(ctx) or "haven" in state.terrain else home
    if args.place:
        known = {"home": home, "here": state.place, home: home} | {s: s for s in state.sanctuaries}
        mapped = atlas_of(ctx).called(args.place)
        place = pick(
            mapped.name if mapped else args.place, known | {place: place}, "sanctuary called"
        )
    days = args.days or house().phase_days
    yule = args.yule or (not args.days and becomes_yule(ctx, days))
    return Phase(place=place, days=days, yule=yule)


@rules.offers
def _offers(ctx: FirstEditionContext) -> Iterator[Offer]:
    hero = ctx.state.hero
    # A phase clears the Advancement tally, so another is not offered straight after it.
    earned = hero.advanced and (hero.experience > 1 or hero.shadow)
    if earned and not (ctx.state.stack or ctx.state.scene):
        yule = season(ctx.state.day) in ("autumn", "winter") and year_of(
            ctx.state.day + 120
        ) > year_of(ctx.state.day)
        yield Offer("Fellowship phase", "/fellowship" + (" yule" if yule else ""), Rank.SPARE)
