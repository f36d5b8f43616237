"""The metrics of Picard's MarkDuplicates, whose histogram counts the duplicate sets of each size.

The sizes are under `set_size`, or under `BIN` where the projected coverage shares the table.
"""

import re

import numpy as np

from unseen.io.cells import count_in
from unseen.io.counting import checked_fingerprint
from unseen.io.delimited.splitting import Lines
from unseen.io.formats.chosen import chosen
from unseen.io.hints import Hints
from unseen.io.table import NamedSample, Table

SIGNATURE = re.compile(r"^## (METRICS CLASS|htsjdk\.samtools\.metrics)", re.MULTILINE)


def is_metrics(lines: Lines) -> bool:
    return bool(SIGNATURE.search(lines.head))


def read_metrics(lines: Lines, hints: Hints) -> Table:
    text = "".join(lines.blocks)
    histogram = text.partition("## HISTOGRAM")[2].partition("##")[0]
    rows = [line.split() for line in histogram.split("\n")[1:] if line.strip()]
    if "DuplicationMetrics" not in text or not rows or "all_sets" not in rows[0]:
        raise ValueError(
            "it is a Picard metrics file without the histogram `all_sets`, "
            "which recent versions of MarkDuplicates write for paired reads"
        )
    header, *rows = rows
    if any(len(row) != len(header) for row in rows):
        raise ValueError("a row of this Picard histogram is cut short")
    sizes, sets = (
        np.array([count_in(row[place], ".") for row in rows])
        for place in (0, header.index("all_sets"))
    )
    how = "read as Picard duplicate metrics: a draw is a read pair, optical duplicates included"
    return chosen(Table([NamedSample("", checked_fingerprint(sizes, sets))], None, (how,)), hints)
