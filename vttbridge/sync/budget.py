"""Staying inside Google's quota: 60 reads and 60 writes a minute, for all workbooks together."""

import threading
import time
from collections.abc import Callable

# A cycle reads before it writes, so counting reads is enough. A full burst and a minute's refill
# come to 55, which leaves a few for `link` and `doctor`.
BURST = 12
A_MINUTE = 43
KEPT_FROM_POLLS = 8


class Budget:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._left, self._counted_at = float(BURST), clock()

    def wait(self, *, urgent: bool) -> float:
        """Seconds until a cycle may start."""
        return max(0.0, (1 if urgent else KEPT_FROM_POLLS) - self.spend(0)) * 60 / A_MINUTE

    def spend(self, reads: float = 1) -> float:
        with self._lock:
            now = self._clock()
            self._left = min(BURST, self._left + (now - self._counted_at) * A_MINUTE / 60) - reads
            self._counted_at = now
            return self._left

    def exhaust(self) -> None:
        """Google has said no, so someone else is using the same account."""
        self.spend(max(self.spend(0), 0))
