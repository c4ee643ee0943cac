from typing import NamedTuple


class Measure(NamedTuple):
    """One figure over another. The ratio `must` be no greater than that, and may reach `goal`."""

    what: str
    value: float
    base: float
    must: float | None = None
    goal: float | None = None
    unit: str = "ms"

    @property
    def ratio(self):
        return self.value / self.base

    @property
    def holds(self):
        return self.must is None or self.ratio <= self.must

    def __str__(self):
        scale = 1000 if self.unit == "ms" else 1
        said = [
            f"{name} {limit:.3g}× {'met' if self.ratio <= limit else missed}"
            for name, limit, missed in (
                ("limit", self.must, "MISSED"),
                ("goal", self.goal, "not met"),
            )
            if limit
        ]
        figures = f"{self.value * scale:.1f} / {self.base * scale:.1f} {self.unit}"
        return f"{self.what:<58}{figures:>19} = {self.ratio:.2f}×  {', '.join(said)}".rstrip()


def in_turn(items, round_):
    """The items, begun one further along each round, so that none always follows another."""
    at = round_ % len(items)
    return [*items[at:], *items[:at]]
