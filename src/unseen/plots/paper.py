"""The paper's three figures, and one more for a claim. Each is drawn from a table."""

import pandas as pd
from matplotlib.figure import Figure

from unseen.plots import style
from unseen.plots.curves import bands, finished, groups, lines, log_panels, title
from unseen.plots.diversity import METRIC_NAMES

ORDERS = {"passage": "from a passage", "shuffled": "from a shuffled sample"}
OTHER_READING = "unseen_recipe_support"  # of the paper's recipe; it is in the table


def figure1(table: pd.DataFrame) -> Figure:
    rows = groups(table, "distribution")
    columns = max(row["support"].nunique() for _, row in rows)
    figure, grid = style.panels(len(rows), columns, size=(3.4, 2.1))
    for number, (name, row) in enumerate(rows):
        cells = groups(row, "support")
        for axes, (support, part) in zip(grid[number], cells, strict=False):
            lines(axes, part, "draws", "rmse")
            axes.set(xscale="log", ylim=(0, 1 if number < 2 else 1.5))
            title(axes, name, support)
            if number == len(rows) - 1 or len(cells) > rows[number + 1][1]["support"].nunique():
                axes.set_xlabel("Sample size (draws)")
        grid[number, 0].set_ylabel("RMSE (bits)")
        for axes in grid[number, len(cells) :]:
            axes.remove()
    return finished(figure)


def figure2(table: pd.DataFrame) -> Figure:
    table = table[table["metric"] == table["metric"].iloc[0]]
    pairs = groups(table, ["distribution", "support"])
    columns = min(3, len(pairs))
    figure, grid = style.panels(-(-len(pairs) // columns), columns, size=(3.4, 2.8))
    for axes, ((name, support), part) in zip(grid.flat, pairs, strict=False):
        bands(axes, part, "draws")
        axes.set(xscale="log", ylim=(-0.04, 1.04), xlabel="Size of each sample (draws)")
        title(axes, f"{name}: d = {round(part['truth'].iloc[0], 3):g}", support)
    for axes in grid[:, 0]:
        axes.set_ylabel(METRIC_NAMES[table["metric"].iloc[0]])
    for axes in grid.flat[len(pairs) :]:
        axes.remove()
    return finished(figure)


def figure3(table: pd.DataFrame) -> Figure:
    texts = groups(table[table["estimator"] != OTHER_READING], "distribution")
    figure, grid = style.panels(len(texts), 2, size=(4.8, 3.4), sharey="row")
    for row, (name, text) in zip(grid, texts, strict=True):
        for axes, (order, part) in zip(row, groups(text, "order"), strict=True):
            bands(axes, part, "draws")
            axes.set(xlim=0, ylim=(0, 2 * part["truth"].iloc[0]), xlabel="Sample size (words)")
            title(axes, f"{name}, {ORDERS[order]}")
        row[0].set_ylabel("Distinct words in the whole text")
    return finished(figure)


def robustness(table: pd.DataFrame) -> Figure:
    figure, panels = log_panels(table, "draws", "rmse", ("Sample size (draws)", "RMSE (bits)"))
    colours = [colour for colour in style.COLOURS if colour != style.RED]
    for axes in panels:  # the variants are not estimators with a style of their own
        variants = [
            line for line in axes.lines if line.get_label() != style.style("unseen")["label"]
        ]
        for number, line in enumerate(variants):
            line.set(
                color=colours[number % len(colours)],
                marker="^vsDx+"[number % 6],
                linestyle="--",
                linewidth=0.9,
            )
            line.set_label(str(line.get_label()).replace("_", " ").replace("alpha", "α ="))
    return finished(figure)
