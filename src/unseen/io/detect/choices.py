"""The choices to offer when a sheet's structure settles nothing, likeliest first."""

import re

from unseen.io.detect import names
from unseen.io.detect.names import like
from unseen.io.detect.parts import (
    Parts,
    Undecided,
    can_label,
    could_be_counts,
    holds_elements,
    identifies_records,
    is_one_element,
    named_counts,
)
from unseen.io.detect.sheet import Column
from unseen.io.hints import MOST_READINGS, Options, listed

DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}.*")
AS_LABELS: Options = {"kind": "labels"}
AS_COUNTS: Options = {"kind": "counts"}


def doubt(parts: Parts, labels: list[Column], chosen: Column | None, are_counts: bool) -> Undecided:
    """What is left open by the `labels` and the `chosen` numbers that the user named, if any."""
    others = parts.beside(*labels)
    whole = [column for column in others if column.whole][: names.JUDGED]
    likely = named_counts(whole) or whole
    if labels and are_counts:
        # If --column names the labels, the counts can be chosen only by leaving out their rivals.
        by_ignoring = [
            {"ignore": tuple(c.option for c in likely if c is not one)} for one in likely
        ]
        cause = f"the counts of {listed(labels)} could be in {listed(whole) or 'no column'}"
        return Undecided(cause, *each_column("column", likely), {"kind": "table"}, *by_ignoring)
    if labels:
        as_counts = grouped(parts, AS_COUNTS, labels[0], next(iter(likely), None))
        return Undecided(
            f"{listed(likely or others)} could hold counts of {labels[0]}", *as_counts, AS_LABELS
        )
    if chosen and are_counts:
        unlabelled = {"ignore": tuple(c.option for c in parts.beside(chosen) if can_label(c))}
        cause = f"no column plainly labels the counts in {chosen}"
        return Undecided(cause, *record_choices(parts, chosen)[: MOST_READINGS - 1], unlabelled)
    if numbers := chosen or (others[0] if len(others) == 1 else None):
        # Counts start at 1 or 2 and have a long tail. Codes are a compact range, or start anywhere.
        values = set(names.integers(numbers.cells)) - {0} or {0}
        is_likely = len(others) == 1 and min(values) <= 2 and max(values) > len(values) + 1
        either = [AS_LABELS, AS_COUNTS] if numbers.whole else [AS_LABELS]
        either = either[::-1] if is_likely or named_counts([numbers]) else either
        return Undecided(f"the numbers in {numbers} could be labels or counts", *either)
    found = (
        f"text: {listed(parts.texts, 6) or 'none'}; numbers: {listed(parts.numbers, 6) or 'none'}"
    )
    return Undecided(f"it can be read in several ways ({found})", *_open_choices(parts))


def _open_choices(parts: Parts) -> list[Options]:
    """For a sheet of several columns, none of which was named."""
    columns, as_draws = parts.beside()[: names.JUDGED], record_choices(parts, None)
    if is_one_element(parts):
        return [{"kind": "incidence"}, AS_COUNTS]
    if len(columns) == 2 and not parts.texts and any(map(parts.distinct, columns)):
        table = {"samples_in": "columns", "keep_all": True}
        fingerprint = [{"kind": "fingerprint"}] * all(column.whole for column in columns)
        is_keyed = identifies_records(columns[0]) or len(set(columns[1].cells)) == 2
        return [*as_draws[: int(is_keyed)], *fingerprint, AS_COUNTS, table, *as_draws]

    counts = named_counts(columns)
    whole = [column for column in columns if column.whole and not can_label(column)]
    possible = list(filter(could_be_counts, whole))
    if not counts and len(columns) in (3, 4) and columns[-1] in possible:
        keys = columns[:-1]  # in long form, they tell the rows apart only together
        if parts.distinct(*keys) and not any(map(parts.distinct, keys)):
            counts = columns[-1:]
    likely = counts or possible or whole
    as_counts = record_choices(parts, likely[0]) if likely else []
    as_table: list[Options] = [{"kind": "table"}] * (len(possible) > 1)
    if counts:
        return [*as_counts[:3], *each_column("column", counts[1:]), *as_table, *as_draws]
    has_elements = any(holds_elements(column) and parts.distinct(column) for column in columns)
    if as_table and (has_elements or 2 * len(possible) > len(columns)):
        groups = [column for column in columns if like(names.GROUP, column.name)]
        return [*as_table, *each_column("by", groups[:2]), *as_draws[:2]]
    return [*as_draws[:4], *as_counts[: int(len(columns) < 5)], *as_draws[4:], *as_table]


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
