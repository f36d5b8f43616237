"""Incidence data: from a table of sampling units, from records of them, or from frequencies.

The file is first read as counts, with each unit a sample. The units are then put together here.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from unseen.io import arrow
from unseen.io.detect import names
from unseen.io.hints import Ambiguous, Hints, several
from unseen.io.table import NamedSample, Table, sample_of
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.incidence import Incidence


def assembled(table: Table, hints: Hints) -> Table:
    """The surveys in a table that was read as counts."""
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
    elif not (stated or hints.unit_column or only_ones) and _starts_with_units(table, hints):
        samples = [_after_units(each) for each in table.samples]
        how = "the first number is of the units, as in iNEXT; if it is not, give --sampling-units"
    elif hints.by and not hints.unit_column:
        raise ValueError("with --by, name the column of units with --sampling-units")
    elif len(table.samples) > 1 or hints.unit_column:
        surveys: dict[str, list[NamedSample]] = defaultdict(list)
        for unit in table.samples:  # whose name is its survey's, and then its own
            survey = str(unit.name).rpartition(arrow.GAP)[0] if hints.unit_column else ""
            surveys[survey].append(unit)
        samples = [_of_units(name, units, stated) for name, units in surveys.items()]
        how = f"taken as {several(len(table.samples), 'sampling unit')}, by presence in each"
    else:
        raise ValueError("give the number of units, or their column, with --sampling-units")
    notes = (*table.notes, how, "coverage is the share of the incidences whose element was seen")
    return replace(table, samples=samples, notes=notes)


def check_counts(table: Table, hints: Hints) -> None:
    """Ask before a table of only 0 and 1 is taken for counts."""
    usable = [sample.fingerprint for sample in table.samples if sample.fingerprint]
    if len(usable) > 1 and not any(each.repeats for each in usable):
        survey = {"sampling_units": len(table.samples)} if hints.kind else {"kind": "incidence"}
        raise Ambiguous(
            "it holds only 0 and 1",
            {
                "presence and absence in the sampling units of one survey": survey,
                "they are counts, and nothing was seen twice": {"keep_all": True},
            },
        )


def _starts_with_units(table: Table, hints: Hints) -> bool:
    """Whether each sample's first count is its number of units, as in iNEXT's `incidence_freq`."""
    is_highest = all(
        each.elements is not None
        and each.counts is not None
        and each.elements[0] == 0
        and each.counts[0] == each.counts.max()
        for each in table.samples
    )
    if hints.starts_with_units:
        if not is_highest:
            raise ValueError("its first count is not the highest, so it is not the number of units")
        return True
    if not is_highest or hints.keep_all:
        return False
    if table.labels is not None:
        return names.like(names.UNIT_NUMBER, table.labels[0].as_py())
    if len(table.samples) > 1:
        raise Ambiguous(
            "the first number of each list is its highest",
            {
                "several surveys, each led by its number of units": {"sampling_units": "first"},
                "the sampling units of one survey": {"keep_all": True},
            },
        )
    return True


def _after_units(sample: NamedSample) -> NamedSample:
    elements, counts = np.asarray(sample.elements), np.asarray(sample.counts)
    return _of_frequencies(sample_of(sample.name, elements[1:], counts[1:]), int(counts[0]))


def _of_units(name: str, units: list[NamedSample], stated: int | None) -> NamedSample:
    """One survey. The `stated` number of units may include empty ones that the file leaves out."""
    if stated and stated < len(units):
        raise ValueError(f"--sampling-units is {stated:,}, but it has {len(units):,}")
    held = [np.zeros(0, np.int64), *(each.elements for each in units if each.elements is not None)]
    elements, counts = np.unique(np.concatenate(held), return_counts=True)
    items = [int(np.sum(each.counts)) if each.counts is not None else 0 for each in units]
    sample = sample_of(name, elements, counts)
    if stated and stated > len(units):  # which may be far too many to list
        return _of_frequencies(sample, stated)
    return _of_frequencies(sample, len(units), items)


def _of_frequencies(sample: NamedSample, units: int, items: list[int] | None = None) -> NamedSample:
    if not isinstance(sample.fingerprint, Fingerprint):
        return sample
    return replace(sample, drawn=Incidence(sample.fingerprint, units, items))
