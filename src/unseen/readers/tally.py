"""Count rows of labels, in memory that grows with the distinct labels and not with the rows."""

import itertools
import queue
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from unseen.arrays import Integers
from unseen.readers import arrow

ROUND = 1 << 30  # bytes of labels in one tally; Arrow's fast one holds at most 2 GB
WAITING = 16  # chunks, between the thread that reads and the one that counts


def tally(chunks: Iterator[list[pa.Array]]) -> tuple[list[pa.Array], Integers]:
    """The distinct rows, as columns, and how often each occurs."""
    total: tuple[list[pa.Array], Integers] | None = None
    for first in chunks:
        columns, counts = _round(itertools.chain([first], chunks), len(first))
        if total:
            columns = [arrow.together(pair) for pair in zip(total[0], columns, strict=True)]
            columns, counts = _merged(columns, np.concatenate([total[1], counts]))
        total = columns, counts
    if total is None:
        raise ValueError("it is empty")
    return total


def _round(chunks: Iterator[list[pa.Array]], width: int) -> tuple[list[pa.Array], Integers]:
    """Arrow counts in a second thread while this one reads, and so still hears Ctrl-C."""
    from pyarrow import _acero as acero  # `pyarrow.acero` has the same classes, and loads pandas

    keys = [str(place) for place in range(width)]
    schema = pa.schema(dict.fromkeys(keys, pa.string()))
    waiting: queue.Queue[pa.RecordBatch | None] = queue.Queue(WAITING)
    reader = pa.RecordBatchReader.from_batches(schema, iter(waiting.get, None))
    steps = {
        "record_batch_reader_source": acero.RecordBatchReaderSourceNodeOptions(reader),
        "aggregate": acero.AggregateNodeOptions([([], "hash_count_all", None, "count")], keys),
    }
    plan = acero.Declaration.from_sequence([acero.Declaration(*step) for step in steps.items()])
    with ThreadPoolExecutor(1) as thread:
        counted, size = thread.submit(plan.to_table, use_threads=False), 0
        counted.add_done_callback(lambda _: _drain(waiting))
        try:
            for chunk in chunks:
                waiting.put(pa.record_batch([each.cast(pa.string()) for each in chunk], schema))
                size += sum(each.nbytes for each in chunk)
                if size > ROUND or counted.done():
                    break
        finally:
            waiting.put(None)
    table = counted.result()
    counts = [arrow.numbers(chunk) for chunk in table["count"].chunks]
    return [arrow.together(table[key].chunks) for key in keys], np.concatenate(
        [np.zeros(0, int), *counts]
    )


def _drain(waiting: queue.Queue) -> None:
    """If the count fails, the reader must not wait for room for ever."""
    while not waiting.empty():
        waiting.get_nowait()


def _merged(columns: list[pa.Array], counts: Integers) -> tuple[list[pa.Array], Integers]:
    places = arrow.encode(arrow.joined(columns))[1]
    firsts = np.unique(places, return_index=True)[1]
    return [arrow.taken(column, firsts) for column in columns], np.bincount(places, counts).astype(
        np.int64
    )
