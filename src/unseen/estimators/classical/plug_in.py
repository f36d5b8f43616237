"""The entropy of the empirical distribution, and its two classical corrections."""

import math

import numpy as np
from scipy.special import entr, xlog1py

from unseen.arrays import column, plain
from unseen.samples.fingerprint import Fingerprint


def naive(sample: Fingerprint) -> float:
    """−Σ F_i·(i/k)·ln(i/k).

    >>> round(naive(Fingerprint.from_counts([1, 2, 3, 2, 1])), 6)
    1.522955
    """
    return plain(np.vecdot(entr(sample.counts / column(sample.draws)), sample.frequencies))


def miller_madow(sample: Fingerprint) -> float:
    """Naive + (S − 1)/(2k) (Miller 1955)."""
    return naive(sample) + (sample.observed - 1) / (2 * sample.draws)


def jackknife(sample: Fingerprint) -> float:
    """k·H − (k − 1)·(the mean of H over the samples that lack one draw) (Zahl 1977).

    With g(i) = i·ln i − (i − 1)·ln(i − 1) this is g(k) − Σ F_i·(i/k)·g(i), which, unlike the
    definition, keeps its precision when k is in the billions.
    """
    draws, counts = sample.draws, sample.counts
    excess = sample.frequencies * counts @ -xlog1py(counts - 1, -1 / counts) / draws
    return naive(sample) - (draws - 1) * math.log1p(-1 / max(draws, 2)) - float(excess)
