"""The server's host key, and the note by which other processes learn where the server listens."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from nullpoint_tui.documents import read_bytes
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage.files import PRIVATE, refusing, shown, write_atomically
from nullpoint_tui.table.ports import Doorway

if TYPE_CHECKING:
    from asyncssh import SSHKey

_LOCK_SECONDS = 2


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Keeps other processes from changing a small file, and turns a failure to write it into a refusal."""
    with _locked(path), refusing(f"write {shown(path)}"):
        yield


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(_lock_of(path), timeout=_LOCK_SECONDS, mode=PRIVATE)
    with refusing(f"write {shown(path)}"):
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(f"Another nullpoint is changing {shown(path)}. Try again.") from None
    try:
        yield
    finally:
        lock.release()


def _lock_of(path: Path) -> Path:
    return path.with_name(f".{path.stem.lstrip('.')}.lock")


class Door:
    def __init__(self, campaign_folder: Path) -> None:
        # Beside the campaigns, not in one: SSH clients expect one key for each address and port.
        self._key_path = campaign_folder.absolute().parent / ".ssh_host_key"
        self._note = campaign_folder / ".doorway.json"

    def host_key(self) -> "SSHKey":
        """Made on first use."""
        import asyncssh

        if not self._key_path.exists():
            with changing(self._key_path):
                if not self._key_path.exists():
                    key = asyncssh.generate_private_key("ssh-ed25519")
                    write_atomically(self._key_path, key.export_private_key(), PRIVATE)
        try:
            return asyncssh.import_private_key(read_bytes(self._key_path))
        except ValueError as error:
            raise Refusal(
                f"{shown(self._key_path)}: not a usable host key. Restore it, or delete it to have a "
                "new one made; players' SSH clients will then warn that it changed."
            ) from error

    def hosted(self) -> AbstractContextManager[None]:
        """Held by the server. The lock goes with its process, so a note left by a crash is not believed."""
        return _locked(self._note)

    def publish(self, doorway: Doorway) -> None:
        with refusing(f"write {shown(self._note)}"):
            write_atomically(self._note, msgspec.json.encode(doorway), PRIVATE)

    def doorway(self) -> Doorway:
        from filelock import FileLock, Timeout

        with suppress(OSError, msgspec.DecodeError):
            try:
                with FileLock(_lock_of(self._note), timeout=0, mode=PRIVATE):
                    pass
            except Timeout:
                return msgspec.json.decode(self._note.read_bytes(), type=Doorway)
        return Doorway(self.host_key().get_fingerprint())
