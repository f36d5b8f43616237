"""Rows and columns of any format, whose first rows can be seen before the rest are read."""

import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from unseen.arrays import Integers
from unseen.io import arrow
from unseen.io.cells import text_of

HEAD_ROWS = 1000  # by which a file is judged: enough to show each column's type, and quick to read
JUDGED_COLUMNS = 2000  # by which a wider file's delimiter and header are judged, to be quick
MAX_COLUMNS = 500_000  # the first rows of every column are held as Python strings


class Batch(NamedTuple):
    """Some rows of a grid. Each distinct value among the counts is held, and so parsed, once."""

    labels: list[pa.Array]
    values: list[Any]
    codes: Integers  # rows by columns; each is a place in `values`


class Grid(NamedTuple):
    head: list[list[str]]  # the first rows, as stripped text
    width: int
    # Reads all the rows, given the first row of data and the places of the labels and the counts.
    batches: Callable[[int, list[int], list[int]], Iterator[Batch]]
    form: str  # the format's name, for the note on how the file was read
    header: int | None = None  # its row from 1, or 0 for none, where the format settles that
    types: Sequence[bool] | None = None  # which columns are numbers, where the format says
    missing: tuple[str, ...] = ("\\N", '""')  # the marks that cannot be labels
    lines: Sequence[str] = ()  # the first lines as they were written, if it is text


def batch_of_rows(rows: Sequence[Sequence[Any]], labels: list[int], counts: list[int]) -> Batch:
    texts = [arrow.strings(text_of(row[place]) for row in rows) for place in labels]
    cells = map(operator.itemgetter(*counts), rows) if counts else iter(())
    codes: dict[Any, int] = defaultdict(itertools.count().__next__)
    flat = itertools.chain.from_iterable(cells) if len(counts) > 1 else cells
    block = np.fromiter(map(codes.__getitem__, flat), np.int64, len(rows) * len(counts))
    return Batch(texts, list(codes), block.reshape(len(rows), len(counts)))


def batch_of_columns(labels: list[pa.Array], counts: list[pa.Array]) -> Batch:
    values: list[Any] = []
    codes = np.empty((len(counts), len((labels or counts)[0])), np.int64)
    for place, column in enumerate(counts):
        distinct, places = arrow.encode(column)
        codes[place] = places + len(values)
        values += distinct.to_pylist()
    return Batch(labels, values, codes.T)
