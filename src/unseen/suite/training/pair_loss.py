"""How wrong the answers for pairs of samples are."""

import jax.numpy as jnp
import numpy as np

from unseen.arrays import Array, Floats
from unseen.estimators.posterior import network, pairs
from unseen.estimators.posterior.network import Weights
from unseen.suite.training.pair_cells import Pair
from unseen.suite.training.scores import interval_score, log_rmse, random_levels

METRIC_WEIGHTS = (1, 0.7, 0.4)
SHARED_WEIGHT, INTERVAL_WEIGHT = 0.15, 0.1
# Of a metric's unit of bias. Equal and disjoint sources can be answered exactly, and without such a
# floor the network would give up much elsewhere to do so.
LEAST_ERROR = 0.1
LEAST_SHARED_ERROR = 0.03
CAUTION = 0.5  # more than for one sample, as there are fewer real pairs to learn from


def inputs_of(cells: Pair) -> Floats:
    return cells.evidence.inputs


def starting_outputs() -> Floats:
    return np.tile([0.3, 0, 0], pairs.OUTPUTS // 3)


def loss(weights: Weights, cells: Pair, key: Array) -> Array:
    evidence = cells.evidence
    miss_rate, z = random_levels(key, cells.shared.shape)
    outputs = network.outputs(weights, evidence.inputs)
    values, lows, highs = pairs.distances(outputs, evidence, z)
    total = 0.0
    for metric, weight in enumerate(METRIC_WEIGHTS):
        value, low, high, truth, unit = (
            each[..., metric] for each in (values, lows, highs, cells.means, evidence.bias_scales)
        )
        # An estimate past an end is served as that end, and is only drawn gently back.
        served = jnp.clip(value, 0, 1)
        errors = served - truth + 0.3 * (value - served)
        total += weight * log_rmse(errors, LEAST_ERROR * unit)
        total += INTERVAL_WEIGHT * interval_score(
            low, high, truth, miss_rate, LEAST_ERROR * unit, CAUTION
        )

    value, low, high = map(jnp.log1p, pairs.shared(outputs, evidence, z))
    truth = jnp.log1p(cells.shared)
    total += SHARED_WEIGHT * log_rmse(value - truth, LEAST_SHARED_ERROR)
    total += (
        INTERVAL_WEIGHT
        / 2
        * interval_score(low, high, truth, miss_rate, LEAST_SHARED_ERROR, CAUTION)
    )
    return jnp.mean(total)
