"""Algorithm 1 as a method: its histogram, from which every property is read."""

from unseen.completion import Completion, of_histogram
from unseen.observation import Observation
from unseen.recovery.one_sample import recover
from unseen.recovery.population import recover_population


def completion(seen: Observation) -> Completion:
    sample = seen.fingerprint
    if not seen.population:
        histogram = recover(sample)
        return of_histogram(seen, histogram, max(histogram.support_size(), sample.observed))
    histogram = recover_population(sample, seen.population)
    return of_histogram(seen, histogram, sample.observed + histogram.unseen(sample.draws).sum())
