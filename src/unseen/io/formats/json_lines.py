"""JSON lines: one record a line.

Arrow's reader is not used, because it fails on a field of mixed types even if that is not needed.
"""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from unseen.io import arrow
from unseen.io.cells import NUMERIC, text_of
from unseen.io.grid import HEAD_ROWS, Batch, Grid, batch_of_columns
from unseen.io.hints import Hints
from unseen.io.source import Text, text_blocks


def is_json_lines(text: Text) -> bool:
    return bool(re.match(r'\s*\{\s*".*\}\s*\n\s*\{', text.start))


def read_json_lines(text: Text, hints: Hints) -> Grid | None:
    """Its columns are the fields of its first records. A record that lacks one has a null there."""
    if hints.overrules_json:
        return None
    blocks = map(_records, text_blocks(text.source, text.encoding))
    first: list[dict[str, Any]] = []
    for block in blocks:
        first += block
        if len(first) >= HEAD_ROWS:
            break
    names = list(dict.fromkeys(itertools.chain.from_iterable(first[:HEAD_ROWS])))

    def batches(start: int, labels: list[int], counts: list[int]) -> Iterator[Batch]:
        for records in filter(None, itertools.chain([first], blocks)):
            texts = [arrow.strings(_texts(records, names[place])) for place in labels]
            values = [arrow.strings(_texts(records, names[place])) for place in counts]
            yield batch_of_columns(texts, values)

    columns = [_texts(first[:HEAD_ROWS], name) for name in names]
    head = [names, *([cell.strip() for cell in row] for row in zip(*columns, strict=True))]
    types = [_is_numeric(first[:HEAD_ROWS], name) for name in names]
    return Grid(head, len(names), batches, "JSON lines", header=1, types=types, missing=())


def _records(block: str) -> list[dict[str, Any]]:
    lines = list(filter(str.strip, block.split("\n")))
    try:
        records = json.loads(f"[{','.join(lines)}]")  # several times as fast as a line at a time
    except json.JSONDecodeError as error:
        near = error.doc[max(error.pos - 30, 1) : error.pos + 30]
        raise ValueError(f"its JSON lines are not valid near {near!r}: {error.msg}") from None
    except RecursionError:
        raise ValueError("its JSON lines are nested too deeply") from None
    if not all(isinstance(record, dict) for record in records):
        raise ValueError("one of its JSON lines is not a record")
    return records


def _texts(records: list[dict[str, Any]], name: str) -> list[str]:
    """A field of each record, as it would be in a CSV file."""
    values = [record.get(name) for record in records]
    return [value if type(value) is str else _text(value) for value in values]


def _text(value: Any) -> str:
    is_nested = type(value) in (list, dict)
    return json.dumps(value, sort_keys=True) if is_nested else text_of(value)


def _is_numeric(records: list[dict[str, Any]], name: str) -> bool:
    kinds = [type(record[name]) for record in records if record.get(name) is not None]
    return kinds.count(int) + kinds.count(float) >= NUMERIC * len(kinds)
