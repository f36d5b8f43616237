"""Decide from the options and the structure what a sheet's columns mean.

Whole numbers are counts only if something says so: an option, a name such as `count`, distinct
labels beside them, or the shape of a table. Anything less raises `Undecided`.
"""

from unseen.io.detect import names, wide
from unseen.io.detect.choices import each_column, grouped, record_choices
from unseen.io.detect.names import like
from unseen.io.detect.parts import (
    Layout,
    Parts,
    Undecided,
    can_label,
    could_be_counts,
    holds_elements,
    identifies_records,
    is_one_element,
    named_counts,
    parts_of,
)
from unseen.io.detect.sheet import Column, Sheet
from unseen.io.hints import Hints, Options, listed

AS_LABELS: Options = {"kind": "labels"}
AS_COUNTS: Options = {"kind": "counts"}


def decided(sheet: Sheet, hints: Hints) -> Layout:
    parts = parts_of(sheet, hints)
    chosen = [sheet.column(name) for name in dict.fromkeys(hints.column)]
    labels = [sheet.column(name) for name in dict.fromkeys(hints.labels)]
    kind = hints.kind or ("labels" if hints.sampled == "in-order" else None)
    if hints.is_incidence and kind not in ("labels", "counts", "table"):
        kind = _kind_of_survey(parts, hints, chosen)

    if kind == "labels":
        layout = _draws(parts, chosen or labels)
    elif kind == "fingerprint":
        layout = _fingerprint(parts, labels, chosen)
    elif kind == "table" or hints.samples_in:
        layout = wide.table(parts, hints, labels, chosen)
    elif len(chosen) > 1:
        as_table = [{"kind": "table"}] * all(column.numeric for column in chosen)
        raise Undecided("several columns are named", AS_LABELS, *as_table)
    elif chosen and labels:
        layout = Layout("counts", labels, chosen)
    elif chosen and chosen[0].numeric:
        layout = _of_numbers(parts, chosen[0], bool(kind), bool(hints.sampled))
    elif labels or (chosen and kind):
        layout = _counts_of(parts, labels or chosen, is_column_given=bool(chosen))
    elif chosen:
        layout = _of_text(parts, chosen[0])
    else:
        layout = _unstated(parts, hints, bool(kind))
    is_of_units = hints.unit_column or (hints.kind == "incidence" and not hints.sampling_units)
    return layout._replace(
        by=parts.by, of_units=bool(is_of_units), starts_with_units=hints.starts_with_units
    )


def is_labels_with_counts(sheet: Sheet, hints: Hints) -> bool:
    """Whether it plainly is: two columns, one named like a count, and distinct labels."""
    if len(sheet.columns) != 2:
        return False
    parts = parts_of(sheet, hints)
    return bool(named_counts(parts.numbers) and parts.texts) and parts.distinct(parts.texts[0])


def _kind_of_survey(parts: Parts, hints: Hints, chosen: list[Column]) -> str:
    """What the rows of incidence data are, when each sampling unit is read as a sample."""
    others = parts.beside(*chosen)
    counts = named_counts(others)
    if hints.unit_column:
        if not chosen and not hints.labels and wide.is_table(parts):
            return "table"
        # A record is a presence, unless it has a count, which may be 0.
        has_text = bool(parts.texts) and not any(column.numeric for column in chosen)
        is_pair = len(parts.columns) == 2 and len(parts.numbers) == 1
        return (
            "counts" if hints.labels or (has_text and (len(counts) == 1 or is_pair)) else "labels"
        )
    # One column of counts is the frequencies of one survey. With more, each is a unit or a survey.
    is_table = len([column for column in parts.numbers if not can_label(column)]) > 1
    is_table = is_table and len(counts) != 1
    is_of_units = is_one_element(parts) and not hints.unit_number
    return "table" if not chosen and (is_table or is_of_units or wide.is_table(parts)) else "counts"


def _draws(parts: Parts, labels: list[Column]) -> Layout:
    if not labels and len(columns := parts.beside()) > 1:
        raise Undecided(f"its labels could be in {listed(columns)}", *record_choices(parts, None))
    return Layout("labels", labels or parts.beside())


def _fingerprint(parts: Parts, counts: list[Column], frequencies: list[Column]) -> Layout:
    stated = counts + frequencies
    free = [c for c in _count_and_frequency(parts) or parts.numbers if c not in stated]
    if len(stated + free) == 1 and parts.row_numbers:
        free = [parts.row_numbers, *free]
    if len(stated) < 2 and len(stated + free) != 2:
        raise ValueError(f"a fingerprint has two columns of numbers, not {len(stated + free)}")
    is_reversed = not stated and parts.distinct(free[1]) and not parts.distinct(free[0])
    if is_reversed and not _count_and_frequency(parts):
        cause = f"a fingerprint's counts come first, but {free[0]} has repeats"
        raise Undecided(cause, *each_column("labels", free[::-1]))
    return Layout("fingerprint", counts[:1] or free[:1], frequencies[:1] or free[-1:])


def _count_and_frequency(parts: Parts) -> list[Column]:
    """The two columns of a fingerprint, if they have its documented header."""
    if len(parts.numbers) != 2:
        return []
    pair = sorted(parts.numbers, key=lambda column: column.name.casefold())
    return pair if [column.name.casefold() for column in pair] == ["count", "frequency"] else []


def _of_numbers(parts: Parts, numbers: Column, are_counts: bool, are_sampled: bool) -> Layout:
    """From a column of numbers that was named, or is the only one that could be counts."""
    candidates = [c for c in parts.beside(numbers) if can_label(c) and any(c.cells)]
    candidates = [column for column in candidates if not _is_row_number(column)] or candidates
    distinct = sorted(filter(parts.distinct, candidates), key=identifies_records)
    if not (are_counts or _says_counts(parts, numbers, distinct[:1])):
        if are_sampled:  # which is said only of labels
            return Layout("labels", [numbers])
        # Counts start at 1 or 2 and have a long tail. Codes are a compact range, or start anywhere.
        values = set(names.integers(numbers.cells)) - {0} or {0}
        is_likely = not candidates and min(values) <= 2 and max(values) > len(values) + 1
        choices = [AS_COUNTS, AS_LABELS] if is_likely else [AS_LABELS, *[AS_COUNTS] * numbers.whole]
        raise Undecided(f"the numbers in {numbers} could be labels or counts", *choices)
    if not candidates:
        labels = [parts.row_numbers] if parts.row_numbers else []
        return Layout("counts", labels, [numbers], unmatched="its counts have no labels")
    if not distinct or (identifies_records(distinct[0]) and any(map(holds_elements, candidates))):
        raise Undecided(
            f"it is not clear which column labels the counts in {numbers}",
            *record_choices(parts, numbers)[:4],
            {"ignore": tuple(column.option for column in candidates)},
        )
    rivals = [c for c in distinct[1:] if all(c.cells) and not like(names.TAXONOMY, c.name)]
    doubt = f"its labels could be in {listed([distinct[0], *rivals])}; name them with --labels"
    added: dict[str, Options] = {"rows with one label are added up": {"labels": distinct[0].option}}
    return Layout(
        "counts", distinct[:1], [numbers], unmatched=doubt * bool(rivals), if_repeated=added
    )


def _says_counts(parts: Parts, numbers: Column, labels: list[Column]) -> bool:
    """Whether the name of the numbers or their distinct `labels`, if any, make them counts.

    Where nothing else fits, fractions are taken for counts too, so as to be refused as proportions.
    """
    if like(names.COUNT, numbers.name) or names.is_total(numbers.name):
        return True
    others = [c for c in parts.beside(numbers, *labels) if not like(names.TAXONOMY, c.name)]
    if not labels:
        return not others and not numbers.whole
    if identifies_records(labels[0]) or (numbers.whole and not could_be_counts(numbers)):
        return False
    return not others or holds_elements(labels[0]) or wide.is_table(parts)


def _counts_of(parts: Parts, labels: list[Column], is_column_given: bool) -> Layout:
    """From labels that are known to have a column of counts."""
    whole = [column for column in parts.beside(*labels) if column.whole]
    likely = named_counts(whole) or whole
    if len(likely) == 1:
        return Layout("counts", labels, likely)
    # If --column names the labels, the counts can be chosen only by leaving out their rivals.
    rivals = (tuple(c.option for c in likely if c is not one) for one in likely[: names.JUDGED])
    raise Undecided(
        f"the counts of {listed(labels)} could be in {listed(whole) or 'no column'}",
        *({"ignore": each} for each in rivals if is_column_given),
        *each_column("column", likely),
        *[{"kind": "table"}] * (len(whole) > 1),
    )


def _of_text(parts: Parts, labels: Column) -> Layout:
    """From a column of text that was named. Each row is a draw, unless it may have a count."""
    others = parts.beside(labels)
    counts = named_counts(others)
    if len(others) == 1 and others[0].whole and parts.distinct(labels):
        if _says_counts(parts, others[0], [labels]):
            either = {
                "each row is one draw": AS_LABELS,
                "rows with one label are added up": AS_COUNTS,
            }
            return Layout("counts", [labels], others, if_repeated=either)
        counts = [] if _is_row_number(others[0]) else others
    if counts:
        cause = f"{listed(counts)} could hold counts of {labels}"
        raise Undecided(cause, *grouped(parts, AS_COUNTS, labels, counts[0])[:4], AS_LABELS)
    return Layout("labels", [labels])


def _unstated(parts: Parts, hints: Hints, are_counts: bool) -> Layout:
    """With no column named. `are_counts` says that each row is an element with its count."""
    columns, texts, numbers = parts.beside(), parts.texts, parts.numbers
    if len(columns) == 1:
        if texts and not are_counts:
            return Layout("labels", texts)
        return _of_numbers(parts, columns[0], are_counts, False)
    if are_counts and len(columns) == 2 and numbers:
        counts = (named_counts(numbers) or numbers)[-1]
        return Layout("counts", parts.beside(counts), [counts])
    if are_counts and len(likely := named_counts(numbers) or numbers) == 1:
        return _of_numbers(parts, likely[0], True, False)
    if not are_counts:
        if not texts and _count_and_frequency(parts):
            return _fingerprint(parts, [], [])
        if wide.is_table(parts):
            return wide.table(parts, hints, [], [])
        if only := _only_counts(parts):
            return _of_numbers(parts, only, True, False)
    found = f"text: {listed(texts, 6) or 'none'}; numbers: {listed(numbers, 6) or 'none'}"
    raise Undecided(f"it can be read in several ways ({found})", *_choices(parts))


def _only_counts(parts: Parts) -> Column | None:
    """The one column that is plainly the counts of distinct elements, if there is one."""
    columns = [column for column in parts.beside() if not _is_row_number(column)]
    labels = next(filter(can_label, parts.texts + parts.columns[:1]), None)
    if holds_elements(first := parts.columns[0]) and not named_counts([first]):
        labels = first
    if not labels or not parts.distinct(labels) or is_one_element(parts):
        return None
    others = [c for c in columns if c is not labels and not like(names.TAXONOMY, c.name)]
    counts = named_counts(others) if len(others) > 1 else [c for c in others if c.numeric]
    if len(counts) != 1 or not _says_counts(parts, counts[0], [labels]):
        return None
    # Numbers that label counts could instead be the counts of a fingerprint.
    is_unsure = labels.numeric and not (holds_elements(labels) or identifies_records(labels))
    is_grouped = any(
        like(names.GROUP, c.name) and len(set(c.cells)) > 1 for c in others if c is not counts[0]
    )
    rivals = [c for c in others if c is not counts[0] and c.whole and could_be_counts(c)]
    is_among_fields = holds_elements(labels) and len(parts.texts) > 2
    return None if is_unsure or is_grouped or (rivals and not is_among_fields) else counts[0]


def _choices(parts: Parts) -> list[Options]:
    """For a sheet about which nothing was stated and nothing is plain."""
    columns, as_draws = parts.beside()[: names.JUDGED], record_choices(parts, None)
    if is_one_element(parts):
        return [{"kind": "incidence"}, AS_COUNTS]
    if len(columns) == 2 and not parts.texts and any(map(parts.distinct, columns)):
        table = {"samples_in": "columns", "keep_all": True}
        fingerprint = [{"kind": "fingerprint"}] * all(column.whole for column in columns)
        is_keyed = identifies_records(columns[0]) or len(set(columns[1].cells)) == 2
        return [*as_draws[: int(is_keyed)], *fingerprint, AS_COUNTS, table, *as_draws]

    whole = [column for column in columns if column.whole and not can_label(column)]
    whole += [column for column in named_counts(columns) if column not in whole]
    possible = list(filter(could_be_counts, whole))
    counts = named_counts(possible)
    if not counts and len(columns) in (3, 4) and columns[-1] in possible:
        keys = columns[:-1]  # in long form, they tell the rows apart only together
        if parts.distinct(*keys) and not any(map(parts.distinct, keys)):
            counts = columns[-1:]
    as_counts = record_choices(parts, (counts or possible or whole)[0]) if whole else []
    as_table: list[Options] = [{"kind": "table"}] * (len(possible) > 1)
    if counts:
        return [*as_counts[:3], *each_column("column", counts[1:]), *as_table, *as_draws]
    has_elements = any(holds_elements(column) and parts.distinct(column) for column in columns)
    if as_table and (has_elements or 2 * len(possible) > len(columns)):
        groups = [column for column in columns if like(names.GROUP, column.name)]
        return [*as_table, *each_column("by", groups[:2]), *as_draws[:2]]
    return [*as_draws[:4], *as_counts[: int(len(columns) < 5)], *as_draws[4:], *as_table]


def _is_row_number(column: Column) -> bool:
    return like(names.IDENTIFIER, column.name) and names.is_run(column.cells)
