"""A sheet's columns sorted by their structure, and the layouts that can be made of them."""

from collections.abc import Sequence
from typing import NamedTuple

from unseen.io.detect import names
from unseen.io.detect.sheet import Column, Sheet
from unseen.io.hints import Hints, Options, listed, several


class Layout(NamedTuple):
    kind: str  # "labels", "counts", "fingerprint", or a table's "columns" or "rows"
    labels: Sequence[Column]  # for a fingerprint, the counts
    values: Sequence[Column] = ()  # counts, or a fingerprint's frequencies
    by: Column | None = None
    matchable: bool = True  # whether the labels can be trusted to mean the same in another file
    if_repeated: dict[str, Options] | None = None  # the readings to offer if a label recurs
    named_rows: bool = True  # whether a row's name can mark it as a total

    def __str__(self) -> str:
        labels, values = listed(self.labels), listed(self.values, 4)
        labelled = f", labelled by {labels}" if labels else ""
        number = len(self.values)
        meaning = {
            "labels": f"one draw per row, with its label in {labels}",
            "counts": f"one element per row, with its count in {values}{labelled}",
            "fingerprint": f"a fingerprint, with counts in {labels} and frequencies in {values}",
            "columns": f"a table with {several(number, 'sample')} in columns{labelled}",
            "rows": f"a table with samples in rows{labelled}, of {several(number, 'element')}",
        }[self.kind]
        return meaning + (f", and a sample for each {self.by}" if self.by else "")


class Undecided(Exception):
    """The structure allows each of these choices, some of which may need further options."""

    def __init__(self, cause: str, *choices: Options) -> None:
        self.cause, self.choices = cause, choices


class Parts(NamedTuple):
    columns: list[Column]  # all but the index, `by` and the ignored ones
    row_numbers: Column | None  # a data frame's index
    texts: list[Column]
    numbers: list[Column]
    by: Column | None

    def distinct(self, column: Column) -> bool:
        """Within each sample."""
        groups = self.by.cells if self.by else [""] * len(column.cells)
        pairs = [pair for pair in zip(groups, column.cells, strict=True) if pair[1]]
        return len(set(pairs)) == len(pairs)


def parts_of(sheet: Sheet, hints: Hints) -> Parts:
    by = sheet.column(hints.by) if hints.by else None
    columns = [column for column in sheet.without(hints.ignore) if column is not by]
    if not columns:
        raise ValueError("no column is left to count")
    index = None
    while len(columns) > 1 and sheet.has_header and _is_index(columns[0]):
        index, columns = columns[0], columns[1:]
    filled = [column for column in columns if any(column.cells) or not sheet.complete] or columns
    texts, numbers = [c for c in filled if not c.numeric], [c for c in filled if c.numeric]
    return Parts(columns, index, texts, numbers, by)


def _is_index(column: Column) -> bool:
    """Numbers that have no name, or have the one that pandas or R gives to row numbers."""
    is_named = bool(names.INDEX.fullmatch(column.name)) and names.is_run(column.cells)
    return column.numeric and (is_named or not column.name)


def can_label(column: Column) -> bool:
    return not column.numeric or names.like(names.LABELLING, column.name)
