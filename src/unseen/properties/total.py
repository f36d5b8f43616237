"""Any sum over the source's elements of a function of their probabilities."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import entr

from unseen.arrays import Floats
from unseen.properties.base import Property, widened
from unseen.properties.completion import Band, Completion
from unseen.properties.counts import Richness
from unseen.properties.diversity import Entropy, Hill
from unseen.results import Limits
from unseen.samples.noise import effort_error, occurrences_variance, standard_error
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram

POWERS = range(5)  # of p, whose sums have estimates of their own
PROBES = np.r_[np.geomspace(1e-12, 0.05, 23), np.linspace(0.1, 0.95, 18)]  # to recognise those at
ROUNDING = 1e-8  # relative: a function this near to a sum of them is that sum


class Term(NamedTuple):
    """A multiple of Σ p^order; or of Σ −p·ln p, if the order is None."""

    order: int | None
    asked: Property  # the Hill number or the entropy that it follows from
    factor: float

    def given(self, estimate: float, observation: Observation) -> float:
        """The chances in a survey add up to more than 1, and `asked` is of their shares."""
        mass = observation.fingerprint.draws / observation.draws
        if self.order is None:
            return self.factor * mass * (estimate - math.log(mass))
        return self.factor * mass**self.order * estimate ** (1 - self.order)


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
        return self.of(completion.histogram)

    @functools.cached_property
    def named_terms(self) -> list[Term]:
        """If the function is a sum of multiples of 1, p, p², p³, p⁴ and p·ln p, then the total is
        one of richness, Hill numbers and entropy. Those are known better than the histogram is.
        For any other function the list is empty."""
        basis = np.array([*(PROBES**order for order in POWERS), entr(PROBES)]).T
        values = self._values(PROBES)
        if not (np.isfinite(values).all() and values.any()):
            return []
        factors = np.linalg.lstsq(basis, values)[0]
        factors[np.abs(factors) < ROUNDING * np.abs(factors).max()] = 0
        if (np.abs(basis @ factors - values) > ROUNDING * np.abs(basis) @ np.abs(factors)).any():
            return []
        terms = [
            (0, Richness()),
            *((order, Hill(order)) for order in POWERS[1:]),
            (None, Entropy()),
        ]
        return [
            Term(*term, factor)
            for term, factor in zip(terms, factors.tolist(), strict=True)
            if factor
        ]

    def limits(self, band: Band) -> Limits:
        """The histograms differ in their rare elements, so only the others' sampling noise is added
        to their range; and then a share of what each adds to the sample's own total."""
        observation, values = band.observation, [self.read(each) for each in band.completions]
        counts, frequencies = observation.fingerprint.counts, observation.fingerprint.frequencies
        effects, usual = np.zeros(len(counts)), 0.0
        if (repeated := counts > 1).any():
            now, before = (self._values((counts[repeated] - n) / observation.draws) for n in (0, 1))
            usual = np.average(now - before, weights=(counts * frequencies)[repeated])
            effects[repeated] = now - before - usual
        error = math.hypot(
            standard_error(observation, effects, 0), effort_error(observation, effects)
        )
        if observation.is_incidence:  # whose chances, unlike shares, all rise with its effort
            error = math.hypot(
                error,
                usual * math.sqrt(occurrences_variance(observation) * (1 - observation.share)),
            )
        low, high = widened(values, band.z * error)
        shown, doubt = self.of(observation.as_population()), band.z * band.calibration[self.name]
        return low - doubt * abs(min(values) - shown), high + doubt * abs(max(values) - shown)

    def _values(self, probabilities: Floats) -> Floats:
        return np.array([self.function(chance) for chance in probabilities], float)
