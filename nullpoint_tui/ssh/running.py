"""Runs a hosted table until it is told to stop, with or without the GM's own console."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from nullpoint_tui.ssh.own_console import run_own_console
from nullpoint_tui.ssh.server import TableServer
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.ports import Doorway
from nullpoint_tui.table.table import Table
from nullpoint_tui.ui.kit.host import DeskApp
from nullpoint_tui.ui.kit.signals import on_stop_signal


class TableLoop(asyncio.SelectorEventLoop):
    def set_task_factory(self, factory: Any) -> None:
        """On Python 3.12 and later, each app that starts would make all tasks eager, asyncssh's too."""


def host_table(
    table: Table,
    roster: SeatFile,
    address: str,
    port: int,
    moved: Callable[[Doorway], None] = lambda doorway: None,
    console: DeskApp | None = None,
) -> None:
    """Serves until a signal comes or the console exits. Every seat's terminal is then restored."""

    async def serve() -> None:
        stopped = asyncio.Event()
        server = TableServer(table, roster, address, port, moved)
        with on_stop_signal(stopped.set):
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
