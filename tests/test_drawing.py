"""The samplers have the laws that they claim, and the bootstrap that rests on them stays sharp."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats

import unseen
from unseen import Fingerprint
from unseen.samples.simulation import Subset, resized
from unseen.suite.studies import sampling

COUNTS = [1, 2, 3, 5]


def frequencies(samples):
    return np.array([[sample.frequency(count) for count in COUNTS] for sample in samples])


def assert_means(values, expected):
    """Within four standard errors, which the values themselves give."""
    assert (np.abs(values.mean(axis=0) - expected) < 4 * stats.sem(values)).all()


@pytest.mark.parametrize(
    ("entry", "n", "draws", "trials"),
    [
        ({"kind": "mixture", "parts": [{"kind": "zipf"}, {"kind": "uniform"}]}, 400, 600, 1500),
        ({"kind": "zipf"}, 20_000, sampling.BY_CLASSES, 400),
        ({"kind": "geometric"}, 5000, 3 * sampling.BY_CLASSES, 400),
    ],
)
def test_independent_samples_have_the_expected_fingerprint(draw, entry, n, draws, trials):
    source, samples = draw(entry, n, draws, trials)
    chances = source.probabilities
    assert {sample.draws for sample in samples} == {draws}
    expected = [source.elements @ stats.binom.pmf(count, draws, chances) for count in COUNTS]
    assert source.expected_fingerprint(draws, COUNTS) == pytest.approx(expected)
    assert_means(frequencies(samples), expected)
    assert frequencies(samples).mean(axis=0) == pytest.approx(expected, rel=0.03)
    # The ordered pairs of equal draws, which the common elements decide.
    pairs = np.array([each.frequencies @ (each.counts * (each.counts - 1)) for each in samples])
    assert_means(pairs, draws * (draws - 1) * source.elements @ chances**2)


def test_samples_drawn_by_groups_have_the_size_and_the_counts_of_any_other(draw):
    _, samples = draw({"kind": "uniform"}, 2000, 10**6, 20)
    assert {sample.draws for sample in samples} == {10**6}
    counts = np.concatenate([np.repeat(each.counts, each.frequencies) for each in samples])
    assert counts.std() == pytest.approx(stats.binom.std(10**6, 1 / 2000), rel=0.02)
    assert np.mean(counts % 2) == pytest.approx(0.5, abs=0.02)


def test_samples_without_replacement_are_hypergeometric():
    drawn = sampling.without_replacement(Fingerprint({1: 100, 5: 100}), 300, sampling.generator(0))
    expected = sum(100 * stats.hypergeom(600, copies, 300).pmf(COUNTS) for copies in (1, 5))
    found = frequencies(itertools.islice(drawn, 1500))
    assert_means(found, expected)
    assert found.mean(axis=0) == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("held", [0, 1])
def test_a_subset_that_grows_or_shrinks_is_still_a_random_one(held):
    totals, sizes, rng = np.array([1, 5]), np.array([10, 10]), np.random.default_rng(0)
    start = Subset(totals, held * totals, sizes)
    drawn = [resized(start, 30, rng).fingerprint() for _ in range(1500)]
    expected = sum(10 * stats.hypergeom(60, copies, 30).pmf(COUNTS) for copies in (1, 5))
    assert_means(frequencies(drawn), expected)


def test_the_bootstrap_of_a_deep_sample_is_as_wide_as_its_sampling_noise():
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.lognormal(4, 1, 50_000))
    counts = counts[counts > 0]
    shares = counts / counts.sum()
    variance = shares @ np.log2(shares) ** 2 - stats.entropy(shares, base=2) ** 2
    found = unseen.entropy(counts, method="chao_wang_jost")
    assert found.high - found.low == pytest.approx(
        2 * 1.96 * math.sqrt(variance / counts.sum()), rel=0.5
    )


def test_algorithm_1_s_interval_is_narrow_after_billions_of_draws():
    ranks = np.arange(1, 3001)
    elements = np.random.default_rng(0).poisson(3.5e9 / ranks**2)
    found = unseen.entropy(Fingerprint.from_rows(ranks, elements), method="unseen")
    assert found.low <= found.value <= found.high < found.low + 0.05
