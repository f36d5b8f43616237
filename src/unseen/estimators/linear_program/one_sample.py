"""Algorithm 1 on one sample of independent draws."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from scipy.special import entr, pdtr

from unseen.arrays import Floats
from unseen.estimators.linear_program.model import Model, geometric_mesh, model_of
from unseen.estimators.linear_program.split import Split, split
from unseen.samples.fingerprint import Counts, Fingerprint, as_fingerprint
from unseen.sources.histogram import Histogram
from unseen.sources.kernels import poisson

MAX_MESH_POINTS = 5000  # the kernel is dense, so a finer mesh would be too slow to solve

Objective = Literal["support", "entropy"] | Callable[[Floats], Floats] | None


def recover(
    sample: Fingerprint | Counts,
    *,
    alpha: float = 0.5,
    mesh_start: float | None = None,
    mesh_ratio: float = 1.1,
    objective: Objective = "support",
    constraints: Callable[[Floats, Any], Sequence[Any]] | None = None,
) -> Histogram:
    """The simplest histogram that explains the sample: Algorithm 1 of Valiant and Valiant (2013).

    Program 1 finds the histogram with the least misfit Σ abs(F_i − E F_i)/√(1 + F_i), where F_i is
    the number of elements seen i times. Program 2 then minimises the objective over the histograms
    whose misfit is at most α more. A count with too few neighbours to fit keeps its empirical
    probability, and is outside both programs.

    Args:
        sample: A `Fingerprint`, or one count for each element, from k independent draws.
        alpha: The α above: how much more misfit than the least is still plausible.
        mesh_start: The smallest probability considered. By default it is 1/k², for k ≥ 10.
        mesh_ratio: The ratio of each probability considered to the one before.
        objective: What Program 2 minimises: "support", "entropy", or a function from the mesh's
            probabilities to the cost of one element at each. None stops after Program 1.
        constraints: A function that gives further cvxpy constraints. It takes the mesh's
            probabilities, and a cvxpy expression for the number of elements at each.

    Returns:
        The histogram of the source, with the elements that were not seen.

    Raises:
        ValueError: If an argument is bad, or no histogram satisfies the constraints.
        SolverError: If a program is not solved to optimality.

    Examples:
        >>> sample = Fingerprint({1: 301, 2: 78, 3: 13, 4: 1})
        >>> round(recover(sample).entropy(), 2)
        9.89
        >>> at_least_1200 = lambda probabilities, elements: [elements.sum() >= 1200]
        >>> round(recover(sample, constraints=at_least_1200).support_size())
        1200
    """
    from unseen.estimators.linear_program.solver import (  # cvxpy is slow to load
        solve,
        solve_with_cvxpy,
    )

    sample = as_fingerprint(sample)
    draws = sample.draws
    mesh_start = default_mesh_start(draws) if mesh_start is None else mesh_start
    _check(alpha, mesh_start, mesh_ratio, objective)
    parts = split(sample)
    sparse = sample.counts[~parts.dense] / draws, sample.frequencies[~parts.dense].astype(float)
    if not parts.top:
        return Histogram(*sparse)

    if np.log(parts.top / draws / mesh_start) > MAX_MESH_POINTS * np.log(mesh_ratio):
        raise ValueError(f"mesh_start and mesh_ratio give over {MAX_MESH_POINTS} mesh points")
    mesh = geometric_mesh(mesh_start, parts.top / draws, mesh_ratio)
    if parts.capped:
        # The cap may cut through a peak of the fingerprint, which only a fine mesh can fit. These
        # points are half a standard deviation of a count apart.
        mesh = np.union1d(mesh, np.arange(5, np.sqrt(parts.rows[-1]) + 1, 0.25) ** 2 / draws)
    rates = draws * mesh
    model = one_sample_model(parts, poisson(parts.rows[:, None], rates), rates)
    # Elements above the cap keep their empirical probabilities. A mesh point then stands only for
    # those of its elements whose counts stayed within the cap, and so are below its mean count.
    inside = pdtr(parts.rows[-1], rates) if parts.capped else 1
    elements_per_share, probabilities = inside / rates, mesh * model.mass[0] / inside
    costs = [] if objective is None else [_cost(objective, mesh) * elements_per_share]
    if constraints is None:
        shares = solve(model, costs, alpha)[-1]
    else:
        scale = np.diag(elements_per_share)
        shares = solve_with_cvxpy(model, costs, alpha, lambda x: constraints(mesh, scale @ x))[-1]

    used = shares > 0
    return Histogram(
        np.concatenate([probabilities[used], sparse[0]]),
        np.concatenate([(shares * elements_per_share)[used], sparse[1]]),
    )


def default_mesh_start(draws: int) -> float:
    return 1 / (draws * max(10, draws))


def one_sample_model(parts: Split, chances: Floats, rates: Floats) -> Model:
    """`chances[i, j]` is the chance of the i-th row's count at an expected count of `rates[j]`."""
    kernel = chances / rates
    # Counts above the cap are not fitted, so the model must not explain their draws.
    mass = parts.rows @ kernel if parts.capped else np.ones(len(rates))
    return model_of(kernel, parts.observed, mass[None], np.array([parts.rows @ parts.observed]))


def _check(alpha: float, mesh_start: float, mesh_ratio: float, objective: Objective) -> None:
    if not 0 <= alpha < np.inf:
        raise ValueError(f"alpha must be 0 or more, not {alpha}")
    if not 0 < mesh_start <= 1:
        raise ValueError(f"mesh_start must be a probability above 0, not {mesh_start}")
    if not 1 < mesh_ratio < np.inf:
        raise ValueError(f"mesh_ratio must be above 1, not {mesh_ratio}")
    if not (objective in ("support", "entropy", None) or callable(objective)):
        raise ValueError(
            f"objective must be 'support', 'entropy', None or a function: {objective!r}"
        )


def _cost(objective: Objective, mesh: Floats) -> Floats:
    if callable(objective):
        return np.asarray(objective(mesh), dtype=float)
    return np.ones(len(mesh)) if objective == "support" else entr(mesh) / mesh[-1]


def paper_recipe(sample: Fingerprint, population: int) -> float:
    """The paper's estimate of Hamlet's vocabulary: Program 1 alone, on a mesh from 1/N.

    The paper does not say how the histogram becomes a count. This is the fairer reading: the words
    seen, plus those that the histogram expects between the k-th draw and the N-th.
    """
    histogram = recover(sample, mesh_start=1 / population, objective=None)
    return sample.observed + histogram.distinct(population) - histogram.distinct(sample.draws)


def paper_recipe_support(sample: Fingerprint, population: int) -> float:
    """The other reading of that recipe, which counts all the histogram's elements.

    It takes the draws as independent, so it expects unseen words even after the whole play.
    """
    return recover(sample, mesh_start=1 / population, objective=None).support_size()
