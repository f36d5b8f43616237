"""Any property from one method on one sample, as plain numbers or arrays.

This is the one place that decides who answers: a census answers everything, the sample answers up
to its own size, and the method answers the rest. It also keeps every answer within its bounds.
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
from unseen.properties import Coverage, Curve, Distinct, Property, Richness
from unseen.results import Limits
from unseen.samples.noise import z_of
from unseen.samples.observation import Observation


@dataclass(frozen=True, eq=False)
class Answers:
    observation: Observation[Any]
    method: Method
    confidence: float | None
    seed: int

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
        value = self._by_size(asked, lambda part: part.rarefied(observation), self.model_value)
        least, most = asked.bounds(observation)
        if self.method.needs_support and not observation.population:
            most = math.inf  # it has had its own use of the support, and is given as published
        if isinstance(asked, Coverage) and observation.windows is not None:
            # Rarefaction takes a run's draws as shuffled, but no part covers more than the whole.
            whole = self.model_value(asked.at(observation.draws))
            value = np.where(asked.is_shown(observation), np.minimum(value, whole), value)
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
        low, high = self._by_size(
            asked,
            lambda part: part.rarefied_limits(observation, self.z),
            self._model_limits,
        )
        if np.isnan(low).any() or np.isnan(high).any():
            raise ValueError(f"{self.method.name} gave NaN limits for {asked.name}, which is a bug")
        least, most = asked.bounds(observation)
        if isinstance(asked, Distinct) and self.method.has_limits:
            low, high = map(np.minimum, (low, high), self._richness_limits, strict=True)
        low, high = np.maximum(low, least), np.minimum(high, most)
        return np.minimum(low, value), np.maximum(high, value)

    @functools.cached_property
    def _richness_limits(self) -> Limits:
        """No number of draws finds more."""
        return self.limits(Richness(), self.value(Richness()))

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
