"""The default method: its answers for one sample and for two, from the trained networks."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import ndtri

from unseen.arrays import Floats
from unseen.estimators.posterior import pairs, singletons
from unseen.estimators.posterior.evidence import evidence_of, features
from unseen.estimators.posterior.forward import Prediction, predict
from unseen.estimators.posterior.histograms import histogram_of
from unseen.estimators.posterior.runs import run_of
from unseen.estimators.posterior.trained import Trained, trained_in
from unseen.properties.completion import Band, Completion
from unseen.properties.metrics import DIVERGENCES, Divergence, reconciled
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.observation import Observation
from unseen.samples.pair import JointFingerprint
from unseen.samples.stack import Stack
from unseen.sources.histogram import Histogram

# With more, one singleton changes the network's inputs by under 3%, and cannot double its answer.
FEW_SINGLETONS = 32


def band(trained: Trained, observation: Observation, z: float) -> Band:
    """For a stack of samples, each number in it is an array."""
    calibration = trained.calibration[observation.kind]
    found = _predicted(trained, observation, z, calibration["stretch"])
    if observation.kind == "source":
        ceiling = _richness_ceiling(trained, observation, found.richness[..., 0])
        # The estimate and the lower limit are capped, and the upper limit is not.
        most = np.stack([ceiling, ceiling, np.full_like(ceiling, np.inf)], axis=-1)
        found = found._replace(
            richness=np.minimum(found.richness, most),
            entropy=np.minimum(found.entropy, np.log(most)),
        )

    def completion(side: int) -> Completion:
        rates, hazards = found.rates[..., side, :], found.hazards[..., side, :]
        unseen, entropy, richness = (
            found.unseen[..., side, :],
            found.entropy.T[side],
            found.richness.T[side],
        )
        recover = functools.partial(histogram_of, observation, rates, unseen, entropy, richness)
        return Completion(observation, hazards, unseen, entropy, richness, recover)

    return Band(completion(0), completion(1), completion(2), z, calibration)


def _predicted(
    trained: Trained, observation: Observation[Any], z: float, stretch: float = 1
) -> Prediction:
    evidence, windows = evidence_of(observation), observation.windows
    run = None if windows is None else run_of(observation, windows, evidence)
    return predict(trained.outputs, features(evidence), evidence, run, z, stretch)


def _richness_ceiling(trained: Trained, observation: Observation, richness: Any) -> Floats:
    """One more singleton at most doubles the richness.

    So it is at most 2^j times that of the same sample with j fewer. The smaller sample's richness
    is at least S − j, so the search stops once 2^j·(S − j) reaches the ceiling.
    """
    sample, ceiling = observation.fingerprint, np.array(richness, ndmin=1)
    for fewer in range(1, FEW_SINGLETONS + 1):
        left = sample.observed - fewer
        has_few = (fewer <= sample.singletons) & (sample.singletons <= FEW_SINGLETONS) & (left > 0)
        if not (rows := has_few & (2**fewer * left < ceiling)).any():
            break
        frequencies = np.atleast_2d(sample.frequencies)[rows]
        frequencies[:, 0] -= fewer
        smaller = Stack.of(np.atleast_2d(sample.counts)[rows], frequencies)
        found = _predicted(
            trained, Observation(smaller, smaller.draws, support=observation.support), 0
        )
        ceiling[rows] = np.minimum(ceiling[rows], 2**fewer * found.richness[:, 0])
    return ceiling.reshape(np.shape(richness))


def plausible_histograms(observation: Observation, number: int) -> list[Histogram]:
    """Equally likely histograms that span what the sample allows, in pairs of a low and a high."""
    levels = ndtri(0.5 + (np.arange(math.ceil(number / 2)) + 0.5) / number)
    bands = [band(trained_in(), observation, level) for level in levels]
    return [side.histogram for each in bands for side in (each.low, each.high)]


def missing_singletons(trained: Trained, sample: Fingerprint, z: float) -> Floats:
    """The singletons that a sample had before they were removed, and limits on that."""
    factors = singletons.log_factors(trained.outputs("singletons", singletons.inputs_of(sample)), z)
    return np.maximum(singletons.chiu_chao(sample) * np.exp(factors), sample.singletons)


def pair_distances(
    trained: Trained, samples: Sequence[JointFingerprint], metric: Divergence, z: float
) -> Floats:
    """[(value, low, high), pair]."""
    evidence = pairs.PairEvidence(
        *map(np.array, zip(*map(pairs.evidence_of, samples), strict=True))
    )
    outputs = trained.outputs("pair", evidence.inputs)
    found = pairs.distances(outputs, evidence, z, trained.calibration["pair"]["stretch"])
    values, lows, highs = (dict(zip(DIVERGENCES, means.T, strict=True)) for means in found)
    means = [each[metric.name] for each in (reconciled(values), lows, highs)]
    return metric.from_mean(np.array(means))


def pair_shared(trained: Trained, pair: JointFingerprint, z: float) -> tuple[float, ...]:
    """The elements that the sources have in common, and the limits on that."""
    evidence = pairs.evidence_of(pair)
    outputs = trained.outputs("pair", evidence.inputs)
    stretch = trained.calibration["pair"]["shared"]
    return tuple(map(float, pairs.shared(outputs, evidence, z * stretch)))
