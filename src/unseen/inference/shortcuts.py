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
    restore_singletons: bool = True,
) -> Estimate:
    """Shannon's entropy, −Σ p·log p, of the source of a sample: `fit(sample).entropy()`.

    Args:
        sample: Any that `fit` takes.
        base: Of the logarithm: 2 gives bits, and `math.e` nats.
        population: If given, it is the entropy of so many items, which the sample was drawn from.
        method: As for `fit`, as are the other arguments.

    Returns:
        The estimate, with its interval.

    Raises:
        ValueError: If an argument is bad, or the method does not answer this question.
        Undefined: If the method has no answer for this sample.

    Examples:
        >>> round(entropy([5, 3, 1, 1], method="naive", confidence=None).value, 4)
        1.6855
    """
    return fit(
        sample, method, population, support, confidence, seed, restore_singletons=restore_singletons
    ).entropy(base)


def distinct(
    sample: Sample | Counts,
    *,
    draws: int | None = None,
    population: int | None = None,
    support: int | None = None,
    method: MethodLike = "posterior",
    confidence: float | None = 0.95,
    seed: int = 0,
    restore_singletons: bool = True,
) -> Estimate:
    """The distinct elements in the source of a sample: `fit(sample).distinct(draws)`.

    Args:
        sample: Any that `fit` takes.
        draws: If given, it is the number expected in m draws, Σ (1 − (1 − p)^m).
        population: If given, it is the number among so many items, which the sample was drawn from.
        method: As for `fit`, as are the other arguments.

    Returns:
        The estimate, with its interval.

    Raises:
        ValueError: If an argument is bad, or the method does not answer this question.
        Undefined: If the method has no answer for this sample.

    Examples:
        >>> distinct([5, 3, 1, 1], population=10)
        Estimate(value=4.0, low=4.0, high=4.0, method='posterior', lower_bound=False)
    """
    return fit(
        sample, method, population, support, confidence, seed, restore_singletons=restore_singletons
    ).distinct(draws)


def posterior_histogram(sample: Sample | Counts) -> Histogram:
    """The histogram that the default method recovers: `fit(sample).histogram()`.

    Args:
        sample: Any that `fit` takes.

    Returns:
        A histogram with the fit's entropy and richness.

    Raises:
        ValueError: If the sample is bad.

    Examples:
        >>> round(posterior_histogram([500, 500]).entropy(), 2)
        1.0
    """
    return fit(sample, confidence=None).histogram()
