"""A leaderboard as a table for a manual or a paper."""

import re

import pandas as pd

HEADER = ["Task", "Group", "Sources", "Best rival", "Gain", "95% interval", "Worst cell"]
LATEX = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "×": r"$\times$"}
LATEX |= {mark: "\\" + mark for mark in "&%$#_{}"}


def markdown(board: pd.DataFrame) -> str:
    rows = [[re.sub(r"([\\|*<`\[])", r"\\\1", cell) for cell in row] for row in _rows(board)]
    rows.insert(1, ["---"] * len(HEADER))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def latex(board: pd.DataFrame) -> str:
    """It needs the package booktabs."""
    escapes = str.maketrans(LATEX)
    header, *rows = (
        " & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in _rows(board)
    )
    lines = [r"\begin{tabular}{llrlrrr}", r"\toprule", header, r"\midrule", *rows]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _rows(board: pd.DataFrame) -> list[list[str]]:
    rows = [HEADER]
    for row in board[board["best_rival"].astype(bool)].itertuples():
        interval = "" if pd.isna(row.gain_low) else f"{row.gain_low:.2f} to {row.gain_high:.2f}"
        names = [str(each) for each in (row.task, row.group, row.sources, row.estimator)]
        rows.append([*names, f"{row.gain:.2f}×", interval, f"{row.least_gain:.2f}×"])
    return rows
