"""What the workflow's rules need to know: each study's subjects, and each job's own settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from unseen import methods
from unseen.experiments import plugins
from unseen.experiments.digests import digest, digest_of_files
from unseen.experiments.pair_trials import TESTS
from unseen.experiments.trials import ORDER_AWARE, OWN_INTERVALS

Config = Mapping[str, Any]


class Study(NamedTuple):
    kind: str  # its function in `cells`
    catalogue: str | None  # the config's key for its subjects; its own list has the same key
    methods: tuple[str, ...]  # the built-in estimators that it can list


def _for(*questions: str) -> tuple[str, ...]:
    return tuple(methods.answering(*questions))


_ENTROPY = Study("entropy", "distributions", _for("entropy"))
_RUNS = Study("runs", "texts", (*_for("population"), ORDER_AWARE))
_PAIRS = Study("distance", "pairs", tuple(methods.DISTANCE | methods.SHARED))
# Each study that runs estimators on samples.
STUDIES = {
    "entropy": _ENTROPY,
    "distance": _PAIRS,
    "vocabulary": _RUNS,
    "robustness": _ENTROPY,
    "scaling": _ENTROPY,
    "hardness": Study("hardness", None, _for("entropy")),
    "recovery": Study("earthmover", "distributions", (*_for("total"), "naive")),
    "comparison": _ENTROPY,
    "richness": Study("richness", "distributions", _for("richness")),
    "extrapolation": Study("extrapolation", "distributions", _for("distinct")),
    "finite": Study("population", "distributions", _for("population")),
    "diversity": Study("properties", "distributions", _for("hill")),
    "runs": _RUNS,
    "incidence": Study(
        "incidence", "surveys", tuple(n for n, m in methods.METHODS.items() if m.takes_incidence)
    ),
    "distance_coverage": _PAIRS,
    "power": Study("power", "pairs", TESTS),
}
SAMPLING_KEYS = (
    *("supports", "sample_sizes", "sample_sizes_of_files", "multiples", "shares"),
    *("properties", "metrics", "level"),
)
HARD_PAIRS = "HardPairs"  # the one subject of a study that makes its own


def catalogue_of(study: str) -> str | None:
    return STUDIES[study].catalogue if study in STUDIES else "distributions"


def takes_plugins(study: str) -> bool:
    return study in STUDIES and STUDIES[study].kind in ("entropy", "hardness")


def subjects(config: Config, study: str) -> list[str]:
    """The entries that a study lists, by name or by group. `all` is every entry with no group."""
    if not (key := catalogue_of(study)):
        return [HARD_PAIRS]
    listed = config[study][key]
    names = (
        name
        for item in ([listed] if isinstance(listed, str) else listed)
        for name, entry in config[key].items()
        if item in (name, entry.get("group", "all"))
    )
    return list(dict.fromkeys(names))


def groups(config: Config, study: str) -> dict[str, str]:
    """The group of each of a study's subjects that has one."""
    entries = config[key] if (key := catalogue_of(study)) else {}
    return {name: entry["group"] for name, entry in entries.items() if "group" in entry}


def estimators(config: Config, study: str) -> list[str]:
    return [*config[study]["estimators"], *config[study].get("variants", ())]


def entry_of(config: Config, study: str, subject: str) -> dict[str, Any]:
    """A subject's entry, with the distributions of a pair written out."""
    entry = config[key][subject] if (key := catalogue_of(study)) else {}
    sides = {
        side: config["distributions"][entry[side]] for side in ("first", "second") if side in entry
    }
    return {key: value for key, value in entry.items() if key != "group"} | sides


def trials(config: Config, study: str) -> int:
    return min(config["trials"], config[study].get("max_trials", config["trials"]))


def sampling_settings(config: Config, study: str) -> dict[str, Any]:
    settings = {key: config[study][key] for key in SAMPLING_KEYS if key in config[study]}
    return settings | {"seed": config["seed"], "trials": trials(config, study)}


def sampling_code(config: Config, study: str) -> str:
    """Changes with the code that draws the samples, or that a property's truth comes from."""
    outside = [each for each in config[study].get("properties", {}).values() if "function" in each]
    files = [file for entry in outside for file in plugins.files_of(entry)]
    return digest("unseen.experiments.cells") + digest_of_files(files)


def streaming_settings(config: Config, part: str) -> dict[str, Any]:
    own, most = config["streaming"], trials(config, "streaming")
    keys = ["support", "rmse_nats", *STREAMING_KEYS[part]]
    few = min(most, own["memory_trials"])
    settings = {key: own[key] for key in keys}
    return settings | {"seed": config["seed"], "trials": most if part == "error" else few}


STREAMING_KEYS = {
    "error": ["estimators"],
    "memory": ["lanes"],
    "order": ["file_draws"],
    "growth": ["estimators", "supports", "rmses_nats"],
}


def estimator_settings(config: Config, study: str, estimator: str) -> dict[str, Any]:
    """The keywords of `trials.answers`."""
    return {
        "entry": _own_entry(config, study, estimator),
        "interval_trials": config[study].get("interval_trials", 0),
        "as_published": study == "vocabulary",
    }


def estimator_code(config: Config, study: str, estimator: str) -> str:
    """Changes with all the code that the estimator's jobs run, and not with another's."""
    entry, modules, files = _own_entry(config, study, estimator), ["unseen.experiments.trials"], []
    if catalogue_of(study) == "pairs":
        modules += ["unseen.experiments.pair_trials", "unseen.recovery.pair"]
        modules += ["unseen.baselines.distance", "unseen.baselines.shared"]
    elif entry is None:
        modules += methods.METHODS["posterior" if estimator in OWN_INTERVALS else estimator].modules
    elif estimator in config["estimators"]:
        files = plugins.files_of(entry)
    else:
        modules.append("unseen.experiments.variants")
    if config[study].get("interval_trials"):
        modules.append("unseen.bootstrap")
    return digest(*modules) + digest_of_files(files)


def _own_entry(config: Config, study: str, estimator: str) -> Any:
    return (config["estimators"] | config[study].get("variants", {})).get(estimator)
