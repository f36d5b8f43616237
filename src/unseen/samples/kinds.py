"""The three kinds of single sample, and what they have in common."""

from unseen.samples.fingerprint import Counts, Fingerprint, as_fingerprint
from unseen.samples.incidence import Incidence
from unseen.samples.ordered import Ordered

Sample = Fingerprint | Ordered | Incidence


def as_sample(sample: Sample | Counts) -> Sample:
    return sample if isinstance(sample, Ordered | Incidence) else as_fingerprint(sample)


def fingerprint_of(sample: Sample) -> Fingerprint:
    return sample if isinstance(sample, Fingerprint) else sample.fingerprint


def draws_of(sample: Sample) -> int:
    """The sample's size: for incidence data, its units."""
    return sample.units if isinstance(sample, Incidence) else fingerprint_of(sample).draws
