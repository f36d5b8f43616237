"""Two sources, made of parts to which each gives a mass of its own."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import ndtri

from unseen.arrays import Floats, Integers
from unseen.samples.pair import JointFingerprint
from unseen.sources.histogram import Histogram, JointHistogram
from unseen.suite.synthetic.grammar.single import LEAST_MASS, law
from unseen.suite.synthetic.recipes import Recipe

MOST_ELEMENTS = 3e6  # in one part
FEWEST_DRAWS, MOST_DRAWS = 60, 60_000
COARSE = 0.3  # probabilities whose logs are this near are shuffled or blurred as one group
BLURS = 9  # quantiles of the noise


def sources(recipe: Recipe) -> tuple[JointHistogram, Integers]:
    """With the size of each sample."""
    probabilities, elements = [], []
    for part in "ABCD"[: recipe.one_of("parts", {1: 1.5, 2: 4, 3: 3, 4: 2})]:
        both, sizes = _changed(recipe, part, law(recipe, part, MOST_ELEMENTS))
        probabilities.append(both / (sizes @ both) * _masses(recipe, part))
        elements.append(sizes)
    weights, sizes = np.vstack(probabilities), np.concatenate(elements).astype(float)
    if (is_empty := sizes @ weights == 0).any():  # a source with no part gets one element
        weights, sizes = np.vstack([weights, is_empty]), np.append(sizes, 1)
    draws = recipe.log_uniform("draws", FEWEST_DRAWS, MOST_DRAWS)
    ratio = recipe.log_uniform("ratio", 1, 30) if recipe.chance("unequal", 0.5) else 1
    pair = JointHistogram((weights / (sizes @ weights))[sizes > 0], sizes[sizes > 0])
    return pair, np.rint([draws, max(draws / ratio, 10)]).astype(np.int64)


def drawn(pair: JointHistogram, draws: Integers, rng: Generator) -> JointFingerprint:
    """Draw by draw, which for samples of these sizes is quicker than group by group."""
    firsts, labels = pair.elements.cumsum() - pair.elements, []
    for size, chances in zip(draws, pair.probabilities.T * pair.elements, strict=True):
        groups = np.repeat(np.arange(len(chances)), rng.multinomial(size, chances / chances.sum()))
        labels.append((firsts[groups] + rng.random(size) * pair.elements[groups]).astype(np.int64))
    # The lowest bit says which sample a draw is from, so one sort brings an element's together.
    packed = np.sort(np.concatenate([2 * labels[0], 2 * labels[1] + 1]))
    starts = np.flatnonzero(np.diff(packed >> 1, prepend=-1))
    both, second = np.diff(starts, append=len(packed)), np.add.reduceat(packed & 1, starts)
    return JointFingerprint.from_rows(np.array([both - second, second]).T, np.ones_like(both))


def _masses(recipe: Recipe, part: str) -> Floats:
    first = recipe.log_uniform(f"{part} mass", LEAST_MASS, 1)
    owner = recipe.one_of(f"{part} in", {"both alike": 3, "both": 4, "first": 1.5, "second": 1.5})
    if owner == "both":
        return np.array([first, recipe.log_uniform(f"{part} other mass", LEAST_MASS, 1)])
    return first * np.array([owner != "second", owner != "first"])


def _changed(recipe: Recipe, part: str, own: Histogram) -> tuple[Floats, Any]:
    """[group, source]: the weights of the part's elements; and the elements in each group."""
    change = recipe.one_of(
        f"{part} change",
        {"none": 4, "blur": 2.5, "up or down": 1, "shuffle": 2, "power": 0.7, "own": 2.5},
    )
    if change in ("none", "power"):
        power = recipe.uniform(f"{part} power", 0, 1.7) if change == "power" else 1
        return np.column_stack([own.probabilities, own.probabilities**power]), own.elements
    if change == "own":  # each source has the same law on elements of its own, as errors are
        return np.kron(np.eye(2), own.probabilities[:, None]), np.tile(own.elements, 2)
    own = own.merged(COARSE)
    if change == "shuffle":
        others, chances = np.broadcast_to(own.probabilities, (len(own.elements),) * 2), own.elements
    else:
        if change == "blur":
            noise = ndtri((np.arange(BLURS) + 0.5) / BLURS)
            factors = np.exp(noise * recipe.log_uniform(f"{part} blur", 0.05, 3))
        else:
            factors = 1 + np.array([-1, 1]) * recipe.log_uniform(f"{part} step", 0.05, 0.99)
        others, chances = np.outer(own.probabilities, factors), np.ones(len(factors))
    sizes = recipe.rng(ord(part)).multinomial(
        own.elements.astype(np.int64), chances / chances.sum()
    )
    firsts = np.broadcast_to(own.probabilities[:, None], others.shape)
    return np.column_stack([firsts[sizes > 0], others[sizes > 0]]), sizes[sizes > 0]
