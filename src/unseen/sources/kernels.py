"""Sampling probabilities and special functions. Arguments broadcast."""

import numpy as np
from scipy.special import betaln, exp1, gammaln, xlog1py, xlogy

from unseen.arrays import Floats, Integers

Numbers = Floats | Integers | float

# Past so many items the gamma function loses its digits, and a product is as good as its middle
# factor to the power.
EXACT_ITEMS = 10**6


def poisson(counts: Numbers, rates: Numbers) -> Floats:
    """The chance of each count under independent draws, given the expected count."""
    log_rates = np.log(np.maximum(rates, 1e-300))  # a rate of 0 then gives a count of 0
    return np.exp(counts * log_rates - rates - gammaln(counts + 1))


def binomial(counts: Numbers, copies: Numbers, chance: Numbers) -> Floats:
    """The chance of each count when each of an element's `copies` is drawn with that `chance`."""
    missed = np.maximum(copies - counts, 0)
    log_ways = -betaln(counts + 1, missed + 1) - np.log1p(counts + missed)
    chances = np.exp(log_ways + xlogy(counts, chance) + xlog1py(missed, -chance))
    return np.where(counts <= copies, chances, 0.0)


def hypergeometric(counts: Numbers, copies: Numbers, draws: Numbers, items: int) -> Floats:
    """The chance of each count of an element's `copies`, in `draws` of the items of a population.

    >>> hypergeometric(np.arange(3), copies=2, draws=2, items=4).round(4)
    array([0.1667, 0.6667, 0.1667])
    """
    # Given their sum, two binomial counts are hypergeometric, whatever their common chance is.
    share = np.divide(draws, items)
    others = np.where(
        counts <= draws, binomial(np.maximum(draws - counts, 0), items - copies, share), 0
    )
    return binomial(counts, copies, share) * others / binomial(draws, items, share)


def scaled_exp1(x: Numbers) -> Floats:
    """e^x·E1(x), with E1 the exponential integral; by its asymptotic series where e^x overflows."""
    small, inverse = np.minimum(x, 500), 1 / np.maximum(x, 500)
    series = inverse * (1 - inverse * (1 - 2 * inverse * (1 - 3 * inverse * (1 - 4 * inverse))))
    return np.where(x < 500, np.exp(small) * exp1(small), series)


def log_missed(probabilities: Floats, draws: Numbers, items: int | None) -> Floats:
    """The log of the chance that `draws` draws miss an element.

    They are made with replacement or, if there are only so many `items`, without.

    >>> np.exp(log_missed(np.array([0.25, 0.5, 0.75]), 2, items=4)).round(4)
    array([0.5   , 0.1667, 0.    ])
    """
    if items is None:
        return xlog1py(draws, -probabilities)
    copies = probabilities * items
    # C(N − c, m)/C(N, m) is symmetric in c and m: it is Π_{j<short} (1 − long/(N − j)).
    short, long = np.minimum(copies, draws), np.maximum(copies, draws)
    spare = items + 1 - short - long
    with np.errstate(divide="ignore", invalid="ignore"):
        if items < EXACT_ITEMS:
            logs = gammaln(spare + long) - gammaln(spare) - gammaln(items + 1)
            logs += gammaln(spare + short)
        else:
            logs = short * np.log1p(-long / (items - (short - 1) / 2))
    return np.where(spare > 1e-6, np.where(short > 0, logs, 0), -np.inf)
