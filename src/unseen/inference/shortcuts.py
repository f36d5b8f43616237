"""One question about one sample, in one call. To ask several of the same sample, use `fit`."""

from unseen.estimators.methods import MethodLike
from unseen.inference.fit import fit
from unseen.results import Estimate
from unseen.samples.fingerprint import Counts
from unseen.samples.kinds import Sample
from unseen.sources.histogram import Histogram


def entropy(
    sample: Sample | Counts,
    *,
    method: MethodLike = "posterior",
    base: float = 2,
    population: int | None = None,
    support: int | None = None,
    confidence: float | None = 0.95,
    seed: int = 0,
) -> Estimate:
    """The entropy of the source of a sample, in bits unless `base` says otherwise.

    With `population`, it is the entropy of those items. The other arguments are those of `fit`.

    >>> round(entropy([5, 3, 1, 1], method="naive", confidence=None).value, 4)
    1.6855
    """
    return fit(sample, method, population, support, confidence, seed).entropy(base)


def distinct(
    sample: Sample | Counts,
    *,
    draws: int | None = None,
    population: int | None = None,
    support: int | None = None,
    method: MethodLike = "posterior",
    confidence: float | None = 0.95,
    seed: int = 0,
) -> Estimate:
    """How many distinct elements are expected in `draws` draws, or are among `population` items.

    With neither, it is the source's richness. The other arguments are those of `fit`.

    >>> distinct([5, 3, 1, 1], population=10)
    Estimate(value=4.0, low=4.0, high=4.0, method='posterior', lower_bound=False)
    """
    return fit(sample, method, population, support, confidence, seed).distinct(draws)


def posterior_histogram(sample: Sample | Counts) -> Histogram:
    """The histogram that the default method recovers. It has the fit's entropy and richness."""
    return fit(sample, confidence=None).histogram()
