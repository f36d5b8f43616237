"""Lines of text as a grid of cells."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from unseen.io import arrow
from unseen.io.delimited.dialect import Dialect, usual_width
from unseen.io.grid import HEAD_ROWS, MAX_COLUMNS, Batch, Grid, batch_of_columns, batch_of_rows
from unseen.io.source import MAX_LINE, START

WIDE = 100  # columns of counts. Arrow spends kilobytes on each, so `csv` splits wider tables.
FEWEST_LINES = 6  # in the head, however long they are: a title, a header and some data
# The rules, fences and footers that SQL clients and Markdown put around a table, and Excel's hint.
DECORATION = re.compile(r"^(?:[+|: ]*---[-+|: ]*|```\w*|\(\d+ rows?\)|sep=.) *$", re.MULTILINE)
# A header with a rule beneath it, perhaps after a fence, a top rule or a title.
RULED = re.compile(r"\s*(?:```\w*\n|\+-.*\n|.*\n\n)?.+\n[+|: ]*---[-+|: ]*\n")
FOOTER = re.compile(r"(?m)^\(\d+ rows?\)\s*\Z")
QUOTED_HEADER = re.compile(r'("[^"\n]*"[,;\t ]?)+\n')


class Lines(NamedTuple):
    """A file of text, whose first lines can be seen before the rest are read."""

    head: str  # the first lines
    blocks: Iterator[str]  # all the lines, from the start


def head_of(blocks: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The first lines, and all the blocks again."""
    first = ""
    for block in blocks:
        first += block
        enough = HEAD_ROWS if len(first) < START else FEWEST_LINES
        if first.count("\n") >= enough or len(first) > MAX_LINE:
            break
    head = "\n".join(first.split("\n", HEAD_ROWS)[:-1]) + "\n"
    return head, itertools.chain([first], blocks)


def undecorated(head: str, blocks: Iterator[str]) -> tuple[str, Iterator[str]]:
    """Blank out the lines of DECORATION. Unless the head has some, only a footer is sought."""
    if RULED.match(head) or head.lstrip().startswith(("```", "sep=")):
        return DECORATION.sub("", head), (DECORATION.sub("", block) for block in blocks)
    return _without_footer(head), map(_without_footer, blocks)


def _without_footer(block: str) -> str:
    return FOOTER.sub("", block) if "row" in block[-12:] else block


def text_grid(head: str, blocks: Iterator[str], dialect: Dialect) -> Grid:
    rows = dialect.split(head)
    width = usual_width(rows)
    if not width:
        raise ValueError("it is empty")
    if width > MAX_COLUMNS:
        raise ValueError(f"it has {width:,} columns; the limit is {MAX_COLUMNS:,}")
    padded = dialect.gap or dialect.delimiter == " " or f'{dialect.delimiter} "' in head

    def batches(start: int, labels: list[int], counts: list[int]) -> Iterator[Batch]:
        lines_above = start + sum("".join(row).count("\n") for row in rows[:start])
        body = itertools.chain([next(blocks).split("\n", lines_above)[-1]], blocks)
        for block in filter(None, _whole_rows(body, dialect.delimiter) if dialect.quoted else body):
            if dialect == Dialect():
                lines = [pc.split_pattern(arrow.strings([block[:-1]]), "\n").values]
                yield batch_of_columns(lines * len(labels), lines * len(counts))
            elif len(counts) > WIDE or padded:  # Arrow cannot skip spaces
                full = [row for row in dialect.split(block) if _is_full(row, width)]
                yield batch_of_rows(full, labels, counts)
            else:
                yield _arrow_batch(block, dialect, width, labels, counts)

    stripped = [list(map(str.strip, row)) for row in rows]
    grid = Grid(stripped, width, batches, str(dialect), lines=head.split("\n"))
    if QUOTED_HEADER.match(head) and '"NA"' not in head:  # R quotes every label, and not NA
        return grid._replace(missing=("NA", *grid.missing))
    return grid


def _whole_rows(blocks: Iterator[str], delimiter: str) -> Iterator[str]:
    """Cut the blocks again so that none ends inside a quoted cell, and refuse an unclosed quote."""
    mark = f"\\x{ord(delimiter):02x}"
    cell = rf' *(?:"(?:[^"]|"")*"[ \t]*|[^" \n{mark}][^\n{mark}]*)?'
    rows, rest = rf"\A(?:{cell}(?:{mark}{cell})*\n)*", ""
    for block in blocks:
        block = rest + block
        if '"' in block:
            rest = pc.replace_substring_regex(arrow.strings([block]), rows, "")[0].as_py()
        if len(rest) > MAX_LINE:
            break
        yield block[: len(block) - len(rest)]
    if rest:
        line = rest[:60].split("\n")[0]
        raise ValueError(f"a quotation mark in the row {line!r} is not closed at the end of a cell")


def _is_full(row: list[str], width: int) -> bool:
    """A row of another width is passed over if it is blank, and is otherwise an error."""
    if len(row) != width and any(map(str.strip, row)):
        shown = ",".join(row[:30])[:60]
        raise ValueError(f"most rows have {width} cells, but the row {shown!r} has {len(row)}")
    return len(row) == width


def _arrow_batch(
    block: str, dialect: Dialect, width: int, labels: list[int], counts: list[int]
) -> Batch:
    misfits = []

    def on_misfit(row: pyarrow.csv.InvalidRow) -> str:
        misfits.append(row.text)
        return "skip"

    data, names = block.encode(), [str(place) for place in range(width)]
    wanted = [names[place] for place in dict.fromkeys(labels + counts)]
    table = pyarrow.csv.read_csv(
        pa.py_buffer(data),
        pyarrow.csv.ReadOptions(column_names=names, block_size=len(data) + 1, use_threads=False),
        pyarrow.csv.ParseOptions(
            delimiter=dialect.delimiter,
            quote_char=dialect.quoted and '"',
            newlines_in_values=dialect.quoted,
            invalid_row_handler=on_misfit,
        ),
        pyarrow.csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(wanted, pa.string()),
            include_columns=wanted,
        ),
    )
    for row in dialect.split("\n".join(misfits)):
        _is_full(row, width)
    columns = {int(name): arrow.whole(table[name]) for name in wanted}
    return batch_of_columns([columns[p] for p in labels], [columns[p] for p in counts])
