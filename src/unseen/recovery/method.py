"""Algorithm 1 as a method: its histogram, from which every property is read."""

from unseen.completion import Completion, of_histogram
from unseen.observation import Observation
from unseen.recovery.one_sample import recover
from unseen.recovery.population import recover_population


def completion(observation: Observation) -> Completion:
    sample = observation.fingerprint
    if not observation.population:
        histogram = recover(sample)
        return of_histogram(observation, histogram, max(histogram.support_size(), sample.observed))
    histogram = recover_population(sample, observation.population)
    return of_histogram(
        observation, histogram, sample.observed + float(histogram.unseen(sample.draws).sum())
    )
