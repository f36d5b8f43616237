"""One estimator against its rivals."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from unseen.estimators.methods import DEFAULT, METHODS
from unseen.suite.studies.registry import ORDER_AWARE
from unseen.suite.tables.claims import PAPER_FAMILIES
from unseen.suite.tables.rmse import by_cell
from unseen.suite.tables.tasks import Tables, least_error, tasks_of

Groups = Mapping[str, Mapping[str, str]]  # by study, then by subject

WORST_CELLS = 5
COLUMNS = [
    *("task", "group", "estimator", "sources", "cells", "gain", "gain_low", "gain_high"),
    *("least_gain", "cells_lost", "undefined_trials", "best_rival", "ranked"),
]


def leaderboard(tables: Tables, groups: Groups, chosen: str) -> pd.DataFrame:
    """For each task, group of subjects and rival: the rival's RMSE over the chosen estimator's.

    `gain` is a geometric mean, over each source's cells and then over the sources, with a 95%
    interval; `least_gain` is the lowest cell's. `best_rival` marks the strongest that is not told
    the support, and `ranked` names the chosen one. Trials on which an estimator is undefined are
    left out, in its favour.
    """
    rows = []
    for task, group, table in _parts(tables, groups):
        gains, trials = _gains(table, chosen), by_cell(table, "trials")
        ranked = _ranked(table, chosen)
        found = [
            {"task": task, "group": group, "estimator": rival, "ranked": ranked}
            | _mean_gain(gains[rival].dropna())
            | {"undefined_trials": (table["trials"].max() - trials[rival]).sum()}
            for rival in gains
        ]
        found.sort(key=lambda row: row["gain"])
        fair = [row for row in found if _is_fair(row["estimator"], chosen)]
        rows += [row | {"best_rival": bool(fair) and row is fair[0]} for row in found]
    return pd.DataFrame(rows, columns=COLUMNS)


def losses(tables: Tables, chosen: str) -> pd.DataFrame:
    """For each task, the cells in which the chosen estimator is furthest behind some rival."""
    parts = [pd.DataFrame(columns=["task", "estimator", "gain"])]
    for task, table in tasks_of(tables):
        gains = _gains(table, chosen)
        gains = gains[[rival for rival in gains if _is_fair(rival, chosen)]].dropna(how="all")
        if not gains.empty:
            worst = pd.DataFrame({"estimator": gains.idxmin(axis=1), "gain": gains.min(axis=1)})
            parts.append(
                worst.query("gain < 1")
                .nsmallest(WORST_CELLS, "gain")
                .reset_index()
                .assign(task=task)
            )
    return pd.concat(parts, ignore_index=True)


def _gains(table: pd.DataFrame, chosen: str) -> pd.DataFrame:
    """[cell, rival]."""
    errors, ranked = by_cell(table).clip(lower=least_error(table)), _ranked(table, chosen)
    return errors.drop(columns=ranked).div(errors[ranked], axis=0).dropna(axis=1, how="all")


def _ranked(table: pd.DataFrame, chosen: str) -> str:
    """The default method is given the order of a run, as the command gives it that of a text."""
    is_ordered = chosen == DEFAULT.name and (table["estimator"] == ORDER_AWARE).any()
    return ORDER_AWARE if is_ordered else chosen


def _is_fair(rival: str, chosen: str) -> bool:
    """Whether it is another estimator than the chosen one, and was told no more."""
    return rival != chosen and not (rival in METHODS and METHODS[rival].needs_support)


def _mean_gain(gains: pd.Series) -> dict[str, Any]:
    """Both estimators saw the same samples, so the interval is Student's on paired log ratios: of
    the sources, which vary most, or of the cells if there is only one source."""
    logs, place = np.log(gains), gains.index.to_frame()
    sources = place.get("source", place["distribution"]).replace("", np.nan)
    by_source = logs.groupby(sources.fillna(place["distribution"]).to_numpy()).mean()
    units = by_source if len(by_source) > 1 else logs
    reach = stdtrit(len(units) - 1, 0.975) * units.sem()
    gain, low, high = np.exp(by_source.mean() + np.array([0, -reach, reach]))
    return {
        "sources": len(by_source),
        "cells": len(gains),
        "gain": gain,
        "gain_low": low,
        "gain_high": high,
        "least_gain": gains.min(),
        "cells_lost": (gains < 1).sum(),
    }


def _parts(tables: Tables, groups: Groups) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each task's table by group, and by subject within the group `corpus`, which are its domains.

    A subject with no group stands alone, unless it is one of the paper's families.
    """
    for task, table in tasks_of(tables):
        subjects = table["distribution"]
        named = dict.fromkeys(PAPER_FAMILIES, "paper_families") | dict(
            groups[table["study"].iloc[0]]
        )
        group = subjects.map(lambda subject, named=named: named.get(subject, subject))
        for name in group.unique():
            yield task, name, table[group == name]
        if subjects[group == "corpus"].nunique() > 1:
            for domain in subjects[group == "corpus"].unique():
                yield task, f"corpus: {domain}", table[subjects == domain]
        if group.nunique() > 1:
            yield task, "all", table
