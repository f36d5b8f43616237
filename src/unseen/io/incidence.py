"""Incidence data: from a table of sampling units, from records of them, or from frequencies.

The file is first read as counts, with each unit a sample. The units are then put together.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from unseen.io import arrow
from unseen.io.detect.names import COUNT, like
from unseen.io.detect.parts import parts_of
from unseen.io.detect.sheet import Sheet
from unseen.io.grid import Batch, Grid
from unseen.io.hints import Hints, several
from unseen.io.table import NamedSample, Table, sample_of
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.incidence import Incidence

WITHIN = "\x01"  # between the name of a unit's sample and its own
# What the first entry of iNEXT's list, the number of units, is called where entries have names.
UNITS_LABEL = re.compile(r"n?t|n|(n\W?|sampling\W?)?(unit|plot|sample|quadrat|site|trap)s", re.I)


def by_units(grid: Grid, sheet: Sheet, hints: Hints) -> tuple[Grid, Sheet, Hints]:
    """The same file, with the options that read it as counts."""
    if unit := hints.unit_column:
        if hints.by:
            grid, sheet = _with_sample_in_unit(grid, sheet, hints.by, unit)
        hints = replace(hints, by=unit, ignore=(*hints.ignore, *filter(None, [hints.by])))
    if hints.kind not in (None, "incidence"):
        return grid, sheet, hints
    parts = parts_of(sheet, hints)
    named = [sheet.column(name) for name in hints.column]
    numbers = [column for column in parts.numbers if column not in named]
    if hints.samples_in or (not named and len(numbers) > (1 if parts.texts else 2)):
        if hints.by and not unit:
            raise ValueError("with --by, name the column of units with --sampling-units")
        return grid, sheet, replace(hints, kind="table")
    # A record is a presence unless it has a count, which may be 0. A named column holds the labels.
    counts = [column for column in numbers if like(COUNT, column.name) or len(parts.columns) == 2]
    has_text = bool(parts.texts) and not any(column.numeric for column in named)
    has_counts = not unit or bool(hints.labels) or (len(counts) == 1 and has_text)
    return grid, sheet, replace(hints, kind="counts" if has_counts else "labels")


def _with_sample_in_unit(grid: Grid, sheet: Sheet, by: str, unit: str) -> tuple[Grid, Sheet]:
    """Plot 1 of one site is not plot 1 of another, so each unit is named after its sample too."""
    sample, own = sheet.column(by), sheet.column(unit)

    def batches(start: int, labels: list[int], counts: list[int]) -> Iterator[Batch]:
        for batch in grid.batches(start, [*labels, sample.place], counts):
            *others, units, samples = (arrow.together([each]) for each in batch.labels)
            both = arrow.cleaned(samples), arrow.cleaned(units), arrow.strings([WITHIN])[0]
            yield batch._replace(labels=[*others, pc.binary_join_element_wise(*both)])

    cells = tuple(map(WITHIN.join, zip(sample.cells, own.cells, strict=True)))
    columns = [own._replace(cells=cells) if each is own else each for each in sheet.columns]
    renamed = grid._replace(batches=batches)
    return renamed, sheet._replace(grid=renamed, columns=columns)


def assembled(table: Table, hints: Hints) -> Table:
    """From the table that was read as counts."""
    for sample in table.samples:
        if sample.problem and not sample.is_empty:
            raise ValueError(f"{sample.name}: {sample.problem}".removeprefix(": "))
    filled = [each.fingerprint for each in table.samples if each.fingerprint]
    if not filled:
        raise ValueError("it is empty")
    only_ones = len(table.samples) > 1 and not any(each.repeats for each in filled)
    stated = hints.unit_number

    if stated and not only_ones:
        samples = [_of_frequencies(each, stated) for each in table.samples]
        how = f"each count is of the units that hold an element, out of {stated:,}"
    elif not (hints.unit_column or stated) and _starts_with_units(table):
        samples = [_after_units(each) for each in table.samples]
        how = "the first number is of the units, as in iNEXT; if it is not, give --sampling-units"
    elif len(table.samples) > 1 or hints.unit_column:
        groups: dict[str, list[NamedSample]] = defaultdict(list)
        for unit in table.samples:
            groups[str(unit.name).rpartition(WITHIN)[0]].append(unit)
        samples = [_of_units(name, units, stated) for name, units in groups.items()]
        how = f"taken as {several(len(table.samples), 'sampling unit')}, by presence in each"
    else:
        raise ValueError("give the number of units, or their column, with --sampling-units")
    return Table(samples, table.labels, (*table.notes, how))


def _starts_with_units(table: Table) -> bool:
    """Every sample's first count is its highest, and has no label or one that says so."""
    if table.labels is None:
        is_named = len(table.samples) == 1
    else:
        is_named = bool(UNITS_LABEL.fullmatch(table.labels[0].as_py()))
    return is_named and all(
        each.elements is not None
        and each.counts is not None
        and each.elements[0] == 0
        and each.counts[0] == each.counts.max()
        for each in table.samples
    )


def _after_units(sample: NamedSample) -> NamedSample:
    elements, counts = np.asarray(sample.elements), np.asarray(sample.counts)
    return _of_frequencies(sample_of(sample.name, elements[1:], counts[1:]), int(counts[0]))


def _of_units(name: str, units: list[NamedSample], stated: int | None) -> NamedSample:
    """`stated` may count empty units that the file leaves out."""
    if stated and stated < len(units):
        raise ValueError(f"--sampling-units is {stated:,}, but it has {len(units):,}")
    held = [np.zeros(0, np.int64), *(each.elements for each in units if each.elements is not None)]
    elements, counts = np.unique(np.concatenate(held), return_counts=True)
    return _of_frequencies(sample_of(name, elements, counts), stated or len(units))


def _of_frequencies(sample: NamedSample, units: int) -> NamedSample:
    if not isinstance(sample.fingerprint, Fingerprint):
        return sample
    return replace(sample, drawn=Incidence(sample.fingerprint, units))
