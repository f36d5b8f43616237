"""The metrics for a pair of sources. Each runs from 0, for equal sources, to 1, for disjoint ones.

A metric that is a formula in Σp², Σq² and Σpq needs only that function and its line in `METRICS`.
A `Divergence` is estimated by the network for pairs, which must then be trained again.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from unseen.arrays import Floats
from unseen.sources.histogram import JointHistogram


@dataclass(frozen=True)
class Divergence:
    """Σ term(r)·(p + q)/2, where r = |p − q|/(p + q) is an element's relative difference."""

    name: str
    title: str  # for an axis
    term: Callable[[Floats], Floats]
    is_root: bool = False  # the metric is the square root of that mean

    def mean(self, sources: JointHistogram) -> float:
        first, second = sources.probabilities.T
        both = np.maximum(first + second, 1e-300)
        return float(self.term(np.abs(first - second) / both) @ (sources.elements * both) / 2)

    def from_mean(self, mean: Any) -> Any:
        """An estimate of the mean may stray outside 0 to 1, and is brought back."""
        mean = np.clip(mean, 0, 1)
        return np.sqrt(mean) if self.is_root else mean

    def of(self, sources: JointHistogram) -> float:
        return float(self.from_mean(self.mean(sources)))


@dataclass(frozen=True)
class Quadratic:
    """A formula in Σp², Σq² and Σpq, each of which two samples estimate without bias."""

    name: str
    title: str
    formula: Callable[[Any, Any, Any], Any]

    def of(self, sources: JointHistogram) -> float:
        first, second = sources.probabilities.T
        sums = np.array([first**2, second**2, first * second]) @ sources.elements
        return float(np.clip(self.formula(*sums), 0, 1))


Metric = Divergence | Quadratic


def total_variation(differences: Floats) -> Floats:
    """The term whose mean is ½ Σ |p − q|."""
    return differences


def jensen_shannon(differences: Floats) -> Floats:
    """The term whose mean is H((p + q)/2) − (H(p) + H(q))/2, in bits (Lin 1991)."""
    rarer = (1 - differences) / 2
    return 1 + (rarer * np.log2(rarer + 1e-300) + (1 - rarer) * np.log2(1 - rarer))


def hellinger(differences: Floats) -> Floats:
    """The term whose mean is 1 − Σ √(pq), the square of Hellinger's distance."""
    return 1 - np.sqrt(1 - differences**2)


def morisita(squares_a: Any, squares_b: Any, products: Any) -> Any:
    """One less Morisita's (1959) index of overlap: 1 − 2·Σpq/(Σp² + Σq²)."""
    return 1 - 2 * products / (squares_a + squares_b)


METRICS: dict[str, Metric] = {
    metric.name: metric
    for metric in (
        Divergence("total_variation", "Total variation distance", total_variation),
        Divergence("jensen_shannon", "Jensen–Shannon divergence (bits)", jensen_shannon),
        Divergence("hellinger", "Hellinger distance", hellinger, is_root=True),
        Quadratic("morisita", "Morisita dissimilarity", morisita),
    )
}
DIVERGENCES = {name: each for name, each in METRICS.items() if isinstance(each, Divergence)}


def reconciled(means: Mapping[str, Any]) -> dict[str, Any]:
    """Estimates of the divergences' means, moved as little as makes them obey the inequalities.

    With V the total variation, J the Jensen–Shannon divergence, H Hellinger's distance and h the
    binary entropy, those are 1 − h((1 − V)/2) ≤ J ≤ V, 1 − √(1 − V²) ≤ H² and J·ln 2 ≤ H² ≤ J.
    """
    variation = np.clip(means["total_variation"], 0, 1)
    least = np.maximum(jensen_shannon(variation), 0)
    divergence = np.clip(means["jensen_shannon"], least, variation)
    least = np.maximum(hellinger(variation), divergence * math.log(2))
    square = np.clip(means["hellinger"], least, divergence)
    return {
        **means,
        "total_variation": variation,
        "jensen_shannon": divergence,
        "hellinger": square,
    }
