"""What a run was made from."""

import json
import platform
import shutil
import subprocess
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from unseen.files import atomic

PACKAGES = (
    "estimating-the-unseen", "numpy", "scipy", "pandas", "matplotlib", "cvxpy", "highspy", "numba",
    "snakemake",
)  # fmt: skip


def record(config: Mapping[str, Any], path: Path) -> None:
    facts = {
        "seed": config["seed"],
        "commit": _commit(),
        "python": platform.python_version(),
        "packages": {name: version(name) for name in PACKAGES},
        "config": config,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic(path) as temporary:
        temporary.write_text(json.dumps(facts, indent=1) + "\n")


def _commit() -> str | None:
    """With "-dirty" if files have changed since; None outside a git checkout."""
    if not shutil.which("git"):
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    found = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True)
    return found.stdout.strip() or None
