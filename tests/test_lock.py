"""One lock holds every dependency, and every file names the same Python."""

import itertools
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
LINES = (ROOT / "requirements.txt").read_text().splitlines()
LOCKED = [Requirement(line) for line in LINES if not line.startswith("#")]


def test_the_lock_is_exact_versions_without_addresses():
    assert {tuple(each.operator for each in pin.specifier) for pin in LOCKED} == {("==",)}
    assert not any("://" in line for line in LINES)


def test_the_lock_satisfies_every_declared_dependency():
    versions = {pin.name: next(iter(pin.specifier)).version for pin in LOCKED}
    project = SETTINGS["project"]
    groups = [*project["optional-dependencies"].values(), *SETTINGS["dependency-groups"].values()]
    for wanted in map(Requirement, itertools.chain(project["dependencies"], *groups)):
        if wanted.name != project["name"]:
            assert versions[canonicalize_name(wanted.name)] in wanted.specifier, wanted


def test_every_way_of_installing_uses_that_lock_and_one_python():
    python = (ROOT / ".python-version").read_text().strip()
    conda = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    assert SETTINGS["project"]["requires-python"] == f">={python}"
    assert f"python={python}" in conda
    assert "--requirement requirements.txt" in conda[-1]["pip"]
    readme = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    installs = [line for line in readme if "pip install" in line]
    assert len(installs) == 3
    assert all(line.startswith(f"python{python} ") for line in installs)
    assert all("requirements.txt" in line for line in installs)
    assert installs[1] in (ROOT / ".ci/run").read_text()
