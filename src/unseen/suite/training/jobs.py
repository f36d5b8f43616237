"""The two jobs of the workflow's `train` target: draw a shard of cells, and fit a network."""

import functools
import pickle
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from unseen.estimators.posterior import network
from unseen.files import atomic
from unseen.suite.studies.sampling import generator


def draw_cells(name: str, shard: int, settings: Mapping[str, Any], path: str) -> None:
    """`name` is a network's. Its modules here are `<name>_cells` and `<name>_loss`."""
    cells = import_module(f"unseen.suite.training.{name}_cells").cells
    drawn = cells(settings["corpus"], settings["cells"], generator(settings["seed"], name, shard))
    with atomic(path) as temporary:
        temporary.write_bytes(pickle.dumps(drawn))


def train(
    name: str, shards: Sequence[str], earlier: Sequence[str], settings: Mapping[str, Any], path: str
) -> None:
    """`earlier` holds the weights of any network that this one builds on."""
    import jax  # optional, and needed only from here on

    from unseen.suite.training.optimise import initial_weights, optimised

    module, rng = (
        import_module(f"unseen.suite.training.{name}_loss"),
        generator(settings["seed"], name),
    )
    parts = [pickle.loads(Path(shard).read_bytes()) for shard in shards]
    cells = jax.tree.map(lambda *arrays: np.concatenate(arrays), *parts)
    del parts
    size = settings["width"], settings["depth"]
    weights = initial_weights(module.inputs_of(cells), module.starting_outputs(), *size, rng)
    loss = functools.partial(module.loss, *map(network.load, earlier))
    weights = optimised(weights, loss, cells, settings["steps"], settings["batch"], rng)
    with atomic(path) as temporary:
        np.savez(temporary, **weights)
