"""Brings parsed TOML to the spelling that a record's type expects, noting each mistake with its place."""

import re
from typing import Any

from msgspec import inspect as shapes

from nullpoint_tui import limits
from nullpoint_tui.text import clean, clean_prose, fold_name, listing, shorten, suggestion

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CONTAINERS: dict[type, str] = {dict: "a table", list: "a list"}
MOST_REPORTED = 200

Place = tuple[str, ...]


class Tidier:
    """Its methods give the tidied value, which is of use only if `mistakes` stays empty."""

    def __init__(self) -> None:
        self.mistakes: list[str] = []

    def wrong(self, place: Place, problem: str) -> None:
        self.mistakes.append(f"{', '.join(place)}: {problem}" if place else problem)

    def expected(self, place: Place, what: str, value: Any, hint: str = "") -> None:
        found = _CONTAINERS.get(type(value)) or f'"{shorten(clean(str(value)))}"'
        self.wrong(place, f"expected {what}, found {found}.{hint}")

    def read(self, value: Any, shape: shapes.Type, place: Place) -> Any:
        match shape:
            case shapes.StrType():
                return self.text(value, shape, place, prose=False)
            case shapes.IntType():
                return self.number(value, shape, place)
            case shapes.StructType():
                return self.record(value, shape, place)
            case shapes.LiteralType():
                return self.keyword(value, {str(option): option for option in shape.values}, place)
            case shapes.BoolType():
                return self.keyword(value, _SWITCHES, place)
            case shapes.VarTupleType():
                return self.items(value, shape, place)
            case shapes.DictType():
                return self.mapping(value, shape, place)
            case shapes.UnionType():
                return self.read(value, shape.types[0], place)
            case shapes.Metadata(type=shapes.StrType() as text):
                return self.text(value, text, place, prose=True)
        return value

    def text(self, value: Any, shape: shapes.StrType, place: Place, *, prose: bool) -> Any:
        if type(value) not in (str, int):
            return self.expected(place, "text in quotes", value)
        text = clean_prose(str(value)) if prose else clean(str(value))
        if shape.min_length and not text:
            self.wrong(place, "cannot be empty.")
        if shape.max_length and len(text) > shape.max_length:
            self.wrong(place, f"{len(text):,} characters is past the limit of {shape.max_length:,}.")
        return text

    def number(self, value: Any, shape: shapes.IntType, place: Place) -> Any:
        if (isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value.strip())) or (
            isinstance(value, float) and value.is_integer()
        ):
            value = int(value)
        if type(value) is not int:
            return self.expected(place, "a whole number", value)
        if shape.ge is not None and shape.le is not None and not shape.ge <= value <= shape.le:
            self.wrong(place, f"expected a number from {shape.ge:,} to {shape.le:,}.")
        return value

    def keyword(self, value: Any, options: dict[str, Any], place: Place) -> Any:
        spelled = fold_name(shorten(str(value), limits.NAME))
        for name, meaning in options.items():
            if spelled == name.casefold():
                return meaning
        return self.expected(place, listing(options, "or"), value, suggestion(spelled, options))

    def items(self, value: Any, shape: shapes.VarTupleType, place: Place) -> Any:
        if not isinstance(value, list | tuple):
            return self.expected(place, "a list", value)
        if shape.max_length is not None and len(value) > shape.max_length:
            return self.wrong(place, f"has {len(value):,} entries, and the limit is {shape.max_length:,}.")
        if shape.min_length and len(value) < shape.min_length:
            self.wrong(place, f"needs at least {shape.min_length}, and has {len(value)}.")
        *outer, field = place or ("entry",)
        return [
            self.read(item, shape.item_type, (*outer, f"{field} {_title(item, index)}"))
            for index, item in enumerate(value, 1)
        ]

    def mapping(self, value: Any, shape: shapes.DictType, place: Place) -> Any:
        if not isinstance(value, dict):
            return self.expected(place, "a table", value)
        if len({fold_name(key) for key in value}) < len(value):
            self.wrong(place, "names something twice, in different letter case.")
        return {
            self.read(key, shape.key_type, place): self.read(item, shape.value_type, (*place, clean(key)))
            for key, item in value.items()
        }

    def record(self, value: Any, shape: shapes.StructType, place: Place) -> Any:
        if not isinstance(value, dict):
            return self.expected(place, "a table", value)
        fields = {field.encode_name: field for field in shape.fields}
        tidied = {}
        for key, item in value.items():
            name = key if key in fields else re.sub("[ -]", "_", fold_name(shorten(clean(key))))
            if name not in fields:
                hint = suggestion(name, fields) if len(self.mistakes) < MOST_REPORTED else ""
                self.wrong(place, f'unknown key "{shorten(clean(key))}".{hint}')
            elif name in tidied:
                self.wrong(place, f"{name} is given twice.")
            else:
                tidied[name] = self.read(item, fields[name].type, (*place, name))
        for name, field in fields.items():
            if field.required and name not in tidied:
                self.wrong(place, f"{name} is missing.")
        return tidied


def _title(item: Any, index: int) -> str:
    name = item.get("name") if isinstance(item, dict) else None
    return f'"{shorten(clean(name))}"' if isinstance(name, str) else f"#{index}"
