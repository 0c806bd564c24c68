"""One SSH session as a stream of bytes in each direction, neither of which piles up."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import asyncssh

from nullpoint_tui import limits
from nullpoint_tui.table.ports import Seat

if TYPE_CHECKING:
    from nullpoint_tui.ssh.login import Login

_READ_BYTES = 1024
_WRITE_BYTES = 32 * 1024
_UNREAD_BYTES = 32 * 1024


class Link(asyncssh.SSHServerSession[bytes]):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, login: "Login", seat: Seat) -> None:
        self.seat = seat
        self.resized: Callable[[], None] | None = None
        self.parting = b""
        """Sent however the session ends, to put the client's terminal back as it was."""
        self.task: asyncio.Task[None] | None = None
        self._login = login
        self._unread = bytearray()
        self._readable = asyncio.Event()
        self._writable = asyncio.Event()
        self._writable.set()
        self._input_over = False
        self._open = False

    @property
    def command(self) -> str | None:
        return self._channel.get_command()

    @property
    def terminal(self) -> str | None:
        """The client's TERM, if it asked for a terminal."""
        return self._channel.get_terminal_type()

    @property
    def environment(self) -> Mapping[bytes, bytes]:
        return self._channel.get_environment_bytes()

    @property
    def size(self) -> tuple[int, int]:
        columns, rows, _, _ = self._channel.get_terminal_size()
        return min(columns or 80, limits.COLUMNS), min(rows or 24, limits.ROWS)

    @property
    def congested(self) -> bool:
        """The client is not keeping up. Whoever writes must hold back until `drain` returns."""
        return not (self._writable.is_set() and self._login.wire.writable.is_set())

    def is_live(self) -> bool:
        """Asked before anything is done for the seat or sent to it, so that a revoke takes hold at once."""
        return self._open and self._login.stands()

    async def read(self) -> bytes:
        """Some input, or nothing at its end."""
        while not self._unread and not self._input_over:
            self._readable.clear()
            await self._readable.wait()
        data = bytes(self._unread[:_READ_BYTES])
        del self._unread[:_READ_BYTES]
        if not self._unread:
            self._channel.resume_reading()
        return data

    def write(self, data: bytes, *, error: bool = False) -> None:
        if self.is_live() and not self._channel.is_closing():
            self._channel.write(data, asyncssh.EXTENDED_DATA_STDERR if error else None)

    async def send(self, data: bytes, *, error: bool = False) -> None:
        """Writes any amount, as fast as the client takes it."""
        for start in range(0, len(data), _WRITE_BYTES):
            await self.drain()
            self.write(data[start : start + _WRITE_BYTES], error=error)
            await asyncio.sleep(0)

    async def drain(self) -> None:
        while self.congested:
            await self._writable.wait()
            await self._login.wire.writable.wait()

    def line(self, text: str) -> bytes:
        """Text with the line ends that this client needs: its terminal, if it has one, is in raw mode."""
        ending = "\n" if self.terminal is None else "\r\n"
        return f"{text}\n".replace("\n", ending).encode(errors="replace")

    def end(self, status: int, message: str = "") -> None:
        if self._open and not self._channel.is_closing():
            self._channel.write(self.parting)
            if message and self.terminal is None:
                self._channel.write_stderr(self.line(message))
            elif message:
                # The client may show stderr first, on the screen that `parting` is about to clear.
                self._channel.write(self.line(message))
            self._channel.exit(status)
        self._stop()

    def _stop(self) -> None:
        was_open, self._open = self._open, False
        if was_open and self.task:
            self.task.cancel()

    # What follows is called by asyncssh.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._open = True

    def connection_lost(self, exc: Exception | None) -> None:
        self._login.links.remove(self)
        self._stop()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self.task = self._login.server.seat(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.resized:
            self.resized()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._unread += data
        self._readable.set()
        if len(self._unread) > _UNREAD_BYTES:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self._input_over = True
        self._readable.set()
        return True

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()
