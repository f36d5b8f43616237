"""How many elements there are, how many a sample finds, and how much of the mass they hold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betainc

from unseen.arrays import Floats
from unseen.completion import Completion
from unseen.histogram import Histogram
from unseen.noise import observed_error
from unseen.observation import Observation
from unseen.properties.base import Curve, Property, rising, widened
from unseen.result import Limits

REPEATS_FOR_A_LIMIT = 4  # with fewer repeats, no number of elements can be ruled out
JOINING_NOISE = 0.25  # the relative variance of those that join, over that of the doubletons
EXACT_ITEMS = 10**5  # in a larger population a count is binomial, and SciPy's exact sum is slow
# Shares of the sample at which the limits of rarefaction are worked out.
RAREFIED_SHARES = np.r_[0, np.geomspace(1e-6, 0.1, 11), np.linspace(0.2, 1, 7)]


class Richness(Property):
    """The number of elements in the source, or in the population."""

    name, is_count = "richness", True

    def of(self, histogram: Histogram) -> float:
        return histogram.support_size()

    def bounds(self, seen: Observation) -> Limits:
        return seen.fingerprint.observed, seen.most_elements

    def read(self, completion: Completion) -> float:
        return completion.richness

    def limits(self, completions: Sequence[Completion], deviations: float) -> Limits:
        low, high = super().limits(completions, deviations)
        seen = completions[0].seen
        if not seen.population and seen.fingerprint.repeats < REPEATS_FOR_A_LIMIT:
            high = math.inf
        return low, high if seen.fingerprint.repeats else math.inf


@dataclass(frozen=True, eq=False)
class Distinct(Curve):
    """The number of distinct elements expected in `draws` draws."""

    name, is_count = "distinct", True

    def terms(self, histogram: Histogram) -> Floats:
        return -np.expm1(histogram.log_missed(self.draws))

    def bounds(self, seen: Observation) -> Limits:
        most = seen.most_elements
        return (0, most) if seen.is_incidence else (1, np.minimum(self.draws, most))

    def read(self, completion: Completion) -> Any:
        count = completion.seen.fingerprint.observed + completion.found(self.draws)
        return np.minimum(count, completion.richness)

    def limits(self, completions: Sequence[Completion], deviations: float) -> Limits:
        """The count is an expectation, so the number already seen is itself uncertain. As a
        population runs out that fades from the lower limit, for in the end they are all there."""
        seen = completions[0].seen
        middle, lean, rich = (each.found(self.draws) for each in completions)
        noise = deviations * observed_error(seen)
        undrawn = (1 - self.draws / seen.population) / (1 - seen.share) if seen.population else 1
        low = seen.fingerprint.observed - noise * undrawn + np.minimum(lean, middle)
        high = seen.fingerprint.observed + noise + np.maximum(rich, middle)
        return low, high if seen.fingerprint.repeats else high + math.inf

    def rarefied_limits(self, seen: Observation, deviations: float) -> Limits:
        sizes = np.unique(np.maximum(1, np.rint(RAREFIED_SHARES * seen.draws)))
        course, errors = self.at(sizes).rarefied_sum(seen)
        errors[-1] = observed_error(seen)
        limits = course - deviations * errors, course + deviations * errors
        return rising(limits, course, self.rarefied(seen))


@dataclass(frozen=True, eq=False)
class Coverage(Curve):
    """The share of the mass that belongs to the elements seen in `draws` draws."""

    name = "coverage"

    def terms(self, histogram: Histogram) -> Floats:
        return histogram.shares * np.exp(histogram.log_missed(self.draws))

    def from_sum(self, total: Any) -> Any:
        return 1 - total

    def bounds(self, seen: Observation) -> Limits:
        return (self.draws / seen.population if seen.population else 0), 1

    def is_shown(self, seen: Observation) -> Any:
        return self.draws < seen.draws  # it takes one more draw to test

    def shown_terms(self, seen: Observation, own: Histogram) -> Floats:
        """Of the sample's other draws, the same share is new as of the source's other items."""
        draws = np.asarray(self.draws)[..., None]
        undrawn = 1 - draws / seen.population if seen.population else 1
        return self.terms(own) * undrawn / (1 - draws / seen.draws)

    def read(self, completion: Completion) -> Any:
        return 1 - completion.missing_mass(self.draws)

    def limits(self, completions: Sequence[Completion], deviations: float) -> Limits:
        return super().limits(completions, deviations)[::-1]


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
        if histogram.items < EXACT_ITEMS:
            return hypergeom.sf(self.times - 1, histogram.items, copies, draws)
        fewer, more = np.minimum(copies, draws), np.maximum(copies, draws)
        return _at_least(self.times, fewer, more / histogram.items)

    def bounds(self, seen: Observation) -> Limits:
        most = np.where(self.draws < self.times, 0, seen.most_elements)
        return 0, most if seen.is_incidence else np.minimum(self.draws / self.times, most)

    def read(self, completion: Completion) -> Any:
        """Those that are there already, and those that the histogram expects to join them."""
        seen, histogram = completion.seen, completion.histogram
        now = self.at(seen.draws)
        count = now.rarefied(seen) + self.of(histogram) - now.of(histogram)
        return np.minimum(count, Distinct(self.draws).read(completion))

    def limits(self, completions: Sequence[Completion], deviations: float) -> Limits:
        """A lean and a rich histogram can agree here by chance, so each element that is yet to
        join also counts as noise: the sample has shown it no more than a singleton."""
        seen, values = completions[0].seen, [self.read(each) for each in completions]
        now, error = self.at(seen.draws).rarefied_sum(seen)
        joined = np.maximum(values[0] - now, 0)
        relative = JOINING_NOISE / (seen.fingerprint.doubletons + 1) * (1 - seen.share)
        return widened(values, deviations * np.sqrt(error**2 + joined + relative * joined**2))


def _at_least(times: int, trials: Floats, chance: Floats) -> Floats:
    """The binomial's upper tail."""
    return np.where(trials < times, 0, betainc(times, np.maximum(trials - times + 1, 1), chance))
