"""Does a table's slow paperwork on a thread, so that no roll waits for it."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

logger = logging.getLogger(__name__)

PAUSE = 2.0
"""Seconds without an action after which campaign.toml is brought up to date."""
MOST_UNSAVED = 200
"""Entries after which it is, pause or no pause. This bounds the replay after a crash."""


class Scribe:
    """The thread starts with the first action, and sleeps without a timer while there is nothing to do."""

    def __init__(self, save: Callable[[], None]) -> None:
        self._save = save
        self._wake = threading.Condition()
        self._jobs: deque[Callable[[], None]] = deque()
        self._unsaved = 0
        self._due = 0.0
        self._closing = False
        self._thread: threading.Thread | None = None

    def changed(self) -> None:
        with self._wake:
            self._unsaved += 1
            self._due = time.monotonic() + PAUSE if self._unsaved < MOST_UNSAVED else 0
            # Waking it for every action would make it fight the seats for the interpreter.
            if self._unsaved in (1, MOST_UNSAVED):
                self._rouse()

    def later(self, job: Callable[[], None]) -> None:
        with self._wake:
            self._jobs.append(job)
            self._rouse()

    def close(self) -> None:
        """Finishes all that is waiting."""
        with self._wake:
            self._closing = True
            self._wake.notify()
        if self._thread:
            self._thread.join()

    def _rouse(self) -> None:
        if not self._thread:
            self._thread = threading.Thread(target=self._work, name="scribe", daemon=True)
            self._thread.start()
        self._wake.notify()

    def _work(self) -> None:
        while job := self._next_job():
            try:
                job()
            except Exception:
                # Every action is in the journal already, and one failed job must not stop the rest.
                logger.exception("Paperwork failed")

    def _next_job(self) -> Callable[[], None] | None:
        with self._wake:
            while not self._jobs:
                left = self._due - time.monotonic()
                if self._unsaved and (left <= 0 or self._closing):
                    self._unsaved = 0
                    return self._save
                if self._closing:
                    return None
                self._wake.wait(left if self._unsaved else None)
            return self._jobs.popleft()
