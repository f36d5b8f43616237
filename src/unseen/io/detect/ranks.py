"""Taxa whose counts contain each other are never added up: one rank of them is kept."""

import re
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from unseen.io import arrow
from unseen.io.hints import RANKS, Ambiguous, Hints
from unseen.io.table import Table, with_elements

LAST_TAXON = re.compile(r"\s*[|;]\s*([^|;]+)[|;]?$")
RANK_PREFIX = re.compile(r"([dkpcofgst])_")  # as in s__Escherichia_coli; t is a strain
LETTERS = {rank: rank[0] for rank in RANKS}
LINEAGE = tuple(rank for rank in RANKS if rank != "kingdom")  # the ranks of one without prefixes


def at_one_rank(table: Table, hints: Hints) -> Table:
    """The table itself, unless its labels are lineages such as a|b|c that hold their children.

    The rank is the one asked for, or else the lowest down to species. A table of disjoint taxa can
    list a genus beside its species too, but then some genus has fewer reads than they do.
    """
    if table.labels is None or hints.keep_all:
        return table
    if 2 * arrow.flags(pc.match_substring_regex(table.labels[:1000], "[|;]")).sum() < min(
        len(table.labels), 1000
    ):
        return table
    labels = [label.rstrip(";|") for label in table.labels.to_pylist()]
    places = {label: place for place, label in enumerate(labels)}
    parents = np.array([places.get(LAST_TAXON.sub("", label), -1) for label in labels])
    children = np.flatnonzero((parents >= 0) & (parents != np.arange(len(labels))))
    if 2 * len(children) < len(labels):
        return table
    for sample in table.samples:
        if sample.counts is not None:
            counts = np.bincount(np.asarray(sample.elements), sample.counts, len(labels))
            if (np.bincount(parents[children], counts[children], len(labels)) > counts).any():
                return table

    prefixes = [RANK_PREFIX.match(re.split(r"[|;]\s*", label)[-1]) for label in labels]
    if any(prefixes):
        letters = np.array([found[1] if found else "" for found in prefixes])
        rank = chosen_rank([rank for rank in RANKS if LETTERS[rank] in letters], hints)
        kept = letters == LETTERS[rank]
    elif hints.rank:
        depths = np.array([len(re.findall("[|;]", label)) for label in labels])
        rank, kept = hints.rank, depths == LINEAGE.index(hints.rank.replace("kingdom", "domain"))
    else:
        raise Ambiguous(
            "its rows are lineages that contain each other",
            {
                f"only the lineages of {depth + 1} names": {"rank": LINEAGE[depth]}
                for depth in sorted(
                    {len(re.findall("[|;]", label)) for label in labels}, reverse=True
                )
                if depth < len(LINEAGE)
            },
        )
    note = f"its ranks contain each other, so only the {rank} rank is counted"
    return replace(with_elements(table, kept), notes=(*table.notes, note), rank=rank)


def chosen_rank(present: list[str], hints: Hints) -> str:
    """The rank that was asked for, or else the lowest. `present` runs from high ranks to low."""
    if not present or hints.rank not in (None, *present):
        ranks = ", ".join(present) or "none"
        raise ValueError(
            f"it has no taxa at the {hints.rank or 'species'} rank; its ranks are {ranks}"
        )
    return hints.rank or present[-1]
