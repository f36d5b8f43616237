"""Classical estimates of the distinct elements in another number of draws."""

import math

import numpy as np
from scipy.special import bdtrc

from unseen.estimators.classical import richness
from unseen.samples.fingerprint import Fingerprint


def ace(sample: Fingerprint, draws: int) -> float:
    """iNEXT's curve, with ACE's number of unseen elements."""
    return approach(sample, sample.draws, draws, richness.ace(sample))


def approach(sample: Fingerprint, size: int, draws: int, limit: float) -> float:
    """S + F_0·(1 − (1 − F_1/(size·F_0 + F_1))^(draws − size)), where F_0 = `limit` − S.

    This curve starts at the sample with a slope of about F_1/size, and levels off at `limit`.
    """
    unseen = limit - sample.observed
    if unseen <= 0:
        return float(sample.observed)
    log_missed = -math.log1p(sample.singletons / (size * unseen))
    return sample.observed - unseen * math.expm1((draws - size) * log_missed)


def good_toulmin(sample: Fingerprint, draws: int) -> float:
    """S − Σ F_i·(−t)^i·P(L ≥ i) for t·k further draws (Orlitsky, Suresh and Wu 2016).

    L is binomial for t > 1, and infinite otherwise, as in Good and Toulmin (1956).

    >>> round(good_toulmin(Fingerprint({1: 30, 2: 12, 3: 5, 5: 2, 14: 1}), 279), 5)
    83.5
    """
    further = draws / sample.draws - 1
    counts, frequencies = sample.counts, sample.frequencies.astype(float)
    if further > 1:
        trials = math.ceil(math.log(sample.draws * further**2 / (further - 1), 3) / 2)
        counts, frequencies = counts[counts <= trials], frequencies[counts <= trials]
        frequencies *= bdtrc(counts - 1, trials, 2 / (further + 2))
    new = -frequencies @ (-further) ** counts
    return sample.observed + float(np.clip(new, 0, draws - sample.draws))
