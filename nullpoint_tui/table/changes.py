"""Finds what an action changed, and applies changes forward or backward.

Commands only build a new state. Replay after a crash, undo and redo all come from its difference.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, structs

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import Keyed
from nullpoint_tui.table.entry import Change
from nullpoint_tui.table.state import Campaign

Path = tuple[str, ...]

_POINTS = (("energy",), ("cool",), ("trouble",))


class Conflict(Refusal):
    """The value that a change starts from is no longer there."""

    def __init__(self, change: Change) -> None:
        self.change = change
        super().__init__(f"{describe_path(change.path)} has changed since.")


def describe_path(path: Path) -> str:
    return " › ".join(step.replace("_", " ") for step in path)


def difference(old: Campaign, new: Campaign) -> tuple[Change, ...]:
    return tuple(_differ(old, new, ()))


def inverse(changes: Iterable[Change]) -> list[Change]:
    return [Change(change.path, change.after, change.before, change.place) for change in changes][::-1]


def apply(state: Campaign, changes: Iterable[Change]) -> Campaign:
    """The state after the changes. Raises `Conflict`, or `Refusal` for a value out of bounds."""
    for change in changes:
        try:
            state = _patch(state, change.path, change)
        except msgspec.ValidationError as error:
            raise Refusal(_past_limit(change.path, error)) from error
    return state


def _past_limit(path: Path, error: msgspec.ValidationError) -> str:
    bound = re.search(r"(length )?[<>]= (-?[0-9]+)", str(error))
    if not bound:
        return f"That does not fit {describe_path(path)}. {error}."
    # A list that is too long is named, not the item that would not fit in it.
    what = path[:-1] if bound[1] and "`str`" not in str(error) and len(path) > 1 else path
    return f"That would take {describe_path(what)} past the limit of {int(bound[2]):,}."


def plain(value: Any) -> Any:
    """A value as it reads back from TOML: tables, lists, strings, numbers and booleans."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _differ(old: Any, new: Any, path: Path) -> Iterator[Change]:
    if old is new:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        for field in old.__struct_fields__:
            yield from _differ(getattr(old, field), getattr(new, field), (*path, field))
    elif isinstance(old, dict) and isinstance(new, dict):
        yield from _differ_items(old, new, path, whole=(old, new))
    elif isinstance(old, tuple) and isinstance(new, tuple) and isinstance(next(iter(old + new), None), Keyed):
        yield from _differ_lists(old, new, path)
    elif old != new:
        yield Change(path, plain(old), plain(new))


def _differ_lists(old: tuple[Keyed, ...], new: tuple[Keyed, ...], path: Path) -> Iterator[Change]:
    if len(old) == len(new):
        touched = [(was, now) for was, now in zip(old, new, strict=True) if was is not now]
        if all(was.key == now.key for was, now in touched):
            for was, now in touched:
                yield from _differ(was, now, (*path, was.key))
            return
    after: dict[str, Keyed] = {}
    for item in new:
        if item.key in after:
            raise Refusal(f'"{getattr(item, "name", item.key)}" is already among the {path[-1]}.')
        after[item.key] = item
    yield from _differ_items({item.key: item for item in old}, after, path, whole=(old, new))


def _differ_items(
    old: dict[str, Any], new: dict[str, Any], path: Path, whole: tuple[Any, Any]
) -> Iterator[Change]:
    kept = [key for key in old if key in new]
    if kept != [key for key in new if key in old]:
        yield Change(path, plain(whole[0]), plain(whole[1]))
        return
    for place, key in reversed(list(enumerate(old))):
        if key not in new:
            yield Change((*path, key), before=plain(old[key]), place=place)
    for place, key in enumerate(new):
        if key not in old:
            yield Change((*path, key), after=plain(new[key]), place=place)
    for key in kept:
        yield from _differ(old[key], new[key], (*path, key))


@cache
def _field_types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(kind)}


def _patch(node: Any, path: Path, change: Change) -> Any:
    if not path:
        return _new_value(node, change)
    step, deeper = path[0], path[1:]
    if isinstance(node, Struct) and step in node.__struct_fields__:
        value = _patch(getattr(node, step), deeper, change)
        # Converting checks the field's bounds, and turns plain data back into records.
        return structs.replace(node, **{step: msgspec.convert(value, _field_types(type(node))[step])})
    if isinstance(node, dict):
        pairs = list(node.items())
    elif isinstance(node, tuple):
        pairs = [(item.key, item) for item in node]
    else:
        raise Conflict(change)
    index = next((index for index, (key, _) in enumerate(pairs) if key == step), None)
    if index is None:
        pairs.insert(change.place, (step, _patch(None, deeper, change)))
    elif (value := _patch(pairs[index][1], deeper, change)) is None:
        del pairs[index]
    else:
        pairs[index] = (step, value)
    return dict(pairs) if isinstance(node, dict) else tuple(value for _, value in pairs)


def _is_counter(path: Path) -> bool:
    """Many hands add to tokens and points, so taking one gain back tramples nobody else's."""
    return path[0] == "tokens" or (path[0] == "characters" and path[2:] in _POINTS)


def _matches(current: Any, data: Any) -> bool:
    """Records are compared as records, since plain data may or may not spell out a field at its default."""
    if isinstance(current, Struct):
        return isinstance(data, dict) and msgspec.convert(data, type(current)) == current
    if isinstance(current, tuple):
        return isinstance(data, list) and len(data) == len(current) and all(map(_matches, current, data))
    if isinstance(current, dict):
        same_keys = isinstance(data, dict) and data.keys() == current.keys()
        return same_keys and all(_matches(value, data[key]) for key, value in current.items())
    return bool(current == data)


def _new_value(current: Any, change: Change) -> Any:
    if _matches(current, change.before):
        return change.after
    if _is_counter(change.path) and all(type(n) is int for n in (current, change.before, change.after)):
        value = current + change.after - change.before
        if value >= 0:
            return value
    raise Conflict(change)
