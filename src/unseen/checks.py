"""Checks of the arguments that several questions share."""

import math
import numbers
from collections.abc import Mapping
from typing import Any

MAX_DRAWS = 10**15  # whole numbers stay exact as floats up to 9e15
HIGHEST_ORDER = 20  # a count of 1e15 to a higher power would overflow


def checked_size(name: str, size: Any, least: int = 1, because: str = "") -> int:
    """`size` as an int, not below `least`. `because` says what there are that many of."""
    if not (isinstance(size, numbers.Real) and 1 <= float(size) <= MAX_DRAWS and size % 1 == 0):
        raise ValueError(f"{name} must be a whole number from 1 to {MAX_DRAWS:.0e}, not {size!r}")
    if size < least:
        raise ValueError(f"{name} is {round(size):,}, but {least:,} {because}")
    return round(float(size))


def check_base(base: float) -> None:
    if not (isinstance(base, numbers.Real) and 1 < float(base) < math.inf):
        raise ValueError(f"base must be a number above 1, not {base!r}")


def check_interval(confidence: float | None, seed: int = 0) -> None:
    if confidence is not None and not (
        isinstance(confidence, numbers.Real) and 0 < float(confidence) < 1
    ):
        raise ValueError(f"confidence must be between 0 and 1, or None, not {confidence!r}")
    if not (isinstance(seed, numbers.Integral) and seed >= 0):
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}")


def checked_order(order: Any, for_a_sample: bool) -> float:
    """The order of a Hill number."""
    if not (isinstance(order, numbers.Real) and float(order) >= 0):
        raise ValueError(f"order must be a number, 0 or more, not {order!r}")
    if for_a_sample and float(order) > HIGHEST_ORDER:
        raise ValueError(f"with draws, the order is limited to {HIGHEST_ORDER}, not {order!r}")
    return float(order)


def choose[Named](
    methods: Mapping[str, Named], name: str, question: str, kind: str = "method"
) -> Named:
    if not isinstance(name, str) or name not in methods:
        what = f"a {kind} for {question}" if question else f"a {kind}"
        raise ValueError(f"{name!r} is not {what}; choose from {', '.join(methods)}")
    return methods[name]
