"""Tables that are already in memory, as named samples."""

import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

from unseen.io.table import NamedSample, Table, samples_of
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.kinds import as_sample, fingerprint_of

BLOCK = 1 << 17  # cells of a DataFrame that are converted at once: a megabyte, which stays in cache


def named_samples(data: Any, samples_in: str = "columns") -> list[NamedSample]:
    """Each sample with its name, and its fingerprint or else the `problem` that it has.

    data: counts, in which a missing cell is 0, as a DataFrame (dense or sparse), an Arrow table
        or a SciPy sparse matrix; a mapping of name -> sample; or the `Table` that `read` returns.
    samples_in: "columns" or "rows". A mapping and a `Table` have only one way to lie.

    Where there is no index, the first column of text labels the rows. A matrix's samples are
    named by their places, from 0. Nothing is left out on account of its name.

    >>> [(each.name, each.fingerprint) for each in named_samples({"pond": [2, 1], "dry": [0]})]
    [('pond', Fingerprint({1: 1, 2: 1})), ('dry', None)]
    """
    from scipy import sparse

    if samples_in not in ("columns", "rows"):
        raise ValueError(f"samples_in must be 'columns' or 'rows', not {samples_in!r}")
    if isinstance(data, Table):
        return data.samples
    if isinstance(data, Mapping):
        return [_named(name, sample) for name, sample in data.items()]
    if sparse.issparse(data) and data.ndim == 2:
        matrix = sparse.csc_array(data.T if samples_in == "rows" else data, dtype=float, copy=True)
        matrix.data[np.isnan(matrix.data)] = 0
        return samples_of(matrix, range(matrix.shape[1]))

    import pandas as pd

    frame = data.to_pandas() if hasattr(data, "to_pandas") else data
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(
            "samples must be a DataFrame, an Arrow table, a sparse matrix, a mapping of "
            f"name -> sample or what `read` returns, not {type(data).__name__}"
        )
    return _of_frame(frame, samples_in == "rows")


def _named(name: Any, sample: Any) -> NamedSample:
    try:
        data = as_sample(sample)
        return NamedSample(
            name, fingerprint_of(data), drawn=None if isinstance(data, Fingerprint) else data
        )
    except ValueError as error:
        return NamedSample(name, None, str(error))


def _of_frame(frame: Any, in_rows: bool) -> list[NamedSample]:
    is_numeric = np.array([dtype.kind in "iuf" for dtype in frame.dtypes], bool)
    if frame.index.name is None and frame.index.dtype.kind == "i":
        for place in np.flatnonzero(~is_numeric).tolist():
            column = frame.iloc[:, place]
            if 0 < len(_not_numbers(column)) == column.count():
                others = np.arange(frame.shape[1]) != place
                frame, is_numeric = frame.iloc[:, others].set_axis(column), is_numeric[others]
                break

    names, problems = frame.columns.tolist(), {}
    for place in np.flatnonzero(~is_numeric).tolist():
        if words := _not_numbers(frame.iloc[:, place]):
            problems[place] = f"counts must be numbers, not {words[0]!r} as in {names[place]!r}"
    if problems and in_rows:
        raise ValueError(f"{next(iter(problems.values()))}; drop that column")
    if problems:
        frame = frame.copy(deep=False)
        frame.isetitem(list(problems), 0)
    matrix = _matrix_of(frame)
    if in_rows:
        return samples_of(matrix.T, frame.index.tolist())
    return samples_of(matrix, names, problems)


def _matrix_of(frame: Any) -> Any:
    """Convert a few columns at a time, so that a sparse frame is never made dense."""
    from scipy import sparse

    height, width = frame.shape
    step = max(1, BLOCK // max(height, 1))
    counts, rows, sizes = [np.zeros(0)], [np.zeros(0, int)], [np.zeros(1, int)]
    for start in range(0, width, step):
        block = frame.iloc[:, start : start + step].to_numpy(float, na_value=0).T
        filled = block != 0
        counts.append(block[filled])
        rows.append(np.broadcast_to(np.arange(height), block.shape)[filled])
        sizes.append(filled.sum(axis=1))
    parts = np.concatenate(counts), np.concatenate(rows), np.concatenate(sizes).cumsum()
    return sparse.csc_array(parts, shape=frame.shape)


def _not_numbers(column: Any) -> list[Any]:
    if column.dtype.kind in "iuf":
        return []
    cells = column.dropna().tolist()
    return [c for c in cells if isinstance(c, bool) or not isinstance(c, numbers.Number)]
