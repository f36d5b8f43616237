"""Training data for removed singletons. A cell is a source, with samples that have lost theirs."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.random import Generator

from unseen.estimators.posterior import singletons
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.simulation import fingerprints
from unseen.sources.histogram import Histogram
from unseen.suite.synthetic import sources
from unseen.suite.synthetic.grammar import kinds
from unseen.suite.synthetic.recipes import Recipe
from unseen.suite.synthetic.sources import one_of
from unseen.suite.training.batches import stacked

SAMPLES = 4


class Cells(NamedTuple):
    inputs: Any
    log_factor: Any  # the singletons that were drawn, over Chiu and Chao's estimate
    point_weight: Any  # how much the estimates count; the limits always count in full


def mixture(folder: str, number: int, rng: Generator) -> Cells:
    weights = {sources.real(folder): 6, sources.community: 2, sources.degrees: 1, sources.law: 1}
    found: list[list[Cells]] = []
    while len(found) < number:
        population = one_of(rng, weights)(rng)
        source = Histogram(population.probabilities, population.elements)
        draws = min(source.support_size(), 1e7) ** rng.uniform(0.7, 1.35)
        if cell := _cell(fingerprints(source, draws, 2 * SAMPLES, rng), 1):
            found.append(cell)
    return stacked(found)


def of_grammar(
    recipes: Sequence[Recipe], point_weight: float, rng: Generator
) -> tuple[list[Recipe], Cells]:
    """With the recipes that gave a full cell."""
    kept, found = [], []
    for recipe in recipes:
        _, samples = kinds.source(recipe, 2 * SAMPLES)
        if cell := _cell([each.fingerprint for each in samples], point_weight):
            kept.append(recipe)
            found.append(cell)
    return kept, stacked(found)


def _cell(samples: list[Fingerprint], point_weight: float) -> list[Cells] | None:
    """Of those in which the removal would be noticed, if there are enough."""
    found = []
    for sample in samples:
        if sample.repeats and singletons.were_removed(
            left := singletons.with_singletons(sample, 0)
        ):
            factor = math.log((sample.singletons + 0.5) / singletons.chiu_chao(left))
            found.append(Cells(singletons.inputs_of(left), factor, point_weight))
            if len(found) == SAMPLES:
                return found
    return None
