"""A log entry as TOML text, framed so that it can be found, skipped and checked without parsing.

    [[entry]]
    id = 12
    ...
    check = "5f3a9c01"

Each value is on one line, with its line breaks escaped, so no text can pass for a frame's edge.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zlib import crc32

import msgspec
import rtoml

from nullpoint_tui.table.entry import Entry
from nullpoint_tui.text import clean_prose, fold_letters

START = b"\n[[entry]]\n"
CHECK = b'check = "'
_SEAL_LENGTH = len(b'check = "5f3a9c01"')
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
# The ways to spell in TOML what `clean` removes. Our own files hold none, but a stranger's may.
_SUSPECT = re.compile(rb"\\[^\"\\n]|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")
_SUSPECT_LEADS = (b"\\", b"\xc2", b"\xe2")


def entry_toml(entry: Entry) -> bytes:
    fields = msgspec.to_builtins(entry, builtin_types=(datetime,))
    return "".join(f"{name} = {_inline(value)}\n" for name, value in fields.items()).encode()


def frame(entry: Entry) -> bytes:
    body = entry_toml(entry)
    return START + body + _seal(body) + b"\n"


def _seal(body: bytes) -> bytes:
    return b'check = "%08x"' % crc32(body)


def _inline(value: Any) -> str:
    # tomli-w spreads a list over a line an item, and an entry over several tables.
    if isinstance(value, dict):
        pairs = (f"{k if _BARE_KEY.fullmatch(k) else _inline(k)} = {_inline(v)}" for k, v in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, datetime):
        return value.isoformat()
    if value is None:
        raise TypeError("TOML has no way to write None.")
    # JSON spells text, numbers and booleans as TOML does, but for one control character.
    return msgspec.json.encode(value).decode().replace("\x7f", "\\u007f")


def last_first(data: bytes) -> Iterator[bytes]:
    """What follows each frame's first line, from the end of a file."""
    end = len(data)
    while (start := data.rfind(START, 0, end)) >= 0:
        yield data[start + len(START) : end]
        end = start


def holds(piece: bytes, folded: str) -> bool:
    return folded in fold_letters(piece.decode(errors="replace"))


def unseal(piece: bytes) -> tuple[bytes, bytes]:
    """A frame's body, or nothing if it is cut or altered; and whatever stray text follows it."""
    at = piece.find(b"\n" + CHECK) + 1
    body, end = piece[:at], at + _SEAL_LENGTH
    if piece[at:end] != _seal(body) and piece[at:end] != _seal(body := recomposed(body)):
        return b"", b""
    return body, piece[end:].strip()


def parse_quickly(data: bytes) -> Any:
    """TOML that this program wrote, at ten times tomllib's speed. Raises `ValueError`."""
    document = rtoml.loads(data.decode())
    suspect = any(lead in data for lead in _SUSPECT_LEADS) and _SUSPECT.search(data)
    return scrub(document) if suspect else document


def recomposed(data: bytes) -> bytes:
    """Undoes the work of a tool that took every accent apart. A folded name alone can look like that."""
    text = data.decode(errors="surrogateescape")
    wanted = unicodedata.normalize("NFC", text) if unicodedata.is_normalized("NFD", text) else text
    return wanted.encode(errors="surrogateescape")


def scrub(value: Any) -> Any:
    """Text that is safe already stays exactly as it is, since undo finds things by it."""
    if isinstance(value, dict):
        return {scrub(key): scrub(item) for key, item in value.items()}
    if isinstance(value, list):
        return [scrub(item) for item in value]
    unsafe = isinstance(value, str) and not value.replace("\n", "").isprintable()
    return clean_prose(value) if unsafe else value


def parse_entries(bodies: list[bytes]) -> list[Entry]:
    """Raises `ValueError` if any of them is not an entry."""
    return msgspec.convert(parse_quickly(START + START.join(bodies))["entry"], list[Entry])
