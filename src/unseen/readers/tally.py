"""Count rows of labels, in memory that grows with the distinct labels and not with the rows."""

import contextlib
import itertools
import queue
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from unseen.arrays import Integers
from unseen.readers import arrow

ROUND = 1 << 30  # bytes of labels in one tally; Arrow's fast one holds at most 2 GB
WAITING = 32  # chunks, between the thread that reads and the one that counts

Tally = tuple[list[pa.Array], Integers]


def tally(chunks: Iterator[list[pa.Array]]) -> Tally:
    """The distinct rows, as columns, and how often each occurs."""
    total = None
    for first in chunks:
        counted = _round(itertools.chain([first], chunks), len(first))
        pa.default_memory_pool().release_unused()
        total = _merged(total, counted) if total else counted
        del counted
    if total is None:
        raise ValueError("it is empty")
    return total


def _round(chunks: Iterator[list[pa.Array]], width: int) -> Tally:
    """Arrow counts in a second thread while this one reads, and so can still hear Ctrl-C."""
    from pyarrow import _acero as acero  # `pyarrow.acero` has the same classes, and loads pandas

    schema, size = pa.schema({str(place): pa.string() for place in range(width)}), 0
    waiting: queue.Queue[pa.RecordBatch | None] = queue.Queue(WAITING)
    reader = pa.RecordBatchReader.from_batches(schema, iter(waiting.get, None))
    steps = {
        "record_batch_reader_source": acero.RecordBatchReaderSourceNodeOptions(reader),
        "aggregate": acero.AggregateNodeOptions([([], "hash_count_all", None, "n")], schema.names),
    }
    plan = acero.Declaration.from_sequence([acero.Declaration(*step) for step in steps.items()])

    def put(batch: pa.RecordBatch | None) -> None:
        while not counted.done():  # if the count has failed, nothing will make room
            with contextlib.suppress(queue.Full):
                return waiting.put(batch, timeout=1)

    with ThreadPoolExecutor(1) as thread:
        counted = thread.submit(plan.to_table, use_threads=False)
        try:
            for chunk in chunks:
                put(pa.record_batch([each.cast(pa.string()) for each in chunk], schema))
                size += sum(each.nbytes for each in chunk)
                if size > ROUND:
                    break
        finally:
            put(None)
    table = counted.result()
    counts = [np.zeros(0, np.int64), *map(arrow.numbers, table["n"].chunks)]
    return [arrow.together(table[name].chunks) for name in schema.names], np.concatenate(counts)


def _merged(first: Tally, second: Tally) -> Tally:
    columns = list(map(arrow.together, zip(first[0], second[0], strict=True)))
    places = arrow.encode(arrow.joined(columns))[1]
    firsts = np.unique(places, return_index=True)[1]
    counts = np.bincount(places, np.concatenate([first[1], second[1]])).astype(np.int64)
    return [arrow.taken(column, firsts) for column in columns], counts
