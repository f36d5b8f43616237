"""The choices to offer for a sheet of records, likeliest first."""

import re

from unseen.io.detect import names
from unseen.io.detect.names import like
from unseen.io.detect.parts import Parts, can_label, holds_elements
from unseen.io.detect.sheet import Column
from unseen.io.hints import MOST_READINGS, Options

DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}.*")


def record_choices(parts: Parts, counts: Column | None) -> list[Options]:
    """The likeliest labels, pooled or in groups, and then each other column as the labels.

    Each row is one draw, unless there is a column of `counts`.
    """

    def reading(labels: Column) -> Options:
        named = tuple(column.option for column in parts.with_genus(labels))
        if counts:
            return {"column": (counts.option,), "labels": named if named[1:] else named[0]}
        return {"kind": "labels", "column": named}

    if not (likely := likely_labels(parts, counts)):
        return []
    first, *others = likely
    return [*grouped(parts, reading(first), first, counts), *map(reading, others)]


def grouped(parts: Parts, reading: Options, labels: Column, counts: Column | None) -> list[Options]:
    """A reading as it is, and with the likeliest groups as its samples or its sampling units."""
    others = parts.beside(*parts.with_genus(labels), *filter(None, [counts]))
    repeating = [c for c in others if len(set(c.cells)) > 1 and not parts.distinct(c)]
    groups = [column for column in repeating if like(names.GROUP, column.name)]
    is_narrow = len(others) <= 2 if counts else len(others) == 1 and not others[0].numeric
    groups = groups or repeating * is_narrow  # with so few columns, what else could they be for?
    if not groups:
        return [reading]
    by: list[Options] = [{**reading, "by": column.option} for column in groups[:2]]
    # Units are nested in any other groups, so there are more of them.
    unit = max(groups, key=lambda column: len(set(column.cells)))
    units = {**reading, "sampling_units": unit.option}
    is_long_form = len(others) == 1 or (counts and parts.distinct(labels, groups[0]))
    return [by[0], reading, units, *by[1:]] if is_long_form else [reading, by[0], units, *by[1:]]


def likely_labels(parts: Parts, counts: Column | None) -> list[Column]:
    """Elements first, and then categories with many values. Keys, times and measures are last."""
    columns = parts.beside(*filter(None, [counts]))[: names.JUDGED]
    quantities = [c for c in columns if c.numeric and (c.fractions or like(names.COUNT, c.name))]
    columns = [column for column in columns if column not in quantities] or columns

    def unlikeliness(column: Column) -> tuple[bool | int, ...]:
        values = len(set(column.cells) - {""})
        is_key = not counts and parts.distinct(column)
        is_category = (len(columns) == 2 and bool(counts)) or can_label(column)
        return (
            is_key or values < 2,
            not holds_elements(column),
            like(names.TAXONOMY, column.name),
            not is_category or bool(DATE.fullmatch(column.cells[0])),
            like(names.GROUP, column.name),
            -values,
        )

    return sorted(columns, key=unlikeliness)[:MOST_READINGS]


def each_column(option: str, columns: list[Column]) -> list[Options]:
    given = [column.option for column in columns[:MOST_READINGS]]
    return [{option: (name,) if option == "column" else name} for name in given]
