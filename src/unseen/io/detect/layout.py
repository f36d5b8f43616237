"""Decide from the options and the structure what a sheet's columns mean.

Whole numbers are counts only if something says so: an option, a name such as `count`, distinct
labels beside them, or the shape of a table. Anything less raises `Undecided`.
"""

from unseen.io.detect import choices, names, wide
from unseen.io.detect.choices import AS_COUNTS, AS_LABELS, each_column, record_choices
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
from unseen.io.hints import Hints, listed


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
    elif chosen and (labels or chosen[0].numeric):
        layout = _of_rows(parts, hints, labels, chosen[0], bool(kind or labels))
    else:
        layout = _of_rows(parts, hints, labels or chosen, None, bool(kind or labels))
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
    counts = named_counts(parts.beside(*chosen))
    if not chosen and not hints.labels:
        values = [column for column in parts.numbers if not can_label(column)]
        is_block = (len(values) > 1 and len(counts) != 1) or (
            is_one_element(parts) and not hints.unit_number
        )
        if wide.is_table(parts) or (is_block and not hints.unit_column):
            return "table"
    # A record is a presence, unless it has a count, which may be 0.
    has_text = bool(parts.texts) and not any(column.numeric for column in chosen)
    has_counts = len(counts) == 1 or (len(parts.columns) == 2 and len(parts.numbers) == 1)
    return (
        "counts" if not hints.unit_column or hints.labels or (has_text and has_counts) else "labels"
    )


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


def _of_rows(
    parts: Parts, hints: Hints, labels: list[Column], chosen: Column | None, are_counts: bool
) -> Layout:
    """Each row is an element with its count, or one draw, or else a line of a table.

    `labels` and the `chosen` numbers are the columns that the user named, and `are_counts` is
    whether the user said that there are counts.
    """
    if not (labels or chosen or are_counts):
        if not parts.texts and _count_and_frequency(parts):
            return _fingerprint(parts, [], [])
        if wide.is_table(parts):
            return wide.table(parts, hints, [], [])

    counts, is_pair = chosen or _count_column(parts, labels), len(parts.beside()) == 2
    if counts and are_counts and (labels or (is_pair and not chosen)):
        return Layout("counts", labels or parts.beside(counts), [counts])
    if counts and (is_pair or not labels):
        candidates = labels or _label_columns(parts, counts)
        distinct = list(filter(parts.distinct, candidates))
        is_said = are_counts or _says_counts(parts, counts, distinct[:1], bool(chosen))
        if is_said and (distinct or not candidates):
            return _labelled(parts, counts, distinct, labels)

    if not are_counts:
        if chosen and hints.sampled:  # which is said only of labels
            return Layout("labels", [chosen])
        draws = labels or parts.beside()
        may_have_counts = named_counts(parts.numbers) or (
            counts and is_pair and parts.distinct(*draws)
        )
        if len(draws) == 1 and not draws[0].numeric and not may_have_counts:
            return Layout("labels", draws)
    raise choices.doubt(parts, labels, chosen, are_counts)


def _count_column(parts: Parts, labels: list[Column]) -> Column | None:
    """The only column that could hold the counts. Of two, they are the second."""
    columns = parts.beside(*labels)
    numbers = [
        c
        for c in columns
        if c.numeric and (len(columns) + len(labels) == 1 or not _is_row_number(c))
    ]
    if not labels and len(numbers) > 1 and (len(columns) == 2 or can_label(numbers[0])):
        numbers = named_counts(numbers) or numbers[1:]
    likely = named_counts(numbers) or [column for column in numbers if column.whole] or numbers
    return likely[0] if len(likely) == 1 else None


def _label_columns(parts: Parts, counts: Column) -> list[Column]:
    """Those that could label the counts. The key of a record cannot, if there are elements."""
    columns = [column for column in parts.beside(counts) if can_label(column) and any(column.cells)]
    has_elements = any(map(holds_elements, columns))
    likely = [
        c for c in columns if not (_is_row_number(c) or (has_elements and identifies_records(c)))
    ]
    return likely or columns


def _says_counts(parts: Parts, numbers: Column, labels: list[Column], is_chosen: bool) -> bool:
    """Whether the name of the numbers, or their distinct `labels` if any, make them counts."""
    is_named = like(names.COUNT, numbers.name) or names.is_total(numbers.name)
    others = parts.beside(numbers, *labels)
    others = [c for c in others if not (like(names.TAXONOMY, c.name) or _is_row_number(c))]
    if is_named and is_chosen:
        return True
    if not labels:  # a lone column of fractions is taken for counts, to be refused as proportions
        return not others and (is_named or not numbers.whole)
    is_key, is_element = identifies_records(labels[0]), holds_elements(labels[0])
    if not is_named and (is_key or (numbers.whole and not could_be_counts(numbers))):
        return False
    if is_chosen:
        return not others or is_element or wide.is_table(parts)
    # Numbers that label counts could instead be the counts of a fingerprint.
    is_known = (is_element or is_key) and labels[0].place < numbers.place
    if is_one_element(parts) or (labels[0].numeric and not is_known):
        return False
    # Among other columns it takes the name, and no sign of several samples.
    has_groups = any(like(names.GROUP, c.name) and len(set(c.cells)) > 1 for c in others)
    has_rivals = any(column.whole and could_be_counts(column) for column in others)
    is_among_fields = is_element and len(parts.texts) > 2  # as in a table of clonotypes
    return not others or (is_named and not has_groups and (is_among_fields or not has_rivals))


def _labelled(parts: Parts, counts: Column, distinct: list[Column], stated: list[Column]) -> Layout:
    """Counts with the first column that is distinct in the first rows. It may yet repeat."""
    if not distinct:
        labels = [parts.row_numbers] if parts.row_numbers else []
        return Layout("counts", labels, [counts], unmatched="its counts have no labels")
    added = AS_COUNTS if stated else {"labels": distinct[0].option}
    readings = {"rows with one label are added up": added}
    readings |= {"each row is one draw": AS_LABELS} if stated else {}
    rivals = [c for c in distinct[1:] if all(c.cells) and not like(names.TAXONOMY, c.name)]
    doubt = f"its labels could be in {listed([distinct[0], *rivals])}; name them with --labels"
    return Layout(
        "counts", distinct[:1], [counts], unmatched=doubt if rivals else "", if_repeated=readings
    )


def _is_row_number(column: Column) -> bool:
    return like(names.IDENTIFIER, column.name) and names.is_run(column.cells)
