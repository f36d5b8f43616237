"""Samples whose singletons were removed, as denoising does to reads: telling, and putting back.

Random draws from any source have E F_1 ≥ 2·(E F_2)²/(3·E F_3), by the Cauchy–Schwarz inequality.
Chiu and Chao (2016) estimate F_1 from that bound, and a small network corrects their estimate.
"""

import math

from unseen.arrays import Array, Floats, namespace
from unseen.checks import MAX_DRAWS
from unseen.estimators.posterior.evidence import evidence_of, features
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.observation import Observation

SURE_Z = 3  # standard errors short of the bound: random draws are as short once in 700 at most
FEWEST_DOUBLETONS = 10  # with fewer, the counts are not near enough to Poisson ones for the test
OUTPUTS = 3  # the log of a factor on Chiu and Chao's estimate, and the reach of each limit
LARGEST_LOG_FACTOR = 8  # which keeps the exponential finite


def were_removed(sample: Fingerprint) -> bool:
    """Whether the likelihood ratio test rejects the bound, with F_1, F_2 and F_3 Poisson.

    Counts that all share a factor were scaled, which is another fault.

    >>> [were_removed(Fingerprint({1: once, 2: 283, 3: 120})) for once in (3, 400)]
    [True, False]
    """
    once, twice = sample.singletons, sample.doubletons
    if twice < FEWEST_DOUBLETONS:
        return False
    thrice = sample.frequency(3)
    if 3 * once * thrice >= 2 * twice**2 or math.gcd(*sample.counts.tolist()) > 1:
        return False
    # The likeliest means that meet the bound are F_1 + t, F_2 − 2t and F_3 + t, for this t.
    linear = 8 * twice + 3 * (once + thrice)
    constant = 2 * twice**2 - 3 * once * thrice
    moved = 2 * constant / (linear + math.sqrt(linear**2 - 20 * constant))
    counts = ((once, once + moved), (twice, twice - 2 * moved), (thrice, thrice + moved))
    return 2 * sum(seen * math.log(seen / mean) for seen, mean in counts if seen) > SURE_Z**2


def chiu_chao(sample: Fingerprint) -> int:
    """2·F_2²/(3·F_3) + 2·F_2·(F_2/(3·F_3) − F_3/(4·F_4)), and no less than its first term.

    One is added to each divisor, which may be 0.
    """
    twice, thrice, four_times = (sample.frequency(count) for count in (2, 3, 4))
    ratio = twice / (3 * (thrice + 1))
    estimate = math.ceil(2 * twice * (ratio + max(ratio - thrice / (4 * (four_times + 1)), 0)))
    return min(estimate, MAX_DRAWS - sample.draws + sample.singletons)


def with_singletons(sample: Fingerprint, singletons: float) -> Fingerprint:
    return Fingerprint(sample.to_dict() | {1: round(singletons)})


def inputs_of(sample: Fingerprint) -> Floats:
    """Any singletons that are left play no part, for it is not known how many were taken."""
    guessed = with_singletons(sample, chiu_chao(sample))
    return features(evidence_of(Observation(guessed, guessed.draws)))


def log_factors(outputs: Array, z: Array) -> Array:
    """[side]: the logs of the estimate and its limits, over Chiu and Chao's estimate."""
    xp = namespace(outputs)
    reach = xp.asarray(z)[..., None] * xp.asarray([0.0, -1.0, 1.0]) * xp.logaddexp(0, outputs) ** 2
    return xp.clip(outputs[..., :1] + reach, -LARGEST_LOG_FACTOR, LARGEST_LOG_FACTOR)
