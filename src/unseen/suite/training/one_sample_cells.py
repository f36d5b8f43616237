"""Training data. A cell is a source and a sample size, with several samples and their truths."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from unseen.arrays import Floats
from unseen.estimators.posterior.evidence import NO_LIMIT, Evidence, evidence_of, features
from unseen.samples.observation import Observation
from unseen.samples.simulation import fingerprints
from unseen.sources.histogram import Histogram
from unseen.suite.training import sources, surveys, tables
from unseen.suite.training.sources import Source, log_uniform, one_of

SAMPLES = 8  # in a cell: enough for a rough mean squared error
ENDLESS = 1e5  # times the sample: what so many draws would find stands for richness
MOST_DRAWS = 1e12


class Cells(NamedTuple):
    """Arrays whose first axes are [cell, sample]."""

    inputs: Any
    evidence: Evidence
    entropy: Any  # in nats
    efforts: Any  # [4]: further draws, as multiples of the sample; the last finds everything
    distinct: Any  # [4]: after each of those
    missing_mass: Any  # [2]: after the first two


def cells(folder: str, number: int, rng: Generator) -> Cells:
    """`folder` holds the corpus, of which only the entries whose role is `train` are used."""
    evidence: list[Evidence] = []
    truths: list[tuple[Floats, ...]] = []
    drawn = _drawn(sources.real(folder), rng)
    while len(truths) < number:
        source, samples = next(drawn)
        if len(samples) >= SAMPLES:
            samples = samples[:SAMPLES]
            evidence += map(evidence_of, samples)
            truths.append(_truths(source, samples, rng))

    def by_cell(values: Any) -> Floats:
        return np.asarray(values, np.float32).reshape(number, SAMPLES, *np.shape(values)[1:])

    stacked = Evidence(*map(np.array, zip(*evidence, strict=True)))
    answers = (np.array(each, np.float32) for each in zip(*truths, strict=True))
    return Cells(by_cell(features(stacked)), Evidence(*map(by_cell, stacked)), *answers)


def _drawn(real: Source, rng: Generator) -> Iterator[tuple[Histogram, list[Observation]]]:
    """Each mapping gives the weight of each kind of source under one way of sampling."""
    endless: dict[Source, float] = {
        real: 40, sources.community: 16, sources.degrees: 13, sources.law: 18,
        sources.small_alphabet: 8, sources.library: 3, tables.column: 2,
    }  # fmt: skip
    finite: dict[Source, float] = {
        real: 38, sources.community: 10, sources.degrees: 11, tables.column: 35,
        tables.ordinary_column: 8,
    }  # fmt: skip
    surveyed: dict[Source, float] = {sources.community: 6, sources.degrees: 1, real: 2}
    ways = [(_with_replacement, endless), (_without_replacement, finite), (None, surveyed)]
    while True:
        way, kinds = ways[one_of(rng, {0: 58, 1: 33, 2: 9})]
        kind = one_of(rng, kinds)
        source = kind(rng)
        if kind not in (sources.law, sources.small_alphabet) and rng.random() < 0.1:
            source = sources.with_hubs(source, rng)
        yield way(source, rng) if way else surveys.surveyed(source, SAMPLES, rng)


def _with_replacement(source: Histogram, rng: Generator) -> tuple[Histogram, list[Observation]]:
    n = source.support_size()
    if not source.items and n > 50:  # an endless tail does not count towards the size
        n = min(n, 5 * 2 ** source.entropy() if rng.random() < 0.6 else n)
    if n < 30:
        draws = log_uniform(rng, 3, 30 if rng.random() < 0.7 else 1000)
    elif rng.random() < 0.8:
        draws = n ** rng.uniform(0.52, 1.27 if not source.items else 1.15)
    else:
        draws = n * log_uniform(rng, 0.05, 300)
    # Now and then the same shape is sampled on a huge scale, where the data leave little doubt.
    scale = round(log_uniform(rng, 10, 1e7)) if n > 100 and rng.random() < 0.15 else 1
    source = Histogram(source.probabilities / scale, source.elements * scale)
    draws = min(draws * scale, MOST_DRAWS)
    support = _support(source, rng)
    found = fingerprints(source, draws, SAMPLES, rng)
    return source, [Observation(sample, sample.draws, None, support) for sample in found]


def _without_replacement(source: Histogram, rng: Generator) -> tuple[Histogram, list[Observation]]:
    items = source.items or 0
    least = max(2 / items, 5e-4 if rng.random() < 0.9 else 1e-6)
    share = log_uniform(rng, least, 0.3) if rng.random() < 0.88 else rng.uniform(0.2, 1)
    support = _support(source, rng)
    found = fingerprints(source, share * items, SAMPLES + 2, rng)
    kept = [sample for sample in found if sample.draws < items]
    return source, [Observation(sample, sample.draws, items, support) for sample in kept]


def _support(source: Histogram, rng: Generator) -> int | None:
    """Mostly none is given. One that is given is as often exact as it is a loose bound."""
    if rng.random() > 0.12:
        return None
    slack = 1 if rng.random() < 0.45 else np.exp(rng.exponential(2.5))
    return round(min(source.support_size() * slack, 1e18))


def _truths(source: Histogram, samples: list[Observation], rng: Generator) -> tuple[Floats, ...]:
    draws = np.array([[observation.draws] for observation in samples], float)
    further = np.array([log_uniform(rng, 0.05, 6), 9, 99])
    if source.items:
        rest = source.items - draws
        parts = np.minimum(further * draws / rest, [0.3, 0.6, 0.9])
        sizes, efforts = draws + parts * rest, -np.log1p(-parts) * rest / draws
        last = np.full_like(draws, source.items)
    else:
        sizes, efforts = draws * (1 + further), further * np.ones_like(draws)
        last = draws * ENDLESS
    entropy = np.full(len(samples), source.entropy(np.e))
    distinct = source.distinct(np.hstack([sizes, last]))
    efforts = np.hstack([efforts, np.full_like(draws, NO_LIMIT**0.5)])
    return entropy, efforts, distinct, 1 - source.coverage(sizes[:, :2])
