"""The numbers that the linear programs are built from."""

from typing import NamedTuple

import numpy as np

from unseen.arrays import Floats


class Model(NamedTuple):
    """A linear map from a histogram to the fingerprint that it is expected to give.

    The mesh is the set of probabilities that the histogram may use. The unknown for each mesh point
    is its share: the draws that its elements are expected to give. With the numbers of elements as
    unknowns, the columns would span twelve orders of magnitude.
    """

    kernel: Floats  # [count, mesh point]: expected elements at that count, per unit share
    observed: Floats  # [count]: the fingerprint
    weights: Floats  # [count]: the misfit of being wrong by one element
    mass: Floats  # [sample, mesh point]: draws in that sample, per unit share
    draws: Floats  # [sample]: the draws to be explained


def model_of(kernel: Floats, observed: Floats, mass: Floats, draws: Floats) -> Model:
    """Weigh each count by the inverse of its standard deviation, √(1 + F)."""
    return Model(kernel, observed, 1 / np.sqrt(1 + observed), mass, draws)


def geometric_mesh(first: float, last: float, ratio: float) -> Floats:
    """first, first·ratio, …, ending at the first point at or above `last`."""
    steps = max(0, int(np.ceil(np.log(last / first) / np.log(ratio))))
    return first * ratio ** np.arange(steps + 1)
