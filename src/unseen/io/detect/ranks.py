"""Taxa whose counts contain each other are never added up: one rank of them is kept."""

import re
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from unseen.arrays import Integers
from unseen.io import arrow
from unseen.io.detect.names import JUDGED
from unseen.io.detect.sheet import Column, Sheet
from unseen.io.hints import RANKS, Ambiguous, Hints, Options
from unseen.io.table import NamedSample, Table, with_elements

SEPARATOR = re.compile(r"\s*[|;]\s*")
PREFIXED = {rank[0] + "_": rank for rank in RANKS}  # as in s__Escherichia_coli
UNPREFIXED = [rank for rank in RANKS if rank != "kingdom"]  # the ranks of Bacteria;Firmicutes;…


def rank_column(sheet: Sheet) -> Column | None:
    """A column that gives each row's rank in words, if the rows are of several ranks."""
    for column in sheet.columns[:JUDGED]:
        words = [] if column.numeric else [cell.casefold() for cell in column.cells]
        found = [word for word in words if word in RANKS]
        if len(set(found)) > 1 and 3 * len(found) > len(words):  # many others are just "clade"
            return column
    return None


def rank_question(column: Column) -> Ambiguous:
    """Outside a known format, nothing says whether a taxon's count includes those below it."""
    lowest = _present(column)[::-1][:2]
    readings: dict[str, Options] = {f"only the {rank} rank": {"rank": rank} for rank in lowest}
    readings["no row contains another"] = {"keep_all": True}
    return Ambiguous(f"its rows are of several ranks, as {column} says", readings)


def rows_of_rank(sheet: Sheet, column: Column, hints: Hints) -> tuple[Sheet, str]:
    """The sheet with only the rows of one rank, which `column` gives, and that rank."""
    rank = _chosen(_present(column), hints)
    return sheet.only(column, lambda cell: _is_rank(cell, rank)), rank


def at_one_rank(table: Table, hints: Hints) -> Table:
    """The table itself, unless its labels are lineages such as a|b|c that contain their children.

    A table of disjoint taxa can list a genus beside its species too. But then some genus has fewer
    reads than its species do.
    """
    if table.labels is None:
        return table
    is_lineage = arrow.flags(pc.match_substring_regex(table.labels[:JUDGED], "[|;]"))
    if 2 * is_lineage.sum() < len(is_lineage):
        return table
    lineages = [tuple(SEPARATOR.split(label.rstrip(";|"))) for label in table.labels.to_pylist()]
    places = {lineage: place for place, lineage in enumerate(lineages)}
    parents = np.array([places.get(lineage[:-1], -1) for lineage in lineages], np.int64)
    is_nested = 2 * (parents >= 0).sum() >= len(lineages) > 0
    if not is_nested or not all(_contains_children(each, parents) for each in table.samples):
        return table

    ranks = [PREFIXED.get(lineage[-1][:2], "") for lineage in lineages]
    if not any(ranks):
        ranks = [dict(enumerate(UNPREFIXED, 1)).get(len(lineage), "") for lineage in lineages]
        if hints.keep_all and not hints.rank:
            return table
        if not hints.rank:
            readings: dict[str, Options] = {
                f"only those of {depth} names": {"rank": rank}
                for depth, rank in list(enumerate(UNPREFIXED, 1))[::-1]
                if rank in ranks and depth > 1
            }
            readings["no row contains another"] = {"keep_all": True}
            raise Ambiguous("its rows are lineages that seem to contain each other", readings)
    rank = _chosen([rank for rank in RANKS if rank in ranks], hints)
    notes = (*table.notes, f"its ranks contain each other, so only the {rank} rank is counted")
    return replace(with_elements(table, np.array(ranks) == rank), notes=notes, rank=rank)


def _contains_children(sample: NamedSample, parents: Integers) -> bool:
    """Whether each element's count is at least the sum of its children's. −1 is no parent."""
    if sample.elements is None:
        return True
    counts = np.bincount(sample.elements, sample.counts, len(parents))
    return bool((np.bincount(parents + 1, counts, len(parents) + 1)[1:] <= counts).all())


def _is_rank(cell: str, rank: str) -> bool:
    return cell.casefold() == rank or cell == rank[0].upper()


def _present(column: Column) -> list[str]:
    return [rank for rank in RANKS if any(_is_rank(cell, rank) for cell in set(column.cells))]


def _chosen(present: list[str], hints: Hints) -> str:
    """The rank that was asked for, or else the lowest. `present` runs from high ranks to low."""
    if not present or hints.rank not in (None, *present):
        found = f"its ranks are {', '.join(present)}" if present else "nothing in it is classified"
        raise ValueError(f"it has no taxa at the {hints.rank or 'species'} rank; {found}")
    return hints.rank or present[-1]
