"""Classical estimates of the distance between two sources. Each gives the mean of every metric's
terms, as `unseen.metrics` defines them."""

import math

import numpy as np

from unseen.arrays import Floats
from unseen.baselines.chao_wang_jost import entropy
from unseen.fingerprint import Fingerprint, JointFingerprint
from unseen.histogram import JointHistogram
from unseen.result import Undefined

MOST_UNEQUAL = 1.1


def naive(pair: JointFingerprint) -> Floats:
    """Those of the two empirical distributions."""
    return JointHistogram(pair.counts / pair.draws, pair.frequencies.astype(float)).means()


def chao_wang_jost(pair: JointFingerprint) -> Floats:
    """The Jensen–Shannon divergence alone: H(both) − (H(a) + H(b))/2, by Chao–Wang–Jost entropies.

    The pooled sample stands for the even mixture, so the samples must be of about the same size.
    """
    if pair.draws.max() > MOST_UNEQUAL * pair.draws.min():
        raise Undefined("chao_wang_jost is undefined for samples of unequal sizes")
    columns = pair.counts.sum(axis=1), *pair.counts.T
    both, *each = (entropy(Fingerprint.from_rows(counts, pair.frequencies)) for counts in columns)
    return np.array([np.nan, (both - np.mean(each)) / math.log(2), np.nan])
