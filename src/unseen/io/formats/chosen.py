"""The options that still apply when a format says for itself what it holds."""

from dataclasses import replace

from unseen.io import arrow
from unseen.io.detect.ranks import at_one_rank
from unseen.io.hints import Hints, listed
from unseen.io.table import Table, with_elements


def chosen(table: Table, hints: Hints) -> Table:
    """With only the samples that `column` names, and no sample or element that `ignore` does."""
    is_counts = any(sample.counts is not None or sample.problem for sample in table.samples)
    kinds = ("table", "counts", "incidence") if is_counts else ("fingerprint", "counts")
    if hints.groups or hints.labels or hints.kind not in (None, *kinds):
        raise ValueError(f"it is {table.notes[0]}, so --kind, --labels and --by do not apply")
    names = [sample.name for sample in table.samples]
    for name in (*hints.column, *hints.ignore):
        is_element = table.labels is not None and arrow.among(table.labels, [name]).any()
        if name not in names and not (is_element and name in hints.ignore):
            known = f"its samples are {listed(names)}" if any(names) else "it is one sample"
            raise ValueError(f"it has no sample named {name!r}; {known}")
    wanted = set(hints.column or names) - set(hints.ignore)
    table = replace(table, samples=[sample for sample in table.samples if sample.name in wanted])
    table = at_one_rank(table, hints)
    if hints.ignore and table.labels is not None:
        return with_elements(table, ~arrow.among(table.labels, hints.ignore))
    return table
