#!/usr/bin/env bash
# Write requirements.txt, the lock, from pyproject.toml. It needs uv. With --upgrade, every package
# moves to its latest release; otherwise only what pyproject.toml has changed does.
set -euo pipefail
cd "$(dirname "$0")/.."
uv pip compile pyproject.toml --all-extras --group checks --group benchmark --group training \
    --universal --python-version "$(cat .python-version)" --no-annotate \
    --custom-compile-command scripts/lock.sh --output-file requirements.txt --quiet "$@"
