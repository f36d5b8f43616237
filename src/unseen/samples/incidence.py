"""A survey: the number of sampling units in which each element occurred."""

from dataclasses import dataclass

from unseen.checks import checked_size
from unseen.samples.fingerprint import Counts, Fingerprint, as_fingerprint


@dataclass(frozen=True, init=False)
class Incidence:
    """In how many of `units` sampling units each element occurred: plots, traps, pages of a table.

    A unit is then a draw, so `draws` and `population` count units.

    >>> Incidence([3, 1, 1], units=4)
    Incidence(fingerprint=Fingerprint({1: 2, 3: 1}), units=4)
    """

    fingerprint: Fingerprint
    units: int

    def __init__(self, counts: Fingerprint | Counts, units: int) -> None:
        sample = as_fingerprint(counts)
        units = checked_size("units", units, int(sample.counts[-1]), "is the count of one element")
        vars(self).update(fingerprint=sample, units=units)
