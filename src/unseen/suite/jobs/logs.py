"""A job's log."""

import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path


@contextmanager
def logged(path: str) -> Iterator[None]:
    """Send warnings, the traceback of any failure, and the time taken to a file.

    After a failure the file is shown too, for the workflow is otherwise quiet.
    """
    start = time.perf_counter()
    terminal = sys.stderr
    with Path(path).open("w", encoding="utf-8") as log, redirect_stderr(log):
        try:
            yield
        except Exception:
            traceback.print_exc()
            log.flush()
            print(f"A job failed. {path} says:\n{Path(path).read_text('utf-8')}", file=terminal)
            raise SystemExit(1) from None
        print(f"Finished in {time.perf_counter() - start:.2f} s", file=log)
