"""A survey: plots of even or uneven effort, or the pages of a table."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from unseen.arrays import Floats
from unseen.samples.fingerprint import Fingerprint
from unseen.samples.observation import Observation
from unseen.sources.histogram import Histogram
from unseen.sources.kernels import binomial, hypergeometric
from unseen.suite.synthetic.grammar.single import mixture, table
from unseen.suite.synthetic.recipes import Recipe
from unseen.suite.synthetic.sources import population_of
from unseen.suite.synthetic.surveys import unit_items

FEWEST_UNITS, MOST_UNITS = 3, 200
MOST_SPECIES = 1e5  # in one part
COARSE = 0.15  # chances whose logs are this near share a group, for each group costs time


class Survey(NamedTuple):
    truth: Histogram  # each element's chance to be in a unit; its `items` are the units, if finite
    units: int  # in a sample
    effort_sd: float  # of the log of a unit's effort
    items: float | None  # in a unit, on average, if a sample is told


def survey(recipe: Recipe) -> Survey:
    units = round(recipe.log_uniform("units", FEWEST_UNITS, MOST_UNITS))
    found = _pages(recipe, units) if recipe.chance("pages", 0.5) else _plots(recipe, units)
    return found if recipe.chance("items known", 0.55) else found._replace(items=None)


def drawn(design: Survey, rng: Generator) -> Observation | None:
    """A sample of its units, or None if they were all empty."""
    truth, units, sd = design.truth, design.units, design.effort_sd
    efforts = rng.lognormal(-(sd**2) / 2, sd, units)
    # More effort finds more of the rare elements, and no more of those that are everywhere. In a
    # finite survey, the more units are drawn, the nearer their effort is to the mean.
    excess = (efforts.mean() - 1) * np.sqrt(1 - units / (truth.items or np.inf))
    factors = 1 + excess * (1 - truth.probabilities[:, None])
    counts = np.arange(units + 1)
    if truth.items:
        copies = np.rint(truth.probabilities[:, None] * truth.items)
        worth = np.floor(units * factors + rng.random(factors.shape))  # in whole units
        chances = hypergeometric(counts, copies, np.minimum(worth, truth.items), truth.items)
    else:
        chances = binomial(counts, units, np.minimum(truth.probabilities[:, None] * factors, 1))
    chances[:, -1] += 1e-300  # a group may be in more units than were drawn, by its effort
    chances /= chances.sum(axis=1, keepdims=True)
    frequencies = rng.multinomial(truth.elements.astype(np.int64), chances).sum(axis=0)
    if not frequencies[1:].any():
        return None
    sample = Fingerprint.from_rows(counts, frequencies)
    items = None if design.items is None else unit_items(efforts * design.items, sample)
    return Observation(sample, units, truth.items, is_incidence=True, unit_items=items)


def _plots(recipe: Recipe, units: int) -> Survey:
    source, items = (
        mixture(recipe, MOST_SPECIES).merged(COARSE),
        recipe.log_uniform("items", 3, 5000),
    )
    sd = recipe.uniform("effort sd", 0.1, 1.2) if recipe.chance("uneven", 0.55) else 0.0
    chances = -np.expm1(-source.probabilities * items)
    if recipe.chance("presence only", 0.3):
        items = float(chances @ source.elements)
    if recipe.chance("endless", 0.6):
        return Survey(Histogram(chances, source.elements), units, sd, items)
    whole = math.ceil(units * recipe.log_uniform("whole", 1.3, 100))
    return Survey(
        _occupying(chances * whole, source.elements, whole, recipe.rng(0)), units, sd, items
    )


def _pages(recipe: Recipe, units: int) -> Survey:
    """Equal values lie anywhere, or in clumps, or together as in a sorted table."""
    size = round(recipe.log_uniform("rows a page", 5, 500))
    rows = table(recipe, size * units * recipe.log_uniform("whole", 2, 2000))
    pages = max(units + 1, round((rows.items or 0) / size))
    power = recipe.one_of("clumps", {1.0: 5, recipe.uniform("power", 0.3, 1): 2.5, 0.0: 2.5})
    return in_pages(rows, size, pages, units, power, recipe.rng(0))


def in_pages(
    rows: Histogram, size: int, pages: int, units: int, power: float, rng: Generator
) -> Survey:
    """A value's rows lie in rows^power clumps: at 1 they are shuffled, and at 0 sorted."""
    copies = np.rint(rows.probabilities * (rows.items or 0))
    clumps = copies**power
    touched = clumps + (copies - clumps) / size  # a clump may run over the end of its page
    occupied = -pages * np.expm1(touched * np.log1p(-1 / pages)) if power else touched
    return Survey(_occupying(occupied, rows.elements, pages, rng), units, 0.0, size)


def _occupying(occupied: Floats, elements: Floats, units: int, rng: Generator) -> Histogram:
    """A finite survey, whose elements are in so many units on average, each a whole number."""
    below = np.floor(occupied)
    raised = rng.binomial(elements.astype(np.int64), occupied - below)
    # One element is in one unit, so that the survey is never empty.
    whole = population_of(np.r_[below, below + 1, 1], np.r_[elements - raised, raised, 1])
    copies = np.minimum(np.rint(whole.probabilities * (whole.items or 0)), units)
    return Histogram(copies / units, whole.elements, units)
