"""Results on stdout; notes and progress on stderr. A user's text is always written as text."""

import csv
import io
import itertools
import json
import math
import re
import sys
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import click

from unseen.io import Ambiguous

MOST_NAMED = 5  # samples in one warning, so that it stays on a line or two
# Seconds between redrawings of a progress bar. A log file keeps each one, so it gets fewer.
TERMINAL_INTERVAL, LOG_INTERVAL = 1, 15

# C0 and C1 controls, those that reverse the direction of text, and bytes that were not decoded.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """With control characters spelled out, so that a terminal does not act on them."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def explained(error: Exception) -> str:
    """An error as printable text. A question has a line for each reading."""
    if isinstance(error, Ambiguous):
        return "\n".join(map(printable, error.lines()))
    return printable(str(error))


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def print_json(data: Any) -> None:
    """Print it in pieces, since the JSON of many samples takes more memory than they do."""
    pieces = json.JSONEncoder(indent=2, allow_nan=False).iterencode(data)
    for batch in itertools.batched(pieces, 10_000, strict=False):
        click.echo("".join(batch), nl=False)
    click.echo()


def warn(warnings: Iterable[tuple[str, str]]) -> None:
    """Print each warning once, after the names of the samples that it was paired with."""
    samples: dict[str, dict[str, None]] = defaultdict(dict)
    for name, warning in warnings:
        samples[warning][name] = None
    for warning, names in samples.items():
        more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
        note(f"Warning: {', '.join(list(names)[:MOST_NAMED])}{more}: {warning}")


def print_rows(header: Sequence[str], rows: Sequence[Sequence[Any]], form: str) -> None:
    """As JSON records, CSV or TSV."""
    if form == "json":
        print_json([dict(zip(header, row, strict=True)) for row in rows])
    else:
        print_csv([header, *rows], "\t" if form == "tsv" else ",")


def print_csv(rows: Sequence[Sequence[Any]], delimiter: str = ",") -> None:
    def inert(cell: Any) -> Any:
        """Escape text that starts like a formula, which a spreadsheet would otherwise run."""
        if isinstance(cell, list):
            cell = "; ".join(cell)
        if not isinstance(cell, str):
            return cell
        return printable(f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell)

    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows([inert(cell) for cell in row] for row in rows)
    click.echo(text.getvalue().encode(errors="backslashreplace"), nl=False)


def print_record(record: dict[str, Any], form: str) -> None:
    if form == "json":
        print_json(record)
    else:
        print_rows(list(record), [list(record.values())], form)


def print_table(rows: Sequence[Sequence[str]], names: int = 1) -> None:
    """The first `names` columns are aligned left, and the rest right."""
    from tabulate import tabulate  # CSV and JSON do not need it

    text = tabulate(
        [[printable(cell) for cell in row] for row in rows],
        tablefmt="plain",
        disable_numparse=True,
        colalign=["left"] * names + ["right"] * (len(rows[0]) - names),
    )
    click.echo(text.encode(errors="backslashreplace"))


def shown(number: float | None, digits: int = 0) -> str:
    if number is None:
        return "-"
    return f"{number:,.{digits}f}" if number < 1e16 else f"{number:.2e}"


def shown_coverage(coverage: float | None) -> str:
    """With enough digits to show two of the share that is left.

    >>> [shown_coverage(each) for each in (0.82, 0.99883, 1 - 3e-7, 1)]
    ['0.820', '0.9988', '0.99999970', '1']
    """
    if coverage is None or coverage >= 1:
        return shown(coverage)
    return shown(coverage, max(3, 1 + math.ceil(-math.log10(1 - coverage))))


def shown_interval(low: float | None, high: float | None, digits: int = 0) -> str:
    if low is None:
        return "-"
    return f"{shown(low, digits)} to {'inf' if high is None else shown(high, digits)}"


def level(confidence: float | None) -> str:
    return f"{100 * confidence:g}% interval" if confidence else "interval"


@dataclass
class Progress:
    """How much of a task is done. The bar reads this from another thread."""

    done: int = 0

    def counting[Thing](self, things: Iterable[Thing]) -> Iterator[Thing]:
        """Yield the same things, and count each as done when the next is asked for."""
        for thing in things:
            yield thing
            self.done += 1


@contextmanager
def progress(task: str, total: int | None = None, unit: str = "") -> Iterator[Progress]:
    """Show a task's progress on stderr, once it has taken a while. With no `unit`, show its time.

    A thread redraws the bar, so that its clock runs during a long step too.
    """
    state, finished = Progress(), threading.Event()
    interval = TERMINAL_INTERVAL if sys.stderr.isatty() else LOG_INTERVAL

    def show() -> None:
        if finished.wait(TERMINAL_INTERVAL):
            return
        from tqdm import tqdm  # loading it would add 6% to the time of a small run

        with tqdm(
            desc=printable(task),
            total=total,
            initial=state.done,
            unit=f" {unit}",
            bar_format=None if unit else "{desc}: {elapsed}",
            delay=interval - TERMINAL_INTERVAL,
            miniters=0,
            leave=False,
        ) as bar:
            while not finished.wait(interval):
                bar.update(state.done - bar.n)

    drawer = threading.Thread(target=show, daemon=True)
    drawer.start()
    try:
        yield state
    finally:
        finished.set()
        drawer.join()
