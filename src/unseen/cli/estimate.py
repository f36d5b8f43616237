"""`unseen estimate`"""

from collections import defaultdict
from pathlib import Path
from typing import Any

import click

from unseen.checks import checked_size
from unseen.cli import inputs, options, output
from unseen.cli.output import shown, shown_interval
from unseen.methods import METHODS
from unseen.readers import Hints, Sample
from unseen.summary import FACTS, FIELDS, Question, rows_of, unanswered

PLOT_SUFFIXES = (".png", ".pdf", ".svg")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@inputs.reading
@click.option(
    "--draws", type=options.Size(), help="Count the distinct elements in this many draws."
)
@click.option(
    "--population",
    type=options.Size(),
    help="Count them among this many items, sampled without replacement.",
)
@click.option("--support", type=options.Size(), help="The number of possible elements, at most.")
@click.option(
    "--method",
    "methods",
    metavar="NAME",
    multiple=True,
    default=["posterior"],
    callback=lambda context, option, names: [name.lower().replace("-", "_") for name in names],
    help=f"May be repeated: {', '.join(METHODS)}. [default: posterior]",
)
@options.unit
@options.confidence
@options.seed
@options.form
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw the samples to a PNG, PDF or SVG file.",
)
def estimate(
    files: tuple[str, ...],
    hints: Hints,
    form: str,
    plot: Path | None,
    **asked: Any,
) -> None:
    """Entropy and distinct elements of each sample in each FILE ("-" is stdin).

    \b
    Examples:
      unseen estimate otu_table.tsv --draws 1000 --plot diversity.png
      unseen estimate reads.hist --kind fingerprint --draws 2e8
      unseen estimate orders.parquet --kind labels --column product --population 5e6
      unseen estimate records.csv --column species --by site
      sort words.txt | uniq -c | unseen estimate - --method posterior --method chao1
    """
    question = Question(**asked)
    if plot and not (plot.suffix.lower() in PLOT_SUFFIXES and plot.parent.is_dir()):
        raise ValueError(f"--plot needs a {', '.join(PLOT_SUFFIXES)} file in a folder that exists")
    if plot:
        inputs.check_output("--plot", plot, files)
    tables, failures = inputs.read_files(
        files, hints, lambda path, table: _check_sizes(path, table.samples, question)
    )
    samples = [sample for table in tables for sample in table.samples]

    rows = []
    with output.progress("estimating") as detail:
        for number, sample in enumerate(samples, 1):
            detail[-1] = f"(sample {number:,} of {len(samples):,})"
            if sample.fingerprint is None:
                rows += unanswered(sample.name, sample.problem, question)
            else:
                rows += rows_of(sample.name, sample.fingerprint, question)
    if rows:
        _print(rows, form, question)
        _warn(rows, question)
    if rows and plot:
        _plot(samples, question, plot)
    inputs.end_with(failures)


def _check_sizes(path: str, samples: list[Sample], question: Question) -> None:
    """A size that is too small for every sample of a file is an error, not a row of warnings."""
    fingerprints = [sample.fingerprint for sample in samples if sample.fingerprint]
    for option, size, least, because in (
        (
            "--population",
            question.population,
            min(f.draws for f in fingerprints),
            "items were drawn",
        ),
        (
            "--support",
            question.support,
            min(f.observed for f in fingerprints),
            "elements were seen",
        ),
    ):
        if size:
            checked_size(f"{path}: {option}", size, least, because)


def _print(rows: list[dict[str, Any]], form: str, question: Question) -> None:
    if form == "json":
        return output.print_json(rows)
    if form == "csv":
        return output.print_csv([FIELDS, *(list(row.values()) for row in rows)])
    facts = [
        [row["sample"], *(shown(row[fact], 3 * (fact == "coverage")) for fact in FACTS)]
        for row in rows[:: len(question.methods)]
    ]
    output.print_table([["sample", *FACTS], *facts])
    click.echo()
    size, level = question.draws or question.population, output.level(question.confidence)
    distinct = f"distinct in {size:,}" if size else "richness (at least)"
    header = [
        "sample",
        "method",
        f"entropy ({question.unit})",
        level,
        "effective elements",
        distinct,
        level,
    ]
    answers = [
        [
            row["sample"],
            row["method"],
            shown(row["entropy"], 3),
            shown_interval(row["entropy_low"], row["entropy_high"], 3),
            shown(row["effective_elements"], 1),
            shown(row["distinct"], 1),
            shown_interval(row["distinct_low"], row["distinct_high"]),
        ]
        for row in rows
    ]
    output.print_table([header, *answers], names=2)


def _warn(rows: list[dict[str, Any]], question: Question) -> None:
    samples: dict[str, dict[str, None]] = defaultdict(dict)
    for row in rows:
        for warning in row["warnings"]:
            samples[warning][row["sample"]] = None
    for warning, names in samples.items():
        more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
        output.note(f"Warning: {', '.join(list(names)[:5])}{more}: {warning}")
    depths = [row["draws"] for row in rows if row["draws"]]
    if not (question.draws or question.population) and max(depths) > 2 * min(depths):
        output.note(
            f"The samples differ in depth: compare them at one, such as --draws {min(depths)}."
        )


def _plot(samples: list[Sample], question: Question, path: Path) -> None:
    from unseen.plots import overview, style  # matplotlib is slow to load

    usable = [
        (output.printable(each.name), each.fingerprint) for each in samples if each.fingerprint
    ]
    if len(usable) > len(style.COLOURS):
        output.note(f"The plot shows the first {len(style.COLOURS)} of {len(usable):,} samples.")
    method = "unseen" if question.methods[0] == "unseen" else "posterior"
    figure = overview(
        dict(usable[: len(style.COLOURS)]),
        method=method,
        draws=question.draws,
        population=question.population,
        confidence=question.confidence,
    )
    style.save(figure, [path])
