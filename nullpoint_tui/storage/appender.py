"""Writes the log. A frame is on disk whole when `append` returns, and not at all when it raises."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from nullpoint_tui.storage.files import PRIVATE, make_folder, set_aside, shown, sync_file, write_atomically
from nullpoint_tui.storage.journal import JOURNAL, is_one_frame, journal_files, read_file, whole_length
from nullpoint_tui.versions import VERSION

FILE_BYTES = 256 * 2**10
"""A file of this size takes no more entries."""
_HEADER = f"version = {VERSION}\n".encode()


class Appender:
    """Only the holder of the campaign's lock may have one. Its methods raise `OSError`."""

    def __init__(self, campaign_folder: Path, tell: Callable[[str], None]) -> None:
        self._folder = campaign_folder / JOURNAL
        self._tell = tell
        self._path: Path | None = None
        self._length = 0
        self._refused = False
        """The file may still hold some or all of a frame that was refused."""

    def append(self, frames: bytes) -> None:
        self.take_back()
        path = self._current_file()
        self._refused = True
        try:
            # Opened afresh each time, or frames would go on into a file that an editor has replaced.
            with path.open("ab") as file:
                file.write(frames)
                sync_file(file)
        except BaseException:
            with suppress(OSError):
                self.take_back()
            raise
        self._refused = False
        self._length += len(frames)

    def take_back(self) -> None:
        """Removes what a failed append left."""
        if self._refused and self._path and self._path.exists() and self._path.stat().st_size > self._length:
            _cut(self._path, self._length)
        self._refused = False

    def mend(self) -> None:
        """Finds the end of the log, and moves a frame that a crash cut short out of the way."""
        self._path = None
        if not (names := journal_files(self._folder)):
            return
        path = self._folder / names[-1]
        data = read_file(path)
        length = whole_length(data)
        if not is_one_frame(data[length:]):
            self._start_file(int(path.stem) + 1)
            return
        if data[length:].strip():
            kept = set_aside(path.with_suffix(".txt"), "unfinished", data[length:])
            _cut(path, length)
            self._tell(
                f"The log ended in an unfinished entry, as after a crash. It was moved to {shown(kept)}."
            )
        if not length:
            write_atomically(path, _HEADER, PRIVATE)
        self._path, self._length = path, path.stat().st_size

    def _current_file(self) -> Path:
        if not (self._path and self._path.exists() and self._path.stat().st_size == self._length):
            self.mend()
        if self._path and self._length < FILE_BYTES:
            return self._path
        return self._start_file(int(self._path.stem) + 1 if self._path else 1)

    def _start_file(self, number: int) -> Path:
        make_folder(self._folder)
        path = self._folder / f"{number:06}.toml"
        self._path = None
        write_atomically(path, _HEADER, PRIVATE)
        self._path, self._length = path, len(_HEADER)
        return path


def _cut(path: Path, length: int) -> None:
    with path.open("r+b") as file:
        os.ftruncate(file.fileno(), length)
        sync_file(file)
