"""What the readers say: how a file was read, which readings they offer, and why they refuse."""

import gzip

import pyarrow as pa
import pytest

from unseen import Fingerprint, Incidence
from unseen.io import Ambiguous, read

MOTHUR = "label\tGroup\tnumOtus\tOtu1\tOtu2\n0.03\tA\t2\t5\t1\t\n0.03\tB\t2\t0\t0\n"
PICARD = "## METRICS CLASS\tDuplicationMetrics\n## HISTOGRAM\tDouble\nset_size\tall_sets\n1\t9\n"
AIRR = "sequence_id\tv_call\tj_call\tjunction\tduplicate_count\tcell_id\n"
CONTIGS = "barcode,contig_id,umis,raw_clonotype_id,is_cell\n"
AS_A_TABLE = [{"samples_in": way} for way in ("columns", "rows")]
DESCENT = "".join(f"{count} {1000 // count}\n" for count in range(1, 30))


@pytest.fixture
def table(saved):
    return lambda content, name="sample.txt", **options: read(saved(content, name), **options)


@pytest.mark.parametrize(
    ("content", "options", "words", "is_said"),
    [
        ("species,count,notes\na,3,x\nb,1,y\n", {}, "not used: 'notes'", True),
        ("species,count\na,3\nb,1\n", {}, "not used", False),
        ("a,3\nb,1\n", {}, "column 2", True),
        ("species,count\na,3\n,4\nb,1\n", {}, "skipped 1 row with no label", True),
        ("species,count\na,3\na,4\nb,1\n", {"kind": "counts"}, "added 1 row", True),
        ("café,3\nb,1\n".encode("cp1252"), {}, "Windows-1252", True),
        ("café,3\nb,1\n".encode("cp1252"), {"encoding": "cp1252"}, "Windows-1252", False),
        (DESCENT + "30 900\n", {"kind": "fingerprint"}, "overflow bin", True),
        (DESCENT + "30 90\n", {"kind": "fingerprint"}, "overflow bin", False),
    ],
)
def test_notes(table, content, options, words, is_said):
    assert (words in "; ".join(table(content, **options).notes)) == is_said


def test_a_survey_has_no_order(table):
    with pytest.raises(ValueError, match="order"):
        table("a\nb\n", kind="incidence", sampled="in-order")


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (PICARD + "2\n", {}, "cut short"),
        ("1 9\n2 4\n3 x\n4 1\n5 1\n", {"kind": "fingerprint"}, "'x' is not a count"),
        ("1 9 2\n2 4 1\n", {"kind": "fingerprint"}, "two columns of numbers, not 3"),
        ("a,1e16\nb,1\n", {}, "1e16 is past the limit"),
        ("otu,A,B\nx,1,-1\ny,0,1\n", {"kind": "incidence"}, "B: -1 is negative"),
        (PICARD, {"ignore": "x"}, "no sample named 'x'"),
        (MOTHUR, {"column": "Otu1"}, "no sample named 'Otu1'"),
        (MOTHUR, {"ignore": "Otu9"}, "no sample named 'Otu9'"),
        ("otu,A,B,C\nx,1,1,0\ny,0,1,1\n", {"kind": "incidence", "sampling_units": 2}, "3"),
        ("0.5\n0.3\n0.2\n", {}, "not proportions; .*--kind labels"),
        ("5\n3\n1\n2\nmany\n1\n", {"kind": "counts"}, "'many' is not a count"),
        ("otu,A,tag\nx,1,p\ny,2,q\n", {"kind": "table", "column": ["A", "tag"]}, "numbers"),
        ("\nspecies,count\na,3\nb,1\n", {"header": 1}, "row 1 is blank"),
        ("", {}, "empty"),
        ("\n \n", {}, "empty"),
        ("species,count\n", {}, "no data"),
        ("a,3\nb,-1\n", {}, "negative"),
        ("a,0.25\nb,0.75\n", {}, "proportions"),
        ("a;0,25\nb;0,75\n", {}, "proportions"),
        ("a;45,125\nb;30\n", {}, "could be 45.125 or 45125"),
        ("species,count\na,n/a\nb,2\nc,1\nd,5\n", {}, "'n/a' is not a count"),
        ("a,1.000\nb,5\n", {}, "could be 1 or 1000"),
        ("species,count\na,many\nb,2\nc,1\nd,5\n", {}, "'many' is not a count"),
        ("a,>100\nb,2\nc,1\nd,5\n", {}, "'>100' is not a count"),
        ("a,1e16\nb,1\n", {}, "limit"),
        ("1 1000000000000000\n" * 10_000, {"kind": "fingerprint"}, "1e\\+19 draws; the limit"),
        ("a,1000000000000000\n" * 10_000, {"kind": "counts"}, "limited to"),
        ("species,count\n" + "a,1\n" * 30 + "b,2,3\n", {"kind": "counts"}, "'b,2,3' has 3"),
        ("a,1,x\nb,2\nc,3\nd,1\n", {}, "'a,1,x' has 3"),
        ('species,count\n"a,3\nb,2\n"c,1\n', {}, "'\"a,3' is not closed"),
        ("species,count\na,3\n", {"ignore": "b"}, "no column or row 'b'"),
        (",oak,ash\nA,5,1\nB,2,2\nC,1,4\n", {"column": "A"}, "no columns named 'A'"),
        ("species,count\na,3\n", {"header": 9}, "row 9"),
        (gzip.compress(b"1\n2\n" * 500)[:-9], {}, "ended"),
        (pa.compress(b"5\n3\n1\n" * 999, "zstd", asbytes=True)[:-4], {}, "ended before the end"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_names_the_file_and_the_cause(counts, content, options, cause):
    with pytest.raises(ValueError, match=f"sample.txt: .*{cause}"):
        counts(content, **options)


@pytest.mark.parametrize(
    "options", [{"kind": "list"}, {"delimiter": "::"}, {"encoding": "rot13"}, {"missing": "drop"}]
)
def test_a_bad_option_is_named(counts, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        counts("5\n3\n", **options)


def test_a_table_of_proportions_is_refused_for_that_reason(saved):
    rows = [f"ASV{n}\t0.{n + 11}\t0.0{n + 1}" for n in range(6)]
    with pytest.raises(ValueError, match="not proportions"):
        read(saved("\n".join(["#OTU ID\tS1\tS2", *rows]), "shares.tsv"))


@pytest.mark.parametrize(
    ("content", "options", "readings"),
    [
        (
            "      1 3\n      4 2\n      9 7\n",
            {},
            [{"kind": kind} for kind in ("counts", "fingerprint", "labels")],
        ),
        ("tree,5,9\noak,1,2\nash,3,4\n", {}, [{"header": 1}, {"header": 0}]),
        (
            "tag,v,w\na,3,7\nb,1,2\n",
            {"labels": "tag"},
            [{"column": ("v",)}, {"column": ("w",)}, *AS_A_TABLE],
        ),
        ("4 1\n4 2\n9 3\n", {"kind": "fingerprint"}, [{"labels": "2"}, {"labels": "1"}]),
    ],
)
def test_the_readings_that_are_offered(table, content, options, readings):
    with pytest.raises(Ambiguous) as error:
        table(content, **options)
    assert list(error.value.readings.values()) == readings


@pytest.mark.parametrize(("name", "is_offered"), [("log.txt", True), ("log.csv", False)])
def test_whole_lines_are_offered_as_labels_unless_the_file_is_a_table(table, name, is_offered):
    with pytest.raises(Ambiguous) as error:
        table("GET,200\nPUT,404\nGET,200\nGET,301\n", name, header=0)
    assert any("whole line" in reading for reading in error.value.readings) == is_offered


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (MOTHUR, {}, {"A": {"Otu1": 5, "Otu2": 1}}),
        (MOTHUR, {"ignore": "Otu2"}, {"A": {"Otu1": 5}}),
        (MOTHUR + "0.05\tA\t1\t6\n", {"column": "0.05:A"}, {"0.05:A": {"0.05:Otu1": 6}}),
        ("      5 7\n      2 9\n", {}, {"": {"7": 5, "9": 2}}),
        ("      1 30\n      2 8\n", {"kind": "fingerprint"}, {"": Fingerprint({1: 30, 2: 8})}),
        ("      1 1\n      2 5\n", {"kind": "fingerprint"}, {"": Fingerprint({1: 1, 5: 2})}),
        ('{"a": 1}\n{"a": 2}\n', {"kind": "labels"}, {"": {'{"a": 1}': 1, '{"a": 2}': 1}}),
        ('{"a": "x"}\n{"a": "x"}\n', {"kind": "labels", "column": "a"}, {"": {"x": 2}}),
        ('"Plot\nlist",\nspecies,count\na,3\nb,1\n', {}, {"": {"a": 3, "b": 1}}),
        (
            "tag,w,count\na,7,3\nb,9,1\n",
            {"kind": "counts", "column": "tag"},
            {"": {"a": 3, "b": 1}},
        ),
        ("tag,w\na,3\nb,1\n", {"labels": "1"}, {"": {"a": 3, "b": 1}}),
        (
            "x,id,oak,ash\np,7,5,1\nq,9,0,2\n",
            {"samples_in": "rows", "column": "id"},
            {"7": {"oak": 5, "ash": 1}, "9": {"ash": 2}},
        ),
        (
            "a,b,s\nx,y,P\nx,y,Q\n",
            {"kind": "labels", "column": ["a", "b"], "by": "s", "header": 1},
            {"P": {"x\x1fy": 1}, "Q": {"x\x1fy": 1}},
        ),
        ("tag,kin,w\na,p,3\nb,p,1\n", {"kind": "counts"}, {"": {"a": 3, "b": 1}}),
        (
            "oak,5,5\nash,1,4\n",
            {"samples_in": "rows"},
            {"oak": {"column 2": 5, "column 3": 5}, "ash": {"column 2": 1, "column 3": 4}},
        ),
        (
            "sp,A,B\noak,5,1\nash,1,4\n",
            {"kind": "table", "column": "A"},
            {"A": {"oak": 5, "ash": 1}},
        ),
        (AIRR + "s1\tv\tj\tAAA\t4\t\ns2\tv\tj\tCCC\t1\t\n", {}, {"": {"AAA": 4, "CCC": 1}}),
        (
            AIRR + "s1\tv\tj\tAAA\t4\tc1\ns2\tv\tj\tCCC\t1\t\n",
            {"column": "junction"},
            {"": {"AAA": 1}},
        ),
    ],
)
def test_readings_at_the_edges(table, content, options, expected):
    assert table(content, **options).to_dict() == expected


@pytest.mark.parametrize(
    ("numbers", "is_asked"),
    [
        ([700 + n * 37 % 101 for n in range(30)], True),  # codes
        (range(1, 31), True),  # row numbers
        ([1990 + n * 7 % 31 for n in range(12)], True),  # years
        ([n * 37 % 201 + 1 for n in range(30)], False),
    ],
)
def test_numbers_that_are_unlike_counts_are_not_counted_unasked(table, numbers, is_asked):
    text = "tag,w\n" + "".join(f"t{row},{number}\n" for row, number in enumerate(numbers))
    if is_asked:
        with pytest.raises(Ambiguous):
            table(text)
    else:
        assert table(text).samples[0].fingerprint.draws == sum(numbers)


def test_frequencies_in_units_are_known_by_any_count_above_1(table):
    samples = table("otu,A,B\nx,3,1\ny,1,1\n", kind="incidence", sampling_units=5).samples
    assert [each.drawn for each in samples] == [Incidence([3, 1], 5), Incidence([1, 1], 5)]


def test_a_barcode_that_is_not_a_cell_is_not_a_draw(table):
    rows = "b1,c1,3,1,true\nb2,c2,5,1,true\nb3,c3,2,2,false\n"
    found = table(CONTIGS + rows, "contigs.csv", column="raw_clonotype_id")
    assert found.samples[0].fingerprint == Fingerprint({2: 1})


def test_labels_cannot_be_matched_if_another_column_could_as_well_be_them(table):
    assert table("code,name,count\na,oak,3\nb,ash,1\n", column="count").labels is None


def test_a_record_of_a_survey_with_a_count_of_0_is_an_absence(table):
    text = "plot,species,count\np1,oak,2\np2,oak,1\np2,ash,0\np1,elm,4\n"
    (sample,) = table(text, kind="incidence", sampling_units="plot").samples
    assert sample.drawn == Incidence([2, 1], units=2)
