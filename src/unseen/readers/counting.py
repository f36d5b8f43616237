"""From a grid and its layout to a table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from unseen.arrays import Integers
from unseen.fingerprint import MAX_DRAWS, Fingerprint
from unseen.readers import arrow, margins
from unseen.readers.cells import MISSING, count_in
from unseen.readers.grid import Batch, Grid
from unseen.readers.hints import Ambiguous, Hints, listed
from unseen.readers.layout import Layout
from unseen.readers.sheet import Column, Sheet
from unseen.readers.table import Sample, Table, samples_of
from unseen.readers.tally import tally

HOPELESS = 10_000  # different bad cells: the file is not counts, and the rest need not be read
NO_GROUP = "(missing)"


def counted(grid: Grid, sheet: Sheet, layout: Layout, hints: Hints) -> Table:
    keys = [*layout.labels, layout.by] if layout.by else list(layout.labels)
    values = list(layout.values)
    if layout.kind == "fingerprint":
        keys, values = keys[1:], [keys[0], *values]
    batches = grid.batches(sheet.start, _places(keys), _places(values))
    if layout.kind == "labels":
        return of_draws((batch.labels for batch in batches), grid, hints, bool(layout.by))
    problems: dict[str, int] = {}
    texts, cells = _nonzero_cells(batches, _clear_marks(grid, values), hints, problems)
    texts = [each if grid.types else arrow.cleaned(each) for each in texts]
    group = texts.pop() if layout.by else None
    if layout.kind == "fingerprint":
        return _of_fingerprints(cells, group, list(problems))
    labels = texts[0] if texts else None
    return _of_counts(cells, labels, group, list(problems), grid, sheet, layout, hints)


def of_draws(chunks: Iterator[list[pa.Array]], grid: Grid, hints: Hints, grouped: bool) -> Table:
    """From one draw a row. If they are `grouped`, the last column names the sample."""
    raw, counts = tally(chunks)
    columns = raw if grid.types else [arrow.cleaned(column) for column in raw]
    names, owners = _groups(columns[-1] if grouped else None, len(counts))
    notes: list[str] = []
    labels = arrow.joined([present(c, grid, hints, notes) for c in columns[: len(raw) - grouped]])
    kept = np.flatnonzero(~arrow.blank(labels))
    if skipped := counts.sum() - counts[kept].sum():
        notes.append(f"skipped {skipped:,} empty cells")
        labels = arrow.taken(labels, kept)
    elements = np.arange(len(kept))
    if grouped or not all(map(pa.Array.equals, map(arrow.together, zip(columns)), raw)):
        labels, elements = arrow.encode(labels)
    shape = len(labels), len(names)
    matrix = sparse.coo_array((counts[kept], (elements, owners[kept])), shape)
    return Table(samples_of(matrix, names), labels, tuple(notes))


def present(labels: pa.Array, grid: Grid, hints: Hints, notes: list[str]) -> pa.Array:
    """With the marks for a missing value made empty. Where one could be a label, that is asked."""
    marked = arrow.among(labels, {*MISSING, *grid.missing})
    if hints.missing == "keep" or not marked.any():
        return labels
    marks = sorted(set(arrow.taken(labels, np.flatnonzero(marked)).to_pylist()))
    doubtful = [repr(mark) for mark in marks if mark not in grid.missing]
    if not hints.missing and grid.types:  # it has nulls of its own
        notes.append(f"{listed(list(map(repr, marks)))} is text, and is counted as a label")
        return labels
    if doubtful and not hints.missing:
        raise Ambiguous(
            f"{listed(doubtful)} could be a missing value or a label",
            {"it is missing": {"missing": "skip"}, "it is a label": {"missing": "keep"}},
        )
    notes.append(f"took {listed(marks)} as empty")
    gone = arrow.strings(marks).cast(labels.type)
    return pc.if_else(pc.is_in(labels, gone), arrow.strings([""]).cast(labels.type)[0], labels)


def _places(columns: Iterable[Column]) -> list[int]:
    return [column.place for column in columns]


def _clear_marks(grid: Grid, values: Sequence[Column]) -> str:
    """Beside plain numbers 1,200 is over a thousand, unless commas may mark decimals."""
    if not any(cell.isdecimal() for column in values for cell in column.cells):
        return "."
    return "" if "semicolons" in grid.form else ","


def _nonzero_cells(
    batches: Iterator[Batch], clear: str, hints: Hints, problems: dict[str, int]
) -> tuple[list[pa.Array], Any]:
    """The columns of labels, and a sparse matrix in which −j stands for the j-th problem."""

    def count(cell: Any) -> int:
        if hints.missing == "skip" and str(cell).strip() in MISSING:
            return 0
        try:
            return count_in(cell, clear)
        except ValueError as error:
            return -problems.setdefault(str(error), len(problems) + 1)

    labels, blocks = [], []
    for batch in batches:
        labels.append(batch.labels)
        blocks.append(
            sparse.csr_array(np.array(list(map(count, batch.values)), float)[batch.codes])
        )
        if len(problems) > HOPELESS:
            raise ValueError(next(iter(problems)))
    return list(map(arrow.together, zip(*labels, strict=True))), sparse.vstack(blocks, "csr")


def _groups(group: pa.Array | None, rows: int) -> tuple[list[str], Integers]:
    """The samples' names, and each row's sample."""
    if group is None:
        return [""], np.zeros(rows, np.int64)
    names, owners = arrow.encode(group)
    return [name or NO_GROUP for name in names.to_pylist()], owners


def _of_fingerprints(cells: Any, group: pa.Array | None, problems: list[str]) -> Table:
    if problems:
        raise ValueError(problems[0])
    rows = cells.toarray()
    names, owners = _groups(group, len(rows))
    samples, notes = [], set()
    for place, name in enumerate(names):
        counts, frequencies = rows[owners == place].T
        if name == NO_GROUP and not counts.any():
            continue
        samples.append(Sample(name, fingerprint_of(counts, frequencies)))
        tail = frequencies[np.argsort(counts)][-6:]
        if len(counts) > 20 and tail[-1] > 10 * (1 + tail[:-1].max()):
            notes.add("the last row looks like an overflow bin, so draws is a lower bound")
    return Table(samples, None, tuple(notes))


def fingerprint_of(counts: np.ndarray, frequencies: np.ndarray) -> Fingerprint:
    """The limit is checked in floating point, where repeated rows cannot overflow."""
    if (draws := counts @ frequencies.astype(float)) > MAX_DRAWS:
        raise ValueError(f"the sample has {draws:.3g} draws; the limit is {MAX_DRAWS:.0e}")
    return Fingerprint.from_rows(counts.astype(np.int64), frequencies.astype(np.int64))


def _of_counts(
    cells: Any,
    labels: pa.Array | None,
    group: pa.Array | None,
    problems: list[str],
    grid: Grid,
    sheet: Sheet,
    layout: Layout,
    hints: Hints,
) -> Table:
    """One sample for each column of counts, each row, or each group of rows."""
    notes: list[str] = []
    titles = [column.name or f"column {column.place + 1}" for column in layout.values]
    in_rows = layout.kind == "rows"
    row_names = group if in_rows and group is not None else labels
    kept = np.diff(cells.indptr) > 0
    if row_names is not None and in_rows:
        kept |= ~arrow.blank(row_names)  # an empty sample keeps its place
    elif row_names is not None:
        row_names = present(row_names, grid, hints, notes)
        if unlabelled := (kept & arrow.blank(row_names)).sum():
            notes.append(f"skipped {unlabelled:,} rows that have no label")
        kept = ~arrow.blank(row_names)
    elif in_rows:
        kept[:] = True
    rows, columns = margins.without_margins(
        cells, kept, row_names, titles, sheet, layout, hints, notes
    )
    cells, titles = cells[rows][:, columns].tocoo(), [titles[place] for place in columns]
    row_names = None if row_names is None else arrow.taken(row_names, rows)

    names, owners = _groups(None if group is None else arrow.taken(group, rows), len(rows))
    if in_rows and group is None:
        given = [""] * len(rows) if row_names is None else row_names.to_pylist()
        names, owners = (
            [n or f"row {r + 1}" for n, r in zip(given, rows, strict=True)],
            np.arange(len(rows)),
        )
    if in_rows:
        labels, places = arrow.encode(arrow.strings(titles))
        where = places[cells.col], owners[cells.row]
    else:
        labels, places = (
            (None, np.arange(len(rows))) if row_names is None else arrow.encode(row_names)
        )
        _check_repeats(places * len(names) + owners, row_names, layout, notes)
        names = titles if layout.kind == "columns" else names
        where = places[cells.row], cells.col if layout.kind == "columns" else owners[cells.row]
    bad = np.flatnonzero(cells.data < 0)[::-1]  # so that a sample is left with its first
    reasons = {int(where[1][cell]): problems[-1 - int(cells.data[cell])] for cell in bad}
    matrix = sparse.coo_array((cells.data, where), (places.max(initial=0) + 1, len(names)))
    return Table(
        samples_of(matrix, names, reasons), labels if layout.matchable else None, tuple(notes)
    )


def _check_repeats(
    keys: Integers, labels: pa.Array | None, layout: Layout, notes: list[str]
) -> None:
    order = np.argsort(keys, kind="stable")
    repeats = order[1:][np.diff(keys[order]) == 0]
    if labels is None or not len(repeats):
        return
    if layout.if_repeated:
        example = labels[int(repeats[0])].as_py()[:60]
        raise Ambiguous(f"the label {example!r} is in several rows", layout.if_repeated)
    notes.append(f"added {len(repeats):,} rows to earlier ones with the same label")
