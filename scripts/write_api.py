"""Write docs/api.md from the docstrings. A test fails when the page is out of date.

python scripts/write_api.py
"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import unseen

PAGE = Path(__file__).parents[1] / "docs/api.md"
INTRODUCTION = """# API reference

Every name that `unseen` exports. [Your own data](own-data.md#from-python) is the shorter way in.
`scripts/write_api.py` writes this page from the docstrings, where `help()` also shows examples.
"""
SECTIONS = {
    "One sample": ["fit", "Fit", "entropy", "distinct", "summarize"],
    "Two samples or more": ["distance", "distances", "shared", "same_source"],
    "Samples": [
        "read",
        "Table",
        "NamedSample",
        "Fingerprint",
        "JointFingerprint",
        "Ordered",
        "Incidence",
    ],
    "Histograms": ["recover", "posterior_histogram", "Histogram"],
    "Results and errors": ["Estimate", "TestResult", "Undefined", "Ambiguous", "SolverError"],
}


def page() -> str:
    parts = [INTRODUCTION]
    for title, names in SECTIONS.items():
        parts.append(f"## {title}\n")
        for name in names:
            parts += _entries(name, getattr(unseen, name))
    return "\n".join(parts)


def _entries(name: str, thing: Any) -> Iterator[str]:
    yield f"### `{name}`\n"
    if inspect.isfunction(thing):
        yield f"`{name}{_arguments(thing)}`\n"
    yield _prose(thing)
    if inspect.isclass(thing) and not issubclass(thing, Exception):
        for member in vars(thing):
            if not member.startswith("_") and inspect.isroutine(found := getattr(thing, member)):
                arguments = _arguments(found) if callable(found) else ""
                yield f"#### `{name}.{member}{arguments}`\n"
                if found.__doc__:
                    yield _prose(found)


def _arguments(function: Any) -> str:
    """Without annotations, whose spelling changes with the versions of Python and NumPy."""
    signature = inspect.signature(function)
    plain = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    return str(signature.replace(parameters=plain, return_annotation=signature.empty))


def _prose(thing: Any) -> str:
    """The docstring up to its example, with its lines of `argument: meaning` as a list."""
    text = inspect.cleandoc(thing.__doc__).split(">>>")[0].rstrip()
    text = re.sub(r"^([a-z_, ]+): ", r"- `\1`: ", text, flags=re.MULTILINE)
    return re.sub(r"^    ", "  ", text, flags=re.MULTILINE) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
