"""Figures. Importing this package loads matplotlib."""

from unseen.plots.diversity import diversity_curves, heat_map
from unseen.plots.sample import accumulation, fingerprint, histogram, overview

__all__ = ["accumulation", "diversity_curves", "fingerprint", "heat_map", "histogram", "overview"]
