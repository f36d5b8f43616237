"""Plots of a user's own samples.

Each takes one sample, or several as a mapping of name -> sample or a DataFrame with one per
column. `method` is "posterior" or "unseen". Pass `axes` to draw into a figure of your own.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from unseen.checks import MAX_DRAWS
from unseen.inference import curves
from unseen.inference.fit import fit
from unseen.plots import style
from unseen.plots.diversity import curve_panels, draw_curve
from unseen.samples.kinds import Sample, as_sample, draws_of, fingerprint_of
from unseen.sources.histogram import Histogram

SHOWN_COUNTS = 30


def fingerprint(samples: Any, *, method: str = "posterior", axes: Axes | None = None) -> Axes:
    """The fingerprint as observed (points) and as the recovered histogram expects it (line)."""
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


def histogram(samples: Any, *, method: str = "posterior", axes: Axes | None = None) -> Axes:
    """Where the probability lies, with the part that belongs to unseen elements shaded."""
    axes = axes or _new_axes()
    for label, colour, sample in _each(samples):
        recovered = _recovered(sample, method)
        decades = np.log10(recovered.probabilities)
        mass = recovered.elements * recovered.shares
        order = np.argsort(decades)
        lowest = decades[order][mass[order].cumsum().searchsorted(0.002)]
        edges = np.arange(np.floor(3 * lowest) - 1, min(np.floor(3 * decades.max()) + 2, 1)) / 3
        unseen = recovered.unseen(draws_of(sample)) * recovered.shares
        for masses, look in ((unseen, {"fill": True, "alpha": 0.3}), (mass, {"label": label})):
            heights = 3 * np.histogram(decades, edges, weights=masses)[0]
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
    method: str = "posterior",
    confidence: float | None = 0.95,
    axes: Axes | None = None,
) -> Axes:
    """Distinct elements against draws, up to `draws` or `population`, or to thrice the sample."""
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
    """A panel of Hill numbers for each order, against "draws" or "coverage".

    `options` are those of `unseen.fit`.
    """
    if against not in ("draws", "coverage"):
        raise ValueError(f'against must be "draws" or "coverage", not {against!r}')
    found = [
        (label, draws_of(sample), fit(sample, **options).curve(orders=orders))
        for label, _, sample in _each(samples)
    ]
    return curve_panels(found, against)


def overview(samples: Any, *, method: str = "posterior", **curve: Any) -> Figure:
    """All three side by side. `curve` holds further options of `accumulation`."""
    figure, grid = style.panels(1, 3, size=(4, 3))
    fingerprint(samples, method=method, axes=grid[0, 0])
    histogram(samples, method=method, axes=grid[0, 1])
    accumulation(samples, method=method, axes=grid[0, 2], **curve)
    style.legend(figure, grid[0, 2:])
    return figure


def _recovered(sample: Sample, method: str) -> Histogram:
    return fit(sample, method, confidence=None).histogram()


def _new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def _each(samples: Any) -> Iterator[tuple[str, str, Sample]]:
    items = list(samples.items()) if hasattr(samples, "items") else []
    if not items or np.isscalar(items[0][1]):
        items = [("sample", samples)]
    for number, (name, sample) in enumerate(items):
        counts = sample.fillna(0) if hasattr(sample, "fillna") else sample
        colour = style.COLOURS[number % len(style.COLOURS)]
        yield style.literal(str(name)), colour, as_sample(counts)
