"""Algorithm 1 on a pair of samples, for the distance between their sources."""

import numpy as np

from unseen.estimators.linear_program.pair_model import pair_model
from unseen.properties.metrics import DIVERGENCES, Metric, reconciled
from unseen.samples.pair import JointFingerprint
from unseen.sources.histogram import JointHistogram

ALPHA = 0.5
# Program 1 fits the noise of every well-filled cell, so the truth's excess misfit grows with their
# number. With a fixed α the truth would stop being plausible, and equal sources would drift apart.
ALPHA_PER_CELL = 0.3
WELL_FILLED = 30
MESH_ERROR = 0.01  # of each cell: in a huge sample the mesh, not the noise, limits the fit


def distance(pair: JointFingerprint, metric: Metric) -> float:
    """Halfway between the simplest plausible histogram's distance and the geometric mean of the
    least and the greatest plausible distances.

    The simplest alone is biased low on heavy tails. The plain midpoint of the two ends would put
    equal sources well above 0, where the lower end is.
    """
    histograms, means = plausible_histograms(pair), {}
    for name, divergence in DIVERGENCES.items():
        simplest, nearest, farthest = map(divergence.mean, histograms)
        means[name] = (simplest + np.sqrt(abs(nearest * farthest))) / 2
    return float(DIVERGENCES[metric.name].from_mean(reconciled(means)[metric.name]))


def plausible_histograms(pair: JointFingerprint) -> list[JointHistogram]:
    """Those with the fewest elements, the least total variation and the greatest."""
    from unseen.estimators.linear_program.solver import solve  # cvxpy is slow to load

    empirical = pair.counts / pair.draws, pair.frequencies.astype(float)
    if (parts := pair_model(pair)) is None:
        return [JointHistogram(*empirical)] * 3
    model, mesh, elements, fitted = parts
    gap = np.abs(mesh[:, 0] - mesh[:, 1]) * elements * pair.draws.min()
    noise = ALPHA_PER_CELL * int((model.observed >= WELL_FILLED).sum())
    alpha = max(ALPHA, noise, MESH_ERROR * float(model.weights @ model.observed))
    return [
        JointHistogram(
            np.vstack([mesh[shares > 0], empirical[0][~fitted]]),
            np.concatenate([(shares * elements)[shares > 0], empirical[1][~fitted]]),
        )
        for shares in solve(model, [elements, gap, -gap], alpha)[1:]
    ]
