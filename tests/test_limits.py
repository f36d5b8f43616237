"""The limits of intervals, against the noise that a formula or a simulation says there is."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats

import unseen
from unseen import Fingerprint, JointFingerprint
from unseen.estimators import bootstrap
from unseen.inference.homogeneity import could_be_equal
from unseen.properties import Coverage, Entropy, Seen
from unseen.properties.base import widened
from unseen.samples.observation import Observation

SHARES, DRAWS = np.array([0.4, 0.3, 0.15, 0.1, 0.05]), 100_000
DEEP = np.rint(SHARES * DRAWS).astype(int)  # so deep that only sampling noise is left
SPARSE = Fingerprint({1: 301, 2: 78, 3: 13, 4: 1})


def reaches(found):
    return found.value - found.low, found.high - found.value


def delta_method(statistic):
    """1.96 standard errors of a function of the shares, from its numerical gradient."""
    nudged = SHARES + 1e-7 * (np.eye(len(SHARES)) - SHARES)
    slopes = np.array([statistic(each) - statistic(SHARES) for each in nudged]) / 1e-7
    return 1.96 * math.sqrt(SHARES @ slopes**2 / DRAWS)


@pytest.mark.parametrize(
    ("ask", "statistic"),
    [
        (lambda fit: fit.entropy(), lambda p: stats.entropy(p, base=2)),
        (lambda fit: fit.hill(2), lambda p: 1 / (p @ p)),
        (lambda fit: fit.total(lambda p: p**2), lambda p: p @ p),
        (lambda fit: fit.hill(3), lambda p: (p**3).sum() ** -0.5),
        (lambda fit: fit.hill(1, DRAWS // 2), lambda p: math.exp(stats.entropy(p))),
        (lambda fit: fit.hill(2, DRAWS // 2), lambda p: 1 / (p @ p)),
        (lambda fit: fit.hill(2, 5 * DRAWS), lambda p: 1 / (p @ p)),
    ],
)
def test_a_deep_sample_s_interval_is_the_delta_method_s(ask, statistic):
    found = ask(unseen.fit(DEEP))
    assert found.value == pytest.approx(statistic(SHARES), rel=1e-3)
    assert reaches(found) == pytest.approx([delta_method(statistic)] * 2, rel=0.1)


@pytest.mark.parametrize(
    ("sample", "ask", "statistic"),
    [
        (DEEP, lambda fit: fit.total(lambda p: p**2.5), lambda p: (p**2.5).sum()),
        (DEEP, lambda fit: fit.hill(math.inf), lambda p: 1 / p.max()),
    ],
)
def test_one_that_is_read_from_the_histogram_counts_that_noise_at_most_twice(
    sample, ask, statistic
):
    found = ask(unseen.fit(sample))
    assert found.value == pytest.approx(statistic(SHARES), rel=1e-3)
    assert 0.99 < reaches(found)[0] / delta_method(statistic) < 2.1


def test_a_population_s_entropy_is_bounded_by_its_two_extremes():
    observation = Observation(Fingerprint.from_counts([5, 3, 1]), 9, population=12)
    extremes = stats.entropy([8, 3, 1]), stats.entropy([5, 3, 1, 1, 1, 1])
    assert Entropy().bounds(observation) == pytest.approx(extremes)


def test_the_bounds_of_coverage_and_of_elements_seen_often():
    complete = Observation(Fingerprint.from_counts([5, 3, 1]), 9, support=3)
    assert Coverage(np.array([8, 9])).bounds(complete)[0].tolist() == [0, 1]
    assert Seen(10, times=5).bounds(complete) == (0, 2)


def test_algorithm_1_is_midway_between_the_fewest_and_the_most_that_a_population_can_hide():
    """A few singletons could be of any number of copies, but the most is one each."""
    found = unseen.distinct([1] * 20, population=20_000, method="unseen", confidence=None)
    assert 0.5 < found.value / 20_000 < 0.6


@pytest.mark.parametrize("target", [{"coverage": 1}, {"distinct": 0}, {"distinct": "many"}])
def test_a_target_that_makes_no_sense_is_refused(target):
    with pytest.raises(ValueError, match="must be"):
        unseen.fit(SPARSE).draws_needed(**target)


def test_the_test_stops_once_its_p_value_is_plainly_large():
    """Besag and Clifford's p-value is 50 over the shuffles that it took to find 50 as extreme."""
    shuffles = 50 / unseen.same_source([12, 8], [8, 12]).pvalue
    assert shuffles == pytest.approx(round(shuffles)) and 100 < shuffles < 250


def test_a_sample_hill_number_ends_at_the_population_s():
    fit = unseen.fit(SPARSE, population=5000)
    assert fit.hill(1, 5000).value == pytest.approx(fit.hill(1).value)


def test_the_limits_of_the_draws_needed_are_where_the_curve_s_limits_reach_the_target():
    fit = unseen.fit(SPARSE)
    needed = fit.draws_needed(distinct=550)
    assert fit.distinct(needed.low - 1).high < 550 <= fit.distinct(needed.low).high
    assert fit.distinct(needed.high - 1).low < 550 <= fit.distinct(needed.high).low
    bare = unseen.fit(SPARSE, confidence=None).draws_needed(distinct=550)
    assert (bare.value, bare.low, bare.high) == (needed.value, None, None)


def test_no_more_elements_are_shared_than_either_source_has():
    few, many = [30] * 5 + [0] * 200, [1] * 205
    assert unseen.shared(few, many).high == pytest.approx(unseen.distinct(few).high)
    assert unseen.shared(few, many, confidence=None).value == pytest.approx(5, abs=0.1)


def test_a_range_of_values_and_noise_add_as_independent_errors():
    assert widened([10, 7, 17.5], noise=4) == pytest.approx((10 - 5, 10 + 8.5))


def test_the_bootstrap_s_interval_is_student_s_prediction_interval():
    errors = np.random.default_rng(0).normal(0.5, 1, bootstrap.REPLICATES)
    spread = stats.tstd(errors) * math.sqrt(1 + 1 / len(errors))
    expected = stats.t.interval(0.9, len(errors) - 1, 10 - errors.mean(), spread)
    assert bootstrap._interval(10, errors, 0.9) == pytest.approx(expected)
    assert bootstrap._interval(10, errors[:5], 0.9) == (-math.inf, math.inf)


@pytest.mark.parametrize(("n", "sizes"), [(30, (300, 900)), (3000, (400, 1500))])
def test_the_quick_test_rejects_equal_sources_as_often_as_it_means_to(n, sizes):
    """At 50% confidence it is to reject in 60% of the other 50%."""
    chances, rng = 1 / np.arange(1, n + 1), np.random.default_rng(0)
    pairs = (
        JointFingerprint.from_counts(*rng.multinomial(sizes, chances / chances.sum()))
        for _ in itertools.count()
    )
    kept = [
        [could_be_equal(pair, level) for level in (0.5, 0.9)]
        for pair in itertools.islice(pairs, 600)
    ]
    middle, tail = 1 - np.mean(kept, axis=0)
    assert (middle, tail) == (pytest.approx(0.3, abs=0.05), pytest.approx(0.06, abs=0.025))
