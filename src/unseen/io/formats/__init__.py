"""The formats that are known by a signature of their own: in their bytes, lines or columns."""

import re
import zipfile
from collections.abc import Iterator

from unseen.io.detect.parts import Layout
from unseen.io.detect.sheet import Sheet
from unseen.io.formats import biom, excel, mothur, parquet, picard, refused, repertoire, uniq
from unseen.io.formats.chosen import chosen
from unseen.io.formats.parquet import of_folder
from unseen.io.formats.repertoire import of_cells
from unseen.io.grid import Grid
from unseen.io.hints import Hints
from unseen.io.source import Source
from unseen.io.table import Table

__all__ = ["layout_of", "of_bytes", "of_cells", "of_folder", "of_json", "of_text"]

JSON = re.compile(r'\s*(\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\[\s*([\[{]|("[^"\n]*"|\d+)\s*,))')


def of_bytes(source: Source, hints: Hints) -> Table | Grid | None:
    if source.start.startswith(b"PAR1\x15"):
        return parquet.of_file(source.seekable())
    if source.start.startswith(b"\x89HDF\r\n"):
        return chosen(biom.of_hdf5(source.seekable()), hints)
    if source.start.startswith(b"\xd0\xcf\x11\xe0"):
        return excel.of_workbook(source.seekable(), hints.sheet, None)
    if source.start.startswith(b"PK\x03\x04"):
        file = source.seekable()
        if not zipfile.is_zipfile(file):
            raise ValueError("it is a damaged zip archive, Excel workbook or QIIME 2 artifact")
        archive = zipfile.ZipFile(file)
        if biom.is_artifact(archive):
            return chosen(biom.of_artifact(archive), hints)
        if excel.is_workbook(archive):
            return excel.of_workbook(file, hints.sheet, archive)
    refused.check_bytes(source.start)
    return None


def of_json(source: Source, encoding: str, hints: Hints) -> Table | Grid | None:
    """Apart from other text, since a whole document may be on one long line."""
    start = source.start.decode(encoding, "replace").removeprefix("\ufeff")
    if not JSON.match(start) or hints.delimiter or (hints.kind == "labels" and not hints.names):
        return None
    if re.match(r"\s*\{.*\}\s*\n\s*\{", start):
        return parquet.of_json_lines(source.file, encoding)
    if start.lstrip().startswith("{") and biom.KEY.search(start):
        return chosen(biom.of_json(source.file.read().decode(encoding)), hints)
    raise ValueError("it is JSON, and neither a BIOM table nor one record a line; save it as CSV")


def of_text(head: str, blocks: Iterator[str], hints: Hints) -> Table | Grid | None:
    """`blocks` are left unread unless the format is known."""
    if picard.SIGNATURE.search(head):
        return chosen(picard.of_metrics("".join(blocks)), hints)
    if header := mothur.HEADER.search(head):
        return chosen(mothur.of_shared(blocks, header["delimiter"]), hints)
    refused.check_text(head)
    return uniq.of_lines(head, blocks)


def layout_of(grid: Grid, sheet: Sheet, hints: Hints) -> Layout | None:
    if grid.form == uniq.FORM:
        return uniq.layout_of(sheet, hints)
    return biom.layout_of(sheet, hints) or repertoire.layout_of(sheet, hints)
