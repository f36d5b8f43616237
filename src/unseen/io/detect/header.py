"""Find a grid's header among titles and notes: the row with words where later rows have numbers."""

import itertools

from unseen.io.cells import NUMERIC, is_number, is_word, share_of_numbers
from unseen.io.detect import names
from unseen.io.grid import JUDGED_COLUMNS, Grid
from unseen.io.hints import Ambiguous, Hints, Options

TITLE_ROWS = 30  # the header is among the first so many rows of full width


def header_of(grid: Grid, full: list[int], hints: Hints, tabular: bool) -> int | None:
    """The header's row, from 0, or None if there is none.

    `full` are the rows of full width. `tabular` says that files of this type usually have a header.
    """
    head, top = grid.head, full[:TITLE_ROWS]
    later = zip(*(head[row] for row in full[min((len(full) + 1) // 3, TITLE_ROWS) :]), strict=True)
    judged = itertools.islice(later, JUDGED_COLUMNS)
    numeric = [
        p for p, cells in enumerate(judged) if any(cells) and share_of_numbers(cells) >= NUMERIC
    ]
    filled = sum(map(any, zip(*(head[row] for row in full), strict=True)))
    # A title leaves most of its cells empty.
    rows = [row for row in top if 2 * sum(map(bool, head[row][1:])) >= filled - 1] or top
    for row in _holding(head, top, hints.names):  # unless it is data, which may hold them too
        is_first = row <= rows[0] or not any(head[row - 1])
        if is_first or (_is_worded(head[row], numeric) if numeric else not _recurs(head, row)):
            return row
    worded = _worded(head, rows, numeric) if numeric else []
    # Whole lines may be a mixture of words and numbers, so a word on top need not be a header.
    is_lone = len(worded) == 1 and (tabular or _is_named(head[worded[0]]))
    is_label = hints.kind == "labels" and filled == 1 and worded and not is_lone
    if not numeric or is_label:
        return _above_text(grid, rows, filled, tabular)
    if worded:  # of a header and a row of units or groups, the one that tells the columns apart
        header = max(worded, key=lambda row: (len(set(head[row]) - {""}), _is_named(head[row])))
        _check_years(head, header, [row for row in full if row > worded[-1]], numeric)
        return header
    above = head[top[0] - 1] if top[0] else []
    # R writes it a cell short, and it may end in a delimiter that the other rows lack.
    is_uneven = sum(map(bool, above)) in (filled - 1, filled) and not any(above[grid.width :])
    is_indexed = names.is_run([head[row][0] for row in top])
    if is_uneven and filled > 1 and (len(above) > 1 or (is_indexed and numeric == [0])):
        is_data = len(above) <= 2 and any(map(is_number, above))
        return None if is_data else top[0] - 1
    if sum(map(_is_title, above)) > grid.width > 2:
        cause = f"its header has {len(above)} cells, but its rows have {grid.width}"
        raise Ambiguous(cause, {"the rows lack only their last cells": {"header": top[0]}})
    return _of_numbers(head, rows[0], numeric)


def first_data(grid: Grid, full: list[int]) -> int:
    """The first row of data, where there is no header. A row with a number is never a title."""

    def has_number(row: int) -> bool:
        return any(map(is_number, grid.head[row]))

    start = next(filter(has_number, full[:TITLE_ROWS]), full[0])
    if grid.width == 1 or any(grid.head[max(start - 1, 0)]):
        start = full[0]
    while start and has_number(start - 1) and len(grid.head[start - 1]) > 1:
        start -= 1
    return start


def _holding(head: list[list[str]], top: list[int], given: list[str]) -> list[int]:
    """The rows that hold every name that the user gave, from the one above the first full row."""
    wanted = [name for name in given if not name.isdecimal()]
    return [
        row
        for row in [top[0] - 1] * bool(top[0]) + top
        if wanted and all(any(names.same(cell, name) for cell in head[row]) for name in wanted)
    ][:1]


def _recurs(head: list[list[str]], row: int) -> bool:
    pairs = (zip(head[row], cells, strict=False) for cells in head[row + 1 :])
    return any(cell == other != "" for pair in pairs for cell, other in pair)


def _is_worded(cells: list[str], numeric: list[int]) -> bool:
    return 2 * sum(_is_title(cells[place]) for place in numeric) >= len(numeric)


def _worded(head: list[list[str]], rows: list[int], numeric: list[int]) -> list[int]:
    """The rows of words just above the data."""
    found: list[int] = []
    in_data = False
    for row in rows:
        is_worded = _is_worded(head[row], numeric)
        is_worded = is_worded or (numeric == [0] and not head[row][0] and not found and not in_data)
        if is_worded and not any(head[max(row - 1, 0)]):
            if in_data:  # what is above may be notes, such as "Rows,12", or a first table
                raise _question(head[row], [row, *found[:1]])
            found = []
        in_data = in_data or not is_worded
        if not in_data:
            found.append(row)
    return found


def _check_years(head: list[list[str]], header: int, body: list[int], numeric: list[int]) -> None:
    """A first row such as "Bird,2019" may be a second header, if no years follow it."""
    first, *rest = (
        [head[row][place] for place in numeric] for row in body[:TITLE_ROWS] or [header]
    )
    if not rest or not all(first) or not names.are_years(first) or names.are_years(rest[0]):
        return
    later = [cell for cells in rest for cell in cells if cell.isdecimal()]
    is_apart = sum(map(int, later)) < names.YEARS[0] * len(numeric)
    if is_apart or not any(names.like(names.COUNT, cell) for cell in head[header]):
        readings: dict[str, Options] = {
            f"row {row + 1} is the header": {"header": row + 1} for row in (body[0], header)
        }
        raise Ambiguous(f"the row {_shown(head[body[0]])} could be a header or data", readings)


def _of_numbers(head: list[list[str]], row: int, numeric: list[int]) -> int | None:
    """Columns can be named by numbers, as in "species,2019,2020"."""
    cells = head[row]
    texts = sorted(
        {place for place, cell in enumerate(cells[:JUDGED_COLUMNS]) if cell} - set(numeric)
    )
    first = texts[0] if texts and cells[0] and not is_word(cells[0]) else 0
    corner, rest = cells[first], [cells[place] for place in numeric if place != first]
    is_repeated = any(
        cells[p] in (below[p] for below in head[row + 1 :] if len(below) > p) for p in {0, *texts}
    )
    if not rest or len(set(rest)) < len(rest) or is_repeated:
        return None
    is_named = names.like(names.LABEL, corner) and len(corner) > 1  # x may well be a label
    is_series = names.are_years(rest) or names.is_run(rest)
    if not corner or (is_named and (is_series or len(rest) > 1)):
        return row
    if is_named or any(map(_is_title, rest)) or (is_word(corner) and (is_series or len(rest) > 1)):
        raise _question(cells, [row])
    return None


def _above_text(grid: Grid, rows: list[int], filled: int, tabular: bool) -> int | None:
    """The header of a grid with no numbers. Its cells never recur, and one is a usual name."""
    head = grid.head
    after_gaps = [row for row in rows[1 : 5 if filled == 1 else None] if not any(head[row - 1])]
    uncommented = [row for row in rows if not (tabular and head[row][0].startswith("# "))] or rows
    row = next((row for row in after_gaps if _is_named(head[row])), uncommented[0])
    if _recurs(head, row):
        return None
    if _is_named(head[row]) and (tabular or filled > 1):
        return row
    is_apart = after_gaps[:1] == [row + 2] and " " in head[row][0]
    if _is_named(head[row]) or is_apart or tabular or filled > 1:
        raise _question(head[row], [row, *after_gaps[:1]])
    return None


def _is_named(cells: list[str]) -> bool:
    return any(names.like(names.LABEL, cell) or names.like(names.COUNT, cell) for cell in cells)


def _is_title(cell: str) -> bool:
    """Whether the cell could name a column. A spoilt count, such as >100, could not."""
    return is_word(cell) and any(map(str.isalpha, cell))


def _shown(cells: list[str]) -> str:
    return repr(",".join(cells[:30])[:60])


def _question(cells: list[str], rows: list[int]) -> Ambiguous:
    readings: dict[str, Options] = {f"row {n + 1} is the header": {"header": n + 1} for n in rows}
    cause = f"the row {_shown(cells)} could be a header or data"
    return Ambiguous(cause, readings | {"every row is data": {"header": 0}})
