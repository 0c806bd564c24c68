"""Reads the log: numbered, append-only TOML files. Nothing here costs more as the log grows."""

import os
import re
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage import frames
from nullpoint_tui.storage.files import shown
from nullpoint_tui.table.entry import Entry, Kind
from nullpoint_tui.versions import VERSION, TooNew

JOURNAL = "journal"
_FILE_NAME = re.compile(r"[0-9]{6}\.toml")
_VERSION = re.compile(rb"version *= *\"?([0-9]{1,9})", re.IGNORECASE)
_SEALED = re.compile(rb'\ncheck = "[0-9a-f]{8}"(?:\r?\n)?')
_HEADING = re.compile(rb"[\r\n]\[\[entry\]\]")
_TARGETS = b"\ntargets = "
_LARGEST_BATCH = 128
"""The parser holds the interpreter's lock, so a search on a thread takes it a millisecond at a time."""


def journal_files(folder: Path) -> list[str]:
    try:
        return sorted(filter(_FILE_NAME.fullmatch, os.listdir(folder)))  # noqa: PTH208 - Paths cost more
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Refusal(f"{shown(folder)}: cannot be read: {error.strerror}.") from error


def read_file(path: Path) -> bytes:
    try:
        # A link in a stranger's campaign could lead the writer to any of the user's files.
        if not stat.S_ISREG((facts := path.lstat()).st_mode) or facts.st_size > limits.ENTRY_BYTES + 2**20:
            raise Refusal(f"{shown(path)}: a link, or too large to be a journal file. Move it elsewhere.")
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"{shown(path)}: cannot be read: {error.strerror}.") from error
    if (version := _VERSION.search(data, 0, 40)) and int(version[1]) > VERSION:
        raise TooNew(shown(path), int(version[1]))
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Refusal(f"{shown(path)}: is not UTF-8 text. Save the file as UTF-8.")
    return data


def whole_length(data: bytes) -> int:
    """Where a file's last finished frame ends. What follows was being written when the writer stopped."""
    at = len(data)
    while (at := data.rfind(b"\n" + frames.CHECK, 0, at)) >= 0:
        if sealed := _SEALED.match(data, at):
            return sealed.end()
    return data.find(b"\n") + 1 if _VERSION.search(data, 0, 40) else 0


def is_one_frame(tail: bytes) -> bool:
    """A crash leaves at most one unfinished frame. More than that is damage."""
    return len(_HEADING.findall(tail)) <= 1


class Journal:
    """Safe to read from several threads, and while another process appends."""

    def __init__(self, campaign_folder: Path, tell: Callable[[str], None]) -> None:
        self.folder = campaign_folder / JOURNAL
        self._tell = tell
        self._told: set[str] = set()

    def backward(self, before: int | None = None, clue: str = "") -> Iterator[Entry]:
        """Entries, newest first: all of them, or those older than the id `before`."""
        previous = before
        for path, data in self._files(newest_first=True):
            pieces = frames.last_first(data)
            if clue:
                pieces = (piece for piece in pieces if _TARGETS in piece or frames.holds(piece, clue))
            bodies = self._bodies(path, pieces)
            if before is not None:
                bodies = (body for body in bodies if _id(body) < before)
            for entry in self._parsed(path, bodies):
                if previous is not None and not clue and entry.id != previous - 1:
                    self._report_gap(entry.id, previous)
                if previous is None or entry.id < previous:
                    previous = entry.id
                    yield entry

    def forward(self, last_id: int, kinds: Collection[Kind] = ()) -> Iterator[Entry]:
        marks = [f'\nkind = "{kind}"\n'.encode() for kind in kinds]
        previous = 0
        for path, data in self._files(newest_first=False):
            if marks and not any(mark in data for mark in marks):
                continue
            pieces: Iterable[bytes] = data.split(frames.START)[1:]
            if marks:
                pieces = (piece for piece in pieces if any(mark in piece for mark in marks))
            for entry in self._parsed(path, self._bodies(path, pieces)):
                if entry.id > last_id:
                    return
                if previous and not marks and entry.id != previous + 1:
                    self._report_gap(previous, entry.id)
                if entry.id > previous:
                    previous = entry.id
                    yield entry

    def _files(self, *, newest_first: bool) -> Iterator[tuple[Path, bytes]]:
        names = journal_files(self.folder)
        for name in reversed(names) if newest_first else names:
            path = self.folder / name
            data = read_file(path)
            if name == names[-1]:
                length = whole_length(data)
                if not is_one_frame(data[length:]):
                    self._report_damage(path)
                data = data[:length]
            elif frames.CHECK not in data:
                self._report_damage(path)
            if b"\r" in data:
                data = data.replace(b"\r\n", b"\n")
            if frames.CHECK in data[: data.find(frames.START) % (len(data) + 1)]:
                self._report_damage(path)
            yield path, data

    def _bodies(self, path: Path, pieces: Iterable[bytes]) -> Iterator[bytes]:
        for piece in pieces:
            body, stray = frames.unseal(piece)
            if not body or (stray and any(line.strip()[:1] not in b"#" for line in stray.splitlines())):
                self._report_damage(path)
            if body:
                yield body

    def _parsed(self, path: Path, bodies: Iterator[bytes]) -> Iterator[Entry]:
        """Parses in growing batches, so that a glance is as cheap for its size as a search."""
        size = 1
        while batch := list(islice(bodies, size)):
            size = min(size * 4, _LARGEST_BATCH)
            try:
                yield from frames.parse_entries(batch)
            except ValueError:
                for body in batch:
                    try:
                        yield from frames.parse_entries([body])
                    except ValueError:
                        self._report_damage(path)

    def _report_damage(self, path: Path) -> None:
        self._report(
            f"{shown(path)} is damaged or was edited. It is kept as it is, and the entries in it that fail "
            "their check are left out of the log."
        )

    def _report_gap(self, older: int, newer: int) -> None:
        if newer <= older:
            self._report(f"{shown(self.folder)} holds entries twice or out of order, around entry {older}.")
        else:
            self._report(f"{shown(self.folder)} lacks {entry_span(older + 1, newer - 1)}.")

    def _report(self, text: str) -> None:
        if text not in self._told and len(self._told) < 20:
            self._told.add(text)
            self._tell(text)


def entry_span(first: int, last: int) -> str:
    return f"entry {first}" if first == last else f"entries {first} to {last}"


def _id(body: bytes) -> int:
    digits = body[len(b"id = ") : body.find(b"\n", 0, 24)]
    return int(digits) if len(digits) < 20 and digits.isdigit() else 0
