"""The default method: its answers for one sample and for two, from the shipped networks."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri

from unseen.arrays import Floats
from unseen.completion import Band, Completion
from unseen.fingerprint import JointFingerprint
from unseen.histogram import Histogram
from unseen.metrics import reconciled
from unseen.noise import observed_error
from unseen.observation import Observation
from unseen.posterior import network, order, pairs, shapes
from unseen.posterior.evidence import evidence_of, features
from unseen.posterior.histograms import histogram_of


def band(observation: Observation, deviations: float) -> Band:
    evidence = evidence_of(observation)
    outputs = network.outputs(network.shipped("one_sample"), features(evidence)).astype(float)
    found = shapes.shapes_of(outputs, evidence, deviations)
    entropies = shapes.entropies(found, outputs, evidence)
    if observation.windows is not None:
        run = order.order_of(observation, observation.windows, evidence)
        outputs = network.outputs(network.shipped("order"), run.inputs).astype(float)
        found, rises = order.corrected(found, outputs, run, evidence, deviations)
        entropies = entropies + rises
    low, high = shapes.entropy_limits(entropies, evidence, deviations)

    richness = _richness(observation, found.unseen.sum(axis=1).tolist(), deviations)
    entropies = np.minimum([entropies[0], max(low, 0), high], np.log(richness))
    completed = []
    for rates, unseen, entropy, count in zip(*found, entropies.tolist(), richness, strict=True):
        recover = functools.partial(histogram_of, observation, rates, unseen, entropy, count)
        completed.append(Completion(observation, rates, unseen, entropy, count, recover))
    middle, lean, rich = completed
    return Band(middle, lean, rich, deviations)


def _richness(observation: Observation, unseen: list[float], deviations: float) -> list[float]:
    """The estimate and its limits. Whatever the shapes say, the limits allow for the noise in the
    singletons and in the number that were missed."""
    value, lean, rich = unseen
    sample = observation.fingerprint
    least = deviations * math.sqrt(
        value + value**2 / (sample.singletons + 1) * (1 - observation.share)
    )
    noise = 0 if observation.population else deviations * observed_error(observation)
    missed = value, min(lean, value - least) - noise, max(rich, value + least) + noise
    return [min(sample.observed + max(each, 0), observation.most_elements) for each in missed]


def plausible_histograms(observation: Observation, number: int) -> list[Histogram]:
    """Equally likely histograms that span what the sample allows, in pairs of lean and rich."""
    levels = ndtri(0.5 + (np.arange(math.ceil(number / 2)) + 0.5) / number)
    bands = [band(observation, level) for level in levels]
    return [side.histogram for each in bands for side in (each.lean, each.rich)]


# For equal sources, each metric's mean is this times χ² times 1/k_a + 1/k_b.
SQUARED_NOISE = np.array([0, 1 / (8 * math.log(2)), 1 / 8])
# Training sees few real pairs, and its limits are too narrow for new ones without this.
PAIR_WIDENING = 1.2


def pair_distances(samples: Sequence[JointFingerprint], deviations: float) -> tuple[Floats, ...]:
    """[pair, metric]: the mean of each metric's terms, its lower limit and its upper."""
    evidence = pairs.PairEvidence(
        *map(np.array, zip(*map(pairs.evidence_of, samples), strict=True))
    )
    # Row by row: a product of matrices rounds otherwise, and an answer would depend on its company.
    outputs = network.outputs(network.shipped("pair"), evidence.inputs[:, None])[:, 0].astype(float)
    values, lows, highs = pairs.distances(outputs, evidence, PAIR_WIDENING * deviations)
    # Jensen–Shannon and Hellinger are squares near 0: (root + noise)² has a second-order term.
    inverse_sizes = np.array([(1 / pair.draws).sum() for pair in samples])
    highs = highs + np.outer(deviations**2 * inverse_sizes, SQUARED_NOISE)
    return reconciled(values), lows, highs


def pair_shared(pair: JointFingerprint, deviations: float) -> tuple[float, ...]:
    """The elements that the sources have in common, and the limits on that."""
    evidence = pairs.evidence_of(pair)
    outputs = network.outputs(network.shipped("pair"), evidence.inputs).astype(float)
    return tuple(map(float, pairs.shared(outputs, evidence, deviations)))
