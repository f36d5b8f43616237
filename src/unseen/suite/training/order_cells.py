"""Training data for runs. A cell is a sequence and a share, with several runs and their truths."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from unseen.arrays import Integers
from unseen.estimators.classical.plug_in import naive
from unseen.estimators.posterior import runs
from unseen.estimators.posterior.evidence import Evidence, evidence_of, features
from unseen.estimators.posterior.runs import run_of
from unseen.properties.completion import efforts
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.observation import Observation
from unseen.samples.ordered import Ordered
from unseen.suite import corpus
from unseen.suite.training import sequences, sources, tables
from unseen.suite.training.batches import stacked
from unseen.suite.training.sources import log_uniform, one_of

SAMPLES = 4  # runs in a cell
CELLS_PER_SEQUENCE = 4
REAL, JOINED, SHUFFLED = 0.45, 0.12, 0.15  # shares of the sequences


class Run(NamedTuple):
    inputs: Any  # of the network for one sample
    evidence: Evidence
    order: runs.Run
    entropy: Any  # of the whole sequence, in nats
    efforts: Any  # [2]: to a window around the run, and to the whole sequence
    distinct: Any  # [2]


def cells(folder: str, number: int, rng: Generator) -> Run:
    """Arrays whose first axes are [cell, run]."""
    found: list[list[Run]] = []
    for sequence in _sequences(folder, rng):
        whole = Fingerprint.from_counts(np.bincount(sequence))
        for _ in range(CELLS_PER_SEQUENCE):
            draws = max(10, round(len(sequence) * log_uniform(rng, 0.004, 0.75)))
            population = len(sequence) if rng.random() < 0.65 else None
            found.append([_run(sequence, whole, draws, population, rng) for _ in range(SAMPLES)])
        if len(found) >= number:
            break
    return stacked(found[:number])


def _sequences(folder: str, rng: Generator) -> Iterator[Integers]:
    real, chances = corpus.sequences(folder), corpus.training_chances(folder, "ordered")
    kinds: dict[sources.Source, float] = {
        sources.real(folder): 5, sources.degrees: 2, sources.community: 2.5, tables.column: 1.5,
        tables.ordinary_column: 1,
    }  # fmt: skip

    def sequence() -> Integers:
        if rng.random() < REAL:
            return sequences.reworked(real[one_of(rng, chances)], rng)
        return sequences.in_bursts(sequences.items_of(one_of(rng, kinds)(rng), rng), rng)

    while True:
        found = sequence()
        if rng.random() < JOINED:
            found = sequences.joined(found, sequence(), rng)
        if len(found) > 100:
            yield rng.permutation(found) if rng.random() < SHUFFLED else found


def _run(
    sequence: Integers, whole: Fingerprint, draws: int, population: int | None, rng: Generator
) -> Run:
    length = round(log_uniform(rng, 1.2 * draws, min(0.95 * len(sequence), 10 * draws)))
    start = int(rng.integers(len(sequence) - draws + 1))
    first = rng.integers(max(0, start + draws - length), min(start, len(sequence) - length) + 1)
    around = np.count_nonzero(np.bincount(sequence[first : first + length]))

    run = Ordered.from_numbers(sequence[start : start + draws])
    observation = Observation(run.fingerprint, draws, population)
    evidence = evidence_of(observation)
    order, further = (
        run_of(observation, run.windows, evidence),
        efforts(observation, [length, len(sequence)]),
    )
    distinct = np.array([around, whole.observed])
    return Run(features(evidence), evidence, order, naive(whole), further, distinct)
