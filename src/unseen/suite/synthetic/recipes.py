"""A recipe: the random choices that make one source of the grammar, kept so they can be varied."""

import bisect
import hashlib
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from unseen.arrays import Floats

FAILS_BELOW = 0.6  # a source fails if an interval holds in under this share of its samples
MUTATED = 0.3  # of the choices are changed in a neighbour
STEP = 0.12  # the standard deviation of a change, where the whole range of a choice is 1


class Recipe:
    """Each choice has a name, and a quantile from 0 to 1 that is drawn when it is first needed."""

    def __init__(self, seed: int, quantiles: Mapping[str, float] | None = None) -> None:
        self.seed, self.quantiles = seed, dict(quantiles or {})
        self.chosen: dict[str, Any] = {}

    def rng(self, purpose: int) -> Generator:
        """For what is too fine to be a choice, such as the order of a sequence or its samples."""
        return np.random.default_rng([self.seed, purpose])

    def uniform(self, name: str, low: float, high: float) -> float:
        self.chosen[name] = low + self._quantile(name) * (high - low)
        return self.chosen[name]

    def log_uniform(self, name: str, low: float, high: float) -> float:
        self.chosen[name] = low * (high / low) ** self._quantile(name)
        return self.chosen[name]

    def one_of[Choice](self, name: str, weights: Mapping[Choice, float]) -> Choice:
        running = list(itertools.accumulate(weights.values()))
        place = bisect.bisect_left(running, self._quantile(name) * running[-1])
        choice = list(weights)[place]
        self.chosen[name] = getattr(choice, "__name__", choice)
        return choice

    def chance(self, name: str, chance: float) -> bool:
        return self.one_of(name, {True: chance, False: 1 - chance})

    def neighbour(self, rng: Generator) -> Recipe:
        """A recipe like this one, with a seed of its own."""
        quantiles = {}
        for name, quantile in self.quantiles.items():
            moved = quantile + STEP * rng.normal() * (rng.random() < MUTATED)
            quantiles[name] = 1 - abs(1 - abs(moved) % 2)  # reflected at 0 and at 1
        return Recipe(new_seed(rng), quantiles)

    def __str__(self) -> str:
        return "; ".join(
            f"{name} {value:.3g}" if isinstance(value, float) else f"{name} {value}".strip()
            for name, value in self.chosen.items()
            if value is not False
        )

    def _quantile(self, name: str) -> float:
        if name not in self.quantiles:
            digest = hashlib.blake2b(f"{self.seed} {name}".encode(), digest_size=6).digest()
            self.quantiles[name] = (int.from_bytes(digest) + 0.5) / 2**48
        return self.quantiles[name]


def new_seed(rng: Generator) -> int:
    return int(rng.integers(2**62))


def near_the_worst(
    recipes: Sequence[Recipe], held: Floats, number: int, rng: Generator
) -> list[Recipe]:
    """One step of the search: neighbours of the recipes on which an interval `held` least often.

    They come from all that fail, or if those are few, from the worst twentieth.
    """
    parents = np.argsort(held, kind="stable")[: max((held < FAILS_BELOW).sum(), len(held) // 20, 1)]
    return [recipes[parent].neighbour(rng) for parent in rng.choice(parents, number)]
