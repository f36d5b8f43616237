"""Taxonomic profiles: the reports of Kraken, KrakenUniq, Bracken and Kaiju.

A taxon's reads include those of the taxa below it, so only one rank is counted. Reads that are
unclassified, or placed only at a higher rank, are not draws.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from unseen.io import counting
from unseen.io.detect import ranks
from unseen.io.detect.parts import Layout
from unseen.io.detect.sheet import Column, Sheet
from unseen.io.grid import Grid
from unseen.io.hints import Hints
from unseen.io.table import Table

KRAKEN = "Kraken report"
# Its rows have a percentage, two or four counts, a rank's code, a taxon's number and its name.
KRAKEN_ROW = re.compile(r"\d+([.,]\d+)?%?(\t\d+\t\d+){1,2}\t([URDKPCOFGS]\d*|-)\t\d+\t[^\t]+")
# Kaiju's rows of reads without a taxon. It gathers all viruses, 10239, whatever the rank.
NO_TAXON = ("", "NA", "0", "10239")


class Profile(NamedTuple):
    """The names of a profile's columns. `counts` is a pattern, which may match several samples."""

    program: str
    counts: str
    name: str
    taxon: str
    rank: str = ""  # none if the file has only one
    sample: str = ""


PROFILES = [
    Profile("KrakenUniq", "reads", "taxName", "taxID", "rank"),
    Profile("Bracken", "new_est_reads|.+_num", "name", "taxonomy_id", "taxonomy_lvl"),
    Profile("Kaiju", "reads", "taxon_name", "taxon_id", sample="file"),
    Profile("combined Kraken", "(?!tot_).+_all", "name", "taxid", "lvl_type"),
]


def is_kraken(grid: Grid) -> bool:
    rows = ["\t".join(row) for row in grid.head if len(row) == grid.width and any(row[1:])]
    return grid.width in (6, 8) and all(map(KRAKEN_ROW.fullmatch, rows))


def mark_kraken(grid: Grid, hints: Hints) -> Grid:
    """Kraken writes no header, so its report is known before one is sought."""
    return grid._replace(form=KRAKEN, header=0)


def profile_of(sheet: Sheet) -> Profile | None:
    if sheet.grid.form == KRAKEN:
        name, taxon, rank = (str(sheet.grid.width - back) for back in range(3))
        return Profile("Kraken", "2", name, taxon, rank)
    for profile in PROFILES:
        if sheet.has(*filter(None, profile[2:])) and _counts(sheet, profile):
            return profile
    return None


def read_profile(sheet: Sheet, hints: Hints) -> Table | None:
    profile = profile_of(sheet)
    if not profile or hints.kind in ("labels", "fingerprint") or hints.samples_in == "rows":
        return None
    chosen = [sheet.column(name) for name in hints.column]
    counts = [column for column in chosen if column.numeric] or _counts(sheet, profile)
    labels = [*map(sheet.column, hints.labels), *(c for c in chosen if not c.numeric)]
    name, taxon = sheet.column(profile.name), sheet.column(profile.taxon)
    by = [sheet.column(each) for each in hints.groups or filter(None, [profile.sample])]
    either = {f"a taxon is known by {each}": {"labels": each.option} for each in (taxon, name)}
    layout = Layout(
        "columns" if len(counts) > 1 else "counts",
        labels or [name],
        counts,
        by,
        if_repeated=None if labels else dict(either),
    )
    rank = ""
    if profile.rank:
        sheet, rank = ranks.rows_of_rank(sheet, sheet.column(profile.rank), hints)
    else:
        sheet = sheet.only(taxon, lambda cell: cell not in NO_TAXON)
    table = counting.counted(sheet, layout, replace(hints, keep_all=True))
    counted = f"at the {rank} rank" if rank else "of a taxon at its rank"
    note = f"in this {profile.program} profile, only the reads {counted} are counted"
    return replace(table, notes=(*table.notes, note), rank=rank)


def _counts(sheet: Sheet, profile: Profile) -> list[Column]:
    return [column for column in sheet.columns if re.fullmatch(profile.counts, column.option, re.I)]
