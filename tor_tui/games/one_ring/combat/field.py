"""The saved state of a fight: the foes, who engages whom, and each hero's posture."""

from abc import ABC
from collections import Counter
from typing import Literal, Self, get_args

from pydantic import NonNegativeInt

from tor_tui.common import limits
from tor_tui.common.model import Model
from tor_tui.common.text import join_words
from tor_tui.games.one_ring.foes.stats import StatBlock
from tor_tui.games.one_ring.hero.company import CompanyProcedure
from tor_tui.games.one_ring.state import RingContext

Stance = Literal["forward", "open", "defensive", "rearward", "skirmish"]
Fate = Literal["slain", "felled", "fled", "yielded"]
Spending = Literal["wisely", "freely", "never"]
STANCES: tuple[Stance, ...] = get_args(Stance)
RANGED: tuple[Stance, ...] = ("rearward", "skirmish")
# Whom a foe engages: a hero by the side of their posture, or an ally by number from 1.
HERO_SIDES = (0, -1)
# Three man-sized foes or two large ones fit round one hero.
_PLACES = 6


class Foe(Model):
    stat: StatBlock
    number: int
    name: str
    endurance: NonNegativeInt
    # Hate or Resolve.
    points: NonNegativeInt
    wounds: NonNegativeInt = 0
    fate: Fate | None = None
    on: int | None = None
    # For this round: points paid, Weariness, and a Shield Thrust.
    paid: int = 0
    weary: bool = False
    pushed: bool = False
    # Intimidated: Weary for its next attack.
    cowed: bool = False
    # It loses its next turn.
    stunned: bool = False
    # Abilities with a backlash: the round in which each was last weighed, and if it is dared.
    dares: dict[str, tuple[int, bool]] = {}
    thrown: list[str] = []
    last_weapon: str = ""
    # The player's rulings on how it fights.
    weapon: str = ""
    icons: str = ""
    spending: Spending | None = None
    keeps: Literal["engaged", "back"] | None = None

    def can_pay(self, cost: int) -> bool:
        return cost <= min(self.points, max(self.stat.might - self.paid, 0))

    def pay(self, cost: int) -> None:
        self.points -= cost
        self.paid += cost

    def drain(self, points: int) -> None:
        self.points = max(self.points - points, 0)

    def tags(self) -> set[str]:
        stat = self.stat
        might = [f"might {stat.might}", *(["mighty"] if stat.might > 1 else [])]
        return {stat.kind.lower() or "foe", *might, "large" if stat.large else "man-sized"}


class Ally(Model):
    """An ally with no sheet, who engages a foe and exchanges simple attacks with it."""

    name: str
    dice: int
    parry: int
    endurance: NonNegativeInt
    most: int
    # Their record among the campaign's people.
    person: str = ""
    guarded: int = 0


class Ground(Model):
    """A complication or advantage, which changes the dice of the hero's rolls in a fight.

    With `once`, it applies to the next attack only. With `eased`, the next attack ignores it.
    """

    name: str
    dice: int
    once: bool = False
    eased: bool = False


class Posture(Model):
    """One hero's state in a fight."""

    # Which of the campaign's heroes.
    hero: int = 0
    surprised: Literal["hero", "foes"] | None = None
    stance: Stance | None = None
    weapon: str = ""
    two_hands: bool | None = None
    shielded: bool = True
    target: int = 0
    fend: int = 0
    aim: int = 0
    # The stances in which a rally gives a die, in the round after `rallied_in`.
    rallied: list[Stance] = []
    rallied_in: int = 0
    # Knockback: the Endurance it would save, if it was taken this round, and if an action is owed.
    halvable: int = 0
    knocked: bool = False
    reeling: bool = False
    seized_by: int | None = None
    webbed: bool = False
    daunted: bool = False
    # Why the hero is out of action, if not for lack of Endurance.
    down: Literal["spell", "paralysed", "saved", "dying"] | None = None
    # For this round: the stance that the hero is held to by a secondary action or a first blow,
    # the weapon that has earned another blow, and whether a foe has yet struck at close quarters.
    held: Stance | None = None
    cleaving: str = ""
    assailed: bool = False
    # Whether the extra volley that a bow may give has been used or declined.
    last_shot: bool = False
    # Gear that was thrown or let fall.
    dropped: list[str] = []
    # With two heroes: dice off the next attack on this one, whether they have acted this round, and
    # how they left the fight early.
    guarded: int = 0
    had_turn: bool = False
    out: Literal["fallen", "escaped"] | None = None

    @property
    def in_close(self) -> bool:
        return not self.out and self.stance not in RANGED


class Field(Model):
    """The whole state of a fight. Most properties are relative to the acting hero."""

    # One for each hero, and the index of the acting hero's.
    postures: list[Posture] = [Posture()]
    acting: int = 0
    # Who had the keyboard as the fight began, and who acts first in each round.
    opener: int = 0
    lead: int = 0
    # The volleys for which there is still time. Foes who lay in wait shoot first.
    volleys: int = 1
    waylaid: bool = False
    foes: list[Foe] = []
    allies: list[Ally] = []
    # 0 until the opening volleys are over.
    round: int = 0
    ground: list[Ground] = []
    # Keys of the once-per-fight actions already used.
    used: list[str] = []
    # The round in which each gift was called on, by its word.
    calls: dict[str, int] = {}
    # The foes are Weary until this round is over.
    dazzled: int = 0
    # Whether the player cancels each Fell Ability that is about to be paid for.
    voiding: dict[str, bool] = {}

    @property
    def posture(self) -> Posture:
        return self.postures[self.acting]

    @property
    def partner(self) -> Posture | None:
        """The other hero's posture, or None if there is only one hero."""
        return self.postures[1 - self.acting] if len(self.postures) > 1 else None

    @property
    def hero(self) -> int:
        return self.posture.hero

    @property
    def partner_hero(self) -> int:
        assert self.partner is not None
        return self.partner.hero

    @property
    def side(self) -> int:
        """The value of `Foe.on` for a foe that engages the acting hero."""
        return HERO_SIDES[self.acting]

    @property
    def partner_side(self) -> int:
        return HERO_SIDES[1 - self.acting]

    @property
    def sides(self) -> dict[int, Posture]:
        """Each hero's posture by side, the acting hero's first."""
        if (partner := self.partner) is None:
            return {self.side: self.posture}
        return {self.side: self.posture, self.partner_side: partner}

    @property
    def fighting(self) -> list[int]:
        """The heroes who are still in the fight, the acting one first."""
        return [posture.hero for posture in self.sides.values() if not posture.out]

    @property
    def far(self) -> bool:
        """Whether the foes are still so far off that only bows reach: every volley but the last."""
        return self.volleys > 1

    @property
    def partner_in_fight(self) -> Posture | None:
        """The other hero's posture, or None if no other hero is still in the fight."""
        partner = self.partner
        return partner if partner and not partner.out else None

    @property
    def within_reach(self) -> list[Foe]:
        """The foes that the acting hero can strike in close combat.

        These are the foes that engage them or, if there are none, those that engage the other hero.
        """
        return self.engaged or [foe for foe in self.standing if foe.on == self.partner_side]

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.fate is None]

    @property
    def engaged(self) -> list[Foe]:
        return [foe for foe in self.standing if foe.on == self.side]

    @property
    def comrades(self) -> dict[int, Ally]:
        return {n: ally for n, ally in enumerate(self.allies, 1) if ally.endurance}

    def tags(self) -> set[str]:
        """The fight's tags for gifts to match: gifts invoked this round or last, and "away"."""
        now = (f"{word} now" for word, at in self.calls.items() if at == self.round)
        after = (f"after {word}" for word, at in self.calls.items() if at + 1 == self.round)
        return {*now, *after, *(["away"] if self.posture.out else [])}

    def in_order(self) -> list[Foe]:
        """The standing foes in the order in which they act. Unengaged foes act last."""
        return sorted(self.standing, key=lambda foe: foe.on is None)

    def foe(self, number: int) -> Foe:
        return self.foes[number - 1]

    def add(self, band: list[StatBlock]) -> None:
        limits.within(len(self.foes) + len(band), limits.FOES, "foes in a fight")
        for stat in band:
            number = len(self.foes) + 1
            self.foes.append(
                Foe(
                    stat=stat,
                    number=number,
                    name=stat.name,
                    endurance=stat.endurance,
                    points=stat.pool,
                )
            )
        alike = Counter(foe.stat.name for foe in self.foes)
        for foe in self.foes:
            if alike[foe.stat.name] > 1:
                foe.name = f"{foe.stat.name} {foe.number}"

    def remove(self, foe: Foe, fate: Fate) -> None:
        foe.fate, foe.on = fate, None
        for posture in self.postures:
            if posture.seized_by == foe.number:
                posture.seized_by = None

    def trial_copy(self) -> Self:
        """Copy the field, so that a choice can be tried for its odds without changing the fight."""
        foes = [foe.model_copy() for foe in self.foes]
        postures = [posture.model_copy() for posture in self.postures]
        return self.model_copy(update={"foes": foes, "postures": postures, "used": list(self.used)})

    def kinds(self, foe: Foe | None = None) -> list[str]:
        """The tags of a roll made now, for gifts and Fell Abilities to match."""
        now = [f"round {self.round}", self.posture.stance or "open"] if self.round else ["volley"]
        return [
            *now,
            *(["first round"] if self.round == 1 else []),
            *sorted(foe.tags() if foe else ()),
        ]

    def settle_engagement(self) -> None:
        """Decide whom each foe engages.

        Existing pairings are kept, free foes engage where there is room, and archers stay back.
        """
        heroes = self.sides
        sides = [side for side, p in heroes.items() if p.stance != "rearward" and not p.out]
        sides += self.comrades
        for foe in self.standing:
            if foe.on not in sides or foe.keeps == "back":
                foe.on = None

        def taken(side: int) -> int:
            return sum(3 if foe.stat.large else 2 for foe in self.standing if foe.on == side)

        def shy(foe: Foe) -> bool:
            archer = foe.stat.attacks[0].reach == "ranged"
            return foe.keeps == "back" or (archer and foe.keeps is None)

        for foe in sorted(self.standing, key=lambda foe: (shy(foe), foe.keeps != "engaged")):
            side = min(sides, key=taken, default=None)
            if foe.on is None and side is not None:
                used = taken(side)
                needed = not used and (side not in heroes or heroes[side].in_close)
                if needed or (not shy(foe) and used + (3 if foe.stat.large else 2) <= _PLACES):
                    foe.on = side
        # A hero in close combat always has a foe, if need be one that an ally also fights.
        # The other hero's only foe is shared, not taken.
        for side, posture in heroes.items():
            if posture.in_close and not taken(side):
                held = [p.seized_by for p in self.postures]
                theirs = [foe for foe in self.standing if foe.on in heroes]
                free = [
                    foe
                    for foe in self.standing
                    if foe not in theirs or (len(theirs) > 1 and foe.number not in held)
                ]
                if free:
                    free[-1].on = side


def band_name(stats: list[StatBlock], *, article: bool = False) -> str:
    alike, first = Counter(stat.name for stat in stats), {stat.name: stat for stat in stats}
    names = [first[name].counted(number) for name, number in alike.items()]
    common = {name for name, stat in first.items() if article and not stat.proper}
    return join_words(_with_article(name) if name in common else name for name in names)


def _with_article(name: str) -> str:
    return name if name.startswith("The ") else f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


class HoldsField(CompanyProcedure, ABC):
    """Base of `Fight` that holds the field, so that rules can find it without importing `Fight`."""

    field: Field


def fight_in(ctx: RingContext) -> Field | None:
    for frame in reversed(ctx.state.stack):
        if isinstance(frame, HoldsField):
            return frame.field
    return None


def field_of(ctx: RingContext) -> Field:
    field = fight_in(ctx)
    assert field is not None
    return field
