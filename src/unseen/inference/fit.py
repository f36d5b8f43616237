"""Fit once, then ask."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from unseen.arrays import plain
from unseen.checks import check_base, check_interval, checked_order, checked_size
from unseen.estimators.methods import METHODS, Method, MethodLike, method_of
from unseen.estimators.models import Completed
from unseen.inference import curves
from unseen.inference.answers import Answers
from unseen.properties import (
    Coverage,
    Distinct,
    Entropy,
    Hill,
    Property,
    Richness,
    SampleHill,
    Seen,
    Total,
)
from unseen.results import Estimate
from unseen.samples.fingerprint import Counts
from unseen.samples.incidence import Incidence
from unseen.samples.kinds import Sample, as_sample
from unseen.samples.observation import Observation
from unseen.samples.ordered import Ordered
from unseen.samples.stack import Stack
from unseen.sources.histogram import Histogram

if TYPE_CHECKING:
    import pandas as pd


def fit(
    sample: Sample | Counts,
    method: MethodLike = "posterior",
    population: int | None = None,
    support: int | None = None,
    confidence: float | None = 0.95,
    seed: int = 0,
) -> Fit:
    """Fit a method to a sample, to ask it any number of questions whose answers agree.

    sample: a `Fingerprint`, or one count per element as a sequence, mapping or Series; or, if the
        draws were not independent, an `Ordered` run or `Incidence` data.
    method: a name, or a function from a `Fingerprint` to its source's entropy in nats.
    population: the number of items that the sample was drawn from without replacement. Every
        answer is then about those items.
    support: the number of possible elements, an upper bound.
    confidence: the level of the intervals, or None for none.
    seed: for the bootstrap, which gives the intervals of a method that has none of its own.

    Raises `ValueError` for a bad argument. A question raises `Undefined` if the method has no
    answer for this sample.

    >>> census = fit([4, 2, 1, 1], population=8)
    >>> census.entropy().value, census.distinct().value
    (1.75, 4.0)
    """
    chosen = method_of(method)
    check_interval(confidence, seed)
    observation = _observation(as_sample(sample))
    if observation.is_incidence and not chosen.takes_incidence:
        able = {name: each for name, each in METHODS.items() if each.takes_incidence}
        raise ValueError(f"{chosen.name} is not for incidence data; choose from {', '.join(able)}")
    if population is not None:
        drawn = "units" if observation.is_incidence else "items"
        population = checked_size(
            "population", population, observation.draws, f"{drawn} were drawn from it"
        )
    chosen.check_support(support)
    if support is not None:
        support = checked_size(
            "support", support, observation.fingerprint.observed, "elements were seen"
        )
    if population or support:
        observation = replace(observation, population=population, support=support)
    return Fit(Answers(observation, chosen, confidence, seed))


def fit_stack(stack: Stack, method: Method, support: int | None, confidence: float | None) -> Fit:
    """For a method that `takes_stacks`. The entropy and the richness of this fit hold arrays."""
    observation = Observation(stack, stack.draws, support=support)
    return Fit(Answers(observation, method, confidence, seed=0))


def _observation(sample: Sample) -> Observation:
    if isinstance(sample, Incidence):
        return Observation(sample.fingerprint, sample.units, is_incidence=True)
    if isinstance(sample, Ordered):
        return Observation(sample.fingerprint, sample.fingerprint.draws, windows=sample.windows)
    return Observation(sample, sample.draws)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A method fitted to a sample by `fit`. Up to the sample's own size, a question about `draws`
    has an exact, unbiased answer, which is the same for every method."""

    answers: Answers

    def __repr__(self) -> str:
        observation = self.answers.observation
        return f"<Fit of {self.answers.method.name} to {observation.draws:,} draws>"

    def entropy(self, base: float = 2) -> Estimate:
        """Shannon's entropy, in bits unless `base` says otherwise."""
        check_base(base)
        return self.estimate(Entropy(), divisor=math.log(base))

    def distinct(self, draws: int | None = None) -> Estimate:
        """The distinct elements expected in `draws` draws; without `draws`, all that there are.

        No sample can rule out further, very rare elements, so unless there is a population that
        `Estimate` is marked `lower_bound`.
        """
        return self.hill(0, draws)

    def hill(self, order: float, draws: int | None = None) -> Estimate:
        """The effective number of elements, (Σ p^q)^(1/(1 − q)), at any order q from 0 up.

        Order 0 is `distinct`, 1 the exponential of the entropy, and 2 the inverse of Simpson's
        index. With `draws` it is that of a sample of that size, as iNEXT defines it.
        """
        order = checked_order(order, for_a_sample=draws is not None)
        size = None if draws is None else self._size(draws)
        if order:
            return self.estimate(Hill(order) if size is None else SampleHill(size, order))
        whole = size is None or size == self.answers.observation.population
        return self.estimate(Richness() if whole else Distinct(size))

    def coverage(self, draws: int | None = None) -> Estimate:
        """The chance that the next draw was already seen, after `draws` draws or after the sample.

        In a population, it is the share of all the items whose element has been seen.
        """
        return self.estimate(Coverage(self._size(draws)))

    def seen(self, times: int, draws: int | None = None) -> Estimate:
        """The elements expected at least that many times, in `draws` draws or in the sample's."""
        times, size = checked_size("times", times), self._size(draws)
        return self.distinct(size) if times == 1 else self.estimate(Seen(size, times))

    def total(self, function: Callable[[float], float]) -> Estimate:
        """Σ function(p) over the source's elements, seen and unseen."""
        if not callable(function):
            raise ValueError(f"function must be a function of a probability, not {function!r}")
        return self.estimate(Total(function))

    def draws_needed(
        self, coverage: float | None = None, distinct: float | None = None
    ) -> Estimate:
        """The fewest draws in all that are expected to reach a coverage, or a number of distinct
        elements. With neither, it is a coverage of 0.95. The value or a limit is infinite where the
        target is out of reach."""
        if coverage is None and distinct is None:
            coverage = 0.95
        found = curves.draws_needed(self.answers, coverage, distinct)
        return Estimate(*found, self.answers.method.name)

    def curve(
        self, draws: Sequence[int] | None = None, orders: Sequence[float] = (0,)
    ) -> "pd.DataFrame":
        """Hill numbers against the draws: `draws`, `coverage`, `order`, `value`, `low` and `high`.

        By default there are 40 sizes, up to twice the sample or to the whole population.
        """
        import pandas as pd  # slow to load

        return pd.DataFrame(curves.curve(self.answers, draws, orders))

    def histogram(self) -> Histogram:
        """The recovered histogram, from a method that has one."""
        observation = self.answers.observation
        if observation.is_census:
            return observation.as_population()
        if not isinstance(model := self.answers.model, Completed):
            raise ValueError(f"{self.answers.method.name} does not recover a histogram")
        return model.completion.histogram

    def estimate(self, asked: Property, divisor: float = 1) -> Estimate:
        """Any of `unseen.properties`. The divisor changes its unit."""
        answers = self.answers
        value = answers.value(asked)
        low = high = None
        if answers.confidence:
            low, high = (plain(limit) / divisor + 0.0 for limit in answers.limits(asked, value))
        at_least = answers.question(asked) == "richness"
        # Adding 0 turns −0 into 0.
        return Estimate(plain(value) / divisor + 0.0, low, high, answers.method.name, at_least)

    def _size(self, draws: Any) -> int:
        observation = self.answers.observation
        return observation.draws if draws is None else curves.checked_draws(observation, draws)
