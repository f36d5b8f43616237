"""A small residual network, written once for NumPy and JAX, and the file of its weights."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from unseen.arrays import Array, namespace

Weights = Mapping[str, Array]

FOLDER = Path(__file__).with_name("weights")
INPUT_LIMIT = 8  # standard z: an input further out than training went is held there


def outputs(weights: Weights, inputs: Array) -> Array:
    xp = namespace(inputs)
    standard = (inputs - weights["mean"]) / weights["deviation"]
    hidden = xp.minimum(xp.maximum(standard, -INPUT_LIMIT), INPUT_LIMIT) @ weights["first"]
    for matrix, bias in zip(weights["matrices"], weights["biases"], strict=True):
        hidden = hidden + _silu(hidden + bias, xp) @ matrix
    return _silu(hidden, xp) @ weights["last"] + weights["last_bias"]


def served(name: str, inputs: Array) -> Array:
    """A shipped network's outputs. Each row is multiplied alone, for a product of matrices rounds
    otherwise, and an answer would then depend on the other samples."""
    if inputs.ndim == 1:
        return outputs(shipped(name), inputs).astype(float)
    return outputs(shipped(name), inputs[:, None])[:, 0].astype(float)


@functools.cache
def shipped(name: str) -> Weights:
    return load(FOLDER / f"{name}.npz")


def load(path: str | Path) -> Weights:
    with np.load(path) as stored:
        return dict(stored)


def _silu(x: Array, xp: Any) -> Array:
    """x times the logistic function of x, in a form that cannot overflow."""
    half = x / 2
    return half + half * xp.tanh(half)
