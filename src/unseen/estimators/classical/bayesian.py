"""Posterior mean entropies under mixtures of conjugate priors, chosen to be flat in the entropy."""

from collections.abc import Callable

import numpy as np
from scipy.special import betaln, digamma, gammaln, polygamma

from unseen.arrays import Floats
from unseen.results import Undefined
from unseen.samples.fingerprint import Fingerprint

# A density this many nats below its peak is 1.5e-8 of it, and is left out of the integral.
NEGLIGIBLE = 18
MOST_ZOOMS = 12  # each at least halves a side of the grid, so this resolves any posterior
HEAVY_TAIL_PENALTY = 10  # in the exponent of PYM's prior, as its authors set it


def nsb(sample: Fingerprint, support: int) -> float:
    """The NSB entropy (Nemenman, Shafee and Bialek 2002).

    It is the posterior mean under a mixture of symmetric Dirichlet priors, over their weight β.

    >>> round(nsb(Fingerprint.from_counts([4, 12, 4, 5, 3, 1, 5, 1, 2, 2, 2, 2, 11, 3, 4]), 15), 2)
    2.55
    """
    if support == 1:
        return 0.0
    counts, frequencies, draws = sample.counts, sample.frequencies, sample.draws

    def posterior(log_beta: Floats) -> tuple[Floats, Floats]:
        beta = np.exp(log_beta)
        total, each = support * beta, beta[:, None] + counts
        # The hyperprior is the derivative in β of the entropy that the prior expects.
        slope = support * polygamma(1, total + 1) - polygamma(1, beta + 1)
        evidence = betaln(total, draws) - betaln(beta[:, None], counts) @ frequencies
        digammas = (each * digamma(each + 1)) @ frequencies
        digammas += (support - sample.observed) * beta * digamma(beta + 1)
        return evidence + np.log(slope * beta), digamma(draws + total + 1) - digammas / (
            draws + total
        )

    return _posterior_mean(posterior, [(-18 - np.log(support), 12)], points=80)


def pym(sample: Fingerprint) -> float:
    """The PYM entropy (Archer, Park and Pillow 2014).

    It is the posterior mean under a mixture of Pitman–Yor priors, over α ≥ 0 and the discount d.
    The hyperprior is exp(−10/(1 − γ)), for γ = (ψ(1) − ψ(1 − d))/(ψ(α + 1) − ψ(1 − d)).
    """
    if sample.repeats < 2:
        raise Undefined("pym is undefined with fewer than two repeats")
    counts, frequencies = sample.counts, sample.frequencies
    draws, observed = sample.draws, sample.observed

    def posterior(log_alpha: Floats, discount: Floats) -> tuple[Floats, Floats]:
        alpha, each = np.exp(log_alpha)[:, None], counts - discount[:, None]
        light = digamma(alpha + 1) - digamma(1)
        prior = -HEAVY_TAIL_PENALTY * (digamma(alpha + 1) - digamma(1 - discount)) / light
        # Π (α + l·d) for l < S, over Π (α + l) for l < k. Beta functions keep the precision.
        evidence = betaln(alpha + 1, draws - 1) + (observed - 1) * np.log(discount)
        if observed > 1:
            evidence -= betaln(alpha / discount + 1, observed - 1)
        evidence += gammaln(each) @ frequencies - observed * gammaln(1 - discount)
        digammas = (each * digamma(each + 1)) @ frequencies
        digammas = digammas + (alpha + observed * discount) * digamma(1 - discount)
        return evidence + prior + np.log(alpha), digamma(alpha + draws + 1) - digammas / (
            alpha + draws
        )

    return _posterior_mean(posterior, [(-6, 2 * np.log(draws) + 12), (0, 1)], points=32)


def _posterior_mean(
    posterior: Callable[..., tuple[Floats, Floats]], ranges: list[tuple[float, float]], points: int
) -> float:
    """Integrate by the midpoint rule, on a grid that shrinks until the posterior fills it.

    `posterior` takes the grid's axes, and gives the log density and the entropy at each point.
    """
    for _ in range(MOST_ZOOMS):
        edges = [np.linspace(*ends, points + 1) for ends in ranges]
        logs, entropies = posterior(*((edge[1:] + edge[:-1]) / 2 for edge in edges))
        supported = np.nonzero(logs > logs.max() - NEGLIGIBLE)
        if all(np.ptp(places) > points / 2 for places in supported):
            break
        ranges = [
            (edge[max(int(places.min()) - 1, 0)], edge[min(int(places.max()) + 2, points)])
            for edge, places in zip(edges, supported, strict=True)
        ]
    return float(np.average(entropies, weights=np.exp(logs - logs.max())))
