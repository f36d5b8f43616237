"""The tasks that estimators are compared on. A study's table holds one or several."""

from collections.abc import Iterator, Mapping

import pandas as pd

from unseen.suite.studies.registry import STUDIES

Tables = Mapping[str, pd.DataFrame]  # by study

# The least error that counts, so that two all but exact answers are level, and not 0/0.
LEAST_COUNT_ERROR, LEAST_ERROR = 0.5, 1e-6


def tasks_of(tables: Tables) -> Iterator[tuple[str, pd.DataFrame]]:
    for study, table in tables.items():
        title = STUDIES[study].task or study
        keys = [key for key in table if f"{{{key}" in title]
        for values, part in table.groupby(keys, sort=False) if keys else [((), table)]:
            name = title.format(**dict(zip(keys, values, strict=True)))
            yield (
                name.replace("jensen_shannon", "Jensen–Shannon").replace("_", " "),
                part.assign(study=study),
            )


def least_error(table: pd.DataFrame) -> float:
    is_count = "q_error" in table and table["q_error"].notna().any()
    return LEAST_COUNT_ERROR if is_count else LEAST_ERROR
