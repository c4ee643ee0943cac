"""A pool of Feat and Success dice: what its faces come to, and its exact odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from tor_tui.core.dice import EYE, FEAT_FACES, RUNE, Dice, Faces, keep
from tor_tui.core.procedure import Outcome


@dataclass(frozen=True)
class Result(Outcome):
    """`icons` is 0 on a failure, where they are worth nothing."""

    feat: int = EYE
    total: int = 0
    icons: int = 0
    magical: bool = False

    @property
    def score(self) -> int:
        """One for a pass, and one more for each icon."""
        return 1 + self.icons if self.success else 0


@dataclass(frozen=True)
class Pool:
    success: int
    tn: int
    # Favoured 1, Ill-favoured -1.
    favour: int = 0
    weary: bool = False
    miserable: bool = False
    added: int = 0

    @property
    def dice(self) -> Dice:
        return Dice(feat=2 if self.favour else 1, success=self.success)

    def passes(self, feat: int, success_total: int) -> bool:
        if feat == EYE and self.miserable:
            return False
        return feat == RUNE or feat + success_total + self.added >= self.tn

    def result(self, faces: Faces) -> Result:
        feat, counted = keep(faces.feat, self.favour), success_total(faces.six, weary=self.weary)
        passed = self.passes(feat, counted)
        total = (0 if feat == RUNE else feat) + counted + self.added
        return Result(passed, feat=feat, total=total, icons=faces.six.count(6) if passed else 0)


def success_total(faces: Sequence[int], *, weary: bool) -> int:
    return sum(face for face in faces if not weary or face > 3)


@cache
def feat_odds(favour: int) -> dict[int, float]:
    throws = list(product(FEAT_FACES, repeat=2 if favour else 1))
    kept = Counter(keep(faces, favour) for faces in throws)
    return {face: ways / len(throws) for face, ways in kept.items()}


@cache
def success_ways(dice: int, weary: bool) -> Counter[tuple[int, int]]:
    """In how many ways some Success dice give each total and number of icons."""
    if dice == 0:
        return Counter({(0, 0): 1})
    ways: Counter[tuple[int, int]] = Counter()
    for (total, icons), number in success_ways(dice - 1, weary).items():
        for face in range(1, 7):
            ways[total + success_total([face], weary=weary), icons + (face == 6)] += number
    return ways


@cache
def passes(pool: Pool) -> dict[tuple[int, int], float]:
    """The chance of passing with each kept Feat die and number of icons."""
    found: dict[tuple[int, int], float] = {}
    for feat, odds in feat_odds(pool.favour).items():
        for (total, icons), number in success_ways(pool.success, pool.weary).items():
            if pool.passes(feat, total):
                found[feat, icons] = found.get((feat, icons), 0) + odds * number / 6**pool.success
    return found


@cache
def chance(pool: Pool) -> float:
    return round(float(sum(passes(pool).values())), 12)
