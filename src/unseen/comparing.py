"""Questions about two sources: how far apart they are, and how many elements they share."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from unseen import methods
from unseen.arrays import Floats, Integers
from unseen.checks import check_interval
from unseen.fingerprint import Counts, Fingerprint, JointFingerprint, as_pair
from unseen.fitting import fit
from unseen.homogeneity import could_be_equal
from unseen.metrics import METRICS, from_mean
from unseen.noise import deviations_of
from unseen.posterior import model as posterior
from unseen.result import Estimate, within

BATCH = 256  # pairs that go through the network at once


def distance(
    counts_a: Counts | JointFingerprint,
    counts_b: Counts | None = None,
    *,
    metric: str = "total_variation",
    method: str = "posterior",
    confidence: float | None = 0.95,
    seed: int = 0,
) -> Estimate:
    """The distance between two samples' sources: 0 if they are equal, and 1 if disjoint.

    The samples are mappings or Series of label -> count, matched by label; or two sequences,
    matched by position; or one `JointFingerprint`.

    metric: "total_variation", ½ Σ |p − q|; "jensen_shannon", the divergence in bits; or
        "hellinger", √(1 − Σ √(pq)).
    method: "posterior", "unseen", "naive" or, for Jensen–Shannon, "chao_wang_jost". The others
        have no interval of their own, and are given the posterior's, stretched to hold their value.
    seed: has no effect, for no method of two samples uses chance.

    >>> distance({"a": 3, "b": 1}, {"a": 1, "c": 1}, method="naive", confidence=None).value
    0.5
    """
    check_interval(confidence, seed)
    (found,) = distances_of([as_pair(counts_a, counts_b)], metric, method, confidence)
    return found


def distances_of(
    pairs: Sequence[JointFingerprint], metric: str, method: str, confidence: float | None
) -> list[Estimate]:
    """`distance` for several pairs, which is faster than one at a time."""
    methods.choose(dict.fromkeys(METRICS), metric, "", kind="metric")
    estimate = methods.choose(methods.DISTANCE, method, "distance")
    if metric not in metrics_of(method):
        raise ValueError(f"{method} estimates only the metric {metrics_of(method)[0]}")
    pairs = [pair.in_order() for pair in pairs]
    if method == "posterior" or confidence:
        values, lows, highs = posterior.pair_distances(pairs, deviations_of(confidence))
    if method != "posterior":
        values = np.array([estimate(pair) for pair in pairs])

    def measured(means: Floats) -> float:
        return from_mean(means)[metric]

    found = []
    for number, pair in enumerate(pairs):
        limits = None
        if confidence:
            low, high = measured(lows[number]), measured(highs[number])
            low = 0.0 if low and could_be_equal(pair, confidence) else low
            could_be_disjoint = not pair.counts.all(axis=1).any()
            limits = (low, 1.0 if could_be_disjoint else high)
        found.append(within((0, 1), measured(values[number]), limits, method))
    return found


def metrics_of(method: str) -> tuple[str, ...]:
    if method == "chao_wang_jost":
        return ("jensen_shannon",)
    return METRICS if method in methods.DISTANCE else ()


def shared(
    counts_a: Counts | JointFingerprint,
    counts_b: Counts | None = None,
    *,
    method: str = "posterior",
    confidence: float | None = 0.95,
) -> Estimate:
    """How many elements the two samples' sources have in common, at least.

    method: "posterior", "chao" or "naive". The samples and the interval are as for `distance`.

    >>> shared({"a": 3, "b": 1}, {"a": 1, "c": 1}, method="naive", confidence=None).value
    1.0
    """
    check_interval(confidence, 0)
    estimate = methods.choose(methods.SHARED, method, "shared elements")
    pair = as_pair(counts_a, counts_b).in_order()
    value, limits = estimate(pair), None
    if method == "posterior" or confidence:
        sides = [Fingerprint.from_rows(side, pair.frequencies) for side in pair.counts.T]
        richness = [fit(side, confidence=confidence).distinct() for side in sides]
    if method == "posterior":
        value = min(value, *(each.value for each in richness))
    if confidence:
        _, low, high = posterior.pair_shared(pair, deviations_of(confidence))
        limits = low, min(high, *(each.high or np.inf for each in richness))
    return within((methods.SHARED["naive"](pair), np.inf), value, limits, method, lower_bound=True)


class Side(NamedTuple):
    """One sample of a table: the numbers of its elements, and their counts."""

    elements: Integers
    counts: Integers


def all_distances(
    sides: Sequence[Side], metric: str, method: str, confidence: float | None
) -> Iterator[Estimate]:
    """For each two samples, in the order of `itertools.combinations`."""
    size = BATCH if method == "posterior" else 1
    for batch in itertools.batched(_all_pairs(sides), size, strict=False):
        yield from distances_of(batch, metric, method, confidence)


def _all_pairs(sides: Sequence[Side]) -> Iterator[JointFingerprint]:
    """The work for a pair grows with its own elements, not with the table's."""
    places = np.zeros(max(side.elements.max() for side in sides) + 1, np.int64)
    sizes = [(side.counts.sum(), len(side.counts)) for side in sides]
    for number, (first, size) in enumerate(zip(sides, sizes, strict=True)):
        places[first.elements] = np.arange(1, len(first.counts) + 1)
        for second, other_size in zip(sides[number + 1 :], sizes[number + 1 :], strict=True):
            # A row for each of the first's elements, after a spare one; then the second's own.
            found = places[second.elements]
            own = second.counts.compress(found == 0)
            counts = np.zeros((2, len(first.counts) + 1 + len(own)), np.int64)
            counts[0, 1 : len(first.counts) + 1] = first.counts
            counts[1, found] = second.counts
            counts[1, 0], counts[1, len(first.counts) + 1 :] = 0, own
            in_order = counts if size <= other_size else counts[::-1]  # which spares a swap
            yield JointFingerprint.from_rows(in_order.T, np.ones(counts.shape[1], np.int64))
        places[first.elements] = 0
