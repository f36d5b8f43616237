"""A sample together with what is known of how it was drawn."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from unseen.arrays import Floats
from unseen.samples.fingerprint import Fingerprint, missing_mass
from unseen.samples.stack import Stack
from unseen.sources.histogram import Histogram

# Where a survey does not give its units' sizes, this is taken as their variance over their squared
# mean. It is a standard deviation of about half the mean, as plots and traps often have.
USUAL_UNIT_VARIATION = 0.3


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
    unit_items: tuple[int, ...] | None = None  # the `items` of incidence data

    @property
    def kind(self) -> str:
        """How it was drawn: "survey", "run", "population", or "source" for independent draws."""
        if self.is_incidence or self.windows is not None:
            return "survey" if self.is_incidence else "run"
        return "population" if self.population else "source"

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

    @property
    def coverage(self) -> float:
        """Chao and Jost's (2012). In a population, only the items not drawn can be uncovered."""
        return 1 - missing_mass(self.fingerprint, self.draws) * (1 - self.share)

    @functools.cached_property
    def effort_variance(self) -> float:
        """The relative variance of the effort that a survey's units add up to; 0 for other samples.

        A sample of large units finds more of every rare element at once, so this noise does not
        average out over the elements.
        """
        if not self.is_incidence:
            return 0.0
        if self.unit_items is None or self.draws < 2:
            return USUAL_UNIT_VARIATION / self.draws
        return float(np.var(self.unit_items, ddof=1) / np.mean(self.unit_items) ** 2) / self.draws

    def as_population(self) -> Histogram:
        """The sample as a population of its own. Drawing from it is rarefaction."""
        sample = self.fingerprint
        return Histogram(sample.counts / self.draws, sample.frequencies.astype(float), self.draws)
