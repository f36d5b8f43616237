"""Paninski's best-upper-bound (BUB) estimator (2003), with the constants of his own program."""

import functools
import math

import numpy as np
from scipy.special import entr

from unseen.arrays import Floats, Integers
from unseen.samples.fingerprint import Fingerprint
from unseen.sources.kernels import binomial

MAX_FITTED = 11  # coefficients that may differ from Miller–Madow's
MESH_POINTS = 200  # probabilities at which the bias and the variance are bounded


def entropy(sample: Fingerprint, support: int) -> float:
    """Σ_{i≥0} a_i·F_i, where F_0 = support − S and the a_i minimise a bound on the worst error.

    >>> round(entropy(Fingerprint.from_counts([1, 2, 3, 2, 1]), support=5), 6)
    1.708938
    """
    fitted = fitted_coefficients(sample.draws, support)
    seen = sample.frequencies @ _coefficients(fitted, sample.counts, sample.draws)
    return float(fitted[0] * (support - sample.observed) + seen)


@functools.lru_cache(maxsize=1024)
def fitted_coefficients(draws: int, support: int) -> Floats:
    """The coefficients a_0, a_1, …, as far as they differ from Miller–Madow's."""
    if draws < 20:
        return _fit_all(draws, float(support))
    return _fit_first(draws, float(support))


def _miller_madow(counts: Integers, draws: int) -> Floats:
    return entr(counts / draws) + (1 - counts / draws) / (2 * draws)


def _coefficients(fitted: Floats, counts: Integers, draws: int) -> Floats:
    last = len(fitted) - 1
    return np.where(counts <= last, fitted[np.minimum(counts, last)], _miller_madow(counts, draws))


def _path_laplacian(size: int) -> Floats:
    steps = np.diff(np.eye(size), axis=0)
    return steps.T @ steps


def _least_squares(matrix: Floats, right: Floats) -> Floats:
    return np.linalg.pinv(matrix, rtol=len(matrix) * 2.0**-52) @ right


def _fit_all(draws: int, support: float) -> Floats:
    mesh = np.linspace(0, 1, 5 * draws + 1)
    chances = binomial(np.arange(draws + 1)[:, None], draws, mesh)
    matrix = support**2 * chances @ chances.T + draws * _path_laplacian(draws + 1)
    matrix[np.abs(matrix) <= 1e-7 * np.abs(matrix).max()] = 0
    return _least_squares(matrix, support**2 * chances @ entr(mesh))


def _fit_first(draws: int, support: float) -> Floats:
    """Fit the first 1, 2, … coefficients, and keep the fit with the smallest error bound."""
    cutoff = math.ceil(min(draws, 80 * max(draws / support, 1)))
    counts = np.arange(min(cutoff, 150) + 1)  # no mean count on the mesh is above 30
    mesh = np.geomspace(1e-4 / draws, min(1, 30 / draws) - 1e-10 / draws, MESH_POINTS)
    chances = binomial(counts[:, None], draws, mesh)
    default = _miller_madow(counts, draws)

    variance_mesh = 1e-10 / support + np.arange(MESH_POINTS) / MESH_POINTS * min(1, 30 / support)
    variance_weights = np.minimum(support, 1 / variance_mesh)
    low = counts[: MAX_FITTED + 1]
    low_chances = binomial(low[:, None], draws, variance_mesh)
    high_variance = np.array([_high_variance(point, draws, cutoff) for point in variance_mesh])

    def fit(size: int) -> Floats:
        smoothing = _path_laplacian(size) if size > 1 else np.ones((1, 1))
        smoothing[-1, -1] += 1
        matrix = support**2 * chances[:size] @ chances[:size].T + draws * smoothing
        right = support**2 * chances[:size] @ (entr(mesh) - default[size:] @ chances[size:])
        right[-1] += draws * default[size - 1]
        return _least_squares(matrix, right)

    def squared_bound(fitted: Floats) -> float:
        coefficients = _coefficients(fitted, counts, draws)
        bias = support * np.abs(coefficients @ chances - entr(mesh)).max()
        steps = np.diff(coefficients, prepend=0)
        step = max(default[1] - default[0], np.abs(steps[1 : len(fitted) + 2]).max())
        variance = (low / draws * steps[low] ** 2) @ low_chances + high_variance
        return bias**2 + draws * min(step**2, 4 * (variance_weights * variance).max())

    return min(map(fit, range(1, MAX_FITTED + 1)), key=squared_bound)


def _high_variance(probability: float, draws: int, cutoff: int) -> float:
    """The variance bound's terms above the fitted counts, which every candidate shares."""
    mean = draws * probability
    reach = 12 * math.sqrt(mean) + 40  # the binomial is negligible this far from its mean
    stride = max(1, int(math.sqrt(mean) / 100))  # a wide binomial is smooth, so it is subsampled
    first, last = max(MAX_FITTED + 1, int(mean - reach)), min(cutoff, int(mean + reach))
    counts = np.arange(first, last + 1, stride)
    steps = _miller_madow(counts, draws) - _miller_madow(counts - 1, draws)
    return stride * float((counts / draws * steps**2) @ binomial(counts, draws, probability))
