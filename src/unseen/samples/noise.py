"""Sampling noise in whatever is a sum over a sample's elements."""

import math
from typing import Any

import numpy as np
from scipy.special import gammainccinv, gammaincinv, ndtr, ndtri

from unseen.arrays import Floats
from unseen.samples.observation import Observation


def standard_error(observation: Observation, effects: Floats, surprise: Floats | float) -> Floats:
    """The jackknife's, given what the last draw of an element at each count added to the sum.

    It allows for one more draw unlike any in the sample, which would add `surprise`. A sample
    without singletons would otherwise seem to have no noise at all.
    """
    sample = observation.fingerprint
    occurrences = sample.counts * sample.frequencies
    mean = np.vecdot(effects, occurrences) / sample.draws
    variance = np.vecdot(np.square(effects - mean[..., None]), occurrences) + surprise**2
    return np.sqrt(variance * (1 - observation.share))


def effort_error(observation: Observation, effects: Floats) -> Any:
    """The further error in a survey's shares, given the same effects. More effort adds to an
    element in proportion to i·(1 − i/k), so it takes share from those that are nearly
    everywhere."""
    if not observation.is_incidence:
        return 0.0
    sample = observation.fingerprint
    occurrences = sample.counts * sample.frequencies
    centred = effects - (effects @ occurrences / sample.draws)[..., None]
    slope = centred @ (occurrences * (1 - sample.counts / observation.draws))
    return np.abs(slope) * math.sqrt(observation.effort_variance * (1 - observation.share))


def observed_error(observation: Observation, surprise: float = 1) -> float:
    """The same for the number of elements seen, to which only a singleton's draw added."""
    sample = observation.fingerprint
    share = sample.singletons / sample.draws
    variance = sample.singletons * (1 - share) + share**2 * occurrences_variance(observation)
    return np.sqrt((variance + surprise**2) * (1 - observation.share))


def occurrences_variance(observation: Observation) -> float:
    """The variance of the sum of the counts. That sum is fixed, except in a survey."""
    if not observation.is_incidence:
        return 0.0
    sample = observation.fingerprint
    binomial = (sample.counts * (1 - sample.counts / observation.draws)) @ sample.frequencies
    # An element that is in every unit is there whatever the effort.
    return float(
        binomial + binomial**2 * observation.effort_variance + sample.singletons / observation.draws
    )


def downward_surprise(observation: Observation) -> float:
    """Another sample could always find one element more, but it could lose one only if that is
    rare. This is 1 with any singleton, and near 0 if every count is high."""
    sample = observation.fingerprint
    return min(1.0, math.sqrt(sample.frequencies @ np.exp(1.0 - sample.counts)))


def z_of(confidence: float | None) -> float:
    """Of the standard normal, from its mean to either limit; 0 if no interval is wanted."""
    return float(ndtri((1 + confidence) / 2)) if confidence else 0.0


def poisson_limits(count: Any, z: float) -> tuple[Any, Any]:
    """Garwood's (1936) exact limits on the mean of a Poisson count.

    >>> [round(float(limit), 2) for limit in poisson_limits(0, 1.96)]
    [0.0, 3.69]
    """
    tail = ndtr(-z)
    return gammaincinv(np.maximum(count, 1e-300), tail), gammainccinv(count + 1, tail)
