"""What the order of a contiguous run adds. `corrected` runs under NumPy and JAX alike.

In a run, an element that comes in one burst says as much about the unseen as a singleton does in
random draws. So a second, small network builds a shape on the elements that the run's last stretch
added, and says how far to trust it over the shape that the fingerprint alone gave.
"""

from typing import NamedTuple

import numpy as np

from unseen.arrays import Array, Floats, namespace
from unseen.estimators.posterior.evidence import Evidence
from unseen.estimators.posterior.shapes import Shapes, softmax, towards_limits, within_support
from unseen.samples.clumping import clumping
from unseen.samples.gaps import window_lengths
from unseen.samples.observation import Observation

GRID = np.array([-6, -4.5, -3, -2, -1, 0, 1.5])  # the logs of the bursts expected of an element
POINTS = len(GRID)
# Outputs: for the estimate, then for its change towards each limit, a weight for each point, the
# log of a factor on the bursts, a rise in the entropy and the trust in all this.
PER_SHAPE = POINTS + 3
OUTPUTS = 3 * PER_SHAPE
LARGEST_LOG_FACTOR = 5


class Run(NamedTuple):
    inputs: Array
    bursts: Array  # the new elements in as many draws again, at the rate of the run's ends
    shortfall: Array  # the log of the distinct elements in a shuffled window over a real one


def run_of(observation: Observation, windows: Floats, evidence: Evidence) -> Run:
    sample, lengths = observation.fingerprint, window_lengths(observation.draws)
    found = clumping(sample, lengths, windows, observation.draws)
    shortfalls = np.log(found.shuffled / found.windows)
    # The elements that lie wholly outside a long window, as it is and shuffled.
    outside = sample.observed + 0.5 - np.array([found.windows[:3], found.shuffled[:3]])
    bursts = (
        (sample.observed - windows[0]) * observation.draws / max(observation.draws - lengths[0], 1)
    )
    low = evidence.frequencies[:3] + 0.5
    inputs = [
        np.arcsinh(10 * shortfalls),
        np.arcsinh(found.z / 2),
        np.log(outside[0] / outside[1]),
        np.log(outside[0] / sample.observed),
        -np.diff(np.log(np.r_[sample.observed, found.windows]))[2:],  # Heaps' law, at each scale
        np.log([*low / sample.observed, sample.observed, sample.observed / observation.draws]),
        [np.log(sample.observed) - evidence.naive_entropy, np.sqrt(evidence.masses[:6].sum())],
        [1.0 * bool(observation.population), np.log(observation.odds or 1)],
    ]
    return Run(np.concatenate(inputs, dtype=np.float32), max(bursts, 0), max(shortfalls.max(), 0))


def corrected(
    shapes: Shapes, outputs: Array, run: Run, evidence: Evidence, z: Array
) -> tuple[Shapes, Array]:
    """The shapes of the run, and for each the rise in entropy over that of random draws."""
    xp = namespace(outputs)
    moved = towards_limits(xp.reshape(outputs, (*outputs.shape[:-1], 3, PER_SHAPE)), z)
    odds, bursts, shortfall = (
        xp.asarray(each)[..., None] for each in (evidence.odds, run.bursts, run.shortfall)
    )
    factor = xp.exp(LARGEST_LOG_FACTOR * xp.tanh(moved[..., POINTS] / LARGEST_LOG_FACTOR))
    trust = (1 + xp.tanh(moved[..., -1])) / 2
    rates = xp.exp(xp.asarray(GRID)) + odds[..., None]
    unseen = (trust * factor * bursts)[..., None] * softmax(moved[..., :POINTS]) / rates
    both = Shapes(
        xp.concat([shapes.rates, xp.broadcast_to(rates, unseen.shape)], axis=-1),
        xp.concat([(1 - trust)[..., None] * shapes.unseen, unseen], axis=-1),
    )
    return within_support(both, evidence), trust * shortfall * xp.logaddexp(0, moved[..., -2])
