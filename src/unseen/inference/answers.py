"""Any property from one method on one sample, as plain numbers or arrays.

This is the one place that decides who answers: a census answers everything, the sample answers up
to its own size, and the method answers the rest. It also applies the bounds and the `rules`.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from unseen.estimators.bootstrap import Bootstrap
from unseen.estimators.methods import QUESTIONS, Method, answering
from unseen.estimators.models import Model
from unseen.inference import rules
from unseen.properties import Coverage, Curve, Distinct, Property, Richness, windows
from unseen.properties.total import Total
from unseen.results import Limits
from unseen.samples.noise import z_of
from unseen.samples.observation import Observation


@dataclass(frozen=True, eq=False)
class Answers:
    observation: Observation[Any]
    method: Method
    confidence: float | None
    seed: int

    @property
    def restored_singletons(self) -> int:
        """See `restoring`."""
        return 0

    @functools.cached_property
    def z(self) -> float:
        return z_of(self.confidence)

    @functools.cached_property
    def model(self) -> Model:
        return self.method.fit(self.observation, self.z)

    def question(self, asked: Property) -> str:
        return (
            "population" if asked.name == "richness" and self.observation.population else asked.name
        )

    def can_answer(self, asked: Property) -> bool:
        return self.question(asked) in self.method.questions

    def value(self, asked: Property) -> Any:
        if not self.can_answer(asked):
            question = self.question(asked)
            raise ValueError(
                f"{self.method.name!r} is not a method for {QUESTIONS[question]}; "
                f"choose from {', '.join(answering(question))}"
            )
        observation = self.observation
        if observation.is_census:
            return asked.of(observation.as_population())
        if isinstance(asked, Total) and asked.named_terms:
            return sum(
                term.given(self.value(term.asked), observation) for term in asked.named_terms
            )
        value = self._by_size(asked, self._shown_value, self._value_beyond)
        least, most = asked.bounds(observation)
        if self.method.needs_support and not observation.population:
            most = math.inf  # it has had its own use of the support, and is given as published
        return np.minimum(np.maximum(value, least), most)

    def model_value(self, asked: Property) -> Any:
        """The method's own answer, before any bound is applied."""
        value = self.model.value(asked)
        if value is None or not np.isfinite(value).all():
            raise ValueError(f"{self.method.name} gave {value} for {asked.name}, which is a bug")
        return value

    def limits(self, asked: Property, value: Any) -> Limits:
        """They hold `value`, which is the answer to `asked`, and lie within its bounds."""
        observation = self.observation
        if observation.is_census:
            return value, value
        if isinstance(asked, Total) and asked.named_terms:
            ends = [
                sorted(
                    term.given(end, observation)
                    for end in self.limits(term.asked, self.value(term.asked))
                )
                for term in asked.named_terms
            ]
            return tuple(np.sum(ends, axis=0))
        low, high = self._by_size(asked, self._shown_limits, self._limits_beyond)
        if np.isnan(low).any() or np.isnan(high).any():
            raise ValueError(f"{self.method.name} gave NaN limits for {asked.name}, which is a bug")
        if isinstance(asked, Distinct) and self.method.has_limits:
            # No number of draws finds more elements than the model has at that limit.
            fewest, most = self._model_limits(Richness())
            low, high = np.minimum(low, fewest), np.minimum(high, most)
        is_published = self.method.has_published_limits
        low, high = rules.allowed(asked, observation, (low, high), self.z, is_published)
        least, most = asked.bounds(observation)
        low, high = np.maximum(low, least), np.minimum(high, most)
        return np.minimum(low, value), np.maximum(high, value)

    def _shown_value(self, asked: Curve) -> Any:
        if self.observation.kind == "run":
            return windows.value(asked, self.observation)
        return asked.rarefied(self.observation)

    def _shown_limits(self, asked: Curve) -> Limits:
        if self.observation.kind == "run":
            return windows.limits(asked, self.observation, self.z)
        return asked.rarefied_limits(self.observation, self.z)

    def _value_beyond(self, asked: Property) -> Any:
        """A sample has one coverage, and more draws never cover less."""
        if not isinstance(asked, Coverage):
            return self.model_value(asked)
        return np.maximum(self.model_value(asked), self._own_coverage)

    def _limits_beyond(self, asked: Property) -> Limits:
        """The method's own. Those of a run's count do not fall below where the run left them, and
        those of coverage also span the sample's, continued at the model's rate."""
        low, high = self._model_limits(asked)
        if isinstance(asked, Distinct) and self.observation.kind == "run":
            least, most = self._shown_limits(asked.at(self.observation.draws))
            return np.maximum(low, least), np.maximum(high, most)
        if not (isinstance(asked, Coverage) and self.method.has_limits):
            return low, high
        lower, higher = map(_continued, *self._own_coverage_limits, (low, high), strict=True)
        return np.minimum(low, lower), np.maximum(high, higher)

    @functools.cached_property
    def _own_coverage(self) -> Any:
        return self._shown_value(Coverage(self.observation.draws))

    @functools.cached_property
    def _own_coverage_limits(self) -> tuple[Limits, Limits]:
        """As the sample shows them, and as the model has them."""
        here = Coverage(self.observation.draws)
        return self.limits(here, self.value(here)), self._model_limits(here)

    def _by_size(
        self, asked: Property, shown: Callable[[Curve], Any], beyond: Callable[[Property], Any]
    ) -> Any:
        """`shown` at the sizes that the sample itself shows, and `beyond` for everything else."""
        if not isinstance(asked, Curve) or not np.any(inside := asked.is_shown(self.observation)):
            return beyond(asked)
        if np.all(inside):
            return shown(asked)
        first = np.asarray(shown(asked.at(asked.draws[inside])))
        both = np.empty((*first.shape[:-1], len(inside)))
        both[..., inside], both[..., ~inside] = first, beyond(asked.at(asked.draws[~inside]))
        return both

    def _model_limits(self, asked: Property) -> Limits:
        own = self.model.limits(asked)
        return self._bootstrap.limits(asked) if own is None else own

    @functools.cached_property
    def _bootstrap(self) -> Bootstrap:
        def refit(sample: Observation) -> Callable[[Property], Any]:
            return Answers(sample, self.method, None, 0).value

        confidence = self.confidence or 0
        return Bootstrap(self.observation, self.value, refit, confidence, self.seed)


def _continued(coverage: Any, now: Any, later: Any) -> Any:
    """That coverage, once its missing mass has fallen as another's did from `now` to `later`."""
    left = np.clip((1 - later) / (1 - now), 0, 1) if now < 1 else np.ones_like(later)
    return 1 - (1 - coverage) * left
