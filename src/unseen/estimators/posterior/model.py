"""The default method: its answers for one sample and for two, from the shipped networks."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri

from unseen.arrays import Floats
from unseen.estimators.posterior import network, pairs
from unseen.estimators.posterior.evidence import evidence_of, features
from unseen.estimators.posterior.forward import predict
from unseen.estimators.posterior.histograms import histogram_of
from unseen.estimators.posterior.runs import run_of
from unseen.properties.completion import Band, Completion
from unseen.properties.metrics import DIVERGENCES, Divergence, reconciled
from unseen.samples.observation import Observation
from unseen.samples.pair import JointFingerprint
from unseen.sources.histogram import Histogram


def band(observation: Observation, z: float) -> Band:
    """For a stack of samples, each number in it is an array."""
    evidence = evidence_of(observation)
    windows = observation.windows
    run = None if windows is None else run_of(observation, windows, evidence)
    found = predict(network.served, features(evidence), evidence, run, z)

    def completion(side: int) -> Completion:
        known = (
            found.unseen[..., side, :],
            found.entropy[..., side][()],
            found.richness[..., side][()],
        )
        recover = functools.partial(histogram_of, observation, found.rates[..., side, :], *known)
        return Completion(observation, found.hazards[..., side, :], *known, recover)

    return Band(completion(0), completion(1), completion(2), z)


def plausible_histograms(observation: Observation, number: int) -> list[Histogram]:
    """Equally likely histograms that span what the sample allows, in pairs of lean and rich."""
    levels = ndtri(0.5 + (np.arange(math.ceil(number / 2)) + 0.5) / number)
    bands = [band(observation, level) for level in levels]
    return [side.histogram for each in bands for side in (each.low, each.high)]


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
