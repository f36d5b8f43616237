"""The files under data/inputs, each against the reading in its folder's expected.csv."""

import csv
import gzip
import shlex
from pathlib import Path

import pytest

from unseen.io import read

INPUTS = Path(__file__).parent / "data/inputs"
FACTS = ("draws", "observed", "singletons", "doubletons")
OPTIONS = {
    "raw_column_with_blanks.csv": {"column": "product"},
    "counts_per_line.txt": {"kind": "counts"},
    "two_counts.txt": {"kind": "counts"},
    "preseq_hist.txt": {"kind": "fingerprint"},
    "nearly_all_singletons.txt": {"kind": "fingerprint"},
}
VARIANTS = {
    "as it is": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n", 5) + "  \n\n").encode(),
    "title": lambda text: f"Survey of May 2024\n\n{text}".encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}
DIALECTS = {
    "semicolons": {"delimiter": ";"},
    "tabs": {"delimiter": "\t"},
    "all quoted": {"quoting": csv.QUOTE_ALL},
}


def expected(folder):
    text = (INPUTS / folder / "expected.csv").read_text(encoding="utf-8")
    return [
        row | {"path": INPUTS / folder / row["file"]} for row in csv.DictReader(text.splitlines())
    ]


ACCEPTED = [row for row in expected(".") if row["draws"]]
HARDER = expected("hard") + expected("saved") + expected("failing")


def facts(path, row):
    options = {"column": row["sample"]} if "airr" in row["file"] else OPTIONS.get(row["file"], {})
    (sample,) = (each for each in read(path, **options).samples if each.name in ("", row["sample"]))
    return [str(getattr(sample.fingerprint, fact)) for fact in FACTS]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("row", ACCEPTED, ids=lambda row: f"{row['file']}-{row['sample']}")
def test_each_kind_of_file_however_it_is_saved(saved, row, variant):
    path = saved(VARIANTS[variant](row["path"].read_text()), row["file"])
    assert facts(path, row) == [row[fact] for fact in FACTS]


@pytest.mark.parametrize("pad", ["", "  "])
@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    "row", [row for row in ACCEPTED if row["file"].endswith("sv")], ids=lambda row: row["file"]
)
def test_each_table_in_another_dialect(tmp_path, row, dialect, pad):
    lines = row["path"].read_text().splitlines()
    rows = csv.reader(lines, delimiter="\t" if row["file"].endswith("tsv") else ",")
    with (tmp_path / "table.csv").open("w", newline="") as file:
        csv.writer(file, **DIALECTS[dialect]).writerows(
            [pad + cell + pad for cell in cells] for cells in rows
        )
    assert facts(tmp_path / "table.csv", row) == [row[fact] for fact in FACTS]


@pytest.mark.parametrize("row", HARDER, ids=lambda row: row["file"])
def test_it_is_read_right_or_an_offered_option_reads_it_right(run, row):
    """A question's readings are pasted as they are printed, for at most two questions in a row."""

    def attempt(*more):
        options = *shlex.split(row["options"]), *more, "--format", "csv", "--method", "naive"
        result = run("estimate", row["path"], *options, "--confidence", 0)
        samples = csv.DictReader(result.stdout.splitlines())
        found = " ".join(f"{each['draws']}:{each['observed']}" for each in samples if each["draws"])
        assert result.exit_code == (0 if found else 1)
        lines = [line for line in result.stderr.splitlines() if line.startswith("  --")]
        assert len(lines) <= 5
        return found, [[*more, *shlex.split(line, comments=True)] for line in lines]

    found, offered = attempt()
    if found:
        assert found == row["draws:observed"] and "read" in row["outcome"]
    elif not offered:
        assert "refuse" in row["outcome"]
    elif row["file"] != "page_sample.csv":  # which must not be answered until it is explained
        assert "ask" in row["outcome"]
        first = [attempt(*options) for options in offered]
        second = [attempt(*options) for _, further in first for options in further]
        assert row["draws:observed"] in [found for found, _ in first + second]
