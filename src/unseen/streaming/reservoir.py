"""The entropy of a stream's own frequencies, in any order, from a sample of its positions."""

import math
from typing import Any

import numpy as np
from scipy.special import entr, xlog1py

from unseen.arrays import Integers
from unseen.checks import checked_size
from unseen.results import Estimate
from unseen.streaming.result import student_estimate
from unseen.streaming.symbols import Symbols, symbols_of

COUNTERS = 16_384  # an RMSE of √((V + 1)/w) nats: 0.05 bits when ln p has a variance V of 19
MAX_COUNTERS = 10_000_000  # these take about a gigabyte
BLOCK = 1 << 18  # draws that are sorted at once: 2 MB, which fits the processor's cache
# The low bits of a symbol, which are replaced by its place in the block.
PLACE = np.uint64(BLOCK - 1)


class Reservoir:
    """The entropy of a stream's own frequencies, whatever the order of its draws.

    Take a random position among m draws, and let R count its label from there to the end. Then
    R·ln(m/R) − (R − 1)·ln(m/(R − 1)) is an unbiased estimate of the entropy, and the answer is its
    mean over many positions (after Chakrabarti, Cormode and McGregor).

    A label that fills over half the stream would make that mean noisy. Misra–Gries counters find
    such a label, and twice as many positions are kept, so that enough of them have other labels.

    Args:
        counters: The number of positions. The error falls as one over its square root.
        seed: For the choice of positions.

    Raises:
        ValueError: If `counters` is not from 2 to 10,000,000.

    Examples:
        >>> reservoir = Reservoir(counters=64)
        >>> reservoir.feed(["a", "b"])
        >>> reservoir.feed(["c", "d"])
        >>> round(reservoir.estimate().value, 9)
        2.0
    """

    def __init__(self, counters: int = COUNTERS, *, seed: int = 0) -> None:
        self.counters = checked_size("counters", counters)
        if not 2 <= self.counters <= MAX_COUNTERS:
            raise ValueError(f"counters must be from 2 to {MAX_COUNTERS:,}, not {counters:,}")
        self.draws = 0
        self._rng = np.random.default_rng(seed)
        self._block, self._waiting = np.zeros(BLOCK, np.uint64), 0
        none = np.zeros(0, np.int64)
        self._symbols, self._keys, self._suffixes = none.view(np.uint64), np.zeros(0), none
        self._heavy, self._weights, self._seen = none.view(np.uint64), none, none

    def feed(self, chunk: Any) -> None:
        """Read the next draws.

        Args:
            chunk: Whole numbers or strings, as a sequence, a NumPy or Arrow array, or a Series.
                Missing values are skipped.

        Raises:
            ValueError: If the chunk holds anything else.
        """
        symbols = symbols_of(chunk)
        self.draws += len(symbols)
        while len(symbols):
            part, symbols = symbols[: BLOCK - self._waiting], symbols[BLOCK - self._waiting :]
            self._block[self._waiting : self._waiting + len(part)] = part
            self._waiting += len(part)
            if self._waiting == BLOCK:
                self._absorb()

    def estimate(self, *, base: float = 2, confidence: float | None = 0.95) -> Estimate:
        """The entropy of the draws so far. More may be fed afterwards.

        Args:
            base: Of the logarithm: 2 for bits.
            confidence: The level of the interval, or None for none.

        Returns:
            The entropy, with Student's interval for the error from sampling the positions.

        Raises:
            ValueError: If there are fewer than two draws, or an argument is bad.
        """
        if self.draws < 2:
            raise ValueError(
                f"the stream is {'too short: it has one draw' if self.draws else 'empty'}"
            )
        self._absorb()
        dominant = self._seen > self.draws / 2
        taken = int(self._seen[dominant].sum())
        rest, share = self.draws - taken, taken / self.draws
        usable = np.flatnonzero(~np.isin(self._symbols, self._heavy[dominant]))
        suffixes = self._suffixes[usable[np.argsort(self._keys[usable])[: self.counters]]]
        nats, error, used = float(entr(share)), 0.0, len(suffixes)
        if used:
            terms = np.log(self.draws / suffixes) + xlog1py(suffixes - 1, -1 / suffixes)
            nats += (1 - share) * terms.mean()
            if used < rest:
                error = (1 - share) * terms.std(ddof=1) * math.sqrt((1 - used / rest) / used)
        return student_estimate(nats, error, used, "reservoir", base, confidence)

    def _absorb(self) -> None:
        """Take in the waiting block. Sorting puts equal symbols together, in their own order."""
        if not self._waiting:
            return
        tagged = self._block[: self._waiting] & ~PLACE | np.arange(self._waiting, dtype=np.uint64)
        tagged.sort()
        self._waiting = 0
        symbols = tagged & ~PLACE
        ends = np.flatnonzero(np.r_[symbols[1:] != symbols[:-1], True]) + 1
        distinct, counts = symbols[ends - 1], np.diff(ends, prepend=0)
        self._sample(symbols, ends, _counts_of(self._symbols, distinct, counts))
        self._count_heavy(distinct, counts)

    def _sample(self, symbols: Symbols, ends: Integers, recurrences: Integers) -> None:
        """Keep the 2w positions with the least random keys, and at most w for any one symbol."""
        keys, room = self._rng.random(len(symbols)), 2 * self.counters
        new = np.flatnonzero(keys < (self._keys.max() if len(self._keys) == room else 1))
        suffixes = np.r_[self._suffixes + recurrences, ends[ends.searchsorted(new, "right")] - new]
        symbols, keys = np.r_[self._symbols, symbols[new]], np.r_[self._keys, keys[new]]
        kept = np.argsort(symbols, kind="stable")
        first, last = kept[: -self.counters], kept[self.counters :]
        for crowded in np.unique(symbols[first][symbols[first] == symbols[last]]):
            own = np.flatnonzero(symbols == crowded)
            keys[own[np.argpartition(keys[own], self.counters)[self.counters :]]] = np.inf
        kept = kept[keys[kept] < np.inf]
        if len(kept) > room:
            kept = kept[np.sort(np.argpartition(keys[kept], room)[:room])]
        self._symbols, self._keys, self._suffixes = symbols[kept], keys[kept], suffixes[kept]

    def _count_heavy(self, distinct: Symbols, counts: Integers) -> None:
        """Update the Misra–Gries counters, which keep every symbol that is very common."""
        again = _counts_of(self._heavy, distinct, counts)
        fresh = np.ones(len(distinct), bool)
        fresh[distinct.searchsorted(self._heavy[again > 0])] = False
        weights = np.r_[self._weights + again, counts[fresh]]
        if len(weights) > self.counters:
            ranked = np.sort(weights)  # with so many ties, `partition` is slower
            weights -= ranked[-self.counters - 1]
        kept = weights > 0
        self._heavy = np.r_[self._heavy, distinct[fresh]][kept]
        self._weights, self._seen = weights[kept], np.r_[self._seen + again, counts[fresh]][kept]


def _counts_of(wanted: Symbols, distinct: Symbols, counts: Integers) -> Integers:
    places = np.minimum(distinct.searchsorted(wanted), len(distinct) - 1)
    return counts[places] * (distinct[places] == wanted)
