"""The Textual driver for a terminal at the far end of an SSH session."""

import asyncio
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from nullpoint_tui.ssh.colours import depth_of, reduce_colours
from nullpoint_tui.ssh.link import Link

# The alternate screen, clicks and drags in SGR form, and bracketed paste; no cursor and no line wrap.
# Bare mouse movement and the kitty keyboard stay off: a dropped connection could not turn them off again,
# and they would leave the player's shell unusable.
TAKE_TERMINAL = b"\x1b[?1049h\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h\x1b[?25l\x1b[?7l"
RESTORE_TERMINAL = b"\x1b[0m\x1b[?7h\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?1049l\x1b[?25h"
_RESIZE_SECONDS = 0.02


class LinkDriver(Driver):
    def __init__(self, link: Link, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._link = link
        colorterm = link.environment.get(b"COLORTERM", b"").decode(errors="replace")
        self._depth = depth_of(link.terminal or "", colorterm)
        self._catching_up: asyncio.Task[None] | None = None
        self._resizing: asyncio.TimerHandle | None = None

    def start_application_mode(self) -> None:
        self._link.parting = RESTORE_TERMINAL
        self._link.write(TAKE_TERMINAL)
        self._link.resized = self._resize_soon
        self._resize()

    def stop_application_mode(self) -> None:
        """The link restores the terminal, as it also ends in ways that the app never hears of."""

    def disable_input(self) -> None:
        self._link.resized = None
        for pending in (self._catching_up, self._resizing):
            if pending:
                pending.cancel()

    def write(self, data: str) -> None:
        """Textual writes a frame in one call, so it leaves as one packet."""
        if self._catching_up:
            return
        if self._link.congested:
            self._catching_up = asyncio.create_task(self._catch_up())
        else:
            self._link.write(reduce_colours(data, self._depth).encode(errors="replace"))

    def send_message(self, message: Message) -> None:
        # Textual's own goes by way of another thread's queue and a task. We are already on its loop.
        self._app.post_message(message)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """The browser would open on the server."""

    def deliver_binary(self, binary: Any, **options: Any) -> None:
        """The file would be written on the server."""
        binary.close()

    async def _catch_up(self) -> None:
        """Frames are dropped while the client is not reading. It then gets the screen as it is by now."""
        await self._link.drain()
        self._catching_up = None
        self._app.call_later(self._app.refresh)

    def _resize_soon(self) -> None:
        # Dragging a window's edge sends many sizes, and laying out for each would hold up the other seats.
        self._resizing = self._resizing or self._loop.call_later(_RESIZE_SECONDS, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        size = Size(*self._link.size)
        self.send_message(events.Resize(size, size))
