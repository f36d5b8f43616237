"""A small residual network, written once for NumPy and JAX, and the file of its weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from unseen.arrays import Array, namespace

Weights = Mapping[str, Array]

INPUT_LIMIT = 8  # standard deviations: an input further out than training went is held there


def outputs(weights: Weights, inputs: Array) -> Array:
    xp = namespace(inputs)
    standard = (inputs - weights["mean"]) / weights["deviation"]
    hidden = xp.minimum(xp.maximum(standard, -INPUT_LIMIT), INPUT_LIMIT) @ weights["first"]
    for matrix, bias in zip(weights["matrices"], weights["biases"], strict=True):
        hidden = hidden + _silu(hidden + bias, xp) @ matrix
    return _silu(hidden, xp) @ weights["last"] + weights["last_bias"]


def load(path: str | Path) -> Weights:
    with np.load(path) as stored:
        return dict(stored)


def _silu(x: Array, xp: Any) -> Array:
    """x times the logistic function of x, in a form that cannot overflow."""
    half = x / 2
    return half + half * xp.tanh(half)
