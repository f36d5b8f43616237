"""Rows and columns that sum up or describe a table, and are not part of it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from unseen.arrays import Integers
from unseen.readers import arrow, names
from unseen.readers.hints import Ambiguous, Hints, listed
from unseen.readers.layout import Layout
from unseen.readers.sheet import Sheet

CHANCE = 4  # cells. A line that is the sum of fewer, and is not called a total, is a coincidence.
MOST_TOTALS = 20  # whose sums are checked; more are subtotals, and are asked about


def without_margins(
    cells: Any,
    kept: np.ndarray,
    labels: pa.Array | None,
    titles: list[str],
    sheet: Sheet,
    layout: Layout,
    hints: Hints,
    notes: list[str],
) -> tuple[Integers, Integers]:
    """The rows and the columns to count. A total is left out if its name and its sum agree."""
    labels = arrow.strings([""] * len(kept)) if labels is None else labels
    row_name = lambda row: labels[int(row)].as_py() or f"row {sheet.start + row + 1}"  # noqa: E731
    rows = np.flatnonzero(kept & ~arrow.among(labels, hints.ignore))
    if len(rows) and row_name(rows[-1]) in hints.ignore:
        rows = rows[:-1]
    for name in hints.ignore:
        if not (sheet.find(name) or arrow.among(labels, [name]).any() or name.startswith("row ")):
            raise ValueError(
                f"it has no column or row named {name!r}; its columns are {listed(sheet.columns)}"
            )
    columns = np.arange(len(titles))

    totals = _matching(labels, names.TOTAL) & layout.named_rows
    described = (
        _matching(labels, names.DESCRIPTION) & (layout.kind == "columns") & layout.named_rows
    )
    rows, odd_rows = _sifted(cells, rows, totals, described, row_name, notes)
    odd = list(map(row_name, odd_rows))
    if len(titles) > 1:
        totals = np.array([names.is_total(title) for title in titles])
        across = cells[np.setdiff1d(rows, odd_rows)].T.tocsr()
        columns, odd_columns = _sifted(across, columns, totals, totals, titles.__getitem__, notes)
        odd += [titles[place] for place in odd_columns]
    if odd and not hints.keep_all:
        raise Ambiguous(
            f"{listed(list(map(repr, dict.fromkeys(odd))))} may be a total or a description, not counts",
            {"leave out": {"ignore": tuple(dict.fromkeys(odd))}, "count all": {"keep_all": True}},
        )
    return rows, columns


def _matching(labels: pa.Array, pattern: str) -> np.ndarray:
    return arrow.flags(pc.match_substring_regex(labels, pattern))


def _sifted(
    cells: Any,
    lines: Integers,
    totals: np.ndarray,
    described: np.ndarray,
    name: Callable[[Any], str],
    notes: list[str],
) -> tuple[Integers, Integers]:
    """The rows of `cells` without a proven total, and those of them that are in doubt."""
    odd = (totals | described)[lines]
    for place in np.flatnonzero(totals[lines])[:MOST_TOTALS]:
        above, plain = lines[:place][~odd[:place]], lines[~odd]
        for parts in (plain, above):
            if len(parts) > 1 and _is_sum(cells, lines[place], parts):
                notes.append(f"left out {name(lines[place])!r}, which is the sum of the rest")
                odd[place + 1 :] |= parts is above  # what follows a total describes the table
                return np.delete(lines, place), np.delete(lines, place)[np.delete(odd, place)]
    if len(lines) > 2 and cells[lines[:-1]].nnz >= CHANCE:
        odd[-1] |= _is_sum(cells, lines[-1], lines[:-1][~odd[:-1]])
    return lines, lines[odd]


def _is_sum(cells: Any, line: int, parts: Integers) -> bool:
    """Wherever all the cells are counts, and the line has one."""
    chosen = np.zeros(cells.shape[0])
    chosen[parts] = 1
    sums, own = chosen @ cells, cells[[line]].toarray()[0]
    usable = (chosen @ (cells < 0) == 0) & (own > 0)
    return bool(
        usable.any() and 2 * usable.sum() >= (sums > 0).sum() and (sums == own)[usable].all()
    )
