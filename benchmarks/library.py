"""The estimators through the library, warm, on samples from a seed that nothing else uses."""

from functools import partial
from pathlib import Path
from unittest import mock

import linprog_port
import numpy as np
import pandas as pd
import yaml
from scipy.spatial.distance import pdist
from skbio.diversity import alpha, alpha_diversity
from timing import report, seconds, side_by_side

import unseen
from unseen.estimators.linear_program import solver
from unseen.estimators.methods import METHODS
from unseen.streaming import SCHEDULES, Reservoir, WaitingTime
from unseen.suite.jobs import settings as jobs
from unseen.suite.studies import cells, chosen
from unseen.suite.studies.registry import STUDIES

CONFIG = yaml.safe_load((Path(__file__).parents[1] / "config/config.yaml").read_bytes())


def grid(study, trials, seed):
    settings = jobs.sampling_settings(CONFIG, study) | {"trials": trials, "seed": seed}
    return [
        sample
        for name in chosen.subjects(CONFIG, study)
        for cell in cells.cells(
            STUDIES[study].cells, name, chosen.entry_of(CONFIG, study, name), settings
        )
        for sample in cell.samples
    ]


def value(ask, **options):
    return lambda sample: ask(sample, confidence=None, **options).value


def port(sample):
    return linprog_port.entropy(sample.to_dict())


def solved_by(solve, function):
    def call(sample):
        with mock.patch.object(solver, "solve", solve):
            return function(sample)

    return call


def compare(work, ours, peer, theirs, warm, fresh, unit=None):
    seconds(ours, warm)
    seconds(theirs, warm[:20])
    our_time, their_time, our_answers, their_answers = side_by_side(ours, theirs, fresh)
    gap = np.abs(np.subtract(our_answers, their_answers)).max()
    report(
        work,
        our_time,
        peer,
        their_time,
        f"answers within {gap:.0e}{unit}" if unit is not None else "",
    )


def programs():
    warm, fresh = grid("entropy", 10, seed=1), grid("entropy", 5, seed=2)
    ours, work = value(unseen.entropy, method="unseen"), "unseen entropy, Figure 1's grid"
    compare(work, ours, "linprog port", port, warm, fresh, " bits")
    compare(work, ours, "a new cvxpy problem", through_cvxpy, warm[:20], fresh, " bits")
    work = "default entropy with its interval, same grid"
    compare(work, lambda s: unseen.entropy(s).value, "linprog port", port, warm[:20], fresh)

    def linprog(model, costs, alpha):
        return linprog_port.solve(
            model.kernel, model.observed, model.mass, model.draws, costs, alpha
        )

    warm, fresh, ours = (
        grid("distance", 10, seed=1),
        grid("distance", 4, seed=2),
        value(unseen.distance, method="unseen"),
    )
    compare(
        "unseen distance, Figure 2's grid",
        ours,
        "linprog",
        solved_by(linprog, ours),
        warm,
        fresh,
        "",
    )


def pairs():
    warm, fresh = grid("distance", 1, seed=1), grid("distance", 6, seed=2)
    work, theirs = (
        "default distance with its interval, Figure 2's grid",
        value(unseen.distance, method="unseen"),
    )
    compare(
        work, lambda pair: unseen.distance(pair).value, "unseen, without one", theirs, warm, fresh
    )


def communities(samples, features, draws):
    """[sample, feature]: lognormal abundances, with noise of their own in each sample."""
    rng = np.random.default_rng(8)
    weights = rng.lognormal(0, 2, features) * rng.lognormal(0, 1, (samples, features))
    return rng.multinomial(draws, weights / weights.sum(axis=1, keepdims=True))


def tables():
    def skbio(counts):
        return [alpha_diversity(metric, counts) for metric in ("shannon", "chao1")]

    for work, ours, peer, theirs, counts in (
        (
            "`distances`, 200 samples of 5,000",
            unseen.distances,
            "`pdist`, cityblock",
            partial(pdist, metric="cityblock"),
            communities(200, 5000, 20_000),
        ),
        (
            "`summarize`, 10,000 samples of 500",
            unseen.summarize,
            "scikit-bio, no intervals",
            skbio,
            communities(10_000, 500, 2000),
        ),
    ):
        frame = pd.DataFrame(counts.T)
        ours(frame.iloc[:, :2]), theirs(counts[:2])
        turns = [(seconds(ours, [frame])[0], seconds(theirs, [counts])[0]) for _ in range(5)]
        our_time, their_time = np.median(turns, axis=0)
        report(work, our_time, peer, their_time)


def runs():
    for length in (10**7, 10**8):
        words = (1e6 ** np.random.default_rng(9).random(length)).astype(np.int32)
        report(f"`Ordered`, {length:,} words", seconds(unseen.Ordered, [words])[0])


def through_cvxpy(sample):
    return unseen.recover(sample, constraints=lambda probabilities, elements: []).entropy()


def closed_forms():
    rng = np.random.default_rng(3)
    peers = [
        (value(unseen.entropy, method="naive"), "naive", partial(alpha.shannon, base=2)),
        (
            value(unseen.distinct, method="chao1"),
            "chao1",
            partial(alpha.chao1, bias_corrected=False),
        ),
        (value(unseen.distinct, method="ace"), "ace", alpha.ace),
    ]
    for size, repeats in ((100, 2000), (1_000_000, 20)):
        counts = [np.r_[2, rng.zipf(2, size - 1)] for _ in range(repeats)]
        for ours, name, theirs in peers:
            compare(f"{name}, from {size:,} counts", ours, "scikit-bio", theirs, counts[:2], counts)


def deep_and_small():
    """Samples of 3e10 draws and of 500."""
    ranks = np.arange(1, 3001)
    deep = unseen.Fingerprint.from_rows(ranks, np.random.default_rng(3).poisson(3.5e9 / ranks**2))
    return deep, unseen.Fingerprint({1: 301, 2: 78, 3: 13, 4: 1})


def timed(name, ask, deep, small):
    ask(small)
    note = f"{1e3 * min(seconds(ask, [deep])[0] for _ in range(3)):,.1f} ms at 3e10 draws"
    report(f"{name}, 500 draws", seconds(ask, [small] * 10)[0] / 10, note=note)


def questions():
    """Each with its interval, from a fresh fit."""
    asked = {
        "entropy": lambda s: unseen.entropy(s),
        "distinct at 10×": lambda s: unseen.distinct(s, draws=10 * s.draws),
        "distinct in a population": lambda s: unseen.distinct(s, population=10 * s.draws),
        "coverage at 10×": lambda s: unseen.fit(s).coverage(10 * s.draws),
        "Hill 1 at 10×": lambda s: unseen.fit(s).hill(1, 10 * s.draws),
        "seen twice at 10×": lambda s: unseen.fit(s).seen(2, 10 * s.draws),
        "a total": lambda s: unseen.fit(s).total(np.sqrt),
        "draws needed for 99% coverage": lambda s: unseen.fit(s).draws_needed(coverage=0.99),
        "a curve of three orders": lambda s: unseen.fit(s).curve(orders=(0, 1, 2)),
    }
    for name, ask in asked.items():
        timed(name, ask, *deep_and_small())
    for draws in (1000, 10_000):
        pair = list(communities(2, 10 * draws, draws))
        for ask in (unseen.distance, unseen.shared, unseen.same_source):
            spent = min(seconds(lambda both, ask=ask: ask(*both), [pair])[0] for _ in range(3))
            report(f"`{ask.__name__}`, two samples of {draws:,} draws", spent)


def bootstraps():
    """Each other method's entropy, or else its count at 10 times the sample, with the interval."""

    def ask(method, sample):
        if "entropy" in method.questions:
            support = 10 * sample.observed if method.needs_support else None
            return unseen.entropy(sample, method=method, support=support)
        return unseen.distinct(sample, method=method, population=10 * sample.draws)

    for name, method in METHODS.items():
        if not method.has_limits:
            timed(f"by `{name}`", partial(ask, method), *deep_and_small())


def streams():
    symbols = np.random.default_rng(4).zipf(1.5, 5_000_000) % 1000
    makers = {name: partial(WaitingTime, name, support=1000, rounds=np.inf) for name in SCHEDULES}
    for name, make in (makers | {"reservoir": Reservoir}).items():
        make().feed(symbols[:10])
        spent = seconds(make().feed, np.split(symbols, 50))[0]
        report(f"stream: {name}, a million draws", spent / 5)
