"""What the model is told about a sample."""

from typing import NamedTuple

import numpy as np
from scipy.special import digamma

from unseen.arrays import Array, Floats, Integers, column, summed_by_row
from unseen.estimators.classical.plug_in import naive
from unseen.samples.noise import observed_error, standard_error
from unseen.samples.observation import Observation

# Counts are binned: singly where they say most about the unseen, then ever more coarsely.
BIN_TOPS = np.array([1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30, 44, 64, 128, 256, 1024, 4096, 16384])
BINS = len(BIN_TOPS) + 1
SINGLE_COUNTS = 6
NO_LIMIT = 1e30  # stands for infinity, which would spoil the gradients in training
LOOSEST_SUPPORT = 1e6  # times the elements seen: a bound this loose is as good as none
DESIGN_INPUTS = 7
NODES, NODE_WEIGHTS = np.polynomial.legendre.leggauss(24)


class Evidence(NamedTuple):
    """Numbers for one sample, or arrays of them for many. Entropies are in nats."""

    frequencies: Array  # [bin]: elements
    masses: Array  # [bin]: shares of the occurrences
    draws: Array
    occurrences: Array  # the same as the draws, except in incidence data
    observed: Array
    top_count: Array
    pairs: Array  # the mean of i − 1 over the occurrences, for an element seen i times
    triples: Array  # the mean of (i − 1)·(i − 2)
    odds: Array  # draws over the items not drawn; 0 for an endless source
    room: Array  # the most elements that the support leaves unseen
    most_elements: Array  # that the support and the population allow
    naive_entropy: Array
    shown_entropy: Array
    entropy_error: Array  # the standard error of `shown_entropy`
    observed_error: Array
    effort_variance: Array  # of a survey, as in `Observation`
    items: Array  # that a survey's units hold, or 0 if that is not known


def evidence_of(observation: Observation) -> Evidence:
    """For any sample but a census, or for a stack of them."""
    sample, share = observation.fingerprint, observation.share
    counts, frequencies = sample.counts, sample.frequencies
    draws, occurrences = 1.0 * observation.draws, 1.0 * sample.draws
    masses = counts * frequencies / column(occurrences)
    bins = BIN_TOPS.searchsorted(counts)
    others = counts - 1.0
    surprises = column(_log_copies(draws, share)) - _log_copies(counts, share)
    # One more occurrence also makes the element's earlier ones less surprising, by 1 nat in all.
    error = standard_error(observation, surprises - (counts > 1), 1) / occurrences
    room = observation.support - sample.observed if observation.support else NO_LIMIT
    zeros = np.zeros(np.shape(draws))  # to give each sample of a stack what they have in common
    return Evidence(
        frequencies=summed_by_row(bins, frequencies, BINS),
        masses=summed_by_row(bins, masses, BINS),
        draws=draws,
        occurrences=occurrences,
        observed=1.0 * sample.observed,
        top_count=1.0 * counts[..., -1],
        pairs=np.vecdot(masses, others),
        triples=np.vecdot(masses, others * (others - 1)),
        odds=zeros + observation.odds,
        room=zeros + room,
        most_elements=zeros + min(observation.most_elements, NO_LIMIT),
        naive_entropy=naive(sample),
        shown_entropy=np.vecdot(masses, surprises) + np.log(occurrences / draws),
        entropy_error=error,
        observed_error=observed_error(observation),
        effort_variance=zeros + observation.effort_variance,
        items=zeros + sum(observation.unit_items or ()),
    )


def _log_copies(counts: Integers | float, share: float) -> Floats:
    """The log of an element's expected count, without bias but for what only singletons show.

    From an endless source it is ψ(i). Drawing a share q of a population adds
    ∫ z^(i−1)·(1/(1 − u) + 1/ln u) du over u = 1 − q·(1 − z), which makes it ln i for a census.
    """
    if not share:
        return digamma(counts)
    gaps = share * -np.expm1(np.log((NODES + 1) / 2) / column(counts))
    gaps = np.maximum(gaps, 1e-6)  # the integrand is ½ from here down, and would lose its digits
    integral = (1 / gaps + 1 / np.log1p(-gaps)) @ NODE_WEIGHTS / 2
    return digamma(counts) + share / counts * integral


def features(evidence: Evidence) -> Floats:
    """The network's inputs, along the last axis."""
    frequencies = evidence.frequencies
    logs = np.log(frequencies + 0.5)
    tails = np.log(np.cumsum(frequencies[..., ::-1], axis=-1) + 0.5)
    parts = [
        logs,
        logs[..., 1:] - logs[..., :-1],
        tails[..., 1:] - tails[..., :-1],
        np.sqrt(evidence.masses),
        _unevenness(evidence),
        _overall(evidence),
        _of_the_design(evidence),
    ]
    return np.concatenate(parts, axis=-1, dtype=np.float32)


def _unevenness(evidence: Evidence) -> Floats:
    """How the low counts depart from those of equally likely elements, finely and beside noise.

    For such elements every (i + 1)·F_(i+1)/F_i is the same expected count, and so is `pairs`. A
    large sample pins these differences down more closely than a network could subtract them.
    """
    low = evidence.frequencies[..., :SINGLE_COUNTS] + 0.5
    steps = np.arange(SINGLE_COUNTS - 1)
    used_up = np.multiply.outer(evidence.odds, steps)  # in a population, copies run out
    rates = np.log((steps + 2) * low[..., 1:] / low[..., :-1] + used_up)
    pooled = np.log(evidence.pairs * (1 + evidence.odds) + 1 / evidence.occurrences)
    gaps = rates - np.concatenate([pooled[..., None], rates[..., :-1]], axis=-1)
    bends = gaps[..., 2:] - gaps[..., 1:-1]
    errors = np.sqrt(1 / low[..., 1:] + 1 / low[..., :-1])
    # An arcsinh is linear near 0, so these factors make gaps of a few per cent stand out.
    return np.arcsinh(np.concatenate([gaps / errors, 30 * gaps, 10 * bends], axis=-1))


def _overall(evidence: Evidence) -> Floats:
    singletons, doubletons = evidence.frequencies.T[:2] + 0.5
    least = 1 / evidence.occurrences
    finite = 1.0 * (evidence.odds > 0)
    odds = evidence.odds + (1 - finite)  # 1 for an endless source, so that its log is 0
    further_copies = 2 * doubletons / singletons / odds  # of a singleton, in the population
    spread = (evidence.triples + least) / (evidence.pairs + least) ** 2  # 1 if all are alike
    if_alike = evidence.occurrences * np.exp(-evidence.pairs) + 0.5  # singletons
    room = np.minimum(evidence.room, LOOSEST_SUPPORT * evidence.observed) + 0.5
    bounded = 1.0 * (evidence.room < LOOSEST_SUPPORT * evidence.observed)
    over_chao1 = np.log(room * 2 * doubletons / singletons**2)  # stretched below, to show near 0
    logs = [
        evidence.draws,
        evidence.occurrences / evidence.draws,
        evidence.occurrences / evidence.observed,
        evidence.observed,
        evidence.top_count / evidence.draws,
        evidence.pairs + least,
        spread,
        singletons * least,
        evidence.entropy_error,
        odds,
        1 + finite * further_copies,
    ]
    others = [
        finite,
        finite * np.log(further_copies),
        evidence.odds / (1 + evidence.odds),
        1.0 * (evidence.occurrences != evidence.draws),
        bounded,
        bounded * np.log(room / evidence.observed),
        bounded * np.arcsinh(3 * over_chao1),
        evidence.shown_entropy,
        np.log(evidence.observed) - evidence.naive_entropy,
        np.arcsinh((spread - 1) * np.sqrt(evidence.triples * evidence.occurrences + 1) / spread),
        np.arcsinh((singletons - if_alike) / np.sqrt(singletons)),
    ]
    return np.concatenate([np.log(logs), others]).T


def _of_the_design(evidence: Evidence) -> Floats:
    """What only a population or a survey can show. These are all 0 for independent draws."""
    zeros = np.zeros(np.shape(evidence.draws))
    if not (np.any(evidence.odds) or np.any(evidence.items)):
        return np.zeros((*zeros.shape, DESIGN_INPUTS))
    # If every element has c copies, `others` estimates c − 1, which must be a whole number, and
    # the triples of draws that match are then known too.
    finite, share = evidence.odds > 0, evidence.odds / (1 + evidence.odds)
    others = evidence.pairs / np.where(finite, share, np.inf)
    variance = (others + 1e-3) ** 2 / (evidence.pairs * evidence.occurrences / 2 + 1)
    wholeness = np.cos(2 * np.pi * others) * np.exp(-2 * np.pi**2 * variance)
    triples = evidence.triples * evidence.occurrences / 6
    if_equal = evidence.pairs * np.maximum(evidence.pairs - share, 0) * evidence.occurrences / 6
    of_population = [
        np.arcsinh(10 * others),
        wholeness,
        np.log(if_equal + 0.1),
        np.arcsinh((triples - if_equal) / np.sqrt(if_equal + 0.1)),
    ]
    of_survey = [
        zeros + 1,
        np.log(np.maximum(evidence.items / evidence.occurrences, 1)),
        np.arcsinh(10 * np.sqrt(evidence.effort_variance * evidence.draws)),
    ]
    return np.concatenate(
        [finite * np.array(of_population), (evidence.items > 0) * np.array(of_survey)]
    ).T
