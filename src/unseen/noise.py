"""Sampling noise in whatever is a sum over a sample's elements."""

import math

import numpy as np

from unseen.arrays import Floats
from unseen.observation import Observation


def standard_error(seen: Observation, effects: Floats, surprise: Floats | float) -> Floats:
    """The jackknife's, given what the last draw of an element at each count added to the sum.

    It allows for one more draw unlike any in the sample, which would add `surprise`. A sample
    without singletons would otherwise seem to have no noise at all.
    """
    sample = seen.fingerprint
    occurrences = sample.counts * sample.frequencies
    mean = effects @ occurrences / sample.draws
    variance = np.square(effects - mean[..., None]) @ occurrences + np.square(surprise)
    return np.sqrt(variance * (1 - seen.share))


def observed_error(seen: Observation) -> float:
    """The same for the number of elements seen, to which only a singleton's draw added."""
    singletons = seen.fingerprint.singletons
    variance = singletons * (1 - singletons / seen.fingerprint.draws) + 1
    return math.sqrt(variance * (1 - seen.share))
