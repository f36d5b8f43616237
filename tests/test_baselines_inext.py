"""Against what the R package iNEXT 3.0.2 (Hsieh, Ma and Chao) prints for the same samples.

The comment above each table names the function that gave it. The samples reach each branch of the
formulas: with doubletons, without them, and without singletons.
"""

import math

import pytest
from strategies import GIRDLED

import unseen
from unseen import Incidence
from unseen.properties.counts import Coverage

SAMPLES = {
    "spiders": GIRDLED,
    "no doubletons": [1, 1, 1, 1, 1, 3, 3, 4, 9],
    "no singletons": [2, 2, 3, 3, 5],
    "a lone singleton": [1, 3, 3, 4],
    "survey": Incidence([1, 1, 1, 1, 2, 2, 5, 9], units=10),
    "survey, no doubletons": Incidence([1, 1, 1, 3, 4, 7, 12], units=12),
    "survey, no singletons": Incidence([2, 2, 3, 5, 6], units=6),
}
ORDERS = 0, 0.5, 1, 1.5, 2, 3

# Diversity_profile and Diversity_profile.inc, at each of ORDERS.
OF_THE_SOURCE = {
    "spiders": [43.892857, 23.663507, 13.826253, 9.956753, 8.174825, 6.478521],
    "no doubletons": [18.583333, 13.298228, 9.240016, 6.928685, 5.75, 4.742245],
    "no singletons": [5, 5.207888, 5.421927, 5.634128, 5.833333, 6.157651],
    "a lone singleton": [4, 4.112248, 4.238120, 4.388899, 4.583333, 5.244044],
    "survey": [11.6, 9.247018, 7.049180, 5.475972, 4.537500, 3.686894],
    "survey, no doubletons": [9.75, 7.250910, 5.541216, 4.563532, 4.015191, 3.455809],
    "survey, no singletons": [5, 4.919467, 4.806209, 4.663180, 4.5, 4.173650],
}
# TD.m.est and TD.m.est_inc, at each of ORDERS and twice the sample's size.
OF_TWICE_THE_SAMPLE = {
    "spiders": [34.730733, 20.371951, 13.016966, 9.715152, 8.003912, 6.390872],
    "no doubletons": [12.863861, 9.930986, 7.696444, 6.235207, 5.232227, 4.435563],
    "no singletons": [5, 5.107671, 5.172133, 5.193660, 5.023923, 5.086290],
    "a lone singleton": [4, 4.082320, 4.070301, 4.054546, 3.941368, 4.172508],
    "survey": [10.344758, 8.188475, 6.380305, 5.134516, 4.308605, 3.616756],
    "survey, no doubletons": [8.782012, 6.621575, 5.227243, 4.416454, 3.907497, 3.420653],
    "survey, no singletons": [5, 4.877264, 4.721220, 4.547306, 4.32, 4.071060],
}
# Chat.Ind and Chat.Sam, at the sample's size and at twice that.
COVERAGES = {
    "spiders": [0.9288554, 0.9635701],
    "no doubletons": [0.7960993, 0.8783091],
    "no singletons": [1, 1],
    "a lone singleton": [1, 1],
    "survey": [0.8363636, 0.9429435],
    "survey, no doubletons": [0.9051724, 0.9666211],
    "survey, no singletons": [1, 1],
}
# ChaoRichness, at 95%.
LIMITS = {
    "spiders": [30.511, 96.971],
    "no doubletons": [10.839, 58.940],
    "no singletons": [5, 6.538],
    "a lone singleton": [4, 5.765],
    "survey": [8.497, 34.102],
    "survey, no doubletons": [7.331, 29.874],
    "survey, no singletons": [5, 6.290],
}


def fitted(name, method="inext", **options):
    return unseen.fit(SAMPLES[name], method, confidence=None, **options)


def twice(name):
    sample = SAMPLES[name]
    return 2 * (sample.units if isinstance(sample, Incidence) else sum(sample))


@pytest.mark.parametrize("name", SAMPLES)
def test_hill_numbers(name):
    fit = fitted(name)
    for draws, expected in (None, OF_THE_SOURCE), (twice(name), OF_TWICE_THE_SAMPLE):
        found = [fit.hill(order, draws).value for order in ORDERS]
        assert found == pytest.approx(expected[name], rel=1e-6)


@pytest.mark.parametrize("name", SAMPLES)
def test_entropy_is_the_log_of_the_hill_number_of_order_1(name):
    expected = pytest.approx(math.log(OF_THE_SOURCE[name][ORDERS.index(1)]), abs=1e-6)
    assert fitted(name).entropy(math.e).value == expected
    if not isinstance(SAMPLES[name], Incidence):
        assert fitted(name, "chao_wang_jost").entropy(math.e).value == expected


@pytest.mark.parametrize("name", SAMPLES)
def test_coverage(name):
    """With no doubleton, iNEXT's own formula differs from the one that every method shares."""
    observation = fitted(name).answers.observation
    own = fitted(name).answers.model_value(Coverage(observation.draws))
    found = [own, fitted(name).coverage(twice(name)).value]
    if observation.fingerprint.doubletons:
        assert fitted(name).coverage().value == pytest.approx(own)
    assert found == pytest.approx(COVERAGES[name], abs=1e-7)


@pytest.mark.parametrize("method", ["chao1", "chao2", "inext"])
@pytest.mark.parametrize("name", SAMPLES)
def test_richness_and_a_larger_sample_or_population(name, method):
    fit, finite = fitted(name, method), fitted(name, method, population=twice(name))
    assert fit.distinct().value == pytest.approx(OF_THE_SOURCE[name][0])
    assert fit.distinct(twice(name)).value == pytest.approx(OF_TWICE_THE_SAMPLE[name][0])
    assert finite.distinct().value == pytest.approx(OF_TWICE_THE_SAMPLE[name][0])


@pytest.mark.parametrize("name", SAMPLES)
def test_the_interval_of_the_richness(name):
    for method in "chao1", "chao2", "inext":
        found = unseen.distinct(SAMPLES[name], method=method)
        assert [found.low, found.high] == pytest.approx(LIMITS[name], abs=5e-4)
