"""Immune repertoires: AIRR rearrangement tables, and the contig annotations of 10x Cell Ranger.

A row is one chain. Where rows name their cells, a draw is a cell, however many chains or reads
it has.
"""

from collections import defaultdict
from dataclasses import replace

from unseen.io import arrow, counting
from unseen.io.detect.parts import Layout
from unseen.io.detect.sheet import Column, Sheet
from unseen.io.hints import Ambiguous, Hints
from unseen.io.table import Table

AIRR = ("sequence_id", "v_call", "j_call")
CONTIGS = ("barcode", "contig_id")
CLONES = ("raw_clonotype_id", "clone_id")
JUNCTIONS = ("junction", "junction_aa", "cdr3_nt", "cdr3")
ABUNDANCES = ("duplicate_count", "umi_count", "consensus_count")
REPERTOIRES = ("repertoire_id", "sample_id", "sample")  # in which a barcode may recur
NO_VALUE = ("", "None", "NA")  # Cell Ranger writes None, and R then NA
FALSE = ("f", "false")


def is_airr(sheet: Sheet) -> bool:
    return _has(sheet, AIRR)


def cell_column(sheet: Sheet) -> list[Column]:
    """The column that names each row's biological cell, if it is a single-cell repertoire."""
    if _has(sheet, CONTIGS):
        return _filled(sheet, ("barcode",))
    return _filled(sheet, ("cell_id",)) if is_airr(sheet) else []


def read_single_cells(sheet: Sheet, hints: Hints) -> Table | None:
    """A cell's label is the set of its chains' values, so that paired chains are one clonotype."""
    grid, form = sheet.grid, "10x contigs" if _has(sheet, CONTIGS) else "AIRR table"
    chosen = [sheet.column(name) for name in hints.column]
    is_counts = hints.kind or any(
        c.numeric and c.name not in CLONES and any(c.cells) for c in chosen
    )
    if hints.labels or (is_counts and hints.kind != "labels"):
        return None
    chosen = chosen or _filled(sheet, CLONES)[:1]
    if not chosen:
        readings = {
            f"a cell's clonotype is its {c}": {"column": (c.name,)}
            for c in _filled(sheet, JUNCTIONS)
        }
        if not readings:
            return None
        raise Ambiguous("it names no clones", readings)
    by = [sheet.column(hints.by)] if hints.by else []
    is_cell = sheet.find("is_cell")
    keys = [*by, *_filled(sheet, REPERTOIRES), *cell_column(sheet)]
    places = [column.place for column in (*keys, *chosen, *is_cell)]

    cells: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for batch in grid.batches(sheet.start, places, []):
        for row in zip(*(arrow.cleaned(each).to_pylist() for each in batch.labels), strict=True):
            key, values = row[: len(keys)], row[len(keys) :][: len(chosen)]
            if key[-1] and not (is_cell and row[-1].casefold() in FALSE):
                is_missing = any(value in NO_VALUE for value in values)
                cells[key].update([] if is_missing else [" ".join(values)])
    draws = [arrow.strings(";".join(sorted(values)) for values in cells.values())]
    draws += [arrow.strings(key[0] for key in cells)] * len(by)
    table = counting.of_draws(iter([draws]), len(draws), grid, hints)
    how = f"read as {form}: a draw is a cell, labelled by {', '.join(map(str, chosen))}"
    is_local = chosen[0].name.casefold() in CLONES  # clonotype1 of one run is not that of another
    return replace(table, notes=(how, *table.notes), labels=None if is_local else table.labels)


def layout_of(sheet: Sheet, hints: Hints) -> Layout | None:
    """Of a bulk AIRR table, whose elements are its clones if it names any."""
    if hints.kind not in (None, "counts") or hints.labels:
        return None
    abundances = _filled(sheet, ABUNDANCES)
    if not hints.column and len(abundances) > 1:
        readings = {f"counts are in {each}": {"column": (each.name,)} for each in abundances}
        raise Ambiguous(f"its counts could be {', '.join(map(str, abundances))}", readings)
    counts = [sheet.column(name) for name in hints.column] or abundances
    labels = _filled(sheet, (*CLONES, *JUNCTIONS))
    if not labels or len(counts) != 1 or counts[0] not in abundances:
        return None
    is_clone = labels[0].name.casefold() in CLONES
    either = {
        f"an element is a {each}": {"labels": each.name}
        for each in (*labels, sheet.column(AIRR[0]))
    }
    return Layout(
        "counts",
        labels[:1],
        counts,
        by=sheet.column(hints.by) if hints.by else None,
        matchable=not is_clone,
        if_repeated=None if is_clone else dict(either),
    )


def _has(sheet: Sheet, wanted: tuple[str, ...]) -> bool:
    return all(map(sheet.find, wanted))


def _filled(sheet: Sheet, wanted: tuple[str, ...]) -> list[Column]:
    columns = [column for name in wanted for column in sheet.find(name)]
    return [column for column in columns if set(column.cells) - set(NO_VALUE)]
