"""How many elements there are, how many a sample finds, and how much of the mass they hold."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betainc

from unseen.arrays import Floats
from unseen.properties.base import Curve, Property, rising, widened
from unseen.properties.completion import Band, Completion
from unseen.results import Limits
from unseen.samples.noise import downward_surprise, observed_error
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram

REPEATS_FOR_A_LIMIT = 4  # with fewer repeats, no number of elements can be ruled out
KEY_LIKE = 0.01  # nor, if repeats are under this share of the draws, that a column is mostly a key
MODEL_ERROR = 1e-3  # relative: however large the sample, no shape is taken to be more exact
JOINING_NOISE = 0.25  # the relative variance of those that join, over that of the doubletons
# Relative, in those that join in a population: the histogram tells one copy from two only roughly.
COPIES_ERROR = 0.2
SUMMED_ITEMS = 10**5  # in a larger population a count is binomial, and SciPy's exact sum is slow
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

    def limits(self, band: Band) -> Limits:
        draws, population = band.observation.draws, band.observation.population
        repeats = math.ceil(KEY_LIKE * draws) if population else REPEATS_FOR_A_LIMIT
        return band.low.richness, band.unless_open(band.high.richness, repeats)


@dataclass(frozen=True, eq=False)
class Distinct(Curve):
    """The number of distinct elements expected in `draws` draws."""

    name, is_count = "distinct", True

    def terms(self, histogram: Histogram) -> Floats:
        return -np.expm1(histogram.log_missed(self.draws))

    def read(self, completion: Completion) -> Any:
        count = completion.observation.fingerprint.observed + completion.found(self.draws)
        return np.minimum(count, completion.richness)

    def limits(self, band: Band) -> Limits:
        """The count is an expectation, so the number already seen is itself uncertain. As a
        population runs out that fades from the lower limit, for in the end they are all there."""
        observation = band.observation
        middle, lean, rich = (each.found(self.draws) for each in band.completions)
        reach = band.z * MODEL_ERROR * middle
        below, above = band.z * _observed_errors(observation)
        undrawn = (
            (1 - self.draws / observation.population) / (1 - observation.share)
            if observation.population
            else 1
        )
        low = observation.fingerprint.observed - below * undrawn + np.minimum(lean, middle - reach)
        high = observation.fingerprint.observed + above + np.maximum(rich, middle + reach)
        return low, band.unless_open(high)

    def rarefied_limits(self, observation: Observation, z: float) -> Limits:
        sizes = np.unique(np.maximum(1, np.rint(RAREFIED_SHARES * observation.draws)))
        surprises = np.array([[downward_surprise(observation)], [1]])
        course, errors = self.at(sizes).rarefied_sum(observation, surprises)
        errors[:, -1] = _observed_errors(observation)
        limits = course - z * errors[0], course + z * errors[1]
        return rising(limits, course, self.rarefied(observation))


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

    def is_shown(self, observation: Observation) -> Any:
        return self.draws < observation.draws  # it takes one more draw to test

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


@dataclass(frozen=True, eq=False)
class Seen(Curve):
    """The number of elements expected at least `times` times in `draws` draws."""

    times: int

    name, is_count = "seen", True

    def terms(self, histogram: Histogram) -> Floats:
        draws = np.asarray(self.draws, float)[..., None]
        if not histogram.items:
            return _at_least(self.times, draws, np.minimum(histogram.probabilities, 1))
        from scipy.stats import hypergeom  # slow to load

        copies = np.rint(histogram.probabilities * histogram.items)
        if histogram.items < SUMMED_ITEMS:
            return hypergeom.sf(self.times - 1, histogram.items, copies, draws)
        fewer, more = np.minimum(copies, draws), np.maximum(copies, draws)
        return _at_least(self.times, fewer, more / histogram.items)

    def bounds(self, observation: Observation) -> Limits:
        most = np.where(self.draws < self.times, 0, observation.most_elements)
        return 0, most if observation.is_incidence else np.minimum(self.draws / self.times, most)

    def read(self, completion: Completion) -> Any:
        """Those that are there already, and those that the histogram expects to join them."""
        observation, histogram = completion.observation, completion.histogram
        now = self.at(observation.draws)
        count = now.rarefied(observation) + self.of(histogram) - now.of(histogram)
        return np.minimum(count, Distinct(self.draws).read(completion))

    def limits(self, band: Band) -> Limits:
        """A lean and a rich histogram can agree here by chance, so each element that is yet to
        join also counts as noise: the sample has shown it no more than a singleton."""
        observation, values = band.observation, [self.read(each) for each in band.completions]
        now, error = self.at(observation.draws).rarefied_sum(observation)
        joined = np.maximum(values[0] - now, 0)
        doubletons = observation.fingerprint.doubletons
        relative = JOINING_NOISE * (1 - observation.share) / (doubletons + 1)
        if observation.population:
            relative += COPIES_ERROR**2
        return widened(values, band.z * np.sqrt(error**2 + joined + relative * joined**2))


def _observed_errors(observation: Observation) -> Floats:
    """Below the number of elements seen, and above it."""
    return np.array(
        [observed_error(observation, downward_surprise(observation)), observed_error(observation)]
    )


def _at_least(times: int, trials: Floats, chance: Floats) -> Floats:
    """The binomial's upper tail."""
    return np.where(trials < times, 0, betainc(times, np.maximum(trials - times + 1, 1), chance))
