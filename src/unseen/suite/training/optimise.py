"""Fit a network's weights by stochastic gradient descent."""

import sys
from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import optax

from unseen.arrays import Array, Floats
from unseen.estimators.posterior.network import Weights

LEARNING_RATE, WEIGHT_DECAY = 2e-3, 0.05
REPORTS = 20


def initial_weights(
    inputs: Floats, bias: Floats, width: int, depth: int, rng: np.random.Generator
) -> Weights:
    """Random, and small in the last layer, so that the outputs start near `bias`."""
    inputs = inputs.reshape(-1, inputs.shape[-1])
    inputs = inputs[:: max(1, len(inputs) // 100_000)]

    def matrix(*shape: int) -> Floats:
        return rng.normal(size=shape) / np.sqrt(shape[-2])

    weights = {
        "mean": inputs.mean(axis=0, dtype=float),
        "deviation": inputs.std(axis=0, dtype=float) + 0.05,  # an input may never vary
        "first": matrix(inputs.shape[1], width),
        "matrices": matrix(depth, width, width) / 2,
        "biases": np.zeros((depth, width)),
        "last": matrix(width, len(bias)) / 30,
        "last_bias": bias,
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def optimised(
    weights: Weights,
    loss: Callable[[Weights, Any, Array], Array],
    data: Any,
    steps: int,
    batch: int,
    rng: np.random.Generator,
) -> Weights:
    """`data` is a tuple of arrays with a row for each cell. `loss` also gets a random key."""
    fixed = {name: weights[name] for name in ("mean", "deviation")}
    free = {name: array for name, array in weights.items() if name not in fixed}
    schedule = optax.cosine_onecycle_schedule(steps, LEARNING_RATE, pct_start=0.1)
    decayed = {name: name in ("first", "matrices", "last") for name in free}
    optimiser = optax.chain(
        optax.clip_by_global_norm(1),
        optax.adamw(schedule, b2=0.99, weight_decay=WEIGHT_DECAY, mask=decayed),
    )

    @jax.jit
    def step(free: Any, state: Any, cells: Any, seed: Array) -> tuple[Any, Any, Array]:
        value, gradient = jax.value_and_grad(
            lambda free: loss(fixed | free, cells, jax.random.key(seed))
        )(free)
        updates, state = optimiser.update(gradient, state, free)
        return optax.apply_updates(free, updates), state, value

    state, rows, recent = optimiser.init(free), len(jax.tree.leaves(data)[0]), []
    for number in range(1, steps + 1):
        chosen = rng.integers(rows, size=batch)
        cells = jax.tree.map(lambda array, chosen=chosen: array[chosen], data)
        free, state, value = step(free, state, cells, rng.integers(2**31))
        recent.append(value)
        if number % max(1, steps // REPORTS) == 0:
            if not np.isfinite(mean := np.mean(recent)):
                raise FloatingPointError(f"the loss is {mean} by step {number}")
            print(f"step {number:,} of {steps:,}: loss {mean:.4f}", file=sys.stderr, flush=True)
            recent = []
    return fixed | {name: np.asarray(array) for name, array in free.items()}
