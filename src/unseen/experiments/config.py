"""Check a config before any job runs. A mistake is a ValueError that names the entry."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from unseen.experiments import cells, leaderboard, plugins, studies, subjects
from unseen.experiments.digests import digest_of_files
from unseen.experiments.distributions import build
from unseen.streaming.schedules import SCHEDULES

EXPONENT = re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+")
MAX_DRAWS = 200_000_000  # a sample is drawn in memory
CORPUS_FILES = {
    "distributions": "populations",
    "pairs": "pairs",
    "texts": "ordered",
    "surveys": "incidence",
}


def checked(config: Mapping[str, Any], schema: Path) -> dict[str, Any]:
    """The config, with numbers such as 1e3, which YAML reads as text, made numbers."""
    clean = _with_numbers(config)
    validator = jsonschema.Draft202012Validator(yaml.safe_load(schema.read_bytes()))
    # An unknown key is the likeliest cause of any other error, such as a missing one.
    errors = sorted(
        validator.iter_errors(clean), key=lambda e: e.validator != "additionalProperties"
    )
    if errors:
        raise ValueError(_explained(errors[0]))
    for name, pair in clean["pairs"].items():
        sides = [pair[side] for side in ("first", "second") if side in pair]
        _check_names(f"pairs.{name}", sides, clean["distributions"])
    for name, entry in clean["distributions"].items():
        if entry["kind"] != "corpus":
            with _blaming(f"distributions.{name}"):
                build(
                    entry, 20 if entry["kind"] != "formula" else min(clean["entropy"]["supports"])
                )
    _check_plugins(clean)
    for name, study in studies.STUDIES.items():
        plugged = clean["estimators"] if studies.takes_plugins(name) else ()
        _check_study(clean, name, [*study.methods, *plugged])
    _check_study(clean, "streaming", SCHEDULES)
    _check_names(
        "streaming.distribution", [clean["streaming"]["distribution"]], clean["distributions"]
    )
    board = clean["leaderboard"]
    _check_names("leaderboard.studies", board["studies"], leaderboard.TASKS)
    for name in board["studies"]:
        if board["estimator"] not in clean[name]["estimators"]:
            raise ValueError(
                f"leaderboard: {board['estimator']!r} is not among {name}.estimators; "
                f"add it there, or leave {name} out of leaderboard.studies"
            )
    return clean


def _check_plugins(config: studies.Config) -> None:
    properties = config["diversity"]["properties"].items()
    entries = {
        f"diversity.properties.{name}": each for name, each in properties if "function" in each
    }
    for name, entry in config["estimators"].items():
        if any(name in study.methods for study in studies.STUDIES.values()):
            raise ValueError(f"estimators: {name!r} is a built-in estimator's name; choose another")
        entries[f"estimators.{name}"] = entry
    for where, entry in entries.items():
        with _blaming(where):
            digest_of_files(plugins.files_of(entry))


def _check_study(config: studies.Config, study: str, methods: Iterable[str]) -> None:
    settings = config[study]
    _check_names(f"{study}.estimators", settings["estimators"], methods)
    if taken := set(settings.get("variants", ())) & set(methods):
        raise ValueError(
            f"{study}.variants: {taken.pop()!r} is an estimator's name; choose another"
        )
    if key := studies.catalogue_of(study):
        _check_subjects(config, study, key)
    for n in settings["supports"] if "sample_sizes" in settings else ():
        if (most := cells.sample_sizes({}, settings, n)[-1]) > MAX_DRAWS:
            raise ValueError(
                f"{study}.sample_sizes: {most:,} draws is over the limit of {MAX_DRAWS:,}"
            )


def _check_subjects(config: studies.Config, study: str, key: str) -> None:
    settings = config[study]
    groups = (entry.get("group", "all") for entry in config[key].values())
    listed = [settings[key]] if isinstance(settings[key], str) else settings[key]
    _check_names(f"{study}.{key}", listed, dict.fromkeys([*config[key], *groups]))
    for subject in studies.subjects(config, study):
        entry = studies.entry_of(config, study, subject)
        with _blaming(f"{key}.{subject}"):
            if "folder" in entry:
                subjects.members(entry, CORPUS_FILES[key])
            elif key == "texts":
                next(subjects.sequences(entry))
            elif key == "pairs" and "file" in entry:
                next(subjects.pairs(entry, settings))
            elif "formula" in str(entry) and key == "distributions":  # it may fail only at some n
                for n in settings.get("supports") or [settings["support"]]:
                    build(entry, n)


def _check_names(where: str, names: Iterable[str], valid: Iterable[str]) -> None:
    for name in names:
        if name not in valid:
            raise ValueError(f"{where}: {name!r} is unknown; choose from {', '.join(valid)}")


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError, IndexError, SyntaxError) as error:
        raise ValueError(f"{where}: {error}") from None


def _explained(error: Any) -> str:
    where = ".".join(map(str, error.absolute_path)) or "the top level"
    if error.validator == "additionalProperties":
        valid = error.schema["properties"]
        unknown = next(key for key in error.instance if key not in valid)
        return f"{where}: the key {unknown!r} is unknown; choose from {', '.join(valid)}"
    if error.validator == "enum":
        choices = ", ".join(map(str, error.validator_value))
        return f"{where}: {error.instance!r} is unknown; choose from {choices}"
    if "description" in error.schema:
        return f"{where}: {error.instance!r} is not {error.schema['description']}"
    return f"{where}: {error.message}"


def _with_numbers(value: Any) -> Any:
    if isinstance(value, Mapping):
        text = ("run", "formula", "column")
        return {
            str(key): str(each)
            if key in text and isinstance(each, str | int | float)
            else _with_numbers(each)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [_with_numbers(each) for each in value]
    if isinstance(value, str) and EXPONENT.fullmatch(value):
        value = float(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
