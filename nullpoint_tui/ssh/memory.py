"""Keeps garbage collection out of the way of play.

A console is some 50,000 long-lived objects, and a full collection stops every seat while it walks them
all. So they are frozen, which collections skip, and thawed to be freed when nobody is waiting.
"""

import gc
import time

from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.filter import ANSIToTruecolor

_YOUNG_OBJECTS = 10_000
_QUIET_CPU_SECONDS = 0.02
_MOST_SEATS_UNFREED = 8
_MOST_FREEZES = 50
"""Frozen objects die too, with dialogs and connections, so they are thawed now and then regardless."""
_CACHED_BY_INSTANCE = (
    StylesCache.get_inner_outer,
    XTermParser._parse_extended_key,
    ANSIToTruecolor.truecolor_style,
)
"""Textual caches these with `self` in the key, which would keep parts of seats that have gone."""


class Collector:
    def __init__(self) -> None:
        self._seats_unfreed = 0
        self._freezes = 0
        self._cpu_seconds = time.process_time()
        self._untidy = False

    def start(self) -> None:
        gc.set_threshold(_YOUNG_OBJECTS)
        gc.freeze()

    def seat_mounted(self) -> None:
        self._tidy(thaw=self._seats_unfreed >= _MOST_SEATS_UNFREED)

    def seat_left(self) -> None:
        for method in _CACHED_BY_INSTANCE:
            method.cache_clear()
        self._seats_unfreed += 1
        self._untidy = True

    def tidy_if_quiet(self) -> None:
        """Call at intervals. It works once after each spell of activity, so an idle table costs nothing."""
        if time.process_time() - self._cpu_seconds > _QUIET_CPU_SECONDS:
            self._untidy = True
        elif self._untidy:
            self._untidy = False
            self._tidy(thaw=self._seats_unfreed > 0 or self._freezes >= _MOST_FREEZES)
        self._cpu_seconds = time.process_time()

    def _tidy(self, *, thaw: bool) -> None:
        if thaw:
            gc.unfreeze()
            self._seats_unfreed = self._freezes = 0
        gc.collect()
        gc.freeze()
        self._freezes += 1
