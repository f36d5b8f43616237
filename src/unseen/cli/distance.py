"""`unseen distance`"""

import itertools
from typing import Any, NamedTuple

import click
import numpy as np

from unseen import estimate
from unseen.arrays import Integers
from unseen.cli import inputs, options, output
from unseen.fingerprint import JointFingerprint
from unseen.methods import DISTANCE
from unseen.readers import Hints, Table, arrow
from unseen.summary import Question, cautions

MAX_SAMPLES = 1000  # half a million pairs


class Side(NamedTuple):
    name: str
    elements: Integers  # numbered alike in every file
    counts: Integers


@click.command()
@click.argument("file_a")
@click.argument("file_b", required=False)
@inputs.reading
@click.option("--method", type=options.choice(*DISTANCE), default="unseen", show_default=True)
@options.confidence
@options.seed
@options.form
def distance(
    file_a: str,
    file_b: str | None,
    method: str,
    confidence: float | None,
    seed: int,
    form: str,
    hints: Hints,
) -> None:
    """The total variation distance between samples' sources: 0 if equal, 1 if disjoint.

    Elements are matched by label. Two files of one sample each give a distance with its interval;
    a table gives a matrix, without intervals.

    \b
    Examples:
      unseen distance emma.txt persuasion.txt --kind text
      unseen distance otu_table.tsv --format csv
    """
    sides = _sides([file_a, file_b] if file_b else [file_a], hints)
    if not 2 <= len(sides) <= MAX_SAMPLES:
        raise ValueError(f"distance needs 2 to {MAX_SAMPLES:,} usable samples, not {len(sides):,}")
    if not (file_b and len(sides) == 2):
        return _matrix(sides, method, form)

    with output.progress("estimating"):
        answer = estimate.distance(_joint(*sides), method=method, confidence=confidence, seed=seed)
    names = {"sample_a": sides[0].name, "sample_b": sides[1].name}
    row = {"distance": answer.value, "distance_low": answer.low, "distance_high": answer.high}
    if form != "table":
        output.print_record({**names, **row, "method": method}, form)
    else:
        header = ["sample a", "sample b", "method", "distance", output.level(confidence)]
        numbers = output.shown(answer.value, 3), output.shown_interval(answer.low, answer.high, 3)
        output.print_table([header, [*names.values(), method, *numbers]], names=3)


def _sides(paths: list[str], hints: Hints) -> list[Side]:
    def check_labels(path: str, table: Table) -> None:
        if table.labels is None and len(paths) > 1:
            raise ValueError(
                f"{path}: it has no one column of labels that another file could share; "
                "name it with --labels or --column"
            )

    tables, failures = inputs.read_files(paths, hints, check_labels)
    inputs.end_with(failures)
    sides = []
    numbers: list[Any] = _shared_numbers(tables) if len(paths) > 1 else [None]
    for table, renumbered in zip(tables, numbers, strict=True):
        for sample in table.samples:
            if sample.fingerprint is None:
                output.note(f"Warning: {sample.name} is left out: {sample.problem}")
            elif sample.elements is not None and sample.counts is not None:
                elements = sample.elements if renumbered is None else renumbered[sample.elements]
                sides.append(Side(sample.name, elements, sample.counts))
                for warning in cautions(sample.fingerprint, Question()):
                    output.note(f"Warning: {sample.name}: {warning}")
    return sides


def _shared_numbers(tables: list[Table]) -> list[Integers]:
    """For each table, a number for each of its labels. Equal labels have equal numbers."""
    labels: list[Any] = [table.labels for table in tables]
    numbers = arrow.encode(arrow.together(labels))[1]
    return np.split(numbers, np.cumsum([len(each) for each in labels])[:-1])


def _joint(first: Side, second: Side) -> JointFingerprint:
    size = max(first.elements.max(), second.elements.max()) + 1
    counts = np.zeros((2, size), np.int64)
    counts[0, first.elements], counts[1, second.elements] = first.counts, second.counts
    return JointFingerprint.from_counts(*counts)


def _matrix(sides: list[Side], method: str, form: str) -> None:
    names, matrix = [side.name for side in sides], np.zeros((len(sides), len(sides)))
    pairs = list(itertools.combinations(range(len(sides)), 2))
    with output.progress("estimating") as detail:
        for number, (a, b) in enumerate(pairs, 1):
            detail[-1] = f"(pair {number:,} of {len(pairs):,})"
            answer = estimate.distance(_joint(sides[a], sides[b]), method=method, confidence=None)
            matrix[a, b] = matrix[b, a] = answer.value
    rows = list(zip(names, matrix.tolist(), strict=True))
    if form == "json":
        output.print_json({"samples": names, "distance": matrix.tolist(), "method": method})
    elif form == "csv":
        output.print_csv([["sample", *names], *([name, *row] for name, row in rows)])
    else:
        cells = ([name, *(output.shown(each, 3) for each in row)] for name, row in rows)
        output.print_table([["", *names], *cells])
