"""Slows a seat that sends too much. Its input waits, so none is lost."""

import asyncio
import time
from collections.abc import Callable


class Pace:
    """Allows `burst` things at once, and then `per_second`."""

    def __init__(self, burst: int, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._left = float(burst)
        self._counted_at = clock()

    def take(self, amount: float = 1) -> float:
        """Spends some of the allowance, and gives the seconds to wait before going on."""
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second) - amount
        self._counted_at = now
        return max(0, -self._left / self._per_second)

    async def wait(self, amount: float = 1) -> None:
        if seconds := self.take(amount):
            await asyncio.sleep(seconds)
