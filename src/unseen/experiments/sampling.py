"""Draw samples, and keep only their fingerprints."""

import hashlib
import math
from collections.abc import Iterator

import numpy as np

from unseen.arrays import Integers
from unseen.drawing import fingerprints, subset
from unseen.fingerprint import Fingerprint, JointFingerprint
from unseen.histogram import Histogram, JointHistogram
from unseen.samples import Ordered

COMMON = 2  # above this expected count, one binomial draw is cheaper than locating each draw
# Drawing by groups costs about as much as this many single draws for each group, and a fixed part.
DRAWS_PER_GROUP, FEWEST_GROUPS = 100, 200
SURPLUS = 3  # standard deviations: a Poisson sample this much too large is nearly always enough


def stream(seed: int, *cell: object) -> np.random.Generator:
    """A cell's random stream. It depends on the cell's name alone, not on any other cell."""
    name = hashlib.sha256("/".join(map(str, cell)).encode()).digest()
    return np.random.default_rng([seed, int.from_bytes(name)])


def independent(source: Histogram, draws: int, rng: np.random.Generator) -> Iterator[Fingerprint]:
    """Endless samples of independent draws, from a histogram of whole elements."""
    if draws > DRAWS_PER_GROUP * (len(source.elements) + FEWEST_GROUPS):
        yield from _from_groups(source, draws, rng)
    common = source.probabilities * draws > COMMON
    rare_elements = source.elements[~common]
    edges = np.r_[0, (source.probabilities[~common] * rare_elements).cumsum()]
    firsts = np.r_[0, rare_elements.cumsum()]
    shares = np.repeat(source.probabilities[common], source.elements[common].astype(np.int64))
    shares = np.r_[edges[-1], shares] / (edges[-1] + shares.sum())
    while True:
        counts = rng.multinomial(draws, shares)
        # Sorted uniform numbers, mapped through the inverse CDF: equal elements end up adjacent.
        places = rng.random(counts[0])
        places.sort()
        elements = np.interp(places * edges[-1], edges, firsts).astype(np.int64)
        yield Fingerprint.from_counts(np.concatenate([counts[1:], _run_lengths(elements)]))


def _from_groups(source: Histogram, draws: int, rng: np.random.Generator) -> Iterator[Fingerprint]:
    """The same, in time that does not grow with the draws: draw too many, and put some back."""
    while True:
        for larger in fingerprints(source, draws + SURPLUS * math.sqrt(draws), 1, rng, exact=True):
            if larger.draws >= draws:
                yield next(without_replacement(larger, draws, rng))


def without_replacement(
    census: Fingerprint, draws: int, rng: np.random.Generator
) -> Iterator[Fingerprint]:
    """Endless samples of `draws` of the items that a census counted."""
    while True:
        yield Fingerprint.from_rows(*subset(census, draws, rng)[1:])


def independent_pairs(
    sources: JointHistogram, draws: int, rng: np.random.Generator
) -> Iterator[JointFingerprint]:
    """Endless pairs of samples, from sources of whole elements."""
    chances = np.repeat(sources.probabilities, sources.elements.astype(np.int64), axis=0).T
    chances = chances / chances.sum(axis=1, keepdims=True)
    while True:
        yield JointFingerprint.from_counts(*rng.multinomial(draws, chances))


def passages(words: Integers, draws: int, rng: np.random.Generator) -> Iterator[Ordered]:
    """Endless runs of consecutive words, from a text whose words are numbered."""
    while True:
        start = rng.integers(len(words) - draws + 1)
        yield Ordered.from_numbers(words[start : start + draws])


def shuffles(words: Integers, draws: int, rng: np.random.Generator) -> Iterator[Ordered]:
    """The same, from the words in random order."""
    while True:
        yield Ordered.from_numbers(rng.choice(words, draws, replace=False))


def of_units(present: np.ndarray, units: int, rng: np.random.Generator) -> Iterator[Fingerprint]:
    """Endless samples of a survey's units that are not all empty. `present` is [unit, element]."""
    while True:
        if (counts := rng.choice(present, units, replace=False).sum(axis=0)).any():
            yield Fingerprint.from_counts(counts)


def _run_lengths(values: Integers) -> Integers:
    ends = np.flatnonzero(values[1:] != values[:-1])
    return np.diff(ends, prepend=-1, append=len(values) - 1)
