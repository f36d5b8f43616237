"""The programs in matrix form, compiled by cvxpy once per shape and then filled with numbers.

Every coefficient in the programs is 0, ±1 or ± one input. So we state them on a model whose
inputs are their own positions in one flat `pool`, [0, 1, inputs…], and let cvxpy compile that. Each
coefficient in the result then says where in the pool of any other model its value is to be found.
"""

import functools
from typing import NamedTuple

import cvxpy as cp
import numpy as np
from scipy import sparse

from unseen.arrays import Floats, Integers
from unseen.estimators.linear_program.model import Model
from unseen.estimators.linear_program.programs import program_1, program_2, unknown_shares


class Lookup(NamedTuple):
    """Where in the pool each coefficient of a program is, and the sign that it takes."""

    places: Integers
    signs: Floats

    def read(self, pool: Floats) -> Floats:
        return pool[self.places] * self.signs


class Compiled(NamedTuple):
    """Program 1 minimises cost·x subject to matrix·x = right and x ≥ 0, with the shares first in x.

    Program 2 has another cost and one more row, budget_row·x ≤ budget. `starts` and `indices` give
    the matrix's pattern, in compressed sparse columns.
    """

    starts: Integers
    indices: Integers
    matrix: Lookup
    right: Lookup
    cost_1: Lookup
    cost_2: Lookup
    budget_row: Lookup


def padded_shape(model: Model) -> tuple[int, int, int]:
    """Sizes rounded up by at most a quarter, so that a few shapes serve every sample."""

    def round_up(size: int, least_step: int) -> int:
        step = max(least_step, 1 << max(0, size.bit_length() - 3))
        return -(-size // step) * step

    rows, points = model.kernel.shape
    return round_up(rows, 4), round_up(points, 16), len(model.draws)


def pool_for(shape: tuple[int, int, int]) -> tuple[Floats, Model, Floats]:
    """An empty pool, and views into it of a model and of Program 2's cost."""
    rows, points, samples = shape
    shapes = [(rows, points), (rows,), (rows,), (samples, points), (samples,), (points,)]
    pool = np.zeros(2 + rows * (points + 2) + samples * (points + 1) + points)
    pool[1] = 1
    views, start = [], 2
    for part in shapes:
        stop = start + part[0] * (part[1] if len(part) == 2 else 1)
        views.append(pool[start:stop].reshape(part))
        start = stop
    return pool, Model(*views[:-1]), views[-1]


@functools.lru_cache(maxsize=128)
def compile_programs(shape: tuple[int, int, int]) -> Compiled:
    pool, model, cost = pool_for(shape)
    pool[:] = np.arange(len(pool))
    matrix, right, cost_1 = _matrix_form(program_1(model, unknown_shares(model)))
    extended, _, cost_2 = _matrix_form(program_2(model, unknown_shares(model), cost, budget=1))
    if (extended[:-1] != matrix).nnz:
        raise RuntimeError("cvxpy did not compile Program 2 to Program 1's rows and one more")
    parts = matrix.data, right, cost_1, cost_2, extended[[-1]].toarray().ravel()
    lookups = (Lookup(np.abs(part).astype(np.int64), np.sign(part)) for part in parts)
    return Compiled(matrix.indptr, matrix.indices, *lookups)


def _matrix_form(problem: cp.Problem) -> tuple[sparse.csc_array, Floats, Floats]:
    """cvxpy's matrix, right-hand side and cost, with the variables sorted by name."""
    data, _, _ = problem.get_problem_data(cp.HIGHS)
    offsets = data[cp.settings.PARAM_PROB].var_id_to_col
    variables = sorted(problem.variables(), key=lambda variable: variable.name())
    columns = np.concatenate([offsets[each.id] + np.arange(each.size) for each in variables])
    return sparse.csc_array(data["A"])[:, columns], data["b"], data["c"][columns]
