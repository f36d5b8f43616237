"""The default method's networks, and their calibration."""

import math

TRAINING = config["training"]
TRAINED = RESULTS + "/training"
SHARD = TRAINED + "/{network}/{pool}_{shard}.pickle"
WEIGHTS = TRAINED + "/{network}.npz"
CELLS_PER_SHARD = {"one_sample": 20_000}  # about a minute's work; for the others, half as many


def cells(network, pool):
    return TRAINING["networks"][network]["cells" if pool == "mixture" else "grammar_cells"]


def shards(network, pool):
    return math.ceil(cells(network, pool) / CELLS_PER_SHARD.get(network, 10_000))


def shards_of(pool):
    return lambda w: expand(SHARD, network=w.network, pool=pool, shard=range(shards(w.network, pool)))


wildcard_constraints:
    network="|".join(TRAINING["networks"]),
    pool="mixture|grammar",


localrules:
    join_calibration,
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
            "cells": cells(w.network, w.pool) // shards(w.network, w.pool),
        },
        code=lambda w: digest(f"unseen.suite.training.{w.network}_cells"),
    priority: 1
    log:
        LOGS + "/training/{network}/{pool}_{shard}.log",
    script:
        "../scripts/draw_training_cells.py"


rule fit_network:
    input:
        mixture=shards_of("mixture"),
        grammar=shards_of("grammar"),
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


rule calibrate:
    input:
        expand(WEIGHTS, network=TRAINING["networks"]),
    output:
        TRAINED + "/calibration/{kind}.json",
    params:
        settings=lambda w: TRAINING["calibration"] | {"seed": config["seed"]},
        code=digest("unseen.suite.training.calibration", "unseen.estimators.posterior.model"),
    log:
        LOGS + "/training/calibration_{kind}.log",
    script:
        "../scripts/calibrate.py"


rule join_calibration:
    input:
        expand(TRAINED + "/calibration/{kind}.json", kind=KINDS),
    output:
        TRAINED + "/calibration.json",
    log:
        LOGS + "/training/calibration.log",
    script:
        "../scripts/join_calibration.py"


rule train:
    """Train and calibrate every network, and put them in the package, where the library reads them."""
    input:
        expand(WEIGHTS, network=TRAINING["networks"]),
        rules.join_calibration.output,
    shell:
        "cp {input:q} src/unseen/estimators/posterior/weights"
