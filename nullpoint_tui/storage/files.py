"""File operations that a crash or a power cut cannot leave half done."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from nullpoint_tui.errors import Refusal
from nullpoint_tui.text import clean

PRIVATE = 0o600
"""A campaign holds the GM's secrets and the players' private notes."""
STAGING = ".staging-"
"""Starts the name of what is still being written, and is of no use after a crash."""

_WAYS_OUT = {
    errno.ENOSPC: "the disk is full. Free some space",
    errno.EDQUOT: "your disk quota is full. Free some space",
    errno.ENOENT: "a folder on its path does not exist. Make it",
    errno.EROFS: "the disk is read-only. Make it writable",
    errno.EACCES: "permission is denied, or it is read-only. Make it writable",
}


def shown(path: Path) -> str:
    return clean(str(path))


def expanded(path: Path) -> Path:
    """With its ~ spelt out. That of an unknown user stays, as in a shell, where Path's method would raise."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def cause(error: OSError) -> str:
    """What went wrong and what to do about it, without a full stop."""
    return _WAYS_OUT.get(error.errno or 0, f"{error.strerror or error}. Put that right")


@contextmanager
def refusing(what: str) -> Iterator[None]:
    """Turns the system's errors into a refusal that starts "Could not `what`"."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Could not {what}: {cause(error)}, then try again.") from error


def sync_folder(folder: Path) -> None:
    """A new or changed name is durable only once its folder is synced."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(mode=0o700, exist_ok=True)
        sync_folder(folder.parent)


def move(old: Path, new: Path) -> None:
    old.replace(new)
    for folder in {old.parent, new.parent}:
        sync_folder(folder)


def staging_path(folder: Path) -> Path:
    return folder / f"{STAGING}{os.urandom(6).hex()}"


def sync_file(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def replacing(path: Path, mode: int = 0o644) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once it is whole. Sync it before leaving the block."""
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is a folder or a device, not a file")
    staged = staging_path(path.parent)
    try:
        with open(staged, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        move(staged, path)
    except BaseException:
        with suppress(OSError):
            staged.unlink()
        raise


def write_atomically(path: Path, data: bytes, mode: int = 0o644) -> None:
    """Leaves the old file or the new one, never a mix. Raises `OSError`: see `refusing`."""
    with replacing(path, mode) as file:
        file.write(data)
        sync_file(file)


def set_aside(path: Path, label: str, data: bytes) -> Path:
    """Keeps `data` beside `path` under a name of its own, such as campaign.edited-2.toml."""
    kept = spare_name(path, label)
    write_atomically(kept, data, PRIVATE)
    return kept


def spare_name(path: Path, label: str) -> Path:
    names = (path.with_name(f"{path.stem}.{label}-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
