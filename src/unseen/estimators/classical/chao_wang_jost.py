"""The entropy estimator of Chao, Wang and Jost (2013)."""

import math

import numpy as np
from scipy.special import digamma

from unseen.samples.fingerprint import Fingerprint
from unseen.sources.kernels import scaled_exp1

TERMS = np.arange(200)  # summed directly; beyond them Euler–Maclaurin is good to about 1e-11


def entropy(sample: Fingerprint, units: int | None = None) -> float:
    """Σ F_i·(i/k)·(ψ(k) − ψ(i)) + (F_1/k)·Σ_{r≥1} (1 − A)^r / (k − 1 + r).

    The constant A estimates the probability of a singleton. The published form of the second sum
    subtracts nearly equal numbers, so here its first terms are added up, and the rest come from the
    Euler–Maclaurin formula. For incidence data, k is the number of sampling `units`.

    >>> round(entropy(Fingerprint.from_counts([1, 2, 3, 2, 1])), 5)
    1.84787
    """
    draws = units or sample.draws
    surprise = digamma(draws) - digamma(sample.counts)
    seen = float(sample.frequencies * sample.counts @ surprise) / draws
    if (chance := singleton_chance(sample, draws)) == 1:
        return seen

    decay, end = -math.log1p(-chance), draws + len(TERMS)
    head = np.exp(-decay * TERMS) @ (1 / (draws + TERMS))
    rest = scaled_exp1(decay * end) + 1 / (2 * end) + (decay + 1 / end) / (12 * end)
    tail = (1 - chance) * (head + math.exp(-decay * len(TERMS)) * rest)
    return seen + sample.singletons / draws * float(tail)


def singleton_chance(sample: Fingerprint, draws: int) -> float:
    """A = 2·F_2/((k − 1)·F_1 + 2·F_2), corrected if F_2 = 0; and 1 if nothing seems unseen."""
    singletons, doubletons = sample.singletons, sample.doubletons
    if doubletons:
        return 2 * doubletons / ((draws - 1) * singletons + 2 * doubletons)
    return 2 / ((draws - 1) * max(singletons - 1, 0) + 2)
