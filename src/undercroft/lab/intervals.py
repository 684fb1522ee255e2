"""Estimates with their 95% intervals."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

_Z = 1.959964
_FEWEST_FOR_A_MEAN = 5


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high


def share(hits: int, count: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    if not count:
        return Estimate(0, 0, 1)
    rate, weight = hits / count, _Z * _Z / count
    middle = (rate + weight / 2) / (1 + weight)
    spread = sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight)
    low, high = middle - spread if hits else 0, middle + spread if hits < count else 1
    return Estimate(rate, low, high)


def paired_shares(gained: int, lost: int, pairs: int) -> Estimate:
    """The change in a share, from the pairs whose result changed (Bonett and Price, 2012)."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    spread = _Z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    change = (gained - lost) / pairs if pairs else 0
    return Estimate(change, max(-1, up - down - spread), min(1, up - down + spread))


@dataclass
class Mean:
    """Of whole numbers, so that the sums are exact."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def estimate(self) -> Estimate | None:
        if (count := self.count) < _FEWEST_FOR_A_MEAN:
            return None
        freedom, mean = count - 1, self.total / count
        student = _Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3  # as a series
        spread = student * sqrt((count * self.squares - self.total**2) / freedom) / count
        return Estimate(mean, mean - spread, mean + spread)
