"""Training data as named tuples of arrays, which may be nested."""

from collections.abc import Sequence
from typing import Any

import numpy as np


def stacked(cells: Sequence[Sequence[Any]]) -> Any:
    """From a list of cells, each a list of like tuples, one tuple of arrays [cell, sample, …]."""
    first = cells[0][0]
    if not hasattr(first, "_fields"):
        return np.array(cells, np.float32)
    fields = ([[sample[field] for sample in cell] for cell in cells] for field in range(len(first)))
    return type(first)(*map(stacked, fields))
