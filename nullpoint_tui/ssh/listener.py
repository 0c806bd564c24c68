"""The listening socket. It is ours, not asyncssh's, so that moving it either works or refuses at once."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from ipaddress import ip_address

from nullpoint_tui.errors import Refusal
from nullpoint_tui.text import clean, fold, shorten

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_BACKLOG = 256


def resolve(listen: str) -> str:
    """What `--listen` was given, as a numeric address."""
    name = fold(listen).strip("[]")
    name = {"local": LOOPBACK, "localhost": LOOPBACK, "network": EVERY_ADDRESS}.get(name, name)
    try:
        found = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise Refusal(
            f'Cannot listen on "{shorten(clean(listen))}". Give `network`, `local` or one of this '
            "machine's addresses, and the port with --port."
        ) from error
    return str(min(found, key=lambda one: one[0] != socket.AF_INET)[4][0])


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback


def address_to_dial(address: str) -> str:
    """What a player types to reach a server that is bound to `address`."""
    if not ip_address(address).is_unspecified:
        return address
    # Connecting a datagram socket sends nothing: it only asks which of our addresses leads outward.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


class Listener:
    def __init__(self, address: str, port: int, accepted: Callable[[socket.socket], object]) -> None:
        self._accepted = accepted
        self._loop = asyncio.get_running_loop()
        self._retry: asyncio.TimerHandle | None = None
        self._open(address, port)

    def move(self, address: str) -> None:
        """Listens on another address and the same port, or raises `Refusal` and stays."""
        # The old socket goes first, as one on every address cannot be bound beside it.
        self.close()
        try:
            self._open(address, self.port)
        except Refusal:
            self._open(self.address, self.port)
            raise

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        if self._socket.fileno() >= 0:
            self._loop.remove_reader(self._socket)
            self._socket.close()

    def _open(self, address: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        both = address == "::" and socket.has_dualstack_ipv6()
        try:
            self._socket = socket.create_server(
                (address, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
            )
        except OSError as error:
            raise Refusal(_why_not(address, port, error)) from error
        self._socket.setblocking(False)
        self.address: str = address
        self.port: int = self._socket.getsockname()[1]
        self._watch()

    def _watch(self) -> None:
        # A fresh context, or every later connection would inherit the app of the GM who typed `listen`.
        Context().run(self._loop.add_reader, self._socket, self._accept)

    def _accept(self) -> None:
        try:
            client, _ = self._socket.accept()
        except (BlockingIOError, ConnectionError):
            return
        except OSError:
            # Out of file descriptors. The socket stays readable, so asking again at once would spin.
            self._loop.remove_reader(self._socket)
            self._retry = self._loop.call_later(1, self._watch)
        else:
            self._accepted(client)


def _why_not(address: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop what is using it, or choose another with --port."
    if error.errno == errno.EACCES:
        return f"This user may not listen on port {port}. Choose one above 1023 with --port."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{address} is not an address of this machine. Give --listen one that is, or `network`."
    return f"Cannot listen on {address}, port {port}: {error.strerror}."
