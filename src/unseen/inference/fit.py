"""Fit once, then ask."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unseen.arrays import plain
from unseen.checks import check_base, check_interval, checked_order, checked_size
from unseen.estimators.methods import METHODS, Method, MethodLike, method_of
from unseen.estimators.models import Completed
from unseen.inference import curves
from unseen.inference.answers import Answers
from unseen.inference.restoring import SingletonsRestored, answers_for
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

PACKAGE = str(Path(__file__).parents[1])  # a warning names the first line outside it


def fit(
    sample: Sample | Counts,
    method: MethodLike = "posterior",
    population: int | None = None,
    support: int | None = None,
    confidence: float | None = 0.95,
    seed: int = 0,
    *,
    restore_singletons: bool = True,
) -> Fit:
    """Fit a method to a sample, to ask it any number of questions whose answers agree.

    Args:
        sample: A `Fingerprint`, or one count per element as a sequence, mapping or Series; or, if
            the draws were not independent, an `Ordered` run or `Incidence` data.
        method: A name, or a function from a `Fingerprint` to its source's entropy in nats.
        population: The number of items that the sample was drawn from without replacement. Every
            answer is then about those items.
        support: The number of possible elements, an upper bound.
        confidence: The level of the intervals, or None for none.
        seed: For the bootstrap, which gives the intervals of a method that has none of its own.
        restore_singletons: Whether the default method puts singletons back into independent draws
            that have far too few, as denoised reads do (after Chiu and Chao 2016).

    Returns:
        The fit. Its questions raise `Undefined` where the method has no answer for this sample.

    Raises:
        ValueError: If an argument is bad.

    Warns:
        SingletonsRestored: If singletons were put back.

    Examples:
        >>> census = fit([4, 2, 1, 1], population=8)
        >>> census.entropy().value, census.distinct().value
        (1.75, 4.0)
    """
    fitted = quiet_fit(sample, method, population, support, confidence, seed, restore_singletons)
    if number := fitted.restored_singletons:
        message = f"{restoring_note(number)}; restore_singletons=False takes the sample as it is"
        warnings.warn(message, SingletonsRestored, skip_file_prefixes=(PACKAGE,))
    return fitted


def restoring_note(number: int) -> str:
    return (
        f"far too few singletons for random draws: about {number:,} seem to have been removed, "
        "and were put back, with wider limits"
    )


def quiet_fit(
    sample: Sample | Counts,
    method: MethodLike,
    population: int | None,
    support: int | None,
    confidence: float | None,
    seed: int,
    restore_singletons: bool,
) -> Fit:
    """`fit`, for a caller that reports restored singletons in its own way."""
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
    return Fit(answers_for(observation, chosen, confidence, seed, restore_singletons))


def fit_stack(stack: Stack, method: Method, support: int | None, confidence: float | None) -> Fit:
    """For a method that `takes_stacks`. The entropy and the richness of this fit hold arrays."""
    observation = Observation(stack, stack.draws, support=support)
    return Fit(Answers(observation, method, confidence, seed=0))


def _observation(sample: Sample) -> Observation:
    if isinstance(sample, Incidence):
        return Observation(
            sample.fingerprint, sample.units, is_incidence=True, unit_items=sample.items
        )
    if isinstance(sample, Ordered):
        return Observation(sample.fingerprint, sample.fingerprint.draws, windows=sample.windows)
    return Observation(sample, sample.draws)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A method fitted to a sample by `fit`.

    Up to the sample's own size, a question about `draws` is answered by the sample alone, so the
    answer is the same for every method. That is rarefaction (Hurlbert 1971).
    """

    answers: Answers

    def __repr__(self) -> str:
        observation = self.answers.observation
        return f"<Fit of {self.answers.method.name} to {observation.draws:,} draws>"

    @property
    def restored_singletons(self) -> int:
        """How many singletons were put back, because the sample had far too few."""
        return self.answers.restored_singletons

    def entropy(self, base: float = 2) -> Estimate:
        """Shannon's (1948) entropy, −Σ p·log p.

        Args:
            base: Of the logarithm: 2 gives bits, and `math.e` nats.

        Returns:
            The estimate, with its interval.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.

        Examples:
            >>> fit([4, 2, 1, 1], population=8).entropy().value
            1.75
        """
        check_base(base)
        return self.estimate(Entropy(), divisor=math.log(base))

    def distinct(self, draws: int | None = None) -> Estimate:
        """The distinct elements expected in m draws, Σ (1 − (1 − p)^m) (Good and Toulmin 1956).

        Args:
            draws: m. Without it, the answer is all the elements that there are. Unless there is a
                population, that is marked `lower_bound`.

        Returns:
            The estimate, with its interval.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.

        Examples:
            >>> round(fit([2, 2]).distinct(draws=2).value, 3)
            1.667
        """
        return self.hill(0, draws)

    def hill(self, order: float, draws: int | None = None) -> Estimate:
        """The effective number of elements, (Σ p^q)^(1/(1 − q)) (Hill 1973).

        Args:
            order: q, from 0 up. Order 0 is `distinct`, 1 the exponential of the entropy, and 2 the
                inverse of Simpson's index.
            draws: If given, it is the number of a sample of that size (Chao et al. 2014).

        Returns:
            The estimate, with its interval.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.

        Examples:
            >>> round(fit([4, 2, 1, 1], population=8).hill(2).value, 3)
            2.909
        """
        order = checked_order(order, for_a_sample=draws is not None)
        size = None if draws is None else self._size(draws)
        if order:
            return self.estimate(Hill(order) if size is None else SampleHill(size, order))
        whole = size is None or size == self.answers.observation.population
        return self.estimate(Richness() if whole else Distinct(size))

    def coverage(self, draws: int | None = None) -> Estimate:
        """The chance that the next draw was already seen, 1 − Σ p·(1 − p)^m (Chao and Jost 2012).

        In a population, it is the share of all the items whose element has been seen.

        Args:
            draws: m. By default it is the sample's own size.

        Returns:
            The estimate, with its interval.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.

        Examples:
            >>> round(fit([5, 3, 1, 1]).coverage().value, 3)
            0.8
        """
        return self.estimate(Coverage(self._size(draws)))

    def seen(self, times: int, draws: int | None = None) -> Estimate:
        """The elements expected at least t times in m draws, Σ P(Binomial(m, p) ≥ t).

        Args:
            times: t.
            draws: m. By default it is the sample's own size.

        Returns:
            The estimate, with its interval.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.

        Examples:
            >>> round(fit([5, 3, 1, 1]).seen(2).value, 3)
            2.0
        """
        times, size = checked_size("times", times), self._size(draws)
        return self.distinct(size) if times == 1 else self.estimate(Seen(size, times))

    def total(self, function: Callable[[float], float]) -> Estimate:
        """Σ function(p) over the source's elements, seen and unseen (Valiant and Valiant 2013).

        Args:
            function: Of one probability above 0 at a time.

        Returns:
            The estimate, with its interval.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.

        Examples:
            >>> fit([4, 2, 1, 1], population=8).total(lambda p: p**2).value
            0.34375
        """
        if not callable(function):
            raise ValueError(f"function must be a function of a probability, not {function!r}")
        return self.estimate(Total(function))

    def draws_needed(
        self, coverage: float | None = None, distinct: float | None = None
    ) -> Estimate:
        """The fewest draws in all at which `coverage` or `distinct` is expected to reach a target.

        Args:
            coverage: The target coverage. With neither target, it is 0.95.
            distinct: The target number of distinct elements.

        Returns:
            The draws. The value or a limit is infinite where the target is out of reach.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.

        Examples:
            >>> fit([2, 2]).draws_needed(distinct=2).value
            3.0
        """
        if coverage is None and distinct is None:
            coverage = 0.95
        found = curves.draws_needed(self.answers, coverage, distinct)
        return Estimate(*found, self.answers.method.name)

    def curve(
        self, draws: Sequence[int] | None = None, orders: Sequence[float] = (0,)
    ) -> "pd.DataFrame":
        """Hill numbers against the draws: rarefaction and extrapolation (Chao et al. 2014).

        Args:
            draws: The sizes. By default there are 40, up to twice the sample or the whole
                population.
            orders: Of the Hill numbers.

        Returns:
            A DataFrame of `draws`, `coverage`, `order`, `value`, `low` and `high`.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.

        Examples:
            >>> fit([2, 2]).curve([1, 4])["value"].round(3).tolist()
            [1.0, 2.0]
        """
        import pandas as pd  # slow to load

        return pd.DataFrame(curves.curve(self.answers, draws, orders))

    def histogram(self) -> Histogram:
        """How many elements have each probability, as the method recovers it.

        Raises:
            ValueError: If the method recovers no histogram.

        Examples:
            >>> fit([4, 2, 1, 1], population=8).histogram().elements.tolist()
            [2.0, 1.0, 1.0]
        """
        observation = self.answers.observation
        if observation.is_census:
            return observation.as_population()
        if not isinstance(model := self.answers.model, Completed):
            raise ValueError(f"{self.answers.method.name} does not recover a histogram")
        return model.completion.histogram

    def estimate(self, asked: Property, divisor: float = 1) -> Estimate:
        """Any of `unseen.properties`.

        Args:
            asked: The property.
            divisor: By which the value and its limits are divided, to change their unit.

        Returns:
            The estimate, with its interval.

        Raises:
            ValueError: If an argument is bad, or the method does not answer this question.
            Undefined: If the method has no answer for this sample.
        """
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
