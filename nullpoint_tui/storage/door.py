"""The server's host key, and the note by which other processes learn where the server listens."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from nullpoint_tui.documents import read_bytes
from nullpoint_tui.errors import Refusal
from nullpoint_tui.table.ports import Doorway
from nullpoint_tui.text import clean

if TYPE_CHECKING:
    from asyncssh import SSHKey

_LOCK_SECONDS = 2


def write_private(path: Path, data: bytes) -> None:
    """Replaces a file in one step, with one that only its owner can read. The caller holds a lock."""
    draft = path.with_name(f".{path.name.lstrip('.')}.new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other processes from changing a small file, and turns a failure to write it into a refusal."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(_lock_of(path), timeout=_LOCK_SECONDS):
            yield
    except Timeout as error:
        raise Refusal(f"Another nullpoint is changing {clean(str(path))}. Try again.") from error
    except OSError as error:
        raise Refusal(f"{clean(str(path))}: cannot be written: {error.strerror}.") from error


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
            with locked(self._key_path):
                if not self._key_path.exists():
                    key = asyncssh.generate_private_key("ssh-ed25519")
                    write_private(self._key_path, key.export_private_key())
        try:
            return asyncssh.import_private_key(read_bytes(self._key_path))
        except ValueError as error:
            raise Refusal(
                f"{clean(str(self._key_path))}: not a usable host key. Restore it, or delete it to have a "
                "new one made; players' SSH clients will then warn that it changed."
            ) from error

    def hosted(self) -> AbstractContextManager[None]:
        """Held by the server. The lock goes with its process, so a note left by a crash is not believed."""
        return locked(self._note)

    def publish(self, doorway: Doorway) -> None:
        try:
            write_private(self._note, msgspec.json.encode(doorway))
        except OSError as error:
            raise Refusal(f"{clean(str(self._note))}: cannot be written: {error.strerror}.") from error

    def doorway(self) -> Doorway:
        from filelock import FileLock, Timeout

        with suppress(OSError, msgspec.DecodeError):
            try:
                with FileLock(_lock_of(self._note), timeout=0):
                    pass
            except Timeout:
                return msgspec.json.decode(self._note.read_bytes(), type=Doorway)
        return Doorway(self.host_key().get_fingerprint())
