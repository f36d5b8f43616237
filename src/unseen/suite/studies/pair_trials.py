"""What a study can ask of two samples."""

import math

from scipy.special import chdtrc

from unseen.estimators.pair_methods import PAIR_METHODS, SHARED
from unseen.inference import distances
from unseen.inference.homogeneity import same_source
from unseen.results import Estimate
from unseen.samples.pair import JointFingerprint
from unseen.suite.jobs.store import Question


def pair_answer(
    estimator: str, pair: JointFingerprint, confidence: float | None, trial: int, question: Question
) -> Estimate | float:
    """NaN if the estimator is for another question of the same study."""
    if question.ask == "rejects":
        exact = estimator == "same_source"
        pvalue = same_source(pair, seed=trial).pvalue if exact else chi_squared(pair)
        return float(pvalue <= question.arguments["level"])
    if question.ask == "shared" and estimator in SHARED:
        return distances.shared(pair, method=estimator, confidence=confidence)
    if question.arguments.get("metric") in PAIR_METHODS[estimator].metrics:
        return distances.distance(
            pair, method=estimator, confidence=confidence, **question.arguments
        )
    return math.nan


def chi_squared(pair: JointFingerprint) -> float:
    """The p-value of Pearson's test of homogeneity, on S − 1 degrees of freedom."""
    expected = pair.counts.sum(axis=1, keepdims=True) * (pair.draws / pair.draws.sum())
    statistic = pair.frequencies @ ((pair.counts - expected) ** 2 / expected).sum(axis=1)
    return float(chdtrc(max(pair.frequencies.sum() - 1, 1), statistic))
