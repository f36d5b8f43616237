"""Code from outside the package: a Python function by name, or any program through two files."""

import functools
import importlib
import math
import runpy
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from unseen.samples.fingerprint import Fingerprint

UNDEFINED = "NA"


@functools.cache
def loaded(name: str) -> Callable[..., Any]:
    """The function "path/to/file.py:name" or "package.module:name"."""
    where, _, attribute = name.rpartition(":")
    if where.endswith(".py"):
        sys.path.append(str(Path(where).resolve().parent))  # for the modules beside it
        found = runpy.run_path(where).get(attribute)
    else:
        found = getattr(importlib.import_module(where), attribute, None)
    if not callable(found):
        raise ValueError(f"{where} has no function named {attribute!r}")
    return found


def files_of(entry: Mapping[str, Any]) -> list[Path]:
    """Where an entry's code is, so that a change to it is noticed. Nothing of it is run."""
    found = [Path(path) for path in entry.get("files", ())]
    if "command" in entry:
        return found + [Path(word) for word in shlex.split(entry["command"]) if _is_file(word)]
    where = entry["function"].rpartition(":")[0]
    if where.endswith(".py"):
        return [*found, Path(where)]
    try:
        spec = find_spec(where)
    except ImportError:
        spec = None
    if not (spec and spec.origin):
        raise ValueError(f"there is no module {where!r}; a file's name must end in .py")
    return [*found, Path(spec.origin)] if spec.has_location else found


def entropies_by(command: str, samples: Sequence[Fingerprint]) -> list[float | None]:
    """Run a program once on all the samples. None stands for a sample that it left undefined.

    It reads {input}, a CSV file with the columns sample, count and frequency, whose samples are
    numbered from 1. It writes {output}: a line for each sample, with its entropy in nats or NA.
    """
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "samples.csv"), Path(folder, "entropies.txt")
        rows = (
            f"{number},{count},{frequency}\n"
            for number, sample in enumerate(samples, 1)
            for count, frequency in sample.to_dict().items()
        )
        source.write_text("sample,count,frequency\n" + "".join(rows))
        words = [
            word.replace("{input}", str(source)).replace("{output}", str(target))
            for word in shlex.split(command)
        ]
        ran = subprocess.run(words, capture_output=True, text=True, errors="replace")
        sys.stderr.write(ran.stdout + ran.stderr)
        if ran.returncode or not target.exists():
            raise RuntimeError(f"`{command}` ended with status {ran.returncode} and no answers")
        lines = target.read_text().split()
    if len(lines) != len(samples):
        raise RuntimeError(f"`{command}` wrote {len(lines)} answers for {len(samples)} samples")
    values = [None if line == UNDEFINED else float(line) for line in lines]
    if not all(value is None or math.isfinite(value) for value in values):
        raise RuntimeError(f"`{command}` wrote NaN or infinity; for no answer, write {UNDEFINED}")
    return values


def _is_file(word: str) -> bool:
    return len(word) < 256 and Path(word).is_file()  # a longer word is code given inline
