"""The output of `uniq -c`: a count, right-aligned in seven places (four on BSD), and a label."""

import itertools
import re

from unseen.io.delimited.dialect import COUNT_FIRST, Dialect
from unseen.io.delimited.splitting import Lines, text_grid
from unseen.io.detect.parts import Layout
from unseen.io.detect.sheet import Sheet
from unseen.io.grid import Grid
from unseen.io.hints import Ambiguous, Hints

FORM = "uniq -c output"
LINE = re.compile(r"(?= *\d+(?: |$))(?:[ \d]{3}\d|[ \d]{6}\d|\d{8,})(?: .*)?")
ALIGNED = re.compile(r" *\d+(( +[\d.]+){2,} *| +[,;|\t].*)")  # a table that is padded alike


def is_output(lines: Lines) -> bool:
    filled = [line for line in lines.head.split("\n") if line.strip()]
    counted = list(itertools.dropwhile(lambda line: not LINE.fullmatch(line), filled))
    if 2 * len(counted) <= len(filled) or not all(map(LINE.fullmatch, counted)):
        return False
    padded = any(line.startswith(" ") and " " in line.strip() for line in counted)
    return padded and not all(map(ALIGNED.fullmatch, counted))


def read_output(lines: Lines, hints: Hints) -> Grid:
    grid = text_grid(lines.head, lines.blocks, Dialect(gap=COUNT_FIRST))
    return grid._replace(form=FORM, header=0)


def is_sheet(sheet: Sheet) -> bool:
    return sheet.grid.form == FORM


def layout_of(sheet: Sheet, hints: Hints) -> Layout | None:
    """`uniq -c` of a list of counts is a fingerprint, with the frequency first."""
    if hints.names or hints.kind not in (None, "counts", "fingerprint"):
        return None
    counts, labels = sheet.columns
    if hints.kind == "fingerprint":
        is_histogram = sheet.has_header or (_ascends(counts.cells) and not _ascends(labels.cells))
        return Layout(
            "fingerprint", *(([counts], [labels]) if is_histogram else ([labels], [counts]))
        )
    if not hints.kind and labels.whole and "1" in (labels.cells[0], counts.cells[0]):
        raise Ambiguous(
            "its labels are numbers that could themselves be counts",
            {"counts of labels": {"kind": "counts"}, "a fingerprint": {"kind": "fingerprint"}},
        )
    return Layout("counts", [labels], [counts], named_rows=False)


def _ascends(cells: tuple[str, ...]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    return numbers == sorted(set(numbers))
