"""One interval mechanism for every method that has none of its own.

Resampling the sample itself would miss the main source of error, the elements that it lacks. So we
draw new samples from plausible worlds, whose answers are known, and see how far off the method is.
"""

import functools
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.special import stdtrit

from unseen.checks import MAX_DRAWS
from unseen.estimators.linear_program.split import MAX_FITTED_COUNT
from unseen.estimators.posterior.model import plausible_histograms
from unseen.properties import Distinct, Property
from unseen.properties.base import rising
from unseen.results import Limits, Undefined
from unseen.samples.fingerprint import EMPTY
from unseen.samples.noise import z_of
from unseen.samples.observation import Observation
from unseen.samples.simulation import fingerprints
from unseen.sources.histogram import Histogram

REPLICATES = 30
ATTEMPTS = 4  # samples from a world at most, for one can be empty, or leave the method undefined
HIGH_COUNT = 16  # expected. Above it, near-equal elements are merged, for there can be thousands.
NEAR = 1  # standard deviation of a count: so merged, elements still give a smooth fingerprint
EXACT_COUNTS = 1.2 * MAX_FITTED_COUNT  # Algorithm 1 would be misled by gaps among those it fits
# Further draws, as multiples of the sample, at which a curve's limits are worked out.
MULTIPLES = np.array([0.1, 0.4, 1, 2, 4, 9, 29, 99, 1e3, 1e5, 1e15])

Estimator = Callable[[Property], Any]  # a method, fitted to one sample


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """The new samples and their fits are kept, so that all the limits agree."""

    observation: Observation
    estimator: Estimator
    refit: Callable[[Observation], Estimator]
    confidence: float
    seed: int
    _refits: dict[tuple[int, int], Estimator] = field(default_factory=dict)

    def limits(self, asked: Property) -> Limits:
        if not isinstance(asked, Distinct):
            return self._simulated(asked)
        sizes, limits = self._curve
        return rising(limits, self._richest.distinct(sizes), self._richest.distinct(asked.draws))

    @functools.cached_property
    def _richest(self) -> Histogram:
        """The world whose own curve guides the interpolation from one of the sizes to the next."""
        return max(self._worlds, key=Histogram.support_size)

    @functools.cached_property
    def _curve(self) -> tuple[Any, Limits]:
        """Limits on the distinct elements at fixed sizes, so that they can be made not to fall."""
        observation = self.observation
        sizes = np.rint(observation.draws * (1 + MULTIPLES)) + 1
        sizes = np.unique(np.minimum(sizes, observation.population or MAX_DRAWS))
        z = z_of(self.confidence)
        here = Distinct(observation.draws).rarefied_limits(observation, z)
        limits = np.column_stack([here, self._simulated(Distinct(sizes))])
        low, high = np.clip(limits, here[0], MAX_DRAWS)
        return np.r_[observation.draws, sizes], (low, np.maximum.accumulate(high))

    def _simulated(self, asked: Property) -> Limits:
        """Worlds differ by orders of magnitude in their counts, so those are compared as logs."""
        scale, back = (np.log1p, np.expm1) if asked.is_count else (np.asarray, np.asarray)
        errors = []
        for number, world in enumerate(self._worlds):
            for attempt in range(ATTEMPTS):
                with suppress(Undefined):
                    again = self._refitted(number, attempt)(asked)
                    errors.append(scale(again) - scale(asked.of(world)))
                    break
        low, high = _interval(scale(self.estimator(asked)), errors, self.confidence)
        return back(low), back(high)

    @functools.cached_property
    def _worlds(self) -> list[Histogram]:
        """Sources that could have given the sample."""
        plausible = plausible_histograms(self.observation, REPLICATES)
        return [_coarse(each, self.observation) for each in plausible]

    def _refitted(self, world: int, attempt: int) -> Estimator:
        if (world, attempt) not in self._refits:
            sample = _redrawn(self.observation, self._worlds[world], (self.seed, world, attempt))
            self._refits[world, attempt] = self.refit(sample)
        return self._refits[world, attempt]


def _coarse(world: Histogram, observation: Observation) -> Histogram:
    expected = world.probabilities * observation.draws
    if np.count_nonzero(expected > HIGH_COUNT) < 2:
        return world
    # A count's root has the same standard deviation, however high the count.
    steps = 2 * np.sqrt(expected / (1 - observation.share)) / NEAR
    merged = world.merged_by(np.where(expected > HIGH_COUNT, np.rint(steps), -expected))
    if not world.items:
        return merged
    whole = np.rint(merged.probabilities * world.items) / world.items  # in copies of an element
    return Histogram(whole, merged.elements * merged.probabilities / whole, world.items)


def _redrawn(observation: Observation, world: Histogram, seed: Sequence[int]) -> Observation:
    """A new sample from that world, drawn in the same way as the real one."""
    rng = np.random.default_rng(seed)
    for sample in fingerprints(world, observation.draws, 1, rng, EXACT_COUNTS):
        draws = observation.draws if observation.is_incidence else sample.draws
        support = observation.support and max(observation.support, sample.observed)
        population = observation.population and max(observation.population, draws)
        return replace(
            observation,
            fingerprint=sample,
            draws=draws,
            population=population,
            support=support,
            windows=None,
        )
    raise Undefined(EMPTY)


def _interval(value: Any, errors: Sequence[Any], confidence: float) -> Limits:
    """`value`, less the range of simulated `errors`. Unbounded if too few could be simulated."""
    if len(errors) < REPLICATES / 2:
        return value - np.inf, value + np.inf
    quantile = stdtrit(len(errors) - 1, (1 + confidence) / 2) * np.sqrt(1 + 1 / len(errors))
    centre, reach = value - np.mean(errors, axis=0), quantile * np.std(errors, axis=0, ddof=1)
    return centre - reach, centre + reach
