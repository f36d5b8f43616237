"""Files that span several blocks, and those at the stated limits."""

import csv
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from unseen.io import source, tally
from unseen.io.delimited import splitting


def test_labels_are_counted_across_blocks_and_rounds(counts, monkeypatch):
    monkeypatch.setattr(tally, "BLOCK", source.BLOCK)
    monkeypatch.setattr(tally, "ROUND", 3)
    labels = [f"label {n}" for n in np.random.default_rng(0).integers(20_000, size=150_000)]
    text = "\n".join(labels).replace("7\n", "7\n\n")
    assert counts(text, kind="labels") == {"": Counter(labels)}


def test_samples_keep_their_order_in_a_long_file(counts, monkeypatch):
    monkeypatch.setattr(tally, "BLOCK", 1000)
    text = "site,species\n" + "".join(
        f"{site},s{n % 50}\n" for site in "ZAMB" for n in range(20_000)
    )
    found = counts(text, by="site")
    assert list(found) == list("ZAMB") and found["M"] == {f"s{n}": 400 for n in range(50)}


def test_quoted_line_breaks_across_blocks(counts):
    labels = [f"{n % 50} High St\nLeeds,\nUK" for n in range(30_000)]
    text = pd.DataFrame({"address": labels, "floor": "x"}).to_csv(index=False)
    assert counts(text, column="address") == {"": Counter(labels)}


def test_the_limit_on_a_line_is_exact(counts):
    start = "tag,count\n" + "".join(f"t{n},2\n" for n in range(2000))
    longest = "x" * (source.MAX_LINE - 2)
    assert counts(f"{start}{longest},3\n")[""][longest] == 3
    with pytest.raises(ValueError, match="longer than the limit of 16 MB"):
        counts(f"{start}{longest},33\n")


def test_the_limit_on_columns_is_exact(counts, monkeypatch):
    monkeypatch.setattr(splitting, "MAX_COLUMNS", 3)
    assert counts("otu,A,B\nx,2,1\n") == {"A": {"x": 2}, "B": {"x": 1}}
    with pytest.raises(ValueError, match="4 columns; the limit is 3"):
        counts("otu,A,B,C\nx,2,1,1\n")


def test_the_csv_module_is_left_as_it_was(counts):
    counts("a,3\nb,1\n")
    assert csv.field_size_limit() == 131_072
