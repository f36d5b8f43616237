"""The answer to a question, and the ways in which there can be none."""

from dataclasses import dataclass
from typing import Any

Limits = tuple[Any, Any]  # low and high: two numbers, or two arrays of them


@dataclass(frozen=True)
class Estimate:
    """A value with its interval, and the name of the method that gave it.

    `low` and `high` are None when no interval was asked for, and `high` is infinite when the
    sample sets no upper limit. `lower_bound` marks richness and shared elements. Any number of very
    rare elements could hide from a sample, so only `low` holds for any source: there are at least
    that many. `value` and `high` are for sources like those that the method was made for.
    """

    value: float
    low: float | None
    high: float | None
    method: str
    lower_bound: bool = False

    def __float__(self) -> float:
        return float(self.value)


def within(
    possible: Limits,
    value: float,
    limits: Limits | None,
    method: str,
    *,
    unit: float = 1,
    lower_bound: bool = False,
) -> Estimate:
    """Clip to what is possible, and stretch the interval to hold the value."""

    def clipped(number: float) -> float:
        return float(min(max(number, possible[0]), possible[1]) / unit) + 0.0  # never −0

    if limits is None:
        return Estimate(clipped(value), None, None, method, lower_bound)
    low, high = min(limits[0], value), max(limits[1], value)
    return Estimate(clipped(value), clipped(low), clipped(high), method, lower_bound)


class Undefined(ValueError):
    """The method has no answer for this sample, though it has for others."""


class SolverError(RuntimeError):
    """A linear program was not solved to optimality, so there is no answer."""
