"""One writer for each campaign. The system holds the lock, so it ends with its process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage.files import PRIVATE, refusing, shown
from nullpoint_tui.text import clean

_LOCK = ".lock"
HOLDER = ".holder"
PATIENCE = 0.75
"""Seconds to wait, which is enough for another one-shot command to finish."""
_NO_SERVER = (
    "Give the command there, or close it first. To let others join, open it with `nullpoint host` instead."
)


class InUse(Refusal):
    """Another process has the campaign open for writing."""


class Holder:
    """The note that tells a second writer who has the campaign, and how to join them."""

    def __init__(self, folder: Path, purpose: str) -> None:
        self._path = folder / HOLDER
        self._who = (
            f"`nullpoint {purpose}` (process {os.getpid()} on {os.uname().nodename}, "
            f"since {datetime.now():%Y-%m-%d %H:%M})"
        )

    def advertise(self, hint: str) -> None:
        # A campaign on a full disk must still open, so the note is a courtesy.
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            self._path.touch(PRIVATE, exist_ok=False)
            self._path.write_text(f"{self._who}. {hint or _NO_SERVER}\n", encoding="utf-8")

    def withdraw(self) -> None:
        with suppress(OSError):
            self._path.unlink()


@contextmanager
def locked(folder: Path, purpose: str) -> Iterator[Holder]:
    from filelock import FileLock, Timeout

    if not folder.is_dir():
        raise Refusal(f"There is no campaign at {shown(folder)}.")
    lock = FileLock(folder / _LOCK, timeout=PATIENCE, mode=PRIVATE, thread_local=False)
    with refusing(f"open {shown(folder)} for writing"):
        try:
            lock.acquire()
        except Timeout:
            raise InUse(
                f"The campaign {clean(folder.name)} is already open in {_holder(folder)} "
                "`nullpoint show`, `log` and `export` still read it."
            ) from None
    holder = Holder(folder, purpose)
    try:
        holder.advertise("")
        yield holder
    finally:
        holder.withdraw()
        lock.release()


def _holder(folder: Path) -> str:
    note = ""
    with suppress(OSError), (folder / HOLDER).open(encoding="utf-8", errors="replace") as file:
        note = clean(file.read(limits.TEXT))
    return note or f"another process. {_NO_SERVER}"
