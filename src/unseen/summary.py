"""Everything about a sample in one row, with warnings where the data cannot answer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from unseen import curves, methods, readers
from unseen.checks import check_interval, checked_size
from unseen.fingerprint import Fingerprint
from unseen.fitting import Fit, fit
from unseen.methods import MethodLike
from unseen.result import Estimate, SolverError, Undefined
from unseen.samples import Sample, draws_of, fingerprint_of

if TYPE_CHECKING:
    import pandas as pd

TINY = 30  # draws
FEW_REPEATS = 10
MISSING_SINGLETONS = 10  # expected: random draws would hardly ever give none
STUDIED_MULTIPLE = 100  # of the sample, for draws
STUDIED_POPULATION = 1000  # times the sample
CLUMPED = (
    "equal labels lie in runs: unless this is a random sample that was sorted, "
    "these estimates are too low; say which with --sampled"
)
WITHOUT_RARE = "the unseen richness cannot be judged, and every other estimate is biased"
UNITS = {"bits": 2, "nats": math.e, "dits": 10}
FACTS = ("draws", "observed", "singletons", "doubletons", "coverage")
FIELDS = (
    "sample", *FACTS,
    "entropy", "entropy_low", "entropy_high", "unit", "effective_elements",
    "distinct", "distinct_low", "distinct_high", "method", "warnings",
    "effective_elements_low", "effective_elements_high",
    "draws_needed", "draws_needed_low", "draws_needed_high",
)  # fmt: skip

Row = dict[str, Any]


@dataclass(frozen=True)
class Question:
    """What is asked of every sample. Mistakes that no sample could mend are refused here."""

    methods: Sequence[MethodLike] = ("posterior",)
    draws: int | None = None
    population: int | None = None
    support: int | None = None
    unit: str = "bits"
    confidence: float | None = 0.95
    seed: int = 0
    coverage: float | None = None  # at which to count the distinct elements
    distinct: float | None = None  # for which to find the draws needed

    def __post_init__(self) -> None:
        for name in ("draws", "population", "support"):
            if getattr(self, name) is not None:
                checked_size(name, getattr(self, name))
        if self.draws and self.coverage is not None:
            raise ValueError("give draws or coverage, not both")
        if self.draws and self.population:
            checked_size("population", self.population, round(self.draws), "draws are asked for")
        if self.has_target:
            curves.checked_target(self.coverage, self.distinct)
        able = methods.answering("entropy", self.counting)
        for given in self.methods:
            if isinstance(given, str):
                methods.choose(able, given, f"entropy or {methods.QUESTIONS[self.counting]}")
            if (method := methods.method_of(given)).needs_support and self.support is None:
                raise ValueError(
                    f"{method.name} needs the support, the number of possible elements"
                )
        if self.unit not in UNITS:
            raise ValueError(f"unit must be one of {', '.join(UNITS)}, not {self.unit!r}")
        check_interval(self.confidence, self.seed)

    @property
    def has_target(self) -> bool:
        return self.coverage is not None or self.distinct is not None

    @property
    def counting(self) -> str:
        """The question that a method must answer to fill in `distinct`."""
        if self.coverage is not None:
            return "coverage"
        if self.draws and self.draws != self.population:
            return "distinct"
        return "population" if self.population else "richness"

    def goes_beyond(self, named: readers.Sample) -> bool:
        """Whether it asks about more draws than the sample has."""
        if (sample := named.fingerprint) is None:
            return False
        size = self.draws or (self.population if self.coverage is None else 0) or 0
        return (
            size > sample.draws
            or (self.coverage or 0) > sample.coverage
            or (self.distinct or 0) > sample.observed
        )

    def fit(self, sample: Sample, method: MethodLike) -> Fit:
        return fit(sample, method, self.population, self.support, self.confidence, self.seed)


def summarize(
    samples: Any,
    *,
    samples_in: str = "columns",
    method: MethodLike | Sequence[MethodLike] = "posterior",
    **question: Any,
) -> "pd.DataFrame":
    """One row per sample and method, with the columns that `unseen estimate` prints.

    samples: counts, in which a missing cell is 0, as a DataFrame, an Arrow table or a SciPy sparse
        matrix; a mapping of name -> sample; or the table that `read` returns.
    question: `draws` or `coverage`, at which to count the distinct elements; `distinct`, to find
        the draws needed for so many; and `population`, `support`, `unit`, `confidence` and `seed`.

    A sample that cannot be used keeps its row, with the reason under `warnings`.

    >>> summarize({"pond": [5, 3, 1, 1], "dry": [0]})[["sample", "observed"]].values.tolist()
    [['pond', 4], ['dry', <NA>]]
    """
    import pandas as pd

    given: Any = [method] if isinstance(method, str) or not isinstance(method, Sequence) else method
    asked, rows = Question(given, **question), []
    for sample in readers.named_samples(samples, samples_in):
        if sample.is_clumped and asked.goes_beyond(sample):
            sample.check_sampling()
        rows += rows_of(sample, asked)
    numbers = dict.fromkeys(set(FIELDS) - {"sample", "unit", "method", "warnings"}, "float64")
    return pd.DataFrame(rows, columns=FIELDS).astype(numbers | dict.fromkeys(FACTS[:4], "Int64"))


def rows_of(named: readers.Sample, question: Question) -> list[Row]:
    """None stands for what a method does not estimate, and for what is unbounded."""
    rows = _unanswered(named.name, named.problem, question)
    if (sample := named.data) is None:
        return rows
    facts = facts_of(sample, question.population)
    warnings = cautions(sample, question) + [CLUMPED] * named.is_clumped
    for row, method in zip(rows, question.methods, strict=True):
        row |= facts | {"warnings": list(warnings)}
        try:
            fitted = question.fit(sample, method)
        except ValueError as error:  # too small a population, say
            row["warnings"].append(str(error))
            continue
        answered = fitted.answers.method.questions
        if "entropy" in answered:
            _attempt(_add_entropy, row, fitted, question)
        if question.counting in answered:
            _attempt(_add_count, row, fitted, question)
    return rows


def _unanswered(name: Any, problem: str, question: Question) -> list[Row]:
    known = dict.fromkeys(FIELDS) | {"sample": name, "unit": question.unit}
    names = (methods.method_of(method).name for method in question.methods)
    return [known | {"method": method, "warnings": [problem]} for method in names]


def facts_of(sample: Sample, population: int | None) -> Row:
    """Good and Turing's coverage is for independent draws. For others it is the default fit's."""
    fingerprint, draws = fingerprint_of(sample), draws_of(sample)
    facts = {fact: getattr(fingerprint, fact) for fact in FACTS} | {"draws": draws}
    if population and population < draws:  # a mistake, which each method's row reports
        population = None
    if population or not isinstance(sample, Fingerprint):
        facts["coverage"] = fit(sample, population=population, confidence=None).coverage().value
    return facts


def cautions(sample: Sample, question: Question) -> list[str]:
    """Each claims only what the data show."""
    counts, found = fingerprint_of(sample), []
    draws = draws_of(sample)
    if draws == question.population:
        return []
    if counts.draws < TINY:
        found.append(f"tiny sample: with under {TINY} draws, every estimate is rough")
    if not counts.singletons:
        found.append(_no_singletons(counts))
    if counts.repeats < min(FEW_REPEATS, counts.draws / 4):
        found.append(
            "almost no repeats: the estimates are at best lower bounds, and very uncertain"
        )
    for size, studied in (
        (question.draws, STUDIED_MULTIPLE),
        (question.population, STUDIED_POPULATION),
    ):
        if size and size > studied * draws:
            found.append(
                f"long extrapolation: accuracy is measured only to {studied:,} times the sample"
            )
    return found


def _no_singletons(sample: Fingerprint) -> str:
    if (factor := np.gcd.reduce(sample.counts)) > 1 and sample.observed >= TINY:
        return (
            f"no singletons, and every count is a multiple of {factor}: "
            "if the counts were scaled or each draw was counted again, the estimates are too low"
        )
    # Whatever the source, E F_1 is at least 2·F_2²/(3·F_3).
    if 2 * sample.doubletons**2 / (3 * sample.frequency(3) + 3) >= MISSING_SINGLETONS:
        return (
            f"no singletons beside {sample.doubletons:,} doubletons, which random draws would not "
            f"give: if rare elements were removed, {WITHOUT_RARE}"
        )
    return (
        "no singletons: nothing in the sample points to unseen elements, "
        f"but if rare ones were removed, {WITHOUT_RARE}"
    )


def _attempt(add: Callable[[Row, Fit, Question], None], row: Row, *given: Any) -> None:
    try:
        add(row, *given)
    except (Undefined, SolverError) as error:
        row["warnings"].append(str(error))


def _add_entropy(row: Row, fitted: Fit, question: Question) -> None:
    base = UNITS[question.unit]
    found = fitted.entropy(base)
    numbers = found.value, found.low, found.high
    _fill(row, "entropy", *numbers)
    _fill(row, "effective_elements", *(None if h is None else base ** min(h, 300) for h in numbers))
    if found.high == math.inf:
        row["effective_elements_high"] = None


def _add_count(row: Row, fitted: Fit, question: Question) -> None:
    if question.coverage is None:
        found = fitted.distinct(question.draws)
        _fill(row, "distinct", found.value, found.low, found.high)
    if not question.has_target or "distinct" not in fitted.answers.method.questions:
        return
    needed = fitted.draws_needed(question.coverage, question.distinct)
    _fill(row, "draws_needed", needed.value, needed.low, needed.high)
    if math.inf in (needed.value, needed.high):
        verb = "seems to be" if needed.value == math.inf else "may be"
        row["warnings"].append(f"the target {verb} out of reach, however many draws are made")
    if question.coverage is not None and needed.value < math.inf:
        _fill(row, "distinct", *_count_at(fitted, needed))


def _count_at(fitted: Fit, needed: Estimate) -> tuple[float, float | None, float | None]:
    """A source with more elements also takes more draws to cover, so the limits go together."""

    def count(draws: float) -> Estimate:
        return fitted.distinct(None if draws == math.inf else round(draws))

    if needed.low is None or needed.high is None:
        return count(needed.value).value, None, None
    return count(needed.value).value, count(needed.low).low, count(needed.high).high


def _fill(row: Row, field: str, *numbers: float | None) -> None:
    for suffix, number in zip(("", "_low", "_high"), numbers, strict=True):
        row[field + suffix] = None if number == math.inf else number
