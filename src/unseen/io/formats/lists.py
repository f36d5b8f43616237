"""A list of counts on each line, perhaps after a name, as iNEXT Online and SpadeR take them."""

import re

import numpy as np

from unseen.io.cells import count_in
from unseen.io.delimited.splitting import Lines
from unseen.io.formats.chosen import chosen
from unseen.io.hints import Ambiguous, Hints
from unseen.io.table import Table, sample_of

LINE = re.compile(
    r'\s*(?:"?(?P<name>[^\W\d][^\s,;"]*)"?[\s,;]+)?(?P<counts>\d+(?:[\s,;]+\d+){2,})[\s,;]*'
)


def are_lists(lines: Lines) -> bool:
    """Whether each line is such a list, and no two of them are equally long, as a table's are."""
    found = [LINE.fullmatch(line) for line in lines.head.split("\n") if line.strip()]
    lengths = [len(re.findall(r"\d+", match["counts"])) for match in found if match]
    is_table = (
        len(
            {
                line.count(",") + line.count(";") + line.count("\t")
                for line in lines.head.split("\n")
                if line.strip()
            }
            - {0}
        )
        == 1
    )
    return all(found) and 2 * len(set(lengths)) > max(len(lengths), 2) and not is_table


def read_lists(lines: Lines, hints: Hints) -> Table | None:
    if hints.kind in ("labels", "fingerprint") or hints.samples_in == "columns":
        return None
    if not (hints.kind or hints.samples_in or hints.sampling_units):
        raise Ambiguous(
            "its lines are lists of numbers",
            {
                "each line is the counts of a sample": {"kind": "counts"},
                "each line is a number of sampling units, and then in how many each element was": {
                    "sampling_units": "first"
                },
            },
        )
    samples = []
    for number, line in enumerate(filter(str.strip, "".join(lines.blocks).split("\n")), 1):
        if not (found := LINE.fullmatch(line)):
            raise ValueError(f"the line {line[:60]!r} is not a list of counts")
        counts = np.array([count_in(cell) for cell in re.findall(r"\d+", found["counts"])])
        seen = np.flatnonzero(counts)
        samples.append(sample_of(found["name"] or f"row {number}", seen, counts[seen]))
    table = Table(samples, None, ("read as a list of counts on each line",))
    return chosen(table, hints)
