"""A mean and its standard error, as an `Estimate`."""

import math

from scipy.special import stdtrit

from unseen.checks import check_base, check_interval
from unseen.results import Estimate, within


def student_estimate(
    nats: float, error: float | None, terms: int, method: str, base: float, confidence: float | None
) -> Estimate:
    """Student's interval, from the standard `error` of a mean of `terms` values, if it is known."""
    check_base(base)
    check_interval(confidence, 0)
    limits = None
    if confidence and error is not None:
        margin = error and error * stdtrit(terms - 1, (1 + confidence) / 2)
        limits = nats - margin, nats + margin
    return within((0, math.inf), nats, limits, method, unit=math.log(base))
