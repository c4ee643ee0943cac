"""The Fellowship phase: recovery, undertakings, new ranks, and the days that they take."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from tor_tui.common.errors import Refusal
from tor_tui.common.text import count, shorten
from tor_tui.engine.commands import answer
from tor_tui.engine.params import Args, Name, Number, Text
from tor_tui.engine.procedure import Ask, Call, Done, Outcome, Procedure, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Figures, Item, Offer, Panel, Rank, Reply, Row, TextRow
from tor_tui.games.one_ring import growth
from tor_tui.games.one_ring.harm.injuries import PoisonedDays, poisoned_heroes
from tor_tui.games.one_ring.harm.shadow import Madness
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.hero.company import (
    CompanyProcedure,
    each_hero,
    for_heroes,
    hand_back,
    make_acting,
    other_hero_index,
)
from tor_tui.games.one_ring.state import RingContext
from tor_tui.games.one_ring.tables.abilities import HIGHEST_RANK, RANKED
from tor_tui.games.strider.fellowship import heirs, timing
from tor_tui.games.strider.fellowship.undertakings import UNDERTAKINGS, Undertaken, explain
from tor_tui.games.strider.milestones import waiting_offers
from tor_tui.solo.travel.fronts import check_refuge, days_until_beset
from tor_tui.solo.upkeep import cut_short
from tor_tui.world.calendar import format_date, year_of

rules = Rules()

_DEEDS = {
    1: "You troubled the Shadow",
    2: "You did the Enemy real harm",
    3: "The Dark Lord would take note",
    0: "You did nothing against it",
}
_FREE_PAUSES = ("undertakings", "updates")


def _undertakings(ctx: RingContext) -> dict[str, str]:
    return {name: key for key, u in UNDERTAKINGS.items() for name in (key, u.name, u.kind)}


class DeedsArgs(Args):
    lifted: Annotated[int, Number("SHADOW", 0, 3)]


class UndertakeArgs(Args):
    key: Annotated[str | None, Name("UNDERTAKING", _undertakings)] = None
    words: Annotated[str, Text("MORE")] = ""


class TrainArgs(Args):
    ability: Annotated[str | None, Name("ABILITY", lambda ctx: RANKED)] = None


class StayArgs(Args):
    days: Annotated[int | None, Number("DAYS", timing.WEEK, timing.SEASON)] = None


@rules.procedure
class Fellowship(CompanyProcedure):
    saved_as = "fellowship"
    pauses = ("deeds", "undertakings", "updates")
    doing = "fellowship"
    display_name = "Fellowship phase"
    tags = frozenset({"fellowship"})
    guided = True
    either_at = ("deeds", *_FREE_PAUSES)

    yule: bool = False
    # How long it lasts, unless it is Yule, and the day on which it is to end.
    days: int = timing.MONTH
    until: int = 0
    began: int = 0
    # For each hero: the most Shadow that it can lift, and the ranks bought.
    lifts: dict[int, int] = {}
    purchases: dict[int, list[str]] = {}
    # What has been undertaken, and by whom.
    undertaken: list[str] = []
    undertakers: list[int] = []
    # Who began it, and who has finished spending.
    opener: int = 0
    finished: list[int] = []
    buying: str = ""

    def start(self, ctx: RingContext) -> Step:
        self.opener, self.began = ctx.state.acting, ctx.state.day
        return self.recovered(ctx, Outcome())

    @continuation("recovered")
    def recovered(self, ctx: RingContext, _: Outcome) -> Step:
        if poisoned_heroes(ctx):
            return Call(PoisonedDays(days=1, safe=True, tended=True), self.recovered)
        if mad := [
            ctx.state.acting for h in each_hero(ctx) if "ill-favoured" in scores.conditions(h)
        ]:
            ctx.tell("There is no rest while Shadow is at its limit: the madness comes first.")
            return Call(for_heroes(ctx, Madness(lapse=""), *mad), self.settle)
        return self.settle(ctx, Outcome())

    @continuation("settle")
    def settle(self, ctx: RingContext, outcome: Outcome) -> Step:
        self.until = timing.begin_phase(ctx, self.began, self.days, yule=self.yule)
        for _ in each_hero(ctx):
            self.lifts[ctx.state.acting] = timing.recover(ctx, yule=self.yule)
        return Ask("deeds" if self._lifted(ctx, timing.MOST_LIFTED) else "undertakings")

    def _lifted(self, ctx: RingContext, points: int) -> int:
        """The most Shadow that deeds worth `points` would remove from any hero."""
        heroes = ctx.state.heroes
        return max(min(points, self.lifts[n], heroes[n].shadow) for n in ctx.state.present)

    def bought(self, ctx: RingContext) -> list[str]:
        return self.purchases.get(ctx.state.acting, [])

    def _next_hero(self, ctx: RingContext) -> int | None:
        """The other hero's index if they have yet to spend experience in this phase, or None."""
        return None if other_hero_index(ctx) in self.finished else other_hero_index(ctx)

    def question(self, ctx: RingContext) -> str:
        hero = ctx.state.hero
        if self.at == "deeds":
            return "Look back on your deeds. How much Shadow do they lift?"
        if self.at == "undertakings":
            return f"How do you spend {'the winter' if self.yule else 'these days'}?"
        if not (hero.skill_points or hero.adventure_points):
            return "You have no points to spend."
        skill = count(hero.skill_points, "Skill point")
        adventure = count(hero.adventure_points, "Adventure point")
        spend = "to spend or keep" if self._affordable(ctx) else "to keep: nothing is within reach"
        return f"You have {skill} and {adventure} {spend}."

    def panel(self, ctx: RingContext) -> Panel:
        state, hero = ctx.state, ctx.state.hero
        rows: list[Row] = [
            TextRow(f"Until {format_date(max(self.until, state.day), state.months)}"),
            Figures([("Skill points", hero.skill_points)]),
            Figures([("Adventure points", hero.adventure_points)]),
            *(TextRow(f"✓ {UNDERTAKINGS[key].name}") for key in self.undertaken),
        ]
        return Panel("Yule" if self.yule else "Fellowship phase", rows)

    def offers(self, ctx: RingContext) -> Iterator[Offer]:
        hero = ctx.state.hero
        if self.at == "deeds":
            for points, deeds in _DEEDS.items():
                lifted = self._lifted(ctx, points)
                yield Offer(deeds, f"/deeds {points}", detail=f"Lifts {lifted or 'no'} Shadow.")
            return
        if self.at == "undertakings":
            for key in self._available_undertakings(ctx):
                free = hero.calling and UNDERTAKINGS[key].free_for == hero.calling
                group = f"Free for a {hero.calling}" if free else "Undertakings"
                name, detail = UNDERTAKINGS[key].name, explain(hero, key)
                yield Offer(name, f"/undertake {key}", detail=detail, group=group)
            yield Offer("Nothing more", "/onward", detail="Go on to spend experience.")
        else:
            ranks = [self._rank_offer(ctx, ability) for ability in self._affordable(ctx)]
            keep = "Keep your points" if ranks else ""
            if (n := self._next_hero(ctx)) is None:
                detail = "The phase ends, and a chapter opens."
                yield Offer("Set out again", "/onward", detail=detail, group=keep)
            else:
                yield Offer(
                    "Done",
                    "/onward",
                    detail=f"It is {ctx.state.heroes[n].name}'s turn.",
                    group=keep,
                )
            yield from (replace(offer, group="Suggested") for offer in ranks[:1])
            yield from (replace(offer, rank=Rank.STEP) for offer in waiting_offers(ctx))
            yield from ranks[1:]
            yield from (replace(offer, group="Besides") for offer in self._other_offers(ctx))

    def _rank_offer(self, ctx: RingContext, ability: str) -> Offer:
        label = f"{ability.title()} to {ctx.state.hero.rank(ability) + 1}"
        cost = growth.describe_rank_cost(ctx, ability)
        return Offer(label, f"/train {ability}", detail=cost, group="New ranks", spends=True)

    def _other_offers(self, ctx: RingContext) -> Iterator[Offer]:
        hero = ctx.state.hero
        if self._available_undertakings(ctx):
            yield Offer("An undertaking", "/undertake", Rank.SPARE)
        yield Offer("What ranks cost", "/train", Rank.SPARE)
        if len(hero.useful) < scores.most_useful_items(hero):
            yield Offer("Take a useful item", "/useful", Rank.SPARE)
        elif hero.useful:
            yield Offer("Give up a useful item", "/give ", Rank.SPARE, draft=True)
        if "rumours" in self.undertaken:
            yield Offer("Keep the rumour as a thread", "/rumour ", Rank.SPARE, draft=True)
        yield Offer("A longer or shorter rest", "/stay", Rank.SPARE)
        if heirs.ready(hero):
            detail = f"{hero.heir or 'Your heir'} takes up the tale."
            yield Offer("Retire", "/retire", Rank.SPARE, detail=detail)

    def _affordable(self, ctx: RingContext) -> list[str]:
        """The abilities that the hero can afford to raise, the most useful first.

        Valour and Wisdom lead, then trained abilities, each group ordered by its gain in odds.
        """
        hero = ctx.state.hero

        def gain(ability: str) -> tuple[bool, bool, float]:
            now, then = growth.odds_before_and_after(ctx, ability)
            return ability not in growth.BRINGS, not hero.rank(ability), now - then

        bought = self.bought(ctx)
        return sorted((a for a in RANKED if not growth.cannot_buy(hero, a, bought)), key=gain)

    def _why_not(self, ctx: RingContext, key: str) -> str | None:
        hero, wanted = ctx.state.hero, UNDERTAKINGS[key]
        acting = ctx.state.acting
        done = [
            (UNDERTAKINGS[k], n) for k, n in zip(self.undertaken, self.undertakers, strict=True)
        ]
        if wanted.yule and not self.yule:
            return f"{wanted.name} is undertaken only at Yule."
        if any(u.kind == wanted.kind and (n == acting or not u.yule) for u, n in done):
            return f"{wanted.kind} is done for this phase."
        # The Company has one undertaking (one per hero at Yule), plus one that a Calling makes
        # free.
        callings = {ctx.state.heroes[n].calling for n in ctx.state.present} - {""}
        shares = [(u, n if self.yule else 0) for u, n in (*done, (wanted, acting))]
        taken = Counter(n for _, n in shares)
        over = taken - Counter(set(taken))
        if over.total() > any(u.free_for in callings and n in over for u, n in shares):
            return "A phase allows one undertaking, besides the one that your Calling makes free."
        return wanted.unless(hero)

    def _available_undertakings(self, ctx: RingContext) -> list[str]:
        keys = [key for key in UNDERTAKINGS if not self._why_not(ctx, key)]
        return sorted(keys, key=lambda key: UNDERTAKINGS[key].free_for != ctx.state.hero.calling)

    @answer("deeds", "deeds")
    def deeds(self, ctx: RingContext, args: DeedsArgs) -> Step:
        """Judge your deeds, and lift that much Shadow.

        It is 1 if they troubled the Shadow at all, 2 if they did the Enemy real harm, and 3 if the
        Dark Lord or a chief servant would take note.
        """
        for hero in each_hero(ctx):
            if not hero.shadow:
                continue
            lifted = min(args.lifted, self.lifts[ctx.state.acting], hero.shadow)
            hero.shadow -= lifted
            text = f"Shadow -{lifted} (your deeds): {hero.shadow}"
            text = text if lifted else "No Shadow is lifted."
            ctx.tell(text, kind="shadow", mark="●", data={"gained": -lifted})
        return Ask("undertakings")

    @answer("undertake", *_FREE_PAUSES, throws=True)
    def undertake(self, ctx: RingContext, args: UndertakeArgs) -> Step | None:
        """Carry out an undertaking. A song takes its title, and an heir some points and a name."""
        if args.key is None:
            if args.words:
                Name("undertaking", _undertakings).read(ctx, args.words)
            if not self._available_undertakings(ctx):
                raise Refusal("There is no undertaking left to you in this phase.")
            return Ask("undertakings")
        undertaking = UNDERTAKINGS[args.key]
        if reason := self._why_not(ctx, args.key):
            raise Refusal(reason)
        if args.words and not undertaking.worded:
            raise Refusal(f"{undertaking.name} does not take “{shorten(args.words)}”.")
        ctx.tell(undertaking.name, kind="undertaking", mark="❖", data={"key": args.key})
        if more := undertaking.do(ctx, args.words):
            ctx.entries.pop()
            ctx.reply(more)
            return None
        self.undertaken.append(args.key)
        self.undertakers.append(ctx.state.acting)
        ctx.announce(Undertaken(args.key))
        return Ask("undertakings" if self._available_undertakings(ctx) else "updates")

    @answer("train", *_FREE_PAUSES)
    def train(self, ctx: RingContext, args: TrainArgs) -> Step | None:
        """Buy a rank in a Skill, a Combat Proficiency, Valour or Wisdom; or list the costs."""
        hero = ctx.state.hero
        if args.ability:
            self.buying = args.ability
            return Call(growth.advance(hero, args.ability, self.bought(ctx)), self.trained)
        items = [
            Item(
                f"{a.title()} {hero.rank(a) + 1}", growth.describe_rank_cost(ctx, a), f"/train {a}"
            )
            for a in RANKED
            if hero.rank(a) < HIGHEST_RANK
        ]
        ctx.reply(Reply("What a new rank buys", items=items))
        return None

    @continuation("trained")
    def trained(self, ctx: RingContext, outcome: Outcome) -> Step:
        if outcome.success:
            self.purchases[ctx.state.acting] = [*self.bought(ctx), self.buying]
        return Ask("updates")

    def _fixed_length(self, ctx: RingContext) -> str | None:
        return "Yule takes the whole winter." if self.yule else None

    def _skips_yule(self, ctx: RingContext, days: int) -> bool:
        began = self.until - self.days
        turns = year_of(began + days) > year_of(began)
        return turns and timing.skips_yule(ctx, began, days)

    @answer("stay", *_FREE_PAUSES, unless=_fixed_length)
    def stay(self, ctx: RingContext, args: StayArgs) -> None:
        """Say how many days the Fellowship phase lasts in all, from a week to a season."""
        if args.days is None:
            lengths = timing.LENGTHS.items()
            items = [
                Item(name, f"{days} days", f"/stay {days}")
                for name, days in lengths
                if not self._skips_yule(ctx, days)
            ]
            ctx.reply(Reply("How long is the rest?", items=items))
            return
        if self._skips_yule(ctx, args.days):
            raise Refusal("That would take the whole winter, and leave no time to keep Yule.")
        check_refuge(ctx)
        began, today = self.until - self.days, ctx.state.day
        left = days_until_beset(ctx, began + args.days - today)
        self.until = today + left if left else began + args.days
        self.days = self.until - began
        ctx.tell(f"The rest is to last until {format_date(self.until, ctx.state.months)}.")

    @answer("onward", *_FREE_PAUSES)
    def onward(self, ctx: RingContext) -> Step:
        """Go on: from the undertakings to spending experience, and from that to the phase's end."""
        if self.at == "undertakings":
            return Ask("updates")
        if (n := self._next_hero(ctx)) is not None:
            self.finished.append(ctx.state.acting)
            make_acting(ctx, n)
            return Ask("undertakings" if self._available_undertakings(ctx) else "updates")
        hand_back(ctx, self.opener)
        return self.over(ctx, Outcome())

    @continuation("over")
    def over(self, ctx: RingContext, _: Outcome) -> Step:
        if poisoned_heroes(ctx) and ctx.state.day < self.until:
            return Call(PoisonedDays(days=1, safe=True, tended=True), self.over)
        timing.pass_remaining_days(ctx, self.until, yule=self.yule)
        timing.end_phase(ctx, yule=self.yule)
        return Done(Outcome(success=True))

    def leave(self, ctx: RingContext) -> None:
        hand_back(ctx, self.opener)
        if ctx.state.hero.end == "retired":
            timing.pass_remaining_days(ctx, self.until, yule=self.yule)


class FellowshipArgs(StayArgs):
    yule: bool = False
    place: Annotated[str, Text("PLACE")] = ""


@rules.command("fellowship", unless=timing.cannot_rest)
def fellowship(ctx: RingContext, args: FellowshipArgs) -> Procedure:
    """Rest between adventures: recover, carry out undertakings and spend experience.

    It lasts 30 days unless you say, and is spent where you are, or at a PLACE that you have been
    to. `yule` passes to the year's end and takes the whole winter. A month in which the year
    would turn is Yule.
    """
    if args.yule and args.days:
        raise Refusal("Yule takes the whole winter, so it needs no DAYS.")
    if args.place:
        timing.withdraw_to(ctx, args.place.removeprefix("at ").removeprefix("in "))
        check_refuge(ctx)
    yule = args.yule or timing.must_be_yule(ctx, args.days)
    days = args.days or timing.MONTH
    if left := cut_short(ctx, timing.last_day(ctx, days, yule=yule), yule=yule):
        return Fellowship(days=left)
    return Fellowship(yule=yule, days=days)
