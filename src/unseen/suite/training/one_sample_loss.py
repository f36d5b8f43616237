"""How wrong the model's answers are on a batch of cells."""

import jax.numpy as jnp
import numpy as np

from unseen.arrays import Array, Floats
from unseen.estimators.posterior import network, shapes
from unseen.estimators.posterior.evidence import SINGLE_COUNTS, Evidence
from unseen.estimators.posterior.forward import Prediction, predict
from unseen.estimators.posterior.network import Weights
from unseen.properties.completion import still_missing
from unseen.suite.training.one_sample_cells import Cells
from unseen.suite.training.scores import (
    CAUTION,
    count_errors,
    counts_of,
    interval_score,
    log_rmse,
    random_levels,
    restraint,
)

# The weights of the counts: a little further on, at 10 and 100 times the sample, and in the end.
ENDLESS_WEIGHTS = (0.3, 0.8, 0.6, 0.25)
POPULATION_WEIGHTS = (0.1, 0.1, 0.1, 0.5)
ENTROPY_WEIGHT, POPULATION_ENTROPY_WEIGHT = 1.6, 0.4
Q_ERROR_WEIGHT = 8  # databases judge a count by its ratio to the truth, however hard the column
INTERVAL_WEIGHT = 0.25
# Any singleton in a population may be unique, and little in a sample says which are.
POPULATION_CAUTION = 0.3
FINGERPRINT_WEIGHT = 0.1
LEAST_ENTROPY_ERROR, LEAST_COUNT_ERROR = 2e-4, 1e-3  # no reward for being more exact than this


def inputs_of(cells: Cells) -> Floats:
    return cells.inputs


def starting_outputs() -> Floats:
    """A broad shape, with limits on either side of it."""
    blocks = np.zeros((3, shapes.PER_SHAPE))
    blocks[0, : shapes.POINTS] = np.minimum(0.7 * shapes.GRID, -shapes.GRID)
    blocks[1:, : shapes.POINTS] = np.outer([0.1, -0.1], shapes.GRID)
    blocks[1:, shapes.POINTS] = 0.5, -0.5
    return np.r_[blocks.ravel(), 0]


def loss(weights: Weights, cells: Cells, key: Array) -> Array:
    evidence = cells.evidence
    miss_rate, z = random_levels(key, evidence.draws.shape)
    outputs = network.outputs(weights, cells.inputs)
    found = predict(lambda name, inputs: outputs, cells.inputs, evidence, None, z)
    finite = evidence.odds[:, 0] > 0
    caution = jnp.where(evidence.odds > 0, POPULATION_CAUTION, CAUTION)

    entropy_loss = log_rmse(found.entropy[..., 0] - cells.entropy, LEAST_ENTROPY_ERROR)
    total = jnp.where(finite, POPULATION_ENTROPY_WEIGHT, ENTROPY_WEIGHT) * entropy_loss
    limits = found.entropy[..., 1], found.entropy[..., 2]
    intervals = 2 * interval_score(*limits, cells.entropy, miss_rate, LEAST_ENTROPY_ERROR)

    for number in range(len(ENDLESS_WEIGHTS)):
        counts = counts_of(found, evidence, cells.efforts[..., number], z)
        value, low, high = jnp.moveaxis(jnp.log(jnp.maximum(counts, 1)), -1, 0)
        truth = jnp.log(cells.distinct[..., number])
        weight = jnp.where(finite, POPULATION_WEIGHTS[number], ENDLESS_WEIGHTS[number])
        errors = count_errors(value, truth) if number < 3 else value - truth
        total += weight * log_rmse(errors, LEAST_COUNT_ERROR)
        score = interval_score(low, high, truth, miss_rate, LEAST_COUNT_ERROR, caution)
        intervals += score * jnp.where(finite, 7 * weight, 1)
    q_errors = jnp.hypot(value - truth, LEAST_COUNT_ERROR)
    total += finite * Q_ERROR_WEIGHT * jnp.mean(q_errors, axis=1)

    for number in (0, 1):
        intervals += ~finite * _missing_mass_score(found, cells, number, miss_rate)
    total += FINGERPRINT_WEIGHT * _misfit(found, evidence)
    return jnp.mean(total + INTERVAL_WEIGHT * intervals) + restraint(outputs)


def _missing_mass_score(found: Prediction, cells: Cells, number: int, miss_rate: Array) -> Array:
    effort = cells.efforts[..., number]
    draws, odds = cells.evidence.draws[..., None, None], cells.evidence.odds[..., None, None]
    singletons = still_missing(found.hazards, found.unseen, effort[..., None], draws, odds)
    truth = jnp.maximum(cells.missing_mass[..., number], 0) * cells.evidence.occurrences
    # The noise of a count is about constant on the scale of its root.
    roots, truth = jnp.sqrt(singletons + 0.01), jnp.sqrt(truth + 0.01)
    return interval_score(roots[..., 1], roots[..., 2], truth, miss_rate, 0.1, CAUTION**2)


def _misfit(found: Prediction, evidence: Evidence) -> Array:
    """Keeps the shape true to the low counts, which other properties are read from."""
    rates, expected = found.rates[..., 0, :], found.unseen[..., 0, :]
    total: Array = 0.0
    for count in range(1, SINGLE_COUNTS + 1):
        left = jnp.clip(rates - (count - 1) * evidence.odds[..., None], 0, 1e3)
        expected = expected * left / count
        observed = evidence.frequencies[..., count - 1]
        gap = jnp.log((jnp.sum(expected, axis=-1) + 1) / (observed + 1))
        total += jnp.log1p(gap**2 / (4 / (observed + 1) + 0.05**2)) * (count > 2) / count
    return jnp.mean(total * (evidence.frequencies[..., 0] > 0), axis=1)
