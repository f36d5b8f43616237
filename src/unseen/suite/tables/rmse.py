"""From trials to tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from unseen.arrays import Floats
from unseen.files import atomic
from unseen.suite.jobs.store import Question, load_cells

PLACE = [
    *("distribution", "population", "source", "support", "draws"),
    *("multiple", "share", "order", "side", "property", "metric", "level"),
]
RELATIVE = ("distinct", "hill", "seen", "draws_needed", "shared")  # their errors are ratios
FARTHEST = 10  # times the truth: an answer of more draws than this, or of none, counts as this


def rmse_table(
    samples: Mapping[str, str], answers: Mapping[str, Mapping[str, str]]
) -> pd.DataFrame:
    """One row per question and estimator, from each subject's file of samples and of answers.

    `trials` counts those on which the estimator is defined.
    """
    rows = []
    for subject, path in samples.items():
        found = {estimator: np.load(file) for estimator, file in answers[subject].items()}
        asked = [(cell.place, each) for cell in load_cells(path) for each in cell.questions]
        for number, (place, question) in enumerate(asked):
            for estimator, trials in found.items():
                row = {"distribution": subject, **place, **question.place, "estimator": estimator}
                rows.append(row | _summary(question, *trials[number].T))
    table = pd.DataFrame(rows)
    return table[sorted(table, key=lambda name: PLACE.index(name) if name in PLACE else len(PLACE))]


def _summary(question: Question, values: Floats, lows: Floats, highs: Floats) -> dict[str, Any]:
    if question.truth is None:  # the answers measure something, and estimate nothing
        defined = pd.Series(values).dropna()
        return {"trials": len(defined), "mean": defined.mean(), "sd": defined.std(ddof=0)}
    truth, is_count = question.truth, question.ask in RELATIVE
    if question.ask == "draws_needed":  # it may be infinite, and then has no mean square
        values = np.minimum(values, FARTHEST * truth)
    row = error_summary(values, truth)
    defined = values[~np.isnan(values)]
    if len(defined) and truth and (is_count or question.ask in ("coverage", "total")):
        row["median_error"] = np.median(np.abs(defined / truth - 1))
    if len(defined) and is_count:
        row["q_error"] = np.exp(np.abs(np.log(np.maximum(defined, 1) / max(truth, 1))).mean())
    # An expected count need not be whole.
    return row | _interval_summary(lows, highs, truth, slack=0.5 if is_count else 0)


def error_summary(values: Floats, truth: float) -> dict[str, Any]:
    """The standard error of the RMSE is by the delta method."""
    errors = values[~np.isnan(values)] - truth
    row = {"trials": len(errors), "truth": truth}
    if not len(errors):
        return row | dict.fromkeys(("bias", "sd", "rmse", "rmse_se"), np.nan)
    rmse, degrees = np.sqrt(np.mean(errors**2)), max(1, len(errors) - 1)
    rmse_se = np.std(errors**2) / np.sqrt(degrees) / (2 * rmse) if rmse else 0.0
    return row | {"bias": errors.mean(), "sd": errors.std(), "rmse": rmse, "rmse_se": rmse_se}


def _interval_summary(lows: Floats, highs: Floats, truth: float, slack: float) -> dict[str, Any]:
    given = ~np.isnan(lows)
    if not given.any():
        return {}
    lows, highs = lows[given], highs[given]
    covered = (lows - slack - 1e-12 <= truth) & (truth <= highs + slack + 1e-12)
    return {"intervals": len(lows), "coverage": covered.mean(), "width": (highs - lows).mean()}


def by_cell(table: pd.DataFrame, column: str = "rmse") -> pd.DataFrame:
    """A column of an RMSE table, with a row per cell and a column per estimator."""
    place = [name for name in PLACE if name in table]
    table = table.astype({name: object for name in place if table[name].hasnans})
    return table.fillna(dict.fromkeys(place, "")).pivot(
        index=place, columns="estimator", values=column
    )


def geometric_mean(ratios: Iterable[float]) -> float:
    return float(np.exp(np.log(pd.Series(ratios, dtype=float)).mean()))


def exponent(values: pd.Series) -> float:
    """The power of its index that a series grows as."""
    values = values.dropna()
    return np.polyfit(np.log(values.index), np.log(values), 1)[0] if len(values) > 1 else np.nan


def save_table(table: pd.DataFrame, path: str) -> None:
    with atomic(path) as temporary:
        table.to_csv(temporary, index=False, float_format="%.7g", lineterminator="\n")


def load_table(path: str) -> pd.DataFrame:
    """Names stay text, even those such as NA or 1."""
    names = dict.fromkeys(("distribution", "estimator", "group", "property"), str)
    return pd.read_csv(path, dtype=names, keep_default_na=False, na_values=[""])
