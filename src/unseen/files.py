"""Writing a file so that it is either whole or absent."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """Yield a hidden sibling of `path`, with the same suffix, and rename it once it is written."""
    target = Path(path)
    temporary = target.with_name(f".partial.{target.name}")
    try:
        yield temporary
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
