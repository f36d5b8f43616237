"""What every property provides."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from unseen.arrays import Floats
from unseen.properties.completion import Band, Completion
from unseen.results import Limits
from unseen.samples.noise import effort_error, occurrences_variance, standard_error
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram

NEAR_COUNT = 0.1  # relative: a slope between two counts this near stands for that of the last draw


class Property:
    """`name` is what a method lists among its questions. Errors in a property that `is_count` are
    ratios, not differences."""

    name: ClassVar[str]
    is_count: ClassVar[bool] = False

    def of(self, histogram: Histogram) -> Any:
        """The true value."""
        raise NotImplementedError

    def bounds(self, observation: Observation) -> Limits:
        """The least and the most that it can be."""
        raise NotImplementedError

    def read(self, completion: Completion) -> Any:
        """The estimate."""
        raise NotImplementedError

    def limits(self, band: Band) -> Limits:
        return self.read(band.low), self.read(band.high)


@dataclass(frozen=True, eq=False)
class Curve(Property):
    """A property of a sample of `draws` draws that is, or follows from, a sum over elements."""

    draws: Any

    counts_elements: ClassVar[bool] = False

    def bounds(self, observation: Observation) -> Limits:
        """Those of a number of elements among the draws."""
        most = observation.most_elements
        return (0, most) if observation.is_incidence else (1, np.minimum(self.draws, most))

    def terms(self, histogram: Histogram) -> Floats:
        """[…, group]: what one element of each group adds to the sum."""
        raise NotImplementedError

    def from_sum(self, total: Any) -> Any:
        return total

    def of(self, histogram: Histogram) -> Any:
        return self.from_sum(self.terms(histogram) @ histogram.elements)

    def at(self, draws: Any) -> Self:
        return replace(self, draws=draws)

    def is_shown(self, observation: Observation) -> Any:
        """For each size, whether the sample alone estimates the sum without bias."""
        return self.draws <= observation.draws

    def shown_terms(self, observation: Observation, own: Histogram) -> Floats:
        """The terms of that estimate. `own` is the sample as a population."""
        return self.terms(own)

    def rarefied(self, observation: Observation) -> Any:
        own = observation.as_population()
        return self.from_sum(self.shown_terms(observation, own) @ own.elements)

    def rarefied_limits(self, observation: Observation, z: float) -> Limits:
        total, error = self.rarefied_sum(observation)
        ends = [self.from_sum(self.moved(total, side * z * error)) for side in (-1, 1)]
        return np.minimum(*ends), np.maximum(*ends)

    def moved(self, total: Any, change: Any) -> Any:
        """The sum, moved to a limit."""
        return total + change

    def rarefied_sum(self, observation: Observation, surprise: Any = 1) -> tuple[Any, Any]:
        """The sum and its standard error, which allows for so much of one more singleton."""
        sample = observation.fingerprint
        # What a last draw added is the slope from the count below, or from one that is near it.
        lone = np.diff(sample.counts, prepend=0) > NEAR_COUNT * sample.counts
        counts = np.unique(np.concatenate([[0, 1], sample.counts[lone] - 1, sample.counts]))
        places, elements = counts.searchsorted(sample.counts), np.zeros(len(counts))
        elements[places] = sample.frequencies
        terms = self.shown_terms(
            observation, Histogram(counts / observation.draws, elements, observation.draws)
        )
        effects = (np.diff(terms) / np.diff(counts))[..., places - 1]
        usual = effects @ (sample.counts * sample.frequencies) / sample.draws
        error = standard_error(observation, effects, surprise * (terms[..., 1] - usual))
        if observation.is_incidence:
            error = np.hypot(error, self._survey_error(observation, effects, usual))
        return terms @ elements, error

    def _survey_error(self, observation: Observation, effects: Floats, usual: Any) -> Any:
        """A survey's units hold a random number of occurrences. A count of elements rises with that
        number. Anything else changes as it would with so many more units, and with the shares."""
        undrawn = 1 - observation.share
        if self.counts_elements:
            return np.abs(usual) * math.sqrt(occurrences_variance(observation) * undrawn)
        own, fewer = observation.as_population(), self.at(self.draws - (self.draws > 1))
        step = (
            self.shown_terms(observation, own) - fewer.shown_terms(observation, own)
        ) @ own.elements
        by_size = step * self.draws * math.sqrt(observation.effort_variance * undrawn)
        return np.hypot(by_size, effort_error(observation, effects))


def widened(values: Sequence[Any], noise: Any) -> Limits:
    """Around the first of `values`: their range and the sampling noise, as independent errors."""
    value = values[0]
    below, above = value - np.min(values, axis=0), np.max(values, axis=0) - value
    return value - np.hypot(below, noise), value + np.hypot(above, noise)


def rising(limits: Limits, curve: Floats, at: Any) -> Limits:
    """Limits known at points along a rising `curve`, made to rise too, and read off `at` others.

    Each is lowered to the least of those after it: the truth is no higher there.
    """
    low, high = (np.minimum.accumulate(each[::-1])[::-1] for each in limits)
    return np.interp(at, curve, low), np.interp(at, curve, high)
