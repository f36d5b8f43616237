"""Two samples of the same elements: matching them, and their joint fingerprint."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from unseen.arrays import Integers
from unseen.checks import MAX_DRAWS
from unseen.samples.fingerprint import Counts, Fingerprint, whole_numbers

TALLIED_PAIRS = 64  # counts below this, which is a power of 2, are tallied and not sorted


@dataclass(frozen=True, eq=False)
class JointFingerprint:
    """`frequencies[j]` elements were seen `counts[j, 0]` times in one sample and `counts[j, 1]`
    times in the other. The rows are distinct and sorted."""

    counts: Integers
    frequencies: Integers

    @classmethod
    def from_counts(cls, counts_a: Counts, counts_b: Counts) -> Self:
        """Match two mappings or Series by label, or two sequences by position."""
        (_, first), (places, counts) = matched([counts_a, counts_b])
        both = np.zeros((2, max(len(first), int(places.max(initial=-1)) + 1)), np.int64)
        both[0, : len(first)], both[1, places] = first, counts
        seen = both[:, np.flatnonzero(both[0] | both[1])]
        return cls.from_rows(seen.T, np.ones(seen.shape[1], np.int64))

    @classmethod
    def from_rows(cls, counts: Integers, frequencies: Integers) -> Self:
        """Merge repeated rows, and drop elements that neither sample saw."""
        first, second = counts.T
        # Low counts are tallied, which is far faster than sorting them.
        high = np.flatnonzero((first | second) >= TALLIED_PAIRS)
        bins = first * TALLIED_PAIRS + second
        bins[high] = 0
        tally = np.bincount(bins, frequencies).astype(np.int64)
        bins = (tally[1:] > 0).nonzero()[0] + 1
        rows = np.array([*np.divmod(bins, TALLIED_PAIRS), tally[bins]])
        if len(high := high[frequencies[high] > 0]):
            rows = _merged(np.hstack([rows, [first[high], second[high], frequencies[high]]]))
        for name, draws in zip(("first", "second"), rows[:2] @ (1.0 * rows[2]), strict=True):
            if not 0 < draws <= MAX_DRAWS:
                raise ValueError(
                    f"the {name} sample has {draws:.3g} draws; it needs 1 to {MAX_DRAWS:.0e}"
                )
        return cls(rows[:2].T, rows[2])

    @functools.cached_property
    def draws(self) -> Integers:
        """The size of each sample."""
        return self.frequencies @ self.counts

    @property
    def seen_in_both(self) -> int:
        """The elements that both samples have."""
        return int(self.frequencies @ self.counts.all(axis=1))

    def sides(self) -> list[Fingerprint]:
        """Each sample by itself."""
        return [Fingerprint.from_rows(counts, self.frequencies) for counts in self.counts.T]

    def swapped(self) -> Self:
        """With the second sample first."""
        order = np.lexsort(self.counts.T)
        return type(self)(self.counts[order, ::-1], self.frequencies[order])

    def in_order(self) -> Self:
        """With the smaller sample first. It is the same whichever was given first, which makes
        any estimate from it symmetric."""
        for first, second in self.draws, self.frequencies @ (self.counts > 0):
            if first != second:
                return self if first < second else self.swapped()
        both = self, self.swapped()
        return min(both, key=lambda pair: (pair.counts.tobytes(), pair.frequencies.tobytes()))


def as_pair(first: Counts | JointFingerprint, second: Counts | None) -> JointFingerprint:
    if isinstance(first, JointFingerprint):
        return first
    if second is None:
        raise ValueError("two samples are needed")
    return JointFingerprint.from_counts(first, second)


def _merged(rows: Integers) -> Integers:
    """Two rows of counts and one of frequencies, sorted by the counts and with repeats added up."""
    keys = rows[0] + 1j * rows[1]  # complex numbers sort by their real part, then the other
    order = keys.argsort(kind="stable")
    keys = keys[order]
    starts = np.append(0, (keys[1:] != keys[:-1]).nonzero()[0] + 1)
    merged = rows.take(order[starts], axis=1)
    merged[2] = np.add.reduceat(rows[2][order], starts)
    return merged


class Side(NamedTuple):
    """One sample of a table: the numbers of its elements, and their counts."""

    elements: Integers
    counts: Integers


def all_pairs(sides: Sequence[Side]) -> Iterator[JointFingerprint]:
    """In the order of `itertools.combinations`.

    The work for a pair grows with its own elements, not with the table's.
    """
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


def matched(samples: Sequence[Any]) -> list[Side]:
    """With elements numbered alike in all: by label in mappings or Series, and else by position.

    The first sample's elements are numbered 0, 1, 2 and so on.
    """
    if any(isinstance(getattr(each, "fingerprint", each), Fingerprint) for each in samples):
        raise ValueError("a Fingerprint has no labels to match; give label -> count mappings")
    labelled = {hasattr(sample, "items") for sample in samples}
    if len(labelled) > 1:
        raise ValueError("one sample has labels and another has none, so they cannot be matched")
    counts = [whole_numbers(sample, "counts") for sample in samples]
    if labelled != {True}:
        if len(lengths := dict.fromkeys(map(len, counts))) > 1:
            raise ValueError(
                "counts without labels are matched by position, but there are "
                f"{' and '.join(map(str, lengths))} of them"
            )
        return [Side(np.arange(len(each)), each) for each in counts]

    numbers: dict[Hashable, int] = defaultdict(itertools.count().__next__)
    sides = []
    for sample, own in zip(samples, counts, strict=True):
        elements = np.fromiter(map(numbers.__getitem__, sample.keys()), np.int64, len(own))
        if np.bincount(elements).max(initial=0) > 1:
            raise ValueError("a label is repeated within one sample; add up its counts first")
        sides.append(Side(elements, own))
    return sides
