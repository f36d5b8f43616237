"""Groups of equally likely elements, and how each splits by count in a random sample."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from unseen.arrays import Floats, Integers
from unseen.sources.kernels import binomial, poisson

FEW = 24  # elements: in a group no larger, each one's count is drawn alone
# A larger group is shared out among so many counts. With the fewest, they are 1/6 sd apart.
FEWEST_BINS, MOST_BINS = 64, 8192
REACH = 5  # standard deviations, either side of the mean, that those counts span


@dataclass(frozen=True, eq=False)
class Groups:
    """The chances are worked out once, for any number of samples."""

    rates: Floats  # an element's expected count
    share: float  # of a population that is drawn, or 0 for an endless source
    is_large: NDArray[np.bool_]
    chances_seen: Floats  # [large group]
    counts: Integers  # [large group, bin]: those that an element could have if it is seen
    chances: Floats  # [large group, bin]

    @classmethod
    def of(cls, rates: Floats, sizes: Integers, share: float = 0, exact_to: float = np.inf) -> Self:
        """In a large group, counts are rounded if their expectation is above `exact_to`."""
        needed = 2 * REACH * np.sqrt(np.minimum(rates, exact_to) * (1 - share))  # bins
        is_large = sizes > np.maximum(FEW, needed)
        width = int(np.clip(needed[is_large].max(initial=0) + 2, FEWEST_BINS, MOST_BINS))
        means = rates[is_large, None]
        z = np.sqrt(means * (1 - share))
        spans = 2 * REACH * z
        lowest = np.maximum(1, np.floor(means - REACH * z))
        counts = (lowest + (np.floor(spans / width) + 1) * np.arange(width)).astype(np.int64)
        if share:
            copies = _copies(means, share)
            seen, chances = 1 - binomial(0, copies, share), binomial(counts, copies, share)
        else:
            seen, chances = -np.expm1(-means), poisson(counts, means)
        chances[:, 0] += 1e-300  # a rate of 0 has no chance of any count
        chances /= chances.sum(axis=1, keepdims=True)
        return cls(rates, share, is_large, seen[:, 0], counts, chances)

    def split(
        self, sizes: Integers, number: int, rng: np.random.Generator
    ) -> tuple[Integers, Integers, Integers]:
        """New groups: each one's parent, and then for each of `number` samples its count and its
        size. `sizes` are the elements in each parent."""
        alone = np.repeat(np.arange(len(sizes)), sizes * ~self.is_large)
        rates, shape = self.rates[alone], (number, len(alone))
        if self.share:
            own = rng.binomial(_copies(rates, self.share), self.share, shape)
        else:
            own = rng.poisson(rates, shape)

        large = np.flatnonzero(self.is_large)
        seen = rng.binomial(sizes[large], self.chances_seen, (number, len(large)))
        table = rng.multinomial(seen, self.chances)
        rows, bins = np.nonzero(table.any(axis=0))
        shared = np.concatenate([self.counts[rows, bins], np.zeros(len(large), np.int64)])
        return (
            np.concatenate([alone, large[rows], large]),
            np.hstack([own, np.broadcast_to(shared, (number, len(shared)))]),
            np.hstack([np.ones_like(own), table[:, rows, bins], sizes[large] - seen]),
        )


def _copies(rates: Floats, share: float) -> Integers:
    """Of each element in the population."""
    return np.rint(rates / share).astype(np.int64)
