"""Daley and Smith's (2013) extrapolation by a rational function, as preseq's lc_extrap does it."""

import functools

import numpy as np
from numpy.typing import NDArray

from unseen.arrays import Floats
from unseen.results import Undefined
from unseen.samples.fingerprint import Fingerprint

BOOTSTRAPS = 100  # resamples with a stable curve that are wanted, as in preseq
MOST_ROUNDS = 10  # each of that many resamples, before the search is given up
# The series is cut at an even number of terms, so that the function levels off. preseq uses 4 or 6
# terms if the sample allows no more. Otherwise it tries each number from 8 up until one is stable.
FEWEST_TERMS, USUAL_TERMS, MOST_TERMS = 4, 8, 20
# A curve is stable if it rises and is concave at these further draws, as multiples of the sample.
CHECKED = np.r_[0, np.geomspace(0.05, 100, 60)]


def distinct(sample: Fingerprint, draws: int) -> float:
    """S + t·R(t) for t·k further draws, where R is the Padé approximant of Σ F_(j+1)·(−t)^j.

    The answer is the median over resampled fingerprints whose curves rise and are concave.
    """
    fractions, sizes = _stable_fractions(sample)
    further = np.maximum(draws / sizes - 1, 0)
    return float(sample.observed + np.median(_new_elements(fractions, further[:, None])))


@functools.lru_cache(maxsize=256)
def _stable_fractions(sample: Fingerprint) -> tuple[Floats, Floats]:
    """For each resample with a stable curve: its continued fraction, and its draws."""
    lowest = sample.counts[:MOST_TERMS]
    terms = int((lowest == np.arange(1, len(lowest) + 1)).sum())  # before the first gap
    if terms < FEWEST_TERMS:
        raise Undefined(f"preseq is undefined unless each count up to {FEWEST_TERMS} occurs")
    rng, kept = np.random.default_rng(0), []
    for _ in range(MOST_ROUNDS):
        tables = rng.multinomial(sample.observed, sample.frequencies / sample.observed, BOOTSTRAPS)
        fractions, stable = _first_stable(tables[:, :terms])
        kept.append(np.column_stack([fractions, tables @ sample.counts.astype(float)])[stable])
        if sum(map(len, kept)) >= BOOTSTRAPS:
            break
    if not len(rows := np.vstack(kept)[:BOOTSTRAPS]):
        raise Undefined("preseq is undefined when no rational function is stable")
    return rows[:, :-1], rows[:, -1]


def _first_stable(tables: NDArray[np.int64]) -> tuple[Floats, NDArray[np.bool_]]:
    """Each row's shortest stable fraction, padded with zeros, and whether it has one."""
    usable = (tables > 0).cumprod(axis=1).sum(axis=1) // 2 * 2
    found, stable = np.zeros(tables.shape), np.zeros(len(tables), bool)
    with np.errstate(all="ignore"):  # a row with a gap or a pole is not stable, and is dropped
        fractions = continued_fraction(tables * (-1.0) ** np.arange(tables.shape[1]))
        for terms in range(FEWEST_TERMS, tables.shape[1] + 1, 2):
            allowed = usable == terms if terms < USUAL_TERMS else usable >= terms
            rows = np.flatnonzero(allowed & ~stable)
            slopes = np.diff(_new_elements(fractions[rows, :terms], CHECKED)) / np.diff(CHECKED)
            rows = rows[(slopes >= 0).all(axis=1) & (np.diff(slopes) <= 0).all(axis=1)]
            found[rows, :terms], stable[rows] = fractions[rows, :terms], True
    return found, stable


def continued_fraction(series: Floats) -> Floats:
    """For each row of power series coefficients, the a_j of a_0/(1 + a_1·t/(1 + a_2·t/…)).

    Each a_j comes from dividing the last two remainders of the series (Viskovatov's method).

    >>> continued_fraction(np.array([[1, -1, 1 / 2, -1 / 6]])).round(4)  # of e^−t
    array([[ 1.    ,  1.    , -0.5   ,  0.1667]])
    """
    above, below = series, np.zeros_like(series)
    below[:, 0] = 1
    levels = []
    while above.shape[1]:
        levels.append(above[:, 0])
        scaled = above / above[:, :1]
        above, below = (below - scaled)[:, 1:], scaled[:, :-1]
    return np.column_stack(levels)


def _new_elements(fractions: Floats, further: Floats) -> Floats:
    """The new elements t·R(t), with a row for each fraction R and a column for each t."""
    value = np.zeros(np.broadcast_shapes((len(fractions), 1), further.shape))
    with np.errstate(divide="ignore"):  # an infinite level makes the one above it 0, as it should
        for level in fractions.T[::-1]:
            value = level[:, None] * further / (1 + value)
    return value
