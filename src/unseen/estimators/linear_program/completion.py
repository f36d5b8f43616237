"""Algorithm 1 as a method: its histogram, from which every property is read."""

from unseen.estimators.linear_program.one_sample import recover
from unseen.estimators.linear_program.population import recover_population
from unseen.properties.completion import Completion, of_histogram
from unseen.samples.observation import Observation


def completion(observation: Observation) -> Completion:
    sample = observation.fingerprint
    if not observation.population:
        histogram = recover(sample)
        return of_histogram(observation, histogram, max(histogram.support_size(), sample.observed))
    histogram = recover_population(sample, observation.population)
    return of_histogram(
        observation, histogram, sample.observed + float(histogram.unseen(sample.draws).sum())
    )
