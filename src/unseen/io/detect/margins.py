"""Rows and columns that sum up or describe a table, and are not part of it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from unseen.arrays import Integers
from unseen.io import arrow
from unseen.io.detect import names
from unseen.io.detect.parts import Layout
from unseen.io.hints import Ambiguous, Hints, Options, listed

EDGES = ("first row", "last row")  # what --ignore calls them if they have no label
MOST_TOTALS = 20  # lines named like totals whose sums are checked. Any more are asked about.
# A line at the edge can be the sum of the rest by chance. That is assumed if the rest have fewer
# than FEWEST_CELLS cells or, since lists are often sorted, if a first line has under FEWEST_DRAWS.
FEWEST_CELLS, FEWEST_DRAWS = 4, 30
LAST_LINES = 4  # in which an unnamed total is sought, since notes may follow it
# A line at the edge that is this many times all the rest, in every sample, is more likely a measure
# such as an elevation than an element.
TOWERING = 10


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

    first = int(rows[:1].sum())

    def name(row: int) -> str:
        return labels[int(row)].as_py() or EDGES[bool(row > first)]

    ignored = arrow.among(labels, hints.ignore)
    for edge in {*rows[:1], *rows[-1:]}:
        ignored[edge] |= name(edge) in hints.ignore
    distinct, places = arrow.encode(labels) if layout.by else (labels, np.arange(len(labels)))
    totals = _matching(distinct, names.TOTAL)[places] & layout.named_rows
    has_elements_in_rows = layout.kind == "columns" or (layout.kind == "counts" and bool(layout.by))
    pattern = names.UNCLASSIFIED + f"|{names.DESCRIPTION}" * has_elements_in_rows
    described = _matching(distinct, pattern)[places] & (layout.kind != "rows" and layout.named_rows)
    rows, odd_rows = _sifted(
        Lines(cells, rows[~ignored[rows]], totals, described, name, layout.kind != "rows"), notes
    )
    odd, columns = list(map(name, odd_rows)), np.arange(len(layout.values))
    if len(columns) > 1:
        across = cells[np.setdiff1d(rows, odd_rows)].T
        totals = _matching(arrow.strings(column.name for column in layout.values), names.TOTAL)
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
    # iNEXT's lists start with their number of sampling units.
    first_element = (
        layout.values[0].name if layout.kind == "rows" else name(first) if len(rows) else ""
    )
    is_units = names.like(names.UNIT_NUMBER, first_element) and _is_highest(
        cells[rows][:, columns], layout
    )
    if hints.is_incidence and (is_units or hints.starts_with_units):
        odd = [each for each in odd if each not in (first_element, EDGES[0])]
    elif is_units and not hints.keep_all:
        survey: Options = {"sampling_units": "first"}
        _ask([first_element, *odd], {"it is each survey's number of sampling units": survey})
    if not hints.keep_all:
        _ask(odd)
    return rows, columns


def check_records(labels: pa.Array, singletons: Integers) -> None:
    """A spreadsheet of one draw a row may end in a total, which would pass for a rare element."""
    once = arrow.taken(labels, singletons)
    totals = np.flatnonzero(_matching(once, r"(?i)^(grand )?total:?$"))
    _ask(arrow.taken(once, totals).to_pylist())


def _is_highest(cells: Any, layout: Layout) -> bool:
    """Whether the first element has the highest count in every sample."""
    by_element = cells.T.tocsr() if layout.kind == "rows" else cells
    return bool((by_element[[0]].toarray() >= by_element.max(axis=0).toarray()).all())


def _ask(odd: list[str], likelier: Mapping[str, Options] = {}) -> None:
    if ignore := tuple(dict.fromkeys(odd)):
        raise Ambiguous(
            f"{listed(list(map(repr, ignore)))} may sum up or describe the rest",
            {
                **likelier,
                "leave out": {"ignore": ignore},
                "count with the rest": {"keep_all": True},
            },
        )


def _matching(labels: pa.Array, pattern: str) -> np.ndarray:
    return arrow.flags(pc.match_substring_regex(labels, pattern))


def _sifted(lines: Lines, notes: list[str]) -> tuple[Integers, Integers]:
    """Leave out a total whose sum is right. Return the other lines, and those that are in doubt."""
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
    """The line's draws if it is the sum of the parts wherever their cells are counts, or else 0."""
    sums, own = _added(cells, parts), _added(cells, [line])
    if not ((sums == own) & (own > 0)).any():
        return 0
    usable = (own > 0) & (_added(cells < 0, parts) == 0)
    if not (sums == own)[usable].all() or 2 * usable.sum() < (sums > 0).sum():
        return 0
    return own[usable].sum() if len(parts) > 1 and _added(cells > 0, parts).sum() >= fewest else 0
