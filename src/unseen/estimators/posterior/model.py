"""The default method: its answers for one sample and for two, from the shipped networks."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri

from unseen.arrays import Floats
from unseen.estimators.posterior import network, pairs, shapes
from unseen.estimators.posterior import runs as order
from unseen.estimators.posterior.evidence import Evidence, evidence_of, features
from unseen.estimators.posterior.histograms import histogram_of
from unseen.properties.completion import Band, Completion
from unseen.properties.metrics import DIVERGENCES, Divergence, reconciled
from unseen.samples.observation import Observation
from unseen.samples.pair import JointFingerprint
from unseen.sources.histogram import Histogram


def band(observation: Observation, z: float) -> Band:
    """For a stack of samples, each number in it is an array."""
    evidence = evidence_of(observation)
    outputs = network.served("one_sample", features(evidence))
    found = shapes.shapes_of(outputs, evidence, z)
    entropies = shapes.entropies(found, outputs, evidence)
    if observation.windows is not None:
        run = order.order_of(observation, observation.windows, evidence)
        outputs = network.served("order", run.inputs)
        found, rises = order.corrected(found, outputs, run, evidence, z)
        entropies = entropies + rises
    low, high = shapes.entropy_limits(entropies, evidence, z)

    richness = _richness(observation, evidence, found.unseen.sum(axis=-1), z)
    entropies = np.minimum([entropies[..., 0], np.maximum(low, 0), high], np.log(richness))
    hazards = shapes.hazards(found, evidence)

    def completion(shape: int) -> Completion:
        known = found.unseen[..., shape, :], entropies[shape], richness[shape]
        recover = functools.partial(histogram_of, observation, found.rates[..., shape, :], *known)
        return Completion(observation, hazards[..., shape, :], *known, recover)

    return Band(completion(0), completion(1), completion(2), z)


def _richness(observation: Observation, evidence: Evidence, unseen: Floats, z: float) -> Floats:
    """[shape, …]: the estimate and its limits. Whatever the shapes say, the limits allow for the
    noise in the singletons and in the number that were missed."""
    value, lean, rich = unseen.T
    singletons = evidence.frequencies.T[0]
    reach = z * np.sqrt(value + value**2 / (singletons + 1) * (1 - observation.share))
    noise = 0 if observation.population else z * evidence.observed_error
    lean, rich = np.minimum(lean, value - reach) - noise, np.maximum(rich, value + reach) + noise
    missed = np.maximum([value, lean, rich], 0)
    return np.minimum(evidence.observed + missed, observation.most_elements)


def plausible_histograms(observation: Observation, number: int) -> list[Histogram]:
    """Equally likely histograms that span what the sample allows, in pairs of lean and rich."""
    levels = ndtri(0.5 + (np.arange(math.ceil(number / 2)) + 0.5) / number)
    bands = [band(observation, level) for level in levels]
    return [side.histogram for each in bands for side in (each.lean, each.rich)]


def pair_distances(samples: Sequence[JointFingerprint], metric: Divergence, z: float) -> Floats:
    """[(value, low, high), pair]."""
    evidence = pairs.PairEvidence(
        *map(np.array, zip(*map(pairs.evidence_of, samples), strict=True))
    )
    outputs = network.served("pair", evidence.inputs)
    values, lows, highs = (
        dict(zip(DIVERGENCES, means.T, strict=True))
        for means in pairs.served_distances(outputs, evidence, z)
    )
    means = [each[metric.name] for each in (reconciled(values), lows, highs)]
    return metric.from_mean(np.array(means))


def pair_shared(pair: JointFingerprint, z: float) -> tuple[float, ...]:
    """The elements that the sources have in common, and the limits on that."""
    evidence = pairs.evidence_of(pair)
    outputs = network.served("pair", evidence.inputs)
    return tuple(map(float, pairs.shared(outputs, evidence, z)))
