"""A sample together with what is known of how it was drawn."""

import math
from dataclasses import dataclass
from typing import Any

from unseen.arrays import Floats
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.stack import Stack
from unseen.sources.histogram import Histogram


@dataclass(frozen=True, eq=False)
class Observation[Counted: (Fingerprint, Stack) = Fingerprint]:
    """Everything that a method may use.

    `draws` is the sample's size: its items or, for incidence data, its sampling units.
    `population` is how many of those there are in all, if they were drawn without replacement.
    `support` is an upper bound on the number of elements. `windows` are those of an `Ordered` run.

    An `Observation[Stack]` is many samples at once, with no population. A method that
    `takes_stacks` answers for their entropy and richness with arrays.
    """

    fingerprint: Counted
    draws: Any  # an int, or for a stack an array of them
    population: int | None = None
    support: int | None = None
    windows: Floats | None = None
    is_incidence: bool = False

    @property
    def share(self) -> float:
        """Of the population that was drawn; 0 for an endless source."""
        return self.draws / self.population if self.population else 0.0

    @property
    def odds(self) -> float:
        """The draws over the items that are left; 0 for an endless source. A census has none."""
        return self.draws / (self.population - self.draws) if self.population else 0.0

    @property
    def is_census(self) -> bool:
        return self.population is not None and self.draws == self.population

    @property
    def most_elements(self) -> float:
        """No more than the support, nor than if every item left were a new element."""
        most = self.support or math.inf
        if self.population and (self.is_census or not self.is_incidence):
            return min(most, self.fingerprint.observed + self.population - self.draws)
        return most

    def as_population(self) -> Histogram:
        """The sample as a population of its own. Drawing from it is rarefaction."""
        sample = self.fingerprint
        return Histogram(sample.counts / self.draws, sample.frequencies.astype(float), self.draws)
