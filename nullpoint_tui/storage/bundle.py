"""A campaign as one TOML file: its state, its packs and its log. Neither side holds the log in memory."""

import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import msgspec
import tomli_w

from nullpoint_tui import limits
from nullpoint_tui.documents import Mistakes, parse_toml, read_bytes, to_record
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import BOUNDED, Count, Record
from nullpoint_tui.storage import frames
from nullpoint_tui.storage.files import PRIVATE, refusing, replacing, shown, sync_file
from nullpoint_tui.storage.founding import named_packs, pack_files
from nullpoint_tui.storage.snapshot import SnapshotWriter, to_snapshot
from nullpoint_tui.storage.store import ReadingStore
from nullpoint_tui.table.entry import Entry
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.reports import entry_line
from nullpoint_tui.table.views import see
from nullpoint_tui.text import clean, shorten
from nullpoint_tui.versions import take

_ENTRY = re.compile(rb"^[ \t]*+\[\[ *+entry *+\]\][ \t]*+\r?\n", re.MULTILINE | re.IGNORECASE)
_PACK_FILE = re.compile(r"(?:[^./\\][^/\\]{0,200}/)?[^./\\][^/\\]{0,200}\.toml", re.IGNORECASE)
_BLOCK = 2**16


class _End(Record, frozen=True):
    """An export's last table, without which it has been cut short."""

    entries: Count
    whole: bool


def write_bundle(folder: Path, target: Path) -> list[str]:
    """Gives news of whatever had to be left out."""
    if target.resolve().is_relative_to(folder.resolve()):
        raise Refusal(f"{shown(target)} is inside the campaign's own folder. Export it somewhere else.")
    news: list[str] = []
    store = ReadingStore(folder, news.append)
    packs, missing = named_packs(folder, store.state)
    texts = {name: _pack_text(file) for name, file in pack_files(packs).items()}
    # With every value on one line, no text can pass for the start of the log.
    head = SnapshotWriter(multiline=False).text(store.state, store.last_id, exported=True)
    head += b"\n" + tomli_w.dumps({"pack_files": texts}).encode()
    with refusing(f"write {shown(target)}"), replacing(target.resolve(), PRIVATE) as file:
        file.write(head)
        entries = 0
        for entry in store.forward():
            file.write(frames.START + frames.entry_toml(entry))
            entries += 1
        file.write(b"\n" + tomli_w.dumps({"end": msgspec.to_builtins(_End(entries, whole=True))}).encode())
        if len(head) > limits.FILE_BYTES or file.tell() > limits.EXPORT_BYTES:
            raise Refusal("The campaign is too large to import from one file. Copy its folder instead.")
        sync_file(file)
    return news + missing


def _pack_text(file: Path) -> str:
    data = read_bytes(file)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(f"{shown(file)}: is not UTF-8 text. Save the file as UTF-8.") from error


def runs_of_entries(path: Path) -> Generator[bytes, None, None]:
    """All that comes before a file's log, and then the log in runs of whole entries."""
    try:
        if path.stat().st_size > limits.EXPORT_BYTES:
            raise Mistakes([f"{shown(path)}: larger than the limit of {limits.EXPORT_BYTES >> 20:,} MB."])
        with path.open("rb") as file:
            yield from _runs(file, shown(path))
    except OSError as error:
        raise Mistakes([f"{shown(path)}: cannot be read: {error.strerror}."]) from error


def _runs(file: BinaryIO, source: str) -> Iterator[bytes]:
    run, limit = bytearray(), limits.FILE_BYTES
    while block := file.read(_BLOCK) + file.readline(_BLOCK):
        start = _ENTRY.search(block, 0 if run.endswith(b"\n") or not run else 1)
        run += block[: start.start()] if start else block
        if len(run) > limit:
            raise Mistakes([f"{source}: its state or a log entry is past the limit of {limit >> 20} MB."])
        if start:
            yield bytes(run)
            run, limit = bytearray(block[start.start() :]), limits.ENTRY_BYTES
    yield bytes(run)


class Bundle:
    """An export, or a campaign.toml or backup by itself, being read. Raises `Mistakes` or `TooNew`."""

    def __init__(self, path: Path) -> None:
        self._source = source = shown(path)
        self._runs = runs_of_entries(path)
        head = next(self._runs)
        self._lines = head.count(b"\n")
        document = parse_toml(head, source)
        self._exported = take(document, "exported", bool, source)
        self._end: _End | None = take(document, "end", _End, source)
        packs = take(document, "pack_files", Annotated[dict[str, Any], BOUNDED], source)
        self.state, last_entry = to_snapshot(document, source)
        self.last_entry = last_entry or 0
        self.pack_files = self._checked_packs(packs or {})

    def entries(self) -> Iterator[Entry]:
        """Read it to its end before trusting any of it."""
        previous = total = 0
        for run in self._runs:
            for entry in self._parse(frames.recomposed(run)):
                if not previous < entry.id <= self.last_entry:
                    raise self._wrong(f"entry {entry.id} is out of order, or comes after last_entry.")
                self._require_legible(entry)
                previous, total = entry.id, total + 1
                yield entry
            self._lines += run.count(b"\n")
        if self._exported and not (self._end and self._end.whole):
            raise self._wrong("has been cut short: its [end] is missing. Export or copy it again.")
        if self._end and self._end.entries != total:
            raise self._wrong(f"holds {total:,} log entries, and its [end] says {self._end.entries:,}.")

    def _parse(self, run: bytes) -> list[Entry]:
        with suppress(ValueError):
            return msgspec.convert(frames.parse_quickly(run), _Run).entry
        # The forgiving reader takes the last run, with its [end], and any run that someone has edited.
        try:
            document = parse_toml(run, self._source)
        except Mistakes:
            # Once more in its place in the file, so that the message has the right line.
            document = parse_toml(b"\n" * self._lines + run, self._source)
        self._end = take(document, "end", _End, self._source) or self._end
        entries = take(document, "entry", tuple[Any, ...], self._source) or ()
        to_record(document, Record, self._source)
        return [self._to_entry(frames.scrub(entry)) for entry in entries]

    def _to_entry(self, fields: Any) -> Entry:
        try:
            return msgspec.convert(fields, Entry)
        except msgspec.ValidationError:
            return to_record(fields, Entry, f"{self._source}: an entry after line {self._lines}")

    def _require_legible(self, entry: Entry) -> None:
        """An entry that could not be shown would break the log for every seat."""
        try:
            entry.at.astimezone()
            if seen := see(entry, GM._replace(name=entry.audience[0]) if entry.audience else GM):
                entry_line(seen)
        except (Refusal, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise self._wrong(f"the time, dice or changes of entry {entry.id} make no sense.") from error

    def _checked_packs(self, packs: dict[str, Any]) -> dict[str, bytes]:
        for name, text in packs.items():
            if not _PACK_FILE.fullmatch(name) or not isinstance(text, str):
                raise self._wrong(
                    f'pack_files: "{shorten(clean(name))}" is not a pack file\'s name and text.'
                )
        return {name: text.encode() for name, text in packs.items()}

    def _wrong(self, problem: str) -> Mistakes:
        return Mistakes([f"{self._source}: {problem}"])


class _Run(Record, frozen=True):
    entry: list[Entry]
