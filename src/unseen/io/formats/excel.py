"""A sheet of an Excel or OpenDocument workbook, with its cells as they are typed."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from unseen.io.cells import text_of
from unseen.io.grid import HEAD_ROWS, Batch, Grid, batch_of_rows
from unseen.io.hints import Ambiguous, Hints
from unseen.io.source import Source

NOTE_ROWS = 2  # a sheet with no more is a note, and no rival to the data
FORMULA = rb'<c r="(\w+)"([^>]*)><f\b[^>]*?(?:/>|>[^<]*</f>)'
NO_RESULT = rb"(<v ?/>|<v></v>|</c>%s)"


def is_workbook(source: Source) -> bool:
    """An .xls file is a compound document. The newer formats are zip archives."""
    members = source.archive.namelist() if source.archive else []
    return source.start.startswith(b"\xd0\xcf\x11\xe0") or any(
        name.startswith("xl/workbook.") or name == "content.xml" for name in members
    )


def read_workbook(source: Source, hints: Hints) -> Grid:
    """The sheet that the user named, or else the only one with more than a note on it."""
    import python_calamine

    file, archive, name = source.seekable, source.archive, hints.sheet
    is_xlsx = archive is not None and "xl/workbook.xml" in archive.namelist()
    has_merges = archive is None or "content.xml" not in archive.namelist()  # that calamine gives
    file.seek(0)
    try:
        workbook = python_calamine.load_workbook(file)
        sheets = {
            title: workbook.get_sheet_by_name(title, load_merged_cells=has_merges)
            for title in workbook.sheet_names
            if name is None or title.casefold() == name.casefold()
        }
    except python_calamine.CalamineError as error:
        raise ValueError(f"it is not a readable Excel workbook: {error}") from None
    if not sheets:
        raise ValueError(
            f"it has no sheet {name!r}, only {', '.join(map(repr, workbook.sheet_names))}"
        )
    full = [title for title, sheet in sheets.items() if sheet.height > NOTE_ROWS]
    if len(full) > 1:
        raise Ambiguous("it has several sheets", {f"the sheet {t!r}": {"sheet": t} for t in full})
    name = max(sheets, key=lambda title: sheets[title].height)
    if archive and is_xlsx:
        _check_formulas(archive, name)
    rows = [list(map(_value, row)) for row in sheets[name].to_python(False, preserve_errors=True)]
    for (top, left), (bottom, right) in sheets[name].merged_cell_ranges if has_merges else ():
        for row in rows[top + 1 : bottom + 1] if left == right < len(rows[0]) else ():
            if isinstance(rows[top][left], str) or left == 0:  # a label for all these rows
                row[left] = rows[top][left]
    head = [[text_of(cell).strip() for cell in row] for row in rows[:HEAD_ROWS]]
    if not any(map(any, head)):
        raise ValueError("it is empty")

    def batches(start: int, labels: list[int], counts: list[int]) -> Iterator[Batch]:
        yield batch_of_rows(
            [row for row in rows[start:] if row.count("") < len(row)], labels, counts
        )

    return Grid(head, len(head[0]), batches, f"Excel sheet {name!r}")


def _value(cell: Any) -> Any:
    """An error, such as #REF!, and a truth value become text, so that neither is a count."""
    return str(cell) if isinstance(cell, bool) else getattr(cell, "value", cell)


def _check_formulas(archive: ZipFile, name: str) -> None:
    """A program that writes a formula stores no result, or 0 and a request to calculate."""
    book = archive.read("xl/workbook.xml")
    sheet = next(
        e for e in ElementTree.fromstring(book).findall(".//{*}sheet") if e.get("name") == name
    )
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    cells = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    results = NO_RESULT % (b"|<v>0</v>" if b'fullCalcOnLoad="1"' in book else b"")
    for cell, attributes, result in re.findall(FORMULA + results, cells):
        if b't="str"' in attributes and result != b"</c>":  # its result is an empty string
            continue
        raise ValueError(
            f"the formula in cell {cell.decode()} has no stored value; "
            "open the workbook in a spreadsheet program and save it"
        )
