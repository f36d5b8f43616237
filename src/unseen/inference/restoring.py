"""Answers for a sample whose singletons were removed, from samples with them put back."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from unseen.checks import MAX_DRAWS
from unseen.estimators.methods import Method
from unseen.estimators.models import Model
from unseen.estimators.posterior.model import missing_singletons
from unseen.estimators.posterior.singletons import were_removed, with_singletons
from unseen.estimators.posterior.trained import Trained
from unseen.inference.answers import Answers
from unseen.inference.rules import least_richness
from unseen.properties import Curve
from unseen.properties.base import Property
from unseen.properties.counts import Coverage, Richness
from unseen.results import Limits
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.observation import Observation


class SingletonsRestored(UserWarning):
    """The sample has far too few singletons to be random draws, so some were put back."""


def is_restored(method: Method, observation: Observation) -> bool:
    """Only independent draws are tested: a population, a run or a survey can lack singletons."""
    if not method.missing_singletons or observation.kind != "source":
        return False
    return observation.support != observation.fingerprint.observed and were_removed(
        observation.fingerprint
    )


@dataclass(frozen=True, eq=False)
class Restored(Answers):
    """Up to the sample's own size it is taken as given, as it is by every method. Beyond that, the
    limits span those for the fewest and the most singletons that it may have had."""

    @functools.cached_property
    def sides(self) -> list[Answers]:
        """With the estimated number of singletons, and with that number at each limit."""
        sample, support = self.observation.fingerprint, self.observation.support
        assert self.method.missing_singletons
        room = min((support or MAX_DRAWS) - sample.observed, MAX_DRAWS - sample.draws)
        numbers = np.minimum(
            self.method.missing_singletons(sample, self.z), sample.singletons + room
        )
        restored = [with_singletons(sample, number) for number in numbers]
        return [
            Answers(
                Observation(each, each.draws, support=support),
                self.method,
                self.confidence,
                self.seed,
            )
            for each in restored
        ]

    @property
    def restored_singletons(self) -> int:
        return self.sides[0].observation.draws - self.observation.draws

    @functools.cached_property
    def model(self) -> Model:
        return self.sides[0].model

    def value(self, asked: Property) -> Any:
        return self._by_size(asked, self._as_given.value, self.sides[0].value)

    def limits(self, asked: Property, value: Any) -> Limits:
        low, high = self._by_size(asked, self._limits_as_given, self._widest)
        return low, high

    @functools.cached_property
    def _as_given(self) -> Answers:
        return Answers(self.observation, self.method, self.confidence, self.seed)

    def _limits_as_given(self, asked: Curve) -> Limits:
        """The sample as given seems fully covered, but its source is not."""
        low, high = self._as_given.limits(asked, self._as_given.value(asked))
        return (
            np.minimum(low, self._widest(asked)[0]) if isinstance(asked, Coverage) else low
        ), high

    def _widest(self, asked: Property) -> Limits:
        lows, highs = zip(
            *(side.limits(asked, side.value(asked)) for side in self.sides), strict=True
        )
        low = np.min(lows, axis=0)
        if isinstance(asked, Richness):  # what holds for any source cannot rest on the network
            low = np.minimum(low, least_richness(self.observation, self.z))
        return low, np.max(highs, axis=0)


def answers_for(
    observation: Observation,
    method: Method,
    confidence: float | None,
    seed: int,
    restore: bool = True,
) -> Answers:
    kind = Restored if restore and is_restored(method, observation) else Answers
    return kind(observation, method, confidence, seed)


def removed_share(sample: Fingerprint, trained: Trained) -> float:
    """The share of its draws that a sample lost with its singletons; 0 unless they were removed."""
    if not were_removed(sample):
        return 0.0
    removed = missing_singletons(trained, sample, 0)[0] - sample.singletons
    return float(removed / (sample.draws + removed))
