"""Labels as 64-bit symbols, so that a label of any length takes one word."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Symbols = NDArray[np.uint64]

ODD = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, whose multiples spread evenly
# MASKS[n] keeps the first n bytes of a word.
MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)


def symbols_of(chunk: Any) -> Symbols:
    """From whole numbers or strings: a sequence, a NumPy array, a Series or an Arrow array."""
    if isinstance(chunk, np.ndarray) and chunk.dtype.kind in "iu":
        return _mixed(chunk.ravel().astype(np.uint64))
    try:
        labels = chunk if isinstance(chunk, pa.Array) else pa.array(chunk, from_pandas=True)
        if isinstance(labels, pa.ChunkedArray):
            labels = labels.combine_chunks()
        labels = labels.drop_null()
        if pa.types.is_dictionary(labels.type):
            labels = labels.dictionary_decode()
        if pa.types.is_integer(labels.type):
            return symbols_of(labels.to_numpy())
        if pa.types.is_floating(labels.type):
            labels = labels.cast(pa.int64())  # whole numbers with gaps arrive as floats
            return symbols_of(labels)
        return _hashed(labels.cast(pa.large_string()))
    except (pa.ArrowException, TypeError, OverflowError) as error:
        raise ValueError(f"a chunk must hold strings or 64-bit integers: {error}") from None


def _hashed(labels: pa.Array) -> Symbols:
    """Mix each eight bytes with their place in the label, and add up the results."""
    if not len(labels):
        return np.zeros(0, np.uint64)
    _, offsets, data = labels.buffers()
    edges = np.frombuffer(offsets, np.int64)[labels.offset :][: len(labels) + 1]
    padded = np.concatenate(
        [np.frombuffer(data, np.uint8)[edges[0] : edges[-1]], np.zeros(8, np.uint8)]
    )
    words = np.ndarray(len(padded) - 7, np.uint64, padded, strides=(1,))
    lengths = np.diff(edges)
    sizes = (lengths >> 3) + 1
    firsts = sizes.cumsum() - sizes
    places = np.repeat(edges[:-1] - edges[0] - 8 * firsts, sizes) + 8 * np.arange(sizes.sum())
    left = np.repeat(edges[1:] - edges[0], sizes) - places
    parts = words[places] & MASKS[np.minimum(left, 8)]
    return _mixed(np.add.reduceat(_mixed(parts + left.view(np.uint64) * ODD), firsts))


def _mixed(words: Symbols) -> Symbols:
    """A bijection in which every bit affects every other: SplitMix64's, in place."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        words ^= words >> np.uint64(shift)
        words *= np.uint64(factor)
    words ^= words >> np.uint64(31)
    return words
