"""What every registered method must do, on ordinary samples and at the edges."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import fingerprints

import unseen
from unseen import Fingerprint
from unseen.estimators import methods

EDGES = {
    "one draw": {1: 1},
    "one element": {50: 1},
    "all singletons": {1: 40},
    "no singletons": {2: 10, 3: 5, 20: 1},
    "ordinary": {1: 30, 2: 12, 3: 5, 5: 2, 14: 1},
    "a count in the billions": {1: 500, 2: 80, 4_000_000_000: 1},
    "billions of elements": {1: 3 * 10**9, 2: 4 * 10**8, 3: 10**8, 40: 10**7},
}
FEW_REPEATS = ("one draw", "all singletons")
UNDEFINED = {(method, edge) for method in ("pml", "pym", "ace") for edge in FEW_REPEATS}
UNDEFINED |= {("preseq", edge) for edge in EDGES}  # each has a gap among the counts 1 to 4
QUESTIONS = [
    (question, method)
    for question in ("entropy", "richness", "distinct", "population")
    for method in methods.answering(question)
]


def ask(question, method, sample, **options):
    """The estimate, and the least and most that it may be."""
    draws, seen = sample.draws, sample.observed
    if question == "entropy":
        return unseen.entropy(sample, method=method, support=2 * seen, **options), 0, 200
    if question == "richness":
        return unseen.distinct(sample, method=method, **options), seen, 1e40
    size = {"draws" if question == "distinct" else "population": 5 * draws}
    return unseen.distinct(sample, method=method, **size, **options), seen, seen + 4 * draws


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize(("question", "method"), QUESTIONS)
def test_every_method_at_every_edge(question, method, edge):
    sample = Fingerprint(EDGES[edge])
    if (method, edge) in UNDEFINED:
        with pytest.raises(unseen.Undefined, match="undefined"):
            ask(question, method, sample)
        return
    found, least, most = ask(question, method, sample)
    assert least <= found.value <= most and 0 <= found.low <= found.value <= found.high
    assert (found.method, found.lower_bound) == (method, question == "richness")
    bare = ask(question, method, sample, confidence=None)[0]
    assert (bare.value, bare.low, bare.high) == (found.value, None, None)


@given(fingerprints, st.sampled_from(QUESTIONS))
def test_every_method_stays_in_range(sample, asked):
    try:
        found, least, most = ask(*asked, sample, confidence=None)
    except unseen.Undefined as error:
        assert "undefined" in str(error)
    else:
        assert least <= found.value <= most


@pytest.mark.parametrize("method", methods.answering("entropy"))
def test_a_deep_sample_has_its_empirical_entropy(method):
    found = unseen.entropy([10**6] * 8, method=method, support=8, base=math.e, confidence=None)
    assert found.value == pytest.approx(math.log(8), abs=1e-4)


@pytest.mark.parametrize("method", methods.answering("population"))
def test_the_whole_population_is_exact(method):
    found = unseen.distinct(Fingerprint(EDGES["ordinary"]), population=93, method=method)
    assert (found.low, found.value, found.high) == (50, 50, 50)


def test_the_seed_alone_decides_a_bootstrap():
    sample = Fingerprint(EDGES["ordinary"])
    first, again, other = (unseen.entropy(sample, method="jvhw", seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        (unseen.entropy, {"method": "chao1"}, "choose from posterior, unseen"),
        (unseen.entropy, {"method": "bub"}, "support"),
        (unseen.entropy, {"method": "bub", "support": 2}, "3 elements were seen"),
        (unseen.entropy, {"base": 1}, "base"),
        (unseen.entropy, {"confidence": 95}, "confidence"),
        (unseen.entropy, {"seed": -1}, "seed"),
        (unseen.distinct, {"population": 5}, "6 items were drawn"),
        (unseen.distinct, {"draws": 2.5}, "whole number"),
        (unseen.distinct, {"draws": 11, "population": 10}, "has only 10"),
        (unseen.distinct, {"method": "shlosser"}, "not a method for richness"),
    ],
)
def test_bad_arguments_name_their_cause(function, options, cause):
    with pytest.raises(ValueError, match=cause):
        function([3, 2, 1], **options)
