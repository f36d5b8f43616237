"""JSON lines: one record a line.

Arrow's reader is not used, because it fails on a field of mixed types even if that is not needed.
"""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from unseen.io.cells import NUMERIC, text_of
from unseen.io.grid import HEAD_ROWS, Batch, Grid, batch_of_rows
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
    rows = [[_plain(record.get(name)) for name in names] for record in first[:HEAD_ROWS]]

    def batches(start: int, labels: list[int], counts: list[int]) -> Iterator[Batch]:
        wanted = [names[place] for place in labels + counts]
        places = list(range(len(wanted)))
        for records in filter(None, itertools.chain([first], blocks)):
            columns = ([_plain(record.get(name)) for record in records] for name in wanted)
            cells = list(zip(*columns, strict=True))
            yield batch_of_rows(cells, places[: len(labels)], places[len(labels) :])

    head = [names, *([text_of(value).strip() for value in row] for row in rows)]
    types = [_is_numeric(values) for values in zip(*rows, strict=True)]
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


def _plain(value: Any) -> Any:
    """A list, a record or a truth value becomes text, so that it can be a label and not a count."""
    return json.dumps(value, sort_keys=True) if type(value) in (list, dict, bool) else value


def _is_numeric(values: tuple[Any, ...]) -> bool:
    filled = [not isinstance(value, str) for value in values if value is not None]
    return sum(filled) >= NUMERIC * len(filled)
