"""Picard's duplicate metrics, whose histogram counts the duplicate sets of each size.

MarkDuplicates has the sizes under `set_size`, or under `BIN` where the projected coverage shares
the table. EstimateLibraryComplexity has them under `duplication_group_count`, beside a column for
each library.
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
    """Optical duplicates are not draws from the library, so they are left out if they can be."""
    text = "".join(lines.blocks)
    header, *rows = _section(text, "HISTOGRAM") or [[]]
    sets = [name for name in ("non_optical_sets", "all_sets") if name in header][:1]
    by_library = header[:1] == ["duplication_group_count"]
    if "DuplicationMetrics" not in text or not (sets or by_library):
        raise ValueError(
            "it is a Picard metrics file without the histogram `all_sets`, "
            "which recent versions of MarkDuplicates write for paired reads"
        )
    if any(len(row) != len(header) for row in rows):
        raise ValueError("a row of this Picard histogram is cut short")
    libraries = _section(text, "METRICS CLASS")[1:]
    if not by_library and len(libraries) > 1:
        raise ValueError(
            f"its histogram adds up {len(libraries)} libraries; run MarkDuplicates on each alone"
        )

    def column(name: str) -> np.ndarray:
        return np.array([count_in(row[header.index(name)], ".") for row in rows])

    samples = [
        NamedSample(
            name if by_library else "", checked_fingerprint(column(header[0]), column(name))
        )
        for name in (header[1:] if by_library else sets)
    ]
    optical = "left out" if sets == ["non_optical_sets"] else "included"
    how = f"read as Picard duplicate metrics: a draw is a read pair, optical duplicates {optical}"
    return chosen(Table(samples, None, (how,)), hints)


def _section(text: str, title: str) -> list[list[str]]:
    """The rows under a title. A library's name may hold spaces, so tabs split them if they can."""
    lines = text.partition(f"## {title}")[2].partition("##")[0].split("\n")[1:]
    return [line.strip().split("\t" if "\t" in line else None) for line in lines if line.strip()]
