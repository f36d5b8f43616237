"""Curves from a study's table, in each estimator's own style."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from unseen.plots import style


def groups(table: pd.DataFrame, keys: Any) -> list[tuple[Any, pd.DataFrame]]:
    """In the table's own order, which is the config's."""
    return list(table.groupby(keys, sort=False))


def lines(axes: Axes, table: pd.DataFrame, x: str, y: str) -> None:
    for estimator, curve in groups(table, "estimator"):
        axes.plot(curve[x], curve[y], **style.style(estimator))


def bands(axes: Axes, table: pd.DataFrame, x: str) -> None:
    """Each estimator's mean ± one standard deviation, and the truth."""
    for estimator, curve in groups(table, "estimator"):
        mean, look = curve["truth"] + curve["bias"], style.style(estimator)
        axes.plot(curve[x], mean, **look)
        low, high = mean - curve["sd"], mean + curve["sd"]
        axes.fill_between(curve[x], low, high, color=look["color"], alpha=0.15, linewidth=0)
    truth_line(axes, table)


def truth_line(axes: Axes, table: pd.DataFrame) -> None:
    truth = table["truth"].iloc[0]
    axes.axhline(truth, color=style.BLACK, linewidth=0.9, dashes=(6, 3), label="Truth")


def log_panels(
    table: pd.DataFrame,
    x: str,
    y: str,
    labels: tuple[str, str],
    columns: int = 3,
    y_log: bool = True,
) -> tuple[Figure, list[Axes]]:
    """A panel for each distribution, with logarithmic axes."""
    parts = groups(table, ["distribution", "support"] if x != "support" else ["distribution"])
    figure, used = style.wrapped_panels(len(parts), columns)
    for axes, (key, part) in zip(used, parts, strict=True):
        lines(axes, part, x, y)
        axes.set(xscale="log", yscale="log" if y_log else "linear")
        title(axes, *key)
    for axes in used[-columns:]:
        axes.set_xlabel(labels[0])
    for axes in used[::columns]:
        axes.set_ylabel(labels[1])
    return figure, used


def title(axes: Axes, name: str, support: int | None = None) -> None:
    axes.set_title(style.literal(name) + (f", n = {support:,}" if support else ""), fontsize=10)


def finished(figure: Figure) -> Figure:
    for axes in figure.axes:
        style.plain_ticks(axes)
    style.legend(figure, figure.axes)
    return figure


def middle_support(table: pd.DataFrame) -> pd.DataFrame:
    """Each distribution at the middle one of its support sizes."""
    middle = table.groupby("distribution")["support"].transform(
        lambda n: sorted(set(n))[n.nunique() // 2]
    )
    return table[table["support"] == middle]
