"""Any formula in Σp², Σq² and Σpq, from unbiased estimates of those sums. It needs no model.

Each sum is the chance that two draws are of one element: both from the first source, both from the
second, or one from each. Its estimate is the share of such pairs of draws that match.
"""

import numpy as np

from unseen.arrays import Floats
from unseen.estimators.classical import distance
from unseen.properties.metrics import Quadratic
from unseen.samples.pair import JointFingerprint

DIRECTIONS = 400  # points on a sphere: the nearest to any direction is within 1% of its reach


def estimate(pair: JointFingerprint, metric: Quadratic, z: float) -> tuple[float, float, float]:
    """The value and its limits.

    The limits are the least and the greatest values within z standard errors of the three sums
    together. For a ratio, that is Fieller's (1954) interval. Without two draws in each sample, and
    a repeat in either, nothing is known: the value is then the plug-in's, and the limits 0 and 1.
    """
    first, second = pair.counts.T.astype(float)
    size_a, size_b = pair.draws.astype(float)
    matches = np.array([first * (first - 1), second * (second - 1), first * second])
    pairs_of_draws = np.array([size_a * (size_a - 1), size_b * (size_b - 1), size_a * size_b])
    if not (pairs_of_draws.all() and matches[:2].any()):
        return distance.naive(pair, metric), 0, 1
    sums = matches @ pair.frequencies / pairs_of_draws
    value = float(metric.formula(*sums))
    if not z:
        return value, value, value

    # The covariance allows for one more match of each kind, or a sum of 0 would seem exact.
    one_match = np.array([2, 2, 1]) / pairs_of_draws
    covariance = _covariance(pair, pairs_of_draws) + np.diag(one_match**2)
    plausible = sums[:, None] + z * np.linalg.cholesky(covariance) @ _SPHERE
    values = metric.formula(*np.maximum(plausible, 1e-300))
    return value, float(values.min()), float(values.max())


def _covariance(pair: JointFingerprint, pairs_of_draws: Floats) -> Floats:
    """The jackknife's, from what each draw adds to each sum. The samples are independent."""
    first, second = pair.counts.T.astype(float)
    zeros = np.zeros(len(first))
    covariance = np.zeros((3, 3))
    for counts, added in (
        (first, [2 * (first - 1), zeros, second]),
        (second, [zeros, 2 * (second - 1), first]),
    ):
        effects, draws = np.array(added) / pairs_of_draws[:, None], counts * pair.frequencies
        centred = effects - (effects @ draws / draws.sum())[:, None]
        covariance += (centred * draws) @ centred.T
    return covariance + np.diag(np.diag(covariance)) * 1e-12  # so that rounding leaves it definite


def _fibonacci_sphere(number: int) -> Floats:
    """[3, point]: evenly spread, each a golden angle round from the last."""
    heights = 1 - (2 * np.arange(number) + 1) / number
    angles, radii = np.pi * (3 - np.sqrt(5)) * np.arange(number), np.sqrt(1 - heights**2)
    return np.array([radii * np.cos(angles), radii * np.sin(angles), heights])


_SPHERE = _fibonacci_sphere(DIRECTIONS)
