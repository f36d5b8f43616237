"""Plots of a user's own samples."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from unseen.checks import MAX_DRAWS
from unseen.estimators.methods import MethodLike
from unseen.inference import curves
from unseen.inference.fit import fit
from unseen.plots import style
from unseen.plots.diversity import curve_panels, draw_curve
from unseen.samples.kinds import Sample, as_sample, draws_of, fingerprint_of
from unseen.sources.histogram import Histogram

SHOWN_COUNTS = 30  # higher counts are mostly of one element each, and show nothing of the fit
BINS_PER_DECADE = 3
HIDDEN_MASS = 0.002  # the rarest elements with this much mass are off the axis, or it would be vast


def fingerprint(
    samples: Any, *, method: MethodLike = "posterior", axes: Axes | None = None
) -> Axes:
    """Draw the fingerprint as observed (points), and as the recovered histogram expects it (line).

    The expected number of elements seen i times in k draws is Σ C(k, i)·p^i·(1 − p)^(k − i), over
    the histogram's elements (Valiant and Valiant 2013).

    Args:
        samples: One sample, or several as a mapping of name -> sample or a DataFrame's columns.
        method: "posterior" or "unseen".
        axes: Where to draw. By default it is a new figure.

    Returns:
        The axes.

    Raises:
        ValueError: If a sample is not counts, or an argument is bad.

    Examples:
        >>> fingerprint([5, 3, 1, 1], axes=Figure().subplots()).get_xlabel()
        'Times seen'
    """
    axes = axes or _new_axes()
    for label, colour, sample in _each(samples):
        recovered = _recovered(sample, method)
        draws, sample = draws_of(sample), fingerprint_of(sample)
        shown = sample.counts <= max(SHOWN_COUNTS, 2 * sample.counts[0])
        counts = np.unique(np.geomspace(1, sample.counts[shown][-1] + 1, 200).round())
        fitted = recovered.expected_fingerprint(draws, counts)
        axes.plot(counts, np.where(fitted > 0.1, fitted, np.nan), color=colour, linewidth=1.2)
        axes.plot(
            sample.counts[shown],
            sample.frequencies[shown],
            "o",
            color=colour,
            markersize=3.5,
            label=label,
        )
    axes.set(xscale="log", yscale="log", xlabel="Times seen", ylabel="Elements")
    style.plain_ticks(axes)
    axes.set_title("Fingerprint: observed (points), fitted (line)", fontsize=10)
    return axes


def histogram(samples: Any, *, method: MethodLike = "posterior", axes: Axes | None = None) -> Axes:
    """Draw how the mass is spread over the elements' probabilities, with the unseen part shaded.

    An element of probability p has mass p, of which p·(1 − p)^k is expected to be unseen after k
    draws (Good 1953).

    Args:
        samples: One sample, or several as a mapping of name -> sample or a DataFrame's columns.
        method: "posterior" or "unseen".
        axes: Where to draw. By default it is a new figure.

    Returns:
        The axes.

    Raises:
        ValueError: If a sample is not counts, or an argument is bad.

    Examples:
        >>> histogram([5, 3, 1, 1], axes=Figure().subplots()).get_xlabel()
        'Probability of an element'
    """
    axes = axes or _new_axes()
    for label, colour, sample in _each(samples):
        recovered = _recovered(sample, method)
        decades = np.log10(recovered.probabilities)
        mass = recovered.elements * recovered.shares
        ascending = np.argsort(decades)
        lowest = decades[ascending][mass[ascending].cumsum().searchsorted(HIDDEN_MASS)]
        first, last = np.floor(BINS_PER_DECADE * np.array([lowest, decades.max()]))
        edges = np.arange(first - 1, min(last + 2, 1)) / BINS_PER_DECADE
        unseen = recovered.unseen(draws_of(sample)) * recovered.shares
        for masses, look in ((unseen, {"fill": True, "alpha": 0.3}), (mass, {"label": label})):
            heights = BINS_PER_DECADE * np.histogram(decades, edges, weights=masses)[0]
            axes.stairs(heights, 10**edges, color=colour, linewidth=1.2, **look)
    axes.set(
        xscale="log", xlabel="Probability of an element", ylabel="Share of the mass per decade"
    )
    axes.set_title("Recovered histogram, unseen part shaded", fontsize=10)
    return axes


def accumulation(
    samples: Any,
    *,
    draws: int | None = None,
    population: int | None = None,
    support: int | None = None,
    method: MethodLike = "posterior",
    confidence: float | None = 0.95,
    axes: Axes | None = None,
) -> Axes:
    """Draw the distinct elements against the draws, with the band of their intervals.

    In m draws, Σ (1 − (1 − p)^m) elements are expected. The curve is solid up to the sample's size,
    where it is Hurlbert's (1971) rarefaction, and dashed beyond.

    Args:
        samples: One sample, or several as a mapping of name -> sample or a DataFrame's columns.
        draws: Where the curve ends. By default that is `population`, or three times the sample.
        population: As for `unseen.fit`.
        support: As for `unseen.fit`.
        method: As for `unseen.fit`.
        confidence: The level of the band, or None for none.
        axes: Where to draw. By default it is a new figure.

    Returns:
        The axes.

    Raises:
        ValueError: If a sample is not counts, or an argument is bad.

    Examples:
        >>> axes = accumulation([5, 3, 1, 1], draws=50, axes=Figure().subplots())
        >>> float(axes.lines[-1].get_xdata()[-1])
        50.0
    """
    axes = axes or _new_axes()
    for label, colour, sample in _each(samples):
        fitted = fit(sample, method, population, support, confidence)
        observation = fitted.answers.observation
        last = max(draws or population or min(3 * observation.draws, MAX_DRAWS), observation.draws)
        curve = curves.curve(fitted.answers, curves.spaced_sizes(observation, last), [0])
        draw_curve(axes, curve, "draws", observation.draws, label, colour)
    axes.set(xlabel="Draws", ylabel="Distinct elements")
    axes.locator_params(axis="x", nbins=5)
    band = f", {100 * confidence:g}% band" if confidence else ""
    axes.set_title(f"Accumulation: sample at the point{band}", fontsize=10)
    return axes


def diversity_curves(
    samples: Any, *, orders: Sequence[float] = (0, 1, 2), against: str = "draws", **options: Any
) -> Figure:
    """Draw a panel of rarefied and extrapolated Hill numbers for each order (Chao et al. 2014).

    The Hill number of order q is (Σ p^q)^(1/(1 − q)).

    Args:
        samples: One sample, or several as a mapping of name -> sample or a DataFrame's columns.
        orders: The orders q. 0 counts elements, 1 is Shannon's and 2 is Simpson's.
        against: What the horizontal axis shows: "draws" or "coverage".
        **options: Those of `unseen.fit`.

    Returns:
        The figure.

    Raises:
        ValueError: If a sample is not counts, or an argument is bad.

    Examples:
        >>> [axes.get_title() for axes in diversity_curves([5, 3, 1, 1], orders=[0, 2]).axes]
        ['Order 0: distinct elements', 'Order 2: inverse Simpson index']
    """
    if against not in ("draws", "coverage"):
        raise ValueError(f'against must be "draws" or "coverage", not {against!r}')
    found = [
        (label, draws_of(sample), fit(sample, **options).curve(orders=orders))
        for label, _, sample in _each(samples)
    ]
    return curve_panels(found, against)


def overview(samples: Any, *, method: MethodLike = "posterior", **curve: Any) -> Figure:
    """Draw `fingerprint`, `histogram` and `accumulation` side by side.

    Args:
        samples: One sample, or several as a mapping of name -> sample or a DataFrame's columns.
        method: "posterior" or "unseen".
        **curve: Further options of `accumulation`.

    Returns:
        The figure.

    Raises:
        ValueError: If a sample is not counts, or an argument is bad.

    Examples:
        >>> len(overview({"pond": [5, 3, 1, 1], "lake": [9, 2, 2, 1]}).axes)
        3
    """
    figure, grid = style.panels(1, 3, size=(4, 3))
    fingerprint(samples, method=method, axes=grid[0, 0])
    histogram(samples, method=method, axes=grid[0, 1])
    accumulation(samples, method=method, axes=grid[0, 2], **curve)
    style.legend(figure, grid[0, 2:])
    return figure


def _recovered(sample: Sample, method: MethodLike) -> Histogram:
    return fit(sample, method, confidence=None).histogram()


def _new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def _each(samples: Any) -> Iterator[tuple[str, str, Sample]]:
    """Each sample, after its escaped name and its colour."""
    items = list(samples.items()) if hasattr(samples, "items") else []
    if not items or np.isscalar(items[0][1]):
        items = [("sample", samples)]
    for number, (name, sample) in enumerate(items):
        counts = sample.fillna(0) if hasattr(sample, "fillna") else sample
        colour = style.COLOURS[number % len(style.COLOURS)]
        yield style.literal(str(name)), colour, as_sample(counts)
