"""Files with no signature of their own: how they are split, and what their columns mean."""

import bz2
import lzma
from collections import Counter

import pandas as pd
import pyarrow as pa
import pytest

from unseen import Fingerprint
from unseen.io import Ambiguous, grid, read

TWO_SITES = {"A": {"oak": 5, "ash": 1, "elm": 2}, "B": {"ash": 4, "elm": 7}}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("species,count\na,3\nb,1200\n", {}),
        ("a,3\nb,1200\n", {}),
        ("a 3\nb   1200\n", {}),
        ("      3 a\n   1200 b\n", {}),
        ("   3 a\n1200 b\n", {}),
        ('Count,Species\n3.0,a\n"1,200",b\n0,c\n', {}),
        ("sep=;\nspecies;count;\na;3;\nb;1.2e3;\n;;\n", {}),
        ("Survey,\n,\nspecies,count\na,3\nb,1 200\nTotal,1203\n", {}),
        ("Details,Values\nspecies,count\na,3\nb,1200\n", {}),
        ("species,count,notes\na,3,\nb,1200,wet\n", {}),
        ("No.,species,count\n1,a,3\n2,b,1200\n3,c,0\n", {}),
        ("species,count\na,1\nb,1200\na,2\nc,0\n", {"kind": "counts"}),
        (" tag | count \n-----+-------\n a   |     3\n b   |  1200\n(2 rows)\n\n", {}),
        ("```\n| tag | n |\n|---|--:|\n| a | 3 |\n| b | 1200 |\n```\n", {}),
        ('species, count\n"a", "3"\n"b", "1200"\n', {}),
        ("word,count,frequency\na,3,0\nb,1200,1\n", {"column": "count"}),
        ("species,count\na,3\nb,1200\n", {"column": "SPECIES"}),
        ("site,species,x\n1p,a,3\n1p,b,1000\n2p,b,200\n", {"column": "x", "labels": "species"}),
        ("a;3,0\nb;1.200,0\n", {}),
        ("a;3,00\nb;1\xa0200,00\n", {}),
        ('a,3.0\nb,"1,200.0"\n', {}),
        ("a~3\nb~1200\n", {"delimiter": "~"}),
        ("a,3\nb,1200\n".encode("utf-16-be"), {"encoding": "utf-16-be"}),
        (bz2.compress(b"a,3\nb,1200\n"), {}),
        (lzma.compress(b"a,3\nb,1200\n"), {}),
        (pa.compress(b"a,3\nb,1200\n", "zstd", asbytes=True), {}),
    ],
)
def test_labels_with_counts(counts, text, options):
    assert counts(text, **options) == {"": {"a": 3, "b": 1200}}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("taxonomy,count\nk;p;c,3\nk;p;d,1\n", {"k;p;c": 3, "k;p;d": 1}),
        ("Art;Anzahl\nAcer, L.;3\nBetula, L.;1\n", {"Acer, L.": 3, "Betula, L.": 1}),
        ('word\tcount\n"\t3\nb\t1\n"x\t2\n', {'"': 3, "b": 1, '"x': 2}),
        ('size,count\n5" nail,3\n6" nail,2\n', {'5" nail': 3, '6" nail': 2}),
        (
            "Acer alba 20\nBetula 9\nCarex nigra L. 5\n",
            {"Acer alba": 20, "Betula": 9, "Carex nigra L.": 5},
        ),
        (
            "20 Acer alba\n9 Betula\n5 Carex nigra L.\n",
            {"Acer alba": 20, "Betula": 9, "Carex nigra L.": 5},
        ),
        ("      5 a, b\n      3 , x\n      2 total\n", {"a, b": 5, ", x": 3, "total": 2}),
        ("clone 1\nclone 2\nclone 1\nclone 1\n", {"clone 1": 3, "clone 2": 1}),
        ("007\n012\n007\n", {"007": 2, "012": 1}),
        ("é\ne\u0301\na\xa0b\na b\n", {"é": 2, "a b": 2}),
        ("a\nb\n\\N\na\n", {"a": 2, "b": 1}),
    ],
)
def test_labels_that_hold_marks(counts, text, expected):
    assert counts(text) == {"": expected}


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("site,year,oak,ash,elm\nA,2020,5,1,2\nB,2021,0,4,7\n", {"ignore": ("year",)}, TWO_SITES),
        (
            "site,Lat,Long,oak,ash,elm\nA,51,3,5,1,2\nB,9,4,0,4,7\n",
            {"ignore": ("Lat", "Long")},
            TWO_SITES,
        ),
        (
            "site,oak,wann,ash,elm\nA,5,20200102,1,2\nB,0,20200105,4,7\n",
            {"ignore": ("wann",)},
            TWO_SITES,
        ),
        ("site,oak,ash,elm,Höhe\nA,5,1,2,1200\nB,0,4,7,900\n", {"ignore": ("Höhe",)}, TWO_SITES),
        ("site,oak,ash,wet,elm\nA,5,1,0.5,2\nB,0,4,2,7\n", {"ignore": ("wet",)}, TWO_SITES),
        (
            "site,oak,ash,elm,soil,v\nA,5,1,2,clay,3\nB,0,4,7,sand,9\n",
            {"ignore": ("v",)},
            TWO_SITES,
        ),
        ("site,oak,ash,elm,N,S\nA,5,1,2,8,3\nB,0,4,7,11,2\n", {"ignore": ("N", "S")}, TWO_SITES),
        ("species,A,B\noak,5,0\nash,1,4\nelm,2,7\nSumme,8,11\n", {"ignore": ("Summe",)}, TWO_SITES),
        ("species,A,B\noak,5,0\nash,1,4\nelm,2,7\nTotal,9,11\n", {"ignore": ("Total",)}, TWO_SITES),
        (
            "species,A,B\nWater depth,3,9\noak,5,0\nash,1,4\nelm,2,7\n",
            {"ignore": ("Water depth",)},
            TWO_SITES,
        ),
        (",oak,ash,elm\nA,5,1,2\nB,0,4,7\n", {"samples_in": "rows"}, TWO_SITES),
        ("site,oak,ash,elm\nA,5,1,0\nB,0,4,7\nA,0,0,2\n", {"by": "site"}, TWO_SITES),
        (
            "word,count\nthe,9\ntotal,2\ncat,1\n",
            {"keep_all": True},
            {"": {"the": 9, "total": 2, "cat": 1}},
        ),
        (
            "species,count\na,1\nb,5\na,2\n",
            {"column": ("count",), "labels": "species"},
            {"": {"a": 3, "b": 5}},
        ),
        (
            "city,age\nRome,31\nOslo,20\n",
            {"kind": "labels", "column": ("city",)},
            {"": {"Rome": 1, "Oslo": 1}},
        ),
        ("user_id\n7\n9\n7\n", {"kind": "labels"}, {"": {"7": 2, "9": 1}}),
        ("a\nNA\nnull\na\n", {"missing": "skip"}, {"": {"a": 2}}),
        ("a\nNA\na\n", {"missing": "keep"}, {"": {"a": 2, "NA": 1}}),
        ("species,count\na,2\nNULL,9\n", {"missing": "skip"}, {"": {"a": 2}}),
        ("species\na\nb\na\n", {"header": 1}, {"": {"a": 2, "b": 1}}),
        ("Sent,today\nRows,2\n\nspecies,count\na,3\nb,1\n", {"header": 4}, {"": {"a": 3, "b": 1}}),
        ("oak=5\nash=1\n", {"delimiter": "="}, {"": {"oak": 5, "ash": 1}}),
        (
            "so much depends upon a\n",
            {"kind": "text"},
            {"": Counter(["so", "much", "depends", "upon", "a"])},
        ),
        ("1 3\n2 1\n", {"kind": "fingerprint"}, {"": Fingerprint({1: 3, 2: 1})}),
        ("otu,A,B\nx,1,1\ny,0,1\n", {"keep_all": True}, {"A": {"x": 1}, "B": {"x": 1, "y": 1}}),
    ],
)
def test_it_asks_and_offers_the_right_reading(counts, text, answer, expected):
    with pytest.raises(Ambiguous) as question:
        counts(text)
    assert answer in question.value.readings.values()
    assert counts(text, **answer) == expected


@pytest.mark.parametrize(
    "text",
    [
        "site,oak,ash,elm,Total\nA,5,1,2,8\nB,0,4,7,11\nTotal,5,5,9,19\n",
        "Unnamed: 0,site,oak,ash,elm\n0,A,5,1,2\n1,B,,4,7\n2,C,,,\n",
        "site,habitat,oak,ash,elm\nA,wet,5,1,2\nB,dry,0,4,7\n",
        "species,A,B,taxonomy\noak,5,0,k; p\nash,1,4,k; p\nelm,2,7,k; q\n",
        "taxonomy,B,A,#OTU ID\nk; p,0,5,oak\nk; p,4,1,ash\nk; q,7,2,elm\n",
    ],
)
def test_tables_that_need_no_option(counts, text):
    assert counts(text) == TWO_SITES


def test_samples_named_by_numbers_or_alike(counts):
    assert counts("species,2019,2020\na,1,2\nb,3,0\n") == {
        "2019": {"a": 1, "b": 3},
        "2020": {"a": 2},
    }
    assert list(counts("otu,Day 1,Day 2,Site A,Site B\na,1,2,1,9\nb,3,0,5,2\n")) == [
        *("Day 1", "Day 2", "Site A", "Site B")
    ]


def test_an_offered_column_is_not_mistaken_for_one_named_by_a_number(counts):
    text = "otu,1,year,year\na,5,2019,2020\nb,2,2020,2020\n"
    with pytest.raises(Ambiguous) as question:
        counts(text, kind="table")
    assert counts(text, kind="table", **next(iter(question.value.readings.values()))) == {
        "1": {"a": 5, "b": 2}
    }


def test_a_column_of_text_takes_counts_only_from_a_sole_plain_column(counts):
    assert counts("tag,w\na,3\nb,1\n", column="tag") == {"": {"a": 3, "b": 1}}
    assert counts("tag,w\na,3\na,2\n", column="tag") == {"": {"a": 2}}
    assert counts("id,tag\n1,a\n2,b\n3,c\n", column="tag") == {"": {"a": 1, "b": 1, "c": 1}}
    for text in ("gbifID,tag\n17,a\n99,b\n", "id,tag,individualCount\n1,a,3\n2,a,2\n"):
        with pytest.raises(Ambiguous, match="could hold counts"):
            counts(text, column="tag")


def test_a_label_that_first_repeats_far_down_raises_the_question(counts):
    text = "tag,w\n" + "".join(f"t{n},{n % 7 + 1}\n" for n in range(2 * grid.HEAD_ROWS)) + "t5,2\n"
    with pytest.raises(Ambiguous, match="'t5' is in several rows"):
        counts(text, column="tag")


def test_records_that_end_in_a_total(counts):
    text = "species,day\na,x\na,y\nTotal,\n"
    with pytest.raises(Ambiguous, match="--ignore Total"):
        counts(text, column="species")
    assert counts(text, column="species", ignore="Total") == {"": {"a": 2}}


def test_a_sample_for_each_value(counts):
    draws = "site,species\nA,x\nB,x\nA,x\nA,y\n"
    assert counts(draws, by="site") == {"A": {"x": 2, "y": 1}, "B": {"x": 1}}
    assert counts("site,count,frequency\nA,1,3\nB,2,1\nA,5,2\n", by="site") == {
        "A": Fingerprint({1: 3, 5: 2}),
        "B": Fingerprint({2: 1}),
    }
    with pytest.raises(Ambiguous, match="row above"):
        counts(draws + ",z\n", by="site")
    assert list(counts(draws + ",z\n", by="site", missing="skip")) == ["A", "B"]


def test_a_label_of_several_columns(counts):
    found = counts("p,q\na,bc\nab,c\na,bc\na,\n,\n", kind="labels", column=["p", "q"])
    assert found == {"": {"a\x1fbc": 2, "ab\x1fc": 1, "a\x1f": 1}}


def test_labels_stay_as_they_are_written(counts, saved):
    labels = ["007", "7", "1.0", "1", "=1+1", "a\x1fb", "'; DROP x;--", 'a "b', "a,b", "A,b", "7"]
    expected = {"": Counter(labels)}
    assert counts("\n".join(labels), kind="labels") == expected
    table = pd.DataFrame({"n": range(11), "tag": labels}).to_csv(index=False)
    assert counts(table, column="tag", kind="labels") == expected
    assert "'a,b' and 'A,b'" in read(saved("\n".join(labels)), kind="labels").notes[-1]


@pytest.mark.parametrize("text", ["€\n£\n", "a_b\n#@!\n", "a" + "好" * 400_000 + "\n"], ids=len)
def test_utf_8_is_read_as_that(counts, text):
    assert counts(text, kind="labels") == {"": Counter(text.split())}


def test_a_word_above_labels_that_are_numbers_is_a_label(counts):
    assert counts("p\nq\n1\n2\n2\n3\n4\n5\n", kind="labels")[""].keys() == set("pq12345")
    assert counts("p\n1\n2\n2\n", "table.csv", kind="labels") == {"": {"1": 1, "2": 2}}


def test_a_table_keeps_its_good_samples(saved):
    path = saved("otu,A,B,C,D\nx,1,0,-2,NA\ny,2,0,1,3\n")
    good, *bad = read(path).samples
    assert good.fingerprint == Fingerprint({1: 1, 2: 1})
    for sample, cause in zip(bad, ("empty", "negative", "'NA'"), strict=True):
        assert sample.fingerprint is None and cause in sample.problem
    assert read(path, missing="skip").to_dict()["D"] == {"y": 3}


@pytest.mark.parametrize("column", ["qty", "price"])
def test_a_numeric_field_of_records_is_not_taken_for_counts_unasked(saved, column):
    rows = [f"{n * 37 % 101},{n % 9 + 1},{'new' if n % 3 else 'paid'},{n % 9}.5" for n in range(60)]
    path = saved("\n".join(["id,qty,status,price", *rows]), "orders.csv")
    with pytest.raises(Ambiguous, match="labels or counts"):
        read(path, column=column)
    assert read(path, column=column, kind="labels").samples[0].fingerprint.observed == 9
