"""`unseen stream`"""

import math
from typing import Any

import click

from unseen.cli import inputs, options, output
from unseen.inference.summary.request import BASES
from unseen.io import Hints
from unseen.io.background import feed_all
from unseen.io.reading import label_chunks
from unseen.streaming import SCHEDULES, Reservoir, WaitingTime
from unseen.streaming.reservoir import COUNTERS

FEW_ROUNDS = 30  # with fewer, the rounds' mean is too far from normal for its interval


@click.command()
@click.argument("file", default="-")
@inputs.reading_labels
@click.option(
    "--counters",
    type=options.Size(),
    metavar="W",
    help=f"Positions sampled [default: {COUNTERS:,}], or lanes of digamma or layered [default: 1].",
)
@click.option(
    "--method", type=options.Name(["reservoir", *SCHEDULES]), default="reservoir", show_default=True
)
@click.option(
    "--independent",
    is_flag=True,
    help="State that the draws are independent. Every method but reservoir needs this.",
)
@click.option(
    "--support", type=options.Size(), help="Roughly how many labels there are, for those methods."
)
@click.option(
    "--epsilon",
    type=float,
    default=0.2,
    show_default=True,
    help="The error in bits that those methods are set for.",
)
@options.unit
@options.confidence
@options.seed
@options.form
def stream(
    file: str,
    hints: Hints,
    counters: int | None,
    method: str,
    independent: bool,
    support: int | None,
    epsilon: float,
    unit: str,
    confidence: float | None,
    seed: int,
    form: str,
) -> None:
    """The entropy of a stream of labels, one per line, in memory that does not grow.

    The default method gives the entropy of the stream's own frequencies, in any order. It does not
    correct for unseen labels: `unseen estimate --kind labels` does, in memory for every label.

    \b
    Examples:
      unseen stream addresses.txt.gz
      cut -d' ' -f1 access.log | unseen stream --format json
      unseen stream draws.txt --method layered --independent --support 1000 --counters 16
    """
    estimator: Reservoir | WaitingTime
    if method == "reservoir":
        estimator = Reservoir(counters or COUNTERS, seed=seed)
    elif not independent:
        raise ValueError(
            f"{method} is far off on sorted or bursty data, with no sign of it; "
            "give --independent if the draws are independent"
        )
    elif support is None:
        raise ValueError(f"{method} needs --support, roughly how many labels there are")
    else:
        estimator = WaitingTime(
            method, support=support, epsilon=epsilon, lanes=counters or 1, rounds=math.inf
        )
        if not estimator.is_compiled:
            output.note(f"{method} runs over 100 times as fast after `pip install numba`.")

    with output.progress("reading", unit="draws") as progress:

        def feed(chunk: Any) -> None:
            estimator.feed(chunk)
            progress.done = estimator.draws

        feed_all(feed, label_chunks(file, hints, output.note))
    answer = estimator.estimate(base=BASES[unit], confidence=confidence)
    if isinstance(estimator, WaitingTime):
        needed = max(FEW_ROUNDS, estimator.schedule.rounds)
        if (rounds := estimator.finished_rounds) < needed:
            output.note(
                f"Warning: {rounds:,} rounds finished, of {needed:,} for an error of {epsilon} bits"
            )

    record = {"entropy": answer.value, "entropy_low": answer.low, "entropy_high": answer.high}
    if form == "table":
        header = ["method", "draws", f"entropy ({unit})", output.level(confidence)]
        numbers = output.shown(answer.value, 3), output.shown_interval(answer.low, answer.high, 3)
        output.print_table([header, [method, f"{estimator.draws:,}", *numbers]])
    else:
        output.print_record({**record, "unit": unit, "draws": estimator.draws}, form)
