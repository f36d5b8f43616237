"""Classical estimates of the distance between two sources."""

import math

import numpy as np

from unseen.estimators.classical.chao_wang_jost import entropy
from unseen.properties.metrics import Metric
from unseen.results import Undefined
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.pair import JointFingerprint
from unseen.sources.histogram import JointHistogram

# The largest ratio of the samples' sizes at which pooling them is close to an even mixture.
MOST_UNEQUAL = 1.1


def naive(pair: JointFingerprint, metric: Metric) -> float:
    """The distance between the two empirical distributions."""
    return metric.of(JointHistogram(pair.counts / pair.draws, pair.frequencies.astype(float)))


def chao_wang_jost(pair: JointFingerprint, metric: Metric) -> float:
    """The Jensen–Shannon divergence H(both) − (H(a) + H(b))/2, from Chao–Wang–Jost entropies.

    The pooled sample stands for the even mixture, so the samples must be of about the same size.
    """
    if pair.draws.max() > MOST_UNEQUAL * pair.draws.min():
        raise Undefined("chao_wang_jost is undefined for samples of unequal sizes")
    columns = pair.counts.sum(axis=1), *pair.counts.T
    both, *each = (entropy(Fingerprint.from_rows(counts, pair.frequencies)) for counts in columns)
    return float(both - np.mean(each)) / math.log(2)
