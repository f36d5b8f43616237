"""mothur's shared file, count table, and sabund and rabund files: https://mothur.org/wiki/"""

import re

import numpy as np
from scipy import sparse

from unseen.io import arrow
from unseen.io.cells import count_in
from unseen.io.counting import checked_fingerprint
from unseen.io.delimited.dialect import Dialect
from unseen.io.delimited.splitting import Lines
from unseen.io.formats.chosen import chosen
from unseen.io.hints import Ambiguous, Hints
from unseen.io.table import NamedSample, Table, sample_of, samples_of

HEADER = re.compile(
    r'^ *"?label"? *(?P<delimiter>[\t,; ]) *"?group"? *(?P=delimiter) *"?num ?[a-z]+\b',
    re.IGNORECASE | re.MULTILINE,
)
COUNT_TABLE = re.compile(r"^Representative_Sequence\ttotal\b", re.MULTILINE)
ABUNDANCES = re.compile(r"(unique|ASV|0\.\d+)(\t\d+){3,}\s*")


def is_shared(lines: Lines) -> bool:
    return bool(HEADER.search(lines.head))


def read_shared(lines: Lines, hints: Hints) -> Table:
    """Each row is a cutoff, a group, a number of OTUs and that many counts.

    OTUs are clustered afresh at each cutoff, so those of two cutoffs never share a label.
    """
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


def is_count_table(lines: Lines) -> bool:
    return bool(COUNT_TABLE.search(lines.head))


def read_count_table(lines: Lines, hints: Hints) -> Table:
    """Each row is a sequence, its total and its count in each group, if there are groups.

    In the compressed form, a cell is a group's number and its count, such as `2,15`.
    """
    rows = (line.split() for block in lines.blocks for line in block.split("\n") if line.strip())
    _, _, *groups = next(row for row in rows if row[0] == "Representative_Sequence")
    labels: list[str] = []
    cells = []
    for label, *numbers in rows:
        pairs = [cell.rpartition(",") for cell in numbers[bool(groups) :]]
        counts = {count_in(key) or n: count_in(cell) for n, (key, _, cell) in enumerate(pairs, 1)}
        is_whole = counts and max(counts) <= max(len(groups), 1)
        if not is_whole or sum(counts.values()) != count_in(numbers[0]):
            raise ValueError(f"in this mothur file, {label[:60]!r} does not add up to its total")
        cells += [(len(labels), group - 1, count) for group, count in counts.items() if count]
        labels.append(label)
    elements, samples, values = np.array(cells, np.int64).reshape(-1, 3).T
    matrix = sparse.coo_array((values, (elements, samples)), (len(labels), len(groups) or 1))
    notes = ("read as a mothur count table",)
    return chosen(Table(samples_of(matrix, groups or [""]), arrow.strings(labels), notes), hints)


def is_abundances(lines: Lines) -> bool:
    """Whether each line is a cutoff, a number n, and n further numbers."""
    rows = list(filter(str.strip, lines.head.split("\n")))
    return bool(rows) and all(
        ABUNDANCES.fullmatch(row) and row.split()[1] == str(len(row.split()) - 2) for row in rows
    )


def read_abundances(lines: Lines, hints: Hints) -> Table | None:
    """The numbers are F_1 to F_n in a sabund file, and the counts of n OTUs in a rabund file."""
    if hints.kind not in (None, "counts", "fingerprint"):
        return None
    rows = [line.split() for line in "".join(lines.blocks).split("\n") if line.strip()]
    lists = [(row[0], np.array(list(map(count_in, row[2:])))) for row in rows]
    if not hints.kind and all(numbers.all() for _, numbers in lists):  # no count is ever 0
        raise Ambiguous(
            "it is a mothur sabund or rabund file",
            {
                "sabund: a fingerprint": {"kind": "fingerprint"},
                "rabund: counts": {"kind": "counts"},
            },
        )
    samples = []
    for cutoff, numbers in lists:
        places = np.arange(1, len(numbers) + 1)
        pair = (numbers, np.ones_like(places)) if hints.kind == "counts" else (places, numbers)
        samples.append(NamedSample(cutoff if len(rows) > 1 else "", checked_fingerprint(*pair)))
    form = "rabund" if hints.kind == "counts" else "sabund"
    return chosen(Table(samples, None, (f"read as a mothur {form} file",)), hints)


def _row(row: list[str], otus: int) -> tuple[str, str, np.ndarray]:
    while row and not row[-1].strip():
        row.pop()
    if len(row) < 3 or count_in(row[2]) != len(row) - 3 or len(row) - 3 > otus:
        shown = " ".join(row[:6])
        raise ValueError(f"in this mothur file, the row {shown!r} lacks the OTUs that it states")
    return row[0].strip(), row[1].strip(), np.fromiter(map(count_in, row[3:]), np.int64)
