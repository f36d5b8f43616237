"""Random surveys: which elements occur in which sampling units."""

import numpy as np
from numpy.random import Generator

from unseen.arrays import Floats
from unseen.fingerprint import Fingerprint
from unseen.histogram import Histogram
from unseen.observation import Observation
from unseen.training.sources import log_uniform, normalised

MOST_ELEMENTS = 500  # a survey is simulated cell by cell
HABITATS = 3


def surveyed(
    source: Histogram, number: int, rng: Generator
) -> tuple[Histogram, list[Observation]]:
    """The chance of each element in a unit, and `number` samples of units."""
    chances = _chances(source, round(log_uniform(rng, 20, 500)), rng)
    units = len(chances)
    if rng.random() < 0.6:
        present = rng.random(chances.shape) < chances
        drawn = min(units - 1, max(2, round(units * log_uniform(rng, 0.02, 0.9))))
        truth = Histogram(present.mean(axis=0), np.ones(present.shape[1]), units)
        counts = [present[rng.permutation(units)[:drawn]].sum(axis=0) for _ in range(number)]
    else:
        drawn = max(2, round(units * log_uniform(rng, 0.02, 0.5)))
        truth = Histogram(chances.mean(axis=0), np.ones(chances.shape[1]))
        picks = (chances[rng.integers(units, size=drawn)] for _ in range(number))
        counts = [(rng.random(pick.shape) < pick).sum(axis=0) for pick in picks]
    occurring = truth.probabilities > 0
    truth = Histogram(truth.probabilities[occurring], truth.elements[occurring], truth.items)
    samples = [Fingerprint.from_counts(each) for each in counts if each.any()]
    return truth, [Observation(sample, drawn, truth.items, is_incidence=True) for sample in samples]


def _chances(source: Histogram, units: int, rng: Generator) -> Floats:
    """[unit, element]. Units differ in effort and habitat, and elements in how much they clump."""
    thinned = min(1, MOST_ELEMENTS / source.support_size())
    sizes = np.floor(source.elements * thinned + rng.random(len(source.elements))).astype(int)
    shares = np.repeat(source.probabilities, sizes) * rng.lognormal(0, 0.5, sizes.sum())
    shares = normalised(shares ** rng.uniform(0.6, 1), np.ones(len(shares))).probabilities

    liking = rng.normal(0, rng.uniform(0, 0.9), (HABITATS, len(shares)))
    logs = rng.normal(size=(units, HABITATS)) @ liking
    logs += rng.normal(0, rng.uniform(0.1, 1), (units, 1))
    rates = np.exp(logs)
    rates *= shares * len(shares) * log_uniform(rng, 3, 100) / rates.sum(axis=0)
    clumping = log_uniform(rng, 0.2, 5)  # the negative binomial's k
    return -np.expm1(-clumping * np.log1p(rates / clumping))
