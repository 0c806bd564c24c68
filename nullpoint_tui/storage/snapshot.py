"""The text of campaign.toml: a campaign's state, and the last log entry that it includes."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import tomli_w

from nullpoint_tui.documents import Mistakes, parse_toml, to_record
from nullpoint_tui.rules.record import Count, Record
from nullpoint_tui.storage.frames import parse_quickly
from nullpoint_tui.storage.spelling import respelled
from nullpoint_tui.table.soundness import campaign_mistakes
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.versions import VERSION, take, take_version

CAMPAIGN = "campaign.toml"
LAST_GOOD = ".last-good.toml"
"""campaign.toml as this program last wrote or accepted it."""

_ITEM_START = re.compile(r"\n(?=\[\[\w+\]\]\n)")
_HEADER = """\
# A nullpoint campaign as it stands. It holds the GM's secrets.
# Edit it freely while the campaign is closed; `nullpoint check` finds mistakes.
# Leave `version` and `last_entry` as they are. Your own comments last only until the next save.
"""


class Snapshot(NamedTuple):
    state: Campaign
    last_entry: int | None
    """Missing from a file that was written by hand."""


class SnapshotWriter:
    """Remembers the text of each character, Meter and so on, and writes only those that changed."""

    def __init__(self, *, multiline: bool = True) -> None:
        self._multiline = multiline
        self._tables: dict[int, tuple[Record, str]] = {}

    def text(self, state: Campaign, last_entry: int, **more: Any) -> bytes:
        head = {"version": VERSION, "last_entry": last_entry, **more}
        known, tables, parts = self._tables, {}, []
        for field, value in msgspec.structs.asdict(state).items():
            if not isinstance(value, tuple):
                head[field] = msgspec.to_builtins(value)
                continue
            for item in value:
                # The item is kept beside its text, so that its id is not given to another.
                tables[id(item)] = known.get(id(item)) or (item, self._table(field, item))
                parts.append(tables[id(item)][1])
        self._tables = tables
        return "\n".join([_HEADER + tomli_w.dumps(head), *parts]).encode()

    def remember(self, state: Campaign, data: bytes) -> None:
        """Takes the texts from a file that a writer made of `state`, so that the first save is quick too."""
        items = [
            item for value in msgspec.structs.astuple(state) if isinstance(value, tuple) for item in value
        ]
        texts = _ITEM_START.split(data.decode())[1:]
        # Notes can hold a line that looks like an item's start, and then there are too many.
        if len(texts) == len(items):
            self._tables = {id(item): (item, text) for item, text in zip(items, texts, strict=True)}

    def _table(self, field: str, item: Record) -> str:
        text = tomli_w.dumps({field: msgspec.to_builtins(item)}, multiline_strings=self._multiline)
        return f"[[{field}]]\n" + text.removeprefix(f"[{field}]\n")


def parse_snapshot(data: bytes, source: str) -> Snapshot:
    """A file that anyone may have edited. Raises `Mistakes` or `TooNew`."""
    return to_snapshot(parse_toml(data, source), source)


def to_snapshot(document: dict[str, Any], source: str) -> Snapshot:
    take_version(document, source)
    last_entry = take(document, "last_entry", Count, source)
    state = respelled(to_record(document, Campaign, source))
    if mistakes := [f"{source}: {mistake}." for mistake in campaign_mistakes(state)]:
        raise Mistakes(mistakes)
    return Snapshot(state, last_entry)


def parse_own_snapshot(data: bytes, source: str) -> Snapshot:
    """A file that this program wrote. A state that play has reached always opens, and quickly."""
    with suppress(ValueError, KeyError):
        document = parse_quickly(data)
        if document.pop("version") == VERSION:
            last_entry = msgspec.convert(document.pop("last_entry"), Count)
            return Snapshot(msgspec.convert(document, Campaign), last_entry)
    return parse_snapshot(data, source)
