"""The paper's two linear programs. This is their only statement."""

import cvxpy as cp

from unseen.arrays import Floats
from unseen.estimators.linear_program.model import Model


def histograms(model: Model, shares: cp.Variable) -> tuple[cp.Expression, list[cp.Constraint]]:
    """The misfit Σ |F − E[F]| / √(1 + F), and the constraints on any histogram.

    The absolute value is written out as a surplus and a shortfall because `cp.abs` would put the
    dense kernel into the program twice.
    """
    surplus = cp.Variable(len(model.observed), nonneg=True, name="surplus")
    shortfall = cp.Variable(len(model.observed), nonneg=True, name="shortfall")
    constraints = [
        model.kernel @ shares - surplus + shortfall == model.observed,
        model.mass @ shares == model.draws,
    ]
    return model.weights @ (surplus + shortfall), constraints


def unknown_shares(model: Model) -> cp.Variable:
    return cp.Variable(model.kernel.shape[1], nonneg=True, name="shares")


def program_1(model: Model, shares: cp.Variable) -> cp.Problem:
    """The most plausible histogram: the one with the least misfit."""
    misfit, constraints = histograms(model, shares)
    return cp.Problem(cp.Minimize(misfit), constraints)


def program_2(model: Model, shares: cp.Variable, cost: Floats, budget: float) -> cp.Problem:
    """The cheapest plausible histogram. The paper's cost is the support size."""
    misfit, constraints = histograms(model, shares)
    return cp.Problem(cp.Minimize(cost @ shares), [*constraints, misfit <= budget])
