"""Morisita's index, and with it any formula in the sums of squares and products."""

import numpy as np
import pytest
from hypothesis import assume, given
from strategies import labelled

import unseen
from unseen.estimators.pair_methods import default_distances
from unseen.estimators.posterior.trained import trained_in
from unseen.properties.metrics import METRICS, Quadratic
from unseen.sources.histogram import JointHistogram


def as_vegan_defines_it(a, b):
    """The formula in the manual of vegan's `vegdist`, which also cuts a negative value to 0."""
    lambdas = [(x * (x - 1)).sum() / (x.sum() * (x.sum() - 1)) for x in (a, b)]
    return max(0, 1 - 2 * (a * b).sum() / (sum(lambdas) * a.sum() * b.sum()))


@given(labelled, labelled)
def test_it_is_vegan_s_formula(first, second):
    a, b = (
        np.array([side.get(label, 0) for label in range(61)], float) for side in (first, second)
    )
    assume(min(a.sum(), b.sum()) > 1 and max(a.max(), b.max()) > 1)
    found = unseen.distance(first, second, metric="morisita")
    assert found.value == pytest.approx(as_vegan_defines_it(a, b), abs=1e-12)
    assert found == unseen.distance(second, first, metric="morisita")
    assert 0 <= found.low <= found.value <= found.high <= 1


def test_the_plug_in_is_horn_s_form():
    # Shares of (3/4, 1/4, 0) and (1/2, 0, 1/2): 1 − 2·(3/8)/(5/8 + 1/2).
    found = unseen.distance([3, 1, 0], [2, 0, 2], metric="morisita", method="naive")
    assert found.value == pytest.approx(1 / 3)


@pytest.mark.parametrize(("n", "exponents", "draws"), [(50, (1, 0.3), 300), (5000, (0, 0.6), 3000)])
def test_the_interval_holds_and_is_no_wider_than_it_needs(n, exponents, draws):
    weights = np.arange(1.0, n + 1) ** -np.array(exponents)[:, None]
    chances, rng = weights / weights.sum(axis=1, keepdims=True), np.random.default_rng(0)
    truth = METRICS["morisita"].of(JointHistogram(chances.T, np.ones(n)))
    found = [
        unseen.distance(*rng.multinomial(draws, chances), metric="morisita") for _ in range(300)
    ]
    assert np.mean([each.low <= truth <= each.high for each in found]) > 0.92
    error = np.sqrt(np.mean([(each.value - truth) ** 2 for each in found]))
    assert np.mean([each.high - each.low for each in found]) == pytest.approx(
        3.92 * error, rel=0.25
    )


def test_without_a_repeat_nothing_is_known():
    found = unseen.distance([1, 1, 0], [0, 1, 1], metric="morisita")
    assert (found.value, found.low, found.high) == (0.5, 0, 1)


def test_another_such_metric_is_one_function_and_one_record():
    def cosine(squares_a, squares_b, products):
        return 1 - products / np.sqrt(squares_a * squares_b)

    pair = unseen.JointFingerprint.from_counts([60_000, 40_000], [40_000, 60_000])
    value, low, high = default_distances(
        [pair], Quadratic("cosine", "", cosine), 1.96, trained_in()
    )[:, 0]
    assert low < 1 / 13 < high and value == pytest.approx(1 / 13, abs=1e-4)
