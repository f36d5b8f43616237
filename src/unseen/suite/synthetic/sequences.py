"""Random sequences to train on: real ones reworked, and populations laid out in bursts."""

import numpy as np
from numpy.random import Generator

from unseen.arrays import Integers
from unseen.sources.histogram import Histogram
from unseen.suite.synthetic.sources import log_uniform

LONGEST = 60_000  # draws: a sequence is simulated item by item


def reworked(sequence: Integers, rng: Generator) -> Integers:
    """A stretch of a real sequence: at times of its adjacent pairs, or of some of its elements."""
    length = round(log_uniform(rng, min(4000, len(sequence)), len(sequence)))
    start = rng.integers(len(sequence) - length + 1)
    stretch = sequence[start : start + length].astype(np.int64)
    if (choice := rng.random()) < 0.12:
        stretch = stretch[:-1] * (stretch.max() + 1) + stretch[1:]
    elif choice < 0.3:
        kept = stretch[(rng.random(stretch.max() + 1) < rng.uniform(0.3, 1))[stretch]]
        stretch = kept if len(kept) > 1000 else stretch
    return np.unique(stretch, return_inverse=True)[1]


def joined(first: Integers, second: Integers, rng: Generator) -> Integers:
    """One sequence and then part of another, which shares the commonest elements with it."""
    ranked = [np.argsort(np.argsort(-np.bincount(each)))[each] for each in (first, second)]
    second = ranked[1][: round(len(first) * log_uniform(rng, 0.05, 1))]
    second = np.where(second > log_uniform(rng, 1, 3000), second + first.max(), second)
    return np.concatenate([ranked[0], second])


def items_of(population: Histogram, rng: Generator) -> Integers:
    """The element of each item. A large population is thinned, by its elements and its items."""
    copies = np.rint(population.probabilities * (population.items or 0)).astype(np.int64)
    thinned = min(1, LONGEST / population.support_size() / 2)
    copies = np.repeat(copies, np.ceil(population.elements * thinned).astype(np.int64))
    copies = rng.binomial(copies, min(1, log_uniform(rng, LONGEST / 6, LONGEST) / copies.sum()))
    return np.repeat(np.arange(np.count_nonzero(copies)), copies[copies > 0])


def in_bursts(items: Integers, rng: Generator) -> Integers:
    """Each element has a few bursts at random times, and each item falls in one or anywhere.

    That runs from a text, through a log, to a table stored in the order of a column.
    """
    counts = np.bincount(items)
    is_sorted = rng.random() < 0.12
    growth = 0 if is_sorted or rng.random() < 0.25 else rng.uniform(0.1, 1)
    bursts = np.floor(counts**growth + rng.random(len(counts))).astype(np.int64)
    owners = np.repeat(np.arange(len(counts)), bursts)

    # Rare elements are more frequent at some times than at others.
    eras = rng.lognormal(0, rng.exponential(0.5), round(log_uniform(rng, 2, 30)))
    centres = rng.random(len(owners))
    rare = counts[owners] <= log_uniform(rng, 1, 30)
    edges = np.r_[0, eras.cumsum() / eras.sum()]
    centres[rare] = np.interp(centres[rare], edges, np.linspace(0, 1, len(edges)))

    usual = 1e-9 if is_sorted else log_uniform(rng, 1e-4, 0.15)
    spans = usual * rng.lognormal(0, rng.uniform(0.3, 2), len(owners))
    spans *= (counts[owners] / bursts[owners]) ** rng.uniform(0, 0.6)
    chosen = (bursts.cumsum() - bursts)[items] + rng.integers(bursts[items])
    times = (centres[chosen] + spans[chosen] * rng.laplace(size=len(items))) % 1
    if not is_sorted and rng.random() < 0.35:  # stored by a group, such as a site or a day
        ends = np.cumsum(rng.lognormal(0, 1, round(log_uniform(rng, 4, 400))))
        groups = ends.searchsorted(times * ends[-1])
        times = (ends[groups] - np.diff(ends, prepend=0)[groups] * rng.random(len(items))) / ends[
            -1
        ]
    scattered = rng.random(len(items)) < (0 if is_sorted or rng.random() < 0.4 else rng.random())
    times[scattered] = rng.random(scattered.sum())
    return items[np.argsort(times)]
