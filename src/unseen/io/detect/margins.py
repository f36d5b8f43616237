"""Rows and columns that sum up or describe a table, and are not part of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from unseen.arrays import Integers
from unseen.io import arrow
from unseen.io.detect import names
from unseen.io.detect.parts import Layout
from unseen.io.hints import Ambiguous, Hints, listed

EDGES = ("first row", "last row")  # what --ignore calls them if they have no label
MOST_TOTALS = 20  # whose sums are checked; more are subtotals, and are asked about
# A line at the edge that is the sum of the rest is a coincidence if they have fewer cells than
# this. So is a first line with fewer draws, since lists are often sorted.
FEWEST_CELLS, FEWEST_DRAWS = 4, 30
LAST_LINES = 4  # in which a total is sought by its sum alone
TOWERING = 10  # times all the rest, in every sample: an elevation, more likely than an element


class Lines(NamedTuple):
    """The rows of a table, or its columns."""

    cells: Any  # a sparse matrix with a row for each line; a bad cell is negative
    kept: Integers
    totals: np.ndarray  # which are named like one
    described: np.ndarray  # which are named like a description
    name: Callable[[int], str]
    are_elements: bool  # rather than samples


def without_margins(
    cells: Any, rows: Integers, labels: pa.Array, layout: Layout, hints: Hints, notes: list[str]
) -> tuple[Integers, Integers]:
    """The rows and the columns to count. A total is left out if its name and its sum agree."""

    first = rows[:1].sum()

    def name(row: int) -> str:
        return labels[int(row)].as_py() or EDGES[bool(row > first)]

    ignored = arrow.among(labels, hints.ignore)
    for edge in {*rows[:1], *rows[-1:]}:
        ignored[edge] |= name(edge) in hints.ignore
    totals = _matching(labels, names.TOTAL) & layout.named_rows
    has_elements_in_rows = layout.kind == "columns" or (layout.kind == "counts" and layout.by)
    described = _matching(labels, names.DESCRIPTION) & bool(has_elements_in_rows)
    rows, odd_rows = _sifted(
        Lines(cells, rows[~ignored[rows]], totals, described, name, layout.kind != "rows"), notes
    )
    odd, columns = list(map(name, odd_rows)), np.arange(len(layout.values))
    if len(columns) > 1:
        across = cells[np.setdiff1d(rows, odd_rows)].T
        totals = np.array([names.is_total(column.name) for column in layout.values])
        lines = Lines(
            across,
            columns,
            totals,
            totals,
            lambda place: layout.values[place].option,
            layout.kind == "rows",
        )
        columns, odd_columns = _sifted(lines, notes)
        odd += map(lines.name, odd_columns)
    if not hints.keep_all:
        _ask(odd)
    return rows, columns


def check_records(labels: pa.Array, singletons: Integers) -> None:
    """A spreadsheet of one draw a row may end in a total, which would pass for a rare element."""
    once = arrow.taken(labels, singletons)
    totals = np.flatnonzero(_matching(once, r"(?i)^(grand )?total:?$"))
    _ask(arrow.taken(once, totals).to_pylist())


def _ask(odd: list[str]) -> None:
    if ignore := tuple(dict.fromkeys(odd)):
        raise Ambiguous(
            f"{listed(list(map(repr, ignore)))} may sum up or describe the rest",
            {"leave out": {"ignore": ignore}, "count with the rest": {"keep_all": True}},
        )


def _matching(labels: pa.Array, pattern: str) -> np.ndarray:
    return arrow.flags(pc.match_substring_regex(labels, pattern))


def _sifted(lines: Lines, notes: list[str]) -> tuple[Integers, Integers]:
    """The lines without a proven total, and those of them that are in doubt."""
    kept = lines.kept
    odd = (lines.totals | lines.described)[kept]
    for place in np.flatnonzero(lines.totals[kept])[:MOST_TOTALS]:
        is_sum = _sum(lines.cells, kept[place], kept[~odd], 2)
        if is_sum or _sum(lines.cells, kept[place], kept[:place][~odd[:place]], 2):
            notes.append(f"left out {lines.name(kept[place])!r}, which is the sum of the rest")
            odd[place:] |= not is_sum  # what follows a total describes the table
            kept, odd = np.delete(kept, place), np.delete(odd, place)
            return kept, kept[odd]
    if len(kept) > 2:
        odd[0] |= _sum(lines.cells, kept[0], kept[1:][~odd[1:]], FEWEST_CELLS) >= FEWEST_DRAWS
        for place in range(max(2, len(kept) - LAST_LINES), len(kept)):
            above = kept[:place][~odd[:place]]
            odd[place:] |= _sum(lines.cells, kept[place], above, FEWEST_CELLS) > 0
    if lines.are_elements and len(kept) >= FEWEST_CELLS:
        for edge in (0, -1):
            sums, own = _added(lines.cells, kept), _added(lines.cells, kept[[edge]])
            odd[edge] |= len(own) > 1 and (own > TOWERING * np.abs(sums - own)).all()
    return kept, kept[odd]


def _added(cells: Any, lines: Integers | list[int]) -> np.ndarray:
    chosen = np.zeros(cells.shape[0])
    chosen[lines] = 1
    return chosen @ cells


def _sum(cells: Any, line: int, parts: Integers, fewest: int) -> float:
    """The line's draws if it is the sum of the parts, wherever their cells are counts; or 0."""
    sums, own = _added(cells, parts), _added(cells, [line])
    if not ((sums == own) & (own > 0)).any():
        return 0
    usable = (own > 0) & (_added(cells < 0, parts) == 0)
    if not (sums == own)[usable].all() or 2 * usable.sum() < (sums > 0).sum():
        return 0
    return own[usable].sum() if len(parts) > 1 and _added(cells > 0, parts).sum() >= fewest else 0
