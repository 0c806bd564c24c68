"""The shape of a pack's file, and a forgiving look at one that does not have it."""

import re
from typing import Any, Literal

from nullpoint_tui.rules.content import Catalogue
from nullpoint_tui.rules.house import House
from nullpoint_tui.rules.record import Label, Name, Text
from nullpoint_tui.text import clean, fold

VERSION = 1
EVERYTHING = "*"
SECTIONS: tuple[str, ...] = Catalogue.__struct_fields__
Section = Literal[
    "origins", "backgrounds", "events", "archetypes", "skills", "gear", "implants",
    "effects", "contacts", "tables", "npcs", "cards", "prompts",
]  # fmt: skip
Table = dict[str, Any]


class PackFile(Catalogue, frozen=True, kw_only=True):
    version: Literal[1]
    name: Label = ""
    about: Text = ""
    house: House
    """The numbers so far, with those that the file gives in their place."""
    remove: dict[Section, tuple[Name, ...]] = {}  # noqa: RUF012 - msgspec copies it


def _key(spelling: str) -> str:
    return re.sub("[ -]", "_", fold(clean(spelling)))


def overlay(base: Any, given: Any) -> Any:
    """Parsed TOML with the values that it does not give taken from `base`."""
    if not (isinstance(base, dict) and isinstance(given, dict)):
        return given
    spelled = {_key(key) for key in given}
    return {key: value for key, value in base.items() if key not in spelled} | {
        key: overlay(base.get(_key(key)), value) for key, value in given.items()
    }


def table_in(value: Any) -> Table:
    """A table with its keys as the format spells them. Anything else has no keys."""
    return {_key(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def entries_in(value: Any) -> list[Table]:
    """The tables of a list, as far as they have a name."""
    tables = map(table_in, value) if isinstance(value, list | tuple) else ()
    return [table | {"name": name} for table in tables for name in names_in(table.get("name"))[:1]]


def names_in(value: Any) -> list[str]:
    """The names in a string, a list of strings, or a table's keys."""
    values = value if isinstance(value, list | tuple | dict) else [value]
    return [name for one in values if type(one) in (str, int) and (name := clean(str(one)))]
