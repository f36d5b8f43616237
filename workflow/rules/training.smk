"""The default method's networks. `snakemake train` needs the dependency group `training`."""

import math

TRAINING = config["training"]
SHARD = RESULTS + "/training/{network}/{shard}.pickle"
WEIGHTS = RESULTS + "/training/{network}.npz"
CELLS_PER_SHARD = 20_000  # about half a minute's work


def shards(network):
    return math.ceil(TRAINING["networks"][network]["cells"] / CELLS_PER_SHARD)


wildcard_constraints:
    network="|".join(TRAINING["networks"]),


localrules:
    train,


rule draw_training_cells:
    input:
        list(files_of({"folder": TRAINING["corpus"]})),
    output:
        temp(SHARD),
    params:
        settings=lambda w: {
            "corpus": TRAINING["corpus"],
            "seed": config["seed"],
            "cells": TRAINING["networks"][w.network]["cells"] // shards(w.network),
        },
        code=lambda w: digest(f"unseen.suite.training.{w.network}_cells"),
    priority: 1
    log:
        LOGS + "/training/{network}/{shard}.log",
    script:
        "../scripts/draw_training_cells.py"


rule fit_network:
    input:
        shards=lambda w: expand(SHARD, network=w.network, shard=range(shards(w.network))),
        earlier=lambda w: expand(WEIGHTS, network=["one_sample"] if w.network == "order" else []),
    output:
        WEIGHTS,
    params:
        settings=lambda w: TRAINING["networks"][w.network] | {"seed": config["seed"]},
        code=lambda w: digest("unseen.suite.training.jobs", f"unseen.suite.training.{w.network}_loss"),
    priority: 2
    log:
        LOGS + "/training/{network}.log",
    script:
        "../scripts/fit_network.py"


rule train:
    """Train every network and put it in the package, where the library reads it."""
    input:
        expand(WEIGHTS, network=TRAINING["networks"]),
    shell:
        "cp {input:q} src/unseen/estimators/posterior/weights"
