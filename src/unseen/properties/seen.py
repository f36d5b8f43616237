"""How many elements a sample finds several times."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betainc, xlog1py, xlogy

from unseen.arrays import Floats, Integers
from unseen.properties.base import Curve, widened
from unseen.properties.completion import Band, Completion
from unseen.properties.counts import Distinct
from unseen.results import Limits
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram
from unseen.sources.kernels import hypergeometric

NEAR = 0.01  # probabilities whose logs are this near are taken as one, which bounds the work
SUMMED_ITEMS = 10**5  # in a larger population a count is binomial, and SciPy's exact sum is slow


@dataclass(frozen=True, eq=False)
class Seen(Curve):
    """The number of elements expected at least `times` times in `draws` draws."""

    times: int

    name, is_count, counts_elements = "seen", True, True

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
        """Σ F_i·P(an element seen i times gains the rest in the further draws), from i = 0 up.

        Its probability has the histogram for a prior. Each term falls as `times` rises.
        """
        observation, histogram = completion.observation, completion.histogram.merged(NEAR)
        sample, chances = observation.fingerprint, histogram.probabilities
        short = sample.counts < self.times
        counts = np.r_[0, sample.counts[short]][:, None]
        logs = np.log(histogram.elements) + _log_likelihoods(observation, counts, chances)
        weights = np.exp(logs - logs.max(axis=1, keepdims=True))
        elements = np.r_[histogram.unseen(observation.draws).sum(), sample.frequencies[short]]
        weights *= (elements / weights.sum(axis=1))[:, None]  # [count, probability]: elements

        further = np.asarray(self.draws, float)[..., None, None] - observation.draws
        if observation.population:
            left = np.maximum(np.rint(chances * observation.population) - counts, 0)
            rest = observation.population - observation.draws
            gains = _at_least(
                self.times - counts,
                np.minimum(left, further),
                np.minimum(np.maximum(left, further) / rest, 1),
            )
        else:
            gains = _at_least(self.times - counts, further, np.minimum(chances, 1))
        count = sample.frequencies[~short].sum() + (weights * gains).sum(axis=(-2, -1))
        return np.minimum(count, Distinct(self.draws).read(completion))

    def limits(self, band: Band) -> Limits:
        """The three histograms can agree here by chance, so noise is added to their range: that of
        the elements which have enough draws already, Poisson noise in those which are yet to, and
        the error of reading those from a histogram."""
        observation, values = band.observation, [self.read(each) for each in band.completions]
        now, error = self.at(observation.draws).rarefied_sum(observation)
        gained = np.maximum(values[0] - now, 0)
        variance = error**2 + gained + (band.calibration[self.name] * gained) ** 2
        return widened(values, band.z * np.sqrt(variance))


def _log_likelihoods(observation: Observation, counts: Integers, chances: Floats) -> Floats:
    """[count, probability], up to a constant in each row. None is quite impossible, so a count
    that the histogram cannot explain keeps the prior."""
    draws = observation.draws
    if observation.population:
        copies = np.rint(chances * observation.population)
        possible = hypergeometric(counts, copies, draws, observation.population)
        return np.log(possible + 1e-300)
    return xlogy(counts, chances) + xlog1py(draws - counts, -np.minimum(chances, 1 - 1e-12))


def _at_least(times: Any, trials: Floats, chance: Floats) -> Floats:
    """The binomial's upper tail."""
    return np.where(trials < times, 0, betainc(times, np.maximum(trials - times + 1, 1), chance))
