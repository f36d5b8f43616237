"""Every method's intervals against their level."""

import numpy as np
import pandas as pd

from unseen.suite.tables.tasks import Tables, least_error, tasks_of


def coverage(tables: Tables) -> pd.DataFrame:
    """For each task and method: how often its 95% interval held the truth, overall and in its worst
    cell, and its median width over that of ±1.96 RMSE."""
    rows = []
    for task, table in tasks_of(tables):
        if "coverage" not in table:
            continue
        for estimator, cells in table.dropna(subset="coverage").groupby("estimator", sort=False):
            widths = cells["width"] / (
                2 * 1.96 * cells["rmse"].where(cells["rmse"] > least_error(table))
            )
            rows.append(
                {
                    "task": task,
                    "estimator": estimator,
                    "intervals": cells["intervals"].sum(),
                    "coverage": cells["coverage"].mean(),
                    # A few trials a cell say little about any one cell.
                    "least_coverage": cells["coverage"][cells["intervals"] >= 30].min(),
                    "relative_width": widths[np.isfinite(widths)].median(),
                }
            )
    return pd.DataFrame(rows)
