"""A Parquet file, or a folder of them as Spark, Polars, DuckDB and pandas write it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from unseen.io import arrow
from unseen.io.cells import text_of
from unseen.io.grid import HEAD_ROWS, Batch, Grid, batch_of_columns
from unseen.io.hints import Hints
from unseen.io.source import Source

# A batch is at most this large, so that memory does not grow with the file.
BATCH_CELLS = 1 << 22
BATCH_ROWS = 1 << 16
# These keep deleted rows in their files, and list the current ones elsewhere.
LOGS = {"_delta_log": "a Delta", ".hoodie": "a Hudi", "metadata": "an Iceberg"}
NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"

# Gives the named columns, in batches of at most so many rows.
Scan = Callable[[list[str], int], Iterable[pa.RecordBatch | dict[str, pa.Array]]]


def is_parquet(source: Source) -> bool:
    return source.start.startswith(b"PAR1\x15")


def read_file(source: Source, hints: Hints) -> Grid:
    import pyarrow.parquet

    table = pyarrow.parquet.ParquetFile(source.seekable, pre_buffer=False)

    def scan(names: list[str], rows: int) -> Iterable[pa.RecordBatch]:
        return table.iter_batches(rows, columns=names, use_threads=False)

    return _grid(table.schema_arrow, scan, "Parquet")


def read_folder(path: Path, hints: Hints) -> Grid:
    """A folder such as `site=007` gives a column of text, unless its files have that column.

    The files are read one by one, so they need not agree on the types of their columns.
    """
    import pyarrow.parquet

    for log, owner in LOGS.items():
        if (path / log).is_dir():
            raise ValueError(f"it is {owner} table; export its current rows as Parquet")
    found = (file.relative_to(path) for file in sorted(path.rglob("*")) if file.is_file())
    files = {file: _partition(file) for file in found if not any(map(_is_hidden, file.parts))}
    try:
        schemas = [pyarrow.parquet.read_schema(path / file) for file in files]
    except pa.ArrowInvalid:
        schemas = []
    if not schemas:
        raise ValueError("it is a folder, and not one of Parquet files alone; name its files")
    fields: dict[str, pa.DataType] = {}
    for field in (field for schema in schemas for field in schema):
        if pa.types.is_null(fields.get(field.name, pa.null())):
            fields[field.name] = field.type
    fields |= {name: pa.string() for keys in files.values() for name in keys if name not in fields}

    def scan(names: list[str], rows: int) -> Iterable[dict[str, pa.Array]]:
        for (file, keys), schema in zip(files.items(), schemas, strict=True):
            own = [name for name in names if name in schema.names]
            with pyarrow.parquet.ParquetFile(path / file, pre_buffer=False) as part:
                for batch in part.iter_batches(rows, columns=own, use_threads=False):
                    yield {
                        name: batch[name]
                        if name in own
                        else pa.repeat(arrow.strings([keys.get(name, "")])[0], batch.num_rows)
                        for name in names
                    }

    return _grid(pa.schema(fields, schemas[0].metadata), scan, "a folder of Parquet files")


def _is_hidden(name: str) -> bool:
    """Spark leaves files such as _SUCCESS and .part-0.crc beside its data."""
    return name.startswith((".", "_")) and "=" not in name


def _partition(file: Path) -> dict[str, str]:
    pairs = (folder.split("=", 1) for folder in file.parent.parts if "=" in folder)
    return {unquote(key): "" if value == NULL_PARTITION else unquote(value) for key, value in pairs}


def _grid(schema: pa.Schema, scan: Scan, form: str) -> Grid:
    index = (schema.pandas_metadata or {}).get("index_columns", ())
    names = sorted(schema.names, key=lambda name: name not in index)  # pandas stores it last
    head = [[name.replace("__index_level_0__", "") for name in names]]
    head_rows = min(HEAD_ROWS, max(10, BATCH_CELLS // 8 // max(1, len(names))))
    for batch in scan(names, head_rows):
        head += map(list, zip(*(_shown(batch[name]) for name in names), strict=True))
        if len(head) > head_rows:
            break

    def batches(start: int, labels: list[int], counts: list[int]) -> Iterator[Batch]:
        wanted = [names[place] for place in dict.fromkeys(labels + counts)]
        for batch in scan(wanted, min(BATCH_ROWS, BATCH_CELLS // len(wanted))):
            texts = [_labels(batch[names[place]]) for place in labels]
            yield batch_of_columns(texts, [_plain(batch[names[place]]) for place in counts])

    types = [_is_number(schema.field(name).type) for name in names]
    return Grid(head, len(names), batches, form, header=1, types=types, missing=())


def _shown(column: pa.Array) -> list[str]:
    """A column's first cells. One that cannot be made text must not stop the others being read."""
    try:
        return [cell.strip() for cell in _labels(column).to_pylist()]
    except pa.ArrowException, ValueError, OverflowError:
        return ["?"] * len(column)


def _is_number(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _plain(column: pa.Array) -> pa.Array:
    """In a type that Arrow's functions all take."""
    if pa.types.is_float16(column.type):
        return column.cast(pa.float32())
    if isinstance(column, pa.ExtensionArray):
        return _plain(column.storage)
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


def _labels(column: pa.Array) -> pa.Array:
    """As text that is different for different values, and empty for a null or NaN."""
    column = _plain(column)
    nothing, missing = arrow.strings([""])[0], column.is_null(nan_is_null=True)
    if "binary" in str(column.type) and not pa.types.is_nested(column.type):
        text = _hexadecimal(column.cast(pa.large_binary()))
    elif pa.types.is_floating(column.type):  # a column with gaps holds 7 as 7.0, but it is still 7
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
