"""Use what has been read on a second core, while the first reads on."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

AHEAD = 32  # chunks that may wait to be used: enough to keep both cores busy, in a few megabytes


def feed_all[Chunk](feed: Callable[[Chunk], None], chunks: Iterable[Chunk]) -> None:
    """Call `feed` on each chunk in turn. Reading stays on this thread, so Ctrl-C stops it."""
    with ThreadPoolExecutor(1) as thread:
        for _ in thread.map(feed, chunks, buffersize=AHEAD):
            pass  # taking each result raises any error that `feed` did
