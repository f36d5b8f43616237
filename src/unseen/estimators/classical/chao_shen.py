"""The coverage-adjusted estimator (CAE) of Chao and Shen (2003)."""

import numpy as np
from scipy.special import entr, xlog1py

from unseen.arrays import Floats
from unseen.samples.fingerprint import Fingerprint


def entropy(sample: Fingerprint) -> float:
    """−Σ F_i·p·ln p / (1 − (1 − p)^k), where p = (i/k)·(1 − F_1/k).

    >>> round(entropy(Fingerprint.from_counts([1, 2, 3, 2, 1])), 6)
    1.876548
    """
    probabilities, elements = _adjusted(sample)
    return float(elements @ entr(probabilities))


def richness(sample: Fingerprint, population: int | None = None) -> float:
    """Σ F_i / (1 − (1 − p)^k): each element seen stands for those like it that were missed.

    The size of the population, if there is one, plays no part.
    """
    return float(_adjusted(sample)[1].sum())


def extrapolate(sample: Fingerprint, draws: int) -> float:
    """Σ F_i·(1 − (1 − p)^m)/(1 − (1 − p)^k): the elements expected in m = `draws` draws."""
    probabilities, elements = _adjusted(sample)
    return float(elements @ _seen(probabilities, draws))


def _adjusted(sample: Fingerprint) -> tuple[Floats, Floats]:
    repeated = max(1, sample.draws - sample.singletons)  # so that the coverage is never 0
    probabilities = sample.counts / sample.draws * (repeated / sample.draws)
    return probabilities, sample.frequencies / _seen(probabilities, sample.draws)


def _seen(probabilities: Floats, draws: int) -> Floats:
    return -np.expm1(xlog1py(draws, -probabilities))
