"""The expectation of a function of an element's count, in so many draws from a histogram."""

from collections.abc import Callable
from typing import Any

import numpy as np

from unseen.arrays import Floats
from unseen.sources.histogram import Histogram

# A count whose standard deviation is at most the first number is summed over the second number of
# values, which leaves out under 1e-8 of its chance.
WINDOWS = ((0.6, 12), (2, 30), (4, 54))
# A wider count is nearly normal, and takes Gauss's rule with a correction for its skew.
NODES, NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(5)


def moments(histogram: Histogram, draws: Any) -> tuple[Floats, Floats]:
    """[…, group]: the mean and the variance of the count, for each of `draws`."""
    draws = np.asarray(draws, float)[..., None]
    means = draws * histogram.probabilities
    variances = means * np.maximum(1 - histogram.probabilities, 0)
    if histogram.items:
        variances = variances * (histogram.items - draws) / max(histogram.items - 1, 1)
    return means, variances


def expected(
    function: Callable[[Floats, Floats], Floats], histogram: Histogram, draws: Any
) -> Floats:
    """[…, group]: the mean of `function` over the binomial or hypergeometric count.

    It is given counts and the draws that each is out of, and may put further axes before theirs.

    >>> dice = Histogram(np.array([1 / 6]), np.array([6.0]))
    >>> expected(lambda count, draws: count**2, dice, 36).round(6)
    array([41.])
    """
    means, variances = moments(histogram, draws)
    sizes = np.broadcast_to(np.asarray(draws, float)[..., None], means.shape)
    chances = np.broadcast_to(histogram.probabilities, means.shape)
    leading = function(np.ones(1), np.ones(1)).shape[:-1]
    found, left = np.empty(leading + means.shape), np.ones(means.shape, bool)
    for sd, width in WINDOWS:
        if (chosen := left & (variances <= sd**2)).any():
            counts, weights = _window(chances[chosen], sizes[chosen], histogram.items, width)
            sums = (function(counts, sizes[chosen]) * weights).sum(axis=-2)
            found[..., chosen] = sums / weights.sum(axis=0)
            left &= ~chosen
    if left.any():
        share = sizes[left] / histogram.items if histogram.items else 0
        skew = (1 - 2 * chances[left]) * (1 - 2 * share) / 6  # Cornish and Fisher's term, γ·sd/6
        steps = np.outer(NODES, np.sqrt(variances[left] - 2 * skew**2))
        counts = means[left] + steps + np.outer(NODES**2 - 1, skew)
        found[..., left] = NODE_WEIGHTS @ function(counts, sizes[left]) / NODE_WEIGHTS.sum()
    return found


def _window(chances: Floats, draws: Floats, items: int | None, width: int) -> tuple[Floats, Floats]:
    """[place, element]: the counts around the mean, and numbers in proportion to their chances."""
    if items:
        copies = np.rint(chances * items)
        least = np.maximum(0, draws + copies - items)
    else:
        least = np.where(chances < 1, 0, draws)
    counts = (
        np.maximum(least, np.rint(draws * chances) - width // 2 + 1) + np.arange(width)[:, None]
    )
    # Each count's chance over the one before: these keep their digits however large the sample.
    later = counts[1:]
    ratios = np.maximum(draws + 1 - later, 0) / later
    if items:
        ratios *= np.maximum(copies + 1 - later, 0) / (items - copies - draws + later)
    else:
        ratios *= chances / np.maximum(1 - chances, 1e-16)
    return counts, np.vstack([np.ones(len(draws)), ratios.cumprod(axis=0)])
