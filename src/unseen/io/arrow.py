"""Arrow arrays to and from Python and NumPy.

They are converted through buffers, because `pyarrow.array` and `to_numpy` load pandas, which takes
longer than the whole of a small run.
"""

import unicodedata
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from unseen.arrays import Integers

GAP = "\x1f"  # joins the cells of one label; inside a cell, it is escaped


def strings(texts: Iterable[str]) -> pa.Array:
    return of_bytes([text.encode(errors="backslashreplace") for text in texts])


def of_bytes(encoded: list[bytes]) -> pa.Array:
    """An array of text, from strings that are already in UTF-8."""
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(encoded), buffers)


def numbers(array: pa.Array) -> Integers:
    return np.from_dlpack(array.cast(pa.int64())).astype(np.int64, copy=False)


def flags(array: pa.Array) -> np.ndarray:
    return np.from_dlpack(array.cast(pa.uint8())).astype(bool)


def integers(values: Integers) -> pa.Array:
    buffer = pa.py_buffer(np.ascontiguousarray(values, np.int64))
    return pa.Array.from_buffers(pa.int64(), len(values), [None, buffer])


def taken(array: pa.Array, places: Integers) -> pa.Array:
    """The values at `places`, which must ascend. If those are all of them, nothing is copied."""
    return array if len(places) == len(array) else array.take(integers(places))


def whole(column: pa.ChunkedArray) -> pa.Array:
    return column.chunk(0) if column.num_chunks == 1 else together(column.chunks)


def together(arrays: Iterable[pa.Array]) -> pa.Array:
    """Arrays of text, end to end, with room for more than 2 GB."""
    return pa.concat_arrays([strings([]), *(each.cast(pa.large_string()) for each in arrays)])


def among(labels: pa.Array, texts: Iterable[str]) -> np.ndarray:
    wanted = strings(texts).cast(labels.type)
    return flags(pc.is_in(labels, wanted)) if len(wanted) else np.zeros(len(labels), bool)


def encode(cells: pa.Array) -> tuple[pa.Array, Integers]:
    """The distinct cells in order of appearance, and each cell's place among them."""
    encoded = cells.dictionary_encode(null_encoding="encode")
    return encoded.dictionary, numbers(encoded.indices)


def cleaned(labels: pa.Array) -> pa.Array:
    """The labels without padding, with accents composed (NFC) and no-break spaces made plain."""
    if pc.all(pc.string_is_ascii(labels), min_count=0).as_py():
        return pc.ascii_trim_whitespace(labels)
    return strings(
        unicodedata.normalize("NFC", each.strip().replace("\xa0", " "))
        for each in labels.to_pylist()
    )


def joined(columns: list[pa.Array]) -> pa.Array:
    """One label from the cells of each row."""
    if len(columns) == 1:
        return columns[0]
    parts = (pc.replace_substring(each.cast(pa.large_string()), GAP, r"\x1f") for each in columns)
    return pc.binary_join_element_wise(*parts, strings([GAP])[0])


def labelled(columns: list[pa.Array]) -> pa.Array:
    """As `joined`, but the label of a row whose cells are all empty is itself empty."""
    if len(columns) == 1:
        return columns[0]
    labels = joined(columns)
    return pc.if_else(
        pc.equal(labels, strings([GAP * (len(columns) - 1)])[0]), strings([""])[0], labels
    )


def parted(labels: pa.Array, width: int) -> list[pa.Array]:
    """The columns that `joined` made these labels from."""
    if width == 1:
        return [labels]
    cells = pc.split_pattern(labels, GAP).values
    return [taken(cells, np.arange(place, len(cells), width)) for place in range(width)]


def blank(labels: pa.Array) -> np.ndarray:
    return np.from_dlpack(pc.binary_length(labels)) == 0


def release() -> None:
    """Give back the memory that Arrow has freed, which it would otherwise keep for itself."""
    pa.default_memory_pool().release_unused()
