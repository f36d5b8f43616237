"""What a contiguous run shows of its own shorter stretches. This is rarefaction in its order.

The distinct elements in a window are known exactly, and its coverage is the slope of that curve.
Any other property is that of random draws, scaled by the share of their elements that a window has.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from unseen.arrays import Floats
from unseen.properties.base import Curve, rising
from unseen.properties.counts import Coverage, Distinct
from unseen.results import Limits
from unseen.samples.gaps import window_lengths
from unseen.samples.noise import poisson_limits
from unseen.samples.observation import Observation

# The slope is not taken from longer windows than this share of the run, for they have few places.
LONGEST_FOR_SLOPE = 0.75


def value(asked: Curve, run: Observation) -> Any:
    if isinstance(asked, Coverage):
        return 1 - _missing_mass(run, asked.draws) * _undrawn(run, asked.draws)
    return asked.rarefied(run) * _distinct(run, asked.draws) / Distinct(asked.draws).rarefied(run)


def limits(asked: Curve, run: Observation, z: float) -> Limits:
    """A run's new elements are taken to arrive as a Poisson process, at the rate that it shows."""
    if isinstance(asked, Coverage):
        rate = _missing_mass(run, asked.draws)
        # The rate after m draws is seen in the k − m that follow, and at the least in the two ends.
        seen_in = np.maximum(run.draws - asked.draws, 2 * (1 - LONGEST_FOR_SLOPE) * run.draws)
        fewest, most = poisson_limits(rate * seen_in, z)
        undrawn = _undrawn(run, asked.draws)
        return 1 - most / seen_in * undrawn, 1 - fewest / seen_in * undrawn
    if isinstance(asked, Distinct):
        lengths, _ = _curve(run)
        low, high = _with_noise(Distinct(lengths), run, z)
        return rising((low, np.maximum.accumulate(high)), lengths, asked.draws)
    return _with_noise(asked, run, z)


def _with_noise(asked: Curve, run: Observation, z: float) -> Limits:
    """The wider of the limits for random draws, and those for a Poisson number of new elements."""
    rate = _missing_mass(run, asked.draws)
    # A window gains about m·rate elements that the next one lacks, and there are k/m windows.
    error = np.sqrt((asked.draws * rate + 1) * asked.draws / run.draws) / _distinct(
        run, asked.draws
    )
    found, shuffled = value(asked, run), asked.rarefied(run)
    low, high = (found + limit - shuffled for limit in asked.rarefied_limits(run, z))
    return np.minimum(low, found * np.exp(-z * error)), np.maximum(high, found * np.exp(z * error))


def _curve(run: Observation) -> tuple[Floats, Floats]:
    """Lengths that rise from 1 to the whole run, and the mean distinct elements at each."""
    known = np.r_[1, np.asarray(run.windows), run.fingerprint.observed]
    lengths, places = np.unique(np.r_[1, window_lengths(run.draws), run.draws], return_index=True)
    return lengths, np.maximum.accumulate(known[places])


def _distinct(run: Observation, draws: Any) -> Any:
    lengths, distinct = _curve(run)
    return np.exp(np.interp(np.log(draws), np.log(lengths), np.log(distinct)))


def _missing_mass(run: Observation, draws: Any) -> Any:
    """The chance that the next draw is new: that of random draws, plus the slope of what the
    windows have over them."""
    endless = replace(run, population=None)
    lengths, distinct = _curve(run)
    kept = (lengths <= LONGEST_FOR_SLOPE * run.draws) | (lengths == run.draws)
    lengths, excess = lengths[kept], (distinct - Distinct(lengths).rarefied(endless))[kept]
    if len(lengths) < 2:
        return 1 - Coverage(draws).rarefied(endless)
    sizes = np.unique(np.r_[np.floor((lengths[1:] + lengths[:-1]) / 2), run.draws])
    slopes = np.interp(
        sizes, np.floor((lengths[1:] + lengths[:-1]) / 2), np.diff(excess) / np.diff(lengths)
    )
    chances = np.clip(1 - Coverage(sizes).rarefied(endless) + slopes, 0, 1)
    # The chance cannot rise with the draws. Noise is evened out from both ends alike.
    falling = (np.minimum.accumulate(chances) + np.maximum.accumulate(chances[::-1])[::-1]) / 2
    return np.interp(draws, sizes, falling)


def _undrawn(run: Observation, draws: Any) -> Any:
    return 1 - draws / run.population if run.population else 1
