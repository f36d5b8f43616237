"""Count rows of labels, in memory that grows with the distinct labels and not with the rows.

The labels are partitioned by the sum of their bytes. Equal labels fall in one part, whose
hash table is then small enough for the processor's cache, and parts are counted side by side.
"""

import itertools
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from unseen.arrays import Integers
from unseen.io import arrow

PARTS = 64  # so that a part of a few million labels takes a few megabytes
BLOCK = 1 << 21  # bytes of labels that are partitioned at once, which also fit that cache
ROUND = 64  # blocks that are held before they are counted: 128 MB
THREADS = 2  # beside the one that reads, which cannot keep more busy

Tally = tuple[pa.Array, Integers]


def tally(chunks: Iterator[pa.Array]) -> Tally:
    """The distinct labels, and how often each occurs."""
    blocks = _gathered(chunks)
    first, second = next(blocks), next(blocks, None)
    if second is None:  # few enough to keep in their order of appearance
        return _counted([first])
    blocks = itertools.chain([first, second], blocks)
    totals: list[Tally | None] = [None] * PARTS
    with ThreadPoolExecutor(THREADS) as threads:
        while partitioned := list(threads.map(_partitioned, itertools.islice(blocks, ROUND))):
            totals = list(threads.map(_counted, zip(*partitioned, strict=True), totals))
            del partitioned
    arrow.release()
    labels, counts = zip(*filter(None, totals), strict=True)
    return arrow.together(labels), np.concatenate(counts)


def _gathered(chunks: Iterator[pa.Array]) -> Iterator[pa.Array]:
    waiting, size = [], 0
    for chunk in chunks:
        waiting.append(chunk)
        size += chunk.nbytes
        if size >= BLOCK:
            yield arrow.together(waiting)
            waiting, size = [], 0
    yield arrow.together(waiting)


def _partitioned(labels: pa.Array) -> list[pa.Array]:
    _, offsets, data = labels.buffers()
    edges = np.frombuffer(offsets, np.int64, len(labels) + 1)
    padded = np.append(np.frombuffer(data, np.uint8, edges[-1]), np.uint8(0))
    sums = np.add.reduceat(padded, edges[:-1], dtype=np.uint8) * (np.diff(edges) > 0)
    parts = sums % PARTS
    sizes = np.bincount(parts, minlength=PARTS)
    by_part = labels.take(arrow.integers(np.argsort(parts, kind="stable")))
    return list(map(by_part.slice, sizes.cumsum() - sizes, sizes, strict=True))


def _counted(pieces: Sequence[pa.Array], earlier: Tally | None = None) -> Tally:
    found = pc.value_counts(pa.chunked_array(pieces))
    labels, counts = found.field("values"), arrow.numbers(found.field("counts"))
    if earlier is None:
        return labels, counts
    labels, places = arrow.encode(arrow.together([earlier[0], labels]))
    return labels, np.bincount(places, np.concatenate([earlier[1], counts])).astype(np.int64)
