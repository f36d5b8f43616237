"""Random pairs of sources to train on: real ones perturbed, and ones made from a single source."""

import numpy as np
from numpy.random import Generator

from unseen.arrays import Floats
from unseen.samples.pair import JointFingerprint
from unseen.sources.histogram import Histogram, JointHistogram
from unseen.suite.synthetic.sources import log_uniform

MOST_ROWS = 12_000  # a pair is simulated element by element


def perturbed(pair: JointFingerprint, rng: Generator) -> JointHistogram:
    """At times with fewer elements, steeper or flatter, blended, or moved apart."""
    thinned = min(1, MOST_ROWS / pair.frequencies.sum())
    if rng.random() < 0.4:
        thinned *= log_uniform(rng, min(1, 80 / pair.frequencies.sum() / thinned), 1)
    weights = 1.0 * np.repeat(pair.counts, rng.binomial(pair.frequencies, thinned), axis=0)
    if rng.random() < 0.5:
        weights **= rng.normal(1, 0.1)
    weights = _normalised(weights)
    if rng.random() < 0.2:
        weights[:, 0] += log_uniform(rng, 0.02, 5) * weights[:, 1]
    elif rng.random() < 0.4:  # as texts are in another dialect, or by their pairs of words
        weights = _partly_apart(weights, rng.uniform(0.1, 0.9), rng.uniform(0.05, 0.5), rng)
    return _joint(weights)


def enlarged(pair: JointFingerprint, rng: Generator) -> JointHistogram:
    """In groups, with all of its elements or many times as many."""
    elements = pair.frequencies * round(log_uniform(rng, 1, 300))
    weights = pair.counts ** rng.normal(1, 0.1)
    return JointHistogram(weights / (elements @ weights), elements.astype(float))


def made(source: Histogram, rng: Generator) -> JointHistogram:
    """Equal sources; or two that differ by noise in the log of each probability, by one being the
    steeper, by elements that only one of them has, or in several of these ways."""
    thinned = min(1, MOST_ROWS / source.support_size())
    sizes = np.floor(source.elements * thinned + rng.random(len(source.elements))).astype(np.int64)
    weights = np.repeat(source.probabilities, np.maximum(sizes, sizes.sum() < 2))
    weights = np.column_stack([weights, weights])
    if (choice := rng.random()) < 0.12:
        return _joint(weights)
    commonness = np.log(weights[:, :1] / np.average(weights[:, 0], weights=weights[:, 0]))
    if is_steeper := len(source.elements) > 2 and rng.random() < 0.2:
        weights[:, 1] **= log_uniform(rng, 0.35, 1.8)
        weights = _normalised(weights)
    is_noisy = choice < 0.85 and (len(source.elements) > 2 or choice < 0.4)
    if is_noisy and not (is_steeper and rng.random() < 0.5):
        spread = log_uniform(rng, 0.015, 0.7) if rng.random() < 0.25 else rng.uniform(0.3, 2.5)
        spreads = spread * np.exp(-rng.uniform(-0.05, 0.2) * np.clip(commonness, -4, 3))
        noise = rng.standard_t(log_uniform(rng, 3, 30), weights.shape)
        sides = (0, 1.4) if rng.random() < 0.15 else (1, 1)
        weights = weights * np.exp(np.clip(spreads * noise * sides, -12, 4))
    if choice > 0.55 or len(source.elements) <= 2:
        chance = min(1, rng.uniform(0, 1.07))
        favour = 0 if rng.random() < 0.4 else rng.uniform(0, 0.5)  # the common are shared more
        alone = rng.random(len(weights)) < chance ** np.exp(favour * commonness[:, 0])
        own = [weights[alone] * (1, 0), weights[alone] * (0, 1)][: 1 + (rng.random() < 0.85)]
        weights = np.vstack([weights[~alone], *own])
    if source.items and rng.random() < 0.6:  # each is then a finite body of data
        items = max(source.items * thinned, 1000) * rng.lognormal(-0.3, 0.6, 2)
        weights = 1.0 * rng.poisson(_normalised(weights) * np.minimum(items, 1e12))
    return _joint(weights)


def _partly_apart(weights: Floats, chance: float, favour: float, rng: Generator) -> Floats:
    """Each element, with about that chance, becomes two that one source has each. The higher the
    `favour`, the more surely the common ones stay shared."""
    both = weights.sum(axis=1)
    alone = rng.random(len(both)) < chance ** ((both / np.median(both[both > 0])) ** favour)
    return np.vstack([weights[~alone], weights[alone] * (1, 0), weights[alone] * (0, 1)])


def _normalised(weights: Floats) -> Floats:
    if not weights.any(axis=0).all():  # a side was left with nothing
        weights = np.vstack([weights, ~weights.any(axis=0)])
    return weights / weights.sum(axis=0)


def _joint(weights: Floats) -> JointHistogram:
    shares = _normalised(weights[weights.any(axis=1)])
    return JointHistogram(shares, np.ones(len(shares)))
