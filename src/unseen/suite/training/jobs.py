"""The two jobs of the workflow's `train` target: draw a shard of cells, and fit a network."""

import pickle
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from unseen.estimators.posterior import network
from unseen.files import atomic
from unseen.suite.studies.sampling import generator
from unseen.suite.synthetic.recipes import Recipe, new_seed

# Real data should teach the estimates. The grammar's count a little, so that none is absurd.
GRAMMAR_POINT_WEIGHT = 0.15


def draw_cells(name: str, pool: str, shard: int, settings: Mapping[str, Any], path: str) -> None:
    """`name` is a network's, and `pool` is "mixture" or "grammar"."""
    module, rng = _module(name, "cells"), generator(settings["seed"], name, pool, shard)
    if pool == "mixture":
        recipes, cells = [], module.mixture(settings["corpus"], settings["cells"], rng)
    else:
        fresh = [Recipe(new_seed(rng)) for _ in range(settings["cells"])]
        recipes, cells = module.of_grammar(fresh, GRAMMAR_POINT_WEIGHT, rng)
    with atomic(path) as temporary:
        temporary.write_bytes(pickle.dumps((cells, recipes)))


def train(
    name: str,
    shards: Mapping[str, Sequence[str]],
    earlier: Sequence[str],
    settings: Mapping[str, Any],
    path: str,
) -> None:
    """`shards` are by pool, and `earlier` holds the weights of any network that this builds on."""
    from unseen.suite.training.fitting import Pool, fitted, joined  # JAX is needed only from here

    mixture, grammar = (
        joined([Pool(*pickle.loads(Path(shard).read_bytes())) for shard in shards[pool]])
        for pool in ("mixture", "grammar")
    )
    modules, rng = (
        (_module(name, "cells"), _module(name, "loss")),
        generator(settings["seed"], name),
    )
    weights = fitted(*modules, list(map(network.load, earlier)), mixture, grammar, settings, rng)
    with atomic(path) as temporary:
        np.savez(temporary, allow_pickle=False, **weights)


def _module(name: str, part: str) -> ModuleType:
    return import_module(f"unseen.suite.training.{name}_{part}")
