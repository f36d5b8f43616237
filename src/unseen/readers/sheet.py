"""Find a grid's header among titles and notes, and say what each column holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from unseen.readers import names
from unseen.readers.cells import is_number, is_word
from unseen.readers.grid import HEAD_ROWS, Grid
from unseen.readers.hints import Ambiguous, Hints, listed

TITLE_ROWS = 30  # the header is among the first so many rows that are not blank
NUMERIC = 2 / 3  # of a column's cells; the rest are then mistakes, and are reported
FRACTION = re.compile(r"[-−].*|.*(%|[eE]-\d+)|\d*\.\d*[1-9]\d*|\d*,(?!\d{3}$)\d*[1-9]\d*|0,\d+")


class Column(NamedTuple):
    place: int
    name: str  # "" if it has none
    cells: tuple[str, ...]  # the first ones
    numbers: float  # the share of its values that are numbers

    @property
    def numeric(self) -> bool:
        return self.numbers >= NUMERIC

    @property
    def whole(self) -> bool:
        cells = (cell for cell in self.cells if not cell.isdecimal() and is_number(cell))
        return self.numeric and not any(map(FRACTION.fullmatch, cells))

    @property
    def option(self) -> str:
        """How an option names it."""
        return self.name if self.name and self.name.isprintable() else str(self.place + 1)

    def __str__(self) -> str:
        return repr(self.name[:60]) if self.name else f"column {self.place + 1}"


class Sheet(NamedTuple):
    columns: list[Column]  # those with a name or a value
    start: int  # the first row of data, from 0
    has_header: bool
    complete: bool  # whether the columns hold all their cells

    def find(self, name: str) -> list[Column]:
        """By name, in any letter case, or else by number."""
        found = [column for column in self.columns if column.name == name.strip()]
        found = found or [column for column in self.columns if _same(column.name, name)]
        return found or [column for column in self.columns if str(column.place + 1) == name]

    def column(self, name: str) -> Column:
        if len(found := self.find(name)) != 1:
            raise ValueError(
                f"it has {len(found) or 'no'} columns named {name!r}; "
                f"its columns are {listed(self.columns)}"
            )
        return found[0]


def sheet_of(grid: Grid, hints: Hints, tabular: bool) -> Sheet:
    """`tabular` says that files of its type usually have a header."""
    full = [number for number, row in enumerate(grid.head) if len(row) == grid.width and any(row)]
    stated = grid.header if hints.header is None else hints.header
    if stated is None:
        header = _header(grid, full, hints, tabular)
    elif 0 <= stated <= len(grid.head):
        header = stated - 1 if stated else None
    else:
        raise ValueError(f"--header must be a row from 1 to {len(grid.head)}, or 0 for none")
    start = _first_data(grid, full, stated == 0) if header is None else header + 1
    rows = [grid.head[number] for number in full if number >= start]
    if not rows:
        raise ValueError("it has a header and no data")
    titles = [] if header is None else grid.head[header][: grid.width]
    if len(titles) == grid.width - 1 and any(row[-1] for row in rows):
        titles = ["", *titles]  # R leaves out the name of the row labels
    titles += [""] * (grid.width - len(titles))
    columns = [
        Column(place, title, cells, float(grid.types[place]) if grid.types else _numbers(cells))
        for place, (title, cells) in enumerate(zip(titles, zip(*rows, strict=True), strict=True))
        if title or any(cells) or (header is None and len(grid.head) >= HEAD_ROWS)
    ]
    return Sheet(columns, start, header is not None, len(grid.head) < HEAD_ROWS)


def _header(grid: Grid, full: list[int], hints: Hints, tabular: bool) -> int | None:
    """Its row from 0. It is the one that has words where the later rows have numbers."""
    head, top = grid.head, full[:TITLE_ROWS]
    later = zip(*(head[number] for number in full[min(len(full) // 3, TITLE_ROWS) :]), strict=True)
    numeric = [
        place for place, cells in enumerate(later) if _numbers(cells) >= NUMERIC and any(cells)
    ]
    filled = sum(map(any, zip(*(head[number] for number in full), strict=True)))

    def words(row: list[str]) -> int:
        return sum(is_word(row[place]) for place in numeric)

    above = head[top[0] - 1] if top[0] else []
    is_uneven_header = len(above) == grid.width - 1 and all(above) and filled > 1
    if is_uneven_header and (len(above) > 1 or names.like(names.LABEL, above[0])):
        return top[0] - 1  # R writes it a cell short
    if len(above) > grid.width and all(above[1 : grid.width]) and not any(above[grid.width :]):
        return top[0] - 1
    wanted = [name for name in hints.names if not name.isdecimal()]
    for number in top:
        if wanted and all(any(_same(cell, name) for cell in head[number]) for name in wanted):
            return number

    # A title leaves most cells empty, and notes such as "Rows,12" end at a blank row.
    wide = [n for n in top if 2 * sum(map(bool, head[n][1:])) >= filled - 1] or top
    if not numeric:
        return _header_of_text(grid, wide, filled, tabular)
    candidates: list[int] = []
    in_data = False
    for number in wide:
        is_worded = 2 * words(head[number]) >= len(numeric)
        if is_worded and not any(head[max(number - 1, 0)]):
            candidates, in_data = [], False
        in_data = in_data or not is_worded
        if not in_data:
            candidates.append(number)
    if candidates:  # of a header and a row of units or groups, the one that tells columns apart
        return max(
            reversed(candidates) if filled == 1 else candidates,
            key=lambda n: len(set(head[n]) - {""}),
        )
    return _header_of_numbers(head[wide[0]], wide[0], numeric, words(head[wide[0]]) > 0)


def _header_of_numbers(row: list[str], number: int, numeric: list[int], worded: bool) -> int | None:
    """Columns can be named by numbers, as in "species,2019,2020"."""
    corner, rest = row[0], [row[place] for place in numeric if place]
    if not rest or len(set(rest)) < len(rest):
        return None
    named = names.like(names.LABEL, corner)
    counting = names.are_years(rest) or names.is_run(rest)
    if not corner or (named and (counting or worded or len(rest) > 1)):
        return number
    if named or worded or (counting and is_word(corner)):
        raise _header_question(row, [number])
    return None


def _header_of_text(grid: Grid, wide: list[int], filled: int, tabular: bool) -> int | None:
    """With no numbers to go by, a header is a row whose cells do not recur below it."""
    head = grid.head
    first = wide[:3] if filled == 1 else wide[:TITLE_ROWS]
    after_titles = [n for n in first if n > wide[0] and not any(head[n - 1]) and all(head[n])]
    named = [n for n in after_titles if any(names.like(names.LABEL, cell) for cell in head[n])]
    number = (named or wide)[0]
    below = [row for row in head[number + 1 :] if len(row) == grid.width]
    if any(cell == row[place] != "" for row in below for place, cell in enumerate(head[number])):
        return None
    is_named = any(names.like(names.LABEL, cell) for cell in head[number])
    is_title = number + 1 < len(head) and not any(head[number + 1]) and " " in head[number][0]
    if is_named and (tabular or filled > 1):
        return number
    if is_named or tabular or filled > 1 or is_title:
        raise _header_question(head[number], [number, *after_titles[:1]])
    return None


def _header_question(row: list[str], numbers: list[int]) -> Ambiguous:
    readings = {f"row {number + 1} is the header": {"header": number + 1} for number in numbers}
    shown = ",".join(row[:30])[:60]
    return Ambiguous(
        f"the row {shown!r} could be a header or data",
        readings | {"every row is data": {"header": 0}},
    )


def _first_data(grid: Grid, full: list[int], stated: bool) -> int:
    """Titles are passed over. A row with a number in it is no title, even if it is ragged."""

    def has_number(number: int) -> bool:
        return any(map(is_number, grid.head[number]))

    numbered = next(filter(has_number, full[:TITLE_ROWS]), full[0])
    is_title = not stated and numbered and not any(grid.head[numbered - 1]) and grid.width > 1
    start = numbered if is_title else full[0]
    while start and has_number(start - 1) and len(grid.head[start - 1]) > 1:
        start -= 1
    return start


def _numbers(cells: Sequence[str]) -> float:
    """A column with no values may still be counts; one with 007 in it is labels."""
    numbers = [cell for cell in cells if is_number(cell)]
    if any(cell[0] == "0" and cell.isdecimal() and cell.strip("0") for cell in numbers):
        return 0.0
    words = sum(map(is_word, cells)) if len(numbers) < len(cells) else 0
    return len(numbers) / (len(numbers) + words) if words else 1.0


def _same(cell: str, name: str) -> bool:
    plain = [re.sub(r"[#_ ]+", " ", each).strip().casefold() for each in (cell, name)]
    return bool(cell) and plain[0] == plain[1]
