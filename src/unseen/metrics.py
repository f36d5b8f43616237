"""The distances between two distributions, each of which runs from 0 to 1.

All three depend only on each element's lean r = |x − y|/(x + y), weighted by its mass (x + y)/2.
"""

import math

import numpy as np

from unseen.arrays import Floats

METRICS = ("total_variation", "jensen_shannon", "hellinger")


def mean_terms(leans: Floats) -> Floats:
    """[metric, element]: what is averaged, to give ½ Σ |x − y|, the Jensen–Shannon divergence in
    bits, and the square of Hellinger's distance, 1 − Σ √(xy)."""
    rarer = (1 - leans) / 2
    information = 1 + (rarer * np.log2(rarer + 1e-300) + (1 - rarer) * np.log2(1 - rarer))
    return np.array([leans, information, 1 - np.sqrt(1 - leans**2)])


def from_mean(means: Floats) -> dict[str, float]:
    """Each metric by name, from the means of its terms."""
    variation, divergence, square = (min(max(mean, 0.0), 1.0) for mean in means.tolist())
    return dict(zip(METRICS, (variation, divergence, math.sqrt(square)), strict=True))


def reconciled(means: Floats) -> Floats:
    """Estimates of the three means, moved as little as lets them obey the known inequalities.

    With V the total variation, J the divergence and H Hellinger's distance, they are
    1 − h((1 − V)/2) ≤ J ≤ V, 1 − √(1 − V²) ≤ H² ≤ V and J·ln 2 ≤ H² ≤ J.
    """
    variation, divergence, square = means.T  # of one pair, or of one in each row
    variation = np.clip(variation, 0, 1)
    _, least_divergence, least_square = mean_terms(variation)
    divergence = np.clip(divergence, np.maximum(least_divergence, 0), variation)
    square = np.clip(square, np.maximum(least_square, divergence * math.log(2)), divergence)
    return np.array([variation, divergence, square]).T
