"""Decide from their structure what a sheet's columns mean, or ask."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from unseen.readers import names
from unseen.readers.hints import Ambiguous, Hints, Options, listed
from unseen.readers.names import like
from unseen.readers.sheet import Column, Sheet

MOST_OFFERED = 4  # columns of each type in a question
MIXED = 1 / 4  # a table's column with this share of numbers is reported, not passed over as notes
RARE = 100  # a list of counts with nothing below this is more likely a list of codes


class Layout(NamedTuple):
    kind: str  # "labels", "counts", "fingerprint", or a table's "columns" or "rows"
    labels: Sequence[Column]  # for a fingerprint, the counts
    values: Sequence[Column] = ()  # counts, or a fingerprint's frequencies
    by: Column | None = None
    matchable: bool = True  # whether the labels can be trusted to mean the same in another file
    if_repeated: dict[str, Options] | None = None  # the readings to offer if a label recurs
    named_rows: bool = True  # whether a row can be a total or a description

    def __str__(self) -> str:
        labels, values = listed(self.labels), listed(self.values, 3)
        labelled = f", labelled by {labels}" if labels else ""
        meaning = {
            "labels": f"one draw per row, with its label in {labels}",
            "counts": f"one element per row, with its count in {values}{labelled}",
            "fingerprint": f"a fingerprint, with counts in {labels} and frequencies in {values}",
            "columns": f"a table with samples in columns ({values}){labelled}",
            "rows": f"a table with samples in rows{labelled}, of {len(self.values):,} elements",
        }[self.kind]
        return meaning + (f", and a sample for each {self.by}" if self.by else "")


class Parts(NamedTuple):
    """The columns in play, sorted by their structure."""

    columns: list[Column]  # all but the ignored ones and `by`
    index: Column | None  # a data frame's row numbers
    texts: list[Column]
    numbers: list[Column]
    by: Column | None

    def distinct(self, column: Column) -> bool:
        """Within each sample."""
        groups = self.by.cells if self.by else [""] * len(column.cells)
        pairs = [pair for pair in zip(groups, column.cells, strict=True) if pair[1]]
        return len(set(pairs)) == len(pairs)


class _Undecided(Exception):
    def __init__(self, cause: str, *choices: Options) -> None:
        self.cause, self.choices = cause, choices


def layout_of(sheet: Sheet, hints: Hints) -> Layout:
    """A question offers only readings that work, each with all the options that it needs."""
    try:
        return _layout(sheet, hints)
    except _Undecided as question:
        readings: dict[str, Options] = {}
        for meaning, options in _readings(sheet, hints, question.choices):
            readings.setdefault(meaning, options)
        if not readings:
            raise ValueError(question.cause) from None
        raise Ambiguous(question.cause, readings) from None


def _readings(
    sheet: Sheet, hints: Hints, choices: Sequence[Options]
) -> Iterator[tuple[str, Options]]:
    for choice in choices:
        if any(getattr(hints, name) for name in choice if name != "ignore"):
            continue  # an option cannot be given twice
        ignored = hints.ignore + choice.get("ignore", ())
        chosen = replace(hints, **{**choice, "ignore": ignored})
        try:
            yield str(_layout(sheet, chosen)), choice
        except _Undecided as further:
            for meaning, more in _readings(sheet, chosen, further.choices):
                both = {
                    **choice,
                    **more,
                    "ignore": choice.get("ignore", ()) + more.get("ignore", ()),
                }
                yield meaning, {name: value for name, value in both.items() if value}
        except ValueError:
            continue


def _layout(sheet: Sheet, hints: Hints) -> Layout:
    parts = _parts(sheet, hints)
    chosen = [sheet.column(name) for name in hints.column]
    labels = [sheet.column(hints.labels)] if hints.labels else []
    if hints.kind == "labels":
        layout = _labels(parts, chosen or labels)
    elif hints.kind == "fingerprint":
        layout = _fingerprint(parts, labels, chosen)
    elif hints.kind == "table" or hints.samples_in:
        layout = _table(parts, hints, labels, chosen)
    elif len(chosen) > 1:
        raise _Undecided("several columns are named", {"kind": "labels"}, {"kind": "table"})
    elif chosen and (labels or chosen[0].numeric):
        layout = _named_counts(parts, hints, labels, chosen[0])
    elif chosen or labels:
        layout = _named_labels(parts, hints, (chosen or labels)[0])
    else:
        layout = _unnamed(parts, hints)
    return layout._replace(by=parts.by)


def _parts(sheet: Sheet, hints: Hints) -> Parts:
    by = sheet.column(hints.by) if hints.by else None
    unused = {column.place for name in hints.ignore for column in sheet.find(name)}
    columns = [c for c in sheet.columns if c.place not in unused and c is not by]
    if not columns:
        raise ValueError("no column is left to count")
    index = None
    while len(columns) > 1 and _is_index(columns[0], sheet):
        index, columns = columns[0], columns[1:]
    filled = [c for c in columns if any(c.cells) or not sheet.complete] or columns
    texts, numbers = [c for c in filled if not c.numeric], [c for c in filled if c.numeric]
    return Parts(columns, index, texts, numbers, by)


def _is_index(column: Column, sheet: Sheet) -> bool:
    """Numbers that have no name where other columns do, or a run that is named as one."""
    if not (sheet.has_header and column.numeric):
        return False
    return not column.name or (like(names.INDEX, column.name) and names.is_run(column.cells))


def _labels(parts: Parts, chosen: list[Column]) -> Layout:
    columns = parts.texts + parts.numbers
    if not chosen and len(columns) > 1:
        choices = ({"column": (column.option,)} for column in columns[: 2 * MOST_OFFERED])
        raise _Undecided(f"its labels could be in {listed(columns)}", *choices)
    return Layout("labels", chosen or columns)


def _fingerprint(parts: Parts, counts: list[Column], frequencies: list[Column]) -> Layout:
    stated = counts + frequencies
    free = _count_and_frequency(parts) or parts.numbers
    free = [column for column in free if column not in stated]
    if len(stated) < 2 and len(stated + free) != 2:
        raise ValueError(f"a fingerprint has two columns of numbers, not {len(stated + free)}")
    if not stated and parts.distinct(free[1]) and not parts.distinct(free[0]):
        raise _Undecided(
            f"a fingerprint's counts come first, but {free[0]} has repeats",
            *({"labels": column.option} for column in reversed(free)),
        )
    return Layout("fingerprint", counts or free[:1], frequencies[:1] or free[-1:])


def _count_and_frequency(parts: Parts) -> list[Column]:
    """The documented header of a fingerprint."""
    pair = sorted(parts.numbers, key=lambda column: column.name.casefold())
    return pair if [column.name.casefold() for column in pair] == ["count", "frequency"] else []


def _named_counts(parts: Parts, hints: Hints, labels: list[Column], counts: Column) -> Layout:
    if not (hints.kind or labels) and _like_labels(counts):
        raise _Undecided(
            f"the numbers in {counts} could be labels or counts",
            {"kind": "labels"},
            {"kind": "counts"},
        )
    if labels:
        return Layout("counts", labels, [counts])
    candidates = [c for c in parts.columns if c is not counts and _can_label(c) and any(c.cells)]
    distinct = [column for column in candidates if parts.distinct(column)]
    if candidates and not distinct:
        raise _Undecided(
            f"no column tells the rows of {counts} apart",
            *({"by": column.option} for column in candidates[:MOST_OFFERED]),
            *({"labels": column.option} for column in candidates[:MOST_OFFERED]),
            {"ignore": tuple(column.option for column in candidates)},
        )
    if not distinct:
        return Layout("counts", [parts.index] if parts.index else [], [counts], matchable=False)
    rivals = [column for column in distinct[1:] if not like(names.TAXONOMY, column.name)]
    added = {"rows with one label are added up": {"labels": distinct[0].option}}
    return Layout("counts", distinct[:1], [counts], matchable=not rivals, if_repeated=added)


def _named_labels(parts: Parts, hints: Hints, labels: Column) -> Layout:
    others = [column for column in parts.texts + parts.numbers if column is not labels]
    whole = [column for column in others if column.whole]
    counted = [column for column in whole if like(names.COUNT, column.name)]
    if hints.kind or hints.labels:
        if len(whole) == 1 or (len(counted) == 1 and hints.kind):
            return Layout("counts", [labels], counted or whole)
        raise _Undecided(
            f"the counts of {labels} could be in {listed(whole) or 'no column'}",
            *({"column": (column.option,)} for column in (counted or whole)[:MOST_OFFERED]),
            *({"ignore": tuple(c.option for c in counted or whole if c is not column)}
              for column in (counted or whole)[:MOST_OFFERED] if hints.column),
            {"kind": "table"},
        )  # fmt: skip
    either = {"each row is one draw": {"kind": "labels"}, "rows are added up": {"kind": "counts"}}
    if len(others) == len(whole) == 1 and parts.distinct(labels):
        if not _unlike_counts(whole[0]):
            return Layout("counts", [labels], whole, if_repeated=either)
        is_row_number = like(names.IDENTIFIER, whole[0].name) and names.is_run(whole[0].cells)
        counted = [] if is_row_number else whole
    if counted:
        raise _Undecided(f"{listed(counted)} could hold counts of {labels}", *either.values())
    return Layout("labels", [labels])


def _unnamed(parts: Parts, hints: Hints) -> Layout:
    texts, numbers = parts.texts, parts.numbers
    whole = [column for column in numbers if column.whole]
    counted = [column for column in whole if like(names.COUNT, column.name)]
    if len(texts + numbers) == 1:
        is_counts = numbers or hints.kind
        return (
            _named_counts(parts, hints, [], (texts + numbers)[0])
            if is_counts
            else Layout("labels", texts)
        )
    if not (hints.kind or texts) and _count_and_frequency(parts):
        return _fingerprint(parts, [], [])
    if hints.kind and len(numbers) == 2 and not texts:
        counts = counted[0] if len(counted) == 1 else numbers[1]
        return Layout("counts", [column for column in numbers if column is not counts], [counts])
    if hints.kind and len(numbers) == 1:
        return _named_counts(parts, hints, texts if len(texts) == 1 else [], numbers[0])

    first = next(filter(_can_label, parts.columns), None)
    if first and parts.distinct(first) and not hints.kind:
        others = [column for column in texts + numbers if column is not first]
        rest = [column for column in others if column.whole]
        is_pair = len(others) == 1 and others[0].numeric and not first.numeric
        if is_pair and not _unlike_counts(others[0]):
            return _named_counts(parts, hints, [], others[0])
        is_grouped = any(like(names.SAMPLE, column.name) for column in texts)
        is_fingerprint = first.numeric and first is not parts.columns[0]
        if len(rest) == 1 and rest == counted and not (is_grouped or is_fingerprint):
            return _named_counts(parts, hints, [], rest[0])
    if not hints.kind and _is_table(parts, whole, counted):
        return _table(parts, hints, [], [])

    repeating = [column for column in texts if not parts.distinct(column)]
    choices: list[Options] = [{"by": c.option} for c in repeating[:1] if counted or len(texts) == 2]
    if len(numbers) == 2 and not texts:
        choices += [{"kind": "fingerprint"}, {"kind": "counts"}]
    counts = sorted(whole, key=lambda column: (column not in counted, _like_labels(column)))
    choices += [{"column": (column.option,)} for column in counts[:MOST_OFFERED]]
    choices += [{"kind": "labels", "column": (c.option,)} for c in texts[:MOST_OFFERED]]
    choices += [{"kind": "table"}] * (len(whole) > 1)
    raise _Undecided(
        f"it can be read in several ways (text: {listed(texts) or 'none'}; "
        f"numbers: {listed(numbers) or 'none'})",
        *choices,
    )


def _is_table(parts: Parts, whole: list[Column], counted: list[Column]) -> bool:
    """Rather than records, which have text beside their numbers, or one column of counts."""
    labels = _row_labels(parts)
    values = [column for column in whole if column is not labels]
    notes = [c for c in parts.texts if c is not labels and not like(names.TAXONOMY, c.name)]
    if 2 * len(counted) >= len(values) > len(counted) or len(counted) == 1 == len(values) - 2:
        return False
    is_pair = not labels and len(values) == 2
    return (
        2 * len(notes) < len(values) > 1
        and not is_pair
        and (not labels or bool(parts.by) or parts.distinct(labels))
    )


def _table(parts: Parts, hints: Hints, stated: list[Column], chosen: list[Column]) -> Layout:
    if len(chosen) == 1 and not stated and (hints.samples_in == "rows" or not chosen[0].numeric):
        stated, chosen = chosen, []
    labels = stated[0] if stated else _row_labels(parts)
    values = chosen or [c for c in parts.columns if c is not labels and c.numbers >= MIXED]
    if not values:
        raise ValueError("no column of numbers is left beside its labels")
    samples_in = hints.samples_in or ("columns" if chosen else _orientation(parts, labels, values))
    if not (chosen or hints.keep_all) and (odd := _odd_columns(parts, values, samples_in)):
        raise _Undecided(
            f"{listed(odd)} may not be counts",
            {"ignore": tuple(column.option for column in odd)},
            {"keep_all": True},
        )
    if parts.by and samples_in == "columns":
        raise ValueError("--by needs one column of counts, or a table with samples in rows")
    return Layout(samples_in, [labels] if labels else [], values)


def _row_labels(parts: Parts) -> Column | None:
    """The first column of text or of identifiers, but for a taxonomy; else the index."""
    found = [c for c in parts.columns if _can_label(c) and (not c.numeric or parts.distinct(c))]
    found = [column for column in found if any(column.cells) and not MIXED <= column.numbers < 1]
    best = [c for c in found if not like(names.TAXONOMY, c.name)]
    if best and best[0].numeric and best[0] is not parts.columns[0] and parts.texts:
        best = best if like(names.ELEMENT, best[0].name) else []
    leading = [column for column in best or found if column is parts.columns[0] or not parts.index]
    return next(iter(leading), parts.index)


def _orientation(parts: Parts, labels: Column | None, values: list[Column]) -> str:
    """Names may settle this, since every result names its sample."""
    down, across = labels.cells if labels else (), [column.name for column in values]
    corner = labels.name if labels else ""
    mostly = names.mostly_like
    in_rows = like(names.SAMPLE, corner) or mostly(names.NUMBERED_SAMPLE, down)
    in_rows = in_rows or bool(parts.by) or mostly(names.NUMBERED_ELEMENT, across)
    in_columns = like(names.ELEMENT, corner) or mostly(names.NUMBERED_ELEMENT, down)
    if in_rows != (in_columns or mostly(names.NUMBERED_SAMPLE, across)):
        return "rows" if in_rows else "columns"
    raise _Undecided(
        "its samples could be in columns or in rows, unless --column names one column",
        {"samples_in": "columns"},
        {"samples_in": "rows"},
    )


def _odd_columns(parts: Parts, values: list[Column], samples_in: str) -> list[Column]:
    """Those that differ from the rest of a table. A total waits until its sum can be checked."""
    titles = [column.name for column in values]
    named = names.unlike_counts(titles)
    places = {column.place for column in parts.texts}
    blocks: list[list[Column]] = [[]]  # of columns with no text between them
    for column in values:
        if column.place - 1 in places and column.place - 1 not in (
            c.place for c in blocks[-1][-1:]
        ):
            blocks.append([])
        blocks[-1].append(column)
    main = {column.place for column in max(blocks, key=len)}
    numbered = names.mostly_like(names.NUMBERED_ELEMENT, titles) and len(values) > 3
    mostly_whole = 2 * sum(column.whole for column in values) > len(values)
    short = len(values[0].cells) < names.SHORTEST_RUN + 2  # a short run is chance unless it leads

    def is_odd(column: Column) -> bool:
        is_run = names.is_run(column.cells) and (not short or column is values[0])
        if (
            is_run
            or column.place not in main
            or (names.are_years(column.cells) and len(column.cells) > 1)
        ):
            return True
        if samples_in == "columns":
            return False
        is_unnumbered = numbered and not like(names.NUMBERED_ELEMENT, column.name)
        return is_unnumbered or (mostly_whole and not column.whole)

    return [
        column
        for column, by_name in zip(values, named, strict=True)
        if not names.is_total(column.name) and (by_name or is_odd(column))
    ]


def _can_label(column: Column) -> bool:
    patterns = names.IDENTIFIER, names.ELEMENT, names.SAMPLE
    return not column.numeric or any(like(pattern, column.name) for pattern in patterns)


def _unlike_counts(column: Column) -> bool:
    """Of the only column that could be counts."""
    if like(names.COUNT, column.name):
        return False
    is_named = names.unlike_counts([column.name])[0] and names.plain(column.name) != "x"
    is_named = (
        is_named
        and not names.is_total(column.name)
        and not like(names.NUMBERED_SAMPLE, column.name)
    )
    return is_named or names.is_run(column.cells) or names.are_years(column.cells)


def _like_labels(column: Column) -> bool:
    digits = [cell for cell in column.cells if cell.isdecimal() and len(cell) < 20]
    is_codes = len(digits) > 20 and min(map(int, digits)) >= RARE
    is_codes = is_codes and not like(names.COUNT, column.name)
    return _unlike_counts(column) or _can_label(column) or is_codes
