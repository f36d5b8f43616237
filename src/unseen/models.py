"""The two kinds of fitted model: closed formulas, and a sample completed by a histogram."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from unseen.completion import Completion
from unseen.observation import Observation
from unseen.properties import Coverage, Distinct, Entropy, Hill, Property, Richness, SampleHill
from unseen.result import Limits

Formula = Callable[..., Any]


class Model(Protocol):
    """A method, fitted to one sample. It is asked only what the sample does not show by itself."""

    def value(self, asked: Property) -> Any: ...

    def limits(self, asked: Property) -> Limits | None:
        """The method's own interval, or None for the bootstrap's."""


@dataclass(frozen=True)
class Completed:
    """The estimate's completion and, if the method has limits of its own, a lean and a rich one."""

    completions: Sequence[Completion]
    deviations: float

    def value(self, asked: Property) -> Any:
        return asked.read(self.completions[0])

    def limits(self, asked: Property) -> Limits | None:
        if len(self.completions) == 1:
            return None
        return asked.limits(self.completions, self.deviations)


@dataclass(frozen=True)
class Formulas:
    """A baseline: one plain function of a `Fingerprint` for each question that it answers."""

    entropy: Formula | None = None  # in nats
    richness: Formula | None = None
    distinct: Formula | None = None  # given the draws, which are more than the sample's
    population: Formula | None = None  # given the population's size
    hill: Formula | None = None  # given the order, and the draws or None
    coverage: Formula | None = None  # given the draws
    richness_limits: Formula | None = None  # given the normal deviations
    needs_support: bool = False  # `entropy` is given that too
    takes_units: bool = False  # every function is given `units`: the sample's size, as drawn


@dataclass(frozen=True)
class Evaluated:
    formulas: Formulas
    seen: Observation
    deviations: float

    def value(self, asked: Property) -> Any:
        formulas, seen = self.formulas, self.seen
        match asked:
            case Entropy() if formulas.needs_support:
                return self._call(formulas.entropy, seen.support)
            case Entropy():
                return self._call(formulas.entropy)
            case Richness() if seen.population:
                return self._call(formulas.population, seen.population)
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
        if own and isinstance(asked, Richness) and not self.seen.population:
            return self._call(own, self.deviations)
        return None

    def _possible(self, count: Any, draws: Any) -> Any:
        """Further draws lose no element, and find at most one each."""
        observed, further = self.seen.fingerprint.observed, draws - self.seen.draws
        return np.clip(count, observed, np.inf if self.seen.is_incidence else observed + further)

    def _call(self, formula: Any, *arguments: Any) -> Any:
        units = {"units": self.seen.draws} if self.formulas.takes_units else {}
        return formula(self.seen.fingerprint, *arguments, **units)

    def _at_each(self, draws: Any, formula: Any, *arguments: Any) -> Any:
        if not np.ndim(draws):
            return self._call(formula, *arguments, round(draws))
        return np.array([self._call(formula, *arguments, round(size)) for size in draws])
