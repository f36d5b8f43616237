"""Entropy, and Hill numbers: how many equally likely elements would be as diverse."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import binom, entr

from unseen.arrays import Floats
from unseen.completion import Completion
from unseen.histogram import Histogram
from unseen.noise import standard_error
from unseen.observation import Observation
from unseen.properties.base import Curve, Property
from unseen.properties.counts import Richness
from unseen.result import Limits
from unseen.subsampling import expected, moments

ANCHORS = (math.inf, 4, 3, 2, 1, 0)  # the orders that a sample has its own estimates of
COURSE_STEP = 0.5  # probabilities whose logs are this near take much the same course
TINY = 1e-300  # stands for a sum of 0, whose log or negative power does not exist


class Entropy(Property):
    """Shannon's, in nats."""

    name = "entropy"

    def of(self, histogram: Histogram) -> float:
        return histogram.entropy(math.e)

    def bounds(self, seen: Observation) -> Limits:
        """A population's is least if every item left is of the commonest element, and greatest if
        each is of a new one."""
        most = math.log(seen.most_elements)
        if not seen.population or seen.is_incidence:
            return 0, most
        sample, rest = seen.fingerprint, seen.population - seen.draws
        shown = entr(sample.counts / seen.population)
        top = entr((sample.counts[-1] + rest) / seen.population)
        total = shown @ sample.frequencies
        return total - shown[-1] + top, min(most, total + rest * entr(1 / seen.population))

    def read(self, completion: Completion) -> float:
        return completion.entropy

    def limits(self, completions: Sequence[Completion], deviations: float) -> Limits:
        low, high = super().limits(completions, deviations)
        return low, high if completions[0].seen.fingerprint.repeats else math.inf


@dataclass(frozen=True)
class Hill(Property):
    """(Σ p^q)^(1/(1 − q)) for the source itself, at an order q (Hill 1973)."""

    order: float

    name, is_count = "hill", True

    def of(self, histogram: Histogram) -> float:
        return math.exp(_renyi(histogram, self.order))

    def bounds(self, seen: Observation) -> Limits:
        return 1, seen.most_elements

    def read(self, completion: Completion, deviations: float = 0) -> float:
        """The histogram gives the course between the orders that the sample estimates directly.

        So the number never rises with the order. `deviations` moves those estimates to a limit.
        """
        # Each is held to those of lower order, so those of higher order need not be worked out.
        above = sum(order > self.order for order in ANCHORS)
        needed = ANCHORS[above:] if self.order in ANCHORS else ANCHORS[above - 1 :]
        ordered = np.minimum.accumulate([_anchor(completion, q, deviations) for q in needed[::-1]])
        if self.order in ANCHORS:
            return math.exp(ordered[-1])
        *course, place = (_renyi(completion.histogram, q) for q in (*needed[:2], self.order))
        return math.exp(np.interp(place, course, ordered[:-3:-1]))

    def limits(self, completions: Sequence[Completion], deviations: float) -> Limits:
        _, lean, rich = completions
        low, high = self.read(lean, -deviations), self.read(rich, deviations)
        unlimited = self.order < 1 and Richness().limits(completions, deviations)[1] == math.inf
        return low, math.inf if unlimited or not lean.seen.fingerprint.repeats else high


@dataclass(frozen=True, eq=False)
class SampleHill(Curve):
    """The Hill number of the expected counts in `draws` draws (Chao et al. 2014), for q > 0."""

    order: float

    name, is_count = "hill", True

    def terms(self, histogram: Histogram) -> Floats:
        draws = np.asarray(self.draws, float)[..., None]
        occurrences = draws * (histogram.elements @ histogram.probabilities)
        if self.order == 2:
            means, variances = moments(histogram, self.draws)
            return (means**2 + variances) / occurrences**2
        if self.order == 1:
            means = draws * histogram.probabilities
            own = expected(lambda counts, _: counts * np.log(counts + TINY), histogram, self.draws)
            return (means * np.log(occurrences) - own) / occurrences
        powers = expected(lambda counts, _: counts**self.order, histogram, self.draws)
        return powers / occurrences**self.order

    def from_sum(self, total: Any) -> Any:
        if self.order == 1:
            return np.exp(total)
        return np.maximum(total, 1e-30**self.order + TINY) ** (1 / (1 - self.order))

    def _to_sum(self, number: Any) -> Any:
        return np.log(number) if self.order == 1 else number ** (1 - self.order)

    def bounds(self, seen: Observation) -> Limits:
        most = seen.most_elements
        return (0, most) if seen.is_incidence else (1, np.minimum(self.draws, most))

    def read(self, completion: Completion) -> Any:
        now = self.at(completion.seen.draws).rarefied(completion.seen)
        return self._between(now, Hill(self.order).read(completion), completion)

    def limits(self, completions: Sequence[Completion], deviations: float) -> Limits:
        _, lean, rich = completions
        now = self.at(lean.seen.draws).rarefied_limits(lean.seen, deviations)
        least, most = self.at(lean.seen.draws).bounds(lean.seen)
        low, high = np.clip(now, max(least, 1e-3), most)
        source = Hill(self.order)
        return (
            self._between(low, source.read(lean, -deviations), lean),
            self._between(high, source.read(rich, deviations), rich),
        )

    def _between(self, now: float, last: float, completion: Completion) -> Any:
        """Leave from the sample's own number and end at the source's, by the histogram's course.
        For order 2 that course is the exact one, whatever the histogram."""
        histogram = completion.histogram.merged(COURSE_STEP)
        sizes = np.r_[completion.seen.draws, self.draws]
        sums = self.at(sizes).terms(histogram) @ histogram.elements
        if histogram.items:
            whole = self.at(histogram.items).terms(histogram) @ histogram.elements - sums[0]
        else:
            whole = self._to_sum(Hill(self.order).of(histogram)) - sums[0]
        gone = np.clip((sums[1:] - sums[0]) / (whole or 1), 0, 1).reshape(np.shape(self.draws))
        return self.from_sum((1 - gone) * self._to_sum(now) + gone * self._to_sum(last))


def _anchor(completion: Completion, order: float, deviations: float) -> float:
    """The log of the Hill number at one of `ANCHORS`, or a limit on it."""
    if order == 0:
        return math.log(completion.richness)
    if order == 1:
        return completion.entropy
    if order == math.inf:
        return -math.log(_top_share(completion, -deviations))
    return math.log(_power_sum(completion.seen, int(order), -deviations) + TINY) / (1 - order)


def _renyi(histogram: Histogram, order: float) -> float:
    """The log of the Hill number."""
    shares = histogram.shares
    top = shares.max()
    if abs(order - 1) < 1e-8:
        return histogram.entropy(math.e)
    if order == math.inf:
        return -math.log(top)
    relative = histogram.elements @ (shares / top) ** order  # the powers alone could underflow
    return (math.log(relative) + order * math.log(top)) / (1 - order)


def _power_sum(seen: Observation, order: int, deviations: float) -> float:
    """Σ p^q for a whole q, without bias, from the sets of q draws that match; or a limit on it."""
    sample = seen.fingerprint
    effects = binom(sample.counts - 1, order - 1)  # the sets that an element's last draw completed
    matches = effects @ (sample.counts * sample.frequencies) / order
    if deviations:  # a count of rare events has a steady spread on the scale of its root
        error = float(standard_error(seen, effects, 1)) / 2 / math.sqrt(matches + 1)
        matches = max(math.sqrt(matches + (deviations > 0)) + deviations * error, 0) ** 2
    chance = matches / max(binom(seen.draws, order), 1) * (seen.draws / sample.draws) ** order
    if not seen.population:
        return chance
    # Draws from a population never meet the same item twice, but the powers of its shares do.
    lower = _power_sum(seen, order - 1, deviations) if order > 2 else seen.draws / sample.draws
    again = min(binom(order, 2) / seen.population, 1) * (seen.draws / sample.draws) ** (order > 2)
    return (1 - again) * chance + again * lower


def _top_share(completion: Completion, deviations: float) -> float:
    """The commonest element's share, or a limit on it."""
    seen, histogram = completion.seen, completion.histogram
    order = np.argsort(-histogram.shares)  # half an element will do, but not a sliver of one
    top = histogram.shares[order[histogram.elements[order].cumsum().searchsorted(0.5)]]
    error = math.sqrt((1 - seen.share) / seen.fingerprint.draws) / 2  # of the angle
    angle = math.asin(math.sqrt(min(top, 1))) + deviations * error
    return max(math.sin(min(max(angle, 0), math.pi / 2)) ** 2, TINY)
