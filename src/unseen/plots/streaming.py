"""The constant-space figures."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from unseen.plots import style
from unseen.plots.curves import finished, groups, lines, title
from unseen.streaming.schedules import stated_bound


def streaming(
    error: pd.DataFrame, memory: pd.DataFrame, order: pd.DataFrame, needed: pd.DataFrame
) -> Figure:
    parts, target = groups(error, "distribution"), needed["target"].iloc[0]
    figure, grid = style.panels(-(-(len(parts) + 3) // 3), 3, size=(3.9, 3))
    for axes, (name, part) in zip(grid.flat, parts, strict=False):
        lines(axes, part, "draws", "rmse")
        rule = f"Target, {target:.2g} bits"
        axes.axhline(target, color=style.BLACK, linewidth=0.9, label=rule)
        axes.set(xscale="log", yscale="log", xlabel="Draws", ylabel="RMSE (bits)")
        title(axes, name)
    for axes in grid.flat[len(parts) + 3 :]:
        axes.remove()
    first, second, third = grid.flat[len(parts) : len(parts) + 3]
    _needed(first, needed)
    _memory(second, memory)
    _order(third, order)
    return finished(figure)


def growth(table: pd.DataFrame) -> Figure:
    """Each faint line grows as the estimator's stated bound, from its first measured point."""
    figure, grid = style.panels(1, 2, size=(4.6, 3.4))
    labels = {"support": "Support size n (elements)", "target": "Target RMSE (bits)"}
    for axes, (varied, part) in zip(grid.flat, groups(table, "varied"), strict=True):
        lines(axes, part, varied, "draws")
        for estimator, curve in groups(part.dropna(), "estimator"):
            bound = stated_bound(estimator, curve["support"], curve["target"] * math.log(2))
            look = style.style(estimator, label=None, marker="", linestyle="-", alpha=0.25)
            axes.plot(curve[varied], bound / bound.iloc[0] * curve["draws"].iloc[0], **look)
        axes.set(xscale="log", yscale="log", xlabel=labels[varied], ylabel="Draws needed")
        first = part.iloc[0]
        fixed = f"n = {first['support']:,}" if varied == "target" else f"{first['target']:.2g} bits"
        title(axes, f"{first['distribution']}, {fixed}; faint: the stated bounds")
    return finished(figure)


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
    title(axes, "With one lane")


def _memory(axes: Axes, table: pd.DataFrame) -> None:
    lines(axes, table, "lanes", "draws")
    axes.set(
        xscale="log",
        yscale="log",
        xlabel="Memory (lanes; for unseen, counts)",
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
    axes.axhline(
        table["truth"].iloc[0], color=style.BLACK, linewidth=0.9, dashes=(6, 3), label="Truth"
    )
    axes.set_xticks(range(len(orders)), orders)
    axes.set(xlabel="Order of the file", ylabel="Entropy (bits), 95% interval")
    title(axes, "One file in three orders")
