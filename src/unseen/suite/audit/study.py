"""Draw sources from the grammar, search for the worst, and count those on which intervals fail."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from unseen.estimators.posterior.trained import trained_in
from unseen.suite.audit.cases import KINDS, asker, holds
from unseen.suite.studies.sampling import generator
from unseen.suite.synthetic.recipes import FAILS_BELOW, Recipe, near_the_worst, new_seed

ANY = "any question"
COLUMNS = ["kind", "estimator", "source", "question", "intervals", "held", "searched", "recipe"]
GENERATIONS = 3  # of the search
FEWEST_INTERVALS = 5  # of a source: with fewer, it is not judged on that question


def audited(kind: str, estimator: str, settings: Mapping[str, Any]) -> pd.DataFrame:
    """A row for each source and question: its `intervals`, and the share of them that `held`.

    Every estimator meets the same sources, as far as it has `sources`. Those that the search tried
    are marked `searched`, and count in no share.
    """
    rng = generator(settings["seed"], "audit", kind)
    recipes = [Recipe(new_seed(rng)) for _ in range(settings["sources"])]
    tables = [_of_source(kind, estimator, recipe, settings["samples"]) for recipe in recipes]
    for _ in range(GENERATIONS if settings["searched"] else 0):
        worst = np.array([min((row["held"] for row in rows), default=1) for rows in tables])
        tried = near_the_worst(recipes, worst, math.ceil(settings["searched"] / GENERATIONS), rng)
        tables += [_of_source(kind, estimator, recipe, settings["samples"]) for recipe in tried]
        recipes += tried
    rows = [
        {"kind": kind, "estimator": estimator, "source": number, **row}
        | {"searched": number >= settings["sources"], "recipe": str(recipe)}
        for number, (recipe, own) in enumerate(zip(recipes, tables, strict=True))
        for row in own
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def shares(table: pd.DataFrame) -> pd.DataFrame:
    """For each kind, estimator and question: the sources, the share that fail, and how often the
    interval held over all of them. A source fails `ANY` if it fails one."""
    drawn, keys = table[~table["searched"]], ["kind", "estimator"]
    worst = drawn.groupby([*keys, "source"], sort=False)["held"].min().reset_index()
    both = pd.concat([worst.assign(question=ANY), drawn])
    both = both.assign(
        fails=both["held"] < FAILS_BELOW, held=both["held"].where(both["question"] != ANY)
    )
    grouped = both.groupby([*keys, "question"], sort=False)
    found = grouped.agg(
        sources=("source", "size"), failing=("fails", "mean"), held=("held", "mean")
    )
    return found.reset_index().sort_values(
        "kind", key=lambda kinds: kinds.map(list(KINDS).index), kind="stable"
    )


def worst_sources(table: pd.DataFrame, number: int = 5) -> pd.DataFrame:
    """For each kind and each estimator that was searched, those with the most failed questions."""
    keys = ["kind", "estimator"]
    searched = table[table.groupby(keys)["searched"].transform("any")]
    failed = searched[searched["held"] < FAILS_BELOW].groupby(
        [*keys, "source", "recipe"], sort=False
    )
    found = failed.agg(
        failed=("question", "size"), questions=("question", ", ".join), held=("held", "mean")
    )
    ranked = found.reset_index().sort_values(
        ["failed", "held"], ascending=[False, True], kind="stable"
    )
    return (
        ranked.groupby(keys)
        .head(number)
        .sort_values(keys, kind="stable")[[*keys, "questions", "held", "recipe"]]
    )


def _of_source(kind: str, estimator: str, recipe: Recipe, samples: int) -> list[dict[str, Any]]:
    results: dict[str, list[bool]] = {}
    for case in KINDS[kind](recipe, samples):
        ask = asker(estimator, case.sample, trained_in())
        for question, check in case.checks.items():
            if (held := holds(ask, check)) is not None:
                results.setdefault(question, []).append(held)
    return [
        {"question": question, "intervals": len(held), "held": np.mean(held)}
        for question, held in results.items()
        if len(held) >= min(FEWEST_INTERVALS, samples)
    ]
