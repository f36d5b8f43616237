"""Random surveys: a population's items, clumped into sampling units that differ in richness."""

import numpy as np
from numpy.random import Generator

from unseen.arrays import Floats, Integers
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram
from unseen.suite.synthetic.sources import log_uniform

MOST_ELEMENTS = 4000  # a survey is simulated element by element
RARE = 8  # units: an element in no more is found mostly in the rich ones


def surveyed(
    population: Histogram, number: int, rng: Generator
) -> tuple[Histogram, list[Observation]]:
    """The chance of each element in a unit, and `number` samples of units."""
    units = round(log_uniform(rng, 20, 1500))
    occupied = _occupied(population, units, rng)
    is_finite = rng.random() < 0.65
    drawn = round(units * log_uniform(rng, 0.02, 0.9 if is_finite else 0.4))
    drawn = min(max(drawn, 2), units - 1)

    richness = rng.lognormal(0, log_uniform(rng, 0.2, 1.4), units)
    per_occurrence = 1 if rng.random() < 0.3 else log_uniform(rng, 1, 50)
    items = occupied.sum() / units * per_occurrence if rng.random() < 0.4 else None
    population_units = units if is_finite else None
    samples = []
    for _ in range(number):
        # To the rare elements, a sample of rich units is as good as a larger one.
        efforts = rng.choice(richness, drawn, replace=not is_finite) / richness.mean()
        worth = efforts.sum()
        sizes = np.floor(np.where(occupied <= RARE, worth, drawn) + rng.random(len(occupied)))
        sizes = np.minimum(sizes.astype(np.int64), units)
        if is_finite:
            counts = rng.hypergeometric(occupied, units - occupied, sizes)
        else:
            counts = rng.binomial(sizes, occupied / units)
        if counts.any():
            sample = Fingerprint.from_counts(np.minimum(counts, drawn))
            held = None if items is None else unit_items(efforts * items, sample)
            samples.append(Observation(sample, drawn, population_units, None, None, True, held))

    values, elements = np.unique(occupied, return_counts=True)
    truth = Histogram(values / units, elements.astype(float), population_units)
    return truth, samples


def unit_items(expected: Floats, sample: Fingerprint) -> tuple[int, ...]:
    """Whole numbers near those, and enough of them for the sample's occurrences."""
    return tuple(
        np.ceil(expected * max(1, sample.draws / float(expected.sum()))).astype(int).tolist()
    )


def _occupied(population: Histogram, units: int, rng: Generator) -> Integers:
    """For each element, the units that it is in. Its items come in clumps, which may share one."""
    thinned = min(1, MOST_ELEMENTS / population.support_size())
    sizes = np.ceil(population.elements * thinned - rng.random(len(population.elements)) * 0.99)
    copies = np.repeat(population.probabilities * (population.items or 0), sizes.astype(np.int64))
    if len(copies) < 2:
        copies = np.ones(2)
    if rng.random() < 0.15:  # a small, well-known fauna, with few that are rare
        copies = copies[copies >= np.quantile(copies, rng.uniform(0.2, 0.7))]
    clumped = rng.beta(8, log_uniform(rng, 0.3, 5), len(copies))  # the clumps, as a power of items
    further = rng.poisson(np.maximum(copies**clumped - 1, 0) * rng.uniform(0.5, 1))
    return 1 + rng.binomial(units - 1, -np.expm1(-further / units))
