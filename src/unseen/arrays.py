"""Names for the array types used throughout."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.int64]


def plain(values: Any) -> Any:
    """A single number as a Python float, which prints plainly; an array as it is."""
    return values if np.ndim(values) else float(values)


def summed(groups: Any, values: Any, size: int = 0) -> Floats:
    """The sum of the values in each group. The groups are numbered from 0."""
    return np.asarray(np.bincount(groups, values, size), float)
