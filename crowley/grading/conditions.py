"""What every notebook of one run gets: the same seed, the same limits and the same confinement."""

import math
import secrets
import threading
import time
from dataclasses import dataclass, field

from .confinement import Confinement
from .limits import MEMORY_MB, TIMEOUT_SECONDS

_FOR_THE_CELLS = 0.7
"""The share of the budget that the cells may use. The rest is kept for trying the answers."""
_SHORTEST_SECONDS = 0.5


def new_seed() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class Conditions:
    confinement: Confinement
    seed: int
    timeout: float = TIMEOUT_SECONDS
    memory_mb: int = MEMORY_MB
    budget: float = math.inf
    """The seconds for the whole run, where a platform gives 0 points for an overrun."""
    cancelled: threading.Event = field(default_factory=threading.Event)
    start: float = field(default_factory=time.monotonic)

    def seconds_for_a_cell(self) -> float:
        return self._part_of(_FOR_THE_CELLS * self.budget, self.timeout)

    def seconds_for_an_answer(self) -> float:
        return self._part_of(self.budget, self.timeout)

    def can_spare(self, seconds: float) -> bool:
        return self._part_of(_FOR_THE_CELLS * self.budget, seconds) == seconds

    def _part_of(self, budget: float, wanted: float) -> float:
        """No step gets more than a quarter of what is left, so later steps still get some."""
        quarter = (budget - (time.monotonic() - self.start)) / 4
        return min(wanted, round(quarter, 1)) if quarter >= _SHORTEST_SECONDS else 0
