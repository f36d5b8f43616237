"""mothur's shared file: https://mothur.org/wiki/shared_file/

Each row is a cutoff, a group, a number of OTUs and that many counts.
"""

import re

import numpy as np

from unseen.io import arrow
from unseen.io.cells import count_in
from unseen.io.delimited.dialect import Dialect
from unseen.io.delimited.splitting import Lines
from unseen.io.formats.chosen import chosen
from unseen.io.hints import Hints
from unseen.io.table import Table, sample_of

HEADER = re.compile(
    r'^ *"?label"? *(?P<delimiter>[\t,; ]) *"?group"? *(?P=delimiter) *"?num ?[a-z]+\b',
    re.IGNORECASE | re.MULTILINE,
)


def is_shared(lines: Lines) -> bool:
    return bool(HEADER.search(lines.head))


def read_shared(lines: Lines, hints: Hints) -> Table:
    """OTUs are clustered afresh at each cutoff, so those of two cutoffs never share a label."""
    delimiter = HEADER.findall(lines.head)[0]
    dialect = Dialect(delimiter, quoted=True)
    otus: list[str] = []
    labels: list[tuple[str, str]] = []
    first_label: dict[str, int] = {}
    found = []
    for row in (row for block in lines.blocks for row in dialect.split(block) if any(row)):
        if HEADER.match(delimiter.join(row[:3])):
            otus = [name.strip() for name in row[3:]]
        elif otus:
            cutoff, group, counts = _row(row, len(otus))
            if cutoff not in first_label:
                first_label[cutoff] = len(labels)
                labels += [(cutoff, otu) for otu in otus]
            seen = np.flatnonzero(counts)
            found.append((cutoff, group, first_label[cutoff] + seen, counts[seen]))

    def name(cutoff: str, own: str) -> str:
        return f"{cutoff}:{own}" if len(first_label) > 1 else own

    samples = [sample_of(name(cutoff, group), *cells) for cutoff, group, *cells in found]
    names = arrow.strings(name(*label) for label in labels)
    return chosen(Table(samples, names, ("read as a mothur shared file",)), hints)


def _row(row: list[str], otus: int) -> tuple[str, str, np.ndarray]:
    while row and not row[-1].strip():
        row.pop()
    if len(row) < 3 or count_in(row[2]) != len(row) - 3 or len(row) - 3 > otus:
        shown = " ".join(row[:6])
        raise ValueError(f"in this mothur file, the row {shown!r} lacks the OTUs that it states")
    return row[0].strip(), row[1].strip(), np.fromiter(map(count_in, row[3:]), np.int64)
