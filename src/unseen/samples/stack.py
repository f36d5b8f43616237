"""Many fingerprints as the rows of two arrays, so that a table is fitted in a few NumPy calls."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from unseen.arrays import Integers
from unseen.samples.fingerprint import Fingerprint

HEIGHT = 500  # samples at most, so that a fit's arrays stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Stack:
    """It stands in for a `Fingerprint`, with an array over the samples in place of each number.

    Its fingerprints all have as many different counts. So nothing is padded, each row is summed as
    it would be alone, and no answer depends on the rest of the stack.
    """

    counts: Integers  # [sample, count]
    frequencies: Integers
    draws: Integers  # [sample]
    observed: Integers
    singletons: Integers

    @classmethod
    def of(cls, counts: Integers, frequencies: Integers) -> Self:
        draws, observed = np.vecdot(counts, frequencies), frequencies.sum(axis=1)
        return cls(counts, frequencies, draws, observed, frequencies[:, 0] * (counts[:, 0] == 1))

    @property
    def doubletons(self) -> Integers:
        return np.vecdot(self.frequencies[:, :2], self.counts[:, :2] == 2)

    @property
    def repeats(self) -> Integers:
        return self.draws - self.observed


def stacks(samples: Mapping[Any, Fingerprint]) -> Iterator[tuple[list[Any], Stack]]:
    """Each stack, with the keys of its samples.

    >>> samples = dict(a=Fingerprint({1: 2}), b=Fingerprint({1: 1, 2: 1}), c=Fingerprint({3: 1}))
    >>> [(keys, stack.draws.tolist()) for keys, stack in stacks(samples)]
    [(['a', 'c'], [2, 3]), (['b'], [3])]
    """
    by_width = defaultdict(list)
    for key, sample in samples.items():
        by_width[len(sample.counts)].append(key)
    for alike in by_width.values():
        for start in range(0, len(alike), HEIGHT):
            keys = alike[start : start + HEIGHT]
            counts = np.array([samples[key].counts for key in keys])
            frequencies = np.array([samples[key].frequencies for key in keys])
            yield keys, Stack.of(counts, frequencies)
