"""Random sources to train on: real ones perturbed, laws, and communities.

The ranges are meant to be wide, not right: the model learns to tell from a sample which kind of
source it has before it. Elements are held in groups of equal probability, so size costs nothing.
"""

import math
from collections.abc import Callable, Mapping

import numpy as np
from numpy.random import Generator
from scipy.special import gammainccinv, ndtri

from unseen.arrays import Floats, summed
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.simulation import fingerprints
from unseen.sources.histogram import Histogram
from unseen.suite import corpus

Source = Callable[[Generator], Histogram]

RANK_STEP = 1.12  # each group of ranks reaches this much further than the last
COPIES_STEP = 0.06  # numbers of copies whose logs are this near share a group


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def one_of[Choice](rng: Generator, weights: Mapping[Choice, float]) -> Choice:
    running = np.cumsum(list(weights.values()))
    return list(weights)[running.searchsorted(rng.uniform(0, running[-1]))]


def normalised(weights: Floats, elements: Floats) -> Histogram:
    kept = (weights > 0) & (elements > 0)
    return Histogram(weights[kept] / (weights @ elements), elements[kept].astype(float))


def mixed(first: Histogram, second: Histogram, share: float) -> Histogram:
    """On disjoint elements, with that share of the mass in the second."""
    weights = np.r_[first.probabilities * (1 - share), second.probabilities * share]
    return normalised(weights, np.r_[first.elements, second.elements])


def population_of(copies: Floats, elements: Floats) -> Histogram:
    """A finite population, with near numbers of copies merged."""
    kept = (copies >= 1) & (elements > 0)
    _, groups = np.unique(np.rint(np.log(copies[kept]) / COPIES_STEP), return_inverse=True)
    sizes = summed(groups, elements[kept])
    merged = np.rint(summed(groups, copies[kept] * elements[kept]) / sizes)
    items = round(float(merged @ sizes))
    return Histogram(merged / items, sizes, items)


def collected(source: Histogram, items: float, rng: Generator) -> Histogram:
    """A population of about so many draws from a source, as any real body of data is."""
    (census,) = fingerprints(source, max(items, 50), 1, rng)
    return population_of(1.0 * census.counts, 1.0 * census.frequencies)


def union(first: Histogram, second: Histogram) -> Histogram:
    """Two populations with no element in common, as one."""
    copies = [np.rint(part.probabilities * (part.items or 0)) for part in (first, second)]
    return population_of(np.concatenate(copies), np.r_[first.elements, second.elements])


def real(folder: str) -> Source:
    """The populations of a corpus whose role is `train`, perturbed and at times two together."""
    censuses = corpus.populations(folder)
    chances = corpus.training_chances(folder, "populations")

    def one(rng: Generator) -> Histogram:
        return perturbed(censuses[one_of(rng, chances)], rng)

    def population(rng: Generator) -> Histogram:
        if (choice := rng.random()) < 0.1:
            return union(one(rng), one(rng))
        if choice < 0.3:
            return between(one(rng), one(rng), rng.uniform(-0.2, 0.5), rng)
        return one(rng)

    return population


def between(first: Histogram, second: Histogram, weight: float, rng: Generator) -> Histogram:
    """A population whose curve of log copies against log rank lies between those of two others, or
    for a negative weight beyond the first's."""
    n = first.support_size() ** (1 - weight) * second.support_size() ** weight
    places, sizes = ranks(max(n, 30))
    heights = np.log(places) / math.log(max(n, 30))

    def log_copies(population: Histogram) -> Floats:
        last_ranks = np.cumsum(population.elements[::-1])
        groups = last_ranks[:-1].searchsorted(last_ranks[-1] ** heights)
        return np.log(population.probabilities[::-1][groups] * (population.items or 0))

    copies = np.exp((1 - weight) * log_copies(first) + weight * log_copies(second))
    return population_of(np.maximum(1, np.floor(copies + rng.random(len(copies)))), sizes)


def perturbed(census: Fingerprint, rng: Generator) -> Histogram:
    """A real population: at times steeper or flatter, with other numbers of elements or items."""
    copies, elements = 1.0 * census.counts, 1.0 * census.frequencies
    if rng.random() < 0.6:
        copies = np.maximum(1, np.floor(copies ** rng.normal(1, 0.1) + rng.random(len(copies))))
    if rng.random() < 0.6:
        factor = max(math.exp(rng.normal(-0.5, 1.3)), 60 / census.observed)
        elements = 1.0 * rng.poisson(elements * factor)
    population = population_of(copies, elements)
    if rng.random() < 0.3 and (items := population.items or 0) > 3000:
        return collected(population, log_uniform(rng, max(1500, items / 30), items), rng)
    return population


def ranks(n: float) -> tuple[Floats, Floats]:
    """The middle rank and the size of groups that cover ranks 1 to n, finest at both ends."""
    half = np.floor(RANK_STEP ** np.arange(math.log(n / 2 + 1, RANK_STEP)))
    edges = np.unique(np.r_[0, half, round(n) - half[::4], round(n)])
    return (edges[1:] + edges[:-1] + 1) / 2, np.diff(edges)


def quantiles(n: float, rng: Generator) -> tuple[Floats, Floats]:
    """The upper-tail chances of n random values, in groups, and the groups' sizes."""
    _, sizes = ranks(n)
    gaps = rng.gamma(np.append(sizes, 1))
    places = np.cumsum(gaps)[:-1] - gaps[:-1] * (sizes - 1) / (2 * sizes)
    return places / gaps.sum(), sizes


def uniform(n: float, rng: Generator) -> Histogram:
    return normalised(np.ones(1), np.array([round(n)]))


def levels(n: float, rng: Generator) -> Histogram:
    """Two uniform parts."""
    few = max(1, n * log_uniform(rng, 0.03, 0.6))
    return mixed(uniform(n, rng), uniform(few, rng), rng.uniform(0.2, 0.8))


def zipf(n: float, rng: Generator) -> Histogram:
    places, sizes = ranks(n)
    if rng.random() < 0.7:
        return normalised(places ** -rng.triangular(0.2, 0.85, 1.5), sizes)
    return normalised((places + log_uniform(rng, 1, 100)) ** -rng.uniform(0.7, 2), sizes)


def geometric(n: float, rng: Generator) -> Histogram:
    """Probabilities that fall by e every n ranks, in steps of a fifth of that."""
    size = max(1, round(n / 5))
    return normalised(np.exp(-np.arange(100) * size / n), np.full(100, size))


def gamma(n: float, rng: Generator) -> Histogram:
    chances, sizes = quantiles(n, rng)
    return normalised(gammainccinv(log_uniform(rng, 0.2, 10), chances), sizes)


def lognormal(n: float, rng: Generator) -> Histogram:
    return _skewed(n, rng.uniform(0.15, 2.3), rng.normal(0, 0.2), rng)


def _skewed(n: float, deviation: float, skew: float, rng: Generator) -> Histogram:
    """Log probabilities that are normal but for a longer upper or, if negative, lower tail."""
    chances, sizes = quantiles(n, rng)
    normal = -ndtri(chances)
    logs = deviation * (normal + skew * (np.sqrt(normal**2 + 1) - 1))
    return normalised(np.exp(logs - logs.max()), sizes)


LAWS: dict[Callable[[float, Generator], Histogram], float] = {
    uniform: 2.2, levels: 1.8, zipf: 3.5, geometric: 1.8, gamma: 1, lognormal: 1,
}  # fmt: skip


def law(rng: Generator, n: float | None = None) -> Histogram:
    """A textbook distribution, or a mixture of two."""
    n = n or log_uniform(rng, 300, 1e6)
    source = one_of(rng, LAWS)(n, rng)
    if rng.random() < 0.25:
        other = one_of(rng, LAWS)(n * log_uniform(rng, 0.2, 5), rng)
        return mixed(source, other, rng.uniform(0.15, 0.85))
    return source


def small_alphabet(rng: Generator) -> Histogram:
    n = round(log_uniform(rng, 2, 14))
    return normalised(rng.lognormal(0, rng.uniform(0, 2), n), np.ones(n))


def community(rng: Generator) -> Histogram:
    """A survey of species, or of microbes: a few dominate, and many are rare."""
    if rng.random() < 0.6:
        n, skew = log_uniform(rng, 50, 400), rng.normal(-0.2, 0.2)
    else:  # microbes are more numerous, and their commonest stand out more
        n, skew = log_uniform(rng, 120, 6000), rng.normal(0.05, 0.25)
    source = _skewed(n, rng.triangular(1.1, 2.3, 3.6), skew, rng)
    return collected(source, max(1500, n * log_uniform(rng, 8, 600)), rng)


def degrees(rng: Generator) -> Histogram:
    """Links of each node, or rows of each value: from nearly even to heavy-tailed."""
    n = math.exp(rng.triangular(math.log(80), math.log(2000), math.log(1e5)))
    source = _skewed(n, rng.triangular(0.2, 1.2, 2.4), rng.normal(-0.1, 0.35), rng)
    return collected(source, max(1500, n * log_uniform(rng, 1, 100)), rng)


def with_hubs(source: Histogram, rng: Generator) -> Histogram:
    """With a few dominant elements added, such as a default value or a busy client."""
    hubs = _skewed(log_uniform(rng, 2, 100), rng.uniform(0.3, 2), 0, rng)
    both = mixed(source, hubs, share := rng.beta(1.2, 2.5))
    if not source.items:
        return both
    return population_of(np.rint(both.probabilities * source.items / (1 - share)), both.elements)


def library(rng: Generator, n: float | None = None) -> Histogram:
    """K-mers or reads: a genome of n at even depth with its repeats, and many rare errors."""
    n = n or log_uniform(rng, 1e4, 1e9)
    genome = _skewed(n, log_uniform(rng, 0.01, 0.6), rng.uniform(-0.3, 1), rng)
    errors = _skewed(n * log_uniform(rng, 3, 2e4), log_uniform(rng, 0.01, 2), 0, rng)
    return mixed(genome, errors, rng.uniform(0.03, 0.5))
