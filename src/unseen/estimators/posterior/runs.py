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

GRID = np.array(
    [-7.5, -6, -4.5, -3, -2, -1, 0, 1.5]
)  # the logs of the bursts expected of an element
POINTS = len(GRID)
# The outputs are for the estimate, and then for its change towards each limit. Each of the three
# has a weight for each point of the grid, and then these.
LOG_FACTOR, RISE, ENTROPY_REACH, TRUST = range(POINTS, POINTS + 4)
PER_SHAPE = POINTS + 4
OUTPUTS = 3 * PER_SHAPE
LARGEST_LOG_FACTOR = 7  # on the bursts: a thousandfold, which keeps the exponential finite
# The windows that the network is shown: 84%, 71% and 50% of the run, and then ever shorter ones.
SHOWN = np.array([1, 2, 4, 8, 12, 16, 20, 24, 32]) - 1
LONG = 3  # of those are half of the run or more


class Run(NamedTuple):
    inputs: Array
    bursts: Array  # the new elements in as many draws again, at the rate of the run's ends
    shortfall: Array  # the log of the distinct elements in a shuffled window over a real one


def run_of(observation: Observation, windows: Floats, evidence: Evidence) -> Run:
    sample, draws = observation.fingerprint, observation.draws
    lengths = window_lengths(draws)
    returns = _returns(observation, lengths, windows)
    # A window of two draws shows how often the run stays on one element.
    of_two = np.interp(2, lengths[::-1], windows[::-1])
    lengths, windows = np.r_[lengths[SHOWN], min(2, draws)], np.r_[windows[SHOWN], of_two]
    found = clumping(sample, lengths, windows, draws)
    shortfalls = np.log(found.shuffled / windows)
    # The elements that lie wholly outside a long window, as it is and shuffled.
    outside = sample.observed + 0.5 - np.array([windows[:LONG], found.shuffled[:LONG]])
    bursts = max(sample.observed - windows[0], 0) * draws / max(draws - lengths[0], 1)
    low = evidence.frequencies[:3] + 0.5
    inputs = [
        np.arcsinh(10 * shortfalls),
        np.arcsinh(found.z / 2),
        np.log(outside[0] / outside[1]),
        np.log(outside[0] / sample.observed),
        np.log((returns + 1) / sample.observed),
        np.log1p(returns),
        returns / (sample.repeats + 1),
        -np.diff(np.log(np.r_[sample.observed, windows[:-1]]))[2:],  # Heaps' law, at each scale
        np.log([*low / sample.observed, sample.observed, sample.observed / draws]),
        np.log([evidence.top_count / draws, evidence.pairs + 1 / draws, 2 - of_two + 1 / draws]),
        [np.log(sample.observed) - evidence.naive_entropy, np.sqrt(evidence.masses[:6].sum())],
        [1.0 * bool(observation.population), np.log(observation.odds or 1)],
    ]
    return Run(np.concatenate(inputs, dtype=np.float32), bursts, max(shortfalls.max(), 0))


def _returns(observation: Observation, lengths: Floats, windows: Floats) -> Floats:
    """For each of the shorter windows, how often an element came back after a gap longer than it.

    Those are the repeats that a burst does not explain. Over all the windows of length m, an
    element is missed Σ max(gap − m, 0) times, so the slope of that sum counts the gaps above m. Two
    gaps of each element run to the ends, and are that long unless it is in the first or last
    window.
    """
    absent = observation.fingerprint.observed - windows
    missed = absent * (observation.draws - lengths + 1)
    longer, shorter = SHOWN[LONG:] - 1, SHOWN[LONG:] + 1
    steps = lengths[longer] - lengths[shorter]
    gaps = (missed[shorter] - missed[longer]) / np.maximum(steps, 1)
    returns = np.where(steps > 0, gaps - absent[longer] - absent[shorter], np.nan)
    # In a short run the shortest windows are all alike, and take the last count that is known.
    return np.clip(np.fmax.accumulate(np.r_[0, returns])[1:], 0, observation.fingerprint.repeats)


def corrected(
    shapes: Shapes, outputs: Array, run: Run, evidence: Evidence, z: Array
) -> tuple[Shapes, Array]:
    """The shapes of the run, and for each the change in entropy from that of random draws."""
    xp = namespace(outputs)
    blocks = xp.reshape(outputs, (*outputs.shape[:-1], 3, PER_SHAPE))
    moved = towards_limits(blocks, z)
    odds, bursts, shortfall, z = (
        xp.asarray(each)[..., None] for each in (evidence.odds, run.bursts, run.shortfall, z)
    )
    factor = xp.exp(LARGEST_LOG_FACTOR * xp.tanh(moved[..., LOG_FACTOR] / LARGEST_LOG_FACTOR))
    trust = (1 + xp.tanh(moved[..., TRUST])) / 2
    rates = xp.exp(xp.asarray(GRID)) + odds[..., None]
    # One burst is added, for the ends of a sorted run may happen to show none.
    unseen = (trust * factor * (bursts + 1))[..., None] * softmax(moved[..., :POINTS]) / rates
    both = Shapes(
        xp.concat([shapes.rates, xp.broadcast_to(rates, unseen.shape)], axis=-1),
        xp.concat([(1 - trust)[..., None] * shapes.unseen, unseen], axis=-1),
    )
    # Clumping hides entropy. A source that drifts can hide it too, with no clumping to be seen.
    rise = trust * shortfall * xp.logaddexp(0, moved[..., RISE])
    reach = z * xp.asarray([0.0, -1.0, 1.0]) * xp.logaddexp(0, blocks[..., ENTROPY_REACH]) ** 2
    return within_support(both, evidence), rise + reach
