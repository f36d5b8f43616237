"""What can be asked about a source. Each property is written once, for every method and study.

A property knows its value on a known histogram, how to read itself from a completed sample, and
the bounds that a sample sets. One with `draws` is about a sample of that size, or of each size in
an array; up to the size of the sample in hand, rarefaction gives it without any model.
"""

from unseen.properties.base import Curve, Property
from unseen.properties.counts import Coverage, Distinct, Richness
from unseen.properties.diversity import Entropy, Hill, SampleHill
from unseen.properties.seen import Seen
from unseen.properties.total import Total

__all__ = [
    "Coverage",
    "Curve",
    "Distinct",
    "Entropy",
    "Hill",
    "Property",
    "Richness",
    "SampleHill",
    "Seen",
    "Total",
]
