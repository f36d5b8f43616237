"""Any sum over the source's elements of a function of their probabilities."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from unseen.arrays import Floats
from unseen.properties.base import Property, widened
from unseen.properties.completion import Band, Completion
from unseen.results import Limits
from unseen.samples.noise import standard_error
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram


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

    def limits(self, band: Band) -> Limits:
        """The completions differ in their rare elements, so only the others' noise is added."""
        observation = band.observation
        counts, frequencies = observation.fingerprint.counts, observation.fingerprint.frequencies
        effects = np.zeros(len(counts))
        if (repeated := counts > 1).any():
            now, before = (self._values((counts[repeated] - n) / observation.draws) for n in (0, 1))
            usual = np.average(now - before, weights=(counts * frequencies)[repeated])
            effects[repeated] = now - before - usual
        noise = band.z * standard_error(observation, effects, 0)
        return widened([self.read(each) for each in band.completions], noise)

    def _values(self, probabilities: Floats) -> Floats:
        return np.array([self.function(chance) for chance in probabilities], float)
