"""Decide from their structure what a sheet's columns mean, or ask."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from unseen.io.detect import names, wide
from unseen.io.detect.names import like
from unseen.io.detect.parts import Layout, Parts, Undecided, can_label, parts_of
from unseen.io.detect.sheet import Column, Sheet
from unseen.io.hints import Ambiguous, Hints, Options, listed

MOST_OFFERED = 4  # columns of each type in a question
RARE, MANY = 100, 20  # so many numbers with none below the first are more likely codes than counts
LABELS_OR_COUNTS: dict[str, Options] = {
    "each row is one draw": {"kind": "labels"},
    "rows with one label are added up": {"kind": "counts"},
}


def layout_of(sheet: Sheet, hints: Hints) -> Layout:
    """A question offers only readings that work, each with all the options that it needs."""
    try:
        return _layout(sheet, hints)
    except Undecided as doubt:
        readings: dict[str, Options] = {}
        for layout, options in _readings(sheet, hints, doubt.choices):
            readings.setdefault(str(layout), options)
        error = Ambiguous(doubt.cause, readings) if readings else ValueError(doubt.cause)
        raise error from None


def is_labels_with_counts(sheet: Sheet, hints: Hints) -> bool:
    """Beyond doubt: two columns, one named like a count, and a label for each row."""
    if len(sheet.columns) != 2:
        return False
    parts = parts_of(sheet, hints)
    _, counted = _whole_and_counted(parts.numbers)
    return bool(counted and parts.texts) and parts.distinct(parts.texts[0])


def _readings(
    sheet: Sheet, hints: Hints, choices: Sequence[Options]
) -> Iterator[tuple[Layout, Options]]:
    for choice in choices:
        if any(getattr(hints, name) for name in choice if name != "ignore"):
            continue  # an option cannot be given twice
        chosen = replace(hints, **_both({"ignore": hints.ignore}, choice))
        try:
            yield _layout(sheet, chosen), choice
        except Undecided as further:
            for layout, more in _readings(sheet, chosen, further.choices):
                yield layout, _both(choice, more)
        except ValueError:
            continue


def _both(first: Options, second: Options) -> Options:
    ignored = first.get("ignore", ()) + second.get("ignore", ())
    return {**first, **second} | ({"ignore": ignored} if ignored else {})


def _layout(sheet: Sheet, hints: Hints) -> Layout:
    parts = parts_of(sheet, hints)
    chosen = [sheet.column(name) for name in dict.fromkeys(hints.column)]
    labels = [sheet.column(hints.labels)] if hints.labels else []
    if hints.kind == "labels" or (hints.sampled == "in-order" and not hints.kind):
        layout = _labels(parts, chosen or labels)
    elif hints.kind == "fingerprint":
        layout = _fingerprint(parts, labels, chosen)
    elif hints.kind == "table" or hints.samples_in:
        layout = wide.table(parts, hints, labels, chosen)
    elif len(chosen) > 1:
        raise Undecided("several columns are named", {"kind": "labels"}, {"kind": "table"})
    elif chosen and labels:
        layout = Layout("counts", labels, chosen)
    elif chosen and chosen[0].numeric:
        layout = _named_counts(parts, hints, chosen[0])
    elif chosen or labels:
        layout = _named_labels(parts, hints, (chosen or labels)[0])
    else:
        layout = _unnamed(parts, hints)
    return layout._replace(by=parts.by)


def _labels(parts: Parts, chosen: list[Column]) -> Layout:
    columns = parts.texts + parts.numbers
    if not chosen and len(columns) > 1:
        raise Undecided(f"its labels could be in {listed(columns)}", *_each("column", columns))
    return Layout("labels", chosen or columns)


def _fingerprint(parts: Parts, counts: list[Column], frequencies: list[Column]) -> Layout:
    stated = counts + frequencies
    free = [c for c in _count_and_frequency(parts) or parts.numbers if c not in stated]
    if len(stated) < 2 and len(stated + free) != 2:
        raise ValueError(f"a fingerprint has two columns of numbers, not {len(stated + free)}")
    is_reversed = not stated and parts.distinct(free[1]) and not parts.distinct(free[0])
    if is_reversed and not _count_and_frequency(parts):
        cause = f"a fingerprint's counts come first, but {free[0]} has repeats"
        raise Undecided(cause, *_each("labels", free[::-1]))
    return Layout("fingerprint", counts or free[:1], frequencies[:1] or free[-1:])


def _count_and_frequency(parts: Parts) -> list[Column]:
    """The documented header of a fingerprint."""
    pair = sorted(parts.numbers, key=lambda column: column.name.casefold())
    return pair if [column.name.casefold() for column in pair] == ["count", "frequency"] else []


def _named_counts(parts: Parts, hints: Hints, counts: Column) -> Layout:
    """The labels are the first column that tells the rows apart."""
    if not hints.kind and (_unlike_counts(counts) or _is_field_of_records(parts, counts)):
        if hints.sampled and hints.column:  # which is said only of labels
            return Layout("labels", [counts])
        cause = f"the numbers in {counts} could be labels or counts"
        raise Undecided(cause, *LABELS_OR_COUNTS.values())
    candidates = [c for c in parts.columns if c is not counts and can_label(c) and any(c.cells)]
    candidates = [column for column in candidates if not _is_row_number(column)] or candidates
    if not candidates:
        return Layout(
            "counts", [parts.row_numbers] if parts.row_numbers else [], [counts], matchable=False
        )
    distinct = list(filter(parts.distinct, candidates))
    if not distinct:
        raise Undecided(
            f"no column tells the rows of {counts} apart",
            *_each("by", _groups(parts)),
            *_each("labels", candidates),
            {"ignore": tuple(column.option for column in candidates)},
        )
    rivals = [c for c in distinct[1:] if all(c.cells) and not like(names.TAXONOMY, c.name)]
    added: dict[str, Options] = {"rows with one label are added up": {"labels": distinct[0].option}}
    return Layout("counts", distinct[:1], [counts], matchable=not rivals, if_repeated=added)


def _is_field_of_records(parts: Parts, numbers: Column) -> bool:
    """A database's rows have an identifier and fields of other types, and name no element."""
    if like(names.COUNT, numbers.name) or like(names.NUMBERED_SAMPLE, numbers.name):
        return False
    others = [column for column in parts.texts + parts.numbers if column is not numbers]
    keys = [column for column in others if like(names.IDENTIFIER, column.name)]
    fields = [c for c in others if not c.whole and not like(names.TAXONOMY, c.name)]
    is_of_elements = any(like(names.ELEMENT, column.name) for column in others)
    return bool(keys) and len({column.place for column in keys + fields}) > 1 and not is_of_elements


def _named_labels(parts: Parts, hints: Hints, labels: Column) -> Layout:
    others = [column for column in parts.texts + parts.numbers if column is not labels]
    whole, counted = _whole_and_counted(others)
    if hints.kind or hints.labels:
        likely = counted or whole
        if len(whole) == 1 or (hints.kind and len(likely) == 1):
            return Layout("counts", [labels], likely)
        rivals = [tuple(c.option for c in likely if c is not one) for one in likely[:MOST_OFFERED]]
        raise Undecided(
            f"the counts of {labels} could be in {listed(whole) or 'no column'}",
            *_each("column", likely),
            *({"ignore": each} for each in rivals if each and hints.column),
            *[{"kind": "table"}] * (len(whole) > 1),
        )
    if len(others) == len(whole) == 1 and parts.distinct(labels):
        if not _unlike_counts(whole[0]):
            return Layout("counts", [labels], whole, if_repeated=LABELS_OR_COUNTS)
        counted = [] if _is_row_number(whole[0]) else whole
    if counted:
        cause = f"{listed(counted)} could hold counts of {labels}"
        raise Undecided(cause, *LABELS_OR_COUNTS.values())
    return Layout("labels", [labels])


def _unnamed(parts: Parts, hints: Hints) -> Layout:
    texts, numbers = parts.texts, parts.numbers
    whole, counted = _whole_and_counted(numbers)
    if len(texts + numbers) == 1:
        if texts and not hints.kind:
            return Layout("labels", texts)
        return _named_counts(parts, hints, (texts + numbers)[0])
    if hints.kind and len(texts + numbers) == 2 and numbers:
        counts = (counted or numbers)[-1]
        return Layout("counts", [c for c in texts + numbers if c is not counts], [counts])
    if hints.kind and len(numbers) == 1:
        return _named_counts(parts, hints, numbers[0])
    if not hints.kind:
        if not texts and _count_and_frequency(parts):
            return _fingerprint(parts, [], [])
        if plain_counts := _only_counts(parts):
            return _named_counts(parts, hints, plain_counts)
        if wide.is_table(parts):
            return wide.table(parts, hints, [], [])

    if len(numbers) == 2 and not texts:
        choices: list[Options] = [{"kind": "fingerprint"}, {"kind": "counts"}]
        choices.append({"samples_in": "columns", "keep_all": True})
    else:
        likely = counted or [column for column in whole if not _unlike_counts(column)] or whole
        choices = [*_each("by", _groups(parts)), *_each("column", counted)]
        choices += [{"kind": "table"}] * (len([c for c in whole if not can_label(c)]) > 1)
        choices += _each("column", likely[:2])
        choices += [{"kind": "labels", **each} for each in _each("column", texts)]
    found = f"text: {listed(texts) or 'none'}; numbers: {listed(numbers) or 'none'}"
    raise Undecided(f"it can be read in several ways ({found})", *choices)


def _only_counts(parts: Parts) -> Column | None:
    """The one column of numbers beside distinct labels. Among others, its name must agree."""
    labels = next(filter(can_label, parts.texts + parts.columns[:1]), None)
    if not labels or not parts.distinct(labels):
        return None
    others = [column for column in parts.texts + parts.numbers if column is not labels]
    if len(others) == 1 and others[0].numeric and parts.texts and not _unlike_counts(others[0]):
        return others[0]
    whole, counted = _whole_and_counted([column for column in others if not _is_row_number(column)])
    is_grouped = any(like(names.SAMPLE, column.name) for column in others)
    return counted[0] if len(whole) == len(counted) == 1 and not is_grouped else None


def _is_row_number(column: Column) -> bool:
    return like(names.IDENTIFIER, column.name) and names.is_run(column.cells)


def _groups(parts: Parts) -> list[Column]:
    """The columns that could name samples in long-form data."""
    repeating = [column for column in parts.columns if not parts.distinct(column)]
    named = [column for column in repeating if like(names.SAMPLE, column.name)]
    is_narrow = len(parts.texts) == 2 and len(parts.numbers) <= 1
    return named or [column for column in parts.texts if column in repeating and is_narrow][:1]


def _whole_and_counted(columns: list[Column]) -> tuple[list[Column], list[Column]]:
    whole = [column for column in columns if column.whole]
    return whole, [column for column in whole if like(names.COUNT, column.name)]


def _each(option: str, columns: list[Column]) -> list[Options]:
    given = [column.option for column in columns[:MOST_OFFERED]]
    return [{option: (name,) if option == "column" else name} for name in given]


def _unlike_counts(column: Column) -> bool:
    """Of the only column that could be counts. R calls a vector x, whatever it holds."""
    if like(names.COUNT, column.name) or names.is_total(column.name):
        return False
    is_usual = column.name in ("x", "X") or like(names.NUMBERED_SAMPLE, column.name)
    if not is_usual and (can_label(column) or names.unlike_counts([column.name])[0]):
        return True
    numbers = names.integers(column.cells)
    is_codes = len(numbers) > MANY and min(numbers) >= RARE
    return is_codes or names.is_run(column.cells) or names.are_years(column.cells)
