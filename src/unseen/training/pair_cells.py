"""Training data for pairs. A cell is two sources and two sizes, with several pairs of samples."""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from unseen import corpus
from unseen.arrays import Floats
from unseen.drawing import joint_fingerprint
from unseen.fingerprint import JointFingerprint
from unseen.histogram import Histogram, JointHistogram
from unseen.posterior.pairs import PairEvidence, evidence_of
from unseen.training import pair_sources, sources
from unseen.training.batches import stacked
from unseen.training.sources import log_uniform, one_of

SAMPLES = 4
REAL = 0.4  # share of the pairs of sources
MOST_DRAWS = 1e11


class Pair(NamedTuple):
    evidence: PairEvidence
    means: Any  # [metric]
    shared: Any


def cells(folder: str, number: int, rng: Generator) -> Pair:
    """Arrays whose first axes are [cell, sample]."""
    real, chances = corpus.pairs(folder), corpus.training_chances(folder, "pairs")
    kinds: dict[sources.Source, float] = {
        sources.real(folder): 25, sources.community: 28, sources.degrees: 15, _law: 17,
        _uniform: 12, sources.small_alphabet: 6,
    }  # fmt: skip
    found: list[list[Pair]] = []
    while len(found) < number:
        if rng.random() < REAL:
            truth = pair_sources.perturbed(real[one_of(rng, chances)], rng)
        else:
            truth = pair_sources.made(one_of(rng, kinds)(rng), rng)
        means, shared = truth.means(), truth.shared()
        for _ in range(2):
            # Now and then each element stands for many, which is the same pair on a larger scale.
            scale = round(log_uniform(rng, 30, 1e4)) if len(truth.elements) < 400 and rng.random() < 0.15 else 1
            rates = truth.probabilities * _sizes(truth, rng)
            pairs = [_drawn(rates, scale, rng) for _ in range(SAMPLES)]
            if all(pairs):
                found.append([Pair(evidence_of(p), means, shared * scale) for p in pairs if p])
    return stacked(found[:number])


def _law(rng: Generator) -> Histogram:
    return sources.law(rng, log_uniform(rng, 30, pair_sources.MOST_ROWS))


def _uniform(rng: Generator) -> Histogram:
    return sources.uniform(log_uniform(rng, 100, pair_sources.MOST_ROWS), rng)


def _sizes(truth: JointHistogram, rng: Generator) -> Floats:
    n = len(truth.elements)
    draws = n ** rng.uniform(0.52, 1.15) if rng.random() < 0.75 else n * log_uniform(rng, 0.5, 2e3)
    ratio = one_of(rng, {1: 5, log_uniform(rng, 1, 5): 3, log_uniform(rng, 3, 2e4): 2})
    first = max(3, draws / ratio ** rng.uniform(0, 0.5))
    return np.minimum(rng.permutation([first, first * ratio]), MOST_DRAWS)


def _drawn(rates: Floats, scale: int, rng: Generator) -> JointFingerprint | None:
    if scale > 1:
        many = JointHistogram(rates, np.full(len(rates), scale))
        pair = joint_fingerprint(many, np.ones(2, int), rng)
        return pair and pair.in_order()
    first, second = rng.poisson(rates.T)
    if not (first.any() and second.any()):
        return None
    return JointFingerprint.from_counts(first, second).in_order()
