"""One source of independent draws, and one population."""

import numpy as np
from scipy.special import gammainccinv, ndtri

from unseen.arrays import Floats
from unseen.sources.histogram import Histogram
from unseen.suite.synthetic.recipes import Recipe
from unseen.suite.synthetic.sources import collected, normalised, population_of, ranks

FEWEST_DRAWS, MOST_DRAWS = 25, 1e6
MOST_ELEMENTS = 1e7  # in one part
LEAST_MASS = 0.01  # of a part, over that of the heaviest that there could be
PARTS = {1: 3, 2: 4, 3: 3}  # the weight of each number of parts


def law(recipe: Recipe, part: str, most: float) -> Histogram:
    """A textbook distribution, on up to `most` elements."""
    n = round(recipe.log_uniform(f"{part} elements", 1, most))
    name = recipe.one_of(
        part, {"uniform": 5, "zipf": 4, "lognormal": 4, "geometric": 3, "gamma": 1}
    )
    if name == "uniform":
        return normalised(np.ones(1), np.array([n]))
    places, sizes = ranks(n)
    tails = (places - 0.5) / n
    if name == "zipf":
        shift = (
            recipe.log_uniform(f"{part} shift", 1, 300)
            if recipe.chance(f"{part} shifted", 0.2)
            else 0
        )
        weights = (places + shift) ** -recipe.uniform(f"{part} exponent", 0.3, 2.2)
    elif name == "lognormal":
        weights = np.exp(-ndtri(tails) * recipe.uniform(f"{part} sd", 0.1, 3))
    elif name == "geometric":
        weights = np.exp(-tails * recipe.log_uniform(f"{part} decay", 1, 25))
    else:
        weights = gammainccinv(recipe.log_uniform(f"{part} shape", 0.2, 10), tails)
    return normalised(weights, sizes)


def mixture(recipe: Recipe, most: float) -> Histogram:
    """One to three laws, on disjoint elements."""
    probabilities, elements = [], []
    for part in "ABC"[: recipe.one_of("parts", PARTS)]:
        own = law(recipe, part, most)
        probabilities.append(own.probabilities * recipe.log_uniform(f"{part} mass", LEAST_MASS, 1))
        elements.append(own.elements)
    return normalised(np.concatenate(probabilities), np.concatenate(elements))


def source(recipe: Recipe) -> tuple[Histogram, float]:
    """With its number of draws. At times both are scaled up, as for hashes or reads."""
    found, draws = (
        mixture(recipe, MOST_ELEMENTS),
        recipe.log_uniform("draws", FEWEST_DRAWS, MOST_DRAWS),
    )
    if recipe.chance("scaled", 0.08):
        scale = round(recipe.log_uniform("scale", 3, 3000))
        return Histogram(found.probabilities / scale, found.elements * scale), draws * scale
    return found, draws


def table(recipe: Recipe, rows: float) -> Histogram:
    """A column of about so many rows: laws rounded to copies, keys, equal copies and strays."""
    parts = "ABC"[: recipe.one_of("parts", PARTS)]
    masses = [recipe.log_uniform(f"{part} mass", LEAST_MASS, 1) for part in parts]
    built = [
        _copies(recipe, part, rows * mass / sum(masses))
        for part, mass in zip(parts, masses, strict=True)
    ]
    if recipe.chance("strays", 0.2):
        each, values = (
            recipe.log_uniform("stray rows", 1, 20),
            recipe.log_uniform("stray values", 1, 50),
        )
        built.append((np.rint([each]), np.rint([values])))
    return population_of(*map(np.concatenate, zip(*built, strict=True)))


def population(recipe: Recipe) -> tuple[Histogram, float]:
    """With its number of draws."""
    found = table(recipe, recipe.log_uniform("rows", 1e3, 1e8))
    items = found.items or 0
    least = min(max(FEWEST_DRAWS, items * 1e-5), items / 4)
    return found, recipe.log_uniform("draws", least, min(MOST_DRAWS, 0.8 * items))


def _copies(recipe: Recipe, part: str, rows: float) -> tuple[Floats, Floats]:
    """The copies of an element in each group, and the elements in it."""
    kind = recipe.one_of(f"{part} column", {"law": 6, "key": 1.5, "equal": 2, "range": 0.7})
    if kind == "law":
        own = law(recipe, part, max(1, min(rows, MOST_ELEMENTS)))
        expected = own.probabilities * rows
        if recipe.chance(f"{part} all present", 0.5):
            return np.maximum(1, np.rint(expected)), own.elements
        drawn = collected(own, rows, recipe.rng(ord(part)))
        return np.rint(drawn.probabilities * (drawn.items or 0)), drawn.elements
    if kind == "range":
        copies = np.arange(1.0, round(recipe.log_uniform(f"{part} most copies", 2, 30)) + 1)
    elif kind == "equal":
        copies = np.rint([recipe.log_uniform(f"{part} copies", 2, max(2, min(rows, 3000)))])
    else:
        copies = np.ones(1)
    return copies, np.full(len(copies), max(1.0, round(rows / copies.sum())))
