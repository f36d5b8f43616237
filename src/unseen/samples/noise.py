"""Sampling noise in whatever is a sum over a sample's elements."""

import math

import numpy as np
from scipy.special import ndtri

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


def observed_error(observation: Observation, surprise: float = 1) -> float:
    """The same for the number of elements seen, to which only a singleton's draw added."""
    singletons = observation.fingerprint.singletons
    variance = singletons * (1 - singletons / observation.fingerprint.draws) + surprise**2
    return np.sqrt(variance * (1 - observation.share))


def downward_surprise(observation: Observation) -> float:
    """Another sample could always find one element more, but it could lose one only if that is
    rare. This is 1 with any singleton, and near 0 if every count is high."""
    sample = observation.fingerprint
    return min(1.0, math.sqrt(sample.frequencies @ np.exp(1.0 - sample.counts)))


def z_of(confidence: float | None) -> float:
    """Of the standard normal, from its mean to either limit; 0 if no interval is wanted."""
    return float(ndtri((1 + confidence) / 2)) if confidence else 0.0
