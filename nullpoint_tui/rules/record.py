"""The base of every stored value, and the bounded types that their fields use."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from nullpoint_tui import limits
from nullpoint_tui.text import fold_name

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Label = Annotated[str, Meta(max_length=limits.NAME)]
Text = Annotated[str, Meta(max_length=limits.TEXT)]
Prose = Annotated[str, Meta(max_length=limits.PROSE, title="prose")]
"""The only text that keeps its line breaks."""
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Rating = Annotated[int, Meta(ge=0, le=99)]
BOUNDED = Meta(max_length=limits.ITEMS)

Game = Literal["both", "nullpoint", "netghosts"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, dict fields included by convention, so that unchanged parts compare by identity."""


class Keyed(Record, frozen=True):
    """A list item that the log and undo can find again however the list shifts around it."""

    @property
    def key(self) -> str:
        raise NotImplementedError


class Named(Keyed, frozen=True):
    name: Name

    @property
    def key(self) -> str:
        return fold_name(self.name)


K = TypeVar("K", bound=Keyed)
N = TypeVar("N", bound=Named)


def by_name(items: Iterable[N]) -> dict[str, N]:
    return {item.name: item for item in items}


def find(items: Iterable[N], name: str) -> N | None:
    wanted = fold_name(name)
    return next((item for item in items if fold_name(item.name) == wanted), None)


def put(items: tuple[K, ...], new: K, old: K | None = None) -> tuple[K, ...]:
    """The list with `new` in the place of `old` (by default, of the item with its key), or at the end."""
    key = (old or new).key
    for index, item in enumerate(items):
        if item.key == key:
            return (*items[:index], new, *items[index + 1 :])
    return (*items, new)


def drop(items: tuple[K, ...], old: K) -> tuple[K, ...]:
    return tuple(item for item in items if item.key != old.key)
