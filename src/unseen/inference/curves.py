"""Curves against the number of draws, and their inverses."""

import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from unseen.arrays import Floats
from unseen.checks import MAX_DRAWS, checked_order, checked_size
from unseen.inference.answers import Answers
from unseen.properties import Coverage, Curve, Distinct, SampleHill
from unseen.properties.base import Property
from unseen.properties.counts import Richness
from unseen.properties.diversity import Hill
from unseen.samples.observation import Observation

COLUMNS = ("draws", "coverage", "order", "value", "low", "high")
POINTS = 40  # of a curve, as in iNEXT
CROWDING = 1.5  # a power, which draws the points of a curve towards its bends
SEARCHED = 32  # sizes tried at once, in each round of the search for the draws needed
ROUNDING = 1e-12  # relative: a target that a curve misses by less is reached


def checked_draws(observation: Observation, draws: Any) -> int:
    size = checked_size("draws", draws)
    if observation.population and size > observation.population:
        raise ValueError(
            f"draws is {size:,}, but the population has only {observation.population:,}"
        )
    return size


def spaced_sizes(observation: Observation, last: int | None = None) -> Floats:
    """Half of them up to the sample's own size, and half from there to `last`. They are closest
    where each half starts, for a curve bends most there."""
    last = last or observation.population or min(2 * observation.draws, MAX_DRAWS)
    middle, steps = min(observation.draws, last), np.linspace(0, 1, POINTS // 2 + 1) ** CROWDING
    within = 1 + (middle - 1) * steps[:-1] / steps[-2]
    return np.unique(np.rint(np.r_[within, middle + np.ceil((last - middle) * steps[1:])]))


def curve(
    answers: Answers,
    draws: Any,
    orders: Sequence[float],
    targets: Mapping[int, float] | None = None,
) -> dict[str, Any]:
    """The columns of `Fit.curve`, with NaN for what the method does not estimate.

    `targets` holds the coverage that any of the sizes was chosen to reach. Such a point has the
    limits of the number at that coverage, and not at that size.
    """
    observation = answers.observation
    if draws is None:
        sizes = spaced_sizes(observation)
    else:
        sizes = np.array(
            [checked_draws(observation, size) for size in np.ravel(draws).tolist()], float
        )
    orders = [checked_order(order, for_a_sample=True) for order in np.ravel(orders).tolist()]
    if not (orders and len(sizes)):
        raise ValueError("a curve needs at least one number of draws and one order")

    nothing = np.full(len(sizes), np.nan)
    coverage = answers.value(Coverage(sizes)) if answers.can_answer(Coverage(sizes)) else nothing
    parts = []
    for order in orders:
        asked = SampleHill(sizes, order) if order else Distinct(sizes)
        values = answers.value(asked)
        low, high = answers.limits(asked, values) if answers.confidence else (nothing, nothing)
        for size, target in (targets or {}).items() if answers.confidence else ():
            low[sizes == size], high[sizes == size] = hill_at_coverage(answers, target, order)[1:]
        parts.append(
            (sizes.astype(np.int64), coverage, np.full(len(sizes), order), values, low, high)
        )
    return dict(zip(COLUMNS, map(np.concatenate, zip(*parts, strict=True)), strict=True))


def draws_needed(
    answers: Answers, coverage: float | None, distinct: float | None
) -> tuple[float, float | None, float | None]:
    """Where the curve reaches the target, where its upper limit does, and where its lower does."""
    asked, target = checked_target(coverage, distinct)

    def limit(side: int) -> Callable[[Floats], Floats]:
        return lambda sizes: answers.limits(asked.at(sizes), answers.value(asked.at(sizes)))[side]

    value = size_for(answers, coverage, distinct)
    if not answers.confidence:
        return value, None, None
    soonest, latest = (_first_size(limit(side), target, answers.observation) for side in (1, 0))
    return value, min(soonest, value), max(latest, value)


def hill_at_coverage(
    answers: Answers, coverage: float, order: float
) -> tuple[float, float | None, float | None]:
    """The Hill number of a sample that has this coverage, and its limits.

    The size of that sample is itself uncertain. A source with more elements also takes more draws
    to cover, so the lower limit is taken at the fewest draws and the upper at the most.
    """

    def at(size: float) -> tuple[Any, Any, Any]:
        asked: Property = SampleHill(size, order) if order else Distinct(size)
        if size == math.inf or (size == answers.observation.population and not order):
            asked = Hill(order) if order else Richness()
        value = answers.value(asked)
        return value, *(answers.limits(asked, value) if answers.confidence else (None, None))

    size, fewest, most = draws_needed(answers, coverage, None)
    value = float(at(size)[0])
    if fewest is None or most is None:
        return value, None, None
    return value, min(float(at(fewest)[1]), value), max(float(at(most)[2]), value)


def size_for(
    answers: Answers, coverage: float | None = None, distinct: float | None = None
) -> float:
    asked, target = checked_target(coverage, distinct)
    return _first_size(lambda sizes: answers.value(asked.at(sizes)), target, answers.observation)


def checked_target(coverage: Any, distinct: Any) -> tuple[Curve, float]:
    if (coverage is None) == (distinct is None):
        raise ValueError("give one target: coverage or distinct")
    if distinct is None:
        if not (isinstance(coverage, numbers.Real) and 0 < float(coverage) < 1):
            raise ValueError(f"coverage must be between 0 and 1, not {coverage!r}")
        return Coverage(1), float(coverage)
    if not (isinstance(distinct, numbers.Real) and 0 < float(distinct) < math.inf):
        raise ValueError(f"distinct must be a number above 0, not {distinct!r}")
    return Distinct(1), float(distinct)


def _first_size(
    curve: Callable[[Floats], Floats], target: float, observation: Observation
) -> float:
    """The least whole size at which the curve is at the target; else infinity."""
    last = observation.population or MAX_DRAWS
    # The sample's own part is searched apart, for with restored singletons a curve steps there.
    is_shown = curve(np.array([float(observation.draws)]))[0] >= target * (1 - ROUNDING)
    least, most = (
        (1.0, float(observation.draws)) if is_shown else (float(observation.draws), float(last))
    )
    while True:
        spacing = np.geomspace if most > 2 * least else np.linspace
        sizes = np.unique(np.rint(spacing(least, most, SEARCHED)))
        reached = curve(sizes) >= target * (1 - ROUNDING)
        if not reached.any():
            return math.inf if most == last else most
        if not (place := reached.argmax()):
            return float(sizes[0])
        least, most = float(sizes[place - 1] + 1), float(sizes[place])
