"""Turn a config entry into a distribution. Each kind is one function, listed in `KINDS`."""

import difflib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from unseen.arrays import Floats
from unseen.samples.fingerprint import Fingerprint
from unseen.sources.histogram import Histogram
from unseen.suite.config.formula import evaluate

Entry = Mapping[str, Any]

GEOMETRIC_TAIL = 1e-10  # the mass left off an infinite support
EFFECTIVE_MASS = 0.999


@dataclass(frozen=True, eq=False)
class Distribution(Histogram):
    """A histogram of whole elements, in the order of their ranks."""

    infinite: bool = False
    census: Fingerprint | None = None  # the items behind it, if it is a finite population

    def support(self) -> int:
        """The support size or, if that is infinite, the elements that carry 99.9% of the mass."""
        if not self.infinite:
            return round(self.support_size())
        return int(np.sort(self.expanded())[::-1].cumsum().searchsorted(EFFECTIVE_MASS)) + 1

    def expanded(self) -> Floats:
        """One probability per element."""
        return np.repeat(self.probabilities, self.elements.astype(np.int64))


def build(entry: Entry, n: int) -> Distribution:
    """The distribution that a config entry describes, at support size `n`.

    >>> round(build({"kind": "zipf", "exponent": 0.6}, 10_000).entropy(), 4)
    12.5881
    """
    if entry["kind"] == "corpus":
        raise ValueError("a corpus is many distributions, so it cannot be used here")
    settings = {key: entry[key] for key in entry.keys() - {"kind", "size", "weight", "group"}}
    return KINDS[entry["kind"]](n, **settings)


def uniform(n: int) -> Distribution:
    return Distribution(np.array([1 / n]), np.array([float(n)]))


def zipf(n: int, exponent: float = 1, shift: float = 0) -> Distribution:
    """∝ 1/(i + shift)^exponent. With a shift this is the Zipf–Mandelbrot law."""
    return _from_weights((1 + np.arange(n) / (1 + shift)) ** -float(exponent))


def geometric(n: int) -> Distribution:
    """(1/n)·(1 − 1/n)^i for i = 0, 1, …"""
    ranks = np.arange(math.ceil(-n * math.log(GEOMETRIC_TAIL)))
    return _from_weights((1 - 1 / n) ** ranks, infinite=True)


def formula(n: int, formula: str) -> Distribution:
    """∝ a formula in the rank i = 1, …, n and in n."""
    return _from_weights(evaluate(formula, {"i": np.arange(1, n + 1), "n": n}) + np.zeros(n))


def law(n: int, name: str, parameters: Mapping[str, float] | None = None) -> Distribution:
    """A law of `scipy.stats`: ∝ n evenly spaced quantiles of a continuous one, or the chances of a
    discrete one's first n values."""
    from scipy import stats  # slow to load

    laws = stats.rv_continuous | stats.rv_discrete
    if not isinstance(family := getattr(stats, name, None), laws):
        names = [key for key, each in vars(stats).items() if isinstance(each, laws)]
        likely = difflib.get_close_matches(name, names) or sorted(names)
        raise ValueError(f"{name!r} is not a law of scipy.stats; choose from {', '.join(likely)}")
    try:
        frozen = family(**parameters or {})
        if np.isnan(frozen.support()[0]):
            raise ValueError(f"{name} is not defined for the parameters {parameters}")
        if isinstance(family, stats.rv_continuous):
            return _from_weights(frozen.isf((np.arange(n) + 0.5) / n))
        first = frozen.support()[0]
        if first == -np.inf:  # a law with no first value has them taken around its median
            first = frozen.median() - n // 2
        return _from_weights(frozen.pmf(first + np.arange(n)))
    except TypeError:
        takes = ", ".join(filter(None, [family.shapes, "and optionally loc, scale"]))
        raise ValueError(f"{name} takes the parameters {takes}") from None


def counts(
    n: int, file: str, column: str | None = None, read_as: str | None = None
) -> Distribution:
    """The empirical distribution of a file. It has its own support size, whatever `n` is."""
    from unseen.io import read  # most distributions need no reader

    first, *others = read(file, kind=read_as, column=column).samples
    if others or first.fingerprint is None:
        raise ValueError(f"{file} holds several samples; name one with `column`")
    return from_census(first.fingerprint)


def dirichlet(n: int, concentration: float = 1, seed: int = 0) -> Distribution:
    """One draw from the symmetric Dirichlet distribution. It depends on its own `seed` alone."""
    return _from_weights(np.sort(np.random.default_rng(seed).gamma(concentration, size=n))[::-1])


def copies(n: int, copies: int) -> Distribution:
    """A table in which each of n values occurs the same number of times."""
    return from_census(Fingerprint({copies: n}))


def mixture(n: int, parts: Sequence[Entry]) -> Distribution:
    """Parts on disjoint elements. Each has `size`·n for its own n, and mass ∝ its `weight`."""
    built = [build(part, max(1, round(n * part.get("size", 1 / len(parts))))) for part in parts]
    weights = np.array([part.get("weight", 1) for part in parts], dtype=float)
    scaled = zip(weights / weights.sum(), built, strict=True)
    return Distribution(
        np.concatenate([weight * part.probabilities for weight, part in scaled]),
        np.concatenate([part.elements for part in built]),
        infinite=any(part.infinite for part in built),
    )


KINDS: dict[str, Callable[..., Distribution]] = {
    kind.__name__: kind
    for kind in (uniform, zipf, geometric, formula, law, dirichlet, counts, copies, mixture)
}


def files_of(entry: Entry) -> Iterator[str]:
    """Every file that an entry reads."""
    if "file" in entry:
        yield entry["file"]
    if "folder" in entry:
        yield from map(str, sorted(Path(entry["folder"]).glob("*.*")))
    for part in [*entry.get("parts", ()), *filter(None, map(entry.get, ("first", "second")))]:
        yield from files_of(part)


def from_census(census: Fingerprint) -> Distribution:
    probabilities, elements = census.counts / census.draws, census.frequencies.astype(float)
    return Distribution(probabilities[::-1], elements[::-1], census=census)


def _from_weights(weights: Floats, infinite: bool = False) -> Distribution:
    if (bad := ~np.isfinite(weights) | (weights < 0)).any():
        raise ValueError(
            f"weights must be finite and not negative, but rank {bad.argmax() + 1} "
            f"has {weights[bad][0]:g}"
        )
    if not weights.any():
        raise ValueError("every weight is zero")
    weights = weights[weights > 0]
    return Distribution(weights / weights.sum(), np.ones(len(weights)), infinite=infinite)
