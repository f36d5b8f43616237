"""A table of many samples: where its labels are, which way it lies, and what is not counts."""

from unseen.io.detect import names
from unseen.io.detect.names import like, mostly_like
from unseen.io.detect.parts import Layout, Parts, Undecided, can_label
from unseen.io.detect.sheet import Column
from unseen.io.hints import Hints, listed

MIXED = 1 / 4  # a column with this share of numbers is spoilt counts, to be reported, not notes
LONG_RUN = 5  # rows. A shorter run of integers is chance, unless it is the first column.


def is_table(parts: Parts) -> bool:
    """Rather than records, which have text among their numbers or a column named as the count."""
    labels = _row_labels(parts)
    values = [column for column in parts.numbers if column is not labels]
    notes = [c for c in parts.texts if c is not labels and not like(names.TAXONOMY, c.name)]
    counted = [c for c in values if like(names.COUNT, c.name) and c.name != "N"]
    if len(values) < (2 if labels else 3) or 2 * len(notes) >= len(values):
        return False
    if 0 < len(counted) < len(values) <= 4 * len(counted):
        return False
    return not labels or bool(parts.by) or parts.distinct(labels)


def table(parts: Parts, hints: Hints, stated: list[Column], chosen: list[Column]) -> Layout:
    """`stated` are the labels that the user named, and `chosen` the other columns."""
    if len(chosen) == 1 and not stated and (hints.samples_in == "rows" or not chosen[0].numeric):
        stated, chosen = chosen, []
    labels = stated[0] if stated else _row_labels(parts)
    values = chosen or [c for c in parts.columns if c is not labels and c.numbers >= MIXED]
    if not values or not all(column.numeric for column in chosen):
        raise ValueError("a table needs columns of numbers beside its labels")
    samples_in = hints.samples_in or ("columns" if chosen else _orientation(parts, labels, values))
    if parts.by and samples_in == "columns":
        raise ValueError("--by needs one column of counts, or a table with samples in rows")
    if not (chosen or hints.keep_all) and (odd := _odd_columns(parts, values, samples_in)):
        ignored = tuple(column.option for column in odd)
        raise Undecided(f"{listed(odd)} may not be counts", {"ignore": ignored}, {"keep_all": True})
    return Layout(samples_in, [labels] if labels else [], values)


def _row_labels(parts: Parts) -> Column | None:
    first = parts.columns[0]
    if can_label(first) and not like(names.TAXONOMY, first.name):
        return first
    texts = [column for column in parts.texts if column.numbers < MIXED]
    texts.sort(key=lambda column: like(names.TAXONOMY, column.name))
    return parts.row_numbers or next(iter(texts), None)


def _orientation(parts: Parts, labels: Column | None, values: list[Column]) -> str:
    """Names may settle this, since every result names its sample."""
    corner, down = (labels.name, labels.cells) if labels else ("", ())
    across = [column.name for column in values]
    in_rows = (
        bool(parts.by)
        or like(names.SAMPLE, corner)
        or mostly_like(names.NUMBERED_SAMPLE, down)
        or mostly_like(names.NUMBERED_ELEMENT, across)
    )
    in_columns = (
        like(names.ELEMENT, corner)
        or mostly_like(names.NUMBERED_SAMPLE, across)
        or mostly_like(names.NUMBERED_ELEMENT, down)
    )
    if in_rows == in_columns:
        cause = "unless --column names one column, its samples could be in columns or in rows"
        raise Undecided(cause, {"samples_in": "columns"}, {"samples_in": "rows"})
    return "rows" if in_rows else "columns"


def _odd_columns(parts: Parts, values: list[Column], samples_in: str) -> list[Column]:
    """Those that differ from the rest of a table. A total waits until its sum can be checked."""
    titles = [column.name for column in values]
    together = _longest_block(values, {c.place for c in parts.texts if c.numbers < MIXED})
    numbered = len(values) > 3 and mostly_like(names.NUMBERED_ELEMENT, titles)
    mostly_whole = 2 * sum(column.whole for column in values) > len(values)

    def is_odd(column: Column) -> bool:
        cells = column.cells
        is_run = (len(cells) >= LONG_RUN or column is values[0]) and names.is_run(cells)
        if is_run or column.place not in together or (len(cells) > 1 and names.are_years(cells)):
            return True
        is_unnumbered = numbered and not like(names.NUMBERED_ELEMENT, column.name)
        return samples_in == "rows" and (is_unnumbered or (mostly_whole and not column.whole))

    named = zip(values, names.unlike_counts(titles), strict=True)
    return [c for c, by_name in named if (by_name or is_odd(c)) and not names.is_total(c.name)]


def _longest_block(values: list[Column], texts: set[int]) -> set[int]:
    """The places of the most columns that have no column of text between them."""
    blocks: list[set[int]] = [set()]
    for column in values:
        if column.place - 1 in texts:
            blocks.append(set())
        blocks[-1].add(column.place)
    return max(blocks, key=len)
