"""The linear model of a pair of samples.

A row is a bin of the joint fingerprint: a range of counts in each sample. A mesh point is a pair of
probabilities (x, y). The standard deviation of a count's square root is constant, so the bins and
the mesh are both spaced evenly in that root.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import pdtr

from unseen.arrays import Floats, Integers
from unseen.estimators.linear_program.model import Model, model_of
from unseen.estimators.linear_program.split import is_dense
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.pair import JointFingerprint

FITTED_COUNTS = (3, 10_000)  # bounds on the highest count that is fitted
MAX_BINS = 160  # each occupied bin is a row of the programs, so this bounds their time
MESH_RATIO = 1.25  # of neighbouring probabilities, where their expected counts are low
MESH_STEP = 0.2  # between the square roots of higher expected counts: 0.4 standard deviations
FLOOR = 0.3  # the lowest expected count is FLOOR/√k, at which hardly any repeat is expected
# A mesh point is kept if its chance of landing in an occupied bin is at least this share of the
# best point's. The diagonal has a lower threshold, because equal sources lie wholly on it.
NEAR, NEAR_DIAGONAL = 0.3, 0.01


class PairModel(NamedTuple):
    model: Model
    mesh: Floats  # [mesh point, sample]: probabilities
    elements: Floats  # [mesh point]: elements per unit share that are unseen or in a fitted bin
    fitted: NDArray[np.bool_]  # whether each row of the fingerprint is fitted


def pair_model(pair: JointFingerprint) -> PairModel | None:
    """The model, or None if every element is too common to need one."""
    draws, last_bins = pair.draws, _last_bins(pair)
    bins = _bins(pair.counts)
    fitted = (bins[:, 0] <= last_bins[0]) & (bins[:, 1] <= last_bins[1])
    if not fitted.any():
        return None
    observed = np.zeros(last_bins + 1)
    np.add.at(observed, tuple(bins[fitted].T), pair.frequencies[fitted])
    rows, columns = np.argwhere(observed).T

    tops = [_top_counts(last) for last in last_bins]
    mesh = _mesh(draws, tops, observed > 0)
    rates = mesh * draws
    first, second = (_chances(tops[side], rates[:, side]) for side in (0, 1))
    inside = first.sum(axis=0), second.sum(axis=0)
    occupied = first[rows] * second[columns]
    # Every empty bin has weight 1, so a single row for them all gives the same misfit.
    empty = inside[0] * inside[1] - first[0] * second[0] - occupied.sum(axis=0)
    kernel = np.vstack([occupied, empty])
    kernel[kernel < 1e-7 * kernel.max(axis=0)] = 0

    # Elements beyond the last bins are not fitted, so the mesh must not explain their draws.
    drawn = [rates[:, s] * pdtr(tops[s][-1] - 1, rates[:, s]) * inside[1 - s] for s in (0, 1)]
    size = rates.sum(axis=1)
    fitted_draws = pair.frequencies[fitted] @ pair.counts[fitted].astype(float)
    model = model_of(
        kernel / size, np.r_[observed[rows, columns], 0], np.array(drawn) / size, fitted_draws
    )
    return PairModel(model, mesh, inside[0] * inside[1] / size, fitted)


def _bins(counts: Integers | Floats) -> Integers:
    """The bins are 0, 1, 2, 3, 4–6, 7–8, 9–12, …: each about one standard deviation wide."""
    return np.minimum(counts, 2 * np.sqrt(counts)).astype(np.int64)


def _top_counts(last_bin: int) -> Integers:
    following = np.arange(1, last_bin + 2)
    return np.maximum(following, (following**2 + 3) // 4) - 1


def _last_bins(pair: JointFingerprint) -> Integers:
    """Each sample's last fitted bin, just past the highest dense count of either sample."""
    probability, draws = 0.0, pair.draws
    for side, size in zip(pair.counts.T, draws, strict=True):
        margin = Fingerprint.from_rows(side, pair.frequencies)
        probability = max(probability, margin.counts[is_dense(margin)].max(initial=0) / size)

    occupied_bins = np.unique(_bins(np.minimum(pair.counts, 2 * FITTED_COUNTS[1])), axis=0)
    while True:
        top = probability * draws
        last_bins = _bins(np.clip(np.ceil(top + np.sqrt(top)), *FITTED_COUNTS))
        if (occupied_bins <= last_bins).all(axis=1).sum() <= MAX_BINS:
            return last_bins
        probability *= 0.8


def _chances(tops: Integers, rates: Floats) -> Floats:
    """[bin, rate]: the chance of a count in that bin."""
    distinct, places = np.unique(rates, return_inverse=True)
    return np.diff(pdtr(tops[:, None], distinct), axis=0, prepend=0)[:, places]


def _mesh(draws: Integers, tops: list[Integers], occupied: NDArray[np.bool_]) -> Floats:
    """The points of a product mesh, and of the diagonal x = y, that are near an occupied bin."""
    axes = [_axis(size, top[-1]) for size, top in zip(draws, tops, strict=True)]
    product = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    diagonal = np.union1d(*axes)[1:]

    def closeness(side: int, probabilities: Floats) -> Floats:
        best = _chances(tops[side], axes[side] * draws[side]).max(axis=1, keepdims=True)
        return _chances(tops[side], probabilities * draws[side]) / best

    def seen(points: Floats) -> Floats:
        """The chance of being seen at all, on which a rare point's chances are conditioned."""
        return -np.expm1(-points @ draws)

    on_product = closeness(0, axes[0]).T @ occupied @ closeness(1, axes[1]) > NEAR * seen(product)
    on_product &= product[..., 0] != product[..., 1]
    nearness = (closeness(0, diagonal) * (occupied @ closeness(1, diagonal))).sum(axis=0)
    equal = np.c_[diagonal, diagonal]
    return np.vstack([product[on_product], equal[nearness > NEAR_DIAGONAL * seen(equal)]])


def _axis(draws: int, top: int) -> Floats:
    """One sample's probabilities: 0, and then from FLOOR up to just past the count `top`."""
    rates = [0.0, FLOOR / np.sqrt(draws)]
    while rates[-1] < min(draws, top + 2 * np.sqrt(top)):
        rates.append(min(rates[-1] * MESH_RATIO, (np.sqrt(rates[-1]) + MESH_STEP) ** 2, draws))
    return np.array(rates) / draws
