from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from unseen import Fingerprint, JointFingerprint


@given(st.lists(st.integers(0, 20), min_size=1))
def test_every_form_of_a_sample_has_the_same_fingerprint(labels):
    counts = Counter(labels)
    expected = Fingerprint(Counter(counts.values()))
    assert Fingerprint.from_labels(labels) == expected
    for form in (
        counts,
        pd.Series(counts),
        [*counts.values(), 0],
        np.array([*counts.values()], float),
    ):
        assert Fingerprint.from_counts(form) == expected
    assert (expected.draws, expected.observed) == (len(labels), len(counts))


def test_missing_labels_are_not_draws():
    assert Fingerprint.from_labels(["a", None, "a", float("nan"), pd.NA, "NA"]).to_dict() == {
        1: 1,
        2: 1,
    }


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([], "empty"),
        ([0, 0], "empty"),
        ([0.5, 0.5], "proportions"),
        ([3, float("nan")], "missing"),
        ([3, -1], "negative"),
        (["a", "b"], "from_labels"),
        ([[1, 2]], "flat"),
        ([10**16], "limited"),
        ([10**15, 1], "limit"),
    ],
)
def test_bad_counts_name_their_cause(counts, cause):
    with pytest.raises(ValueError, match=cause):
        Fingerprint.from_counts(counts)


def test_pairs_are_matched_by_label():
    pair = JointFingerprint.from_counts({"a": 2, "b": 1, "c": 1}, pd.Series({"d": 4, "a": 1}))
    assert pair.counts.tolist() == [[0, 4], [1, 0], [2, 1]]
    assert pair.frequencies.tolist() == [1, 2, 1]


def test_each_row_of_a_table_is_a_label():
    table = pd.DataFrame(
        {"city": ["a", "a", "a", "b", None, None], "qty": [1, 1, 2, None, 3, None]}
    )
    assert Fingerprint.from_labels(table).to_dict() == {1: 3, 2: 1}
    assert Fingerprint.from_labels(np.array([[1, 2], [1, 2], [2, 1]])).to_dict() == {1: 1, 2: 1}
