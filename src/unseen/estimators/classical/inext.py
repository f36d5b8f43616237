"""iNEXT's estimates (Chao et al. 2014; Hsieh, Ma and Chao 2016).

Each takes the number T of sampling `units`. For abundance data, each draw is a unit of its own.
U is the sum of the counts, which for draws is T again. With incidence data Chao1 is called Chao2.
"""

import math

import numpy as np
from scipy.special import binom, poch

from unseen.estimators.classical import chao_wang_jost
from unseen.estimators.classical.extrapolation import approach
from unseen.properties import SampleHill
from unseen.results import Undefined
from unseen.samples.fingerprint import Fingerprint
from unseen.sources.histogram import Histogram

# The series for a Hill number can have billions of terms that matter. It is smooth, so it is
# integrated from this many of them, spaced geometrically.
TAIL_TERMS = 4000


def richness(sample: Fingerprint, units: int) -> float:
    """S + ((T − 1)/T)·F_1²/(2·F_2), or F_1·(F_1 − 1)/2 in the last factor if F_2 = 0 (Chao 1984).

    vegan gives the name Chao1 to the bias-corrected form.

    >>> round(richness(Fingerprint({1: 30, 2: 12, 3: 5, 5: 2, 14: 1}), 93), 5)
    87.09677
    """
    singletons, doubletons = sample.singletons, sample.doubletons
    unseen = singletons**2 / (2 * doubletons) if doubletons else singletons * (singletons - 1) / 2
    return sample.observed + (1 - 1 / units) * unseen


def richness_limits(sample: Fingerprint, z: float, units: int) -> tuple[float, float]:
    """The log-normal interval on the unseen elements (Chao 1987)."""
    singletons, doubletons, observed = sample.singletons, sample.doubletons, sample.observed
    unseen, factor = richness(sample, units) - observed, 1 - 1 / units
    if unseen <= 0:
        missed = np.exp(-1.0 * sample.counts)
        variance = sample.frequencies @ (missed - missed**2)
        variance -= (sample.frequencies @ (sample.counts * missed)) ** 2 / units
        found = 1 - float(sample.frequencies @ missed) / observed
        margin = z * math.sqrt(max(variance, 0))
        return (observed - margin) / found, (observed + margin) / found
    if doubletons:
        ratio = singletons / doubletons
        variance = doubletons * factor * ratio**2 * (1 / 2 + factor * ratio * (1 + ratio / 4))
    else:
        excess = singletons * (2 * singletons - 1) ** 2 - singletons**4 / (observed + unseen)
        variance = unseen + factor**2 * excess / 4
    spread = math.exp(z * math.sqrt(math.log1p(variance / unseen**2)))
    return observed + unseen / spread, observed + unseen * spread


def distinct(sample: Fingerprint, draws: int, units: int) -> float:
    """S + F_0·(1 − (1 − F_1/(T·F_0 + F_1))^(m − T)), with Chao1's F_0.

    >>> round(distinct(Fingerprint({1: 30, 2: 12, 3: 5, 5: 2, 14: 1}), 279, 93), 5)
    79.68455
    """
    return approach(sample, units, draws, richness(sample, units))


def coverage(sample: Fingerprint, draws: int, units: int) -> float:
    """1 − (F_1/U)·(T·F_0/(T·F_0 + F_1))^(m − T + 1)."""
    unseen = richness(sample, units) - sample.observed
    if unseen <= 0:
        return 1.0
    log_missed = -math.log1p(sample.singletons / (units * unseen))
    return 1 - sample.singletons / sample.draws * math.exp((draws - units + 1) * log_missed)


def entropy(sample: Fingerprint, units: int) -> float:
    """The Chao–Wang–Jost entropy of the counts, taken as shares of their sum U."""
    per_unit = sample.draws / units
    return chao_wang_jost.entropy(sample, units) / per_unit + math.log(per_unit)


def hill(sample: Fingerprint, order: float, draws: int | None, units: int) -> float:
    """The Hill number of the source (Chao and Jost 2015), or of m = `draws` > T draws.

    The extrapolation starts at the sample's own Hill number, with the slope of the last step of
    rarefaction, and approaches the source's geometrically. At order 2 it is the unbiased estimate.
    """
    if order == 1:
        asymptote = math.exp(entropy(sample, units))
    else:
        power_sum = _power_sum(sample, order, units)
        if draws is not None and order == 2:
            return 1 / (units / sample.draws / draws + (1 - 1 / draws) * power_sum)
        if not power_sum > 0:
            raise Undefined(f"inext's order {order:g} is undefined on a sample with so few repeats")
        asymptote = power_sum ** (1 / (1 - order))
    if draws is None:
        return asymptote

    empirical = Histogram(sample.counts / units, sample.frequencies.astype(float), units)
    before, now = SampleHill(np.array([max(units - 1, 1), units]), order).of(empirical)
    if not before < now < asymptote:
        return float(now)
    # Each further draw leaves this share of the gap to the asymptote.
    remaining = (asymptote - now) / (asymptote - before)
    return float(asymptote - (asymptote - now) * remaining ** (draws - units))


def _power_sum(sample: Fingerprint, order: float, units: int) -> float:
    """Σ p^q = Σ_r C(q − 1, r)·(−1)^r·Σ p·(1 − p)^r. The terms below r = T have unbiased estimates.
    The rest fall from F_1/T by the factor 1 − A, for Chao, Wang and Jost's A."""
    if order > units:
        raise Undefined("inext is undefined at an order above the sample's size")
    chance = chao_wang_jost.singleton_chance(sample, units)
    falling = poch(sample.counts + 1 - order, order)  # i·(i − 1)·…, for q factors
    total = sample.frequencies @ falling / poch(units + 1 - order, order)
    if chance < 1 and order % 1:
        steps = np.unique(np.rint(np.geomspace(1, 1 + 40 / chance, TAIL_TERMS)))
        terms = binom(units + steps - 1 - order, -order) * (1 - chance) ** steps
        tail = np.trapezoid(terms, steps) + terms[0] / 2
        total += sample.singletons / units * tail
    return float(total * (units / sample.draws) ** order)
