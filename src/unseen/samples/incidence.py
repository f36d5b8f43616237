"""A survey: the number of sampling units in which each element occurred."""

from dataclasses import dataclass, field

from unseen.checks import checked_size
from unseen.samples.fingerprint import Counts, Fingerprint, as_fingerprint, whole_numbers


@dataclass(frozen=True, init=False)
class Incidence:
    """In how many of `units` sampling units each element occurred: plots, traps, pages of a table.

    A unit is then a draw, so `draws` and `population` count units.

    Args:
        counts: For each element, the number of units that hold it; or the `Fingerprint` of those.
        units: The number of units that were sampled, empty ones included.
        items: For each unit, the number of items that it holds: its individuals, or its rows. They
            show how unevenly the units were searched, and how much equal items cluster.

    Raises:
        ValueError: If an element is in more units than there are, or `items` does not have a
            number for each unit, or has fewer items than the units have elements.

    Examples:
        >>> Incidence([3, 1, 1], units=4)
        Incidence(fingerprint=Fingerprint({1: 2, 3: 1}), units=4)
    """

    fingerprint: Fingerprint
    units: int
    items: tuple[int, ...] | None = field(repr=False, compare=False)

    def __init__(
        self, counts: Fingerprint | Counts, units: int, items: Counts | None = None
    ) -> None:
        sample = as_fingerprint(counts)
        units = checked_size("units", units, int(sample.counts[-1]), "is the count of one element")
        sizes = None if items is None else tuple(whole_numbers(items, "items").tolist())
        if sizes is not None and len(sizes) != units:
            raise ValueError(
                f"items needs a number for each of {units:,} units, not {len(sizes):,}"
            )
        if sizes is not None and sum(sizes) < sample.draws:
            raise ValueError(
                f"items add up to {sum(sizes):,}, but the counts show at least {sample.draws:,}"
            )
        vars(self).update(fingerprint=sample, units=units, items=sizes)
