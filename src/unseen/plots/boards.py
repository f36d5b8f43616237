"""The leaderboard, and the coverage of intervals. Each figure is drawn from a table."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from unseen.plots import style
from unseen.plots.curves import finished, groups

ROW = 0.19  # inches
SHOWN_GAINS = (0.3, 12)  # an interval from two or three sources can run far past these


def leaderboard(table: pd.DataFrame) -> Figure:
    """A row for each group of subjects, with its best rival in that rival's own style."""
    tasks = groups(table[table["best_rival"] & (table["group"] != "all")], "task")
    columns = max(1, min(3, len(tasks)))
    rows = [tasks[start : start + columns] for start in range(0, len(tasks), columns)] or [[]]
    heights = [max((len(part) for _, part in row), default=0) + 1 for row in rows]
    size = 4.2, ROW * np.mean(heights) + 0.6
    figure, grid = style.panels(len(rows), columns, size=size, height_ratios=heights)
    for axes, (task, part) in zip(grid.flat, tasks, strict=False):
        for place, row in enumerate(part.itertuples()):
            look = style.style(row.estimator, linestyle="", markersize=5.5)
            axes.hlines(place, row.gain_low, row.gain_high, look["color"], linewidth=1)
            axes.plot(np.clip(row.gain, *SHOWN_GAINS), place, clip_on=False, **look)
        names = (f"{row.group.replace('_', ' ')} ({row.sources})" for row in part.itertuples())
        _name_rows(axes, list(map(style.literal, names)))
        axes.axvline(1, color=style.BLACK, linewidth=0.9)
        axes.set(xscale="log", xlim=SHOWN_GAINS)
        axes.set_title(_title(task), fontsize=10)
    for axes in grid.flat[len(tasks) :]:
        axes.remove()
    figure.supxlabel(
        "Best rival's RMSE over the chosen estimator's, with 95% interval (sources in brackets)",
        fontsize=10,
    )
    return finished(figure)


def coverage(table: pd.DataFrame) -> Figure:
    tasks = groups(table, "task")
    figure, grid = style.panels(1, 2, size=(5, 1.5 * ROW * len(tasks) + 0.9), sharey=True)
    left, right = grid[0]
    for place, (_, part) in enumerate(tasks):
        offsets = np.linspace(-0.3, 0.3, len(part) + 2)[1:-1]
        for offset, row in zip(offsets, part.itertuples(), strict=True):
            look = style.style(row.estimator, linestyle="", markersize=5)
            left.plot(100 * row.coverage, place + offset, **look)
            right.plot(row.relative_width, place + offset, **look)
    _name_rows(left, [_title(task) for task, _ in tasks])
    left.axvline(95, color=style.BLACK, linewidth=0.9)
    right.axvline(1, color=style.BLACK, linewidth=0.9)
    left.set(xlabel="95% intervals that held the truth (%)")
    right.set(xscale="log", xlabel="Median width / width of ±1.96 RMSE")
    return finished(figure)


def _title(task: str) -> str:
    return style.literal(task[0].upper() + task[1:])


def _name_rows(axes: Axes, labels: list[str]) -> None:
    axes.set_yticks(range(len(labels)), labels, fontsize=8)
    axes.set_ylim(len(labels) - 0.4, -0.6)
