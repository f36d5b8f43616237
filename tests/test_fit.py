"""The answers of one fit agree with each other, whatever the sample."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats
from strategies import GIRDLED, fingerprints

import unseen
from unseen import Fingerprint
from unseen.properties.diversity import _power_sum
from unseen.samples.observation import Observation

MULTIPLES = [1e-4, 0.01, 0.1, 0.3, 0.6, 0.9, 0.99, 1, 1.001, 1.1, 2, 5, 10, 30, 100, 1e3, 1e6]
times = st.none() | st.floats(1, 1.5) | st.floats(1, 1e4)


def fitted(sample, population=None, support=None, **options):
    """The population and the support are given as multiples of the least that they can be."""
    population = population and min(round(population * sample.draws), 10**15)
    support = support and round(support * sample.observed)
    return unseen.fit(
        sample, population=population, support=support, **options, restore_singletons=False
    )


def sizes_for(fit):
    observation = fit.answers.observation
    sizes = np.r_[
        np.ceil(observation.draws * np.array(MULTIPLES)),
        observation.draws + 1,
        max(observation.draws - 1, 1),
    ]
    return np.unique(np.minimum(sizes, observation.population or 10**15))


def never_falls(values):
    values = np.minimum(values, 1e300)
    return (np.diff(values) >= -1e-7 * values[1:]).all()


@settings(max_examples=150)
@given(fingerprints, times, times)
def test_the_curve_is_concave_and_neither_it_nor_its_limits_fall(sample, population, support):
    fit = fitted(sample, population, support)
    curve, richness = fit.curve(sizes_for(fit)), fit.distinct()
    for column in ("value", "high"):
        assert never_falls([*curve[column], getattr(richness, column)])
    assert never_falls(curve["low"])  # that of richness holds for any source, and may be lower
    assert never_falls(curve["coverage"] + 1)
    steps = np.diff(curve["draws"])
    slopes, rounding = np.diff(curve["value"]) / steps, 1e-7 * curve["value"][1:].to_numpy() / steps
    assert (np.diff(slopes) <= rounding[1:] + rounding[:-1]).all()
    assert fit.distinct(sample.draws).value == pytest.approx(sample.observed)


@settings(max_examples=15)
@given(fingerprints, st.sampled_from(["unseen", "chao1", "naive", "good_toulmin"]))
def test_bootstrap_limits_never_fall_either(sample, method):
    fit = unseen.fit(sample, method)
    curve = fit.curve(sizes_for(fit))
    if never_falls(curve["value"]):  # Good and Toulmin's own curve can
        assert never_falls(curve["low"]) and never_falls(curve["high"])


@settings(max_examples=150)
@given(fingerprints, times, times)
def test_hill_numbers_fall_with_the_order_from_richness_through_entropy(
    sample, population, support
):
    fit = fitted(sample, population, support)
    numbers = [fit.hill(order) for order in (0, 0.3, 0.99, 1, 1.5, 2, 3, 10, math.inf)]
    assert never_falls([each.value for each in numbers[::-1]])
    assert numbers[0] == fit.distinct()
    assert numbers[3].value == pytest.approx(2 ** fit.entropy().value, rel=1e-6)
    assert fit.entropy().high <= math.log2(fit.distinct().high) + 1e-9
    assert all(1 - 1e-9 <= each.low <= each.value <= each.high for each in numbers)


@given(fingerprints, times, times)
def test_the_population_and_the_support_bound_everything(sample, population, support):
    fit = fitted(sample, population, support or (None if population else 2))
    observation = fit.answers.observation
    rest = observation.population - sample.draws if observation.population else math.inf
    most, size = min(observation.support or math.inf, sample.observed + rest), sizes_for(fit)[-1]
    counts = [
        fit.distinct(),
        fit.distinct(size),
        fit.hill(0.5),
        fit.hill(2, size),
        fit.seen(2, size),
    ]
    assert max(each.high for each in counts) <= most * (1 + 1e-9)
    assert fit.entropy().high <= math.log2(most) + 1e-9
    assert fit.histogram().support_size() <= most * (1 + 1e-6)


@given(
    st.lists(st.integers(1, 50), min_size=1, max_size=30), st.sampled_from(["posterior", "unseen"])
)
def test_a_census_is_exact(counts, method):
    fit, shares = unseen.fit(counts, method, population=sum(counts)), np.divide(counts, sum(counts))
    for found, truth in (
        (fit.entropy(), stats.entropy(counts, base=2)),
        (fit.distinct(), len(counts)),
        (fit.hill(2), 1 / (shares**2).sum()),
        (fit.coverage(), 1),
        (fit.seen(3), sum(count >= 3 for count in counts)),
        (fit.total(math.sqrt), np.sqrt(shares).sum()),
    ):
        assert [found.low, found.value, found.high] == pytest.approx([truth] * 3, abs=1e-9)


@given(fingerprints)
def test_the_histogram_has_the_fit_s_richness_and_entropy(sample):
    assume(sample.draws > 1)  # one draw leaves a fraction of an element, with no such entropy
    fit, histogram = unseen.fit(sample), unseen.posterior_histogram(sample)
    assert histogram.elements @ histogram.probabilities == pytest.approx(1)
    assert histogram.support_size() == pytest.approx(fit.distinct().value, rel=1e-6)
    assert histogram.entropy() == pytest.approx(fit.entropy().value, abs=0.05)
    assert fit.total(math.sqrt).value == pytest.approx(
        histogram.elements @ histogram.probabilities**0.5
    )


def test_the_interval_at_the_sample_s_size_is_two_sided_and_has_no_notch():
    fit = unseen.fit(Fingerprint({1: 301, 2: 78, 3: 13, 4: 1}))
    before, at, after = (fit.distinct(draws) for draws in (499, 500, 501))
    assert at.value - at.low == pytest.approx(at.high - at.value) == pytest.approx(21.5, abs=0.5)
    assert [before.low, after.low] == pytest.approx([at.low, at.low], abs=1)


@pytest.mark.parametrize("method", ["posterior", "unseen", "inext"])
def test_curves_are_continuous_at_the_sample_s_size(method):
    curve = unseen.fit(GIRDLED, method, confidence=None).curve([167, 168, 169], orders=(0, 1, 2))
    for _, rows in curve.groupby("order"):
        before, after = np.diff(rows["value"])
        assert after == pytest.approx(before, rel=0.5)
    if method != "unseen":  # its histogram need not give as many singletons as the sample has
        assert np.abs(np.diff(curve["coverage"][:3])).max() < 0.001


@pytest.mark.parametrize("method", ["posterior", "unseen", "inext"])
@pytest.mark.parametrize("counts", [[5, 3, 1, 1], [50, 30, 1, 1, 2], GIRDLED])
def test_the_curve_rises_by_the_chance_that_the_next_draw_is_new(counts, method):
    sizes = np.arange(sum(counts) - 3, sum(counts) + 9)
    curve = unseen.fit(counts, method, confidence=None).curve(sizes)
    # From the sample's own size on, a method's coverage is no lower than Chao and Jost's.
    least = np.where(sizes[:-1] >= sum(counts), Fingerprint.from_counts(counts).coverage, 0)
    expected = np.where(
        sizes[:-1] == sum(counts), least, np.maximum(1 - np.diff(curve["value"]), least)
    )
    assert curve["coverage"][:-1].tolist() == pytest.approx(expected, rel=1e-6)


@given(fingerprints, st.floats(0.02, 30))
def test_draws_needed_inverts_the_curves(sample, multiple):
    fit, size = unseen.fit(sample), min(math.ceil(multiple * sample.draws), 10**15)
    for name, curve in ("distinct", fit.distinct), ("coverage", fit.coverage):
        if 1e-9 < (target := curve(size).value) < (1 if name == "coverage" else math.inf):
            needed = fit.draws_needed(**{name: target})
            assert needed.low <= needed.value <= min(needed.high, size * (1 + 1e-6))
            assert curve(needed.value).value >= target * (1 - 1e-7)
            assert needed.value == 1 or curve(needed.value - 1).value <= target * (1 + 1e-7)


def test_a_target_that_may_be_out_of_reach_has_no_upper_limit():
    fit = unseen.fit(GIRDLED)
    assert fit.draws_needed(distinct=fit.distinct(400).value).value == 400
    doubtful = fit.draws_needed(distinct=fit.distinct(10**12).low + 5)
    assert doubtful.value < doubtful.high == math.inf
    assert fit.draws_needed(distinct=10 * fit.distinct().high).low == math.inf
    assert unseen.fit(GIRDLED, population=200).draws_needed(distinct=100).low == math.inf


def test_a_curve_is_the_table_of_its_single_answers():
    fit = unseen.fit(GIRDLED)
    curve = fit.curve(orders=(0, 1))
    assert list(curve) == ["draws", "coverage", "order", "value", "low", "high"]
    assert (len(curve), curve["draws"].max()) == (80, 336) and 168 in set(curve["draws"])
    for row in curve[::7].itertuples():
        found = fit.hill(row.order, row.draws)
        assert (row.value, row.low, row.high) == pytest.approx((found.value, found.low, found.high))
        assert row.coverage == pytest.approx(fit.coverage(row.draws).value)


def test_a_deep_sample_cannot_lose_its_common_elements():
    fit = unseen.fit([500, 300, 200])
    assert [fit.distinct(size).low for size in (500, 1000, 5000)] == pytest.approx([3, 3, 3])
    assert fit.draws_needed(distinct=2).high <= 4


def test_once_every_possible_element_is_seen_nothing_is_missing():
    fit = unseen.fit([3, 1, 1], support=3)
    for found, truth in (fit.coverage(), 1), (fit.total(lambda p: 1), 3), (fit.total(float), 1):
        assert [found.low, found.high] == pytest.approx([truth, truth])


def test_a_method_that_is_told_the_support_has_limits_within_it():
    assert unseen.entropy([30, 1], method="bub", support=2).high <= 1
    most = stats.entropy([*GIRDLED, 1], base=2)
    assert unseen.entropy(GIRDLED, method="nsb", support=900, population=169).high <= most + 1e-9


@pytest.mark.parametrize("order", [2, 3, 4])
def test_whole_orders_are_unbiased_in_a_population(order):
    items = [0] * 5 + [1] * 3 + [2]
    observations = [
        Observation(Fingerprint.from_labels(sample), 5, 9)
        for sample in itertools.combinations(items, 5)
    ]
    found = np.mean([_power_sum(each, order, 0) for each in observations])
    assert found == pytest.approx((5**order + 3**order + 1) / 9**order)


def test_a_higher_confidence_gives_a_wider_interval():
    found = [unseen.fit(GIRDLED, confidence=level).distinct(1000) for level in (0.5, 0.95, 0.999)]
    ends = [each.low for each in found[::-1]] + [each.high for each in found]
    assert (np.diff(ends) > 1).all() and len({each.value for each in found}) == 1


def test_a_user_s_function_is_a_method():
    def hartley(sample):
        return math.log(sample.observed)

    found = unseen.entropy([5, 3, 1, 1], method=hartley)
    assert (found.value, found.method) == (2, "hartley") and found.low < 2 < found.high
    assert unseen.summarize({"a": [5, 3, 1, 1]}, method=hartley)["entropy"].tolist() == [2]
    with pytest.raises(ValueError, match="not a method for richness"):
        unseen.distinct([5, 3, 1, 1], method=hartley)


@pytest.mark.parametrize("bad", [math.nan, math.inf, None])
def test_a_method_that_gives_no_number_is_a_bug_and_surfaces(bad):
    with pytest.raises(ValueError, match="bug") as caught:
        unseen.summarize({"a": [5, 3, 1, 1]}, method=lambda sample: bad)
    assert not isinstance(caught.value, unseen.Undefined)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda fit: fit.hill(-1), "order must be"),
        (lambda fit: fit.hill(math.nan), "order must be"),
        (lambda fit: fit.distinct(101), "population has only 100"),
        (lambda fit: fit.seen(0), "times must be"),
        (lambda fit: fit.total(3), "function"),
        (lambda fit: fit.draws_needed(0.9, 5), "one target"),
        (lambda fit: fit.draws_needed(coverage=95), "between 0 and 1"),
        (lambda fit: fit.curve([]), "at least one"),
    ],
)
def test_bad_questions_name_their_cause(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask(unseen.fit([3, 2, 1], population=100))
