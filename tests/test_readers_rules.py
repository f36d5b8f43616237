"""When numbers are counts, which way a table lies, and what a question offers first."""

import pytest

from unseen import Fingerprint, Incidence
from unseen.io import Ambiguous, read

TREES = "Acer rubrum,Quercus alba,Pinus strobus"
IN_PLOTS = {
    "A": {"Acer rubrum": 5, "Quercus alba": 1},
    "B": {"Quercus alba": 4, "Pinus strobus": 7},
}
LABELS, COUNTS = {"kind": "labels"}, {"kind": "counts"}


@pytest.fixture
def offered(saved):
    """The keywords of each reading in the question that a file raises."""

    def of(content, name="table.csv", **options):
        with pytest.raises(Ambiguous) as question:
            read(saved(content, name), **options)
        return list(question.value.readings.values())

    return of


@pytest.mark.parametrize(
    ("text", "options", "readings"),
    [
        ("20\n9\n1\n1\n", {}, [COUNTS, LABELS]),
        ("20 9 1 1\n", {}, [COUNTS, LABELS]),
        ("0\n1\n1\n0\n", {}, [LABELS, COUNTS]),
        ("0,1,1,0\n", {}, [LABELS, COUNTS]),
        ("answer\n18\n36\n18\n", {}, [LABELS, COUNTS]),
        ("respondent,answer\nR1,3\nR2,1\nR3,3\n", {"column": "answer"}, [LABELS, COUNTS]),
        ("tail,maker,seats\nN1,a,9\nN2,a,2\nN3,b,9\n", {"column": "seats"}, [LABELS, COUNTS]),
        ("quadrat,Fagus\nQ1,3\nQ2,0\nQ3,2\n", {}, [{"kind": "incidence"}, COUNTS]),
        ("q,Fagus\nQ1,1\nQ2,0\nQ3,1\n", {}, [{"kind": "incidence"}, COUNTS]),
    ],
)
def test_numbers_that_nothing_calls_counts_raise_a_question(offered, text, options, readings):
    assert offered(text, "data.txt", **options) == readings


def test_a_row_of_numbers_can_be_labels(counts):
    assert counts("0 1 1 0 1\n", kind="labels") == {"": {"0": 2, "1": 3}}


@pytest.mark.parametrize(
    "text",
    [
        "reads\n5\n1\n",
        "tag,w\na,5\nb,1\n",
        "user_id,count\n17,5\n99,1\n",
        "OTU,Size,Taxonomy\n2,5,Bacteria;x\n7,1,Bacteria;x\n",
        "cloneId,cloneCount,nSeq,v,j,quality\n0,5,TGTGCCAGCTCTCGG,a,b,40\n1,1,TGTGCCAGCTCTCGA,a,b,9\n",
    ],
)
def test_a_name_or_distinct_labels_make_counts(saved, text):
    assert read(saved(text)).samples[0].fingerprint == Fingerprint({1: 1, 5: 1})


@pytest.mark.parametrize("header", ["index,frequency", ",Freq", "k,n", "abundance,species"])
def test_two_columns_of_numbers_may_be_a_fingerprint(offered, counts, header):
    text = header + "\n1,30\n2,10\n3,4\n"
    assert counts(text, **offered(text)[0]) == {"": Fingerprint({1: 30, 2: 10, 3: 4})}


@pytest.mark.parametrize(
    "elements",
    [
        ["Acer.rubrum", "Poa.annua", "Carex.sp", "Fagus"],
        ["Achimill", "Agrostol", "Airaprae", "Alopgeni", "Anthodor", "Bellpere", "Poatri", "Re_hi"],
        ["k__Bacteria;p__A", "k__Bacteria;p__B", "k__Archaea;p__C"],
        ["ACGTACGTACGTAA", "ACGTACGTACGTAC", "ACGTACGTACGTAG"],
        ["Carabidae", "Formicidae", "Diptera"],
    ],
    ids=lambda names: names[0],
)
def test_names_of_elements_settle_which_way_a_table_lies(counts, elements):
    elements = [elements[0], *elements[:0:-1]]
    wet, dry = ({name: first + 2 * n for n, name in enumerate(elements)} for first in (4, 9))
    rows = [["", *elements], ["wet", *wet.values()], ["dry", *dry.values()]]
    for table in (rows, zip(*rows, strict=True)):
        text = "".join("\t".join(map(str, row)) + "\n" for row in table)
        assert counts(text) == {"wet": wet, "dry": dry}


@pytest.mark.parametrize(
    "text",
    [
        ",North shore,Old pond,Upper river\noak,5,1,0\nash,0,4,7\n",
        ",S1,S2,S3\nA,5,1,0\nB,0,4,7\n",  # these could be sites or species
    ],
)
def test_other_names_do_not(offered, text):
    assert offered(text) == [{"samples_in": "rows"}, {"samples_in": "columns"}]


def test_descriptions_beside_species_are_left_out(counts):
    text = f"ID,Latitude,Depth (m),{TREES},redox\nA,71.1,349,5,1,0,0.5\nB,71.3,382,0,4,7,1.5\n"
    assert counts(text) == IN_PLOTS


@pytest.mark.parametrize("name", ["Grazing", "Rainfall", "Canopy cover"])
def test_any_other_column_at_their_edge_is_doubted(offered, counts, name):
    text = f"site,{name},{TREES}\nA,3,5,1,0\nB,1,0,4,7\n"
    assert counts(text, **offered(text)[0]) == IN_PLOTS


def test_several_columns_can_name_a_row(counts):
    found = counts(f"site,year,{TREES}\nA,2020,5,1,0\nA,2021,0,4,7\n")
    assert found == {"A/2020": IN_PLOTS["A"], "A/2021": IN_PLOTS["B"]}
    epithets = counts("Genus,Species,N,S\nQuercus,alba,3,1\nBetula,alba,4,2\nPoa,annua,0,9\n")
    assert epithets["N"] == {"Quercus\x1falba": 3, "Betula\x1falba": 4}


def test_labels_and_by_can_be_repeated(counts):
    text = "site,year,genus,epithet,n\nA,1,Q,alba,3\nA,1,B,alba,2\nA,2,Q,alba,1\nA,1,Q,alba,4\n"
    assert counts(text, column="n", labels=["genus", "epithet"], by=["site", "year"]) == {
        "A/1": {"Q\x1falba": 7, "B\x1falba": 2},
        "A/2": {"Q\x1falba": 1},
    }
    draws = counts(text, kind="labels", column="genus", by=["site", "year"])
    assert draws == {"A/1": {"Q": 2, "B": 1}, "A/2": {"Q": 1}}


def test_a_key_of_several_columns_keeps_its_nulls_as_the_library_does(saved):
    rows = [("a", "x"), ("a", None), ("a", None), (None, "a"), (None, None)]
    text = "p,q\n" + "".join(f"{p or ''},{q or ''}\n" for p, q in rows)
    (sample,) = read(saved(text), kind="labels", column=["p", "q"]).samples
    assert sample.fingerprint == Fingerprint.from_labels([row for row in rows if any(row)])


def test_records_are_offered_pooled_by_group_and_by_unit(offered):
    rows = [f"{n},{1990 + n % 3},{n % 4},sp{n % 7},{'MF'[n % 2]},{n % 9 + 20}" for n in range(60)]
    readings = offered("\n".join(["record_id,year,plot,species,sex,weight", *rows]))
    pooled = {"column": ("species",)}
    assert readings[:3] == [pooled, pooled | {"by": "plot"}, pooled | {"sampling_units": "plot"}]
    assert len(readings) == 5


def test_long_form_with_no_header(offered, counts):
    text = "1001,1997,NEVI,1\n1001,1997,PEKE,55\n1002,1997,PEKE,9\n1003,2002,NEVI,2\n"
    assert counts(text, **offered(text)[0]) == {
        "1001": {"NEVI": 1, "PEKE": 55},
        "1002": {"PEKE": 9},
        "1003": {"NEVI": 2},
    }


@pytest.mark.parametrize("top", ["Details,Values", "Survey,Count"])
def test_a_year_under_a_first_header_is_not_counted_unasked(offered, counts, top):
    text = f"{top}\nBird,2019\nAcer,20\nBetula,9\n"
    assert counts(text, **offered(text)[0]) == {"": {"Acer": 20, "Betula": 9}}
    assert counts("word,count\nthe,2019\nof,1200\nand,900\n")[""]["the"] == 2019


def test_a_header_longer_than_its_rows(offered, counts):
    text = "species,count,notes,by\na,3,x\nb,1,y\nc,2,y\n"
    assert counts(text, **offered(text)[0]) == {"": {"a": 3, "b": 1, "c": 2}}


def test_a_table_of_fractions_is_refused_before_any_question(saved):
    with pytest.raises(ValueError, match=r"not whole.*--kind incidence$"):
        read(saved(f",{TREES}\n1,0.5,11.1,0\n2,2.5,0.2,3\n"))


@pytest.mark.parametrize("rows", ["A,x,,x\nB,,x,x\nC,,,x\n", "A,0.5,0,9\nB,0,2.5,1\nC,0,0,0.1\n"])
def test_crosses_and_cover_are_presences(saved, rows):
    (survey,) = read(saved(f"plot,{TREES}\n{rows}"), kind="incidence").samples
    assert survey.drawn == Incidence([1, 1, 3], units=3)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("low,high\n30,24\n22,20\n9,1\n1,\n", {}),
        ("low,high\n30,24\n22,20\n9,1\n1,\n", {"kind": "incidence", "samples_in": "columns"}),
        ("low 30 22 9 1\nhigh 24 20 1\n", {}),
        ("low,30,22,9,1\nhigh,24,20,1,\n", {}),
        ("species,low,high\nplot.no,30,24\na,22,20\nb,9,1\nc,1,0\n", {}),
    ],
)
def test_several_surveys_that_start_with_their_units(saved, offered, text, options):
    options = options or ({"samples_in": "columns"} if text.startswith("low,high") else {})
    surveys = {"low": Incidence([22, 9, 1], 30), "high": Incidence([20, 1], 24)}
    if options != {"samples_in": "columns"}:
        assert {"sampling_units": "first"} in offered(text, **options)
    table = read(saved(text), **options, sampling_units="first")
    assert {sample.name: sample.drawn for sample in table.samples} == surveys


def test_a_first_count_that_is_not_the_highest_is_not_the_units(saved):
    with pytest.raises(ValueError, match="not the highest"):
        read(saved("3\n5\n1\n"), sampling_units="first")


def test_bytes_of_another_encoding_far_down_are_an_error(saved):
    content = "café\ntea\n".encode() * 150_000 + "café\n".encode("cp1252")
    with pytest.raises(ValueError, match=r"not text in utf-8; .*--encoding"):
        read(saved(content))
