"""From a shape, which is about the unseen elements, to a histogram of all of them."""

import math

import numpy as np
from scipy.special import entr

from unseen.arrays import Floats, summed
from unseen.estimators.posterior.evidence import SINGLE_COUNTS
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram

EXPLAINED_COUNTS = np.arange(1, 13)  # a higher count is near enough to its own expectation
MANY = 10  # elements at one count: fewer are explained only at the counts that training checks
NEGLIGIBLE = 1e-9  # of the elements, and of the mass
FIRM_COUNT = 3  # an element with this expected count moves half as far as a very rare one
# The log of the shrinkage runs from spreading probabilities far apart, to making them equal.
LOG_SHRINKAGES = (-20.0, 30.0)


def histogram_of(
    observation: Observation, rates: Floats, unseen: Floats, entropy: float, richness: float
) -> Histogram:
    """One of that shape and richness that has, as nearly as it can, that entropy in nats."""
    expected_counts, elements = _with_seen_elements(observation, rates, unseen)
    if total := unseen.sum():
        elements[: len(rates)] += unseen / total * (richness - observation.fingerprint.observed)
    masses = elements * expected_counts
    kept = (elements > NEGLIGIBLE * elements.sum()) | (masses > NEGLIGIBLE * masses.sum())
    shares, elements = expected_counts[kept] / observation.draws, elements[kept]
    probabilities = _with_entropy(observation, shares, elements, entropy)
    if observation.population:
        return _in_whole_copies(
            probabilities * observation.population, elements, observation.population
        )
    order = np.argsort(probabilities)
    return Histogram(probabilities[order], elements[order])


def _with_seen_elements(
    observation: Observation, rates: Floats, unseen: Floats
) -> tuple[Floats, Floats]:
    """Expected counts, and the seen elements at each. An element with a low count is
    shared out among the shape's points. Those that the shape does not account for stay put."""
    sample = observation.fingerprint
    is_common = (sample.counts <= EXPLAINED_COUNTS[-1]) & (sample.frequencies >= MANY)
    low = is_common | (sample.counts <= SINGLE_COUNTS)
    left = np.maximum(rates - observation.odds * (EXPLAINED_COUNTS[:, None] - 1), 0)
    allowed = _allowed_by_counts(observation, rates, unseen)
    accounted = allowed * np.cumprod(left / EXPLAINED_COUNTS[:, None], axis=0)
    accounted = accounted[sample.counts[low] - 1]
    totals = accounted.sum(axis=1) + 1e-300
    shared_out = np.minimum(sample.frequencies[low], totals + 2 * np.sqrt(totals))
    staying = sample.frequencies.astype(float)
    staying[low] -= shared_out

    # A rate is the odds on the element, times the draws. A population's items are not put back.
    own = rates * (1 - observation.share)
    expected_counts = np.r_[np.minimum(own, observation.draws), sample.counts]
    return expected_counts, np.r_[(shared_out / totals) @ accounted, staying]


def _allowed_by_counts(observation: Observation, rates: Floats, unseen: Floats) -> Floats:
    """The unseen elements at each rate λ, but no more than the sample's counts allow.

    An element is missed with the chance e^(−λ), so U unseen elements imply U·e^λ in all. Over half
    of those would have counts within √λ of λ. So U is at most twice the elements with such counts,
    times e^(−λ). Without this cap, a tiny weight at a high rate would imply thousands of common
    elements.
    """
    sample, expected = observation.fingerprint, rates * (1 - observation.share)
    reach = np.sqrt(expected) + 0.5
    totals = np.r_[0, sample.frequencies.cumsum()]
    first, last = (sample.counts.searchsorted(expected + side * reach) for side in (-1, 1))
    most = 2 * (totals[last] - totals[first]) * np.exp(-expected)
    return np.where(expected > reach, np.minimum(unseen, most), unseen)


def _with_entropy(
    observation: Observation, probabilities: Floats, elements: Floats, entropy: float
) -> Floats:
    """Shrink the logs of the probabilities towards their mean, or spread them, to give that
    entropy.

    Counts are more spread out than probabilities, so taken as they are they give too little
    entropy. A high count is surer, and is shrunk less. Spreading multiplies every log by one
    factor, for only then is the entropy sure to fall. In a population every element keeps at least
    one item.
    """
    from scipy.optimize import brentq  # slow to load

    mass = observation.fingerprint.draws / observation.draws
    floor = 1 / observation.population if observation.population else 0
    spare = max(mass - floor * elements.sum(), 0)
    above = np.maximum(probabilities - floor, 1e-9 * probabilities)
    logs = np.log(above / np.average(above, weights=elements))
    firmness = 1 + probabilities * observation.draws / FIRM_COUNT

    def moved(log_shrinkage: float) -> Floats:
        shrinkage = math.exp(log_shrinkage)
        powers = firmness / (firmness + shrinkage - 1) if shrinkage > 1 else 1 - log_shrinkage
        weights = np.exp(logs * powers - (logs * powers).max())
        return floor + weights * (spare / (elements @ weights))

    def excess(log_shrinkage: float) -> float:
        return float(elements @ entr(moved(log_shrinkage) / mass)) - entropy

    at_rest = excess(0)
    log_shrinkage = (
        LOG_SHRINKAGES[0] if at_rest > 0 else LOG_SHRINKAGES[1]
    )  # if the entropy is out of reach
    if at_rest * excess(log_shrinkage) <= 0:
        log_shrinkage = brentq(excess, 0, log_shrinkage, xtol=1e-7)
    found = np.clip(moved(log_shrinkage), math.ulp(0), 1)
    # A fraction of an element can be given a chance above 1. What it cannot hold goes to the rest.
    if (is_full := found == 1).any() and not is_full.all():
        left = mass - elements[is_full].sum()
        found[~is_full] *= max(left, math.ulp(0)) / (elements[~is_full] @ found[~is_full])
    return np.minimum(found, 1)


def _in_whole_copies(copies: Floats, elements: Floats, items: int) -> Histogram:
    """Share each group between the whole numbers on either side, which keeps its items."""
    below = np.floor(copies + 1e-9)
    upper = elements * np.maximum(copies - below, 0)
    whole, places = np.unique(np.r_[below, below + 1], return_inverse=True)
    merged = summed(places, np.r_[elements - upper, upper])
    kept = (merged > 0) & (whole <= items)
    return Histogram(whole[kept] / items, merged[kept], items)
