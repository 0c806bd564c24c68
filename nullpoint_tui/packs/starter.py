"""The pack that ships with the console."""

import tomllib
from functools import cache
from typing import Any

import msgspec

from nullpoint_tui import shipped
from nullpoint_tui.rules.content import Content


@cache
def starter() -> Content:
    # The first roll waits for this, so it skips the checks that a GM's pack gets. A test runs them.
    sections: dict[str, Any] = {}
    for path in sorted(shipped.CONTENT.glob("*.toml")):
        sections |= tomllib.loads(path.read_text(encoding="utf-8"))
    del sections["version"]
    return msgspec.convert(sections, Content)
