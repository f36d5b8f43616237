"""A table's rows are the answers that its samples give one by one."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import fingerprints

import unseen
from unseen import Fingerprint
from unseen.estimators.methods import baseline
from unseen.samples import stack


def cells(estimate):
    numbers = estimate.value, estimate.low, estimate.high
    return [math.nan if each in (None, math.inf) else each for each in numbers]


def assert_as_alone(samples, **question):
    table = unseen.summarize(dict(enumerate(samples)), **question)
    for place, sample in enumerate(samples):
        fit = unseen.fit(sample, **question)
        for field, alone in (("entropy", fit.entropy()), ("distinct", fit.distinct())):
            row = table.loc[place, [field, f"{field}_low", f"{field}_high"]].tolist()
            assert row == pytest.approx(cells(alone), rel=1e-12, nan_ok=True)


@given(
    st.lists(fingerprints, min_size=1, max_size=8),
    st.sampled_from([None, 10**8]),
    st.sampled_from([None, 0.5, 0.95]),
)
def test_samples_fitted_together_have_their_own_answers(samples, support, confidence):
    assert_as_alone(samples, support=support, confidence=confidence)


@pytest.mark.parametrize("support", [None, 40])
def test_edge_cases_in_one_stack_and_across_stacks(support, monkeypatch):
    monkeypatch.setattr(stack, "HEIGHT", 3)
    edges = [{1: 1}, {1: 40}, {2: 7}, {900: 1}, {1: 9}, {1: 30, 2: 1}, {3: 2, 5: 38}, {1: 5, 9: 2}]
    assert_as_alone(list(map(Fingerprint, edges)), support=support)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: unseen.fit("counts.csv"), r"not str; for a file, give unseen\.read"),
        (lambda: unseen.distances({"a": {"x": 3}, "b": [1]}), "one sample has labels"),
    ],
)
def test_a_sample_in_the_wrong_form_is_told_the_right_one(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()


def test_an_undefined_entropy_does_not_lose_the_count():
    def undefined(sample):
        raise unseen.Undefined("no entropy here")

    method = baseline("partial", entropy=undefined, richness=lambda sample: 2 * sample.observed)
    (row,) = unseen.summarize({"a": [3, 1]}, method=method, confidence=None).itertuples()
    assert row.distinct == 4 and row.warnings[-1] == "no entropy here"


def test_a_sample_with_more_elements_than_the_support_spoils_no_other():
    table = unseen.summarize({"few": [2, 1], "many": np.ones(9, int)}, support=5)
    assert table["entropy"][0] == unseen.entropy([2, 1], support=5).value
    assert math.isnan(table["entropy"][1]) and "9 elements were seen" in table["warnings"][1][-1]
