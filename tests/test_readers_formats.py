"""Formats with a signature, tables in memory, and one random table in every form."""

import bz2
import gzip
import json
import lzma
import subprocess
import sys
import zipfile
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from unseen import Fingerprint
from unseen.io import Ambiguous, named_samples, read
from unseen.io.delimited.splitting import WIDE

INPUTS = Path(__file__).parent / "data/inputs"


def long_form(table):
    cells = table.rename_axis(columns="site").T.stack().rename("count").reset_index()
    return cells[cells["count"] > 0]


def records(table):
    cells = long_form(table)
    return cells.loc[cells.index.repeat(cells["count"]), ["site", "species"]]


def biom_json(table, path, dense=False):
    cells = sparse.coo_array(table.to_numpy())
    data = table.to_numpy() if dense else np.c_[cells.row, cells.col, cells.data]
    ids = {"rows": table.index, "columns": table.columns}
    document = {side: [{"id": name} for name in names] for side, names in ids.items()}
    document |= {"matrix_type": "dense" if dense else "sparse", "data": data.tolist()}
    path.write_text(json.dumps(document))


def biom_hdf5(table, path):
    matrix = sparse.csc_array(table.to_numpy(float))
    with h5py.File(path, "w") as file:
        file["observation/ids"], file["sample/ids"] = list(table.index), list(table.columns)
        for part in ("data", "indices", "indptr"):
            file[f"sample/matrix/{part}"] = getattr(matrix, part)


def artifact(table, path, kind="FeatureTable[Frequency]"):
    biom_hdf5(table, path)
    inner = path.read_bytes()
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("id/metadata.yaml", f"type: {kind}\n")
        archive.writestr("id/data/feature-table.biom", inner)


def mothur(table, path):
    rows = table.T.rename_axis("Group").reset_index()
    rows.insert(0, "label", 0.03)
    rows.insert(2, "numOtus", len(table))
    rows.to_csv(path, sep="\t", index=False)


def workbook(table, path):
    with path.open("wb") as file:
        table.to_excel(file, engine="openpyxl", startrow=2, startcol=1)


def compressed(compress):
    return lambda table, path: path.write_bytes(compress(table.to_csv().encode()))


BY_SITE = {"by": "site"}
FORMS = {
    "commas": (lambda table, path: table.to_csv(path), {}),
    "semicolons": (lambda table, path: table.to_csv(path, sep=";", encoding="cp1252"), {}),
    "tabs": (lambda table, path: table.to_csv(path, sep="\t", encoding="utf-16"), {}),
    "bars": (lambda table, path: table.astype(float).to_csv(path, sep="|"), {}),
    "spaces": (lambda table, path: table.to_csv(path, sep=" ", quoting=2), {}),
    "rows": (lambda table, path: table.T.to_csv(path, index_label="site"), {}),
    "gzip": (compressed(gzip.compress), {}),
    "bz2": (compressed(bz2.compress), {}),
    "xz": (compressed(lzma.compress), {}),
    "zstd": (compressed(lambda data: pa.compress(data, "zstd", asbytes=True)), {}),
    "long": (lambda table, path: long_form(table).to_csv(path, index=False), BY_SITE),
    "records": (lambda table, path: records(table).to_csv(path), BY_SITE),
    "JSON lines": (
        lambda t, path: long_form(t).to_json(path, orient="records", lines=True),
        BY_SITE,
    ),
    "Parquet": (lambda table, path: table.to_parquet(path), {}),
    "folder": (
        lambda t, path: records(t).to_parquet(path, partition_cols=["site"], index=False),
        BY_SITE,
    ),
    "Excel": (workbook, {}),
    "BIOM TSV": (lambda table, path: table.to_csv(path, sep="\t", index_label="#OTU ID"), {}),
    "BIOM sparse": (biom_json, {}),
    "BIOM dense": (lambda table, path: biom_json(table, path, dense=True), {}),
    "BIOM HDF5": (biom_hdf5, {}),
    "QIIME 2": (artifact, {}),
    "mothur": (mothur, {}),
}


def random_table(seed, elements, samples):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.lognormal(0, 1, (elements, 1)), (elements, samples))
    counts[:2] += 2
    endings = rng.choice(["", " alba", ", L.", ' "x"', ";k;p", "é", "|b"], elements)
    labels = pd.Index([f"t{n}{end}" for n, end in enumerate(endings)], name="species")
    return pd.DataFrame(counts, labels, [f"pond {n}x" for n in range(samples)])


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=8)
@given(st.integers(0, 2**32), st.sampled_from([2, 7, 30, WIDE + 5]), st.integers(2, 5))
def test_a_random_table_comes_back_from_every_form(tmp_path_factory, form, seed, elements, samples):
    table, path = random_table(seed, elements, samples), tmp_path_factory.mktemp("form") / "table"
    write, options = FORMS[form]
    write(table, path)
    try:
        found = read(path, **options)
    except Ambiguous as question:  # by chance a line can look like a total, or like row numbers
        assert {"keep_all": True} in question.readings.values()
        found = read(path, **options, keep_all=True)
    assert found.to_dict() == {name: dict(cells[cells > 0]) for name, cells in table.items()}


@settings(max_examples=8)
@given(st.integers(0, 2**32), st.integers(5, 40))
def test_a_random_sample_comes_back_from_every_form(tmp_path_factory, seed, elements):
    counts = random_table(seed, elements, 1).iloc[:, 0].loc[lambda cells: cells > 0]
    fingerprint, folder = Fingerprint.from_counts(counts), tmp_path_factory.mktemp("sample")
    rows = "".join(f"{count}\t{times}\n" for count, times in fingerprint.to_dict().items())
    cells = [f"c{n}\t{label}" for n, label in enumerate(counts.index.repeat(counts))]
    forms = {
        "counts.txt": "\n".join(map(str, counts)),
        "row.txt": " ".join(map(str, counts)),
        "uniq.txt": "".join(f"{count:7} {label}\n" for label, count in counts.items()),
        "sample.hist": rows,
        "fingerprint.tsv": "count\tfrequency\n" + rows,
        "picard.txt": "## METRICS CLASS\tDuplicationMetrics\n\n## HISTOGRAM\nset_size\tall_sets\n"
        + rows,
        "airr.tsv": "cell_id\tclone_id\tsequence_id\tv_call\tj_call\n"
        + "".join(f"{cell}\ts\tV{chain}\tJ\n" for cell in cells for chain in "AB"),
        "contigs.tsv": "barcode\traw_clonotype_id\tcontig_id\n"
        + "".join(f"{cell}\t{contig}\n" for cell in cells for contig in "12"),
    }
    for name, text in forms.items():
        (folder / name).write_text(text, encoding="utf-8")
        kind = "counts" if name in ("counts.txt", "row.txt") else None
        assert (
            read(folder / name, kind=kind, keep_all=True).samples[0].fingerprint == fingerprint
        ), name


def test_typed_labels_are_counted_as_in_a_text_file(tmp_path):
    columns = {
        "tag": ["NA", None, "NA", "a", "a "],
        "code": ["7", "7", "8", "8", "9"],
        "real": [0.1 + 0.2, 0.3, 0.3, float("nan"), 7.0],
        "bytes": [b"\xff", b"\xfe", b"\xff", None, b"\xff"],
        "nested": [[1], [1, 2], [1], None, [2]],
    }
    pq.write_table(pa.table(columns), tmp_path / "t.parquet")
    found = {name: read(tmp_path / "t.parquet", column=name, kind="labels") for name in columns}
    assert {name: table.to_dict()[""] for name, table in found.items()} == {
        "tag": {"NA": 2, "a": 2},
        "code": {"7": 2, "8": 2, "9": 1},
        "real": {"0.30000000000000004": 1, "0.3": 2, "7": 1},
        "bytes": {"ff": 3, "fe": 1},
        "nested": {"[1]": 2, "[1, 2]": 1, "[2]": 1},
    }
    assert read(tmp_path / "t.parquet", column="code").to_dict() == found["code"].to_dict()
    assert "'NA' is text" in found["tag"].notes[-2]


def test_a_folder_that_is_not_plain_parquet_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("5\n")
    with pytest.raises(ValueError, match="not one of Parquet files"):
        read(tmp_path)
    (tmp_path / "_delta_log").mkdir()
    with pytest.raises(ValueError, match="Delta"):
        read(tmp_path)


def test_an_error_cell_in_excel_is_not_zero(tmp_path):
    frame = pd.DataFrame({"species": list("abcd"), "count": [5, "#REF!", 1, 2]})
    frame.to_excel(tmp_path / "t.xlsx", index=False, engine="openpyxl")
    with pytest.raises(ValueError, match="#REF!"):
        read(tmp_path / "t.xlsx")


def test_a_workbook_of_several_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx", engine="openpyxl") as book:
        for name, count in (("May", 1), ("June", 2)):
            frame = pd.DataFrame({"species": ["a", 7], "n": count})
            frame.to_excel(book, sheet_name=name, index=False)
    assert read(tmp_path / "t.xlsx", sheet="june").to_dict() == {"": {"a": 2, "7": 2}}
    with pytest.raises(Ambiguous, match=r"--sheet May.*\n.*--sheet June"):
        read(tmp_path / "t.xlsx")


def test_options_choose_among_a_format_s_samples():
    path = INPUTS / "hard/mothur.shared"
    assert read(path, column="C", ignore="Otu001").to_dict() == {
        "C": {"Otu002": 5, "Otu003": 1, "Otu005": 1, "Otu008": 2}
    }
    with pytest.raises(ValueError, match="no sample named 'D'"):
        read(path, column="D")
    with pytest.raises(ValueError, match="do not apply"):
        read(path, by="Group")


def test_a_cell_s_chains_make_one_clonotype():
    path = INPUTS / "saved/tenx_all_contigs.csv"
    assert read(path, column="cdr3").to_dict()[""]["CASAGF;CASBGF"] == 20
    assert read(path).labels is None  # another run numbers its clonotypes afresh


def test_only_an_artifact_of_counts_is_read(tmp_path):
    artifact(random_table(0, 5, 2), tmp_path / "t.qza", "FeatureTable[RelativeFrequency]")
    with pytest.raises(ValueError, match="RelativeFrequency"):
        read(tmp_path / "t.qza")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "h5py", None)
    with pytest.raises(ValueError, match=r"estimating-the-unseen\[biom\]"):
        read(INPUTS / "hard/table.qza")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{\n "a": 1\n}', "JSON"),
        ('[{"a": 1}]', "JSON"),
        ('{"matrix_type": "sparse", "data": []}', "not a valid BIOM"),
        (b"SQLite format 3\0", "SQLite"),
        (b"PK\x03\x04 cut short", "damaged zip"),
        (b"a" * 257 + b"ustar\0", "tar"),
        (">one\nACGTACGTACGT\n", "FASTA"),
        ("@one\nACGT\n+\nIIII\n", "FASTQ"),
        ("<html>\n<p>5\n", "HTML"),
        ("## METRICS CLASS\tDuplicationMetrics\n## HISTOGRAM\nBIN\tVALUE\n1.0\t1\n", "all_sets"),
        ("label\tGroup\tnumOtus\tOtu1\tOtu2\n0.03\tA\t2\t5\n", "lacks the OTUs"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_holds_no_counts_is_refused_by_name(saved, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(saved(content))


FRAME = pd.DataFrame({"A": [5, 1, 1], "B": [None, 2, 4]}, ["x", "y", "z"])
PRINTS = [Fingerprint({1: 2, 5: 1}), Fingerprint({2: 1, 4: 1})]


@pytest.mark.parametrize("samples_in", ["columns", "rows"])
@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame,
        lambda frame: frame.astype("Int64"),
        lambda frame: frame.astype(pd.SparseDtype(float)),
        lambda frame: frame.fillna(0).astype(pd.SparseDtype(int, 0)),
        lambda frame: frame.reset_index(),
        lambda frame: pa.Table.from_pandas(frame),
        lambda frame: pa.table(frame.reset_index().to_dict("list")),
    ],
)
def test_tables_in_memory(convert, samples_in):
    samples = named_samples(convert(FRAME.T if samples_in == "rows" else FRAME), samples_in)
    assert [(each.name, each.fingerprint) for each in samples] == list(
        zip("AB", PRINTS, strict=True)
    )


def test_a_sparse_matrix_a_mapping_and_a_table(saved):
    matrix = sparse.csr_matrix(FRAME.fillna(0).to_numpy())
    table = read(saved(FRAME.to_csv(index_label="species")))
    for data, samples_in in (
        (matrix, "columns"),
        (matrix.T, "rows"),
        (table, "rows"),
        (table.to_dict(), "rows"),
    ):
        assert [each.fingerprint for each in named_samples(data, samples_in)] == PRINTS


def test_a_bad_sample_in_memory_keeps_its_place():
    frame = FRAME.assign(C=[0.5, 1, 1], D=list("pqr"))
    problems = [each.problem for each in named_samples(frame)]
    assert problems[:2] == ["", ""] and "whole" in problems[2] and "'p'" in problems[3]
    with pytest.raises(ValueError, match="'D'; drop that column"):
        named_samples(frame, "rows")
    with pytest.raises(ValueError, match="not list"):
        named_samples([1, 2])


def test_importing_the_readers_loads_no_heavy_library():
    code = "import sys, unseen.io; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"pyarrow", "pandas"} & set(loaded.stdout.split())


def test_a_folder_as_spark_writes_it(tmp_path):
    """With its markers, escaped and null folders, and parts that disagree on an unused column."""
    parts = {
        "site=a%2Fb": {"species": ["x", "y"], "count": ["3", "1"], "note": [1, 2]},
        "site=__HIVE_DEFAULT_PARTITION__": {"species": ["x"], "count": ["9"], "note": ["wet"]},
    }
    for folder, columns in parts.items():
        (tmp_path / folder).mkdir()
        pq.write_table(pa.table(columns), tmp_path / folder / "part-0.snappy.parquet")
        (tmp_path / folder / ".part-0.snappy.parquet.crc").write_text("crc")
    (tmp_path / "_SUCCESS").touch()
    found = read(tmp_path, column="count", labels="species", by="site", missing="keep")
    assert found.to_dict() == {"a/b": {"x": 3, "y": 1}, "(missing)": {"x": 9}}


def test_a_column_that_cannot_be_text_stops_only_itself(tmp_path):
    days = pa.array([[10**8], [1], [2]], pa.list_(pa.int32())).cast(pa.list_(pa.date32()))
    pq.write_table(pa.table({"tag": list("aab"), "days": days}), tmp_path / "t.parquet")
    assert read(tmp_path / "t.parquet", column="tag").to_dict() == {"": {"a": 2, "b": 1}}
    with pytest.raises(ValueError, match="out of range"):
        read(tmp_path / "t.parquet", column="days")


def test_json_lines_of_mixed_types_count_as_their_csv_would(counts):
    text = '{"a": 7}\n{"a": "7"}\n{"a": 7.0, "b": [1]}\n{"a": null}\n{"a": "x", "b": 2}\n'
    assert counts(text, column="a", kind="labels") == {"": {"7": 3, "x": 1}}
    with pytest.raises(ValueError, match="not valid near"):
        counts(text + '{"a": \n', column="a", kind="labels")
