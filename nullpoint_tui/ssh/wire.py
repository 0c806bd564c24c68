"""How asyncssh is set up: what it offers, and a connection that is quicker and shows its back-pressure."""

import asyncio
from collections.abc import Callable
from typing import Any

import asyncssh
from asyncssh.constants import MSG_IGNORE

from nullpoint_tui import limits

# Not ChaCha20, which clients would choose first and asyncssh assembles in Python, several times slower.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
_MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-512-etm@openssh.com", "hmac-sha2-256")
_UNREAD_INPUT_BYTES = 64 * 1024


def server_options(
    host_key: asyncssh.SSHKey, new_login: Callable[[], asyncssh.SSHServer]
) -> asyncssh.SSHServerConnectionOptions:
    """With no SFTP factory and no handler for them, file transfer and port forwarding are refused."""
    return asyncssh.SSHServerConnectionOptions(
        server_factory=new_login,
        server_host_keys=[host_key],
        server_version="nullpoint",
        encryption_algs=_CIPHERS,
        mac_algs=_MACS,
        compression_algs=["none"],
        gss_host=None,
        kbdint_auth=False,
        host_based_auth=False,
        x509_trusted_certs=None,
        agent_forwarding=False,
        x11_forwarding=False,
        accept_env=["COLORTERM", "NO_COLOR"],
        line_editor=False,
        encoding=None,
        window=_UNREAD_INPUT_BYTES,
        login_timeout=limits.LOGIN_SECONDS,
        max_auth_tries=limits.KEYS_OFFERED + limits.WRONG_CODES,
        max_sessions=limits.SEAT_CONNECTIONS,
        # A quiet player's client answers these by itself. Only a dead one is dropped.
        keepalive_interval=30,
        keepalive_count_max=5,
    )


class Wire(asyncssh.SSHServerConnection):
    def __init__(self, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.writable = asyncio.Event()
        """Clear while the socket is full. A channel's own window may be too large ever to say so."""
        self.writable.set()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.writable.clear()

    def resume_writing(self) -> None:
        super().resume_writing()
        self.writable.set()

    async def reload_config(self) -> None:
        """There is no sshd_config to read again for each user, on a thread that slow jobs may be holding."""

    def _send_packet(self, pkttype: int, *args: Any, **kwargs: Any) -> None:
        # asyncssh puts an empty packet before each real one to protect CBC ciphers, and we offer none.
        if pkttype != MSG_IGNORE:
            super()._send_packet(pkttype, *args, **kwargs)
