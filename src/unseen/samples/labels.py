"""Users' labels: one for each draw, and which of them are missing."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np


def one_per_draw(labels: Any) -> Iterable[Hashable]:
    """The labels as Python values. In a table or a matrix, each row is one label."""
    if isinstance(labels, Mapping):
        raise ValueError("labels must be one per draw; give a mapping to from_counts")
    if len(getattr(labels, "shape", ())) < 2:
        if hasattr(labels, "to_pylist"):  # Arrow's own scalars do not know when they are missing
            return labels.to_pylist()
        return labels.tolist() if hasattr(labels, "tolist") else labels
    # Each column is converted apart, since one matrix would round large integers to floats.
    names = getattr(labels, "column_names", getattr(labels, "columns", None))
    if len(labels.shape) > 2 or (names is not None and len(set(names)) < len(names)):
        raise ValueError("a table of labels needs one row per draw, and no column twice")
    columns = np.asarray(labels).T if names is None else [labels[name] for name in names]
    values = [[None if is_missing(each) else each for each in one_per_draw(c)] for c in columns]
    # A row is missing only if all its values are.
    return [row if row.count(None) < len(row) else None for row in zip(*values, strict=True)]


def is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label)
    except TypeError:  # pandas.NA has no truth value
        return True
