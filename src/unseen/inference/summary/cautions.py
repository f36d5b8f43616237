"""Warnings where a sample cannot answer a request."""

import math

import numpy as np

from unseen.inference.summary.request import Request
from unseen.results import Estimate
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.kinds import Sample, draws_of, fingerprint_of

TINY = 30  # draws
FEW_REPEATS = 10
MANY_ELEMENTS = 30  # whose counts would not share a factor by chance
MISSING_SINGLETONS = 10  # expected: random draws would hardly ever give none
STUDIED_MULTIPLE = 100  # of the sample, for draws
STUDIED_POPULATION = 1000  # times the sample
CLUMPED = (
    "equal labels lie in runs: unless this is a random sample that was sorted, "
    "these estimates are too low; say which with --sampled"
)
WITHOUT_RARE = "the unseen richness cannot be judged, and every other estimate is biased"


def cautions(sample: Sample, request: Request) -> list[str]:
    """Each claims only what the data show."""
    counts, found = fingerprint_of(sample), []
    draws = draws_of(sample)
    if draws == request.population:
        return []
    if counts.draws < TINY:
        found.append(f"tiny sample: with under {TINY} draws, every estimate is rough")
    if not counts.singletons:
        found.append(_no_singletons(counts))
    if counts.repeats < min(FEW_REPEATS, counts.draws / 4):
        found.append(
            "almost no repeats: the estimates are at best lower bounds, and very uncertain"
        )
    found += _long_extrapolation(request.draws or 0, draws, STUDIED_MULTIPLE)
    return found + _long_extrapolation(request.population or 0, draws, STUDIED_POPULATION)


def target_cautions(needed: Estimate, draws: int, request: Request) -> list[str]:
    """About the draws that a target needs, where the sample has `draws`."""
    if needed.value == math.inf:
        return ["the target seems to be out of reach, however many draws are made"]
    # A population has had its own warning, and no target lies beyond it.
    found = [] if request.population else _long_extrapolation(needed.value, draws, STUDIED_MULTIPLE)
    if needed.high == math.inf:
        found.append("the target may be out of reach, however many draws are made")
    return found


def _long_extrapolation(size: float, draws: int, studied: int) -> list[str]:
    if size <= studied * draws:
        return []
    return [f"long extrapolation: accuracy is measured only to {studied:,} times the sample"]


def _no_singletons(sample: Fingerprint) -> str:
    if (factor := np.gcd.reduce(sample.counts)) > 1 and sample.observed >= MANY_ELEMENTS:
        return (
            f"no singletons, and every count is a multiple of {factor}: "
            "if the counts were scaled or each draw was counted again, the estimates are too low"
        )
    # Whatever the source, E F_1 is at least 2·F_2²/(3·F_3). One is added to F_3, which may be 0.
    if 2 * sample.doubletons**2 / (3 * (sample.frequency(3) + 1)) >= MISSING_SINGLETONS:
        return (
            f"no singletons beside {sample.doubletons:,} doubletons, which random draws would not "
            f"give: if rare elements were removed, {WITHOUT_RARE}"
        )
    return (
        "no singletons: nothing in the sample points to unseen elements, "
        f"but if rare ones were removed, {WITHOUT_RARE}"
    )
