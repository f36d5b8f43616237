"""A table of many samples: where its labels are, which way it lies, and what is not counts."""

import re

from unseen.io.detect import names
from unseen.io.detect.choices import record_choices
from unseen.io.detect.names import like
from unseen.io.detect.parts import (
    Layout,
    Parts,
    Undecided,
    can_label,
    holds_elements,
    identifies_records,
    is_one_element,
)
from unseen.io.detect.sheet import Column
from unseen.io.hints import Hints, Options, listed

MIXED = 1 / 4  # a column with this share of numbers is spoilt counts, to be reported, not notes
LONG_RUN = 5  # rows. A shorter run of integers is chance, unless it is the first column.
MOST_LABELS = 5  # columns that may together name a row


def is_table(parts: Parts) -> bool:
    """Whether it is a block of counts with a row for each label, and not a list of records."""
    labels = _row_labels(parts)
    others = [c for c in parts.beside(*labels)[: names.JUDGED] if not like(names.TAXONOMY, c.name)]
    titles = [column.name for column in others if column.numeric]
    described = sum(names.unlike_counts(titles))
    values, notes = len(titles) - described, len(others) - len(titles)
    counted = sum(like(names.COUNT, title) and title != "N" for title in titles)
    if not _elements_across(parts.numbers):
        is_block = values >= (2 if labels else 3) and values > max(2 * notes, described - 1)
        if not is_block or 0 < counted < len(titles) <= 4 * counted:
            return False
    return not labels or bool(parts.by) or parts.distinct(*labels)


def table(parts: Parts, hints: Hints, labels: list[Column], chosen: list[Column]) -> Layout:
    """`labels` and `chosen` are the columns of --labels and of --column."""
    if len(chosen) == 1 and not labels and (hints.samples_in == "rows" or not chosen[0].numeric):
        labels, chosen = chosen, []
    labels = labels or _row_labels(parts)
    places = {column.place for column in labels}
    values = chosen or [c for c in parts.columns if c.place not in places and c.numbers >= MIXED]
    if not values or not all(column.numeric for column in chosen):
        raise ValueError("a table needs columns of numbers beside its labels")
    if not (chosen or hints.is_incidence):
        _check_whole(labels, values)
    samples_in = hints.samples_in or ("columns" if chosen else _orientation(parts, labels, values))
    if parts.by and samples_in == "columns":
        raise ValueError("--by needs one column of counts, or a table with samples in rows")
    if not (chosen or hints.keep_all):
        if samples_in == "rows" and not hints.is_incidence:
            values = _without_measures(values)
        values = _counts_among(parts, values, samples_in, hints.is_incidence)
    return Layout(samples_in, labels, values)


def _row_labels(parts: Parts) -> list[Column]:
    """The first column, or else the row numbers or some text.

    If the columns are elements, it may take several, such as the site and the year.
    """
    first = parts.columns[0]
    if _elements_across(parts.numbers) and not parts.by:
        leading = [c for c in parts.columns[:MOST_LABELS] if not c.numeric or _is_description(c)]
        for size in range(1, len(leading) + 1):
            if parts.distinct(*leading[:size]) and any(map(can_label, leading[:size])):
                return leading[:size]
    if can_label(first) and not like(names.TAXONOMY, first.name):
        return [first]
    texts = [column for column in parts.texts if column.numbers < MIXED]
    texts.sort(key=lambda column: like(names.TAXONOMY, column.name))
    if parts.row_numbers and not any(map(holds_elements, texts)):
        return [parts.row_numbers]
    return parts.with_genus(texts[0]) if texts else []


def _elements_across(values: list[Column]) -> re.Pattern[str] | None:
    """The pattern of the columns' names, if they are plainly those of elements."""
    return names.element_pattern([c.name for c in values[: names.JUDGED] if not _is_description(c)])


def _is_description(column: Column) -> bool:
    """Whether it is named like a place, a time or a measure. A code such as Ph_au is not."""
    is_code = names.SPLIT_CODE.fullmatch(column.name) and not like(names.LABELLING, column.name)
    return names.unlike_counts([column.name])[0] and not (is_code or names.is_total(column.name))


def _without_measures(values: list[Column]) -> list[Column]:
    """Without any first and last columns whose cells are mostly fractions, such as the pH."""
    others = [n for n, column in enumerate(values) if 2 * column.fractions <= len(column.cells)]
    return values[others[0] : others[-1] + 1] if others else values


def _check_whole(labels: list[Column], values: list[Column]) -> None:
    """Refuse a table in which most columns hold fractions, whichever way it lies."""
    judged = [c for c in values[: names.JUDGED] if set(c.cells) - {"", "0"}]
    judged = [column for column in judged if not _is_description(column)]
    if 2 * len(spoilt := [column for column in judged if column.fractions]) > len(judged):
        is_of_elements = any(map(holds_elements, labels)) or _elements_across(values)
        other = "presence and absence, give --kind incidence"
        other = other if is_of_elements else "one column's values, give --kind labels --column NAME"
        raise ValueError(
            f"{listed(spoilt, 3)} hold numbers that are not whole: counts are needed, not "
            f"proportions. To use only {other}"
        )


def _orientation(parts: Parts, labels: list[Column], values: list[Column]) -> str:
    """Where the samples are. Names may settle this, since every result names its sample."""
    corner, down = (labels[-1].name, labels[-1].cells) if labels else ("", ())
    across = [column.name for column in values]
    in_rows = (
        bool(parts.by or _elements_across(values))
        or is_one_element(parts)
        or any(like(names.SAMPLE, column.name) for column in labels)
        or names.are_samples(down, len(across))
    )
    in_columns = (
        like(names.ELEMENT, corner)
        or bool(names.element_pattern(down))
        or names.are_samples(across, len(down) or len(values[0].cells))
    )
    if in_rows != in_columns:
        return "rows" if in_rows else "columns"
    # There are usually more elements than samples, but rows that are only numbered are samples.
    ways = ["columns", "rows"]
    if names.is_run(down) or len(across) > len(values[0].cells):
        ways.reverse()
    choices: list[Options] = [{"samples_in": way} for way in ways]
    lists = (names.integers(column.cells) for column in values)
    if not labels and all(numbers and numbers[0] == max(numbers) for numbers in lists):
        choices.append({"samples_in": "columns", "sampling_units": "first"})
    if not labels or identifies_records(labels[0]):
        choices += record_choices(parts, None)
    raise Undecided("its samples could be in columns or in rows", *choices)


def _counts_among(
    parts: Parts, values: list[Column], samples_in: str, any_number: bool
) -> list[Column]:
    """The columns of counts. Any that differ from the rest raise a question.

    Beside columns that are plainly elements, one that is named like a description is left out
    unasked, and any other before or after them is doubted. A total waits until its sum is known.
    """
    named = names.unlike_counts([column.name for column in values])
    doubted = {c.place for c, is_named in zip(values, named, strict=True) if is_named}
    inner = values
    if samples_in == "rows" and (pattern := _elements_across(values)):
        values = [c for c in values if c.place not in doubted or not _is_description(c)]
        first, last = (
            next(column.place for column in side if pattern.fullmatch(column.name))
            for side in (values, reversed(values))
        )
        inner, doubted = [column for column in values if first <= column.place <= last], set()
    together = _longest_block(inner, {c.place for c in parts.texts if c.numbers < MIXED})

    def is_odd(column: Column) -> bool:
        cells = column.cells
        is_run = (len(cells) >= LONG_RUN or column is values[0]) and names.is_run(cells)
        if is_run or column.place not in together or (len(cells) > 1 and names.are_years(cells)):
            return True
        return samples_in == "rows" and not any_number and column.fractions > 0

    odd = [column for column in values if column.place in doubted or is_odd(column)]
    if odd := [column for column in odd if not names.is_total(column.name)]:
        ignored = tuple(column.option for column in odd)
        raise Undecided(f"{listed(odd)} may not be counts", {"ignore": ignored}, {"keep_all": True})
    return values


def _longest_block(values: list[Column], texts: set[int]) -> set[int]:
    """The places of the most columns that have no column of text between them."""
    blocks: list[set[int]] = [set()]
    for column in values:
        if column.place - 1 in texts:
            blocks.append(set())
        blocks[-1].add(column.place)
    return max(blocks, key=len)
