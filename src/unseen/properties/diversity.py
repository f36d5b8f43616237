"""Entropy, and Hill numbers: how many equally likely elements would be as diverse."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import binom, entr, stirling2

from unseen.arrays import Floats
from unseen.properties.base import Curve, Property
from unseen.properties.completion import Band, Completion
from unseen.properties.counts import Distinct
from unseen.results import Limits
from unseen.samples.noise import effort_error, occurrences_variance, standard_error
from unseen.samples.observation import Observation
from unseen.sources.expectations import expected, moments
from unseen.sources.histogram import Histogram

ANCHORS = (0, 1, 2, 3, 4, math.inf)  # the orders that a sample has its own estimates of
COARSE = 0.5  # probabilities whose logs are this near are one, where they only guide interpolation
TINY = 1e-300  # stands for a sum of 0, whose log or negative power does not exist


class Entropy(Property):
    """Shannon's, in nats."""

    name = "entropy"

    def of(self, histogram: Histogram) -> float:
        return histogram.entropy(math.e)

    def bounds(self, observation: Observation) -> Limits:
        """A population's is least if every item left is of the commonest element, and greatest if
        each is of a new one."""
        most = math.log(observation.most_elements)
        if not observation.population or observation.is_incidence:
            return 0, most
        sample, rest = observation.fingerprint, observation.population - observation.draws
        shown = entr(sample.counts / observation.population)
        top = entr((sample.counts[-1] + rest) / observation.population)
        total = shown @ sample.frequencies
        return total - shown[-1] + top, min(most, total + rest * entr(1 / observation.population))

    def read(self, completion: Completion) -> float:
        return completion.entropy

    def limits(self, band: Band) -> Limits:
        """A survey's shares also move with the effort of its units."""
        observation, value = band.observation, band.middle.entropy
        if not observation.is_incidence:
            return band.low.entropy, band.high.entropy
        sample = observation.fingerprint
        noise = band.z * effort_error(observation, -np.log(sample.counts) / sample.draws)
        return value - np.hypot(value - band.low.entropy, noise), value + np.hypot(
            band.high.entropy - value, noise
        )


@dataclass(frozen=True)
class Hill(Property):
    """(Σ p^q)^(1/(1 − q)) for the source itself, at an order q (Hill 1973)."""

    order: float

    name, is_count = "hill", True

    def of(self, histogram: Histogram) -> float:
        return math.exp(_renyi(histogram, self.order))

    def bounds(self, observation: Observation) -> Limits:
        return 1, observation.most_elements

    def read(self, completion: Completion) -> float:
        return self._interpolated(completion, completion.entropy, z=0, doubt=0, drift=0)

    def limits(self, band: Band) -> Limits:
        error = band.calibration[self.name]
        # A run has no estimates of its own above order 1, and is as unsure there as of its entropy.
        drift = error * (band.high.entropy - band.low.entropy)
        least, most = Entropy().limits(band)
        low = self._interpolated(band.low, least, -band.z, -band.z * error, -drift)
        return low, self._interpolated(band.high, most, band.z, band.z * error, drift)

    def _interpolated(
        self, completion: Completion, entropy: float, z: float, doubt: float, drift: float
    ) -> float:
        """Between the two nearest `ANCHORS`, in proportion to where the histogram's own number lies
        between its numbers at those orders. So the number never rises with the order.

        For a limit, `z` moves the anchors, `drift` those of a run, and `doubt` the log of the odds
        of that proportion.
        """
        known, ceiling = {}, math.inf
        for order in ANCHORS:
            known[order] = ceiling = min(
                ceiling, entropy if order == 1 else _anchor(completion, order, z, drift)
            )
            if order >= self.order:
                break
        if self.order in known:
            return math.exp(known[self.order])
        lower, higher = list(known)[-2:]
        ends = [_renyi(completion.histogram, order) for order in (higher, lower)]
        share = np.interp(_renyi(completion.histogram, self.order), ends, [0, 1])
        share = share * math.exp(doubt) / (1 - share + share * math.exp(doubt))
        return math.exp(known[higher] + share * (known[lower] - known[higher]))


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
        return np.maximum(total, TINY) ** (1 / (1 - self.order))

    def moved(self, total: Any, change: Any) -> Any:
        """A sum of powers is positive, so it moves by a factor."""
        return total + change if self.order == 1 else total * np.exp(np.minimum(change / total, 30))

    def _to_sum(self, number: Any) -> Any:
        return np.log(number) if self.order == 1 else number ** (1 - self.order)

    def read(self, completion: Completion) -> Any:
        now = self.at(completion.observation.draws).rarefied(completion.observation)
        number = self._between(now, Hill(self.order).read(completion), completion)
        return np.minimum(number, Distinct(self.draws).read(completion))

    def limits(self, band: Band) -> Limits:
        here = self.at(band.observation.draws)
        least, most = here.bounds(band.observation)
        low, high = np.clip(here.rarefied_limits(band.observation, band.z), least, most)
        last_low, last_high = Hill(self.order).limits(band)
        ends = [
            self._between(max(low, 1e-3), last_low, band.low),
            self._between(high, max(last_high, high), band.high),
        ]
        # As logs. Each limit is interpolated by its own histogram and may fall short, so it is at
        # least the sample's own noise away. The error of interpolating is then joined to it.
        value, now = np.log(self.read(band.middle)), np.log(here.rarefied(band.observation))
        fewest = np.minimum(ends[0], Distinct(self.draws).read(band.low))
        below = np.maximum(value - np.log(fewest), now - np.log(max(low, 1e-3)))
        above = np.maximum(np.log(ends[1]) - value, np.log(high) - now)
        reading = band.z * band.calibration["extrapolated_hill"] * (value - now)
        return np.exp(value - np.hypot(below, reading)), np.exp(value + np.hypot(above, reading))

    def _between(self, now: float, last: float, completion: Completion) -> Any:
        """Interpolate from the sample's own number to the source's, in proportion to how far the
        histogram's number has gone at that size. For order 2 this is exact, whatever the histogram.
        """
        histogram = completion.histogram.merged(COARSE)
        sizes = np.r_[completion.observation.draws, self.draws]
        sums = self.at(sizes).terms(histogram) @ histogram.elements
        if histogram.items:
            whole = self.at(histogram.items).terms(histogram) @ histogram.elements - sums[0]
        else:
            whole = self._to_sum(Hill(self.order).of(histogram)) - sums[0]
        gone = np.clip((sums[1:] - sums[0]) / (whole or 1), 0, 1).reshape(np.shape(self.draws))
        return self.from_sum((1 - gone) * self._to_sum(now) + gone * self._to_sum(last))


def _anchor(completion: Completion, order: float, z: float, drift: float) -> float:
    """The log of the Hill number at one of `ANCHORS` but 1, or a limit on it."""
    if order == 0:
        return math.log(completion.richness)
    if order == math.inf:  # the top count of many near-equal ones is too high, never too low
        return math.inf if z > 0 else -math.log(_top_share(completion, -z))

    def direct(z: float) -> float:
        return math.log(_power_sum(completion.observation, int(order), -z) + TINY) / (1 - order)

    if completion.observation.windows is None:
        return direct(z)
    # A run's own draws match too often, so they give only the noise.
    return max(_renyi(completion.histogram, order) + min(direct(z) - direct(0), 1) + drift, 0)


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


def _power_sum(observation: Observation, order: int, z: float) -> float:
    """Σ p^q for a whole q, without bias; or a limit on it.

    It is the chance that q draws match. Those from a population are taken to be put back, so they
    fall on j different items in a Stirling number of ways, and then those items must match.
    """
    per_draw = observation.fingerprint.draws / observation.draws
    if not observation.population:
        return _matching(observation, order, z) / per_draw**order
    chance = 0.0
    for items in range(1, order + 1):
        ways = stirling2(order, items, exact=True) * math.perm(observation.population, items)
        matching = _matching(observation, items, z)
        if (
            items == 1
        ):  # a draw always matches itself, but a survey's occurrences are a random number
            variance = occurrences_variance(observation) * (1 - observation.share)
            matching *= math.exp(z * math.sqrt(variance) / observation.fingerprint.draws)
        chance += ways / observation.population**order * matching
    return chance / per_draw**order


def _matching(observation: Observation, size: int, z: float) -> float:
    """The share of the sets of so many draws that are all of one element; or a limit on it."""
    sample = observation.fingerprint
    effects = binom(sample.counts - 1, size - 1)  # the sets that an element's last draw completed
    matches = effects @ (sample.counts * sample.frequencies) / size
    if z and size > 1:  # a count of rare events has a steady spread in its root
        # One draw unlike the others could complete a set, or undo as many as a usual draw makes.
        surprise = 1 if z > 0 else max(1, size * matches / sample.draws)
        error = math.hypot(
            standard_error(observation, effects, surprise), effort_error(observation, effects)
        )
        error /= 2 * math.sqrt(matches + 1)
        matches = max(math.sqrt(matches + (z > 0)) + z * error, 0) ** 2
    return matches / max(binom(observation.draws, size), 1)


def _top_share(completion: Completion, z: float) -> float:
    """The commonest element's share, or a limit on it."""
    observation, histogram = completion.observation, completion.histogram
    ranks = np.argsort(-histogram.shares)  # half an element will do, but not a sliver of one
    top = histogram.shares[ranks[histogram.elements[ranks].cumsum().searchsorted(0.5)]]
    error = math.sqrt((1 - observation.share) / observation.fingerprint.draws) / 2  # of the angle
    angle = math.asin(math.sqrt(min(top, 1))) + z * error
    return max(math.sin(min(max(angle, 0), math.pi / 2)) ** 2, TINY)
