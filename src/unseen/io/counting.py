"""From a grid and its layout to a table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from unseen.arrays import Integers
from unseen.checks import MAX_DRAWS
from unseen.io import arrow
from unseen.io.cells import MISSING, count_in, is_mark
from unseen.io.detect import margins
from unseen.io.detect.parts import Layout
from unseen.io.detect.sheet import Sheet
from unseen.io.grid import Batch, Grid
from unseen.io.hints import Ambiguous, Hints, listed, several
from unseen.io.order import Runs
from unseen.io.table import NamedSample, Table, samples_of
from unseen.io.tally import tally
from unseen.samples.fingerprint import Fingerprint

HOPELESS = 10_000  # different bad cells: the file is not counts, and the rest need not be read
TAIL, OVERFLOW = 5, 10  # a last row so many times those before it gathers all the higher counts
NO_GROUP = "(missing)"


class Cells(NamedTuple):
    matrix: Any  # sparse, rows by columns of counts; −j stands for the j-th problem
    labels: pa.Array | None
    group: pa.Array | None
    problems: list[str]


def counted(grid: Grid, sheet: Sheet, layout: Layout, hints: Hints) -> Table:
    if layout.kind == "fingerprint":
        layout = layout._replace(labels=(), values=[*layout.labels, *layout.values])
    keys = [column.place for column in (*layout.labels, layout.by) if column]
    batches = grid.batches(sheet.start, keys, [column.place for column in layout.values])
    if layout.kind == "labels":
        return of_draws((batch.labels for batch in batches), len(keys), grid, hints)
    cells = _cells(batches, grid, layout, hints)
    if layout.kind == "fingerprint":
        return _of_fingerprints(cells)
    return _of_counts(cells, grid, sheet, layout, hints)


def of_draws(chunks: Iterator[list[pa.Array]], width: int, grid: Grid, hints: Hints) -> Table:
    """From so many columns with one draw a row. With `hints.by`, the last names the sample."""
    grouped, order = bool(hints.by), dict[str, None]()
    label_columns = width - 1 if grouped else width
    runs = Runs(hints)

    def joined(chunk: list[pa.Array]) -> pa.Array:
        if grouped:  # the tally loses the order in which the samples appear
            order.update(dict.fromkeys(chunk[-1].unique().to_pylist()))
        if runs.wanted > 0:
            watched = [tidied(column[: min(len(column), runs.wanted)], grid) for column in chunk]
            labels, kept = row_labels(watched[:label_columns], grid, hints, [])
            names, owners = _groups(watched[-1] if grouped else None, len(labels))
            runs.feed(arrow.taken(labels, kept), names, owners[kept])
        return arrow.joined(chunk)

    distinct, counts = tally(map(joined, chunks))
    raw = arrow.parted(distinct, width)
    columns = [tidied(column, grid) for column in raw]
    group = arrow.together([tidied(arrow.strings(order), grid), columns[-1]]) if grouped else None
    names, owners = _groups(group, len(counts))
    notes: list[str] = []
    labels, kept = row_labels(columns[:label_columns], grid, hints, notes)
    if blank := counts.sum() - counts[kept].sum() - counts[arrow.among(labels, hints.ignore)].sum():
        notes.append(f"skipped {several(blank, 'empty cell')}")
    if grid.width > 1 and not (grid.types or hints.keep_all):
        margins.check_records(columns[0], kept[counts[kept] == 1])
    labels = arrow.taken(labels, kept)
    elements = np.arange(len(kept))
    if grouped or not all(map(pa.Array.equals, columns, raw, strict=True)):
        labels, elements = arrow.encode(labels)
    shape = len(labels), len(names)
    matrix = sparse.coo_array((counts[kept], (elements, owners[len(order) + kept])), shape)
    return Table(list(map(runs.described, samples_of(matrix, names))), labels, tuple(notes))


def row_labels(
    columns: list[pa.Array], grid: Grid, hints: Hints, notes: list[str]
) -> tuple[pa.Array, Integers]:
    """Each row's label, from tidied columns; and the rows that are neither missing nor ignored."""
    parts = [present(column, grid, hints, notes) for column in columns]
    labels = arrow.joined(parts)
    return labels, np.flatnonzero(~arrow.blank(*parts) & ~arrow.among(labels, hints.ignore))


def tidied(labels: pa.Array, grid: Grid) -> pa.Array:
    """Typed text is exactly what was stored."""
    return labels if grid.types else arrow.cleaned(labels)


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


def without_ungrouped(table: Table, hints: Hints) -> Table:
    """An empty cell under --by may also mean "as above", which would leave its sample short."""
    grouped = [sample for sample in table.samples if sample.name != NO_GROUP]
    ungrouped = [each for each in table.samples if each.name == NO_GROUP and each.fingerprint]
    if ungrouped and not hints.missing:
        raise Ambiguous(
            f"some rows have no {hints.unit_column or hints.by!r}; "
            "fill it in if it is that of the row above",
            {"leave them out": {"missing": "skip"}, "make a sample of them": {"missing": "keep"}},
        )
    return table if ungrouped and hints.missing == "keep" else replace(table, samples=grouped)


def _cells(batches: Iterator[Batch], grid: Grid, layout: Layout, hints: Hints) -> Cells:
    # Beside plain numbers 1,200 is over a thousand, unless commas may mark decimals.
    has_plain = any(cell.isdecimal() for column in layout.values for cell in column.cells)
    clear = ("" if "semicolons" in grid.form else ",") if has_plain else "."
    problems: dict[str, int] = {}

    def count(cell: Any) -> int:
        if hints.missing == "skip" and is_mark(str(cell).strip()):
            return 0
        try:
            return count_in(cell, clear)
        except ValueError as error:
            return -problems.setdefault(str(error), len(problems) + 1)

    keys, blocks = [], []
    for batch in batches:
        keys.append([tidied(column, grid) for column in batch.labels])
        counts = np.array(list(map(count, batch.values)), float)  # in which sums cannot overflow
        blocks.append(sparse.csr_array(counts[batch.codes]))
        if len(problems) > HOPELESS:
            raise ValueError(next(iter(problems)))
    texts = list(map(arrow.together, zip(*keys, strict=True)))
    keys.clear()
    arrow.release()
    labels, group = texts[0] if layout.labels else None, texts[-1] if layout.by else None
    return Cells(sparse.vstack(blocks, "csr"), labels, group, list(problems))


def _groups(group: pa.Array | None, rows: int) -> tuple[list[str], Integers]:
    """The samples' names, and each row's sample."""
    if group is None:
        return [""], np.zeros(rows, np.int64)
    names, owners = arrow.encode(group)
    return [name or NO_GROUP for name in names.to_pylist()], owners


def _of_fingerprints(cells: Cells) -> Table:
    if cells.problems:
        raise ValueError(cells.problems[0])
    rows = cells.matrix.toarray()
    names, owners = _groups(cells.group, len(rows))
    samples, notes = [], set()
    for place, name in enumerate(names):
        counts, frequencies = rows[owners == place].T
        if name == NO_GROUP and not counts.any():
            continue
        samples.append(NamedSample(name, checked_fingerprint(counts, frequencies)))
        *before, last = frequencies[np.argsort(counts)][-TAIL:]
        if len(counts) > 4 * TAIL and last > OVERFLOW * (1 + max(before)):
            notes.add("the last row looks like an overflow bin, so draws is a lower bound")
    return Table(samples, None, tuple(notes))


def checked_fingerprint(counts: np.ndarray, frequencies: np.ndarray) -> Fingerprint:
    """The limit is checked in floating point, where repeated rows cannot overflow."""
    if (draws := counts @ frequencies.astype(float)) > MAX_DRAWS:
        raise ValueError(f"the sample has {draws:.3g} draws; the limit is {MAX_DRAWS:.0e}")
    return Fingerprint.from_rows(counts.astype(np.int64), frequencies.astype(np.int64))


def _of_counts(cells: Cells, grid: Grid, sheet: Sheet, layout: Layout, hints: Hints) -> Table:
    """One sample for each column of counts, each row, or each group of rows."""
    notes: list[str] = []
    in_rows = layout.kind == "rows"
    labels = cells.group if in_rows and layout.by else cells.labels
    is_labelled, is_filled = labels is not None, np.diff(cells.matrix.indptr) > 0
    labels = labels if is_labelled else arrow.strings([""] * len(is_filled))
    if is_labelled and not in_rows:
        labels = present(labels, grid, hints, notes)
        if unlabelled := (is_filled & arrow.blank(labels)).sum():
            notes.append(f"skipped {several(unlabelled, 'row')} with no label")
        is_filled[:] = False
    for name in hints.ignore:
        if not (sheet.find(name) or arrow.among(labels, [name]).any() or name in margins.EDGES):
            raise ValueError(f"it has no column or row {name!r}, only {listed(sheet.columns)}")
    rows = np.flatnonzero(is_filled | ~arrow.blank(labels))
    rows, columns = margins.without_margins(cells.matrix, rows, labels, layout, hints, notes)
    matrix, labels = cells.matrix[rows][:, columns].tocoo(), arrow.taken(labels, rows)
    titles = [layout.values[place].name or str(layout.values[place]) for place in columns]
    names, owners = _groups(arrow.taken(cells.group, rows) if layout.by else None, len(rows))

    if in_rows:
        if not layout.by:
            given = zip(labels.to_pylist(), rows + 1, strict=True)
            names, owners = [name or f"row {row}" for name, row in given], np.arange(len(rows))
        labels, places = arrow.encode(arrow.strings(titles))
        elements, samples = places[matrix.col], owners[matrix.row]
    else:
        labels, places = arrow.encode(labels) if is_labelled else (None, np.arange(len(rows)))
        _check_repeats(labels, places, owners, layout, notes)
        elements, samples = places[matrix.row], owners[matrix.row]
        if layout.kind == "columns":
            names, samples = titles, matrix.col
    bad = np.flatnonzero(matrix.data < 0)[::-1]  # so that a sample is left with its first
    problems = {int(samples[cell]): cells.problems[-1 - int(matrix.data[cell])] for cell in bad}
    shape = places.max(initial=0) + 1, len(names)
    found = samples_of(sparse.coo_array((matrix.data, (elements, samples)), shape), names, problems)
    return Table(found, labels if layout.matchable else None, tuple(notes))


def _check_repeats(
    labels: pa.Array, places: Integers, owners: Integers, layout: Layout, notes: list[str]
) -> None:
    """Of a label within one sample."""
    pairs = np.sort(owners * len(places) + places)
    repeats = pairs[1:][np.diff(pairs) == 0]
    if len(repeats) and layout.if_repeated:
        example = labels[int(repeats[0] % len(places))].as_py()[:60]
        raise Ambiguous(f"the label {example!r} is in several rows", layout.if_repeated)
    if len(repeats):
        notes.append(f"added {several(len(repeats), 'row')} to earlier ones with the same label")
