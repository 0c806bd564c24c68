"""Turns the signals that ask a program to stop into an orderly exit, which gives the terminal back."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOP_SIGNALS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def on_stop_signal(stop: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    # A signal that is being ignored stays so, or `nohup` would not keep a server up.
    before = {one: signal.getsignal(one) for one in _STOP_SIGNALS}
    for one, handler in before.items():
        if handler != signal.SIG_IGN or one.name != "SIGHUP":
            signal.signal(one, lambda *_: loop.call_soon_threadsafe(stop))
    try:
        yield
    finally:
        for one, handler in before.items():
            signal.signal(one, handler)
