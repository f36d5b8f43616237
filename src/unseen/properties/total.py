"""Any sum over the source's elements of a function of their probabilities."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import entr

from unseen.arrays import Floats
from unseen.properties.base import Property, widened
from unseen.properties.completion import Band, Completion
from unseen.properties.diversity import Entropy, Hill
from unseen.results import Limits
from unseen.samples.noise import effort_error, occurrences_variance, standard_error
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram

POWERS = range(5)  # of p, whose sums have estimates of their own
PROBES = np.r_[np.geomspace(1e-12, 0.05, 23), np.linspace(0.1, 0.95, 18)]  # to recognise those at
ROUNDING = 1e-8  # relative: a function this near to a sum of them is that sum


@dataclass(frozen=True)
class Total(Property):
    """Σ function(p). The function is given one probability at a time, and never 0."""

    function: Callable[[float], float]

    name = "total"

    def of(self, histogram: Histogram) -> float:
        return float(histogram.elements @ self._values(histogram.probabilities))

    def bounds(self, observation: Observation) -> Limits:
        return -math.inf, math.inf

    def read(self, completion: Completion) -> float:
        if self._named_terms is None:
            return self.of(completion.histogram)
        return sum(
            factor * _named_sum(order, each.read(completion), completion)
            for order, each, factor in self._named_terms
        )

    def limits(self, band: Band) -> Limits:
        if self._named_terms is None:
            return self._limits_of_histograms(band)
        ends = [
            sorted(factor * _named_sum(order, limit, band.middle) for limit in each.limits(band))
            for order, each, factor in self._named_terms
        ]
        return tuple(np.sum(ends, axis=0))

    @functools.cached_property
    def _named_terms(self) -> list[tuple[int | None, Property, float]] | None:
        """If the function is a sum of multiples of 1, p, p², p³, p⁴ and p·ln p, then the total is
        one of richness, Hill numbers and entropy. Those are known better than the histogram is."""
        basis = np.array([*(PROBES**order for order in POWERS), entr(PROBES)]).T
        values = self._values(PROBES)
        if not (np.isfinite(values).all() and values.any()):
            return None
        factors = np.linalg.lstsq(basis, values)[0]
        factors[np.abs(factors) < ROUNDING * np.abs(factors).max()] = 0
        if (np.abs(basis @ factors - values) > ROUNDING * np.abs(basis) @ np.abs(factors)).any():
            return None
        terms = [*((order, Hill(order)) for order in POWERS), (None, Entropy())]
        return [
            (*term, factor) for term, factor in zip(terms, factors.tolist(), strict=True) if factor
        ]

    def _limits_of_histograms(self, band: Band) -> Limits:
        """The histograms differ in their rare elements, so only the others' sampling noise is added
        to their range; with the error of reading from them what the sample does not show."""
        observation, values = band.observation, [self.read(each) for each in band.completions]
        counts, frequencies = observation.fingerprint.counts, observation.fingerprint.frequencies
        effects, usual = np.zeros(len(counts)), 0.0
        if (repeated := counts > 1).any():
            now, before = (self._values((counts[repeated] - n) / observation.draws) for n in (0, 1))
            usual = np.average(now - before, weights=(counts * frequencies)[repeated])
            effects[repeated] = now - before - usual
        unshown = values[0] - self.of(observation.as_population())
        error = math.hypot(
            standard_error(observation, effects, 0),
            effort_error(observation, effects),
            band.reading_errors[self.name] * unshown,
        )
        if observation.is_incidence:  # whose chances, unlike shares, all rise with its effort
            error = math.hypot(
                error,
                usual * math.sqrt(occurrences_variance(observation) * (1 - observation.share)),
            )
        return widened(values, band.z * error)

    def _values(self, probabilities: Floats) -> Floats:
        return np.array([self.function(chance) for chance in probabilities], float)


def _named_sum(order: int | None, estimate: float, completion: Completion) -> float:
    """Σ p^order from a Hill number; or Σ −p·ln p from the entropy, if the order is None.

    The chances in a survey add up to more than 1, and those two are of their shares.
    """
    mass = completion.observation.fingerprint.draws / completion.observation.draws
    if order is None:
        return mass * (estimate - math.log(mass))
    return mass**order * estimate ** (1 - order)
