"""A sheet's columns sorted by their structure, and the layouts that can be made of them."""

from collections.abc import Sequence
from typing import NamedTuple

from unseen.io.detect import names
from unseen.io.detect.names import like
from unseen.io.detect.sheet import Column, Sheet
from unseen.io.hints import Hints, Options, listed, several

# Among more than MANY real counts, some would be below RARE. If none is, they are likely codes.
RARE, MANY = 100, 20


class Layout(NamedTuple):
    """What a sheet's columns mean."""

    kind: (
        str  # "labels", "counts", "fingerprint", or where a table's samples are: "columns", "rows"
    )
    labels: Sequence[Column]  # for a fingerprint, the counts
    values: Sequence[Column] = ()  # the counts, or a fingerprint's frequencies
    by: Sequence[Column] = ()  # each combination of their values is a sample
    of_units: bool = False  # whether those samples, or a table's, are sampling units
    starts_with_units: bool = False  # whether each sample's first count is its number of units
    unmatched: str = ""  # why the labels cannot be matched with another file's, if they cannot
    if_repeated: dict[str, Options] | None = None  # the readings to offer if a label recurs
    named_rows: bool = True  # whether a row's label can mark it as a total

    def __str__(self) -> str:
        labels, values = listed(self.labels), listed(self.values, 4)
        labelled = f", labelled by {labels}" if labels else ""
        number, noun = len(self.values), "sampling unit" if self.of_units else "sample"
        row = "record" if self.of_units else "draw"
        meaning = {
            "labels": f"one {row} per row, with its label in {labels}",
            "counts": f"one element per row, with its count in {values}{labelled}",
            "fingerprint": f"a fingerprint, with counts in {labels} and frequencies in {values}",
            "columns": f"a table with {several(number, noun)} in columns{labelled}",
            "rows": f"a table with {noun}s in rows{labelled}, of {several(number, 'element')}",
        }[self.kind]
        samples, units = (self.by[:-1], self.by[-1:]) if self.of_units else (self.by, ())
        for what, columns in (("sampling unit", units), ("sample", samples)):
            meaning += f", and a {what} for each {listed(columns)}" if columns else ""
        return meaning + ", led by the number of sampling units" * self.starts_with_units


class Undecided(Exception):
    """The structure allows each of these choices, likeliest first. Some may need more options."""

    def __init__(self, cause: str, *choices: Options) -> None:
        self.cause, self.choices = cause, choices


class Parts(NamedTuple):
    columns: list[Column]  # all but the row numbers, `by` and the ignored ones
    row_numbers: Column | None  # a data frame's index
    texts: list[Column]
    numbers: list[Column]
    by: list[Column]

    def distinct(self, *columns: Column) -> bool:
        """Whether these columns together tell the rows of each sample apart."""
        rows = zip(*(column.cells for column in (*columns, *self.by)), strict=True)
        filled = [row for row in rows if any(row[: len(columns)])]
        return len(set(filled)) == len(filled)

    def beside(self, *columns: Column) -> list[Column]:
        """The other columns that hold anything, in their order."""
        places = {column.place for column in columns}
        return sorted(c for c in self.texts + self.numbers if c.place not in places)

    def with_genus(self, labels: Column) -> list[Column]:
        """The column, after that of the genus if it holds only epithets, which genera share."""
        genus = [column for column in self.texts if names.plain(column.name) == "genus"]
        is_epithet = names.plain(labels.name) == "species" and "".join(labels.cells).islower()
        return [*genus[:1], labels] if is_epithet else [labels]


def parts_of(sheet: Sheet, hints: Hints) -> Parts:
    by = [sheet.column(name) for name in hints.groups]
    places = {column.place for column in by}
    columns = [column for column in sheet.without(hints.ignore) if column.place not in places]
    if not columns:
        raise ValueError("no column is left to count")
    index = None
    while len(columns) > 1 and sheet.has_header and _is_index(columns):
        index, columns = columns[0], columns[1:]
    filled = [column for column in columns if any(column.cells) or not sheet.complete] or columns
    texts, numbers = [c for c in filled if not c.numeric], [c for c in filled if c.numeric]
    return Parts(columns, index, texts, numbers, by)


def _is_index(columns: list[Column]) -> bool:
    """Whether the first is numbers with no name, or with one that pandas or R gives row numbers.

    Beside one column of numbers, they may be a fingerprint's counts: if that column is named as
    frequencies, or if they start at 1 and have gaps.
    """
    first, second, *others = columns
    is_gapped = first.cells[0] == "1" and len(first.cells) > 2 and not names.is_run(first.cells)
    if not others and second.numeric and (is_gapped or names.plain(second.name).startswith("freq")):
        return False
    is_named = bool(names.INDEX.fullmatch(first.name)) and names.is_run(first.cells)
    return first.numeric and (is_named or not first.name)


def can_label(column: Column) -> bool:
    return not column.numeric or like(names.LABELLING, column.name)


def holds_elements(column: Column) -> bool:
    return like(names.ELEMENT, column.name) or bool(names.element_pattern(column.cells))


def is_one_element(parts: Parts) -> bool:
    """Whether it is one element's counts in places such as quadrats, or its presence in them."""
    if len(columns := parts.beside()) != 2 or not columns[1].whole or parts.by:
        return False
    is_presence = set(columns[1].cells) == {"0", "1"} and not columns[0].numeric
    is_named = holds_elements(columns[0]) or like(names.COUNT, columns[1].name)
    return like(names.UNIT, columns[0].name) or (is_presence and not is_named)


def identifies_records(column: Column) -> bool:
    """Whether it is named like the key or the time of a record, which is not an element."""
    return like(names.RECORD, column.name) and not holds_elements(column)


def named_counts(columns: list[Column]) -> list[Column]:
    return [column for column in columns if like(names.COUNT, column.name) and column.whole]


def could_be_counts(column: Column) -> bool:
    """Whether neither its name nor its numbers speak against it. R calls any vector x."""
    if like(names.COUNT, column.name) or names.is_total(column.name):
        return True
    is_usual = column.name in ("x", "X") or like(names.NUMBERED_SAMPLE, column.name)
    if not is_usual and (can_label(column) or names.unlike_counts([column.name])[0]):
        return False
    numbers = names.integers(column.cells)
    is_codes = len(numbers) > MANY and min(numbers) >= RARE
    return not (is_codes or names.is_run(column.cells) or names.are_years(column.cells))
