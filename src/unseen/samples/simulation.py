"""Draw fingerprints from a histogram, in time that does not grow with the number of draws.

Except in a `Subset`, the size of each sample is random: Poisson from an endless source, binomial
from a population. Given its size, it is a sample of that size, with or without replacement.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from unseen.arrays import Floats, Integers
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.groups import Groups
from unseen.samples.pair import JointFingerprint
from unseen.sources.histogram import Histogram, JointHistogram

LARGEST_GROUP = 1e17  # elements that an integer can hold


class Subset(NamedTuple):
    """Some of a census's items, by groups of alike elements."""

    totals: Integers  # an element's count in the census
    counts: Integers  # its count among these items
    sizes: Integers  # the elements in the group

    def fingerprint(self) -> Fingerprint:
        return Fingerprint.from_rows(self.counts, self.sizes)


def fingerprints(
    source: Histogram, draws: float, number: int, rng: np.random.Generator, exact_to: float = 0
) -> list[Fingerprint]:
    """`number` samples of about `draws` draws each, less any that came out empty.

    Counts above `exact_to` may be rounded, by far less than their noise. That is quicker.
    """
    rates, sizes = _whole_groups(source.probabilities[:, None] * draws, source.elements, rng)
    share = draws / source.items if source.items else 0.0
    groups = Groups.of(rates[:, 0], sizes, share, exact_to)
    _, counts, frequencies = groups.split(sizes, number, rng)
    filled = (counts * frequencies).any(axis=1)
    return list(map(Fingerprint.from_rows, counts[filled], frequencies[filled], strict=True))


def subsets(census: Fingerprint, draws: int, rng: np.random.Generator) -> Iterator[Subset]:
    """Endless samples of exactly `draws` of a census's items."""
    share = draws / census.draws
    groups = Groups.of(census.counts * share, census.frequencies, share)
    while True:
        parents, (counts,), (sizes,) = groups.split(census.frequencies, 1, rng)
        yield resized(Subset(census.counts[parents], counts, sizes), draws, rng)


def resized(subset: Subset, draws: int, rng: np.random.Generator) -> Subset:
    """With items left out or added at random, so that it has `draws`. It is still a random one."""
    totals, counts, sizes = subset
    excess = int(counts @ sizes) - draws
    movable = counts if excess > 0 else totals - counts
    ends = np.cumsum(movable * sizes)
    items = np.sort(rng.choice(ends[-1], abs(excess), replace=False, shuffle=False))
    rows = ends.searchsorted(items, side="right")
    elements = sizes.cumsum()[rows] - 1 - (ends[rows] - 1 - items) // movable[rows]
    _, firsts, moved = np.unique(elements, return_index=True, return_counts=True)
    rows = rows[firsts]
    return Subset(
        np.concatenate([totals, totals[rows]]),
        np.concatenate([counts, counts[rows] - np.sign(excess) * moved]),
        np.concatenate([sizes - np.bincount(rows, minlength=len(sizes)), np.ones_like(rows)]),
    )


def joint_fingerprint(
    sources: JointHistogram, draws: Integers | Floats, rng: np.random.Generator
) -> JointFingerprint | None:
    """A pair of samples of about `draws` draws, or None if either came out empty."""
    rates, sizes = _whole_groups(sources.probabilities * draws, sources.elements, rng)
    counts = np.zeros(rates.shape, np.int64)
    for side in (0, 1):
        groups = Groups.of(rates[:, side], sizes, exact_to=0)
        parents, (drawn,), (split,) = groups.split(sizes, 1, rng)
        kept = split > 0
        rates, counts, sizes = rates[parents[kept]], counts[parents[kept]], split[kept]
        counts[:, side] = drawn[kept]
    return JointFingerprint.from_rows(counts, sizes) if counts.any(axis=0).all() else None


def _whole_groups(
    rates: Floats, elements: Floats, rng: np.random.Generator
) -> tuple[Floats, Integers]:
    """Round each group's size at random. One too large for an integer keeps its mass."""
    merged = np.maximum(1, elements / LARGEST_GROUP)
    sizes = (elements / merged + rng.random(len(elements))).astype(np.int64)
    return rates * merged[:, None], sizes
