"""Formats whose columns have types: a Parquet file, a folder of them, and JSON lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from unseen.io import arrow
from unseen.io.cells import text_of
from unseen.io.grid import HEAD_ROWS, Batch, Grid, batch_of_columns
from unseen.io.hints import Hints
from unseen.io.source import MAX_LINE, Source, Text

BATCH_CELLS = 1 << 22
BATCH_ROWS = 1 << 16
# These keep deleted rows in their files, and list the current ones elsewhere.
LOGS = {"_delta_log": "a Delta", ".hoodie": "a Hudi", "metadata": "an Iceberg"}

Scan = Callable[[list[str], int], Iterable[pa.RecordBatch]]  # from columns and a batch's rows


def is_parquet(source: Source) -> bool:
    return source.start.startswith(b"PAR1\x15")


def read_file(source: Source, hints: Hints) -> Grid:
    import pyarrow.parquet

    table = pyarrow.parquet.ParquetFile(source.seekable, pre_buffer=False)

    def scan(names: list[str], rows: int) -> Iterable[pa.RecordBatch]:
        return table.iter_batches(rows, columns=names, use_threads=False)

    return _grid(table.schema_arrow, scan, "Parquet")


def read_folder(path: Path, hints: Hints) -> Grid:
    """As Spark, DuckDB and pandas write it; folders such as `site=A` give a column."""
    import pyarrow.dataset

    for log, owner in LOGS.items():
        if (path / log).is_dir():
            raise ValueError(f"it is {owner} table; export its current rows as Parquet")
    try:
        folder = pyarrow.dataset.dataset(path, format="parquet", partitioning="hive")
        schemas = [folder.schema, *(part.physical_schema for part in folder.get_fragments())]
    except pa.ArrowInvalid:
        schemas = []
    if len(schemas) < 2:
        raise ValueError("it is a folder, and not one of Parquet files alone; name its files")
    folder = folder.replace_schema(pa.unify_schemas(schemas, promote_options="permissive"))

    def scan(names: list[str], rows: int) -> Iterable[pa.RecordBatch]:
        for part in folder.get_fragments():  # one at a time, or the scanner reads far ahead
            yield from part.to_batches(folder.schema, names, batch_size=rows, use_threads=False)

    return _grid(folder.schema, scan, "a folder of Parquet files")


def is_json_lines(text: Text) -> bool:
    return bool(re.match(r'\s*\{\s*".*\}\s*\n\s*\{', text.start))


def read_json_lines(text: Text, hints: Hints) -> Grid | None:
    import pyarrow.json

    if hints.overrules_json:
        return None
    options = pyarrow.json.ReadOptions(use_threads=False, block_size=4 * MAX_LINE)
    try:
        table = pyarrow.json.read_json(pa.py_buffer(text.whole().encode()), options)
    except pa.ArrowInvalid as error:
        raise ValueError(f"its JSON lines do not make a table: {error}") from None
    return _grid(
        table.schema, lambda names, rows: table.select(names).to_batches(rows), "JSON lines"
    )


def _grid(schema: pa.Schema, scan: Scan, form: str) -> Grid:
    index = (schema.pandas_metadata or {}).get("index_columns", ())
    names = sorted(schema.names, key=lambda name: name not in index)  # pandas stores it last
    head = [[name.replace("__index_level_0__", "") for name in names]]
    head_rows = min(HEAD_ROWS, max(10, BATCH_CELLS // 8 // max(1, len(names))))
    for batch in scan(names, head_rows):
        columns = [_labels(batch[name]).to_pylist() for name in names]
        head += map(list, zip(*columns, strict=True))
        if len(head) > head_rows:
            break

    def batches(start: int, labels: list[int], counts: list[int]) -> Iterator[Batch]:
        wanted = [names[place] for place in dict.fromkeys(labels + counts)]
        for batch in scan(wanted, min(BATCH_ROWS, BATCH_CELLS // len(wanted))):
            texts = [_labels(batch[names[place]]) for place in labels]
            yield batch_of_columns(texts, [_plain(batch[names[place]]) for place in counts])

    types = [_is_number(schema.field(name).type) for name in names]
    return Grid(head, len(names), batches, form, header=1, types=types, missing=())


def _is_number(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _plain(column: pa.Array) -> pa.Array:
    if isinstance(column, pa.ExtensionArray):
        return column.storage
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


def _labels(column: pa.Array) -> pa.Array:
    """As text that is different for different values, and empty for a null or NaN."""
    column = _plain(column)
    nothing, missing = arrow.strings([""])[0], column.is_null(nan_is_null=True)
    if "binary" in str(column.type) and not pa.types.is_nested(column.type):
        text = _hexadecimal(column.cast(pa.large_binary()))
    elif pa.types.is_floating(column.type):  # whole numbers with gaps, which must match others
        whole = column.cast(pa.int64(), safe=False)
        texts = whole.cast(nothing.type), column.cast(nothing.type)
        text = pc.if_else(pc.equal(whole.cast(column.type, safe=False), column), *texts)
    elif pa.types.is_nested(column.type):
        text = arrow.strings(map(text_of, column.to_pylist()))
    else:
        text = column.cast(pa.large_string())
    return pc.if_else(missing, nothing, text)


def _hexadecimal(column: pa.Array) -> pa.Array:
    _, offsets, data = column.buffers()
    ends = 2 * np.frombuffer(offsets, np.int64)[column.offset :][: len(column) + 1]
    digits = memoryview(data or b"")[ends[0] // 2 : ends[-1] // 2].hex().encode()
    buffers = [None, pa.py_buffer(ends - ends[0]), pa.py_buffer(digits)]
    return pa.Array.from_buffers(pa.large_string(), len(column), buffers)
