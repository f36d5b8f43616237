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
MAX_COUNTERS = 10_000_000
BLOCK = 1 << 18
PLACE = np.uint64(BLOCK - 1)  # a symbol's low bits give way to its place in the block


class Reservoir:
    """Let R count a random position's symbol from there to the end of m draws. The mean of
    R·ln(m/R) − (R − 1)·ln(m/(R − 1)) telescopes to the stream's entropy, whatever the order.

    A symbol that fills over half the stream would make that noisy, so Misra–Gries counters look
    for one, and twice `counters` positions are kept so that enough of them avoid it.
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
        """Read the next draws: whole numbers or strings."""
        symbols = symbols_of(chunk)
        self.draws += len(symbols)
        while len(symbols):
            part, symbols = symbols[: BLOCK - self._waiting], symbols[BLOCK - self._waiting :]
            self._block[self._waiting : self._waiting + len(part)] = part
            self._waiting += len(part)
            if self._waiting == BLOCK:
                self._absorb()

    def estimate(self, *, base: float = 2, confidence: float | None = 0.95) -> Estimate:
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
        order = np.argsort(symbols, kind="stable")
        first, last = order[: -self.counters], order[self.counters :]
        for crowded in np.unique(symbols[first][symbols[first] == symbols[last]]):
            own = np.flatnonzero(symbols == crowded)
            keys[own[np.argpartition(keys[own], self.counters)[self.counters :]]] = np.inf
        order = order[keys[order] < np.inf]
        if len(order) > room:
            order = order[np.sort(np.argpartition(keys[order], room)[:room])]
        self._symbols, self._keys, self._suffixes = symbols[order], keys[order], suffixes[order]

    def _count_heavy(self, distinct: Symbols, counts: Integers) -> None:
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
