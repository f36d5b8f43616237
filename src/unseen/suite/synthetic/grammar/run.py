"""A sequence, of which a sample is a contiguous run."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from unseen.arrays import Integers
from unseen.samples.ordered import Ordered
from unseen.suite.synthetic.grammar.single import mixture
from unseen.suite.synthetic.recipes import Recipe
from unseen.suite.synthetic.sequences import in_bursts
from unseen.suite.synthetic.sources import log_uniform

SHORTEST, LONGEST = 8000, 250_000  # a sequence is simulated draw by draw
FROM_THE_START = 0.15  # of the runs, as the head of a file is
MOST_ELEMENTS = 1e6  # in one part of its source


def sequence(recipe: Recipe) -> tuple[Integers, int]:
    """With the length of a run. Its elements are numbered from 0."""
    length = round(recipe.log_uniform("length", SHORTEST, LONGEST))
    arrangement = recipe.one_of("arrangement", ARRANGEMENTS)
    labels = arrangement(recipe, length, recipe.rng(0))[:length]
    draws = max(30, round(length * recipe.log_uniform("share", 0.001, 0.35)))
    return pd.factorize(labels)[0], draws


def drawn(labels: Integers, draws: int, rng: Generator) -> tuple[Ordered, int, int]:
    """A run; and the length of a longer window around it, with the distinct elements in that."""
    start = 0 if rng.random() < FROM_THE_START else int(rng.integers(len(labels) - draws + 1))
    length = round(log_uniform(rng, 1.2 * draws, min(0.95 * len(labels), 10 * draws)))
    first = rng.integers(max(0, start + draws - length), min(start, len(labels) - length) + 1)
    around = int(np.count_nonzero(np.bincount(labels[first : first + length])))
    return Ordered.from_numbers(pd.factorize(labels[start : start + draws])[0]), length, around


def independent(recipe: Recipe, length: int, rng: Generator) -> Integers:
    source = mixture(recipe, MOST_ELEMENTS)
    masses = source.probabilities * source.elements
    groups = np.repeat(np.arange(len(masses)), rng.multinomial(length, masses / masses.sum()))
    firsts = source.elements.cumsum() - source.elements
    labels = firsts[groups] + rng.random(length) * source.elements[groups]
    return rng.permutation(labels.astype(np.int64))


def sticky(recipe: Recipe, length: int, rng: Generator) -> Integers:
    """A chain that mostly stays, and else moves to a random state or to one beside it."""
    moves = np.cumsum(rng.random(length) < recipe.log_uniform("moves", 0.005, 0.8))
    if recipe.chance("walks", 0.15):
        states = round(recipe.log_uniform("states", 10, 1e4))
        return rng.choice([-1, 1], moves[-1] + 1).cumsum()[moves] % states
    return independent(recipe, moves[-1] + 1, rng)[moves]


def in_order(recipe: Recipe, length: int, rng: Generator) -> Integers:
    """Sorted: by a value that has nothing to do with how common it is, or by how common it is."""
    if recipe.chance("short rows", 0.3):
        most = round(recipe.log_uniform("most rows", 1, 300))
        rows = rng.integers(
            most if recipe.chance("equal rows", 0.3) else 1, most + 1, 3 * length // most + 9
        )
        return np.repeat(np.arange(len(rows)), rows)
    labels = independent(recipe, length, rng)
    if recipe.chance("by rank", 0.25):
        return np.sort(labels)
    numbers = pd.factorize(labels)[0]
    return np.sort(rng.permutation(numbers.max() + 1)[numbers])


def cyclic(recipe: Recipe, length: int, rng: Generator) -> Integers:
    """A clock, which may stay on each value; or one stretch of draws, over and over."""
    period = round(recipe.log_uniform("period", 5, length))
    stay = round(recipe.log_uniform("stay", 1, 100)) if recipe.chance("stays", 0.3) else 1
    places = np.arange(length) // stay % period
    return places if recipe.chance("clock", 0.6) else independent(recipe, period, rng)[places]


def drifting(recipe: Recipe, length: int, rng: Generator) -> Integers:
    """The source slides along its labels, or is replaced in part or whole at a few times."""
    labels, times = independent(recipe, length, rng), np.arange(length) / length
    if recipe.chance("slides", 0.6):
        return labels + (times * recipe.log_uniform("slide", 10, 1e5)).astype(np.int64)
    eras = (times * recipe.log_uniform("eras", 2, 50)).astype(np.int64)
    is_replaced = (labels * 0.6180339887) % 1 < recipe.uniform("replaced", 0.2, 1.3)
    return labels + is_replaced * eras * (labels.max() + 1)


def bursty(recipe: Recipe, length: int, rng: Generator) -> Integers:
    """Each element comes in bursts; or a draw often copies a recent one."""
    labels = independent(recipe, length, rng)
    if not recipe.chance("copies", 0.6):
        return in_bursts(pd.factorize(labels)[0], rng)
    lags = rng.geometric(1 / recipe.log_uniform("memory", 2, 3000), length)
    is_copy = rng.random(length) < recipe.uniform("copied", 0.1, 0.95)
    origins = np.maximum(np.arange(length) - is_copy * lags, 0)
    while (origins[origins] != origins).any():  # a copy of a copy
        origins = origins[origins]
    return labels[origins]


ARRANGEMENTS = dict.fromkeys([independent, sticky, in_order, cyclic, drifting, bursty], 1)
