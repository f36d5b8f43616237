"""Run one estimator on every sample of a subject's cells."""

import functools
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from unseen.arrays import Floats
from unseen.estimators import methods
from unseen.estimators.methods import DEFAULT
from unseen.inference.fit import Fit, quiet_fit
from unseen.properties import Richness
from unseen.results import Estimate, Undefined
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.incidence import Incidence
from unseen.samples.ordered import Ordered
from unseen.samples.pair import JointFingerprint
from unseen.suite.jobs import plugins
from unseen.suite.jobs.store import Cell, Question
from unseen.suite.studies.registry import ORDER_AWARE
from unseen.suite.studies.truths import asked_of

CONFIDENCE = 0.95
NO_ANSWER = math.nan, None, None

Answer = tuple[float | None, ...]


def answers(
    estimator: str,
    cells: Iterable[Cell],
    *,
    entry: Mapping[str, Any] | None = None,
    interval_trials: int = 0,
    as_published: bool = False,
) -> Floats:
    """[question, trial, (value, low, high)], with NaN where the estimator is undefined.

    Any other failure is a bug, and stops the job.

    entry: the estimator's entry in the config, if it is a plug-in or a variant of Algorithm 1.
    interval_trials: how many trials of each cell get a bootstrap interval. If any do, a method
        with an interval of its own gives it in every trial.
    as_published: do not keep a closed formula within what the population could hold.
    """
    cells = [cell._replace(samples=list(cell.samples)) for cell in cells]
    if entry and "command" in entry:
        interval_trials = 0  # a bootstrap would have to run the program again
    always = interval_trials > 0 and method_name(estimator) == DEFAULT.name
    method = _method(estimator, entry, cells)

    rows: list[tuple[Answer, ...]] = []
    for cell in cells:
        by_trial = []
        for trial, sample in enumerate(cell.samples):
            confidence = CONFIDENCE if always or trial < interval_trials else None
            if isinstance(sample, JointFingerprint):
                from unseen.suite.studies.pair_trials import pair_answer

                ask = functools.partial(pair_answer, estimator, sample, confidence, trial)
            else:
                fitted = _fitted(estimator, method, cell, sample, confidence, trial)
                ask = functools.partial(_answer, fitted, as_published)
            by_trial.append([_unless_undefined(ask, question) for question in cell.questions])
        rows += zip(*by_trial, strict=True)
    return np.array(rows, dtype=float)


def method_name(estimator: str) -> str:
    return DEFAULT.name if estimator == ORDER_AWARE else estimator


def _method(estimator: str, entry: Mapping[str, Any] | None, cells: list[Cell]) -> Any:
    if entry is None:
        return methods.METHODS.get(method_name(estimator))
    if "function" in entry:
        return methods.baseline(estimator, entropy=plugins.loaded(entry["function"]))
    if "command" not in entry:
        from unseen.suite.studies.variants import entropy

        return methods.baseline(estimator, entropy=functools.partial(entropy, entry))

    samples = [sample for cell in cells for sample in cell.samples]
    found = dict(
        zip(map(id, samples), plugins.entropies_by(entry["command"], samples), strict=True)
    )

    def looked_up(sample: Fingerprint) -> float:
        if (value := found[id(sample)]) is None:
            raise Undefined(f"{estimator} is undefined on this sample")
        return value

    return methods.baseline(estimator, entropy=looked_up)


def _fitted(
    estimator: str, method: Any, cell: Cell, sample: Any, confidence: float | None, trial: int
) -> Fit:
    if isinstance(sample, Ordered) and estimator != ORDER_AWARE:
        sample = sample.fingerprint
    given = cell.given or {}
    if "units" in given:
        sample = Incidence(sample, given["units"])
    # An endless distribution's support is only that of most of its mass, so a sample can exceed it.
    support = max(given["support"], sample.observed) if method.needs_support else None
    return quiet_fit(
        sample, method, given.get("population"), support, confidence, trial, restore_singletons=True
    )


def _answer(fitted: Fit, as_published: bool, question: Question) -> Estimate | float:
    method, observation = fitted.answers.method, fitted.answers.observation
    if question.ask == "earthmover":
        from scipy.stats import wasserstein_distance  # slow to load

        found = observation.as_population() if method.name == "naive" else fitted.histogram()
        logs, masses = np.log(found.probabilities), found.elements * found.probabilities
        truth = question.arguments
        return wasserstein_distance(logs, truth["logs"], masses, truth["masses"]) / math.log(2)
    if question.ask in methods.QUESTIONS.keys() - {"distinct", *method.questions}:
        return math.nan  # a study of several properties may list a method that has only some
    if as_published and not method.has_histogram:
        return fitted.answers.model_value(Richness())
    return asked_of(fitted, question.ask, question.arguments)


def _unless_undefined(ask: Callable[[Question], Estimate | float], question: Question) -> Answer:
    try:
        found = ask(question)
    except Undefined:
        return NO_ANSWER
    return (
        (found.value, found.low, found.high) if isinstance(found, Estimate) else (found, None, None)
    )
