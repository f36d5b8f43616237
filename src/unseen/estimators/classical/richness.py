"""Classical estimates of how many elements there are."""

from unseen.results import Undefined
from unseen.samples.fingerprint import Fingerprint

ACE_RARE = 10  # the highest count of a rare element, as Chao and Lee recommend


def naive(sample: Fingerprint, size: int | None = None) -> float:
    """The number seen, whatever the size of the sample or population that is asked about."""
    return float(sample.observed)


def ace(sample: Fingerprint) -> float:
    """The abundance-based coverage estimator (Chao and Lee 1992), on counts up to 10.

    >>> round(ace(Fingerprint({1: 30, 2: 12, 3: 5, 5: 2, 14: 1})), 5)
    89.92151
    """
    singletons = sample.singletons
    if not singletons:
        return float(sample.observed)
    elements = draws = pairs = 0
    for count, frequency in zip(
        sample.counts[:ACE_RARE].tolist(), sample.frequencies[:ACE_RARE].tolist(), strict=True
    ):
        if count <= ACE_RARE:
            elements += frequency
            draws += frequency * count
            pairs += frequency * count * (count - 1)
    if singletons == draws:
        raise Undefined(f"ace is undefined when no element is seen 2 to {ACE_RARE} times")
    coverage = 1 - singletons / draws
    repeats = pairs / (draws * (draws - 1))
    variation = max(0, elements / coverage * repeats - 1)
    return float(sample.observed - elements + (elements + variation * singletons) / coverage)
