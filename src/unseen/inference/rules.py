"""What an interval must allow, whatever a method says. Each rule follows from the sample alone.

The other things that must hold are part of how an answer is built:

| What holds | Where |
|---|---|
| Up to the sample's size, every method agrees; a sample has one coverage | `answers` |
| In a run, those answers follow the order | `properties.windows` |
| `seen(t)` never rises with t | `properties.seen` |
| `total(p²)` is `1/hill(2)` | `properties.total`, which `answers` adds up |
| One more singleton at most doubles richness | `estimators.posterior.model` |
"""

import math
from typing import Any

import numpy as np

from unseen.properties import Coverage, Curve, Property, Richness, Total
from unseen.properties.counts import Distinct
from unseen.results import Limits
from unseen.samples.noise import poisson_limits
from unseen.samples.observation import Observation
from unseen.samples.pair import JointFingerprint
from unseen.sources.histogram import Histogram

ENDLESS = 1e30  # equally likely elements: no sample that there can be would see one of them twice


def allowed(
    asked: Property, observation: Observation[Any], limits: Limits, z: float, is_published: bool
) -> Limits:
    """The limits, widened as far as the rules need. A published interval keeps its lower limit."""
    low, high = limits
    if isinstance(asked, Richness) and not (observation.population or is_published):
        low = np.minimum(low, least_richness(observation, z))
    if isinstance(asked, Richness) and observation.population:
        low = np.floor(low)  # a population has a whole number of elements
    if isinstance(asked, Richness | Distinct) and observation.kind == "population":
        high = np.maximum(high, _with_strays(asked, observation, z))
    if isinstance(asked, Coverage) and observation.kind != "run":
        least, most = _coverage_by_poisson(asked, observation, z)
        low, high = np.minimum(low, least), np.maximum(high, most)

    is_beyond = asked.draws > observation.draws if isinstance(asked, Curve) else True
    has_no_repeat = is_beyond & (observation.fingerprint.repeats == 0)
    if isinstance(asked, Curve) and observation.support:  # more draws than that must repeat
        has_no_repeat = has_no_repeat & (asked.draws <= observation.support)
    if np.any(has_no_repeat):
        reached = _without_repeats(asked, observation)
        low = np.where(has_no_repeat, np.minimum(low, reached), low)
        high = np.where(has_no_repeat, np.maximum(high, reached), high)
    if observation.kind == "run" and observation.fingerprint.observed == 1:
        # A run of one value says nothing of what follows it.
        low, high = np.where(is_beyond, -math.inf, low), np.where(is_beyond, math.inf, high)
    return low, high


def least_richness(observation: Observation[Any], z: float) -> Any:
    """A lower limit that holds for any source: S + (1 − 1/k)·F_1²/(2·F_2) (Chao 1984).

    A run's draws depend on each other, so it shows only the elements that it has.
    """
    sample = observation.fingerprint
    if observation.kind == "run":
        return sample.observed
    unseen = _chao_bound(sample.singletons, sample.doubletons, z, observation.effort_variance)
    return sample.observed + (1 - 1 / observation.draws) * unseen / 2


def least_shared(pair: JointFingerprint, z: float) -> float:
    """The same for the elements that two sources share (Pan, Chao and Foissner 2009).

    Its terms are for those missed by the first sample, by the second, and by both.
    """
    (first, second), (factor_a, factor_b) = pair.counts.T, 1 - 1 / pair.draws

    def missed(once: Any, twice: Any) -> float:
        return float(_chao_bound(pair.frequencies @ once, pair.frequencies @ twice, z))

    by_first = missed((first == 1) & (second > 0), (first == 2) & (second > 0)) * factor_a / 2
    by_second = missed((second == 1) & (first > 0), (second == 2) & (first > 0)) * factor_b / 2
    by_both = (
        missed((first == 1) & (second == 1), (first == 2) & (second == 2)) * factor_a * factor_b / 4
    )
    return pair.seen_in_both + by_first + by_second + by_both


def _chao_bound(once: Any, twice: Any, z: float, effort_variance: float = 0) -> Any:
    """A lower limit on (E F_1)²/E F_2. Each count's exact limit is one error in its log, and the
    errors are joined as independent ones. One more is the noise in the number that is missed."""
    once, twice = np.maximum(once, 1e-9), np.maximum(twice, 0.5)
    fewest, most = poisson_limits(once, z)[0], poisson_limits(twice, z)[1]
    errors = (2 * np.log(once / np.maximum(fewest, 1e-300))) ** 2 + np.log(most / twice) ** 2
    bound = once**2 / twice * np.exp(-np.sqrt(errors + z**2 * effort_variance))
    return np.maximum(bound - z * np.sqrt(2 * bound), 0)


def _coverage_by_poisson(asked: Coverage, observation: Observation, z: float) -> Limits:
    """Up to the sample's size, coverage rests on two counts, either of which may be 0.

    The missing mass is E F_1/k, so its upper limit is at least the Poisson limit for F_1, over k.
    Only a `support` that was all seen allows less. Where repeats are few, each doubleton covers
    2/k of the mass.
    """
    sample, is_shown = observation.fingerprint, asked.is_shown(observation)
    missing = poisson_limits(sample.singletons, z)[1] / sample.draws * (1 - observation.share)
    least = 1 if observation.support == sample.observed else 1 - missing
    covered = 2 * poisson_limits(sample.doubletons, z)[1] / sample.draws * (1 - observation.share)
    most = (covered + observation.share) * asked.draws / observation.draws
    has_few_repeats = sample.singletons > 2 * sample.repeats
    return np.where(is_shown, least, 1), np.where(is_shown & has_few_repeats, most, 0)


def _with_strays(asked: Richness | Distinct, observation: Observation, z: float) -> Any:
    """A population's elements, if it has as many of one copy as its sample could well have missed:
    the Poisson limit for a count of 0, for each further sample of the same size."""
    draws = asked.draws if isinstance(asked, Distinct) else observation.population
    further = draws / observation.draws - 1
    return np.where(
        further > 0, observation.fingerprint.observed + poisson_limits(0, z)[1] * further, 0
    )


def _without_repeats(asked: Property, observation: Observation[Any]) -> Any:
    """The value for a source that never repeats, or as seldom as the support lets it. A sample
    with no repeat cannot rule that source out."""
    per_draw = observation.fingerprint.draws / observation.draws if observation.is_incidence else 1
    elements = min((observation.population or ENDLESS) * per_draw, observation.support or math.inf)
    if elements >= ENDLESS and not isinstance(asked, Curve | Total):
        return math.inf
    source = Histogram(
        np.array([per_draw / elements]), np.array([elements], float), observation.population
    )
    return asked.of(source)
