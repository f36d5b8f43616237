"""Classical estimates of the elements that two sources have in common."""

import numpy as np

from unseen.arrays import Floats
from unseen.samples.pair import JointFingerprint


def naive(pair: JointFingerprint) -> float:
    """The number of elements that were seen in both samples."""
    return float(pair.seen_in_both)


def chao(pair: JointFingerprint) -> float:
    """Chao's lower bound (Pan, Chao and Foissner 2009).

    It is SpadeR's Chao1-shared, except where a divisor is 0. SpadeR then corrects all three terms
    for bias, and this corrects only the term concerned.

    >>> round(chao(JointFingerprint.from_counts([1, 1, 2, 2, 4], [1, 3, 2, 1, 3])), 6)
    7.9025
    """
    table = np.zeros((4, 4))
    np.add.at(table, tuple(np.minimum(pair.counts, 3).T), pair.frequencies)
    return naive(pair) + chao_unseen(table, pair.draws.astype(float))


def chao_unseen(table: Floats, draws: Floats) -> float:
    """a·F_1+²/(2·F_2+) + b·F_+1²/(2·F_+2) + a·b·F_11²/(4·F_22), where a and b are (k − 1)/k.

    `table[i, j]` elements were seen i and j times, for counts up to 2; its further rows and columns
    hold the rest. A + is any count from 1 up. Where a divisor is 0, F² becomes F·(F − 1).
    """
    first, second = 1 - 1 / draws

    def term(once: float, twice: float) -> float:
        return once**2 / twice if twice else once * (once - 1)

    rows, columns = table[1:3, 1:].sum(axis=1), table[1:, 1:3].sum(axis=0)
    both = first * second * term(table[1, 1], table[2, 2]) / 4
    return float(first * term(*rows) / 2 + second * term(*columns) / 2 + both)
