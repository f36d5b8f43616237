"""Step 1 of Algorithm 1: which counts to fit, and which keep their empirical probabilities."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unseen.arrays import Floats, Integers
from unseen.samples.fingerprint import Fingerprint

MAX_FITTED_COUNT = 500  # a higher count's standard error is under 5%, and each costs a row


class Split(NamedTuple):
    dense: NDArray[np.bool_]  # for each of the sample's counts: is it fitted?
    top: int  # the largest fitted count, or 0
    rows: Integers  # the counts that the programs compare
    observed: Floats  # the dense fingerprint on those rows
    capped: bool  # whether there are dense counts above the last row


def is_dense(sample: Fingerprint) -> NDArray[np.bool_]:
    """A count i is dense if at least 2√i elements were seen within ⌈√i⌉ of i times."""
    roots = np.sqrt(sample.counts)
    reach = np.ceil(roots).astype(np.int64)
    below = np.concatenate([[0], sample.frequencies.cumsum()])
    first = sample.counts.searchsorted(sample.counts - reach)
    last = sample.counts.searchsorted(sample.counts + reach, side="right")
    return below[last] - below[first] >= 2 * roots


def split(sample: Fingerprint, cap: int = MAX_FITTED_COUNT) -> Split:
    dense = is_dense(sample)
    capped = bool(sample.counts[dense].max(initial=0) > cap)
    if capped:
        dense = sample.counts <= cap
    top = int(sample.counts[dense].max(initial=0))
    last = cap if capped else top + math.ceil(math.sqrt(top))
    observed = np.zeros(last)
    observed[sample.counts[dense] - 1] = sample.frequencies[dense]
    return Split(dense, top, np.arange(1, last + 1), observed, capped)
