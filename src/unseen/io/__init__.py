"""From a file, as people save it, to a table of counts.

`source` gives bytes and text, `dialect` and `splitting` cells, and `sheet` columns. `layout` and
`wide` decide what those mean, and `counting` counts. Formats with a signature are in `formats`.
"""

import os
from collections.abc import Sequence

from unseen.io.frames import named_samples
from unseen.io.hints import Ambiguous, Hints
from unseen.io.table import NamedSample, Table

__all__ = ["Ambiguous", "Hints", "NamedSample", "Table", "named_samples", "read"]


def read(
    path: str | os.PathLike[str],
    *,
    kind: str | None = None,
    column: str | Sequence[str] | None = None,
    labels: str | None = None,
    by: str | None = None,
    samples_in: str | None = None,
    ignore: str | Sequence[str] | None = None,
    keep_all: bool = False,
    missing: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sampled: str | None = None,
    sampling_units: int | str | None = None,
) -> Table:
    """The samples in a file, read as the `unseen` command reads it.

    A column is given by its name, or by its number from 1 as a string.

    path: a file, a folder of Parquet files, or "-" for stdin.
    kind: "counts", "fingerprint", "labels", "text", "table" or "incidence".
    column: the labels or the counts. Several make one label, or choose samples of a table.
    labels: the labels that go with the counts. Rows with one label are added up.
    by: a column with one value for each sample.
    samples_in: "columns" or "rows" of a table.
    ignore: columns to leave out, and rows by their labels.
    keep_all: count rows and columns although they are named like years, places or totals.
    missing: "skip" or "keep" cells such as NA and null.
    sheet: of a workbook.
    header: the number of the row that names the columns, or 0 for none.
    delimiter: one character, "tab", "space" or "none".
    encoding: the name of any Python codec.
    sampled: "at-random" or "in-order", for labels. Text is in order unless this says otherwise.
    sampling_units: for incidence data, their number, or the name of their column.

    Returns a `Table`. Raises `Ambiguous` if the file can be read in several ways, with the keywords
    for each under `readings`, and its base class `ValueError` if it cannot be read.

    >>> table = read("tests/data/inputs/hard/long_form.csv", by="site")
    >>> [(sample.name, sample.fingerprint.draws) for sample in table.samples]
    [('A', 42), ('B', 15), ('C', 14)]
    >>> table.to_dict()["A"]["Acer"]
    20
    """
    from unseen.io.reading import read_table  # pyarrow is slow to load

    hints = Hints(
        kind=kind,
        column=_several(column),
        labels=labels,
        by=by,
        samples_in=samples_in,
        ignore=_several(ignore),
        keep_all=keep_all,
        missing=missing,
        sheet=sheet,
        header=header,
        delimiter=delimiter,
        encoding=encoding,
        sampled=sampled,
        sampling_units=None if sampling_units is None else str(sampling_units),
    )
    return read_table(os.fspath(path), hints)


def _several(names: str | Sequence[str] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names or ()))
