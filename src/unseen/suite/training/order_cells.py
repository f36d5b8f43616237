"""Training data for runs. A cell is a sequence and a share, with several runs and their truths."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from unseen.arrays import Integers
from unseen.estimators.classical.plug_in import naive
from unseen.estimators.posterior.evidence import Evidence, evidence_of, features
from unseen.estimators.posterior.runs import Run, run_of
from unseen.properties.completion import efforts
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.observation import Observation
from unseen.suite import corpus
from unseen.suite.synthetic import columns, sequences, sources
from unseen.suite.synthetic.grammar import run as grammar
from unseen.suite.synthetic.recipes import Recipe
from unseen.suite.synthetic.sources import log_uniform, one_of
from unseen.suite.training.batches import stacked

SAMPLES = 5  # runs in a cell
CELLS_PER_SEQUENCE = 4
WITH_POPULATION = 0.65  # of the cells are told the length of the whole
REAL, JOINED, SHUFFLED = 0.45, 0.12, 0.15  # shares of the sequences


class Cells(NamedTuple):
    inputs: Any  # of the network for one sample
    evidence: Evidence
    run: Run
    entropy: Any  # of the whole sequence, in nats
    efforts: Any  # [2]: to a window around the run, and to the whole sequence
    distinct: Any  # [2]
    point_weight: Any  # how much the estimates count; the limits always count in full


def mixture(folder: str, number: int, rng: Generator) -> Cells:
    """Arrays whose first axes are [cell, run]."""
    found: list[list[Cells]] = []
    for sequence in _sequences(folder, rng):
        whole = Fingerprint.from_counts(np.bincount(sequence))
        for _ in range(CELLS_PER_SEQUENCE):
            draws = max(10, round(len(sequence) * log_uniform(rng, 0.004, 0.75)))
            found.append(_cell(sequence, whole, draws, 1, rng))
        if len(found) >= number:
            break
    return stacked(found[:number])


def of_grammar(
    recipes: Sequence[Recipe], point_weight: float, rng: Generator
) -> tuple[list[Recipe], Cells]:
    found = []
    for recipe in recipes:
        sequence, draws = grammar.sequence(recipe)
        whole = Fingerprint.from_counts(np.bincount(sequence))
        found.append(_cell(sequence, whole, draws, point_weight, rng))
    return list(recipes), stacked(found)


def _sequences(folder: str, rng: Generator) -> Iterator[Integers]:
    real, chances = corpus.sequences(folder), corpus.training_chances(folder, "ordered")
    kinds: dict[sources.Source, float] = {
        sources.real(folder): 5, sources.degrees: 2, sources.community: 2.5, columns.column: 1.5,
        columns.ordinary_column: 1,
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


def _cell(
    sequence: Integers, whole: Fingerprint, draws: int, point_weight: float, rng: Generator
) -> list[Cells]:
    population, found = len(sequence) if rng.random() < WITH_POPULATION else None, []
    for _ in range(SAMPLES):
        run, length, around = grammar.drawn(sequence, draws, rng)
        observation = Observation(run.fingerprint, draws, population)
        evidence = evidence_of(observation)
        given = features(evidence), evidence, run_of(observation, run.windows, evidence)
        further = efforts(observation, [length, len(sequence)])
        found.append(Cells(*given, naive(whole), further, [around, whole.observed], point_weight))
    return found
