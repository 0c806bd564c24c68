"""The host's own console, which shares its process and its event loop with the seats."""

import asyncio
from typing import Any

from rich.color import ColorSystem

from nullpoint_tui.ssh.colours import reduce_colours
from nullpoint_tui.ui.kit.host import DeskApp

_MOST_UNREAD_FRAMES = 15
"""Half of Textual's queue of writes, which blocks the event loop once it is full."""
_CATCH_UP_SECONDS = 0.1


async def run_own_console(console: DeskApp, stopped: asyncio.Event) -> None:
    async def exit_when_stopped() -> None:
        await stopped.wait()
        console.leave()

    console.driver_class = _neighbourly_driver(console)
    watching = asyncio.create_task(exit_when_stopped())
    try:
        await console.run_async()
    finally:
        watching.cancel()


def _neighbourly_driver(app: DeskApp) -> Any:
    """It draws as the seats do: reduced from 24 bits, and dropping frames while its terminal is stalled."""
    depth = app.console._color_system or ColorSystem.TRUECOLOR
    app.console._color_system = ColorSystem.TRUECOLOR
    terminal_driver: Any = app.driver_class

    class NeighbourlyDriver(terminal_driver):  # type: ignore[misc]
        _behind = False

        def write(self, data: str) -> None:
            # The codes that take the terminal and give it back are never dropped.
            drawing = app.is_running and app._is_mounted
            if not drawing or not (self._behind or self._congested()):
                super().write(reduce_colours(data, depth))
            elif not self._behind:
                self._behind = True
                self._catch_up()

        def _congested(self) -> bool:
            return bool(self._writer_thread._queue.qsize() >= _MOST_UNREAD_FRAMES)

        def _catch_up(self) -> None:
            if app.is_running and self._congested():
                self._loop.call_later(_CATCH_UP_SECONDS, self._catch_up)
            else:
                self._behind = False
                app.call_later(app.refresh)

    return NeighbourlyDriver
