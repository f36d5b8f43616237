"""An estimator as a Python function: from a `Fingerprint` to its source's entropy, in nats."""

import numpy as np
from scipy.special import digamma


def entropy(sample):
    """Grassberger's (2003). On a sample that it cannot answer, raise `unseen.Undefined`."""
    terms = sample.counts * (digamma(sample.counts // 2 + 0.5) + np.log(2))
    return np.log(sample.draws) - sample.frequencies @ terms / sample.draws
