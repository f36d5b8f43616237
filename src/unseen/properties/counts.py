"""How many elements there are, how many a sample finds, and how much of the mass they hold."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from unseen.arrays import Floats
from unseen.properties.base import Curve, Property, rising
from unseen.properties.completion import Band, Completion
from unseen.results import Limits
from unseen.samples.noise import downward_surprise, observed_error
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram

# Shares of the sample at which the limits of rarefaction are worked out.
RAREFIED_SHARES = np.r_[0, np.geomspace(1e-6, 0.1, 11), np.linspace(0.2, 1, 7)]


class Richness(Property):
    """The number of elements in the source, or in the population."""

    name, is_count = "richness", True

    def of(self, histogram: Histogram) -> float:
        return histogram.support_size()

    def bounds(self, observation: Observation) -> Limits:
        return observation.fingerprint.observed, observation.most_elements

    def read(self, completion: Completion) -> float:
        return completion.richness


@dataclass(frozen=True, eq=False)
class Distinct(Curve):
    """The number of distinct elements expected in `draws` draws."""

    name, is_count, counts_elements = "distinct", True, True

    def terms(self, histogram: Histogram) -> Floats:
        return -np.expm1(histogram.log_missed(self.draws))

    def read(self, completion: Completion) -> Any:
        count = completion.observation.fingerprint.observed + completion.found(self.draws)
        return np.minimum(count, completion.richness)

    def limits(self, band: Band) -> Limits:
        """The count is an expectation, so the number already seen is itself uncertain. In
        the lower limit, that noise shrinks to 0 as the draws reach the population's size."""
        observation = band.observation
        below, above = band.z * _observed_errors(observation)
        undrawn = (
            (1 - self.draws / observation.population) / (1 - observation.share)
            if observation.population
            else 1
        )
        observed = observation.fingerprint.observed
        middle, low, high = (each.found(self.draws) for each in band.completions)
        low, high = (middle + band.calibration[self.name] * (each - middle) for each in (low, high))
        return observed - below * undrawn + np.minimum(low, middle), observed + above + np.maximum(
            high, middle
        )

    def rarefied_limits(self, observation: Observation, z: float) -> Limits:
        sizes = np.unique(np.maximum(1, np.rint(RAREFIED_SHARES * observation.draws)))
        surprises = np.array([[downward_surprise(observation)], [1]])
        curve, errors = self.at(sizes).rarefied_sum(observation, surprises)
        errors[:, -1] = _observed_errors(observation)
        limits = curve - z * errors[0], curve + z * errors[1]
        return rising(limits, curve, self.rarefied(observation))


@dataclass(frozen=True, eq=False)
class Coverage(Curve):
    """The share of the mass that belongs to the elements seen in `draws` draws."""

    name = "coverage"

    def terms(self, histogram: Histogram) -> Floats:
        return histogram.shares * np.exp(histogram.log_missed(self.draws))

    def from_sum(self, total: Any) -> Any:
        return 1 - total

    def bounds(self, observation: Observation) -> Limits:
        least = self.draws / observation.population if observation.population else 0
        has_all = observation.most_elements == observation.fingerprint.observed
        return np.where(has_all & (self.draws >= observation.draws), 1, least), 1

    def rarefied(self, observation: Observation) -> Any:
        """It takes one more draw to test the coverage of the others, so the whole sample has no
        unbiased estimate. There it is Chao and Jost's."""
        unbiased = Curve.rarefied(self._tested(observation), observation)
        return np.where(self.draws < observation.draws, unbiased, observation.coverage)

    def rarefied_sum(self, observation: Observation, surprise: Any = 1) -> tuple[Any, Any]:
        _, error = Curve.rarefied_sum(self._tested(observation), observation, surprise)
        return 1 - self.rarefied(observation), error

    def _tested(self, observation: Observation) -> Self:
        return self.at(np.minimum(self.draws, observation.draws - 1))

    def shown_terms(self, observation: Observation, own: Histogram) -> Floats:
        """Of the sample's other draws, the same share is new as of the source's other items."""
        draws = np.asarray(self.draws)[..., None]
        undrawn = 1 - draws / observation.population if observation.population else 1
        return self.terms(own) * undrawn / (1 - draws / observation.draws)

    def read(self, completion: Completion) -> Any:
        return 1 - completion.missing_mass(self.draws)

    def limits(self, band: Band) -> Limits:
        """A richer source is less well covered."""
        return self.read(band.high), self.read(band.low)


def _observed_errors(observation: Observation) -> Floats:
    """Below the number of elements seen, and above it."""
    return np.array(
        [observed_error(observation, downward_surprise(observation)), observed_error(observation)]
    )
