"""Reads the TOML that people edit into typed records, reporting every mistake with its place.

Letter case in keys and keywords, numbers in quotes and the encoding of accents make no difference.
"""

import os
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shapes

from nullpoint_tui import limits, toml_hints
from nullpoint_tui.errors import Refusal
from nullpoint_tui.text import clean
from nullpoint_tui.tidying import MOST_REPORTED, Tidier

T = TypeVar("T")

# tomllib needs time and memory that grow with the square of a dotted key's length.
_KEY_STEP = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_STEP}){{{limits.NESTING}}}", re.MULTILINE)


class Mistakes(Refusal):
    """All that is wrong with some files, a line each."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        more = [f"…and {len(lines) - MOST_REPORTED:,} more."] if len(lines) > MOST_REPORTED else []
        super().__init__("\n".join(lines[:MOST_REPORTED] + more))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # Asking for the limit would set that much memory aside. A pipe has no size.
            data = file.read(min(os.fstat(file.fileno()).st_size or limits.FILE_BYTES, limits.FILE_BYTES) + 1)
    except OSError as error:
        raise Mistakes([f"{clean(str(path))}: cannot be read: {error.strerror}."]) from error
    if len(data) > limits.FILE_BYTES:
        raise Mistakes([f"{clean(str(path))}: larger than the limit of {limits.FILE_BYTES >> 20} MB."])
    return data


def parse_toml(data: bytes, source: str) -> dict[str, Any]:
    too_deep = f"{source}: nested deeper than the limit of {limits.NESTING} levels."
    try:
        text = data.decode("utf-8-sig")
        if _DEEP_KEY.search(text):
            raise Mistakes([too_deep])
        # Refused only afterwards, once all that was parsed so far has been freed.
        with suppress(MemoryError):
            return tomllib.loads(text)
        raise Mistakes([f"{source}: has too many tables and lists to be read in the memory at hand."])
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Mistakes([f"{source}: line {line} is not UTF-8 text. Save the file as UTF-8."]) from error
    except ValueError as error:
        why = toml_hints.hint(text, error)
        raise Mistakes([f"{source}: not valid TOML: {clean(str(error))}.{why}"]) from error
    except RecursionError as error:
        raise Mistakes([too_deep]) from error


def to_record(data: Any, kind: type[T], source: str) -> T:
    """Parsed TOML as a `kind`. Raises `Mistakes`, each line starting with `source`."""
    tidier = Tidier()
    tidied = tidier.read(data, _shape_of(kind), ())  # type: ignore[arg-type]
    if tidier.mistakes:
        raise Mistakes([f"{source}: {mistake}" for mistake in tidier.mistakes])
    try:
        return msgspec.convert(tidied, kind)
    except msgspec.ValidationError as error:
        raise Mistakes([f"{source}: {error}."]) from error


@cache
def _shape_of(kind: type) -> shapes.Type:
    return shapes.type_info(kind)
