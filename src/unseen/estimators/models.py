"""The two kinds of fitted model: closed formulas, and a sample completed by a histogram."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from unseen.properties import Coverage, Distinct, Entropy, Hill, Property, Richness, SampleHill
from unseen.properties.completion import Band, Completion
from unseen.results import Limits
from unseen.samples.observation import Observation

Formula = Callable[..., Any]


class Model(Protocol):
    """A method, fitted to one sample. It is asked only what the sample does not show by itself."""

    def value(self, asked: Property) -> Any: ...

    def limits(self, asked: Property) -> Limits | None:
        """The method's own interval, or None for the bootstrap's."""


@dataclass(frozen=True)
class Completed:
    """A method that recovers a whole histogram. One with limits of its own also has a `band`."""

    completion: Completion
    band: Band | None = None

    def value(self, asked: Property) -> Any:
        return asked.read(self.completion)

    def limits(self, asked: Property) -> Limits | None:
        return asked.limits(self.band) if self.band else None


@dataclass(frozen=True)
class Formulas:
    """A baseline: one plain function of a `Fingerprint` for each question that it answers."""

    entropy: Formula | None = None  # in nats
    richness: Formula | None = None
    distinct: Formula | None = None  # given the draws, which are more than the sample's
    population: Formula | None = None  # given the population's size
    hill: Formula | None = None  # given the order, and the draws or None
    coverage: Formula | None = None  # given the draws
    richness_limits: Formula | None = None  # given z
    needs_support: bool = False  # `entropy` is given that too
    takes_units: bool = False  # every function is given `units`: the sample's size, as drawn


@dataclass(frozen=True)
class Evaluated:
    formulas: Formulas
    observation: Observation
    z: float

    def value(self, asked: Property) -> Any:
        formulas, observation = self.formulas, self.observation
        match asked:
            case Entropy() if formulas.needs_support:
                return self._call(formulas.entropy, observation.support)
            case Entropy():
                return self._call(formulas.entropy)
            case Richness() if observation.population:
                return self._call(formulas.population, observation.population)
            case Richness():
                return self._call(formulas.richness)
            case Hill(order):
                return self._call(formulas.hill, order, None)
            case SampleHill(draws, order):
                return self._at_each(draws, formulas.hill, order)
            case Distinct(draws):
                return self._possible(self._at_each(draws, formulas.distinct), draws)
            case Coverage(draws):
                return self._at_each(draws, formulas.coverage)
        raise NotImplementedError(asked)

    def limits(self, asked: Property) -> Limits | None:
        own = self.formulas.richness_limits
        if own and isinstance(asked, Richness) and not self.observation.population:
            return self._call(own, self.z)
        return None

    def _possible(self, count: Any, draws: Any) -> Any:
        """Further draws lose no element, and find at most one each."""
        observed, further = self.observation.fingerprint.observed, draws - self.observation.draws
        return np.clip(
            count, observed, np.inf if self.observation.is_incidence else observed + further
        )

    def _call(self, formula: Any, *arguments: Any) -> Any:
        units = {"units": self.observation.draws} if self.formulas.takes_units else {}
        return formula(self.observation.fingerprint, *arguments, **units)

    def _at_each(self, draws: Any, formula: Any, *arguments: Any) -> Any:
        if not np.ndim(draws):
            return self._call(formula, *arguments, round(draws))
        return np.array([self._call(formula, *arguments, round(size)) for size in draws])
