"""The registry: each method's name, and the function behind it. A new method is one line here."""

from collections.abc import Callable, Mapping
from typing import Any

from unseen.baselines import (
    bub,
    chao_shen,
    chao_wang_jost,
    distance,
    extrapolation,
    jvhw,
    plug_in,
    pml,
    population,
    richness,
)
from unseen.posterior import answers as posterior
from unseen.recovery import one_sample, pair
from unseen.recovery import population as recovered_population

Method = Callable[..., float]

# (sample) -> nats. One with a parameter named `support` is told the support size.
ENTROPY: dict[str, Method] = {
    "posterior": posterior.entropy,
    "unseen": one_sample.entropy,
    "naive": plug_in.naive,
    "miller_madow": plug_in.miller_madow,
    "jackknife": plug_in.jackknife,
    "chao_shen": chao_shen.entropy,
    "bub": bub.entropy,
    "chao_wang_jost": chao_wang_jost.entropy,
    "jvhw": jvhw.entropy,
    "pml": pml.entropy,
}

# (sample) -> the elements that the source has, at least.
RICHNESS: dict[str, Method] = {
    "posterior": posterior.richness,
    "unseen": one_sample.richness,
    "naive": richness.naive,
    "chao_shen": chao_shen.richness,
    "chao1": richness.chao1,
    "ace": richness.ace,
    "inext": richness.chao1,
}

# (sample, draws) -> the distinct elements expected in that many draws, more than the sample has.
EXTRAPOLATION: dict[str, Method] = {
    "posterior": posterior.extrapolate,
    "unseen": one_sample.extrapolate,
    "naive": richness.naive,
    "chao_shen": chao_shen.extrapolate,
    "chao1": extrapolation.inext,
    "ace": extrapolation.ace,
    "inext": extrapolation.inext,
    "good_toulmin": extrapolation.good_toulmin,
}

# (sample, population) -> the distinct elements among that many items. A sample without replacement
# is the start of the whole population in random order, so extrapolating to its size serves too.
POPULATION: dict[str, Method] = EXTRAPOLATION | {
    "posterior": posterior.population,
    "unseen": recovered_population.distinct,
    "unseen_recipe": one_sample.paper_recipe,
    "chao_shen": chao_shen.richness,
    "haas_stokes": population.haas_stokes,
    "shlosser": population.shlosser,
}

METHODS = ENTROPY | POPULATION

# (joint fingerprint) -> total variation distance.
DISTANCE: dict[str, Method] = {
    "unseen": pair.distance,
    "naive": distance.naive,
}

# A method's own interval: its arguments, then the confidence -> (low, high). The rest are given
# the bootstrap's.
INTERVALS: dict[Method, Callable[..., tuple[float, float]]] = {
    posterior.entropy: posterior.entropy_interval,
    posterior.richness: posterior.richness_interval,
    posterior.extrapolate: posterior.extrapolation_interval,
    posterior.population: posterior.population_interval,
    extrapolation.rarefy: posterior.rarefaction_interval,
}


def choose(methods: Mapping[str, Any], name: str, question: str) -> Any:
    if name not in methods:
        raise ValueError(
            f"{name!r} is not a method for {question}; choose from {', '.join(methods)}"
        )
    return methods[name]


def needs_support(method: Method) -> bool:
    code = method.__code__
    return "support" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
