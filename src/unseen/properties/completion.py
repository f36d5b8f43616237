"""A sample, completed with an account of what it missed."""

import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from unseen.arrays import Array, Floats, namespace
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram


@dataclass(frozen=True, eq=False)
class Completion:
    """What a method that recovers a whole histogram knows. Every property can be read from it.

    `unseen[j]` elements were missed, and as much effort again would miss each of them with the
    chance e^(−hazards[j]). The sample pins down the entropy (in nats) and the richness better than
    it does the histogram, so they are held apart. `recover` builds it, for few questions need it.
    """

    observation: Observation
    hazards: Floats
    unseen: Floats
    entropy: float
    richness: float
    recover: Callable[[], Histogram]

    @functools.cached_property
    def histogram(self) -> Histogram:
        return self.recover()

    def found(self, draws: Any) -> Any:
        """The unseen elements that will have been found by the time of `draws` draws in all."""
        return newly_found(self.hazards, self.unseen, efforts(self.observation, draws))

    def missing_mass(self, draws: Any) -> Any:
        """The share of the mass that belongs to the elements still unseen then."""
        observation, effort = self.observation, efforts(self.observation, draws)
        left = still_missing(self.hazards, self.unseen, effort, observation.draws, observation.odds)
        return left / observation.fingerprint.draws


class Band(NamedTuple):
    """The estimate's completion, and those at the limits: z standard errors to either side."""

    middle: Completion
    low: Completion  # with fewer unseen elements
    high: Completion  # with more
    z: float
    calibration: Mapping[str, float]  # by question: see `Trained`

    @property
    def completions(self) -> tuple[Completion, Completion, Completion]:
        return self.middle, self.low, self.high

    @property
    def observation(self) -> Observation:
        return self.middle.observation


def efforts(observation: Observation, draws: Any) -> Floats:
    """The draws beyond the sample, as the multiple of it that they are worth. A population's last
    items are worth any number, for they find everything that is left."""
    further = np.asarray(draws, float) - observation.draws
    if not observation.population:
        return further / observation.draws
    undrawn = 1 - further / (observation.population - observation.draws)
    return -np.log(np.maximum(undrawn, math.ulp(0))) / observation.odds


def of_histogram(observation: Observation, histogram: Histogram, richness: float) -> Completion:
    """The completion that a whole histogram implies."""
    if observation.population:
        copies = histogram.probabilities * observation.population
        hazards = copies * observation.odds
    else:
        hazards = -observation.draws * np.log1p(-np.minimum(histogram.probabilities, 1 - 1e-16))
    unseen, entropy = histogram.unseen(observation.draws), histogram.entropy(math.e)
    return Completion(observation, hazards, unseen, entropy, richness, lambda: histogram)


# The rest runs under NumPy and JAX alike, for training scores the same answers that users get.
# They do without `vecdot`, which under JAX would make training half as slow again.


def newly_found(hazards: Array, unseen: Array, effort: Array) -> Array:
    """Σ U·(1 − e^(−effort·hazard)), over the last axis."""
    xp = namespace(hazards)
    return xp.sum(-xp.expm1(-effort[..., None] * hazards) * unseen, axis=-1)


def still_missing(hazards: Array, unseen: Array, effort: Array, draws: Array, odds: Array) -> Array:
    """The expected count, in a sample of `draws`, of the elements still unseen after that effort.

    `odds` is that of `Observation`.
    """
    xp = namespace(hazards)
    expected = xp.where(odds > 0, hazards / (1 + odds), -xp.expm1(-hazards / draws) * draws)
    return xp.sum(xp.exp(-effort[..., None] * hazards) * unseen * expected, axis=-1)
