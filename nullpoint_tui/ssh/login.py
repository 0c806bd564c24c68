"""One client's connection: proving its seat, and staying only while that seat stands.

Failures are counted for each connection, never for a name or an address, so nobody can lock a player out.
"""

import asyncio
from typing import TYPE_CHECKING, cast

import asyncssh

from nullpoint_tui import limits
from nullpoint_tui.ssh.link import Link
from nullpoint_tui.ssh.wire import Wire
from nullpoint_tui.storage.credentials import code_matches
from nullpoint_tui.storage.seats import Account
from nullpoint_tui.text import fold

if TYPE_CHECKING:
    from nullpoint_tui.ssh.server import TableServer

_WRONG_CODE_SECONDS = 0.5
_LONGEST_CODE = 200
_GOODBYE_SECONDS = 2
_NO_SUCH_SEAT = "salt:digest"
"""Hashed against all the same, so that the time taken does not tell which seats exist."""


class Login(asyncssh.SSHServer):
    wire: Wire

    def __init__(self, server: "TableServer") -> None:
        self.server = server
        self.account: Account | None = None
        """Set once the client has proved its seat."""
        self.links: list[Link] = []
        self.address = ""
        self.named_a_seat = False
        self.codes_tried = 0
        self._claimed: Account | None = None
        self._dismissed = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.wire = cast(Wire, conn)
        self.address = (conn.get_extra_info("peername") or ("",))[0]
        self.server.arrived(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._dismissed = True
        self.server.departed(self)

    def begin_auth(self, username: str) -> bool:
        self.named_a_seat = True
        return True

    def password_auth_supported(self) -> bool:
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        # Counted before the wait, which a client can cut short by sending its next guess.
        self.codes_tried += 1
        if self.codes_tried <= limits.WRONG_CODES:
            account = self.server.account_to_log_in(fold(username))
            hashed = account.code_hash if account else _NO_SUCH_SEAT
            if await asyncio.get_running_loop().run_in_executor(
                self.server.hasher, code_matches, password[:_LONGEST_CODE], hashed
            ):
                self._claimed = account
                return True
            await asyncio.sleep(_WRONG_CODE_SECONDS)
        if self.codes_tried >= limits.WRONG_CODES:
            self.wire.disconnect(
                asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE,
                "Permission denied: wrong seat or code. Check both, or ask the GM for a new code.",
            )
        return False

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # asyncssh checks the signature afterwards, so this is only a claim until `auth_completed`.
        account = self._claimed = self.server.account_to_log_in(fold(username))
        return account is not None and any(key.public_data == one.blob for one in account.public_keys)

    def auth_completed(self) -> None:
        account = self._claimed
        if not account or account.name != fold(self.wire.get_extra_info("username")):
            self.wire.abort()
        elif reason := self.server.why_full(account.name):
            self.wire.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        else:
            self.account = account

    def session_requested(self) -> Link | bool:
        if not self.account or not self.stands():
            return False
        if self.links and (reason := self.server.why_full(self.account.name)):
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        self.links.append(Link(self, self.account.seat))
        return self.links[-1]

    def stands(self) -> bool:
        """Whether the seat is still the one that was logged in to. If not, this ends the connection."""
        if self.account and not self._dismissed:
            now = self.server.roster.last_sound().get(self.account.name)
            if now is None:
                self.dismiss("The GM has revoked this seat.")
            elif (now.code_hash, now.gm) != (self.account.code_hash, self.account.gm):
                self.dismiss("This seat was reissued. Ask the GM for its new code.")
        return not self._dismissed

    def dismiss(self, message: str) -> None:
        self._dismissed = True
        for link in list(self.links):
            link.end(1, message)
        # A client hangs up by itself once it has restored its terminal and shown the message.
        asyncio.get_running_loop().call_later(_GOODBYE_SECONDS if self.links else 0, self.wire.abort)
