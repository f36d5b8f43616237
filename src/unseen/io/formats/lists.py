"""A list of counts on each line, perhaps after a name, as iNEXT Online and SpadeR take them."""

import re

import numpy as np

from unseen.io.cells import count_in
from unseen.io.delimited.splitting import Lines
from unseen.io.detect import names
from unseen.io.formats.chosen import chosen
from unseen.io.hints import Ambiguous, Hints
from unseen.io.table import Table, sample_of

LINE = re.compile(
    r' *(?:"?(?P<name>[^\W\d][^\s,;"]*)"?[\t,; ] *)?(?P<counts>\d+(?:[\t,; ] *\d+){2,})[\s,;]*'
)


def are_lists(lines: Lines) -> bool:
    """Whether each line is such a list, and most differ in length, as a table's rows do not."""
    rows = list(filter(str.strip, lines.head.split("\n")))
    if not all(map(LINE.fullmatch, rows)):
        return False
    lists = [re.findall(r"\d+", LINE.findall(row)[0][1]) for row in rows]
    is_uneven = 2 * len(set(map(len, lists))) > max(len(lists), 2)
    return is_uneven and not (names.are_years(lists[0]) or names.is_run(lists[0]))  # a header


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
