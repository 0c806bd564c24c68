"""The format version that every saved file starts with."""

from typing import Any

from nullpoint_tui.documents import Mistakes, to_record
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import Count
from nullpoint_tui.text import fold

VERSION = 1


class TooNew(Refusal):
    """A file from a later release. It is not broken, so nothing may repair or replace it."""

    def __init__(self, source: str, version: int) -> None:
        super().__init__(
            f"{source}: its format is version {version}, newer than the version {VERSION} that this "
            "nullpoint reads. It was left untouched. Update nullpoint to open it."
        )


def take(document: dict[str, Any], name: str, kind: Any, source: str) -> Any:
    """Removes a key that describes the file rather than its record, and gives its value or None."""
    keys = [key for key in document if fold(key).replace("-", "_").replace(" ", "_") == name]
    if len(keys) > 1:
        raise Mistakes([f"{source}: {name} is given twice."])
    return to_record(document.pop(keys[0]), kind, f"{source}: {name}") if keys else None


def take_version(document: dict[str, Any], source: str) -> None:
    version = take(document, "version", Count, source)
    if not version:
        raise Mistakes([f"{source}: has no format version. Its first line should be `version = {VERSION}`."])
    if version > VERSION:
        raise TooNew(source, version)
