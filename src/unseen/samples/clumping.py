"""How much more a run repeats itself than the same draws would if shuffled."""

from typing import NamedTuple

import numpy as np

from unseen.arrays import Floats
from unseen.samples.fingerprint import Fingerprint
from unseen.sources.histogram import Histogram

# A run is clumped beyond doubt, and by enough to matter, if some length of window falls short by:
CLUMPED_Z, CLUMPED_SHARE = 6, 0.02


class Clumping(NamedTuple):
    """For each length of window: the distinct elements in one, and in as many random draws."""

    windows: Floats
    shuffled: Floats
    z: Floats  # the shortfall over its noise, which is if anything overstated

    @property
    def is_clumped(self) -> bool:
        short = self.windows < (1 - CLUMPED_SHARE) * self.shuffled
        return bool((short & (self.z > CLUMPED_Z)).any())


def clumping(sample: Fingerprint, lengths: Floats, windows: Floats, span: int) -> Clumping:
    """`windows` are means over `span` of the sample's draws, for windows of those `lengths`."""
    own = Histogram(sample.counts / sample.draws, sample.frequencies.astype(float), sample.draws)
    missed = np.exp(own.log_missed(lengths))
    shuffled = (1 - missed) @ own.elements
    variances = (missed * (1 - missed)) @ own.elements * lengths / span
    return Clumping(windows, shuffled, (shuffled - windows) / np.sqrt(variances + 0.25))
