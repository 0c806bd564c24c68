"""Runs a hosted table until it is told to stop, with or without the GM's own console."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from textual.app import App

from nullpoint_tui.ssh.own_console import run_own_console
from nullpoint_tui.ssh.server import TableServer
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.ports import Doorway
from nullpoint_tui.table.table import Table

_STOP_SIGNALS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class TableLoop(asyncio.SelectorEventLoop):
    def set_task_factory(self, factory: Any) -> None:
        """On Python 3.12 and later, each app that starts would make all tasks eager, asyncssh's too."""


def host_table(
    table: Table,
    roster: SeatFile,
    address: str,
    port: int,
    moved: Callable[[Doorway], None] = lambda doorway: None,
    console: App[Any] | None = None,
) -> None:
    """Serves until a signal comes or the console exits. Every seat's terminal is then restored."""

    async def serve() -> None:
        stopped = asyncio.Event()
        server = TableServer(table, roster, address, port, moved)
        with _on_signal(stopped.set):
            async with server.running():
                server.collector.start()
                await (run_own_console(console, stopped) if console else stopped.wait())

    # Puts the real streams back, whichever app was the last to swap them.
    with (
        redirect_stdout(sys.stdout),
        redirect_stderr(sys.stderr),
        asyncio.Runner(loop_factory=TableLoop) as runner,
    ):
        runner.run(serve())


@contextmanager
def _on_signal(stop: Callable[[], None]) -> Iterator[None]:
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
