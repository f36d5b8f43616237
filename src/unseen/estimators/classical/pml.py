"""Approximate profile maximum likelihood (Pavlichin, Jiao and Weissman 2017)."""

import numpy as np
from scipy.special import entr, gammaln

from unseen.arrays import Floats
from unseen.results import Undefined
from unseen.samples.fingerprint import Fingerprint

# The search is quadratic in the number of different counts, so it takes only the lowest so many.
# Each higher count is a block of its own.
MAX_BLOCKED = 2000


def entropy(sample: Fingerprint) -> float:
    """Cut the sorted counts into blocks of equal probability, so as to maximise the likelihood.

    A block of T elements and M draws, with U unseen elements (in the first block only), has
    p = M / (k·(T + U)) and scores ln((T + U)! / U!) + M·ln p.

    >>> round(entropy(Fingerprint({1: 30, 2: 12, 3: 5, 5: 2, 14: 1})), 6)
    4.090332
    """
    draws = sample.draws
    if sample.singletons == draws:
        raise Undefined("pml is undefined when no element is seen twice")
    counts, frequencies = sample.counts[:MAX_BLOCKED], sample.frequencies[:MAX_BLOCKED]
    elements_below = np.r_[0.0, frequencies.cumsum()]
    draws_below = np.r_[0.0, (frequencies * counts).cumsum()]

    # scores[j] and entropies[j] belong to the best cut of the counts from the j-th upwards.
    scores, entropies = np.zeros((2, len(counts) + 1))
    for start in reversed(range(len(counts))):
        ends = np.arange(start + 1 + (counts[start] == 1), len(counts) + 1)
        elements = elements_below[ends] - elements_below[start]
        mass = draws_below[ends] - draws_below[start]
        unseen = _best_unseen(elements, mass) if start == 0 else 0
        log_likelihood = mass * np.log(mass / (draws * (elements + unseen)))
        totals = (
            gammaln(elements + unseen + 1) - gammaln(unseen + 1) + log_likelihood + scores[ends]
        )
        best = totals.argmax()
        scores[start] = totals[best]
        entropies[start] = entropies[ends[best]] - log_likelihood[best] / draws
    alone = sample.frequencies[MAX_BLOCKED:] @ entr(sample.counts[MAX_BLOCKED:] / draws)
    return float(entropies[0] + alone)


def _best_unseen(elements: Floats, mass: Floats) -> Floats:
    """The least U at which one more unseen element no longer raises the score, by bisection."""
    low, high = np.zeros(len(elements)), elements**2
    for _ in range(int(np.log2(high.max())) + 2):
        middle = np.floor((low + high) / 2)
        enough = np.log1p(elements / (middle + 1)) <= mass * np.log1p(1 / (elements + middle))
        low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
    return high
