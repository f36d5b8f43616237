"""A contiguous run of draws, in its own order."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from unseen.arrays import Floats, Integers
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.gaps import CHUNK, GapTally
from unseen.samples.labels import is_missing, one_per_draw


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Ordered:
    """A contiguous run of draws in its own order: a passage, or the start of a log.

    Such a run repeats itself more than random draws do, and the order shows by how much. Only a
    summary is kept: the `fingerprint`, and in `windows` the mean number of distinct elements in a
    window of each of the lengths `unseen.samples.gaps.window_lengths`.

    Args:
        labels: One for each draw. Missing values are not draws.

    Raises:
        ValueError: If there is no draw, or `labels` is one string.

    Examples:
        >>> Ordered("to be or not to be".split())
        <Ordered run of 6 draws of 4 elements>
    """

    fingerprint: Fingerprint
    windows: Floats

    def __init__(self, labels: Iterable[Hashable]) -> None:
        if isinstance(labels, str):
            raise ValueError("labels must be one per draw: give text.split(), or list(text)")
        tally = GapTally()
        for chunk in _numbered(labels):
            tally.feed(chunk)
        vars(self).update(vars(self.from_tally(tally)))

    @classmethod
    def from_tally(cls, tally: GapTally) -> Self:
        """From a run that was fed to a tally a piece at a time."""
        return cls.from_summary(Fingerprint.from_counts(tally.counts), tally.windows())

    @classmethod
    def from_summary(cls, fingerprint: Fingerprint, windows: Floats) -> Self:
        run = cls.__new__(cls)
        vars(run).update(fingerprint=fingerprint, windows=windows)
        return run

    @classmethod
    def from_numbers(cls, elements: Integers) -> Self:
        """From labels that are already numbers from 0, and not far above the number of elements."""
        tally = GapTally()
        tally.feed(elements)
        return cls.from_tally(tally)

    def __repr__(self) -> str:
        sample = self.fingerprint
        return f"<Ordered run of {sample.draws:,} draws of {sample.observed:,} elements>"


def _numbered(labels: Any) -> Iterable[Integers]:
    """Chunks of the labels, with equal ones numbered alike from 0."""
    is_numbers = isinstance(labels, np.ndarray) and labels.ndim == 1 and labels.dtype.kind in "iu"
    if is_numbers and labels.min(initial=0) >= 0 and labels.max(initial=0) < 4 * len(labels):
        yield labels
        return
    numbers: dict[Hashable, int] = {}
    chunk = []
    for label in one_per_draw(labels):
        if (number := numbers.get(label)) is None:
            if is_missing(label):
                continue
            number = numbers[label] = len(numbers)
        chunk.append(number)
        if len(chunk) == CHUNK:
            yield np.array(chunk)
            chunk = []
    yield np.array(chunk, np.int64)
