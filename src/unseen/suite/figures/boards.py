"""The leaderboard, and the coverage of intervals. Each figure is drawn from a table."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from unseen.plots import style
from unseen.suite.figures.panels import finished, groups

COLUMNS = 3
ROW = 0.19  # inches
SHOWN_GAINS = (0.3, 12)  # an interval from two or three sources can run far past these
MISSES = [0, 1, 2, 5, 10, 20, 50, 100]  # the ticks, in %. The axis is linear up to the second.


def leaderboard(table: pd.DataFrame) -> Figure:
    """A row for each group of subjects, with its best rival in that rival's own style."""
    tasks = groups(table[table["best_rival"] & (table["group"] != "all")], "task")
    rows = [tasks[start : start + COLUMNS] for start in range(0, len(tasks), COLUMNS)] or [[]]
    heights = [max((len(part) for _, part in row), default=0) + 1 for row in rows]
    size = 4.4, ROW * np.mean(heights) + 0.6
    figure, panels = style.wrapped_panels(len(tasks), COLUMNS, size=size, height_ratios=heights)
    ranked = table["ranked"].iloc[0] if len(table) else "the chosen estimator"
    for axes, (task, part) in zip(panels, tasks, strict=True):
        for place, row in enumerate(part.itertuples()):
            look = style.style(row.estimator, linestyle="", markersize=5.5)
            axes.hlines(place, row.gain_low, row.gain_high, look["color"], linewidth=1)
            shown = np.clip(row.gain, *SHOWN_GAINS)
            axes.plot(shown, place, clip_on=False, **look)
            if shown != row.gain:
                _point_beyond(axes, row.gain, shown, place)
        names = [_title(f"{row.group} ({row.sources})") for row in part.itertuples()]
        axes.set_yticks(range(len(names)), names, fontsize=8)
        axes.axvline(1, color=style.BLACK, linewidth=0.9)
        axes.set(xscale="log", xlim=SHOWN_GAINS, ylim=(len(names) - 0.4, -0.6))
        axes.set_title(_title(task), fontsize=10)
        if (own := part["ranked"].iloc[0]) != ranked:
            axes.set_xlabel(f"Over {style.style(own)['label']}", fontsize=8)
    figure.supxlabel(
        f"Best rival's RMSE over that of {style.style(ranked)['label']}, with 95% interval "
        "(sources in brackets)",
        fontsize=10,
    )
    return finished(figure)


def _point_beyond(axes: Axes, gain: float, edge: float, place: int) -> None:
    is_low = gain < edge
    axes.annotate(
        f"← {gain:.2g}" if is_low else f"{gain:,.0f} →",
        (edge, place),
        xytext=(6 if is_low else -6, 0),
        textcoords="offset points",
        ha="left" if is_low else "right",
        va="center",
        fontsize=7,
        bbox={"color": "white", "pad": 0.5},
    )


def coverage(table: pd.DataFrame) -> Figure:
    """A band for each task, in which each estimator has a line to itself."""
    tasks = groups(table, "task")
    edges = np.cumsum([0] + [len(part) + 1 for _, part in tasks])
    figure, grid = style.panels(1, 2, size=(5, ROW / 2 * edges[-1] + 0.9), sharey=True)
    left, right = grid[0]
    for top, (_, part) in zip(edges, tasks, strict=False):
        for place, row in enumerate(part.itertuples(), int(top) + 1):
            look = style.style(row.estimator, linestyle="", markersize=5)
            left.plot(100 * (1 - row.coverage), place, clip_on=False, **look)
            right.plot(row.relative_width, place, **look)
    for axes, ideal in ((left, 5), (right, 1)):
        axes.axvline(ideal, color=style.BLACK, linewidth=0.9, zorder=1)
        axes.grid(False, axis="y")
        axes.tick_params(axis="y", length=0)
        for top, bottom in zip(edges[::2], edges[1::2], strict=False):
            axes.axhspan(top, bottom, color="0.96", zorder=0)
    middles = (edges[:-1] + edges[1:]) / 2
    left.set_yticks(middles, [_title(task) for task, _ in tasks], fontsize=8)
    left.set_xscale("symlog", linthresh=MISSES[1], linscale=0.3)
    left.set(xticks=MISSES, xlim=(0, 100), ylim=(max(edges[-1], 1), 0))
    left.set(xlabel="95% intervals that missed the truth (%)")
    right.set(xscale="log", xlabel="Median width / width of ±1.96 RMSE")
    return finished(figure)


def _title(name: str) -> str:
    return style.literal(name[0].upper() + name[1:].replace("_", " "))
