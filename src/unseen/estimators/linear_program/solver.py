"""Run Program 1, then Program 2, with HiGHS."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import cvxpy as cp
import highspy
import numpy as np
from scipy import sparse

from unseen.arrays import Floats
from unseen.estimators.linear_program.compiled import compile_programs, padded_shape, pool_for
from unseen.estimators.linear_program.model import Model
from unseen.estimators.linear_program.programs import program_1, program_2, unknown_shares
from unseen.results import SolverError

OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "presolve": "off",
    "solver": "simplex",
    "simplex_strategy": 4,  # primal: Program 1's solution is a feasible start for Program 2
    "simplex_scale_strategy": 0,  # solving for shares has scaled the columns already
    "dual_feasibility_tolerance": 1e-9,  # at 1e-7, Program 2 stops up to 0.0005 bits early
}
# For further attempts at the same program: HiGHS's defaults, which are slower; then its interior
# point method, which copes with costs that span many orders of magnitude.
CAUTIOUS = {
    "presolve": "on",
    "simplex_strategy": 1,
    "simplex_scale_strategy": 2,
    "dual_feasibility_tolerance": 1e-7,
}
RETRIES = [CAUTIOUS, CAUTIOUS | {"solver": "ipm", "ipm_iteration_limit": 500}]
# If HiGHS fails on Program 2, costs above this are compressed. It is a thousand elements a draw.
HIGH_COST = 1e3
# The least α, relative to Program 1's misfit. In a huge sample α would be lost in rounding.
ROUNDING = 1e-6
# A sample with more draws is scaled down, since HiGHS takes a step in the billions for unbounded.
LARGEST = 2.0**21
WIDEST = 18  # the log of the largest coefficient that a scaled constraint may have: about 1e8
VIOLATION = 1e-7  # that a scaled constraint may have, per draw; it is HiGHS's own tolerance
_thread = threading.local()


def solve(model: Model, costs: Sequence[Floats], alpha: float) -> list[Floats]:
    """The shares that solve Program 1, then those that solve Program 2 for each of `costs`."""
    scale = max(1.0, float(model.draws.max()) / LARGEST)
    model = model._replace(observed=model.observed / scale, draws=model.draws / scale)
    shape = padded_shape(model)
    programs = compile_programs(shape)
    pool, padded, padded_cost = pool_for(shape)
    for part, target in zip(model, padded, strict=True):
        target[tuple(map(slice, part.shape))] = part
    points = model.kernel.shape[1]

    highs = _highs()
    cost, right, matrix = (x.read(pool) for x in (programs.cost_1, programs.right, programs.matrix))
    size = len(cost)
    zeros, everything = np.zeros(size), np.arange(size, dtype=np.int32)
    highs.passModel(
        size, len(right), len(matrix), highspy.MatrixFormat.kColwise, highspy.ObjSense.kMinimize, 0,
        cost, zeros, zeros + np.inf, right, right,
        programs.starts, programs.indices, matrix, zeros.astype(np.int32),
    )  # fmt: skip
    solutions = [_run(highs, points)]

    misfit = highs.getObjectiveValue()
    budget = misfit + max(alpha / scale, ROUNDING * misfit)
    highs.addRow(-np.inf, budget, size, everything, programs.budget_row.read(pool))

    def program_2(cost: Floats) -> Floats:
        padded_cost[:points] = cost
        highs.changeColsCost(size, everything, programs.cost_2.read(pool))
        return _run(highs, points)

    for cost in costs:
        try:
            solutions.append(program_2(cost))
        except SolverError:
            # The rarest points of a huge sample's mesh cost more than HiGHS can weigh against the
            # rest. The arcsinh keeps the costs' ranking, and hardly changes the ordinary ones.
            solutions.append(program_2(HIGH_COST * np.arcsinh(cost / HIGH_COST)))
    return [scale * shares for shares in solutions]


def solve_with_cvxpy(
    model: Model,
    costs: Sequence[Floats],
    alpha: float,
    constraints: Callable[[cp.Variable], Sequence[cp.Constraint]] = lambda shares: (),
) -> list[Floats]:
    """As `solve`, through cvxpy's own `solve()`: slower, and open to further constraints."""
    shares = unknown_shares(model)
    extra = [_scaled(constraint, shares) for constraint in constraints(shares)]

    def run(program: cp.Problem) -> tuple[Any, Floats]:
        problem = cp.Problem(program.objective, program.constraints + extra)
        try:
            problem.solve(solver=cp.HIGHS, presolve="off", simplex_strategy=4)
        except cp.SolverError as error:
            raise SolverError(f"HiGHS could not solve the program: {error}") from error
        if problem.status == cp.INFEASIBLE and extra:
            raise ValueError("no histogram on the mesh satisfies the given constraints")
        if problem.status != cp.OPTIMAL:
            raise SolverError(f"HiGHS ended with the status {problem.status!r}")
        if any(np.max(each.violation()) > VIOLATION * model.draws.max() for each in extra):
            raise SolverError("HiGHS gave a histogram that breaks one of the given constraints")
        return problem.value, np.maximum(np.asarray(shares.value), 0)

    misfit, best = run(program_1(model, shares))
    return [best, *(run(program_2(model, shares, cost, misfit + alpha))[1] for cost in costs)]


def _scaled(constraint: cp.Constraint, shares: cp.Variable) -> cp.Constraint:
    """The same constraint, with each row's coefficients around 1: HiGHS drops those under 1e-9."""
    kinds = cp.constraints.Inequality | cp.constraints.Equality
    if not (isinstance(constraint, kinds) and constraint.variables() == [shares]):
        return constraint
    rows = cp.vec(constraint.expr, order="F")
    shares.value = np.ones(shares.size)
    sizes = np.abs(sparse.coo_array(rows.grad[shares]).toarray().reshape(shares.size, -1))
    logs = np.ma.log(sizes)  # zeros are masked
    middle = np.maximum((logs.max(axis=0) + logs.min(axis=0)) / 2, logs.max(axis=0) - WIDEST)
    scaled = cp.multiply(np.exp(-middle.filled(0)), rows)
    return scaled <= 0 if isinstance(constraint, cp.constraints.Inequality) else scaled == 0


def _highs() -> Any:
    """This thread's solver. `passModel` clears it, so no answer depends on an earlier one."""
    if not hasattr(_thread, "highs"):
        _thread.highs = highspy.Highs()
        _configure(_thread.highs, OPTIONS)
    return _thread.highs


def _configure(highs: Any, options: dict[str, Any]) -> None:
    for name, value in options.items():
        if highs.setOptionValue(name, value) != highspy.HighsStatus.kOk:
            raise SolverError(f"this version of HiGHS does not accept {name}={value}")


def _run(highs: highspy.Highs, points: int) -> Floats:
    highs.run()
    for options in RETRIES:
        if highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
            break
        _configure(highs, options)
        highs.clearSolver()
        highs.run()
        _configure(highs, OPTIONS)
    status = highs.getModelStatus()
    if status != highspy.HighsModelStatus.kOptimal:
        raise SolverError(f"HiGHS ended with the status {highs.modelStatusToString(status)!r}")
    return np.maximum(highs.getSolution().col_value[:points], 0)
