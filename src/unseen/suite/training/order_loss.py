"""How wrong the answers for contiguous runs are, with the network for one sample held fixed."""

import jax.numpy as jnp
import numpy as np

from unseen.arrays import Array, Floats
from unseen.estimators.posterior import network
from unseen.estimators.posterior import runs as order
from unseen.estimators.posterior.forward import predict
from unseen.estimators.posterior.network import Weights
from unseen.suite.training.order_cells import Run
from unseen.suite.training.scores import (
    count_errors,
    counts_of,
    interval_score,
    log_rmse,
    random_levels,
    restraint,
)

COUNT_WEIGHTS = (0.4, 1)  # in a window around the run, and in the whole sequence
ENTROPY_WEIGHT, INTERVAL_WEIGHT = 0.3, 0.15
CAUTION = 0.55  # more than for random draws: there are few real sequences, and they vary much
LEAST_ERROR = 0.03  # relative, or in nats: no run says more than this of what surrounds it


def inputs_of(runs: Run) -> Floats:
    return runs.order.inputs


def starting_outputs() -> Floats:
    blocks = np.zeros((3, order.PER_SHAPE))
    blocks[1:, order.POINTS :] = (-0.1, -0.3, 0), (0.1, 0.3, 0)
    return blocks.ravel()


def loss(one_sample: Weights, weights: Weights, runs: Run, key: Array) -> Array:
    evidence = runs.evidence
    miss_rate, z = random_levels(key, evidence.draws.shape)
    both = {"one_sample": one_sample, "order": weights}
    outputs = network.outputs(weights, runs.order.inputs)
    found = predict(
        lambda name, x: network.outputs(both[name], x), runs.inputs, evidence, runs.order, z
    )
    total = ENTROPY_WEIGHT * log_rmse(found.entropy[..., 0] - runs.entropy, LEAST_ERROR)
    limits = found.entropy[..., 1], found.entropy[..., 2]
    intervals = interval_score(*limits, runs.entropy, miss_rate, LEAST_ERROR, CAUTION)
    for number, weight in enumerate(COUNT_WEIGHTS):
        counts = counts_of(found, evidence, runs.efforts[..., number], z)
        value, low, high = jnp.moveaxis(jnp.log(jnp.maximum(counts, 1)), -1, 0)
        truth = jnp.log(runs.distinct[..., number])
        total += weight * log_rmse(count_errors(value, truth), LEAST_ERROR)
        intervals += 2 * weight * interval_score(low, high, truth, miss_rate, LEAST_ERROR, CAUTION)
    return jnp.mean(total + INTERVAL_WEIGHT * intervals) + restraint(outputs)
