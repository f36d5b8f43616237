"""Entropy from a stream, in memory that does not grow. Feed chunks, then read an `Estimate`.

`Reservoir` gives the entropy of the stream's own frequencies, in any order. `WaitingTime` gives
that of the source of independent draws, in a few words of memory.
"""

from unseen.streaming.reservoir import Reservoir
from unseen.streaming.schedules import SCHEDULES
from unseen.streaming.waiting import WaitingTime

__all__ = ["SCHEDULES", "Reservoir", "WaitingTime"]
