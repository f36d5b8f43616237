"""BIOM tables as JSON (1.0), HDF5 (2.x) or TSV, and the QIIME 2 artifacts that hold them.

All have observations in rows and samples in columns: https://biom-format.org/documentation/

The package `biom-format` is not used, because it measured worse. On a table of 20,000 by 200 it
took twice the time and 1.5 times the memory for JSON, and three times the time for HDF5. It also
rejects JSON that lacks a field which the counts do not need, such as `date`.
"""

import io
import json
import re
from collections.abc import Iterable
from typing import Any
from zipfile import ZipFile

import numpy as np
from scipy import sparse

from unseen.io import arrow
from unseen.io.detect import names
from unseen.io.detect.parts import Layout
from unseen.io.detect.sheet import Column, Sheet
from unseen.io.detect.wide import MIXED
from unseen.io.formats.chosen import chosen
from unseen.io.hints import Hints
from unseen.io.source import Source, Text
from unseen.io.table import Table, samples_of

KEY = re.compile(r'"(format|format_url|matrix_type|rows|columns|data|shape)"\s*:')
DATA = re.compile(r'"data"\s*:\s*(\[\s*\[[-+\d\s.,eE\[\]]*\])')
COUNTS_TYPE = "FeatureTable[Frequency]"
MALFORMED = (KeyError, TypeError, IndexError, AttributeError, RecursionError)


def is_json(text: Text) -> bool:
    return bool(re.match(r'\s*\{\s*"', text.start) and KEY.search(text.start))


def read_json(text: Text, hints: Hints) -> Table | None:
    return None if hints.overrules_json else chosen(_of_json(text.whole()), hints)


def is_hdf5(source: Source) -> bool:
    return source.start.startswith(b"\x89HDF\r\n")


def read_hdf5(source: Source, hints: Hints) -> Table:
    return chosen(_of_hdf5(source.seekable, "a BIOM 2 table"), hints)


def _of_json(text: str) -> Table:
    """The matrix is parsed apart: as Python lists it would take ten times the room."""
    data = DATA.search(text)
    try:
        table = json.loads(text[: data.start(1)] + "[]" + text[data.end(1) :] if data else text)
        if "matrix_type" not in table:
            raise ValueError("it is JSON, but not a BIOM table; save it as CSV")
        labels, samples = (
            [str(each["id"]) for each in table[side]] for side in ("rows", "columns")
        )
        shape = len(labels), len(samples)
        if table["data"]:
            raise ValueError("the data of this BIOM table are not all numbers")
        values = np.fromstring(
            data[1].translate(str.maketrans("[],", "   ")) if data else "", sep=" "
        )
        if table["matrix_type"] == "dense":
            matrix = sparse.csc_array(values.reshape(shape))
        else:
            rows, columns, counts = values.reshape(-1, 3).T
            matrix = sparse.coo_array((counts, (rows.astype(int), columns.astype(int))), shape)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON: {error}") from None
    except MALFORMED as error:
        raise ValueError(f"it is not a valid BIOM 1.0 table ({error!r})") from None
    return _table(matrix, labels, samples, "a BIOM 1.0 table")


def _of_hdf5(file: Any, form: str) -> Table:
    try:
        import h5py
    except ImportError:
        raise ValueError("HDF5 needs an extra: pip install 'estimating-the-unseen[biom]'") from None

    with h5py.File(file) as table:
        if "observation/ids" not in table or "sample/matrix/indptr" not in table:
            raise ValueError("it is HDF5, but not a BIOM table; save its counts as BIOM or CSV")
        try:
            labels, samples = (
                table[f"{side}/ids"].asstr("utf-8")[:] for side in ("observation", "sample")
            )
            parts = tuple(
                table[f"sample/matrix/{part}"][:] for part in ("data", "indices", "indptr")
            )
        except MALFORMED as error:
            raise ValueError(f"it is not a valid BIOM 2 table ({error!r})") from None
    matrix = sparse.csc_array(parts, (len(labels), len(samples)))
    matrix.check_format()
    return _table(matrix, labels, list(samples), form)


def is_artifact(source: Source) -> bool:
    archive = source.archive
    return archive is not None and _root(archive) + "/metadata.yaml" in archive.namelist()


def read_artifact(source: Source, hints: Hints) -> Table:
    archive = ZipFile(source.seekable)
    metadata = archive.read(_root(archive) + "/metadata.yaml").decode()
    stated = re.search(r"^type: *(.*?)\s*$", metadata, re.MULTILINE)
    path = _root(archive) + "/data/feature-table.biom"
    if not stated or not stated[1].startswith(COUNTS_TYPE) or path not in archive.namelist():
        kind = stated[1] if stated else "unknown"
        raise ValueError(f"it is a QIIME 2 artifact of type {kind}, but {COUNTS_TYPE} is needed")
    return chosen(_of_hdf5(io.BytesIO(archive.read(path)), "a QIIME 2 feature table"), hints)


def otu_column(sheet: Sheet) -> Column | None:
    """The column `#OTU ID`, which marks what `biom convert --to-tsv` writes."""
    marked = (column for column in sheet.columns if column.name.startswith("#"))
    return next((column for column in marked if names.plain(column.name) == "otu id"), None)


def layout_of(sheet: Sheet, hints: Hints) -> Layout | None:
    """Each column of numbers is a sample, and any column of text is metadata."""
    labels = otu_column(sheet)
    is_stated = (
        hints.names or hints.kind not in (None, "table", "incidence") or hints.samples_in == "rows"
    )
    if is_stated or not labels:
        return None
    values = [c for c in sheet.without(hints.ignore) if c is not labels and c.numbers >= MIXED]
    values = [column for column in values if not names.like(names.TAXONOMY, column.name)]
    return (
        Layout("columns", [labels], values, of_units=hints.kind == "incidence") if values else None
    )


def _root(archive: ZipFile) -> str:
    return next(iter(archive.namelist()), "").split("/")[0]


def _table(matrix: Any, labels: Iterable[str], samples: list[str], form: str) -> Table:
    return Table(samples_of(matrix, samples), arrow.strings(labels), (f"read as {form}",))
