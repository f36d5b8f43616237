"""The studies' figures, for settings other than the shipped config's."""

import itertools

import pandas as pd
import pytest

from unseen.suite.figures import boards, paper, rivals


def table_of(**axes):
    return pd.DataFrame(itertools.product(*axes.values()), columns=list(axes))


@pytest.mark.parametrize(
    ("name", "rmse", "top"), [("Unif", 0.2, 1), ("New", 0.2, 1.5), ("New", 4, 6)]
)
def test_figure_1_has_the_paper_s_axes_unless_they_would_be_blank(name, rmse, top):
    table = table_of(distribution=[name], support=[9], draws=[1, 2], estimator=["naive"])
    (axes,) = paper.figure1(table.assign(rmse=rmse)).axes
    assert axes.get_ylim() == (0, top)


def test_figure_2_has_a_panel_for_each_metric():
    table = table_of(metric=["total_variation", "hellinger"], draws=[1, 2], estimator=["naive"])
    table = table.assign(distribution="P", support=9, truth=0.5, bias=0.1, sd=0.1, rmse=0.1)
    first, second = paper.figure2(table).axes
    assert "variation" in first.get_ylabel() and "Hellinger" in second.get_ylabel()


def test_power_has_a_panel_for_each_support():
    table = table_of(support=[50, 500], draws=[1, 2], estimator=["chi_squared"])
    table = table.assign(distribution="P", distance=0.1, level=0.05, mean=[0.1, 0.2, 0.3, 0.4])
    curves = [axes.lines[0].get_ydata().tolist() for axes in rivals.power(table).axes]
    assert curves == [[10, 20], [30, 40]]


def test_a_gain_beyond_the_axis_is_written_out():
    table = pd.DataFrame({"group": ["a", "b", "c"], "gain": [0.17, 2, 140]})
    table = table.assign(gain_low=0.1, gain_high=200, sources=2, best_rival=True)
    (axes,) = boards.leaderboard(table.assign(task="t", estimator="naive", ranked="posterior")).axes
    assert [text.get_text() for text in axes.texts] == ["← 0.17", "140 →"]
