"""The files that pass between jobs: a subject's samples, and one estimator's answers on them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from unseen.arrays import Floats
from unseen.files import atomic
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.ordered import Ordered
from unseen.samples.pair import JointFingerprint


class Question(NamedTuple):
    """One row of a study's table, for each estimator."""

    ask: str  # a method of `Fit`, or one of the further questions in `trials`
    arguments: dict[str, Any]
    truth: float | None
    place: dict[str, Any]  # its own columns in the table


class Cell(NamedTuple):
    """One point of a study: a sample for each trial, and what is asked of each."""

    place: dict[str, Any]  # its columns in the study's table
    samples: Iterable[Any]
    questions: list[Question]
    given: dict[str, int] | None = None  # `population`, `support` or `units`


def save_cells(path: str, cells: Iterable[Cell]) -> None:
    arrays, index = {}, []
    for number, cell in enumerate(cells):
        samples = list(cell.samples)
        if isinstance(samples[0], Ordered):
            arrays[f"windows {number}"] = np.array([run.windows for run in samples])
            samples = [run.fingerprint for run in samples]
        index.append(cell._replace(samples=[len(sample.counts) for sample in samples]))
        rows = [np.column_stack([sample.counts, sample.frequencies]) for sample in samples]
        arrays[str(number)] = np.vstack(rows)
    with atomic(path) as temporary:
        np.savez_compressed(temporary, index=json.dumps(index), allow_pickle=False, **arrays)


def load_cells(path: str) -> Iterator[Cell]:
    """Each cell's samples are read when they are iterated over."""

    def samples(number: int, lengths: list[int]) -> Iterator[Any]:
        with np.load(path) as arrays:
            table, windows = arrays[str(number)], arrays.get(f"windows {number}")
        for trial, rows in enumerate(np.split(table, np.cumsum(lengths)[:-1])):
            if table.shape[1] == 3:
                yield JointFingerprint(rows[:, :2], rows[:, 2])
                continue
            sample = Fingerprint.from_sorted(rows[:, 0], rows[:, 1])
            yield sample if windows is None else Ordered.from_summary(sample, windows[trial])

    with np.load(path) as arrays:
        index = json.loads(arrays["index"].item())
    for number, (place, lengths, questions, given) in enumerate(index):
        yield Cell(place, samples(number, lengths), [Question(*each) for each in questions], given)


def save_answers(path: str, answers: Floats) -> None:
    with atomic(path) as temporary:
        np.save(temporary, answers)
