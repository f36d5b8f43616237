import csv
import io
import json
import math
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import matplotlib
import pandas as pd
import pytest
from matplotlib.axes import Axes

import unseen
from unseen import plots
from unseen.cli import main, output

INPUTS = Path(__file__).parent / "data/inputs"
TABLE = INPUTS / "otu_table_qiime.tsv"

COMMAND = [sys.executable, "-c", "from unseen.cli import main; main()"]

matplotlib.use("agg")


def test_the_command_gives_the_library_s_answer(answer):
    (row,) = answer("estimate", "-", "--draws", "1e2", stdin="count\n5\n3\n1\n1\n")
    entropy, distinct = unseen.entropy([5, 3, 1, 1]), unseen.distinct([5, 3, 1, 1], draws=100)
    assert [row[f"entropy{end}"] for end in ("", "_low", "_high")] == [
        entropy.value,
        entropy.low,
        entropy.high,
    ]
    assert [row[f"distinct{end}"] for end in ("", "_low", "_high")] == [
        distinct.value,
        distinct.low,
        distinct.high,
    ]
    assert (row["unit"], row["effective_elements"]) == ("bits", pytest.approx(2**entropy.value))


def test_a_data_frame_gives_the_command_s_rows(answer):
    frame = pd.read_csv(TABLE, sep="\t", skiprows=1, index_col=0).drop(columns="taxonomy")
    rows = unseen.summarize(frame, draws=150).astype(object)
    expected = answer("estimate", TABLE, "--draws", 150)
    assert rows.where(rows.notna(), None).to_dict("records") == expected


def test_a_method_leaves_what_it_does_not_estimate_null(answer):
    first, second = answer(
        "estimate", INPUTS / "label_count.csv", "--method", "jvhw", "--method", "chao1"
    )
    assert first["distinct"] is second["entropy"] is None
    assert second["distinct"] == pytest.approx(61 + 299 / 300 * 23**2 / 26)


def test_row_order_does_not_matter(answer):
    header, *rows = (INPUTS / "label_count.csv").read_text().splitlines()
    first = answer("estimate", "-", "--method", "unseen", stdin="\n".join([header, *rows]))
    random.Random(0).shuffle(rows)
    assert answer("estimate", "-", "--method", "unseen", stdin="\n".join([header, *rows])) == first


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        (["no_singletons.csv"], "too few singletons"),
        (["clonotypes_airr.tsv", "--column", "consensus_count"], "no singletons"),
        (["nearly_all_singletons.txt", "--kind", "fingerprint"], "almost no repeats"),
        (["two_counts.txt", "--kind", "counts"], "tiny sample"),
        (["label_count.csv", "--draws", "1e6"], "long extrapolation"),
    ],
)
def test_warnings(answer, arguments, warning):
    (row,) = answer("estimate", INPUTS / arguments[0], *arguments[1:])
    assert any(warning in each for each in row["warnings"])
    assert row["entropy"] > 0 and row["distinct_low"] >= row["observed"]


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        (["counts_per_line.txt", "--kind", "counts"], "one element per row"),
        (["clonotypes_airr.tsv"], "count in 'duplicate_count'"),
        (["raw_column_with_blanks.csv", "--column", "product"], "42 empty cells"),
        (["sites_in_rows_vegan.csv"], "samples in rows"),
        (["preseq_hist.txt", "--kind", "fingerprint"], "fingerprint"),
        (["jellyfish.histo"], "overflow"),
    ],
)
def test_it_says_how_a_file_was_read(run, arguments, note):
    assert note in run("estimate", INPUTS / arguments[0], *arguments[1:]).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["proportions.csv"], "proportions.csv: 0.235616 is not a whole number"),
        (["missing.csv"], "missing.csv: No such file"),
        (["label_count.csv", "--column", "x"], "'species', 'count'"),
        (["label_count.csv", "--population", "10"], "300 items were drawn"),
        (["label_count.csv", "--method", "best"], "choose from posterior"),
        (["label_count.csv", "--method", "bub"], "support"),
        (["label_count.csv", "--plot", "x.doc"], ".png"),
    ],
)
def test_errors_are_one_line(run, arguments, cause):
    result = run("estimate", INPUTS / arguments[0], *arguments[1:])
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("counts_per_line.txt", "Add one of:\n  --kind counts   # one element per row"),
        (
            "hard/site_elevation_m.csv",
            "  --ignore 'Elevation (m)'   # a table with samples in rows",
        ),
        ("hard/presence.csv", "only 0 and 1"),
    ],
)
@pytest.mark.parametrize("command", ["estimate", "distance"])
def test_a_question_shows_the_options_to_paste(run, command, file, line):
    result = run(command, INPUTS / file)
    assert (result.exit_code, result.stdout) == (1, "") and line in result.stderr


def test_a_question_shows_a_label_as_text(run, saved):
    result = run("estimate", saved("tag,count\na,5\ntotal \x1b[2J\x9b,2\n"))
    assert "--ignore" in result.stderr and not {"\x1b", "\x9b"} & set(result.stderr)


@pytest.mark.parametrize("command", main.commands)
def test_an_option_of_one_value_is_refused_two(run, command):
    parameters = [each for each in main.commands[command].params if each.opts[0].startswith("--")]
    single = [each.opts[0] for each in parameters if not (each.multiple or each.is_flag)]
    assert "--format" in single
    for option in single:
        result = run(command, TABLE, option, "1", f"{option}=2")
        assert result.exit_code == 2 and f"{option} takes one value" in result.stderr


def test_a_plot_never_overwrites_an_input(run, saved, tmp_path):
    path = saved("5\n3\n1\n", "counts.svg")
    (tmp_path / "link.svg").symlink_to(path)
    result = run("estimate", path, "--plot", tmp_path / "link.svg")
    assert "overwrite" in result.stderr and path.read_text() == "5\n3\n1\n"


def test_a_stream_takes_the_options_for_labels(run, answer):
    text = "p;q\na;x\na;y\nNA;x\nb;x\nb;y\n"
    assert "--missing skip" in run("stream", "--column", "p", stdin=text).stderr
    found = answer("stream", "--column", "p", "--column", "q", "--missing", "skip", stdin=text)
    assert (found["draws"], found["entropy"]) == (5, pytest.approx(math.log2(5)))


@pytest.mark.parametrize(
    "arguments",
    [["uniq_c.txt"], ["label_count.csv"], ["label_count.csv", "--column", "1"]],
)
def test_a_stream_refuses_a_file_of_counts(run, arguments):
    result = run("stream", INPUTS / arguments[0], *arguments[1:])
    assert result.exit_code == 1 and "it holds counts" in result.stderr


def test_a_stream_says_how_it_was_read_and_can_take_any_line_as_a_label(run):
    result = run("stream", INPUTS / "uniq_c.txt", "--delimiter", "none", "--format", "json")
    assert json.loads(result.stdout)["draws"] == 179 and "read as" in result.stderr


def test_a_method_with_only_a_curve_gives_the_draws_needed(answer, run):
    options = "-", "--kind", "counts", "--method", "good_toulmin"
    (row,) = answer("estimate", *options, "--distinct", 5, stdin="5\n3\n1\n1\n1\n1\n")
    exact = unseen.fit([5, 3, 1, 1, 1, 1], "good_toulmin").draws_needed(distinct=5)
    assert (row["draws_needed"], row["distinct"]) == (exact.value, None)
    assert "only for the count in a number of draws" in run("estimate", *options, stdin="1").stderr


def test_a_far_target_is_a_long_extrapolation(answer):
    near, far = (
        answer("estimate", INPUTS / "label_count.csv", "--coverage", target)[0]["warnings"]
        for target in (0.95, 1 - 1e-9)
    )
    assert near == [] and far[0].startswith("long extrapolation")


def test_closed_stdin_is_an_error():
    done = subprocess.run(
        [*COMMAND, "estimate", "-"], preexec_fn=lambda: os.close(0), capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (1, "Error: stdin: it is closed\n")


def test_ctrl_c_stops_a_count():
    """The labels go on for a gigabyte, so the pipe breaks only if the signal is heard."""
    with subprocess.Popen(
        [*COMMAND, "estimate", "-", "--kind", "labels"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        bufsize=0,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        megabyte = b"oak\nash\n" * 125_000
        process.stdin.writelines([megabyte] * 20)
        process.send_signal(signal.SIGINT)
        with pytest.raises(BrokenPipeError):
            process.stdin.writelines([megabyte] * 1000)
        assert process.wait() == 1 and process.stderr.read().split()[-1] == b"Aborted!"


def test_compiled_loops_need_no_writable_cache():
    nowhere = "from numba.core.caching import CacheImpl; CacheImpl._locator_classes = []; "
    options = ["--method", "digamma", "--independent", "--support", "2", "--format", "json"]
    done = subprocess.run(
        [*COMMAND[:2], nowhere + COMMAND[2], "stream", *options],
        input="\n".join(random.Random(0).choices("ab", k=50_000)),
        capture_output=True,
        text=True,
    )
    assert json.loads(done.stdout)["entropy"] == pytest.approx(1, abs=0.2)


def test_a_bad_file_or_sample_does_not_lose_the_others(run, answer, saved):
    result = run("estimate", INPUTS / "proportions.csv", INPUTS / "label_count.csv")
    assert result.exit_code == 1 and "label_count.csv" in result.stdout
    good, empty = answer("estimate", saved("otu,A,B\nx,3,0\ny,1,0\n"))
    assert (good["draws"], empty["entropy"]) == (4, None) and "empty" in empty["warnings"][0]


def test_names_stay_text(run, saved, tmp_path):
    table = saved("otu,=1+1,$\\bad{$,_\x1b[2J\nx,3,1,2\ny,1,2,2\n")
    rows = csv.DictReader(io.StringIO(run("estimate", table, "--format", "csv").stdout))
    assert [row["sample"] for row in rows] == ["'=1+1", "$\\bad{$", "_\\x1b[2J"]
    result = run("estimate", table, "--plot", tmp_path / "plot.svg")
    assert "\\x1b[2J" in result.stdout and "$\\bad{" in (tmp_path / "plot.svg").read_text().replace(
        "\\$", "$"
    )


def test_distance_matches_by_label(answer, saved):
    first, second = saved("a,3\nb,1\n", "1.csv"), saved("c,1\na,1\n", "2.csv")
    assert answer("distance", first, second, "--method", "naive")["distance"] == 0.5
    assert (
        answer("distance", first, second)["distance"]
        == unseen.distance({"a": 3, "b": 1}, {"a": 1, "c": 1}).value
    )


def test_a_table_gives_a_matrix(answer, saved):
    found = answer("distance", saved("otu,A,B,C\nx,3,1,0\ny,1,0,2\nz,0,1,0\n"), "--method", "naive")
    assert found["distance"] == [[0, 0.5, 0.75], [0.5, 0, 1], [0.75, 1, 0]]


def test_distance_needs_labels(run):
    result = run("distance", *[INPUTS / "two_counts.txt"] * 2, "--kind", "counts")
    assert "its counts have no labels" in result.stderr


@pytest.mark.parametrize("plot", [plots.fingerprint, plots.histogram, plots.accumulation])
@pytest.mark.parametrize(
    "samples", [[1], {"a": 9, "b": 1}, pd.DataFrame({"x": [5, 1], "y": [900, None]})]
)
def test_plots_return_labelled_axes(plot, samples):
    axes = plot(samples)
    assert isinstance(axes, Axes) and axes.get_xlabel() and axes.get_ylabel()
    assert len(axes.get_legend_handles_labels()[1]) == (
        2 if isinstance(samples, pd.DataFrame) else 1
    )
    matplotlib.pyplot.close(axes.figure)


def test_a_default_run_loads_no_heavy_library():
    others = "r_draws_na.csv", "tenx_all_contigs.csv", "pandas_table.parquet", "biom_json.biom"
    files = [TABLE, *(INPUTS / "saved" / name for name in others)]
    code = (
        "import sys; from unseen.cli import main;"
        "main(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code, "estimate", *files], capture_output=True, text=True, check=True
    )
    assert not {"cvxpy", "pandas", "matplotlib", "numba", "scipy.stats"} & set(
        loaded.stdout.split()
    )


def test_progress_shows_only_for_a_task_that_takes_a_while(monkeypatch, capsys):
    with output.progress("quick", 2, "fits"):
        pass
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(output, "TERMINAL_INTERVAL", 0.01)
    monkeypatch.setattr(output, "LOG_INTERVAL", 0.01)
    shown, deadline = "", time.monotonic() + 30
    with output.progress("slow \x1b[2J", 5, "fits") as progress:
        assert list(progress.counting("abc")) == ["a", "b", "c"]
        while "3/5" not in shown and time.monotonic() < deadline:
            time.sleep(0.01)
            shown += capsys.readouterr().err
    assert "slow \\x1b[2J" in shown and "3/5" in shown
