"""What must hold whatever the networks say: with the shipped weights, and with scrambled ones."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import entr
from strategies import fingerprints, labelled

import unseen
from unseen import Fingerprint, Histogram, Incidence, Ordered
from unseen.estimators import methods
from unseen.estimators.posterior.trained import SHIPPED, Trained, trained_in
from unseen.inference.distances import shared_of
from unseen.inference.rules import least_richness
from unseen.samples.observation import Observation

runs = st.lists(st.integers(0, 12), min_size=3, max_size=80).flatmap(
    lambda labels: st.sampled_from([labels, sorted(labels), labels * 3])
)


@pytest.fixture(scope="module", params=["shipped", "scrambled"])
def trained(request, tmp_path_factory):
    if request.param == "shipped":
        return trained_in()
    folder, rng = tmp_path_factory.mktemp("weights"), np.random.default_rng(0)
    for path in SHIPPED.glob("*.npz"):
        weights = dict(np.load(path))
        weights["last"] = rng.permuted(weights["last"])
        np.savez(folder / path.name, **weights)
    return Trained(folder, trained_in().calibration)


@pytest.fixture(scope="module")
def fit(trained):
    method = methods.posterior_with(lambda: trained)
    return lambda sample, **options: unseen.fit(sample, method, **options)


@given(fingerprints)
def test_the_missing_mass_may_be_as_high_as_the_poisson_limit(fit, sample):
    limit = stats.chi2.ppf(0.975, 2 * sample.singletons + 2) / 2 / sample.draws
    assert 1 - fit(sample).coverage().low >= min(limit, 1) - 1e-12


def test_only_a_support_that_was_all_seen_allows_less(fit):
    assert 1 - fit([1000]).coverage().low == pytest.approx(3.689 / 1000, rel=1e-3)
    assert fit([1000], support=1).coverage().low == 1


@given(fingerprints)
def test_the_lower_limit_of_richness_is_below_chao_s_bound(fit, sample):
    chao = sample.observed + sample.singletons**2 / (2 * max(sample.doubletons, 0.5))
    assert sample.observed <= fit(sample).distinct().low <= chao


@pytest.mark.parametrize(("n", "draws"), [(16, 30), (52, 30), (1000, 300), (10**6, 20_000)])
def test_it_holds_where_chao_s_bound_is_exact_and_is_not_far_below(fit, n, draws):
    rng = np.random.default_rng(0)
    samples = [Fingerprint.from_labels(rng.integers(n, size=draws)) for _ in range(100)]
    assert np.mean([fit(each).distinct().low <= n for each in samples]) >= 0.95
    bounds = [least_richness(Observation(each, draws), 1.96) for each in samples]
    assert np.median(bounds) > 0.45 * n


@given(labelled, labelled)
def test_the_lower_limit_of_shared_elements_is_below_chao_s_bound(trained, first, second):
    pair = unseen.JointFingerprint.from_counts(first, second)
    low = shared_of(pair, "posterior", 0.95, trained).low
    assert pair.seen_in_both <= low <= unseen.shared(pair, method="chao").value


def test_lists_with_nothing_in_common_may_share_nothing(trained):
    pair = unseen.JointFingerprint.from_counts([1] * 1000 + [0] * 1000, [0] * 1000 + [1] * 1000)
    assert shared_of(pair, "posterior", 0.95, trained).low == 0


@given(st.integers(1, 5000), st.integers(2, 1000))
def test_with_no_repeat_the_source_may_never_repeat(fit, draws, times):
    fitted, more = fit(Fingerprint({1: draws})), times * draws
    assert fitted.distinct(more).high == pytest.approx(more) == fitted.hill(2, more).high
    assert fitted.coverage(more).low == pytest.approx(0, abs=1e-12)
    assert fitted.seen(2, more).low == pytest.approx(0, abs=1e-9)
    unbounded = fitted.entropy(), fitted.distinct(), fitted.hill(2), fitted.draws_needed()
    assert [each.high for each in unbounded] == [math.inf] * 4
    table = fit(Fingerprint({1: draws}), population=more)
    assert (table.distinct().high, table.entropy().high) == pytest.approx((more, math.log2(more)))


def test_with_no_repeat_a_survey_may_never_repeat(fit):
    assert fit(Incidence([1] * 500, units=10), population=1000).distinct().high >= 50_000


@given(st.integers(1, 300), st.integers(1, 10**6))
def test_a_run_of_one_value_says_nothing_of_what_follows(fit, draws, rest):
    found = fit(Ordered([7] * draws), population=draws + rest).distinct()
    assert (found.low, found.high) == (1, 1 + rest)


@given(fingerprints, st.floats(0.3, 30), st.booleans())
def test_fewer_elements_are_seen_more_often(fit, sample, multiple, is_finite):
    draws = math.ceil(multiple * sample.draws)
    fitted = fit(sample, population=40 * sample.draws if is_finite else None, confidence=None)
    counts = [fitted.seen(times, draws).value for times in (1, 2, 3, 4, 5, 6, 9, 20)]
    assert all(later <= count + 1e-9 for count, later in itertools.pairwise(counts))


@given(fingerprints)
def test_a_total_that_has_a_name_is_that_answer(fit, sample):
    fitted = fit(sample)
    hill, squares = fitted.hill(2), fitted.total(lambda p: p**2)
    assert [squares.value, squares.low, squares.high] == pytest.approx(
        [1 / hill.value, 1 / hill.high, 1 / hill.low], abs=1e-9
    )
    assert fitted.total(lambda p: p * (1 - p)).value == pytest.approx(1 - squares.value, abs=1e-9)
    assert fitted.total(entr).value == pytest.approx(fitted.entropy(math.e).value, abs=1e-9)


@given(fingerprints, st.floats(0.05, 0.99))
def test_a_sample_has_one_coverage(fit, sample, target):
    (row,) = unseen.summarize({"a": sample}, coverage=target).itertuples()
    assert row.coverage == pytest.approx(fit(sample).coverage().value) == sample.coverage
    assume(abs(row.coverage - target) > 1e-9)
    assert (row.draws_needed <= sample.draws) == (row.coverage > target)


@given(fingerprints | runs.map(Ordered), st.floats(0, 1))
def test_up_to_the_sample_s_size_every_method_agrees(fit, sample, share):
    ours = fit(sample, confidence=None)
    draws = max(1, round(share * ours.answers.observation.draws))
    for name in methods.answering("coverage"):
        theirs = unseen.fit(sample, name, confidence=None)
        assert theirs.coverage(draws).value == ours.coverage(draws).value
        assert theirs.distinct(draws).value == ours.distinct(draws).value
        assert theirs.hill(1, draws).value == ours.hill(1, draws).value


@given(runs, st.floats(0, 1))
def test_a_run_s_count_is_the_mean_over_its_windows(fit, labels, share):
    draws = max(1, round(share * len(labels)))
    windows = [len(set(labels[at : at + draws])) for at in range(len(labels) - draws + 1)]
    assert fit(Ordered(labels)).distinct(draws).value == pytest.approx(np.mean(windows), rel=0.12)


@pytest.mark.parametrize("method", ["posterior", "unseen", "inext"])
def test_a_sorted_run_meets_a_new_value_one_draw_in_ten(method):
    fitted = unseen.fit(Ordered(np.arange(3000) // 10), method)
    assert fitted.distinct(2000).value == pytest.approx(200.9, rel=0.005)
    assert [fitted.coverage(m).value for m in (50, 2000, None)] == pytest.approx(
        [0.9] * 3, abs=0.005
    )


@given(st.lists(st.integers(2, 30), max_size=8), st.integers(0, 40))
def test_one_more_singleton_at_most_doubles_richness(fit, counts, singletons):
    assume(counts or singletons)
    fewer, more = (fit(counts + [1] * n, confidence=None) for n in (singletons, singletons + 1))
    assert more.distinct().value <= 2 * fewer.distinct().value * (1 + 1e-5)


def test_a_histogram_with_items_is_drawn_without_replacement():
    population = Histogram(np.array([1, 4]) / 20, np.array([8.0, 3.0]), items=20)
    expected = [
        8 * stats.hypergeom.pmf(i, 20, 1, 12) + 3 * stats.hypergeom.pmf(i, 20, 4, 12)
        for i in range(6)
    ]
    assert population.expected_fingerprint(12, range(6)) == pytest.approx(expected)


def test_a_survey_of_one_unit_covers_an_unknown_share(fit):
    found = fit(Incidence([1, 1, 1], units=1)).coverage()
    assert (found.low, found.value, found.high) == (0, 0, 1)
