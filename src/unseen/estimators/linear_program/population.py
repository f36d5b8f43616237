"""Algorithm 1 on a sample drawn without replacement: the same programs, with a binomial kernel."""

import numpy as np

from unseen.estimators.linear_program.model import geometric_mesh
from unseen.estimators.linear_program.one_sample import one_sample_model
from unseen.estimators.linear_program.split import split
from unseen.samples.fingerprint import Fingerprint
from unseen.sources.histogram import Histogram
from unseen.sources.kernels import binomial

ALPHA = 0.5  # the excess misfit that is still plausible, as in the paper
CAP = 50  # an element seen more often than this says nothing about those that were missed


def recover_population(sample: Fingerprint, population: int) -> Histogram:
    """The mean of the two plausible populations with the fewest and the most unseen elements.

    An element that occurs m times among N items is seen Binomial(m, k/N) times.
    """
    from unseen.estimators.linear_program.solver import solve  # cvxpy is slow to load

    parts, fraction = split(sample, CAP), sample.draws / population
    sparse = np.rint(sample.counts[~parts.dense] / fraction), sample.frequencies[~parts.dense]
    if not parts.top:
        return Histogram(sparse[0] / population, sparse[1].astype(float), population)

    highest_count = parts.rows[-1] if parts.capped else parts.top
    most = min(population, highest_count / fraction)
    # As k/N nears 1 the binomial narrows, so each count needs a mesh point of its own.
    mesh = np.r_[geometric_mesh(1, most, 1.1), np.arange(1, highest_count + 1) / fraction]
    copies = np.unique(np.round(np.minimum(mesh, population)))
    rates = fraction * copies
    chances = binomial(parts.rows[:, None], copies, fraction)
    model = one_sample_model(parts, chances, rates)
    missed = binomial(0, copies, fraction) / rates
    _, fewest, greatest = solve(model, [missed, -missed], ALPHA)
    # Elements above the cap are not fitted, so the mesh must not count them again.
    inside = chances.sum(axis=0) + missed * rates if parts.capped else 1
    elements = (fewest + greatest) / 2 / rates * inside
    used = elements > 0
    probabilities = np.r_[copies[used], sparse[0]] / population
    return Histogram(probabilities, np.r_[elements[used], sparse[1]], population)
