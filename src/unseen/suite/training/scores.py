"""The scores that every network is trained by. Arrays are [cell, sample]."""

import jax
import jax.numpy as jnp
from jax.scipy.special import ndtri

from unseen.arrays import Array
from unseen.estimators.posterior.evidence import Evidence
from unseen.estimators.posterior.forward import Prediction
from unseen.properties.completion import newly_found

MISS_RATES = (0.01, 0.3)  # intervals are trained at levels from 99% to 70%
# Real sources differ from those of training in ways that it cannot show, so each limit is trained
# to miss less often than its level allows.
CAUTION = 0.8
FAR_MISS = 4  # widths: a miss by more counts as no worse, or one sample could wreck the weights
OUTPUT_PENALTY = 1e-3


def random_levels(key: Array, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """The rate at which each interval is to miss, and the normal deviations that go with it."""
    low, high = jnp.log(jnp.array(MISS_RATES))
    miss_rate = jnp.exp(jax.random.uniform(key, shape, minval=low, maxval=high))
    return miss_rate, ndtri(1 - miss_rate / 2)


def restraint(outputs: Array) -> Array:
    """Keeps outputs out of the flat ends of what they feed, where no gradient brings them back."""
    return OUTPUT_PENALTY * jnp.mean(outputs**2)


def log_rmse(errors: Array, least: Array) -> Array:
    """[cell]. As a log, a gain of 10% counts alike in an easy cell and a hard one. There is no
    reward for an error much below `least`."""
    return jnp.log(jnp.mean(errors**2 + least**2, axis=1)) / 2


def count_errors(log_value: Array, log_truth: Array) -> Array:
    """Halfway between the relative error and the error of the log."""
    return 2 * jnp.expm1(jnp.minimum(log_value - log_truth, 8) / 2)


def interval_score(
    low: Array, high: Array, truth: Array, miss_rate: Array, least: Array, caution: Array = CAUTION
) -> Array:
    """[cell]: Gneiting and Raftery's, over the interval's own width. The width depends on the
    sample alone and is held constant, so the best limits are still the quantiles."""
    outside = jnp.maximum(low - truth, 0) + jnp.maximum(truth - high, 0)
    score = high - low + 2 * outside / (caution * miss_rate)
    width = jax.lax.stop_gradient(jnp.maximum(jnp.abs(high - low), outside / FAR_MISS)) + least
    return jnp.mean(score / width, axis=1)


def counts_of(found: Prediction, evidence: Evidence, effort: Array, z: Array) -> Array:
    """[side]: the distinct elements after `effort` times the sample's own again."""
    new = newly_found(found.hazards, found.unseen, effort[..., None])
    noise = z * evidence.observed_error * jnp.exp(-effort * evidence.odds)
    return evidence.observed[..., None] + new + noise[..., None] * jnp.array([0, -1, 1])
