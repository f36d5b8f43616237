"""Draw fingerprints from a histogram, in time that does not grow with the number of draws.

Except from `subset`, the size of each sample is random: Poisson from an endless source, binomial
from a population. Given its size, it is a sample of that size, with or without replacement.
"""

import numpy as np

from unseen.arrays import Floats, Integers
from unseen.fingerprint import Fingerprint, JointFingerprint
from unseen.histogram import Histogram, JointHistogram
from unseen.kernels import binomial, poisson

FEW = 24  # elements: in a group no larger, each one's count is drawn alone
CELLS = 64  # a larger group is shared out among this many counts
EXACT_CELLS = 8192  # or among every count that it could have, up to this many
REACH = 5  # standard deviations, either side of the mean, that those counts span
LARGEST_GROUP = 1e17  # elements that an integer can hold


def fingerprints(
    source: Histogram, draws: float, number: int, rng: np.random.Generator, exact: bool = False
) -> list[Fingerprint]:
    """`number` samples of about `draws` draws each, less any that came out empty.

    Unless `exact`, a large group's high counts are rounded to a sixth of their standard deviation.
    """
    rates, sizes = _whole_groups(source.probabilities[:, None] * draws, source.elements, rng)
    share = draws / source.items if source.items else 0.0
    _, counts, frequencies = _split(rates[:, 0], sizes, share, number, rng, exact)
    filled = (counts * frequencies).any(axis=1)
    return list(map(Fingerprint.from_rows, counts[filled], frequencies[filled]))


def subset(
    census: Fingerprint, draws: int, rng: np.random.Generator
) -> tuple[Integers, Integers, Integers]:
    """Exactly `draws` of a census's items. For groups of alike elements: their count in the census,
    their count among those items, and their number."""
    share = draws / census.draws
    groups, (counts,), (sizes,) = _split(
        census.counts * share, census.frequencies, share, 1, rng, True
    )
    totals = census.counts[groups]
    excess = int(counts @ sizes) - draws
    # A random subset less some of its items, or plus some others, chosen at random, is random too.
    movable = counts if excess > 0 else totals - counts
    ends = np.cumsum(movable * sizes)
    items = rng.choice(ends[-1], abs(excess), replace=False, shuffle=False)
    rows = ends.searchsorted(items, side="right")
    elements = sizes.cumsum()[rows] - 1 - (ends[rows] - 1 - items) // movable[rows]
    _, firsts, moved = np.unique(elements, return_index=True, return_counts=True)
    rows = rows[firsts]
    return (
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
        groups, (drawn,), (split,) = _split(rates[:, side], sizes, 0.0, 1, rng)
        kept = split > 0
        rates, counts, sizes = rates[groups[kept]], counts[groups[kept]], split[kept]
        counts[:, side] = drawn[kept]
    return JointFingerprint.from_rows(counts, sizes) if counts.any(axis=0).all() else None


def _whole_groups(
    rates: Floats, elements: Floats, rng: np.random.Generator
) -> tuple[Floats, Integers]:
    """Round each group's size at random. One too large for an integer keeps its mass."""
    merged = np.maximum(1, elements / LARGEST_GROUP)
    sizes = (elements / merged + rng.random(len(elements))).astype(np.int64)
    return rates * merged[:, None], sizes


def _split(
    rates: Floats,
    sizes: Integers,
    share: float,
    number: int,
    rng: np.random.Generator,
    exact: bool = False,
) -> tuple[Integers, Integers, Integers]:
    """Split groups of alike elements by count: each new group's parent, and then for each of
    `number` samples its count and its size. `share` is 0 for an endless source."""
    deviations = np.sqrt(rates * (1 - share))
    is_large = sizes > (np.maximum(FEW, 2 * REACH * deviations) if exact else FEW)
    alone, large = np.repeat(np.arange(len(sizes)), sizes * ~is_large), np.flatnonzero(is_large)
    means, deviations = rates[large, None], deviations[large, None]
    spans = 2 * REACH * deviations
    width = int(np.clip(spans.max(initial=0) + 2, CELLS, EXACT_CELLS)) if exact else CELLS
    lowest = np.maximum(1, np.floor(means - REACH * deviations))
    values = (lowest + (np.floor(spans / width) + 1) * np.arange(width)).astype(np.int64)

    if share:
        copies = np.rint(rates / share).astype(np.int64)
        own = rng.binomial(copies[alone], share, (number, len(alone)))
        chances = binomial(values, copies[large, None], share)
        seen_at_all = 1 - binomial(0, copies[large], share)
    else:
        own = rng.poisson(rates[alone], (number, len(alone)))
        chances = poisson(values, means)
        seen_at_all = -np.expm1(-rates[large])
    chances[:, 0] += 1e-300  # a rate of 0 has no chance of any count
    seen = rng.binomial(sizes[large], seen_at_all, (number, len(large)))
    table = rng.multinomial(seen, chances / chances.sum(axis=1, keepdims=True))

    rows, cells = np.nonzero(table.any(axis=0))
    shared = np.r_[values[rows, cells], np.zeros(len(large), np.int64)]
    return (
        np.concatenate([alone, large[rows], large]),
        np.hstack([own, np.broadcast_to(shared, (number, len(shared)))]),
        np.hstack([np.ones_like(own), table[:, rows, cells], sizes[large] - seen]),
    )
