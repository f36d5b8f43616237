"""The options that still apply when a format says for itself what it holds."""

from dataclasses import replace

import numpy as np

from unseen.io import arrow
from unseen.io.hints import Hints, listed
from unseen.io.table import NamedSample, Table, sample_of


def chosen(table: Table, hints: Hints) -> Table:
    """With only the samples that `column` names, and no sample or element that `ignore` does."""
    kinds = ("fingerprint",) if table.labels is None else ("table", "counts")
    if hints.by or hints.labels or hints.kind not in (None, *kinds):
        raise ValueError(f"it is {table.notes[0]}, so --kind, --labels and --by do not apply")
    names = [sample.name for sample in table.samples]
    for name in (*hints.column, *hints.ignore):
        is_element = table.labels is not None and arrow.among(table.labels, [name]).any()
        if name not in names and not (is_element and name in hints.ignore):
            raise ValueError(f"it has no sample named {name!r}; its samples are {listed(names)}")
    wanted = set(hints.column or names) - set(hints.ignore)
    samples = [sample for sample in table.samples if sample.name in wanted]
    if hints.ignore and table.labels is not None:
        kept = ~arrow.among(table.labels, hints.ignore)
        samples = [_only(sample, kept) for sample in samples]
    return replace(table, samples=samples)


def _only(sample: NamedSample, kept: np.ndarray) -> NamedSample:
    if sample.elements is None or sample.counts is None:
        return sample
    own = kept[sample.elements]
    return sample_of(sample.name, sample.elements[own], sample.counts[own])
