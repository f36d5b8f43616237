"""The constant-space figures."""

import math
import string

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from unseen.plots import style
from unseen.streaming.schedules import stated_bound
from unseen.suite.figures.panels import finished, groups, lines, title, truth_line


def streaming(
    error: pd.DataFrame, memory: pd.DataFrame, order: pd.DataFrame, needed: pd.DataFrame
) -> Figure:
    parts, target = groups(error, "distribution"), needed["target"].iloc[0]
    figure, panels = style.wrapped_panels(len(parts) + 3, 3, size=(3.9, 3))
    *errors, first, second, third = panels
    for axes, (name, part) in zip(errors, parts, strict=True):
        if axes is not errors[0]:
            axes.sharey(errors[0])
        lines(axes, part, "draws", "rmse")
        rule = f"Target, {target:.2g} bits"
        axes.axhline(target, color=style.BLACK, linewidth=0.9, label=rule)
        axes.set(xscale="log", yscale="log", xlabel="Draws", ylabel="RMSE (bits)")
        title(axes, name)
    _needed(first, needed)
    _memory(second, memory)
    _order(third, order)
    for letter, axes in zip(string.ascii_lowercase, panels, strict=False):
        axes.set_title(letter, loc="left", fontweight="bold", fontsize=10)
    return finished(figure)


def growth(table: pd.DataFrame) -> Figure:
    """Each thin line grows as the estimator's stated bound, from its first measured point."""
    figure, grid = style.panels(1, 2, size=(4.6, 3.4))
    labels = {"support": "Support size n (elements)", "target": "Target RMSE (bits)"}
    for axes, (varied, part) in zip(grid.flat, groups(table, "varied"), strict=True):
        lines(axes, part, varied, "draws")
        for estimator, curve in groups(part.dropna(), "estimator"):
            bound = stated_bound(estimator, curve["support"], curve["target"] * math.log(2))
            look = style.style(
                estimator, label=None, marker="", linestyle="-", alpha=0.4, linewidth=0.8
            )
            axes.plot(curve[varied], bound / bound.iloc[0] * curve["draws"].iloc[0], **look)
        axes.set(xscale="log", yscale="log", xlabel=labels[varied], ylabel="Draws needed")
        first = part.iloc[0]
        fixed = f"n = {first['support']:,}" if varied == "target" else f"{first['target']:.2g} bits"
        title(axes, f"{first['distribution']}, {fixed}; thin: the stated bounds")
    finished(figure)
    targets = table["target"].unique()
    grid[0, 1].set_xticks(targets, [f"{each:.2g}" for each in targets])
    return figure


def _needed(axes: Axes, table: pd.DataFrame) -> None:
    names = list(table["distribution"].unique())
    for number, (estimator, rows) in enumerate(groups(table, "estimator")):
        places = rows["distribution"].map(names.index) + 0.09 * (number - 3)
        axes.plot(
            places,
            rows["draws"],
            **style.style(estimator, linestyle="", markersize=6, label=None),
        )
    axes.set_xticks(range(len(names)), map(style.literal, names))
    axes.set(yscale="log", xlabel="Distribution", ylabel="Draws to reach the target")
    title(axes, "In the least memory: one round at a time")


def _memory(axes: Axes, table: pd.DataFrame) -> None:
    lines(axes, table, "lanes", "draws")
    axes.set(
        xscale="log",
        yscale="log",
        xlabel="Memory: rounds run at once\n(for Algorithm 1, counts kept)",
        ylabel="Draws to reach the target",
    )
    title(axes, f"{table['distribution'].iloc[0]}, with more memory")


def _order(axes: Axes, table: pd.DataFrame) -> None:
    orders = list(table["order"].unique())
    for number, (estimator, rows) in enumerate(groups(table, "estimator")):
        look = style.style(estimator, linestyle="", markersize=5)
        reach = rows["entropy"] - rows["low"], rows["high"] - rows["entropy"]
        places = rows["order"].map(orders.index) + 0.2 * number - 0.1
        axes.errorbar(places, rows["entropy"], reach, capsize=5, **look)
    truth_line(axes, table)
    axes.set_xticks(range(len(orders)), orders)
    axes.set(xlabel="Order of the file", ylabel="Entropy (bits), 95% interval")
    title(axes, "One file in three orders")
