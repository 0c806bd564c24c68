"""The server: who is let in, and what runs for each session."""

import asyncio
import logging
import socket
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from typing import Any

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.ssh.lines import LineMode
from nullpoint_tui.ssh.link import Link
from nullpoint_tui.ssh.listener import EVERY_ADDRESS, LOOPBACK, Listener, address_to_dial, is_loopback
from nullpoint_tui.ssh.login import Login
from nullpoint_tui.ssh.memory import Collector
from nullpoint_tui.ssh.pace import Pace
from nullpoint_tui.ssh.screen import run_screen
from nullpoint_tui.ssh.wire import Wire, server_options
from nullpoint_tui.storage.seats import Account, SeatFile
from nullpoint_tui.table.invitations import ssh_line
from nullpoint_tui.table.ports import Doorway
from nullpoint_tui.table.table import Table

logger = logging.getLogger(__name__)

_ROUND_SECONDS = 0.5
_CLOSING_SECONDS = 3


class TableServer:
    """A table's `Hosting`. `moved` is told where it listens, at the start and after each change."""

    def __init__(
        self, table: Table, roster: SeatFile, address: str, port: int, moved: Callable[[Doorway], None]
    ) -> None:
        self.table = table
        self.roster = roster
        self.local_address = address if is_loopback(address) else LOOPBACK
        self.network_address = EVERY_ADDRESS if is_loopback(address) else address
        self.hasher = ThreadPoolExecutor(1, "codes")
        self.collector = Collector()
        self._moved = moved
        self._logins: list[Login] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._command_paces = defaultdict[str, Pace](
            lambda: Pace(limits.COMMAND_BURST, limits.COMMANDS_A_SECOND)
        )
        self._key_paces = defaultdict[str, Pace](lambda: Pace(limits.KEY_BURST, limits.KEYS_A_SECOND))
        self._fault = ""
        host_key = roster.door.host_key()
        self._fingerprint = host_key.get_fingerprint()
        self._options = server_options(host_key, lambda: Login(self))
        self._listener = Listener(address, port, lambda client: self._start(self._greet(client)))

    @property
    def open_to_network(self) -> bool:
        return self._listener.address != self.local_address

    @property
    def summary(self) -> str:
        reach = "open to the network" if self.open_to_network else "this machine only"
        return f"port {self._listener.port}, {reach}"

    def listen(self, *, network: bool) -> None:
        before = self._listener.address
        self._listener.move(self.network_address if network else self.local_address)
        try:
            self._publish()
        except Refusal:
            self._listener.move(before)
            raise

    def is_connected(self, name: str) -> bool:
        return any(login.account and login.account.name == name for login in self._logins)

    def review_logins(self) -> None:
        for login in list(self._logins):
            login.stands()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        rounds = asyncio.create_task(self._make_rounds())
        self.table.hosting = self
        try:
            with self.roster.door.hosted():
                self._publish()
                yield
        finally:
            rounds.cancel()
            await self._close()
            self.table.hosting = None

    def arrived(self, login: Login) -> None:
        """Makes room among those yet to log in, by dropping the one least like a player."""
        waiting = [one for one in self._logins if not one.account]
        self._logins.append(login)
        if len(waiting) >= limits.LOGINS_WAITING:
            crowd = Counter(one.address for one in waiting)
            dropped = max(
                waiting, key=lambda one: (crowd[one.address], one.codes_tried, not one.named_a_seat)
            )
            self._logins.remove(dropped)
            dropped.wire.abort()

    def departed(self, login: Login) -> None:
        if login in self._logins:
            self._logins.remove(login)

    def account_to_log_in(self, name: str) -> Account | None:
        """Nobody gets in while seats.toml is damaged: the edit that broke it may have been a revoke."""
        with suppress(Refusal):
            return self.roster.accounts().get(name)
        return None

    def why_full(self, name: str) -> str:
        held = Counter[str]()
        for login in self._logins:
            if login.account:
                held[login.account.name] += max(1, len(login.links))
        if held[name] >= limits.SEAT_CONNECTIONS:
            return f"This seat is at its limit of {limits.SEAT_CONNECTIONS} connections. Close one first."
        if held.total() >= limits.CONNECTIONS:
            return f"The table is at its limit of {limits.CONNECTIONS} connections. Try again later."
        return ""

    def seat(self, link: Link) -> asyncio.Task[None]:
        return self._start(self._attend(link))

    async def _attend(self, link: Link) -> None:
        try:
            if link.command is None and link.terminal is not None:
                await run_screen(self.table, link, self._key_paces[link.seat.name], self.collector)
            else:
                await LineMode(self.table, link, self._command_paces[link.seat.name]).run()
        except Exception:
            # One seat's fault ends that seat alone. Its details may hold secrets, so they stay here.
            logger.exception("Seat %s failed", link.seat.name)
            link.end(1, "Something went wrong in this seat. What you did before is saved: connect again.")

    async def _greet(self, client: socket.socket) -> None:
        with suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(lambda: Wire(self._options), client)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # Textual finds "the app" in the context, so each seat starts with an empty one.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _publish(self) -> None:
        address, reach = address_to_dial(self._listener.address), self.open_to_network
        doorway = Doorway(self._fingerprint, address, self._listener.port, "network" if reach else "machine")
        self.roster.door.publish(doorway)
        self.table.store.advertise(f"Join that table with `{ssh_line(doorway)}`.")
        self._moved(doorway)

    async def _make_rounds(self) -> None:
        """Notices what other processes did to the seats."""
        seen = self.roster.last_sound()
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            self.collector.tidy_if_quiet()
            try:
                accounts, self._fault = self.roster.accounts(), ""
            except Refusal as refusal:
                if self._fault != str(refusal):
                    self._fault = str(refusal)
                    self.table.notice(f"Nobody new can connect. {refusal}")
                continue
            if accounts is not seen:
                seen = accounts
                self.review_logins()
                self.table.announce()

    async def _close(self) -> None:
        self._listener.close()
        for login in list(self._logins):
            login.dismiss("The table has closed. Everything is saved.")
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                while self._logins or self._tasks:
                    await asyncio.sleep(0.01)
        self.hasher.shutdown(cancel_futures=True)
