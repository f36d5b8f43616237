"""The posterior estimator beside its rivals. Each figure is drawn from a table."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from unseen.plots import style
from unseen.suite.figures.panels import finished, groups, lines, log_panels, middle_support, title
from unseen.suite.figures.paper import ORDERS

LINEAR_PERCENT = 0.1  # an axis that must show 0 is linear below this
HALF_AN_ELEMENT = 0.5  # a smaller error counts as this, for 0 has no logarithm


def comparison(table: pd.DataFrame) -> Figure:
    labels = "Sample size (draws)", "RMSE (bits)"
    return finished(log_panels(_singly(table), "draws", "rmse", labels)[0])


def extrapolation(table: pd.DataFrame) -> Figure:
    """Over the sample sizes, the geometric mean of the relative error at each multiple."""
    means = _means(_relative(_singly(table)), ["distribution", "support", "estimator", "multiple"])
    labels = "Multiple of the sample", "Relative RMSE (%),\nmean over sample sizes"
    return finished(log_panels(means, "multiple", "percent", labels)[0])


def finite(table: pd.DataFrame) -> Figure:
    labels = "Share of the population sampled", f"Relative RMSE (%),\nlinear below {LINEAR_PERCENT}"
    figure, panels = log_panels(_relative(_singly(table)), "share", "percent", labels, y_log=False)
    for axes in panels:
        axes.set_yscale("symlog", linthresh=LINEAR_PERCENT, linscale=0.5)
        axes.set_ylim(-LINEAR_PERCENT / 3, 1.5 * axes.dataLim.ymax + LINEAR_PERCENT)
    return finished(figure)


def diversity(table: pd.DataFrame) -> Figure:
    """The median, over populations and sample sizes, of each cell's median error."""
    parts = groups(table, "property")
    figure, grid = style.panels(1, 1, size=(7, 0.5 * len(parts) + 0.6))
    axes = grid[0, 0]
    for place, (_, part) in enumerate(parts):
        for number, (estimator, rows) in enumerate(
            groups(part.dropna(subset="median_error"), "estimator")
        ):
            low, middle, high = 100 * rows["median_error"].quantile([0.25, 0.5, 0.75])
            look = style.style(estimator, linestyle="", markersize=5)
            reach = [[middle - low], [high - middle]]
            axes.errorbar(middle, place + 0.22 * (number - 1), xerr=reach, **look)
    axes.set_yticks(
        range(len(parts)), [style.literal(name[0].upper() + name[1:]) for name, _ in parts]
    )
    axes.set(xscale="log", xlabel="Median relative error (%), with quartiles over the cells")
    axes.invert_yaxis()
    return finished(figure)


def clumped(runs: pd.DataFrame, surveys: pd.DataFrame) -> Figure:
    """The geometric mean over the sequences, and over the surveys."""
    parts = [(f"Sequences, {ORDERS[order]}", part) for order, part in groups(runs, "order")]
    figure, grid = style.panels(1, len(parts) + 1, size=(3.6, 3), sharey=True)
    for axes, (name, part) in zip(
        grid.flat, [*parts, ("Surveys, from some units", surveys)], strict=True
    ):
        lines(axes, _means(_relative(part), ["estimator", "share"]), "share", "percent")
        axes.set(xscale="log", yscale="log", xlabel="Share sampled")
        title(axes, name)
    grid[0, 0].set_ylabel("Relative RMSE of the total (%)")
    return finished(figure)


def power(table: pd.DataFrame) -> Figure:
    parts = groups(table.assign(percent=100 * table["mean"]), ["distribution", "support"])
    figure, panels = style.wrapped_panels(len(parts), 4, size=(3.2, 2.7), sharey=True)
    level = 100 * table["level"].iloc[0]
    for axes, ((name, support), part) in zip(panels, parts, strict=True):
        lines(axes, part, "draws", "percent")
        axes.axhline(level, color=style.BLACK, linewidth=0.9, label=f"The level, {level:g}%")
        axes.set(xscale="log", ylim=(-3, 103), xlabel="Size of each sample (draws)")
        title(axes, f"{name}: d = {part['distance'].iloc[0]:.2f}", support)
    for axes in panels[::4]:
        axes.set_ylabel("Rejections (% of trials)")
    return finished(figure)


def _singly(table: pd.DataFrame) -> pd.DataFrame:
    """The subjects that are one distribution each. A corpus is shown by the leaderboard."""
    single = table[table["population"].isna()] if "population" in table else table
    return middle_support(single if len(single) else table.assign(distribution=table["population"]))


def _relative(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(percent=100 * table["rmse"] / table["truth"])


def _means(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Geometric ones."""
    logs = np.log(np.maximum(table["percent"], 100 * HALF_AN_ELEMENT / table["truth"]))
    return (
        np.exp(logs.groupby([table[key] for key in keys], sort=False).mean())
        .rename("percent")
        .reset_index()
    )
