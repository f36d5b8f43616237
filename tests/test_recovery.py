import cvxpy as cp
import highspy
import linprog_port
import numpy as np
import pytest
from scipy import stats

import unseen
from unseen import Fingerprint
from unseen.estimators.linear_program import solver

EXAMPLE = Fingerprint({1: 301, 2: 78, 3: 13, 4: 1})
SOURCES = [{"kind": "uniform"}, {"kind": "zipf"}, {"kind": "geometric"}]


@pytest.mark.parametrize("entry", SOURCES)
@pytest.mark.parametrize("draws", [60, 800, 6000])
def test_the_fast_path_equals_cvxpy_and_an_independent_port(draw, entry, draws):
    for sample in draw(entry, 1000, draws, 2)[1]:
        fast = unseen.recover(sample)
        through_cvxpy = unseen.recover(sample, constraints=lambda probabilities, elements: [])
        assert fast.entropy() == pytest.approx(through_cvxpy.entropy(), abs=1e-5)
        assert fast.entropy() == pytest.approx(linprog_port.entropy(sample.to_dict()), abs=1e-5)
        assert fast.elements @ fast.probabilities == pytest.approx(1)


def test_an_answer_does_not_depend_on_the_ones_before(draw):
    samples = draw({"kind": "zipf"}, 1000, 900, 6)[1]
    forwards = [unseen.recover(sample).entropy() for sample in samples]
    assert forwards[::-1] == [unseen.recover(sample).entropy() for sample in samples[::-1]]


def test_options_move_the_histogram_the_way_they_should():
    default = unseen.recover(EXAMPLE)
    assert unseen.recover(EXAMPLE, alpha=2).support_size() < default.support_size()
    assert unseen.recover(EXAMPLE, objective="entropy").entropy() <= default.entropy() + 1e-9
    assert unseen.recover(EXAMPLE, objective=lambda x: -np.ones(len(x))).support_size() > 2000
    assert unseen.recover(EXAMPLE, mesh_start=1 / 700).probabilities.min() >= 1 / 700


def test_constraints_that_nothing_meets_are_an_error():
    with pytest.raises(ValueError, match="constraints"):
        unseen.recover(EXAMPLE, constraints=lambda x, elements: [cp.sum(elements) <= 0.5])


def test_an_answer_that_breaks_a_constraint_is_an_error(monkeypatch):
    monkeypatch.setattr(solver, "_scaled", lambda constraint, shares: constraint)
    monkeypatch.setattr(solver, "VIOLATION", 1e-20)
    with pytest.raises(unseen.SolverError, match="breaks one of the given constraints"):
        # Unscaled, these coefficients are too small for HiGHS to see.
        unseen.recover(EXAMPLE, constraints=lambda x, elements: [1e-14 * elements.sum() >= 2e-11])


def test_a_solver_that_stops_short_is_an_error(monkeypatch):
    def hurried():
        highs = highspy.Highs()
        for name, value in (solver.OPTIONS | {"simplex_iteration_limit": 1}).items():
            highs.setOptionValue(name, value)
        return highs

    monkeypatch.setattr(solver, "_highs", hurried)
    monkeypatch.setattr(solver, "RETRIES", [solver.CAUTIOUS])
    with pytest.raises(unseen.SolverError, match="status"):
        unseen.entropy(EXAMPLE, method="unseen", confidence=None)


def test_counts_past_the_cap_keep_their_mass(draw):
    source, (sample,) = draw({"kind": "uniform"}, 20_000, 10_000_000, 1)
    histogram = unseen.recover(sample)
    assert histogram.entropy() == pytest.approx(source.entropy(), abs=0.01)
    assert histogram.elements @ histogram.probabilities == pytest.approx(1, abs=1e-3)


def test_its_counts_come_from_its_histogram():
    histogram, fit = unseen.recover(EXAMPLE), unseen.fit(EXAMPLE, "unseen", confidence=None)
    assert fit.distinct().value == pytest.approx(histogram.elements.sum())
    missed = 1 - histogram.probabilities
    new = histogram.elements @ (missed**500 - missed**1000)
    assert fit.distinct(1000).value == pytest.approx(393 + new)


def test_a_table_in_which_every_value_occurs_five_times():
    sample = Fingerprint({i: round(1e5 * stats.binom.pmf(i, 5, 0.2)) for i in range(1, 6)})
    fit = unseen.fit(sample, "unseen", population=500_000, confidence=None)
    assert [fit.distinct().value, 2 ** fit.entropy().value] == pytest.approx([1e5, 1e5], rel=0.01)


def test_a_population_s_counts_past_the_cap_are_counted_once():
    sample = Fingerprint({i: round(1e5 * stats.binom.pmf(i, 250, 0.2)) for i in range(20, 90)})
    histogram = unseen.fit(sample, "unseen", population=25_000_000).histogram()
    assert histogram.support_size() == pytest.approx(1e5, rel=0.02)


def test_both_readings_of_the_paper_s_recipe():
    histogram = unseen.recover(EXAMPLE, mesh_start=1 / 2000, objective=None)
    missed = 1 - histogram.probabilities
    found = [
        unseen.distinct(EXAMPLE, population=2000, method=method, confidence=None).value
        for method in ("unseen_recipe", "unseen_recipe_support")
    ]
    fairer = 393 + histogram.elements @ (missed**500 - missed**2000)
    assert found == pytest.approx([fairer, histogram.elements.sum()])


def test_a_constraint_with_tiny_coefficients_is_kept(draw):
    _, (sample,) = draw({"kind": "uniform"}, 10**6, 500_000, 1)
    histogram = unseen.recover(sample, constraints=lambda p, elements: [p**2 @ elements <= 8e-7])
    assert histogram.probabilities**2 @ histogram.elements == pytest.approx(8e-7, rel=1e-5)


@pytest.mark.parametrize(
    "table",
    [
        {1: 7275, 34: 441_174_229},
        {1: 3_195_723_908, 2: 2712, 3: 58, 11: 3_132_392_801},
        {1: 634_742_942, 108: 44, 269: 60_644, 427: 3676, 578: 2_313_043},
        {1: 182_582_918, 2: 190, 8: 252, 28: 3_077_031_944, 33: 1, 38: 2502},
    ],
)
def test_billions_of_elements_that_no_histogram_explains_have_an_answer(table):
    sample = Fingerprint(table)
    histogram = unseen.recover(sample)
    assert histogram.elements @ histogram.probabilities == pytest.approx(1, abs=1e-3)
