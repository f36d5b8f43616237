"""The three kinds of single sample whose truth is a histogram: each recipe's source and samples."""

from numpy.random import Generator

from unseen.samples.observation import Observation
from unseen.samples.simulation import fingerprints
from unseen.sources.histogram import Histogram
from unseen.suite.synthetic.grammar import single
from unseen.suite.synthetic.grammar import survey as surveys
from unseen.suite.synthetic.recipes import Recipe

Drawn = tuple[Histogram, list[Observation]]


def source(recipe: Recipe, number: int) -> Drawn:
    truth, draws = single.source(recipe)
    return truth, observations(truth, draws, number, recipe.rng(1))


def population(recipe: Recipe, number: int) -> Drawn:
    truth, draws = single.population(recipe)
    return truth, observations(truth, draws, number, recipe.rng(1))


def survey(recipe: Recipe, number: int) -> Drawn:
    design, rng = surveys.survey(recipe), recipe.rng(1)
    return design.truth, list(filter(None, (surveys.drawn(design, rng) for _ in range(number))))


def observations(truth: Histogram, draws: float, number: int, rng: Generator) -> list[Observation]:
    """Up to `number` samples of about so many draws: those that are neither empty nor a census."""
    found = fingerprints(truth, draws, number, rng)
    return [
        Observation(each, each.draws, truth.items) for each in found if each.draws != truth.items
    ]
