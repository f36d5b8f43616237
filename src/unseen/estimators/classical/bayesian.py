"""Posterior mean entropies under mixtures of conjugate priors, chosen to be flat in the entropy."""

from collections.abc import Callable

import numpy as np
from scipy.special import betaln, digamma, gammaln, polygamma

from unseen.arrays import Floats
from unseen.results import Undefined
from unseen.samples.fingerprint import Fingerprint

NEGLIGIBLE = 18  # nats below its peak, where a posterior is left off
MOST_ZOOMS = 12
LIGHT_TAILS = (
    10  # the weight of PYM's prior against tails that are too heavy, as its authors set it
)


def nsb(sample: Fingerprint, support: int) -> float:
    """Nemenman, Shafee and Bialek's (2002), over symmetric Dirichlet priors with any weight β.

    >>> round(nsb(Fingerprint.from_counts([4, 12, 4, 5, 3, 1, 5, 1, 2, 2, 2, 2, 11, 3, 4]), 15), 2)
    2.55
    """
    if support == 1:
        return 0.0
    counts, frequencies, draws = sample.counts, sample.frequencies, sample.draws

    def posterior(log_beta: Floats) -> tuple[Floats, Floats]:
        beta = np.exp(log_beta)
        total, each = support * beta, beta[:, None] + counts
        slope = support * polygamma(1, total + 1) - polygamma(1, beta + 1)  # of the prior's mean
        evidence = betaln(total, draws) - betaln(beta[:, None], counts) @ frequencies
        own = (each * digamma(each + 1)) @ frequencies
        own += (support - sample.observed) * beta * digamma(beta + 1)
        return evidence + np.log(slope * beta), digamma(draws + total + 1) - own / (draws + total)

    return _posterior_mean(posterior, [(-18 - np.log(support), 12)], points=80)


def pym(sample: Fingerprint) -> float:
    """Archer, Park and Pillow's (2014), over Pitman–Yor priors with any α ≥ 0 and discount d.

    The prior is exp(−10/(1 − γ)), for γ = (ψ(1) − ψ(1 − d))/(ψ(α + 1) − ψ(1 − d)).
    """
    if sample.repeats < 2:
        raise Undefined("pym is undefined with fewer than two repeats")
    counts, frequencies = sample.counts, sample.frequencies
    draws, observed = sample.draws, sample.observed

    def posterior(log_alpha: Floats, discount: Floats) -> tuple[Floats, Floats]:
        alpha, each = np.exp(log_alpha)[:, None], counts - discount[:, None]
        light = digamma(alpha + 1) - digamma(1)
        prior = -LIGHT_TAILS * (digamma(alpha + 1) - digamma(1 - discount)) / light
        # Π (α + l·d) for l < S, over Π (α + l) for l < k, as beta functions, for their digits.
        evidence = betaln(alpha + 1, draws - 1) + (observed - 1) * np.log(discount)
        if observed > 1:
            evidence -= betaln(alpha / discount + 1, observed - 1)
        evidence += gammaln(each) @ frequencies - observed * gammaln(1 - discount)
        own = (each * digamma(each + 1)) @ frequencies
        own = own + (alpha + observed * discount) * digamma(1 - discount)
        return evidence + prior + np.log(alpha), digamma(alpha + draws + 1) - own / (alpha + draws)

    return _posterior_mean(posterior, [(-6, 2 * np.log(draws) + 12), (0, 1)], points=32)


def _posterior_mean(
    posterior: Callable[..., tuple[Floats, Floats]], ranges: list[tuple[float, float]], points: int
) -> float:
    """By the midpoint rule, on a grid that closes in until the posterior fills it.

    `posterior` takes the grid's axes, and gives the log density and the entropy at each point.
    """
    for _ in range(MOST_ZOOMS):
        edges = [np.linspace(*ends, points + 1) for ends in ranges]
        logs, entropies = posterior(*((edge[1:] + edge[:-1]) / 2 for edge in edges))
        live = np.nonzero(logs > logs.max() - NEGLIGIBLE)
        if all(np.ptp(places) > points / 2 for places in live):
            break
        ranges = [
            (edge[max(int(places.min()) - 1, 0)], edge[min(int(places.max()) + 2, points)])
            for edge, places in zip(edges, live, strict=True)
        ]
    return float(np.average(entropies, weights=np.exp(logs - logs.max())))
