"""A source without its labels: how many elements have each probability."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from unseen.arrays import Floats, plain, summed
from unseen.sources.kernels import binomial, hypergeometric, log_missed


@dataclass(frozen=True, eq=False)
class Histogram:
    """`elements[j]` elements each have probability `probabilities[j]`. They need not be whole.

    If it has a number of `items`, it is a finite population and is drawn from without replacement.
    Wherever a method takes `draws`, an array of them gives an array.

    >>> histogram = Histogram(np.array([1 / 8]), np.array([8.0]))
    >>> round(histogram.entropy(), 9), histogram.support_size(), histogram.distinct(2)
    (3.0, 8.0, 1.875)
    """

    probabilities: Floats
    elements: Floats
    items: int | None = None

    def entropy(self, base: float = 2) -> float:
        """−Σ h·x·log x, in bits unless `base` says otherwise."""
        return float(self.elements @ entr(self.shares)) / math.log(base)

    def support_size(self) -> float:
        return float(self.elements.sum())

    def distinct(self, draws: Any) -> Any:
        """The number of distinct elements expected in `draws` draws: Σ h·(1 − (1 − x)^m)."""
        return plain(-np.expm1(self.log_missed(draws)) @ self.elements)

    def coverage(self, draws: Any) -> Any:
        """The share of the mass that belongs to the elements seen in `draws` draws."""
        return plain(1 - self.unseen(draws) @ self.shares)

    def unseen(self, draws: Any) -> Floats:
        """How many of the elements at each probability `draws` draws are expected to miss."""
        return self.elements * np.exp(self.log_missed(draws))

    def log_missed(self, draws: Any) -> Floats:
        """[…, group]: the log of the chance that `draws` draws miss a given element."""
        return log_missed(self.probabilities, np.asarray(draws, float)[..., None], self.items)

    @property
    def shares(self) -> Floats:
        """The probabilities, scaled to add up to 1. Those of incidence data need it."""
        return self.probabilities / (self.elements @ self.probabilities)

    def merged(self, step: float) -> Histogram:
        """With probabilities whose logs are within `step` of each other made one, at their mean."""
        return self.merged_by(np.rint(np.log(self.probabilities) / step))

    def merged_by(self, keys: Floats) -> Histogram:
        """With the probabilities that have equal keys made one, at their mean."""
        _, groups = np.unique(keys, return_inverse=True)
        elements = summed(groups, self.elements)
        masses = summed(groups, self.elements * self.probabilities)
        return Histogram(masses / elements, elements, self.items)

    def expected_fingerprint(self, draws: int, counts: ArrayLike) -> Floats:
        """How many elements are expected to be seen each of `counts` times in `draws` draws."""
        wanted = np.asarray(counts)[:, None]
        if self.items:
            copies = np.rint(self.probabilities * self.items)
            return hypergeometric(wanted, copies, draws, self.items) @ self.elements
        return binomial(wanted, draws, self.probabilities) @ self.elements


@dataclass(frozen=True, eq=False)
class JointHistogram:
    """`elements[j]` elements have the probabilities `probabilities[j, :]` in two sources."""

    probabilities: Floats
    elements: Floats

    def shared(self) -> float:
        """The number of elements that both sources have."""
        return float(self.elements @ self.probabilities.all(axis=1))
