"""A sample, completed with an account of what it missed."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from unseen.arrays import Floats
from unseen.histogram import Histogram
from unseen.observation import Observation


@dataclass(frozen=True, eq=False)
class Completion:
    """What a method that recovers a whole histogram knows. Every property can be read from it.

    `unseen[j]` elements were missed, and `rates[j]` of each would be drawn by as much effort again.
    The sample pins down the entropy (in nats) and the richness better than it does the histogram,
    so they are held apart from it. `recover` builds the histogram, which few questions need.
    """

    seen: Observation
    rates: Floats
    unseen: Floats
    entropy: float
    richness: float
    recover: Callable[[], Histogram]

    @functools.cached_property
    def histogram(self) -> Histogram:
        return self.recover()

    def found(self, draws: Any) -> Any:
        """The unseen elements that will have been found by the time of `draws` draws in all."""
        return -np.expm1(-efforts(self.seen, draws)[..., None] * self.rates) @ self.unseen

    def missing_mass(self, draws: Any) -> Any:
        """The share of the mass that belongs to the elements still unseen then."""
        left = np.exp(-efforts(self.seen, draws)[..., None] * self.rates)
        undrawn = 1 - self.seen.share
        return undrawn * left @ (self.unseen * self.rates) / self.seen.fingerprint.draws


def efforts(seen: Observation, draws: Any) -> Floats:
    """The draws beyond the sample, as the multiple of it that they are worth. A population's last
    items are worth any number, for they find everything that is left."""
    further = np.asarray(draws, float) - seen.draws
    if not seen.population:
        return further / seen.draws
    undrawn = 1 - further / (seen.population - seen.draws)
    return -np.log(np.maximum(undrawn, math.ulp(0))) / seen.odds


def of_histogram(seen: Observation, histogram: Histogram, richness: float) -> Completion:
    """The completion that a whole histogram implies."""
    if seen.population:
        copies = histogram.probabilities * seen.population
        rates = copies * seen.odds
    else:
        rates = -seen.draws * np.log1p(-np.minimum(histogram.probabilities, 1 - 1e-16))
    unseen, entropy = histogram.unseen(seen.draws), histogram.entropy(math.e)
    return Completion(seen, rates, unseen, entropy, richness, lambda: histogram)
