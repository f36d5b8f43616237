"""The formats that are known by a signature of their own, with one record for each.

A file is looked at in stages: its `Path`, its bytes (`Source`), its `Text`, its first `Lines`,
its cells (`Grid`) and its columns (`Sheet`). A format belongs to the first stage at which
its signature shows.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from unseen.io.delimited.splitting import Lines
from unseen.io.detect.sheet import Sheet
from unseen.io.formats import (
    biom,
    excel,
    json_lines,
    lists,
    mothur,
    parquet,
    picard,
    profiles,
    refused,
    repertoire,
    uniq,
)
from unseen.io.grid import Grid
from unseen.io.hints import Hints
from unseen.io.source import Source, Text


class Format(NamedTuple):
    """How to recognise a file format, and how to read it.

    The reader returns a `Table` if the format settles everything, a `Grid` if it gives only rows
    and columns, or a `Layout` if it says what a sheet's columns mean. It returns None if the
    user's options overrule the format.
    """

    stage: type  # of the argument that both functions take
    signature: Callable[[Any], object]  # true for a file in this format
    read: Callable[[Any, Hints], Any]


FORMATS = [
    Format(Path, Path.is_dir, parquet.read_folder),
    Format(Source, parquet.is_parquet, parquet.read_file),
    Format(Source, biom.is_hdf5, biom.read_hdf5),
    Format(Source, biom.is_artifact, biom.read_artifact),
    Format(Source, excel.is_workbook, excel.read_workbook),
    Format(Source, refused.binary_format, refused.refuse_binary),
    Format(Source, refused.holds_nul, refused.refuse_nul),
    Format(Text, json_lines.is_json_lines, json_lines.read_json_lines),
    Format(Text, biom.is_json, biom.read_json),
    Format(Text, refused.is_json, refused.refuse_json),
    Format(Lines, picard.is_metrics, picard.read_metrics),
    Format(Lines, mothur.is_shared, mothur.read_shared),
    Format(Lines, mothur.is_count_table, mothur.read_count_table),
    Format(Lines, mothur.is_abundances, mothur.read_abundances),
    Format(Lines, refused.text_format, refused.refuse_text),
    Format(Lines, uniq.is_output, uniq.read_output),
    Format(Lines, lists.are_lists, lists.read_lists),
    Format(Grid, profiles.is_kraken, profiles.mark_kraken),
    Format(Sheet, uniq.is_sheet, uniq.layout_of),
    Format(Sheet, biom.otu_column, biom.layout_of),
    Format(Sheet, profiles.profile_of, profiles.read_profile),
    Format(Sheet, repertoire.is_repertoire, repertoire.read_repertoire),
]


def read_known(file: Path | Source | Text | Lines | Grid | Sheet, hints: Hints) -> Any:
    """What the first format that recognises the file at this stage reads, or else None."""
    for known in FORMATS:
        is_recognised = isinstance(file, known.stage) and known.signature(file)
        if is_recognised and (found := known.read(file, hints)):
            return found
    return None
