"""Taxonomic profiles, repertoires, and the files of mothur and Picard."""

from pathlib import Path

import pytest

from unseen import Fingerprint
from unseen.io import Ambiguous, read

FAILING = Path(__file__).parent / "data/inputs/failing"
KRAKEN = [
    (50.0, 20, 20, "U", 0, "unclassified"),
    (50.0, 20, 1, "R", 1, "root"),
    (47.5, 19, 2, "D", 2, "  Bacteria"),
    (35.0, 14, 4, "G", 10, "    Alpha"),
    (22.5, 9, 6, "S", 11, "      Alpha prima"),
    (7.5, 3, 3, "S1", 12, "        Alpha prima K-12"),
    (2.5, 1, 1, "S", 13, "      Alpha nova"),
    (7.5, 3, 3, "G", 20, "    Beta"),
]
SPECIES, GENERA = {"Alpha prima": 9, "Alpha nova": 1}, {"Alpha": 14, "Beta": 3}
WORDS = {"G": "genus", "S": "species", "D": "superkingdom"}


def lines(rows, header=None, delimiter="\t"):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in [*filter(None, [header]), *rows])


REPORTS = {
    "Kraken": lines(KRAKEN),
    "with minimizers": lines((*row[:3], 900, 80, *row[3:]) for row in KRAKEN),
    "saved as CSV": lines(KRAKEN, delimiter=","),
    "KrakenUniq": "# KrakenUniq\n\n"
    + lines(
        [(*row[:3], 7, 1.3, 0.1, row[4], WORDS.get(row[3], "no rank"), row[5]) for row in KRAKEN],
        ("%", "reads", "taxReads", "kmers", "dup", "cov", "taxID", "rank", "taxName"),
    ),
}


@pytest.mark.parametrize("form", REPORTS)
def test_a_report_is_counted_at_one_rank(counts, form):
    assert counts(REPORTS[form]) == {"": SPECIES}
    assert counts(REPORTS[form], rank="genus") == {"": GENERA}
    assert counts(REPORTS[form], ignore="Alpha nova") == {"": {"Alpha prima": 9}}
    with pytest.raises(ValueError, match=r"no taxa at the family rank; .*genus, species"):
        counts(REPORTS[form], rank="family")


def test_two_reports_in_one_file_are_not_added_up(counts):
    with pytest.raises(Ambiguous, match="'Alpha prima' is in several rows"):
        counts(lines(KRAKEN * 2))


def test_bracken(counts):
    taxa = [("Alpha prima", 11, "S"), ("Alpha nova", 13, "S")]
    start = ("name", "taxonomy_id", "taxonomy_lvl")
    own = ("kraken_assigned_reads", "added_reads", "new_est_reads", "fraction_total_reads")
    text = lines([(*taxa[0], 9, 3, 12, 0.86), (*taxa[1], 1, 1, 2, 0.14)], (*start, *own))
    assert counts(text) == {"": {"Alpha prima": 12, "Alpha nova": 2}}
    assert counts(text, column="kraken_assigned_reads") == {"": SPECIES}
    combined = lines(
        [(*taxa[0], 9, 0.9, 0, 0), (*taxa[1], 1, 0.1, 4, 1)],
        (*start, "a_num", "a_frac", "b_num", "b_frac"),
    )
    assert counts(combined) == {"a_num": SPECIES, "b_num": {"Alpha nova": 4}}


def test_kaiju_has_a_sample_for_each_file(counts):
    rows = [
        (9, 11, "Alpha prima"),
        (1, 13, "Alpha nova"),
        (5, 10239, "Viruses"),
        (70, "NA", "none"),
    ]
    header = ("file", "percent", "reads", "taxon_id", "taxon_name")
    text = lines([(file, 1.5, *row) for file in "ab" for row in rows], header)
    assert counts(text) == {"a": SPECIES, "b": SPECIES}


def test_lineages_that_contain_each_other(counts):
    assert sorted(read(FAILING / "nested_ranks.mpa", rank="phylum").to_dict()[""].values()) == [
        5,
        37,
    ]
    assert read(FAILING / "nested_ranks.mpa", keep_all=True).samples[0].fingerprint.draws == 42
    text = "lineage,count\nB,10\nB;F,8\nB;F;x,7\nB;P,2\n"
    with pytest.raises(Ambiguous, match="--rank phylum"):
        counts(text)
    assert counts(text, rank="phylum") == {"": {"B;F": 8, "B;P": 2}}


def test_lineages_that_are_disjoint_are_all_counted(counts):
    rows = {"k__B": 1, "k__B;p__F": 2, "k__B;p__F;c__x": 9, "k__B;p__P": 4}
    assert counts(lines(rows.items(), ("#OTU ID", "A"))) == {"A": rows}


def test_a_column_of_ranks_raises_a_question(counts):
    text = "name,rank,reads\nAlpha,genus,14\nAlpha prima,species,9\nAlpha nova,species,1\n"
    with pytest.raises(Ambiguous, match="--rank species"):
        counts(text)
    assert counts(text, rank="species") == {"": SPECIES}
    with pytest.raises(ValueError, match="--rank needs"):
        counts("species,count\na,3\n", rank="genus")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ((FAILING / "nested_shares.tsv").read_text(), "raw counts"),
        ("C\tr1\t562\t150\t562:9\nU\tr2\t0\t150\t0:9\nC\tr3\t2\t150\t2:9\n", "list of reads"),
        ("name\ttaxID\ttaxRank\tgenomeSize\tnumReads\nA\t1\tgenus\t9\t3\n", "Centrifuge"),
        ("label\tnumOtus\tOtu1\tOtu2\n0.03\t2\ta,b\tc\n", "make.shared"),
        ("Representative_Sequence\ttotal\tA\tB\ns1\t9\t1,5\t2,3\n", "'s1' does not add up"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_refused_by_name(counts, text, cause):
    with pytest.raises(ValueError, match=cause) as error:
        counts(text)
    assert not isinstance(error.value, Ambiguous)


AIRR = ("sequence_id", "v_call", "j_call", "junction", "clone_id", "duplicate_count", "subject_id")
MOLECULES = [("AAA", 1, 5, "p"), ("AAC", 1, "", "p"), ("CCC", 2, 2, "p"), ("GGG", 1, 3, "q")]


def test_subjects_are_samples_and_their_clones_stay_apart(saved):
    path = saved(lines([(f"s{n}", "V", "J", *row) for n, row in enumerate(MOLECULES)], AIRR))
    assert read(path).to_dict() == {"p": Fingerprint({2: 1, 6: 1}), "q": Fingerprint({3: 1})}
    assert read(path, ignore="subject_id").to_dict() == {"": Fingerprint({2: 1, 3: 1, 6: 1})}
    assert read(path, labels="junction").to_dict()["p"] == {"AAA": 5, "AAC": 1, "CCC": 2}


def test_change_o(counts):
    header = ("SEQUENCE_ID", "V_CALL", "J_CALL", "JUNCTION", "CLONE", "DUPCOUNT")
    rows = [(f"s{n}", "V", "J", *row[:3]) for n, row in enumerate(MOLECULES)]
    assert counts(lines(rows, header)) == {"": Fingerprint({2: 1, 9: 1})}


def test_clonotypes_of_several_runs_are_neither_pooled_nor_matched(run, answer):
    path = FAILING / "contigs_three_samples.csv"
    assert read(path, ignore="sample").samples[0].fingerprint.observed == 8 + 6 + 5
    assert "numbered afresh" in run("distance", path).stderr
    assert answer("distance", path, "--column", "cdr3_nt")["samples"] == ["d1", "d2", "d3"]


def test_mothur_s_other_files(counts):
    full = "Representative_Sequence\ttotal\tA\tB\ns1\t9\t5\t4\ns2\t1\t0\t1\n"
    assert counts(full) == {"A": {"s1": 5}, "B": {"s1": 4, "s2": 1}}
    assert counts("Representative_Sequence\ttotal\ns1\t9\ns2\t1\n") == {"": {"s1": 9, "s2": 1}}
    row = "0.03\t3\t9\t4\t2\n"
    assert counts(row, "a.sabund") == {"": Fingerprint({1: 9, 2: 4, 3: 2})}
    assert counts(row, "a.rabund") == {"": Fingerprint.from_counts([9, 4, 2])}
    with pytest.raises(Ambiguous, match="sabund or rabund"):
        counts(row)


def test_picard_s_libraries_are_never_added_up(counts):
    start = "## METRICS CLASS\tDuplicationMetrics\nLIBRARY\tPAIRS\nlib a\t17\nlib b\t3\n"
    start += "\n## HISTOGRAM\n"
    assert counts(start + "duplication_group_count\tlib a\tlib b\n1\t9\t3\n2\t4\t0\n") == {
        "lib a": Fingerprint({1: 9, 2: 4}),
        "lib b": Fingerprint({1: 3}),
    }
    with pytest.raises(ValueError, match="adds up 2 libraries"):
        counts(start + "set_size\tall_sets\n1\t12\n2\t4\n")
