"""Curves, equal coverage, the draws needed and tables of distances, through the command."""

import io
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest
from strategies import GIRDLED

import unseen
from unseen import plots

TABLE = Path(__file__).parent / "data/inputs/otu_table_qiime.tsv"
SPIDERS = "\n".join(map(str, ["count", *GIRDLED]))
FIT = unseen.fit(GIRDLED)

matplotlib.use("agg")


def test_the_curve_is_the_library_s(run):
    printed = run("curve", "-", "--order", 0, "--order", 2, "--format", "csv", stdin=SPIDERS).stdout
    expected = FIT.curve(orders=(0, 2))
    expected.insert(0, "sample", "stdin")
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(printed)), expected)


@pytest.mark.parametrize(
    ("options", "draws"),
    [
        (["--draws", "1e3", "--draws", "50"], [50, 1000]),
        (["--step", "100", "--up-to", "450"], [100, 200, 300, 400]),
        (["--coverage", "0.9"], [FIT.draws_needed(coverage=0.9).value]),
    ],
)
def test_the_points_of_a_curve(answer, options, draws):
    assert [row["draws"] for row in answer("curve", "-", *options, stdin=SPIDERS)] == draws


def test_inext_s_own_curve(answer):
    rows = answer("curve", "-", "--method", "inext", "--draws", 84, "--draws", 336, stdin=SPIDERS)
    assert [row["value"] for row in rows] == pytest.approx([18.912, 34.731], abs=5e-4)


def test_equal_coverage(answer):
    (row,) = answer("estimate", "-", "--coverage", 0.97, stdin=SPIDERS)
    needed = FIT.draws_needed(coverage=0.97)
    assert (row["draws_needed"], row["draws_needed_low"]) == (needed.value, needed.low)
    assert row["distinct_low"] < row["distinct"] == FIT.distinct(needed.value).value
    assert row["effective_elements_high"] == pytest.approx(2 ** FIT.entropy().high)


@pytest.mark.parametrize(
    ("target", "words"), [(80, "may be out of reach"), (5000, "seems to be out")]
)
def test_a_target_out_of_reach_is_said_in_words(run, answer, target, words):
    assert words in run("estimate", "-", "--distinct", target, stdin=SPIDERS).stderr
    assert (
        answer("estimate", "-", "--distinct", target, stdin=SPIDERS)[0]["draws_needed_high"] is None
    )


def test_unequal_depths_suggest_equal_coverage(run):
    assert "--coverage 0.82" in run("estimate", TABLE).stderr


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([6, 2], "nothing in the sample points"),
        ([2, 4] * 20, "multiple of 2"),
        ([2] * 30 + [3], "were put back"),
    ],
)
def test_a_warning_about_singletons_claims_only_what_the_data_show(counts, words):
    (warnings,) = unseen.summarize({"a": counts})["warnings"]
    assert words in " ".join(warnings) and "probably" not in " ".join(warnings)


def test_a_plotted_curve_is_solid_then_dashed_and_marks_the_sample():
    curve = FIT.curve()
    solid, dashed = plots.diversity_curves({"spiders": GIRDLED}).axes[0].lines[:2]
    assert (solid.get_linestyle(), dashed.get_linestyle()) == ("-", "--")
    assert solid.get_xydata()[solid.get_markevery()].tolist() == [[168, pytest.approx(26)]]
    assert np.r_[solid.get_ydata(), dashed.get_ydata()[1:]] == pytest.approx(curve["value"])
    axes = plots.accumulation(GIRDLED, draws=400)
    assert axes.lines[1].get_xydata()[-1] == pytest.approx([400, FIT.distinct(400).value])
    matplotlib.pyplot.close(axes.figure)


@pytest.mark.parametrize("command", [["curve", "--against", "coverage"], ["distance"]])
def test_a_figure_names_the_samples(run, tmp_path, command):
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        assert run(*command, TABLE, "--plot", tmp_path / "a.svg").exit_code == 0
    assert ">Pond.C<" in (tmp_path / "a.svg").read_text()


def test_a_square_tsv_and_the_long_form_agree_with_the_library(run, answer):
    expected = unseen.distances(unseen.read(TABLE), metric="hellinger")
    text = run("distance", TABLE, "--metric", "hellinger", "--format", "tsv").stdout
    assert text.startswith("\tSoil.A\tSoil.B\tPond.C\nSoil.A\t0.0\t")
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(text), sep="\t", index_col=0), expected)
    rows = answer("distance", TABLE, "--metric", "hellinger", "--long")
    assert len(rows) == 3
    for row in rows:
        assert row["distance_low"] <= row["distance"] < row["distance_high"]
        assert row["distance"] == expected.loc[row["sample_a"], row["sample_b"]]


def test_any_number_of_files(answer, saved):
    files = [
        saved(text, f"{n}.csv") for n, text in enumerate(["x,3\ny,1\n", "z,1\nx,1\n", "y,2\n"])
    ]
    found = answer("distance", *files, "--method", "naive")
    assert found["distance"] == [[0, 0.5, 0.75], [0.5, 0, 1], [0.75, 1, 0]]


def test_a_heat_map_shows_the_library_s_table():
    table = unseen.distances(unseen.read(TABLE))
    axes = plots.heat_map(table).axes[0]
    shown = [label.get_text() for label in axes.get_xticklabels()]
    assert sorted(shown) == sorted(table)
    assert axes.images[0].get_array().tolist() == table.loc[shown, shown].to_numpy().tolist()


def test_a_heat_map_puts_similar_samples_side_by_side():
    places = np.array([0.0, 0.9, 0.1, 1.0, 0.3, 0.7])
    table = pd.DataFrame(abs(places - places[:, None]), columns=places)
    shown = [float(each.get_text()) for each in plots.heat_map(table).axes[0].get_xticklabels()]
    assert shown in (sorted(places), sorted(places, reverse=True))


def test_each_of_many_curves_has_its_own_look_and_name():
    samples = {f"plot {n}": [n + 2, 3, 1, 1] for n in range(34)}
    figure = plots.diversity_curves(samples, orders=[0], method="inext", confidence=None)
    legend = figure.legends[0]
    assert [text.get_text() for text in legend.get_texts()] == list(samples)
    assert len({(line.get_color(), line.get_marker()) for line in legend.get_lines()}) == 34


@pytest.mark.parametrize(
    ("sample", "population"),
    [
        (GIRDLED, 400),
        (unseen.Ordered(np.repeat(np.arange(26), GIRDLED)), None),
        (unseen.Incidence(GIRDLED, 50), None),
    ],
)
def test_a_row_s_coverage_is_the_one_that_its_curve_has(sample, population):
    (found,) = unseen.summarize({"a": sample}, population=population)["coverage"]
    assert found == pytest.approx(unseen.fit(sample, population=population).coverage().value)
