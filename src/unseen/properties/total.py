"""Any sum over the source's elements of a function of their probabilities."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from unseen.arrays import Floats
from unseen.completion import Completion
from unseen.histogram import Histogram
from unseen.noise import standard_error
from unseen.observation import Observation
from unseen.properties.base import Property, widened
from unseen.result import Limits


@dataclass(frozen=True)
class Total(Property):
    """Σ function(p). The function is given one probability at a time, and never 0."""

    function: Callable[[float], float]

    name = "total"

    def of(self, histogram: Histogram) -> float:
        return float(histogram.elements @ self._values(histogram.probabilities))

    def bounds(self, seen: Observation) -> Limits:
        return -math.inf, math.inf

    def read(self, completion: Completion) -> float:
        return self.of(completion.histogram)

    def limits(self, completions: Sequence[Completion], deviations: float) -> Limits:
        seen = completions[0].seen
        counts = seen.fingerprint.counts
        effects = self._values(counts / seen.draws)
        effects[counts > 1] -= self._values((counts[counts > 1] - 1) / seen.draws)
        noise = deviations * standard_error(seen, effects, 0)
        return widened([self.read(each) for each in completions], noise)

    def _values(self, probabilities: Floats) -> Floats:
        return np.array([self.function(chance) for chance in probabilities], float)
