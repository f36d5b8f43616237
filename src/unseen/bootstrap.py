"""One interval mechanism for every method that has none of its own.

Resampling the sample itself would miss the main source of error, the elements that it lacks. So we
draw new samples from plausible worlds, whose answers are known, and see how far off the method is.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from unseen.drawing import fingerprints
from unseen.histogram import Histogram
from unseen.observation import Observation
from unseen.posterior.model import plausible_histograms
from unseen.result import Limits

REPLICATES = 30
ATTEMPTS = 4  # samples from each world, for one can be empty, or leave the method undefined


class World(NamedTuple):
    truth: Histogram
    samples: list[Observation]


def worlds(observation: Observation, seed: int) -> Iterator[World]:
    """Sources that could have given the sample, each with new samples drawn in the same way."""
    rng = np.random.default_rng(seed)
    for truth in plausible_histograms(observation, REPLICATES):
        samples = []
        for sample in fingerprints(truth, observation.draws, ATTEMPTS, rng):
            draws = observation.draws if observation.is_incidence else sample.draws
            support = observation.support and max(observation.support, sample.observed)
            population = observation.population and max(observation.population, draws)
            samples.append(
                Observation(sample, draws, population, support, None, observation.is_incidence)
            )
        yield World(truth, samples)


def interval(value: Any, errors: Sequence[Any], confidence: float) -> Limits:
    """`value`, less the range of simulated `errors`. Unbounded if too few could be simulated."""
    if len(errors) < REPLICATES / 2:
        return value - np.inf, value + np.inf
    quantile = stdtrit(len(errors) - 1, (1 + confidence) / 2) * np.sqrt(1 + 1 / len(errors))
    centre, reach = value - np.mean(errors, axis=0), quantile * np.std(errors, axis=0, ddof=1)
    return centre - reach, centre + reach
