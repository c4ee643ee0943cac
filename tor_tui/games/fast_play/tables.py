"""The game's rule tables, loaded from its data files."""

from functools import cached_property

from tor_tui.common.model import Model
from tor_tui.content.catalogue import catalogue
from tor_tui.games.fast_play.dice import Damage
from tor_tui.solo.oracles.telling import Chance

FIST = "fist"
ARMED, UNARMED, RANGED = "armed combat", "unarmed combat", "ranged combat"


class Tests(Model):
    difficulties: dict[str, int]
    usual: str
    courage_adds: int
    noticed_at: int
    withstand: int

    @property
    def tn(self) -> int:
        return self.difficulties[self.usual]


class Fights(Model):
    defence: int
    actions: int
    stride: int
    near: int
    near_bonus: int
    far: int
    far_penalty: int
    shield: int
    flight: int
    sunlight: int
    morale: Chance

    def at_range(self, yards: int) -> int:
        """The bonus or penalty to a shot at this distance."""
        return (
            self.near_bonus if yards <= self.near else self.far_penalty if yards > self.far else 0
        )


class Weapon(Model):
    damage: Damage
    skill: str = ARMED
    two_hands: bool = False
    range: int = 0

    def __str__(self) -> str:
        reach = (
            f", to {self.range} yards" if self.range else ", two hands" if self.two_hands else ""
        )
        return f"{self.damage}{reach}"


class Level(Model):
    name: str
    penalty: int
    healing: int


class Wounds(Model):
    levels: list[Level]
    night: int


class Folk(Model):
    changes: dict[str, int] = {}
    courage: int = 3
    levels: int = 6
    eye: int = 0


class Growth(Model):
    scores: list[int]
    ranks: list[int]
    weapons: int
    skills_a_mission: int
    highest_level: int
    days_of_respite: int


class Tables(Model):
    tests: Tests
    modifiers: dict[int, int]
    attributes: dict[str, list[str]]
    reactions: dict[str, list[str]]
    fights: Fights
    armour: dict[str, int]
    weapons: dict[str, Weapon]
    wounds: Wounds
    folk: dict[str, Folk]
    growth: Growth

    @cached_property
    def skills(self) -> dict[str, str]:
        """Map each skill to the attribute that it is based on."""
        return dict(sorted((s, name) for name, skills in self.attributes.items() for s in skills))

    @property
    def arms(self) -> dict[str, Weapon]:
        """The weapons that a hero can carry, by name: all but the bare fist."""
        return {name: weapon for name, weapon in self.weapons.items() if name != FIST}


def tables() -> Tables:
    return catalogue().table("fast_play/rules", Tables)
