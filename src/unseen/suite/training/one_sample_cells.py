"""Training data. A cell is a source and a sample size, with several samples and their truths."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from unseen.arrays import Floats
from unseen.estimators.posterior.evidence import NO_LIMIT, Evidence, evidence_of, features
from unseen.samples.observation import Observation
from unseen.samples.simulation import fingerprints
from unseen.sources.histogram import Histogram
from unseen.suite.synthetic import columns, sources, surveys
from unseen.suite.synthetic.grammar import kinds, survey
from unseen.suite.synthetic.grammar.kinds import observations
from unseen.suite.synthetic.recipes import Recipe
from unseen.suite.synthetic.sources import Source, log_uniform, one_of

SAMPLES = 8  # in a cell: enough for a rough mean squared error
ENDLESS = 1e5  # times the sample: what so many draws would find stands for richness
MOST_DRAWS = 1e12
EQUAL_COPIES_WEIGHT = 2  # of their estimates: database users know the right answer for these
THINNED_WEIGHT = 0.15  # of their estimates: the entropy of their source is known only roughly
KINDS = {kinds.source: 5, kinds.population: 3, kinds.survey: 2}  # of the grammar, with weights


class Cells(NamedTuple):
    """Arrays whose first axes are [cell, sample]."""

    inputs: Any
    evidence: Evidence
    entropy: Any  # in nats
    efforts: Any  # [4]: further draws, as multiples of the sample; the last finds everything
    distinct: Any  # [4]: after each of those
    missing_mass: Any  # [2]: after the first two
    point_weight: Any  # how much the estimates count; the limits always count in full


class Drawn(NamedTuple):
    source: Histogram
    samples: list[Observation]
    point_weight: float = 1
    is_exact: bool = False  # its richness is the truth, however rare its elements are


def mixture(folder: str, number: int, rng: Generator) -> Cells:
    """`folder` holds the corpus, of which only the entries whose role is `train` are used."""
    full = (each for each in _drawn(sources.real(folder), rng) if len(each.samples) >= SAMPLES)
    return _cells(list(itertools.islice(full, number)), rng)


def of_grammar(
    recipes: Sequence[Recipe], point_weight: float, rng: Generator
) -> tuple[list[Recipe], Cells]:
    """With the recipes that gave a full cell."""
    kept, found = [], []
    for recipe in recipes:
        source, samples = recipe.one_of("kind", KINDS)(recipe, SAMPLES + 1)
        if len(samples) >= SAMPLES:
            kept.append(recipe)
            found.append(Drawn(source, samples, point_weight, is_exact=True))
    return kept, _cells(found, rng)


def _cells(found: list[Drawn], rng: Generator) -> Cells:
    def by_cell(values: Any) -> Floats:
        return np.asarray(values, np.float32).reshape(len(found), SAMPLES, *np.shape(values)[1:])

    evidence = [evidence_of(sample) for each in found for sample in each.samples[:SAMPLES]]
    stacked = Evidence(*map(np.array, zip(*evidence, strict=True)))
    truths = zip(*(_truths(each, rng) for each in found), strict=True)
    answers = (np.array(each, np.float32) for each in truths)
    return Cells(by_cell(features(stacked)), Evidence(*map(by_cell, stacked)), *answers)


def _drawn(real: Source, rng: Generator) -> Iterator[Drawn]:
    """Each mapping gives the weight of each kind of source under one way of sampling."""
    endless: dict[Source, float] = {
        real: 40, sources.community: 16, sources.degrees: 13, sources.law: 18,
        sources.small_alphabet: 8, sources.library: 3, columns.column: 2,
    }  # fmt: skip
    finite: dict[Source, float] = {
        real: 38, sources.community: 10, sources.degrees: 11, columns.column: 35,
        columns.ordinary_column: 8,
    }  # fmt: skip
    surveyed: dict[Source, float] = {sources.community: 6, sources.degrees: 1, real: 2}

    def source_of(kinds: dict[Source, float]) -> Histogram:
        source = (kind := one_of(rng, kinds))(rng)
        has_hubs = kind not in (sources.law, sources.small_alphabet) and rng.random() < 0.1
        return sources.with_hubs(source, rng) if has_hubs else source

    ways: dict[Callable[[], Drawn], float] = {
        lambda: Drawn(*_with_replacement(source_of(endless), rng)): 48,
        lambda: Drawn(*_without_replacement(source_of(finite), rng)): 27,
        lambda: Drawn(*surveys.surveyed(source_of(surveyed), SAMPLES, rng)): 9,
        lambda: _of_equal_copies(rng): 7,
        lambda: _of_hashes(rng): 1.5,
        lambda: _of_reads(rng): 2,
        lambda: _in_pages(source_of(finite), rng): 1.5,
        lambda: _thinned(source_of({real: 3, sources.community: 1}), rng): 4,
    }
    while True:
        yield one_of(rng, ways)()


def _of_equal_copies(rng: Generator) -> Drawn:
    source, share = columns.equal_copies(rng)
    return Drawn(
        source,
        observations(source, share * (source.items or 0), SAMPLES + 1, rng),
        EQUAL_COPIES_WEIGHT,
    )


def _of_hashes(rng: Generator) -> Drawn:
    """Equally likely values, far too many to be seen, of which a few or many collide."""
    collisions = log_uniform(rng, 20, 1e5)
    n = collisions * log_uniform(rng, 30, 1e8)
    source = sources.uniform(n, rng)
    return Drawn(source, observations(source, np.sqrt(2 * n * collisions), SAMPLES, rng))


def _of_reads(rng: Generator) -> Drawn:
    """A library at the depths that are usual for its genome, where errors are most singletons."""
    genome = log_uniform(rng, 2000, 1e9)
    source = sources.library(rng, genome)
    return Drawn(source, observations(source, genome * log_uniform(rng, 0.3, 30), SAMPLES, rng))


def _in_pages(rows: Histogram, rng: Generator) -> Drawn:
    size = round(log_uniform(rng, 5, 300))
    pages = max(round((rows.items or 0) / size), 10)
    units = round(min(max(pages * log_uniform(rng, 0.002, 0.3), 3), survey.MOST_UNITS))
    design = survey.in_pages(
        rows, size, pages, units, 1 if rng.random() < 0.7 else rng.random(), rng
    )
    samples = (survey.drawn(design, rng) for _ in range(SAMPLES))
    return Drawn(design.truth, list(filter(None, samples)))


def _thinned(population: Histogram, rng: Generator) -> Drawn:
    """A small share of a population, given as if it were independent draws.

    That is a true sample of the source that the population came from. Drawing with replacement is
    not: it puts a floor under the probabilities, which a sequencing library does not have.
    """
    draws = max((population.items or 0) * log_uniform(rng, 0.003, 0.03), 30)
    found = fingerprints(population, min(draws, (population.items or 0) / 3), SAMPLES, rng)
    return Drawn(population, [Observation(each, each.draws) for each in found], THINNED_WEIGHT)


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


def _truths(drawn: Drawn, rng: Generator) -> tuple[Floats, ...]:
    source, first = drawn.source, drawn.samples[0]
    draws = np.array([[observation.draws] for observation in drawn.samples[:SAMPLES]], float)
    further = np.array([log_uniform(rng, 0.05, 6), 9, 99])
    efforts_to_last = np.full_like(draws, NO_LIMIT**0.5)
    if first.population:
        rest = first.population - draws
        parts = np.minimum(further * draws / rest, [0.3, 0.6, 0.9])
        sizes, efforts = draws + parts * rest, -np.log1p(-parts) * rest / draws
        last = np.full_like(draws, first.population)
    elif source.items:  # thinned, so the truth is known only as far as the population goes
        sizes = np.minimum(draws * (1 + further), source.items - 1)
        efforts, last = sizes / draws - 1, np.full_like(draws, source.items)
        efforts_to_last = last / draws - 1
    else:
        sizes, efforts = draws * (1 + further), further * np.ones_like(draws)
        last = draws * (NO_LIMIT if drawn.is_exact else ENDLESS)
    missing_mass = 1 - source.coverage(sizes[:, :2])
    if source.items and not first.population:  # the items that are left are the next draws
        missing_mass /= 1 - sizes[:, :2] / source.items
    return (
        np.full(SAMPLES, source.entropy(np.e)),
        np.hstack([efforts, efforts_to_last]),
        source.distinct(np.hstack([sizes, last])),
        missing_mass,
        np.full(SAMPLES, drawn.point_weight),
    )
