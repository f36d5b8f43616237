"""How the lines of a text file split into cells, judged by which way gives even rows."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from unseen.io.cells import is_number
from unseen.io.grid import JUDGED_COLUMNS
from unseen.io.source import MAX_LINE

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
NO_DELIMITER = "\x1f"  # for one column: the splitter needs a delimiter, and text lacks this one
# A count beside a label that holds spaces of its own.
COUNT_FIRST = re.compile(r"^ *(\d+)(?: +|$)", re.MULTILINE), rf"\1{NO_DELIMITER}"
COUNT_LAST = re.compile(r" +(\S+) *$", re.MULTILINE), rf"{NO_DELIMITER}\1"
TITLE_LINES = 2  # first lines that may have another width, where only spaces separate the cells

Rows = list[list[str]]


class Dialect(NamedTuple):
    delimiter: str = NO_DELIMITER
    quoted: bool = False
    gap: tuple[re.Pattern[str], str] | None = None  # a pattern that is made into the delimiter

    def split(self, text: str) -> Rows:
        if self == Dialect():
            return [[line] for line in text.split("\n")[:-1]]
        lines: Iterable[str] = io.StringIO(self.gap[0].sub(self.gap[1], text) if self.gap else text)
        if self.delimiter == " ":
            lines = (line.replace("\t", " ").strip() for line in lines)
        quoting = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        reader = csv.reader(lines, delimiter=self.delimiter, quoting=quoting, skipinitialspace=True)  # type: ignore[arg-type]
        limit = csv.field_size_limit(3 * MAX_LINE)  # it is global, so it is put back
        try:
            return list(reader)
        finally:
            csv.field_size_limit(limit)

    def __str__(self) -> str:
        if self.delimiter == NO_DELIMITER:
            return "separated by spaces" if self.gap else "one value a line"
        return f"separated by {DELIMITERS.get(self.delimiter, repr(self.delimiter))}"


def dialect_of(head: str, delimiter: str | None, tabular: bool) -> Dialect:
    """`delimiter` is "" for none, and None to find it. `tabular` says that there are columns."""
    if delimiter is not None:
        return _quoting(head, delimiter or NO_DELIMITER, tabular)
    marked = [_quoting(head, mark, tabular) for mark in "\t;,|" if mark in head]
    fits = {dialect: _fit(dialect.split(head)) for dialect in marked}
    best = max(fits, key=fits.__getitem__, default=None)
    if best and fits[best][0]:
        return best
    spaced = _quoting(head, " ", tabular), Dialect(gap=COUNT_LAST), Dialect(gap=COUNT_FIRST)
    for dialect in spaced if " " in head else ():
        if _is_spaced_table(dialect.split(head), dialect.quoted):
            return dialect
    return _quoting(head, NO_DELIMITER, tabular)


def usual_width(rows: Rows) -> int:
    """The commonest number of cells in a row. A tie goes to later rows, since titles come first."""
    widths = Counter(len(row) for row in reversed(rows) if any(map(str.strip, row)))
    return max(widths, key=widths.__getitem__, default=0)


def _even(rows: Rows) -> tuple[Rows, list[bool]]:
    """The rows of the usual width, if that is several cells, and which columns are numbers."""
    width = usual_width(rows)
    even = [row for row in rows if len(row) == width > 1]
    columns = itertools.islice(zip(*even, strict=True), JUDGED_COLUMNS)
    return even, [2 * sum(is_number(c.strip()) for c in cells) >= len(even) for cells in columns]


def _fit(rows: Rows) -> tuple[int, bool]:
    even, numbers = _even(rows)
    return len(even), any(numbers)


def _is_spaced_table(rows: Rows, quoted: bool) -> bool:
    """Whether spaces separate numbers from labels, rather than the words within a label."""
    rows = [row for row in rows if any(row)]
    even, numbers = _even(rows)
    if not even or any(len(row) != len(even[0]) for row in rows[TITLE_LINES:]):
        return False
    if quoted or all(numbers):
        return True
    rows_recur = len(set(map(tuple, even))) < 0.9 * len(even)  # as "Route 66" would
    return numbers.count(False) <= max(1, sum(numbers) // 2) and not rows_recur


def _quoting(head: str, delimiter: str, tabular: bool) -> Dialect:
    """Outside CSV, a quotation mark is just text unless the cells that open with one close too."""
    if delimiter in ",;" or '"' not in head:
        return Dialect(delimiter, delimiter in ",;")
    cells = [cell.strip() for cell in head.replace(delimiter, "\n").split("\n") if cell]
    opened = sum(cell.startswith('"') for cell in cells)
    closed = sum(cell[1:].endswith('"') for cell in cells)
    if delimiter in (" ", NO_DELIMITER) and not (tabular and delimiter != " "):
        lines = [line for line in head.split("\n") if line and line != "NA"]
        opened *= 2 * sum(line.startswith('"') for line in lines) > len(lines)
    return Dialect(delimiter, 2 * closed > opened > 0)
