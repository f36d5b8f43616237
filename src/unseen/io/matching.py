"""Match the elements of several files by their labels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from unseen.io import arrow
from unseen.io.table import NamedSample, Table


def matched_samples(tables: Sequence[Table]) -> list[NamedSample]:
    """The samples of all the tables, in which elements with the same label have the same number.

    If there are several tables, each must have labels.
    """
    if len(tables) == 1:
        return tables[0].samples
    labels: list[Any] = [table.labels for table in tables]
    arrow.release()
    encoded = pa.chunked_array(each.cast(pa.large_string()) for each in labels).dictionary_encode()
    numbers = np.concatenate([arrow.numbers(chunk.indices) for chunk in encoded.chunks])
    renumberings = np.split(numbers, np.cumsum([len(each) for each in labels])[:-1])
    return [
        replace(sample, elements=renumbered[sample.elements]) if sample.fingerprint else sample
        for table, renumbered in zip(tables, renumberings, strict=True)
        for sample in table.samples
    ]
