"""Random columns of database tables, as finite populations."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from unseen.sources.histogram import Histogram
from unseen.suite.synthetic import sources
from unseen.suite.synthetic.sources import collected, log_uniform, one_of, population_of, union


def key(rows: float, rng: Generator) -> Histogram:
    return population_of(np.ones(1), np.array([round(rows)]))


def nearly_key(rows: float, rng: Generator) -> Histogram:
    """Unique values, and a minority that repeat."""
    repeated = rows * rng.triangular(0, 0.05, 0.6)
    return union(key(rows - repeated, rng), one_of(rng, REPEATING)(max(repeated, 50), rng))


def constant_copies(rows: float, rng: Generator) -> Histogram:
    copies = round(log_uniform(rng, 2, min(rows, 30 if rng.random() < 0.5 else 500)))
    return population_of(np.array([copies]), np.array([max(1, round(rows / copies))]))


def ranged_copies(rows: float, rng: Generator) -> Histogram:
    """Each value has from a least to a most number of rows, as orders have lines."""
    least = 1 if rng.random() < 0.6 else round(log_uniform(rng, 1, 20))
    copies = np.arange(least, least + round(log_uniform(rng, 2, 20)))
    return population_of(1.0 * copies, np.full(len(copies), max(1, round(rows / copies.sum()))))


def foreign_key(rows: float, rng: Generator) -> Histogram:
    """Values drawn evenly, or nearly so, as dates, prices and references often are."""
    values = max(3, rows / log_uniform(rng, 0.1, 500))
    law = one_of(rng, {sources.uniform: 8, sources.gamma: 1.5, sources.levels: 1})
    return collected(law(values, rng), rows, rng)


def heavy_tail(rows: float, rng: Generator) -> Histogram:
    """Zipf's law with no last rank: the ranks left off are too rare to repeat."""
    exponent, last = rng.uniform(1.05, 2), 100 * rows
    places, sizes = sources.ranks(last)
    rest = last ** (1 - exponent) / (exponent - 1)
    weights, elements = np.r_[places**-exponent, rest / last**1.5], np.r_[sizes, last**1.5]
    return collected(sources.normalised(weights, elements), rows, rng)


def categories(rows: float, rng: Generator) -> Histogram:
    """An ordinary column of a few to a few thousand values."""
    law = one_of(rng, {sources.lognormal: 4, sources.gamma: 2, sources.zipf: 1, sources.uniform: 1})
    return collected(law(log_uniform(rng, 2, 5000), rng), min(rows, 300 * rows**0.5), rng)


Column = Callable[[float, Generator], Histogram]
REPEATING: dict[Column, float] = {constant_copies: 2, ranged_copies: 1, foreign_key: 2}
COLUMNS: dict[Column, float] = {
    key: 1.3, nearly_key: 3.2, constant_copies: 1.3, ranged_copies: 1.5, foreign_key: 4.5,
    heavy_tail: 1.2,
}  # fmt: skip


def column(rng: Generator) -> Histogram:
    rows = log_uniform(rng, 1e4, 5e6) if rng.random() < 0.85 else log_uniform(rng, 500, 1e11)
    first = one_of(rng, COLUMNS)(rows, rng)
    if rng.random() < 0.1:
        return union(first, one_of(rng, COLUMNS)(rows * log_uniform(rng, 0.1, 1) + 50, rng))
    return first


def ordinary_column(rng: Generator) -> Histogram:
    return categories(log_uniform(rng, 2000, 1e7), rng)


def equal_copies(rng: Generator) -> tuple[Histogram, float]:
    """A key, or a column whose values all have as many rows; and a share of it to draw.

    These are so usual in databases that the share is chosen for them, to give a few repeats to a
    few thousand. That is where they are hardest to tell from other columns.
    """
    rows = log_uniform(rng, 1e4, 1e8)
    if rng.random() < 0.08:
        return key(rows, rng), log_uniform(rng, max(1e-3, 100 / rows), 0.3)
    copies = round(
        log_uniform(rng, 1.6, 12)
        if rng.random() < 0.45
        else rows / log_uniform(rng, 30, min(rows / 12, 1e5))
    )
    repeats = log_uniform(rng, 9, 60) if rng.random() < 0.6 else log_uniform(rng, 60, 3000)
    share = min(np.sqrt(2 * repeats / (rows * (copies - 1))), 0.5)
    return population_of(np.array([copies]), np.array([round(rows / copies)])), share
