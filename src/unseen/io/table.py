"""What every reader returns: a sparse table of counts, labels by samples."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from unseen.arrays import Integers
from unseen.io.hints import Ambiguous
from unseen.samples.fingerprint import EMPTY, Fingerprint, whole_numbers
from unseen.samples.incidence import Incidence
from unseen.samples.ordered import Ordered

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True, eq=False, slots=True)
class NamedSample:
    """One column of a table. If it cannot be used, it has a `problem` and no fingerprint."""

    name: Any  # "" for a file's only sample, if the file gives it no name
    fingerprint: Fingerprint | None
    problem: str = ""
    elements: Integers | None = None  # places among the table's labels; a fingerprint has none
    counts: Integers | None = None
    drawn: Ordered | Incidence | None = None  # if its draws were not independent
    is_clumped: bool = False  # its labels lie in runs, and nothing says how they were drawn

    @property
    def data(self) -> Fingerprint | Ordered | Incidence | None:
        """What `unseen.fit` takes."""
        return self.drawn or self.fingerprint

    @property
    def is_empty(self) -> bool:
        return self.problem == EMPTY

    def ambiguity(self) -> Ambiguous:
        """Beyond the sample, clumped labels have two readings."""
        return Ambiguous(
            f"{self.name}: equal labels lie together far more than chance would have them",
            {
                "a random sample that was sorted or grouped": {"sampled": "at-random"},
                "a contiguous piece of the whole, in its own order": {"sampled": "in-order"},
            },
        )


@dataclass(frozen=True, eq=False)
class Table:
    samples: list[NamedSample]
    labels: "pa.Array | None"  # None if the elements have none that another file could share
    notes: tuple[str, ...] = ()  # how the file was read

    def to_dict(self) -> dict[Any, Any]:
        """Each usable sample by name: label -> count, or its fingerprint if there are no labels."""
        usable = [sample for sample in self.samples if sample.fingerprint]
        if len({sample.name for sample in usable}) < len(usable):
            raise ValueError("two samples have one name; take them from `samples`")
        if self.labels is None:
            return {sample.name: sample.fingerprint for sample in usable}
        labels = np.array(self.labels.to_pylist(), object)
        return {
            each.name: dict(
                zip(labels[each.elements], np.asarray(each.counts).tolist(), strict=True)
            )
            for each in usable
        }


def sample_of(name: Any, elements: Integers, counts: np.ndarray) -> NamedSample:
    try:
        fingerprint = Fingerprint.from_counts(counts)
    except ValueError as error:
        return NamedSample(name, None, str(error))
    return NamedSample(name, fingerprint, "", elements, counts.astype(np.int64, copy=False))


def samples_of(
    matrix: Any, names: Sequence[Any], problems: Mapping[int, str] = {}
) -> list[NamedSample]:
    """One for each column of a SciPy sparse matrix. `problems` are by the column's place."""
    matrix = matrix.tocsc()
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    counts, starts = matrix.data, matrix.indptr.tolist()
    with suppress(ValueError):  # checking all at once is quicker; if one is bad, each is checked
        counts = whole_numbers(counts, "counts")
    parts = map(slice, starts[:-1], starts[1:], strict=True)
    return [
        NamedSample(name, None, problems[place])
        if place in problems
        else sample_of(name, matrix.indices[part], counts[part])
        for place, (name, part) in enumerate(zip(names, parts, strict=True))
    ]
