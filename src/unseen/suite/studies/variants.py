"""Algorithm 1 with other settings than the paper's."""

import math
from collections.abc import Mapping
from typing import Any

from unseen.estimators.linear_program.one_sample import default_mesh_start, recover
from unseen.samples.fingerprint import Fingerprint


def entropy(variant: Mapping[str, Any], sample: Fingerprint) -> float:
    settings = dict(variant)
    mesh_start = settings.pop("mesh_start_times", 1) * default_mesh_start(sample.draws)
    return recover(sample, mesh_start=mesh_start, **settings).entropy(math.e)
