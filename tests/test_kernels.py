"""Sampling probabilities and special functions, on both sides of each change of formula."""

import mpmath
import numpy as np
import pytest
from scipy import stats

from unseen import Fingerprint, Histogram
from unseen.estimators.classical import bub
from unseen.properties import completion
from unseen.samples.observation import Observation
from unseen.sources import kernels
from unseen.sources.expectations import expected


@pytest.mark.parametrize("x", [1e-9, 1, 499, 501, 1e6])
def test_the_scaled_exponential_integral(x):
    assert kernels.scaled_exp1(x) == pytest.approx(float(mpmath.exp(x) * mpmath.e1(x)), rel=1e-11)


@pytest.mark.parametrize("items", [kernels.EXACT_ITEMS - 1, kernels.EXACT_ITEMS])
def test_the_chance_that_a_subset_misses_an_element(items):
    exact = mpmath.log(mpmath.binomial(items - 900, 2000) / mpmath.binomial(items, 2000))
    found = kernels.log_missed(np.array([900 / items]), 2000, items)
    assert found == pytest.approx([float(exact)], rel=1e-6)


@pytest.mark.parametrize("draws", [30, 300, 3000])
@pytest.mark.parametrize("items", [None, 10_000])
def test_a_count_s_first_three_central_moments(draws, items):
    law = stats.hypergeom(items, 1000, draws) if items else stats.binom(draws, 0.1)
    variance, skew = law.stats("vs")
    source = Histogram(np.array([0.1]), np.array([10.0]), items)
    found = [expected(lambda n, _, q=q: (n - draws / 10) ** q, source, draws)[0] for q in (1, 2, 3)]
    assert found[:2] == pytest.approx([0, variance], rel=1e-6, abs=1e-6)
    assert found[2] == pytest.approx(skew * variance**1.5, rel=0.01)


@pytest.mark.parametrize("items", [None, 100_000])
def test_a_known_histogram_s_completion_has_its_curve(items):
    source = Histogram(np.array([2e-5, 6e-5]), np.array([20_000.0, 10_000]), items)
    known = completion.of_histogram(Observation(Fingerprint({1: 1}), 30_000, items), source, 30_000)
    new = source.distinct(80_000) - source.distinct(30_000)
    assert known.found(80_000) == pytest.approx(new, rel=1e-4)


@pytest.mark.parametrize(("probability", "draws"), [(0.02, 1000), (0.3, 10**6)])
def test_bub_s_shortened_sum_equals_the_whole_one(probability, draws):
    """Σ (i/k)·(a_i − a_(i−1))²·B_i(p), for the Miller–Madow coefficients a_i."""
    shares = np.arange(bub.MAX_FITTED, draws + 1) / draws
    steps = np.diff(-shares * np.log(shares) + (1 - shares) / (2 * draws))
    chances = stats.binom.pmf(np.arange(bub.MAX_FITTED + 1, draws + 1), draws, probability)
    whole = chances @ (shares[1:] * steps**2)
    assert bub._high_variance(probability, draws, draws) == pytest.approx(whole, rel=1e-6, abs=0)
