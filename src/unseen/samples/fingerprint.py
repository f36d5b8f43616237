"""The fingerprint of one sample: how many elements were seen once, twice, and so on."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from unseen.arrays import Integers
from unseen.checks import MAX_DRAWS
from unseen.samples.labels import is_missing, one_per_draw

TALLIED = 2048  # counts below this are tallied, and not sorted
EMPTY = "the sample is empty: it has no positive count"

Counts = Mapping[Any, Any] | ArrayLike


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Fingerprint:
    """How many elements were seen once, twice, and so on.

    `frequencies[j]` elements were each seen `counts[j]` times; `counts` ascends. This is all that
    a sample says of a property that ignores the labels (Valiant and Valiant 2013).

    Args:
        frequency_of_count: For each count i, the number F_i of elements that have it.

    Raises:
        ValueError: If the sample is empty, or a number is negative or not whole.

    Examples:
        >>> sample = Fingerprint.from_labels(["mouse"] * 5 + ["bird"] * 3 + ["cat", "dog"])
        >>> sample, sample.draws, sample.observed
        (Fingerprint({1: 2, 3: 1, 5: 1}), 10, 4)
    """

    counts: Integers
    frequencies: Integers
    draws: int
    observed: int

    def __init__(self, frequency_of_count: Mapping[int, int]) -> None:
        table = dict(frequency_of_count)
        counts = whole_numbers(list(table), "counts")
        frequencies = whole_numbers(list(table.values()), "frequencies")
        order = np.argsort(counts)
        order = order[(counts[order] > 0) & (frequencies[order] > 0)]
        self._fill(counts[order], frequencies[order])

    def _fill(self, counts: Integers, frequencies: Integers) -> None:
        """From positive, ascending counts with positive frequencies."""
        if not len(counts):
            raise ValueError(EMPTY)
        draws = counts.dot(frequencies.astype(float))
        if draws > MAX_DRAWS:
            raise ValueError(f"the sample has {draws:.3g} draws; the limit is {MAX_DRAWS:.0e}")
        counts.setflags(write=False)
        frequencies.setflags(write=False)
        observed = sum(frequencies.tolist())
        vars(self).update(
            counts=counts, frequencies=frequencies, draws=int(draws), observed=observed
        )

    @classmethod
    def from_sorted(cls, counts: Integers, frequencies: Integers) -> Self:
        """Wrap arrays of positive integers whose counts are known to be distinct and ascending."""
        sample = cls.__new__(cls)
        sample._fill(counts, frequencies)
        return sample

    @classmethod
    def from_counts(cls, counts: Counts) -> Self:
        """From one count per element: a sequence, mapping or Series. Zeros are not elements."""
        return cls.from_sorted(*_tallied(whole_numbers(counts, "counts")))

    @classmethod
    def from_rows(cls, counts: Integers, frequencies: Integers) -> Self:
        """From integer arrays in any order. A repeated count has its frequencies added up."""
        distinct, totals = _tallied(counts, frequencies)
        totals = np.minimum(totals, 2 * MAX_DRAWS)  # past the limit, but short of overflow
        return cls.from_sorted(distinct, totals.astype(np.int64))

    @classmethod
    def from_labels(cls, labels: Iterable[Hashable]) -> Self:
        """From one label per draw. Missing values (None, NaN, pandas.NA) are not draws.

        In a table, each row is a label, which is missing only if all of its cells are.
        """
        tally = Counter(one_per_draw(labels))
        return cls.from_counts([count for label, count in tally.items() if not is_missing(label)])

    def frequency(self, count: int) -> int:
        """How many elements were seen exactly `count` times."""
        lowest = self.counts[:count].tolist()
        return self.frequencies.item(lowest.index(count)) if count in lowest else 0

    @property
    def singletons(self) -> int:
        return self.frequencies.item(0) if self.counts.item(0) == 1 else 0

    @property
    def doubletons(self) -> int:
        return self.frequency(2)

    @property
    def repeats(self) -> int:
        """The draws that were of an element already seen."""
        return self.draws - self.observed

    @property
    def coverage(self) -> float:
        """The estimated probability that the next draw repeats an element (Chao and Jost 2012)."""
        return 1 - missing_mass(self, self.draws)

    def to_dict(self) -> dict[int, int]:
        return dict(zip(self.counts.tolist(), self.frequencies.tolist(), strict=True))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fingerprint) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(tuple(self.to_dict().items()))

    def __repr__(self) -> str:
        return f"Fingerprint({self.to_dict()})"


def missing_mass(sample: Any, draws: int) -> float:
    """Turing's share of singletons, less those that one more draw would find again (Chao and Jost
    2012). `draws` are the sample's, or for incidence data its units."""
    singletons = sample.singletons
    if singletons in (0, sample.draws):
        return singletons / sample.draws
    lone = (draws - 1) * singletons
    return singletons / sample.draws * lone / (lone + 2 * sample.doubletons)


def _tallied(counts: Integers, weights: Integers | None = None) -> tuple[Integers, Any]:
    """The positive counts that occur, ascending, and the total weight of each: by default 1 a row.

    Low counts are tallied, which is far faster than sorting them.
    """
    tally = np.bincount(np.minimum(counts, TALLIED), weights)
    tally[:1] = 0
    low = tally[:TALLIED].nonzero()[0]
    if len(tally) <= TALLIED:
        return low, tally[low]
    rows = np.flatnonzero(counts >= TALLIED)
    high, places = np.unique(counts[rows], return_inverse=True)
    totals = np.bincount(places, None if weights is None else weights[rows])
    return np.concatenate([low, high[totals > 0]]), np.concatenate([tally[low], totals[totals > 0]])


def as_fingerprint(sample: Fingerprint | Counts) -> Fingerprint:
    return sample if isinstance(sample, Fingerprint) else Fingerprint.from_counts(sample)


def whole_numbers(values: Any, name: str) -> Integers:
    """`values` as a flat integer array, or a ValueError that names the first bad one."""
    if (
        not hasattr(values, "__array__")
        and isinstance(values, Iterable)
        and not isinstance(values, str)
    ):
        values = list(values.values() if isinstance(values, Mapping) else values)
    array = np.asarray(values)
    if array.ndim != 1:
        given = f"an array of shape {array.shape}" if array.ndim else type(values).__name__
        advice = "" if array.ndim else "; for a file, give unseen.read(path).samples[0].data"
        raise ValueError(f"{name} must be a flat sequence, not {given}{advice}")
    # Read as unsigned, a negative number is huge, so one pass clears the usual case.
    if array.dtype == np.int64 and np.bitwise_or.reduce(array.view(np.uint64)) <= MAX_DRAWS:
        return array
    if array.dtype.kind not in "iuf":
        for value in array.tolist():
            if isinstance(value, bool) or not isinstance(value, int | float | np.number):
                raise ValueError(
                    f"{name} must be numbers, not {value!r}; "
                    "for one label per draw, use Fingerprint.from_labels"
                )
        array = array.astype(float)
    if array.dtype.kind == "f" and (broken := array != np.floor(array)).any():
        raise ValueError(
            f"{name} must be whole numbers, not {array[broken][0]}: "
            "proportions and missing values cannot be used"
        )
    if array.min(initial=0) < 0:
        raise ValueError(f"{name} cannot be negative, but one is {array.min()}")
    if float(array.max(initial=0)) > MAX_DRAWS:
        raise ValueError(f"{name} are limited to {MAX_DRAWS:.0e}, but one is {array.max():.3g}")
    return array.astype(np.int64, copy=False)
