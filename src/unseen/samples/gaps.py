"""The gaps between an element's occurrences in a run, and the windows of the run that follow.

A window of m draws misses an element exactly when it fits inside one of that element's gaps. So the
lengths of the gaps give the mean number of distinct elements in a window of any length.
"""

import numpy as np

from unseen.arrays import Floats, Integers

CHUNK_BITS = 20
CHUNK = 1 << CHUNK_BITS  # draws that are sorted at once, so that time grows linearly
# Of the run. They are near enough together to read any other length from, to about 1%.
LENGTHS_PER_HALVING = 4
WINDOW_SHARES = 0.5 ** (np.arange(1, 121) / LENGTHS_PER_HALVING)
BINS_PER_DOUBLING = 64  # gaps within 1% of each other share a bin
BINS = 50 * BINS_PER_DOUBLING


def window_lengths(draws: int) -> Floats:
    return np.maximum(1, np.floor(draws * WINDOW_SHARES))


class GapTally:
    """Takes a run a piece at a time, in memory that grows with its elements and not its length."""

    def __init__(self) -> None:
        self.draws = 0
        self.counts = np.zeros(0, np.int64)  # by element
        self._last = np.zeros(0, np.int64)  # each element's latest place, counting from 1
        self._gaps = np.zeros((2, BINS))  # the number and the total length of those in each bin

    def feed(self, elements: Integers) -> None:
        """The next draws, as numbers from 0 that are not far above the number of elements."""
        for start in range(0, len(elements), CHUNK):
            self._feed_chunk(elements[start : start + CHUNK].astype(np.int64))

    def windows(self) -> Floats:
        """The mean number of distinct elements in a window of each of `window_lengths`."""
        final = self.draws + 1 - self._last[self.counts > 0]
        gaps = self._gaps + _binned(final)
        number, total = gaps[:, gaps[0] > 0]
        lengths = window_lengths(self.draws)
        missed = np.maximum(total - np.outer(lengths, number), 0).sum(axis=1)
        return len(final) - missed / (self.draws - lengths + 1)

    def _feed_chunk(self, elements: Integers) -> None:
        if (needed := int(elements.max()) + 1) > len(self.counts):
            more = np.zeros(max(needed, len(self.counts) * 5 // 4) - len(self.counts), np.int64)
            self.counts, self._last = (np.append(old, more) for old in (self.counts, self._last))
        # One sort of (element, place) packed together brings each element's places into order.
        packed = np.sort(elements << CHUNK_BITS | np.arange(len(elements)))
        elements, places = packed >> CHUNK_BITS, (packed & CHUNK - 1) + self.draws + 1
        ends = np.append(np.flatnonzero(elements[1:] != elements[:-1]), len(elements) - 1)
        starts = np.append(0, ends[:-1] + 1)
        before = np.append(0, places[:-1])
        before[starts] = self._last[elements[starts]]

        self._gaps += _binned(places - before)
        self._last[elements[ends]] = places[ends]
        self.counts[elements[ends]] += ends - starts + 1
        self.draws += len(elements)


def _binned(gaps: Integers) -> Floats:
    bins = (np.log2(gaps) * BINS_PER_DOUBLING).astype(np.int64)
    return np.array([np.bincount(bins, minlength=BINS), np.bincount(bins, gaps, BINS)])
